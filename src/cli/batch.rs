//! One pass over many files: found, read and solved in parallel, and handed over in order.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::arguments::{Limits, Paths};
use super::genre_faults::GenreFaults;
use super::printer::Printer;
use super::progress::Progress;
use super::{Failure, Status, ordered};
use crate::analysis::{Analysis, Answers, Library, Matches, Pointer, Selection};
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::diagnostic::Diagnostic;
use crate::host::config::Configs;
use crate::host::console::Console;
use crate::host::files::{self, Input};
use crate::host::{lock, search, tracked};
use crate::kinds::{Answer, Asks};
use crate::report::{FileReport, Tally, text};
use crate::settings::{self, BookSettings, Overrides, Settings};
use crate::source::Source;
use crate::words;

pub struct Batch {
    pub console: Console,
    pub inputs: Vec<Input>,
    skips_piped_text: bool,
    /// `BadUsage` if a path could not be searched.
    status: Status,
    pub configs: Arc<Configs>,
    genre_faults: Mutex<GenreFaults>,
    base: PathBuf,
    pub pool: MemoryPool,
    cancel: Cancel,
    progress: Progress,
}

impl Batch {
    pub fn find(
        Paths { paths, force_exclude, tracked, stdin_filename }: &Paths,
        limits: &Limits,
        overrides: Overrides,
        console: Console,
    ) -> Result<Self, Failure> {
        let base = files::working_folder()?;
        let configs = Configs::new(overrides);
        let is_piped = |path: &Path| path == Path::new("-");
        if stdin_filename.is_some() && !paths.iter().any(|path| is_piped(path)) {
            return Err("`--stdin-filename` names standard input, so give `-` or no path".to_owned().into());
        }
        let exclusion = |path: &Path| {
            let file = base.join(if is_piped(path) { stdin_filename.as_ref()? } else { search::meant(path, &base) });
            force_exclude.then(|| configs.exclusion(&file.components().collect::<PathBuf>(), file.is_dir(), &base))?
        };
        let (wanted, excluded): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.iter().cloned().partition(|path| exclusion(path).is_none());
        let mut searched = Vec::new();
        for path in &wanted {
            match base.join(search::meant(path, &base)) {
                folder if *tracked && folder.is_dir() => {
                    // Its settings are checked even if it has no puzzle.
                    configs.settings(&folder.join(settings::FILE_NAME));
                    let files = tracked::files_in(search::meant(path, &base))?;
                    searched.extend(files.into_iter().filter(|file| exclusion(file).is_none()));
                }
                _ => searched.push(path.clone()),
            }
        }
        let mut found = search::find(&searched, &base, &configs);
        if *force_exclude {
            found.problems.extend(found.inputs.iter().filter_map(files::stray_link));
            found.inputs.retain(|input| files::stray_link(input).is_none());
        }
        if let Some(name) = stdin_filename {
            let piped = found.inputs.iter_mut().filter(|input| input.path.is_none());
            piped.for_each(|input| *input = Input::new(name, None, base.join(name)));
        }
        let absent = found.absent.iter().map(|path| format!("cannot read {path}: no such file or folder"));
        let problems: Vec<String> = absent.chain(found.problems.iter().cloned()).collect();
        problems.iter().for_each(|problem| console.error(problem));
        if let Some((path, exclusion)) = excluded.first().and_then(|path| Some((path, exclusion(path)?))) {
            let others =
                (excluded.len() > 1).then(|| format!(", and {}", words::count(excluded.len() - 1, "other path")));
            console.note(format!("skipped {} ({exclusion}){}", path.display(), others.unwrap_or_default()));
        }
        if found.inputs.is_empty() && problems.is_empty() && !wanted.is_empty() {
            let paths = words::list(wanted.iter().map(|path| path.display()), "or");
            console.note(format!("no .maze files in {paths}{}", found.why_none()));
        }
        Ok(Self {
            console,
            progress: Progress::new(found.inputs.len(), "files"),
            inputs: found.inputs,
            skips_piped_text: excluded.iter().any(|path| is_piped(path)),
            status: if problems.is_empty() { Status::Done } else { Status::BadUsage },
            configs,
            genre_faults: Mutex::default(),
            base,
            pool: limits.pool(),
            cancel: Cancel::default(),
        })
    }

    /// For a command that filters standard input. An editor takes the output for the new text, so even text that is
    /// excluded must come back.
    pub fn pass_on_excluded_text(&self) -> Result<(), Failure> {
        if self.skips_piped_text {
            std::io::copy(&mut std::io::stdin().lock(), &mut std::io::stdout().lock())?;
        }
        Ok(())
    }

    pub fn is_piped(&self) -> bool {
        self.skips_piped_text || self.inputs.iter().any(|input| input.path.is_none())
    }

    /// Standard input with no name has the settings of the working folder.
    pub fn settings(&self, input: &Input) -> Arc<Settings> {
        self.configs.settings(&self.base.join(input.location()))
    }

    pub fn library(&self, input: &Input) -> Library {
        self.configs.library(&self.base.join(input.location()))
    }

    /// Reads a file among its genres. Of a file that is read twice, only the last version counts.
    pub fn analyse(&self, input: &Input, source: Source, selection: &Selection) -> Arc<Analysis> {
        let analysis = Analysis::among(source, self.library(input));
        self.note_genre_faults(input, analysis.pointers(selection), analysis.first_findings());
        // Its users would be held against the text on the disk, which piped text is not.
        if input.path.is_some() && self.configs.genres.is_listed(&input.real) && analysis.leaves_names_open() {
            let paths = self.configs.genre_paths(input.location());
            let folder = paths.real.contains(&input.real).then(|| (input.real.clone(), paths.folder.clone()));
            lock(&self.genre_faults).in_doubt.extend(folder);
        }
        analysis.into()
    }

