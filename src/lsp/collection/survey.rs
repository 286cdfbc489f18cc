//! The collection's loop. It works in small steps, and only while nobody is typing.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, select_biased};
use gen_lsp_types::Uri;
use lsp_server::{RequestId, Response};
use notify::EventKindMask;
use rustc_hash::{FxHashMap, FxHashSet};

use super::members::{ComparedFile, Member};
use super::symbols;
use crate::analysis::{Analysis, Collection, GenreMistakes};
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::diagnostic::Diagnostic;
use crate::host::background::FIRST_TRY;
use crate::host::config::Configs;
use crate::host::files::Input;
use crate::host::watching::{self, Affected, Coverage, Trouble, Watches};
use crate::host::{lock, search};
use crate::lsp::uris;
use crate::report::FileReport;

/// How long after a keystroke, or a file's event, the work goes on.
const QUIET: Duration = Duration::from_millis(150);

pub enum Request {
    Open(String, ComparedFile),
    Close(String),
    Cover(Vec<PathBuf>),
    LookAgain,
    Symbols(RequestId, String),
}

pub enum News {
    /// All of a file's diagnostics, as it is on the disk.
    Checked(Uri, Arc<Analysis>, Vec<Diagnostic>),
    /// For the open file with this key, as it was in this version.
    Duplicates(String, Arc<Analysis>, Vec<Diagnostic>),
    FaultySettings(Vec<(Input, FileReport)>),
    Reply(Response),
    Trouble(String),
}

/// Files go by `uris::key`. Each queue is emptied before the next is begun.
#[derive(Default)]
struct Agenda {
    must_search: bool,
    must_renew_watches: bool,
    unread: VecDeque<String>,
    untried: VecDeque<String>,
    must_compare: bool,
    has_edits: bool,
    unsent: VecDeque<String>,
    slow: VecDeque<String>,
}

pub struct Survey {
    folders: Vec<PathBuf>,
    pool: MemoryPool,
    solving: Arc<Mutex<Cancel>>,
    news: Sender<News>,
    configs: Arc<Configs>,
    /// As `maze check` would take them.
    order: Vec<String>,
    members: FxHashMap<String, Member>,
    open: FxHashMap<String, ComparedFile>,
    /// As of the last full comparison: the canonical forms in closed files, and whether an open file shared any.
    closed_forms: FxHashSet<u64>,
    was_shared: bool,
    /// The files of genres that have mistakes on show, though they are neither open nor members.
    blamed_outsiders: Vec<Uri>,
    agenda: Agenda,
    coverage: Coverage,
    watches: Watches,
}

impl Survey {
    pub fn new(folders: Vec<PathBuf>, pool: MemoryPool, solving: Arc<Mutex<Cancel>>, news: Sender<News>) -> Self {
        let (configs, order, members, open, closed_forms, was_shared, coverage, watches) = Default::default();
        let agenda = Agenda { must_search: true, ..Agenda::default() };
        Self {
            folders,
            pool,
            solving,
            news,
            configs,
            order,
            members,
            open,
            closed_forms,
            was_shared,
            blamed_outsiders: Vec::new(),
            agenda,
            coverage,
            watches,
        }
    }

    /// Ends when the server does.
    pub fn run(mut self, requests: &Receiver<Request>) {
        let mut due = Some(Instant::now() + QUIET);
        loop {
            // A request that comes from here on is either taken below, or cancels the step after.
            *lock(&self.solving) = Cancel::default();
            select_biased! {
                recv(requests) -> request => {
                    let Ok(request) = request else { return };
                    self.take(request);
                    due = Some(Instant::now() + QUIET);
                }
                recv(self.watches.events()) -> event => {
                    if self.notice(event) {
                        due = due.max(Some(Instant::now() + QUIET));
                    }
                }
                recv(due.map_or_else(crossbeam_channel::never, crossbeam_channel::at)) -> _ => {
                    due = self.step().then(Instant::now);
                }
            }
        }
    }

