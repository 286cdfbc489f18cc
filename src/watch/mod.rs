//! `maze watch`: one loop that keeps what it last said equal to what `maze solve` would say now.

mod frames;
mod monitor;
mod previewing;
mod reading;
mod resizing;
mod screen;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io};

use crossbeam_channel::{Sender, select};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use self::monitor::{Monitor, POLL_INTERVAL};
pub use self::previewing::Previewing;
use self::reading::Parsed;
use self::screen::Screen;
use crate::analysis::{Analysis, GenreMistakes, Selection};
use crate::budget::MemoryPool;
use crate::host::background::{Document, Solved};
use crate::host::config::Configs;
use crate::host::console::Console;
use crate::host::files::Input;
use crate::host::genres;
use crate::host::search::{self, Found};
use crate::host::stamp::Stamp;
use crate::host::watching::{self, Trouble};
use crate::kinds::Asks;
use crate::report::{FileReport, Tally};
use crate::settings::{Overrides, Settings};

pub struct Options {
    pub paths: Vec<PathBuf>,
    pub asks: Asks,
    pub overrides: Overrides,
    pub pool: MemoryPool,
    pub poll: bool,
    pub render: Option<PathBuf>,
    pub selection: Selection,
    pub solution: bool,
    pub json: bool,
    pub previewing: Option<Previewing>,
}

struct WatchedFile {
    input: Input,
    /// Its place in the order that `solve` would use. `None` if the last search did not find it, and it is kept only
    /// because it is in the middle of a save.
    rank: Option<usize>,
    document: Document,
    /// As last shown.
    tally: Tally,
    /// As it was when read.
    stamp: Option<Stamp>,
    /// How many solutions each puzzle had before this version.
    counts_before: Vec<Option<BigUint>>,
}

/// How much to trust what was read before.
#[derive(Clone, Copy, PartialEq)]
enum Reread {
    NewFiles,
    ChangedStamps,
    All,
}

struct Watch {
    options: Options,
    /// Taken once, since the working folder itself may be deleted and made again.
    base: PathBuf,
    roots: Vec<PathBuf>,
    configs: Arc<Configs>,
    monitor: Monitor,
    /// Why the system's events are not used, if that was not by choice.
    fallback: Option<String>,
    screen: Screen,
    previewing: Option<Previewing>,
    /// The files in the last frame, for drawing it again.
    on_show: Vec<PathBuf>,
    solved: Sender<Solved<PathBuf>>,
    parses: Sender<Parsed>,
    /// By real path, as are the sets below.
    files: FxHashMap<PathBuf, WatchedFile>,
    unshown: FxHashSet<PathBuf>,
    /// Found empty once, which may be the middle of a save.
    doubted: FxHashSet<PathBuf>,
    parsing: FxHashSet<PathBuf>,
    parsed: FxHashMap<PathBuf, Arc<Analysis>>,
    removed: Vec<String>,
    frame_due: Option<Instant>,
    /// A frame is owed even if no file has changed.
    must_draw: bool,
}

/// Returns only when the output fails.
pub fn run(mut options: Options, console: Console) -> io::Result<()> {
    let base = std::env::current_dir()?;
    let (solved, answers) = crossbeam_channel::unbounded();
    let (parses, trees) = crossbeam_channel::unbounded();
    let screen = Screen::new(console, options.json);
    let resizes = if screen.redraws() { resizing::resizes() } else { crossbeam_channel::never() };
    options.asks.quick_count = screen.redraws();
    let previewing = options.previewing.take();
    let commands = previewing.as_ref().map_or_else(crossbeam_channel::never, |it| it.preview.commands.clone());
    let mut watch = Watch {
        roots: options.paths.iter().map(|path| base.join(path).components().collect()).collect(),
        screen,
        previewing,
        on_show: Vec::new(),
        options,
        base,
        configs: Arc::default(),
        monitor: Monitor::default(),
        fallback: None,
        solved,
        parses,
        files: FxHashMap::default(),
        unshown: FxHashSet::default(),
        doubted: FxHashSet::default(),
        parsing: FxHashSet::default(),
        parsed: FxHashMap::default(),
        removed: Vec::new(),
        frame_due: None,
        must_draw: true,
    };
    watch.plan_frame();
    watch.look_at_everything(Reread::All);
    loop {
        watch.update_preview();
        watch.draw_if_due()?;
        let wake = watch.monitor.next_due().into_iter().chain(watch.frame_due).min();
        let events = watch.monitor.events();
        select! {
            recv(events) -> event => {
                [event].into_iter().chain(events.try_iter().map(Ok).take(4096)).for_each(|event| watch.notice(event));
            }
            recv(answers) -> answer => answer.into_iter().chain(answers.try_iter()).for_each(|answer| watch.accept(answer)),
            recv(trees) -> parsed => parsed.into_iter().for_each(|parsed| watch.keep_parse(parsed)),
            recv(commands) -> command => watch.obey(command.map_err(|_| io::Error::other("the preview stopped"))?),
            recv(resizes) -> _ => watch.redraw(),
            recv(wake.map_or_else(crossbeam_channel::never, crossbeam_channel::at)) -> _ => {}
        }
        watch.look();
    }
}

impl Watch {
    fn is_polling(&self) -> bool {
        self.options.poll || self.fallback.is_some()
    }

    fn notice(&mut self, received: watching::Received) {
        match watching::event(received) {
            Ok(event) => self.monitor.notice(&event, |path| self.files.contains_key(path)),
            Err(trouble) => self.fall_back(&trouble),
        }
    }

