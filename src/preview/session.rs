//! The preview's loop: it keeps up with its host, and answers its pages.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use serde_json::{Value, json};

use super::actions::{Done, History, act};
use super::messages::{Ask, Command, Event, Host, Look, Reply, Snapshot};
use super::subject::Subject;
use super::view;
use crate::budget::{Bug, MemoryPool};
use crate::source::Span;

/// A changed puzzle waits this long for its solution, so that a quick one does not flicker.
const SETTLING: Duration = Duration::from_millis(12);
/// An editor that has not made an edit by now never will.
const LONGEST_EDIT: Duration = Duration::from_secs(5);
/// A page that has gone leaves its request behind, so the oldest are let go.
const MOST_WAITING: usize = 16;

struct Waiting {
    after: u64,
    look: Look,
    reply: Reply,
}

pub struct Session {
    host: Host,
    pool: MemoryPool,
    events: Sender<Event>,
    commands: Sender<Command>,
    subject: Option<Subject>,
    /// It grows with every change that a page would show.
    serial: u64,
    settles_at: Option<Instant>,
    waiting: Vec<Waiting>,
    /// The reply to an edit waits for the new text, so that the next edit is made to that.
    editing: Option<(Reply, Instant)>,
    history: History,
}

fn refusal(reason: &str) -> Value {
    json!({ "error": crate::words::printable(reason) })
}

impl Session {
    pub fn new(host: Host, pool: MemoryPool, events: Sender<Event>, commands: Sender<Command>) -> Self {
        let (subject, settles_at, waiting, editing, history) = Default::default();
        Self { host, pool, events, commands, subject, serial: 1, settles_at, waiting, editing, history }
    }

    pub fn run(mut self, inbox: &Receiver<Event>) {
        loop {
            let wake = self.settles_at.into_iter().chain(self.editing.as_ref().map(|&(_, due)| due)).min();
            let first = wake.map_or_else(|| inbox.recv().ok(), |wake| inbox.recv_deadline(wake).ok());
            for event in first.into_iter().chain(inbox.try_iter()) {
                self.handle(event);
            }
            if let Some((reply, _)) = self.editing.take_if(|(_, due)| *due <= Instant::now()) {
                reply(refusal("the edit was not made"));
            }
            let is_solved = |it: &Subject| it.answer().is_some() || it.study().is_some_and(|it| it.solved.is_some());
            self.settles_at.take_if(|at| *at <= Instant::now() || self.subject.as_ref().is_none_or(is_solved));
            if self.settles_at.is_none() {
                let serial = self.serial;
                for waiting in Vec::from_iter(self.waiting.extract_if(.., |waiting| waiting.after != serial)) {
                    self.answer(waiting);
                }
            }
        }
    }

    fn answer(&mut self, Waiting { look, reply, .. }: Waiting) {
        reply(own_up(|| {
            let view = self.subject.as_mut().map(|subject| view::of(subject, look, self.host));
            json!({ "serial": self.serial, "view": view })
        }));
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Show(snapshot) => self.show(snapshot),
            Event::Refused(reason) => self.editing.take().into_iter().for_each(|(reply, _)| reply(refusal(&reason))),
            Event::Learned(number, finding) => {
                let studying = self.subject.as_mut().and_then(|subject| subject.studying.as_mut());
                self.serial += u64::from(studying.is_some_and(|studying| studying.accept(number, finding)));
            }
            Event::Ask(message, reply) => match serde_json::from_value(message) {
                Ok(ask) => self.ask(ask, reply),
                Err(error) => reply(refusal(&format!("this is no request of the preview: {error}"))),
            },
        }
    }

    fn show(&mut self, snapshot: Option<Box<Snapshot>>) {
        self.serial += 1;
        let old = self.subject.take();
        let Some(snapshot) = snapshot else { return };
        let old = old.filter(|old| old.snapshot.file == snapshot.file);
        if old.as_ref().is_none_or(|old| old.analysis().source != snapshot.report.analysis.source) {
            self.editing.take().into_iter().for_each(|(reply, _)| reply(json!({})));
        }
        let last = snapshot.report.analysis.puzzles.len().saturating_sub(1);
        let place = snapshot.focus.or(old.as_ref().map(|old| old.place)).unwrap_or(0).min(last);
        match old {
            Some(mut subject) if subject.place == place => {
                let count = subject.count().cloned();
                subject.snapshot = snapshot;
                self.turn_to(subject, count);
            }
            other => {
                let mut subject = Subject::new(self.serial, snapshot, place);
                other.into_iter().for_each(|other| subject.recall(other.analysis()));
                self.turn_to(subject, None);
            }
        }
    }

    fn turn_to(&mut self, mut subject: Subject, count: Option<num_bigint::BigUint>) {
        if matches!(Bug::catch(|| subject.refresh(count, &self.pool, &self.events)), Ok(true)) {
            self.settles_at.get_or_insert(Instant::now() + SETTLING);
        }
        self.subject = Some(subject);
    }

    fn ask(&mut self, ask: Ask, reply: Reply) {
        match ask {
            Ask::View { after, look } => {
                self.waiting.push(Waiting { after, look, reply });
                if self.waiting.len() > MOST_WAITING {
                    let oldest = self.waiting.remove(0);
                    self.answer(oldest);
                }
            }
            Ask::ChoosePuzzle { place } => {
                if let Some(old) = self.subject.take_if(|old| place < old.analysis().puzzles.len()) {
                    self.serial += 1;
                    // An editor's cursor goes there too, or its next move would bring the old puzzle back.
                    let (file, analysis) = (old.snapshot.file.clone(), old.analysis().clone());
                    let span = Span::at(analysis.tree.blocks[place].header.start());
                    let _ = self.commands.send(Command::Reveal { file, analysis, span });
                    self.turn_to(Subject::new(self.serial, old.snapshot, place), None);
                }
                reply(json!({}));
            }
            Ask::ChooseFile { file } => {
                let _ = self.commands.send(Command::Open { file });
                reply(json!({}));
            }
            Ask::Act { subject, action } => {
                let Some(subject) = self.subject.as_ref().filter(|it| it.number == subject) else {
                    return reply(refusal("another puzzle is on show now"));
                };
                match Bug::catch(|| act(action, subject, &mut self.history, &self.pool)) {
                    Ok(Ok(Done::Reply(value))) => reply(value),
                    Ok(Ok(Done::Command(Command::Edit { .. }))) if self.editing.is_some() => {
                        reply(refusal("another edit is being made"));
                    }
                    Ok(Ok(Done::Command(command))) => {
                        if matches!(command, Command::Edit { .. }) {
                            self.editing = Some((reply, Instant::now() + LONGEST_EDIT));
                        } else {
                            reply(json!({}));
                        }
                        let _ = self.commands.send(command);
                    }
                    Ok(Err(reason)) => reply(refusal(&reason)),
                    Err(bug) => reply(confession(&bug)),
                }
            }
        }
    }
}

fn own_up(work: impl FnOnce() -> Value) -> Value {
    Bug::catch(work).unwrap_or_else(|bug| confession(&bug))
}

fn confession(Bug(cause): &Bug) -> Value {
    refusal(&format!("internal error: {cause}. This is a bug in maze; please report it, with the file"))
}