    fn tell(&self, news: News) {
        let _ = self.news.send(news);
    }

    fn take(&mut self, request: Request) {
        match request {
            Request::Open(key, text) => {
                if self.configs.genres.is_listed(&text.real) {
                    (self.agenda.unread, self.agenda.must_compare) = (self.order.clone().into(), true);
                }
                self.agenda.must_compare |= self.open.insert(key, text).is_none();
                self.agenda.has_edits = true;
            }
            Request::Close(key) => {
                self.open.remove(&key);
                self.members.get_mut(&key).into_iter().for_each(|member| member.is_changed = true);
                self.agenda.must_search = true;
            }
            Request::Cover(folders) => (self.folders, self.agenda.must_search) = (folders, true),
            Request::LookAgain => self.agenda.must_search = true,
            Request::Symbols(id, query) => {
                while self.agenda.must_search || !self.agenda.unread.is_empty() {
                    self.step();
                }
                let closed =
                    self.order.iter().filter(|&key| !self.open.contains_key(key)).map(|key| &self.members[key].text);
                self.tell(News::Reply(Response::new_ok(
                    id,
                    symbols::matching(self.open.values().chain(closed), &query),
                )));
            }
        }
    }

    /// Returns whether the event matters.
    fn notice(&mut self, received: watching::Received) -> bool {
        let event = watching::event(received).inspect_err(|trouble| self.stop_watching(trouble)).unwrap_or_default();
        let is_member = |path: &Path| uris::of(path).is_some_and(|uri| self.members.contains_key(&uris::key(&uri)));
        let changes = self.coverage.changes(&event, is_member);
        self.agenda.must_renew_watches |= changes.contains(&Affected::Folders);
        self.agenda.must_search |= !changes.is_empty();
        !changes.is_empty()
    }

    fn stop_watching(&mut self, trouble: &Trouble) {
        self.watches.stop();
        self.tell(News::Trouble(format!("cannot watch the workspace, so it is checked again at each save: {trouble}")));
    }

    /// Returns whether there was anything to do.
    fn step(&mut self) -> bool {
        if std::mem::take(&mut self.agenda.must_search) {
            self.search();
        } else if let Some(key) = self.agenda.unread.pop_front() {
            if let Some(member) = self.members.get_mut(&key) {
                let open = |path: &Path| self.open.values().find(|it| it.real == path).map(|it| &it.analysis.source);
                let location = member.input.location();
                member.read(self.configs.settings(location), self.configs.library_with(location, open));
                self.agenda.untried.extend((!member.jobs.is_empty()).then_some(key));
            }
            if self.agenda.unread.is_empty() {
                self.tell(News::FaultySettings(self.configs.problems(Path::new(""))));
            }
        } else if let Some(key) = self.agenda.untried.pop_front() {
            self.solve(key, FIRST_TRY);
        } else if std::mem::take(&mut self.agenda.must_compare) {
            self.compare();
        } else if std::mem::take(&mut self.agenda.has_edits) {
            // Comparing a large workspace is slow, and most edits cannot change what its other files repeat.
            self.agenda.must_compare = self.was_shared || self.is_any_open_form_shared();
            if !self.agenda.must_compare {
                self.compare_alone(|_| true);
                self.blame_genres();
            }
        } else if let Some(key) = self.agenda.unsent.pop_front() {
            self.send(&key);
        } else if let Some(key) = self.agenda.slow.pop_front() {
            self.agenda.unsent.push_back(key.clone());
            self.solve(key, Duration::MAX);
        } else {
            return false;
        }
        true
    }