    fn fall_back(&mut self, cause: &Trouble) {
        self.fallback = Some(format!("{cause}, so they are polled instead"));
        self.monitor.stop();
        self.monitor.look_at_everything(Duration::ZERO);
    }

    fn accept(&mut self, solved: Solved<PathBuf>) {
        self.previewing.iter_mut().for_each(|previewing| previewing.hear_of(&solved.id));
        if let Some(file) = self.files.get_mut(&solved.id)
            && file.document.accept(solved)
            && (file.document.solving() == 0 || self.screen.redraws())
        {
            self.plan_frame();
        }
    }

    fn look(&mut self) {
        let (due, everything) = self.monitor.take_due(Instant::now());
        let is_plain_file = |path: &PathBuf| fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file());
        let known: Vec<Input> = due
            .iter()
            .filter(|path| is_plain_file(path))
            .filter_map(|path| Some(self.files.get(path)?.input.clone()))
            .collect();
        let all_known = known.iter().filter(|input| self.files[&input.real].rank.is_some()).count() == due.len();
        let problems = self.read(known);
        if everything {
            self.look_at_everything(if self.is_polling() { Reread::ChangedStamps } else { Reread::All });
        } else if !all_known || !problems.is_empty() {
            self.search(Reread::NewFiles);
        }
        self.parsed.retain(|path, _| self.monitor.is_waiting_on(path));
    }

    fn look_at_everything(&mut self, reread: Reread) {
        self.configs = Configs::new(self.options.overrides.clone());
        if !self.is_polling()
            && let Err(error) = self.monitor.watch(&self.find(), &self.roots)
        {
            self.fall_back(&error);
        }
        // Searched again, since files may have come before their folder was watched.
        self.configs = Configs::new(self.options.overrides.clone());
        self.search(reread);
        if self.is_polling() {
            self.monitor.look_at_everything(POLL_INTERVAL);
        }
    }

    fn settings(&self, input: &Input) -> Arc<Settings> {
        self.configs.settings(input.location())
    }

    fn find(&self) -> Found {
        search::find(&self.options.paths, &self.base, &self.configs)
    }

    fn search(&mut self, reread: Reread) {
        let found = self.find();
        self.monitor.ensure_covers(&found, &self.roots);
        let present: FxHashMap<&Path, &Input> =
            found.inputs.iter().map(|input| (input.real.as_path(), input)).collect();
        let names: FxHashSet<&str> = found.inputs.iter().map(|input| input.shown.as_str()).collect();
        let is_gone = |file: &&WatchedFile| match present.get(file.input.real.as_path()) {
            Some(&input) => *input != file.input,
            // If its name has passed to another file, to say later that it was removed would be to say so of that.
            None => !self.monitor.is_waiting_on(&file.input.real) || names.contains(file.input.shown.as_str()),
        };
        let gone: Vec<PathBuf> = self.files.values().filter(is_gone).map(|file| file.input.real.clone()).collect();
        gone.iter().for_each(|path| self.forget(path));

        let needs_reading = |input: &&Input| match (self.files.get(&input.real), reread) {
            _ if self.monitor.is_waiting_on(&input.real) => false,
            (None, _) | (_, Reread::All) => true,
            (_, Reread::NewFiles) => false,
            (Some(file), Reread::ChangedStamps) => {
                file.stamp.is_none()
                    || file.stamp != Stamp::of(&input.real)
                    || file.document.settings != self.settings(input)
                    || !file.document.analysis.suits(&self.configs.library(input.location()))
            }
        };
        let unreadable = self.read(found.inputs.iter().filter(needs_reading).cloned().collect());
        self.files.values_mut().for_each(|file| file.rank = None);
        for (rank, input) in found.inputs.iter().enumerate() {
            self.files.get_mut(&input.real).into_iter().for_each(|file| file.rank = Some(rank));
        }
        let absent = found.absent.iter().map(|path| format!("waiting for {path}, which is not there yet"));
        let nothing = (found.inputs.is_empty() && found.absent.is_empty())
            .then(|| format!("no .maze files yet{}; waiting for one", found.why_none()));
        let preview = self.previewing.as_ref().map(|previewing| format!("preview at {}", previewing.address));
        let notes = preview
            .into_iter()
            .chain(self.fallback.clone())
            .chain(absent)
            .chain(nothing)
            .chain(found.problems)
            .chain(unreadable);
        if self.screen.set_notes(notes.collect()) | self.screen.set_faulty_settings(self.faulty_settings()) {
            self.must_draw = true;
            self.plan_frame();
        }
    }

    /// With the files of genres that they list.
    fn faulty_settings(&self) -> Vec<FileReport> {
        let mut files = Vec::from_iter(self.files.values());
        files.sort_by_key(|file| file.rank);
        let mut mistakes = GenreMistakes::of(files.iter().map(|file| &*file.document.analysis));
        files.iter().for_each(|file| mistakes.leave_out(&file.input.real, file.document.analysis.first_findings()));
        let genres = genres::reports(mistakes, &Vec::from_iter(files.iter().map(|file| &file.input)), &self.base);
        genres.into_iter().chain(self.configs.problems(&self.base)).map(|(_, report)| report).collect()
    }

    fn forget(&mut self, path: &Path) {
        self.unshown.remove(path);
        self.doubted.remove(path);
        if let Some(file) = self.files.remove(path) {
            self.previewing.iter_mut().for_each(|previewing| previewing.lose(&file.input.shown));
            self.removed.push(file.input.shown);
            self.plan_frame();
        }
    }
}
