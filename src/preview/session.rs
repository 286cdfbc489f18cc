//! The preview's loop: it keeps up with its host, and answers its pages.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::actions::{Done, act};
use super::files::{File, Files, Serials};
use super::history::{History, Undo};
use super::messages::{Ask, Command, Event, Host, Reply, Snapshot, Target, Wish};
use super::subject::Subject;
use super::view;
use crate::budget::{Bug, MemoryPool};
use crate::diagnostic::apply;

/// A changed puzzle waits this long for its solution, so that a quick one does not flicker.
const SETTLING: Duration = Duration::from_millis(12);
/// An editor that has not made an edit by now never will.
const LONGEST_EDIT: Duration = Duration::from_secs(5);
/// A tab that has not come for its news by now has gone.
const LONGEST_ABSENCE: Duration = Duration::from_secs(30);
/// A page that has gone leaves its request behind, so the oldest are let go.
const MOST_LISTENERS: usize = 64;

struct Tab {
    puzzle: Option<u64>,
    behind_since: Option<Instant>,
}

/// An edit that the host has been asked to make. Its reply waits for the new text.
struct Pending {
    target: Target,
    place: usize,
    text: String,
    undo: Option<Undo>,
    reply: Reply,
    due: Instant,
}

pub struct Session {
    host: Host,
    pool: MemoryPool,
    events: Sender<Event>,
    commands: Sender<Command>,
    files: Files,
    tabs: FxHashMap<u64, Tab>,
    /// The puzzles that some tab has on show, by their numbers.
    subjects: FxHashMap<u64, Subject>,
    /// It grows with every change that a page would show.
    serial: u64,
    settles_at: Option<Instant>,
    /// Each with the serial number that it knows.
    listeners: Vec<(u64, Reply)>,
    wishes: Vec<(Wish, Reply)>,
    pending: Option<Pending>,
}

fn refusal(reason: &str) -> Value {
    json!({ "error": crate::words::printable(reason) })
}

fn confession(Bug(cause): &Bug) -> Value {
    refusal(&format!("internal error: {cause}. This is a bug in maze; please report it, with the file"))
}

impl Session {
    pub fn new(host: Host, pool: MemoryPool, events: Sender<Event>, commands: Sender<Command>) -> Self {
        let (files, tabs, subjects, settles_at, listeners, wishes, pending) = Default::default();
        let serial = Serials::default().fresh();
        Self { host, pool, events, commands, files, tabs, subjects, serial, settles_at, listeners, wishes, pending }
    }

    pub fn run(mut self, inbox: &Receiver<Event>) {
        loop {
            let wake = self.settles_at.into_iter().chain(self.pending.as_ref().map(|pending| pending.due)).min();
            let first = wake.map_or_else(|| inbox.recv().ok(), |wake| inbox.recv_deadline(wake).ok());
            for event in first.into_iter().chain(inbox.try_iter()) {
                self.handle(event);
            }
            if let Some(pending) = self.pending.take_if(|pending| pending.due <= Instant::now()) {
                (pending.reply)(refusal("the editor did not make the edit"));
            }
            self.settles_at.take_if(|at| *at <= Instant::now() || self.subjects.values().all(Subject::is_solved));
            if self.settles_at.is_none() {
                std::mem::take(&mut self.wishes).into_iter().for_each(|(wish, reply)| self.answer(&wish, reply));
                let behind = self.listeners.extract_if(.., |(known, _)| *known != self.serial);
                behind.for_each(|(_, reply)| reply(json!({ "serial": self.serial })));
            }
            self.tabs.retain(|_, tab| tab.behind_since.is_none_or(|since| since.elapsed() < LONGEST_ABSENCE));
            self.subjects.retain(|&puzzle, _| self.tabs.values().any(|tab| tab.puzzle == Some(puzzle)));
        }
    }

    fn announce(&mut self) {
        self.serial += 1;
        self.tabs.values_mut().for_each(|tab| _ = tab.behind_since.get_or_insert_with(Instant::now));
    }