    fn search(&mut self) {
        let mut known = std::mem::take(&mut self.members);
        let (mut searched, mut destinations, mut genre_files) = (Vec::new(), self.folders.clone(), Vec::new());
        (self.configs, self.order) = Default::default();
        for (number, folder) in self.folders.iter().enumerate() {
            let found = search::find(&[".".into()], folder, &self.configs);
            for input in found.inputs {
                let Some(uri) = input.path.as_deref().and_then(uris::of) else { continue };
                let key = uris::key(&uri);
                if !self.members.contains_key(&key) {
                    let mut member = known.remove(&key).unwrap_or_else(|| Member::new(input.clone(), number, uri));
                    // The workspace's folders may have changed.
                    (member.input, member.folder) = (input, number);
                    self.members.insert(key.clone(), member);
                    self.order.push(key);
                }
            }
            searched.extend(found.folders);
            destinations.extend(found.links);
            genre_files.extend(found.genre_files);
        }
        for gone in known.into_values().filter(|member| member.has_diagnostics_on_show) {
            self.tell(News::Checked(gone.text.uri, Arc::default(), Vec::new()));
        }
        let coverage = Coverage::new(searched.into_iter().collect(), destinations).governed_by(genre_files);
        // New watches miss what came before them, so the search is made once more.
        let must_search = self.agenda.must_renew_watches || coverage != self.coverage;
        self.agenda =
            Agenda { must_search, unread: self.order.clone().into(), must_compare: true, ..Agenda::default() };
        if self.order.is_empty() {
            self.tell(News::FaultySettings(self.configs.problems(Path::new(""))));
        }
        if must_search
            && let Err(trouble) = self.watches.restart(&coverage.watched, &coverage.searched, EventKindMask::CORE)
        {
            self.stop_watching(&trouble);
        }
        self.coverage = coverage;
    }

    /// Gives a file's next puzzle at most `limit`.
    fn solve(&mut self, key: String, limit: Duration) {
        let member = self.members.get_mut(&key).filter(|_| !self.open.contains_key(&key));
        let Some(Member { document: Some(document), jobs, .. }) = member else { return };
        let Some(job) = jobs.pop() else { return };
        let (timeout, cancel, pool) = (document.settings.timeout, lock(&self.solving).clone(), self.pool.clone());
        let work = || {
            let budget = Budget::new(limit.min(timeout), &pool, &cancel);
            (job.solve((), &budget), budget.has_ended())
        };
        let (solved, has_ended) = if limit == Duration::MAX { self.heeding_files(work, &cancel) } else { work() };
        let is_cut_short = has_ended && (limit < timeout || cancel.is_cancelled());
        let Some(Member { document: Some(document), jobs, is_changed, .. }) = self.members.get_mut(&key) else {
            return;
        };
        match solved.filter(|_| !is_cut_short) {
            Some(solved) => *is_changed |= document.accept(solved),
            None => jobs.push(job),
        }
        if !jobs.is_empty() {
            let is_slow = limit == Duration::MAX || is_cut_short && !cancel.is_cancelled();
            if is_slow { self.agenda.slow.push_back(key) } else { self.agenda.untried.push_front(key) }
        }
    }