    /// `reported` is what the input says of itself.
    pub fn note_genre_faults(&self, input: &Input, pointers: Vec<Pointer>, reported: &[Diagnostic]) {
        let mut faults = lock(&self.genre_faults);
        if !pointers.is_empty() || faults.pointers.contains_key(&input.real) {
            faults.pointers.insert(input.real.clone(), pointers);
        }
        if self.configs.genres.is_listed(&input.real) {
            faults.reported.insert(input.real.clone(), reported.into());
        }
    }

    /// Call it once, when every file has been read.
    fn genre_reports(&self) -> Vec<(Input, FileReport)> {
        std::mem::take(&mut *lock(&self.genre_faults)).into_reports(&self.inputs, &self.base)
    }

    pub fn book_settings(&self, Paths { paths, stdin_filename, .. }: &Paths) -> BookSettings {
        let named = |path: &PathBuf| self.base.join(stdin_filename.as_ref().filter(|_| path == "-").unwrap_or(path));
        self.configs.book(&Vec::from_iter(paths.iter().map(named)), &Vec::from_iter(&self.inputs))
    }

    /// With the files of genres that they list. For a command whose standard output has no place for diagnostics.
    pub fn complain_of_settings(&self) -> Status {
        self.complain_of_genres().max(self.complain(&self.configs.problems(&self.base), Status::BadUsage))
    }

    pub fn complain_of_genres(&self) -> Status {
        self.complain(&self.genre_reports(), Status::BadInput)
    }

    fn complain(&self, reports: &[(Input, FileReport)], status: Status) -> Status {
        reports.iter().for_each(|(_, report)| self.console.eprint(&text::answers(report, self.console.error_canvas())));
        if reports.is_empty() { Status::Done } else { status }
    }

    pub fn budget(&self, settings: &Settings) -> Budget {
        Budget::new(settings.timeout, &self.pool, &self.cancel)
    }

    /// Solves the selected puzzles of each file, and gives `take` its report. It fails if the selection met no puzzle.
    pub fn each_report(
        &self,
        asks: Asks,
        selection: &Selection,
        mut take: impl FnMut(&Input, FileReport) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        let mut matches = Matches::of(selection);
        let status = self.each(
            |input, source| Ok(self.solve(input, self.analyse(input, source, selection), asks, selection)),
            |input, report| {
                matches.see(&report.analysis);
                take(input, report)
            },
        )?;
        matches.check()?;
        Ok(status)
    }

    /// Solves a file's selected puzzles.
    pub fn solve(&self, input: &Input, analysis: Arc<Analysis>, asks: Asks, selection: &Selection) -> FileReport {
        let answers = self.answers(input, &analysis, asks, |place| selection.takes(&analysis, place));
        let mut report = FileReport::new(&input.shown, analysis.clone(), asks, answers, &self.settings(input));
        report.diagnostics.retain(|diagnostic| selection.concerns(&analysis, diagnostic));
        report
    }

    pub fn answers(
        &self,
        input: &Input,
        analysis: &Analysis,
        asks: Asks,
        is_wanted: impl Fn(usize) -> bool + Sync,
    ) -> Answers {
        let settings = self.settings(input);
        let answer = |place: usize| {
            let solve = |budget: &Budget| analysis.solve(place, asks.under(&settings), budget);
            let answer = self.progress.follow(|| analysis.name(place), self.budget(&settings), solve);
            answer.map_or_else(Answer::invalid, Arc::new)
        };
        let answer = |place: usize| is_wanted(place).then(|| answer(place));
        match analysis.puzzles.len() {
            // Starting the threads takes longer than solving most puzzles.
            1 => vec![answer(0)],
            count => (0..count).into_par_iter().with_max_len(1).map(answer).collect(),
        }
    }

    /// Prints what is wrong with the genres and the settings after the puzzles, where it will be seen.
    pub fn close(&self, mut printer: Printer, remark: &str) -> Result<(Tally, Status), Failure> {
        let faulty = self.configs.problems(&self.base);
        self.genre_reports().iter().chain(&faulty).try_for_each(|(file, report)| printer.add(file, report))?;
        Ok((printer.finish(remark)?, if faulty.is_empty() { Status::Done } else { Status::BadUsage }))
    }

    /// Runs `work` on each file, and `take` on its result. A file that cannot be read is reported and passed over.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(&Input, Source) -> Result<T, String> + Sync,
        mut take: impl FnMut(&Input, T) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        let (done, mut status) = (AtomicUsize::new(0), self.status);
        let read_and_work = |place: usize| {
            let input = &self.inputs[place];
            let result = input.read().and_then(|source| work(input, source));
            done.fetch_add(1, Ordering::Relaxed);
            result.map(|value| (input, value))
        };
        let mut hand_over = |result: Option<Result<(&Input, T), String>>| {
            match result {
                Some(Ok((input, value))) => self.progress.suspend(|| take(input, value))?,
                Some(Err(problem)) => {
                    status = Status::BadUsage;
                    self.progress.suspend(|| self.console.error(problem));
                }
                None => self.progress.show(done.load(Ordering::Relaxed)),
            }
            Ok(true)
        };
        let outcome = match self.inputs.len() {
            // One file needs a thread of its own only so that this one can show progress.
            1 if !self.progress.has_terminal() => hand_over(Some(read_and_work(0))).map(drop),
            count => ordered::each(count, &self.cancel, read_and_work, hand_over),
        };
        self.progress.finish();
        outcome.map(|()| status)
    }
}