    fn answer(&mut self, wish: &Wish, reply: Reply) {
        let shown = self.files.resolve(wish.choice.as_ref(), wish.followed);
        let puzzle = shown.map(|(file, place)| file.puzzles[place]);
        self.tabs.insert(wish.tab, Tab { puzzle, behind_since: None });
        let view = Bug::catch(|| {
            let (file, place) = shown?;
            let start = || Subject::new(file, place, &self.pool, &self.events);
            let subject = self.subjects.entry(file.puzzles[place]).or_insert_with(start);
            Some(view::of(subject, file, &self.files, wish.look, self.host))
        });
        let focus = self.files.focus();
        reply(view.map_or_else(|bug| confession(&bug), |view| json!({ "focus": focus, "view": view })));
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Files { changed, gone } => self.update(changed, &gone),
            Event::Cursor { file, place } => {
                if self.files.move_cursor(file, place) {
                    self.announce();
                }
            }
            Event::Refused(reason) => self.pending.take().into_iter().for_each(|it| (it.reply)(refusal(&reason))),
            Event::Learned(number, finding) => {
                let mut studies = self.subjects.values_mut().filter_map(|subject| subject.studying.as_mut());
                if let Some(studying) = studies.find(|studying| studying.number == number) {
                    studying.accept(finding);
                    self.announce();
                }
            }
            Event::Worked(target, Ok(fix), reply) => {
                let title = crate::words::printable(&fix.title);
                let telling = move |mut made: Value| {
                    made["title"] = title.into();
                    reply(made);
                };
                self.carry_out(target, Box::new(telling), |_, _, _| Ok(Done::Edit { edits: fix.edits, undo: None }));
            }
            Event::Worked(_, Err(reason), reply) => reply(refusal(&reason)),
            Event::Ask(message, reply) => match serde_json::from_value(message) {
                Ok(Ask::News { after }) => {
                    self.listeners.push((after, reply));
                    if self.listeners.len() > MOST_LISTENERS {
                        self.listeners.remove(0).1(json!({ "serial": self.serial }));
                    }
                }
                Ok(Ask::View(wish)) => self.wishes.push((wish, reply)),
                Ok(Ask::Act { target, action }) => {
                    self.carry_out(target, reply, |subject, history, pool| act(action, subject, history, pool))
                }
                Err(error) => reply(refusal(&format!("this is no request of the preview: {error}"))),
            },
        }
    }

    fn update(&mut self, changed: Vec<Snapshot>, gone: &[String]) {
        let is_own = |snapshot: &Snapshot| {
            self.pending
                .as_ref()
                .is_some_and(|it| it.target.file == snapshot.file && it.text == snapshot.analysis.source.text())
        };
        self.files.update(changed, gone, is_own);
        self.conclude_edit();
        self.announce();
        // One that meets a bug is dropped, and the next view reports that.
        self.subjects.retain(|&puzzle, subject| {
            let refresh = |(file, place)| Bug::catch(|| subject.refresh(file, place, &self.pool, &self.events)).ok();
            let is_changed = self.files.find(puzzle).and_then(refresh);
            if is_changed == Some(true) {
                self.settles_at.get_or_insert(Instant::now() + SETTLING);
            }
            is_changed.is_some()
        });
    }

    fn conclude_edit(&mut self) {
        let is_over =
            |it: &mut Pending| self.files.get(&it.target.file).is_none_or(|file| file.version != it.target.version);
        let Some(Pending { target, place, text, undo, reply, .. }) = self.pending.take_if(is_over) else { return };
        let is_made = |file: &&mut File| {
            file.snapshot.analysis.source.text() == text
                && file.earlier.as_ref().is_some_and(|(_, it)| it.contains(&target.puzzle))
        };
        let Some(file) = self.files.get_mut(&target.file).filter(is_made) else {
            return reply(refusal("the text changed just then, so the edit may not have been made"));
        };
        match (undo, &file.earlier) {
            (Some(undo), _) => file.history.forget(&undo),
            (None, Some((old, _))) => file.history.record(target.puzzle, place, old, &file.snapshot.analysis),
            (None, None) => {}
        }
        reply(json!({ "version": file.version }));
    }

    fn carry_out(
        &mut self,
        target: Target,
        reply: Reply,
        action: impl FnOnce(&mut Subject, &History, &MemoryPool) -> Result<Done, String>,
    ) {
        let current = self.files.find(target.puzzle).filter(|(file, place)| file.target(*place) == target);
        let Some((file, place)) = current else {
            return reply(refusal("the text has just changed, so nothing was done; try again"));
        };
        let done = Bug::catch(|| {
            let start = || Subject::new(file, place, &self.pool, &self.events);
            action(self.subjects.entry(target.puzzle).or_insert_with(start), &file.history, &self.pool)
        });
        let (file, analysis) = (target.file.clone(), file.snapshot.analysis.clone());
        match done {
            Err(bug) => reply(confession(&bug)),
            Ok(Err(reason)) => reply(refusal(&reason)),
            Ok(Ok(Done::Reply(value))) => reply(value),
            Ok(Ok(Done::Later(work))) => {
                let events = self.events.clone();
                std::thread::spawn(move || match Bug::catch(work) {
                    Ok(fix) => _ = events.send(Event::Worked(target, fix, reply)),
                    Err(bug) => reply(confession(&bug)),
                });
            }
            Ok(Ok(Done::Redraw)) => {
                self.announce();
                reply(json!({}));
            }
            Ok(Ok(Done::Reveal(span))) => {
                let _ = self.commands.send(Command::Reveal { file, analysis, span });
                reply(json!({}));
            }
            Ok(Ok(Done::Edit { .. })) if self.pending.is_some() => reply(refusal("another edit is being made")),
            Ok(Ok(Done::Edit { edits, undo })) => {
                let text = apply(analysis.source.text(), &edits);
                if text == analysis.source.text() {
                    return reply(json!({ "version": target.version }));
                }
                self.pending = Some(Pending { target, place, text, undo, reply, due: Instant::now() + LONGEST_EDIT });
                let _ = self.commands.send(Command::Edit { file, analysis, edits });
            }
        }
    }
}