    /// Cancels the work if a file changes, which must not wait for a slow puzzle.
    fn heeding_files<T: Send>(&mut self, work: impl FnOnce() -> T + Send, cancel: &Cancel) -> T {
        let (sender, done) = crossbeam_channel::bounded(1);
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(work()));
            loop {
                select_biased! {
                    recv(done) -> result => return result.expect("a solve catches its own panics"),
                    recv(self.watches.events()) -> event => {
                        if self.notice(event) {
                            cancel.cancel();
                        }
                    }
                }
            }
        })
    }

    fn compare(&mut self) {
        let (mut collections, mut changed) =
            (Vec::from_iter(self.folders.iter().map(|_| Collection::default())), Vec::new());
        for key in &self.order {
            let Some(member) = self.members.get_mut(key) else { continue };
            let (path, collection) = (&member.input.shown, &mut collections[member.folder]);
            match self.open.get_mut(key) {
                Some(text) => changed.extend(text.compare(path, collection).then(|| key.clone())),
                None => member.is_changed |= member.text.compare(path, collection),
            }
        }
        changed.into_iter().for_each(|key| self.tell_duplicates(key));
        // An open file that is in no folder's collection can still repeat itself.
        let strays: Vec<String> = self.open.keys().filter(|&key| !self.members.contains_key(key)).cloned().collect();
        self.compare_alone(|key| strays.contains(key));
        let closed = self.members.iter_mut().filter(|(key, _)| !self.open.contains_key(*key));
        self.closed_forms = closed.flat_map(|(_, member)| member.text.digests()).collect();
        (self.was_shared, self.agenda.has_edits) = (self.is_any_open_form_shared(), false);
        self.blame_genres();
    }

    /// Gives each file of genres the mistakes that its users find, and then lists all that is to be sent.
    fn blame_genres(&mut self) {
        let users = self.order.iter().map(|key| self.open.get(key).unwrap_or(&self.members[key].text));
        let strays = self.open.iter().filter(|(key, _)| !self.members.contains_key(*key)).map(|(_, text)| text);
        let mut mistakes = GenreMistakes::of(users.chain(strays).map(|text| &*text.analysis));
        let changed =
            self.open.iter_mut().filter_map(|(key, text)| text.take_blame(&mut mistakes).then(|| key.clone()));
        Vec::from_iter(changed).into_iter().for_each(|key| self.tell_duplicates(key));
        self.members.values_mut().for_each(|member| member.is_changed |= member.text.take_blame(&mut mistakes));
        let outsiders = Vec::from_iter(mistakes.into_files().filter_map(|(path, file)| Some((uris::of(&path)?, file))));
        for uri in std::mem::replace(&mut self.blamed_outsiders, outsiders.iter().map(|it| it.0.clone()).collect()) {
            if !self.blamed_outsiders.contains(&uri) {
                self.tell(News::Checked(uri, Arc::default(), Vec::new()));
            }
        }
        for (uri, file) in outsiders {
            self.tell(News::Checked(uri, file.clone(), file.first_findings().into()));
        }
        self.agenda.unsent = self.order.iter().filter(|&key| self.members[key].is_changed).cloned().collect();
    }

    fn is_any_open_form_shared(&mut self) -> bool {
        let mut seen = FxHashSet::default();
        let mut forms = self.open.values_mut().flat_map(|text| FxHashSet::from_iter(text.digests()));
        forms.any(|form| self.closed_forms.contains(&form) || !seen.insert(form))
    }

    /// Compares each of these open files only with itself.
    fn compare_alone(&mut self, is_chosen: impl Fn(&String) -> bool) {
        let mut changed = Vec::new();
        for (key, text) in self.open.iter_mut().filter(|(key, _)| is_chosen(key)) {
            let name = || uris::file_name(&text.uri);
            let path = self.members.get(key).map(|member| member.input.shown.clone()).or_else(name);
            changed
                .extend(text.compare(path.as_deref().unwrap_or(key), &mut Collection::default()).then(|| key.clone()));
        }
        changed.into_iter().for_each(|key| self.tell_duplicates(key));
    }

    fn tell_duplicates(&self, key: String) {
        let text = &self.open[&key];
        self.tell(News::Duplicates(key, text.analysis.clone(), text.findings()));
    }

    fn send(&mut self, key: &str) {
        let Some(member) = self.members.get_mut(key).filter(|it| it.is_changed && !self.open.contains_key(key)) else {
            return;
        };
        let diagnostics =
            member.document.as_ref().map(|it| it.diagnostics(&member.text.findings())).unwrap_or_default();
        let had_any = std::mem::replace(&mut member.has_diagnostics_on_show, !diagnostics.is_empty());
        member.is_changed = false;
        if had_any || !diagnostics.is_empty() {
            let news = News::Checked(member.text.uri.clone(), member.text.analysis.clone(), diagnostics);
            self.tell(news);
        }
    }
}
