//! The puzzle on show, and what is remembered of it from one edit to the next.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Sender;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::messages::{Event, Look, Snapshot};
use super::picture::{MOST_CELLS, MOST_NODES, Picture};
use super::studying::Studying;
use crate::analysis::Analysis;
use crate::budget::MemoryPool;
use crate::diagnostic::{Diagnostic, Fix};
use crate::draw::Scene;
use crate::kinds::{Answer, Puzzle, Site, Study};

const MOST_DIAGNOSTICS: usize = 40;

pub struct Subject {
    /// It changes when another puzzle comes on show.
    pub number: u64,
    pub snapshot: Box<Snapshot>,
    pub place: usize,
    /// Without its answer. `None` while its text cannot be drawn.
    pub scene: Option<Scene>,
    pub studying: Option<Studying>,
    /// What was last drawn, for while the text cannot be.
    pub last_good: Vec<Picture>,
    /// Before the last edit that changed its meaning.
    pub count_before: Option<BigUint>,
}

impl Subject {
    pub fn new(number: u64, snapshot: Box<Snapshot>, place: usize) -> Self {
        Self { number, snapshot, place, scene: None, studying: None, last_good: Vec::new(), count_before: None }
    }

    /// The keystroke that brings a puzzle on show may also break it, so its last good picture is in the earlier text.
    pub fn recall(&mut self, earlier: &Analysis) {
        if earlier.puzzles.len() == self.analysis().puzzles.len() && drawable(self.analysis(), self.place).is_none() {
            self.last_good.extend(drawable(earlier, self.place).map(|scene| Picture::of(&scene)));
        }
    }

    /// Catches up with its snapshot, which replaced one whose count was `count`. Returns whether a new study began.
    pub fn refresh(&mut self, count: Option<BigUint>, pool: &MemoryPool, events: &Sender<Event>) -> bool {
        self.scene = drawable(self.analysis(), self.place);
        let puzzle = self.puzzle().filter(|_| self.scene.is_some());
        if puzzle.as_ref().map(|puzzle| puzzle.meaning()).as_ref() == self.studying.as_ref().map(|it| &it.meaning) {
            return false;
        }
        self.count_before = count.or(self.count_before.take());
        self.studying = puzzle.map(|puzzle| Studying::start(puzzle, self.snapshot.timeout, pool, events));
        self.studying.is_some()
    }

    pub fn analysis(&self) -> &Arc<Analysis> {
        &self.snapshot.report.analysis
    }

    /// `None` if the file has no puzzle here.
    pub fn site(&self) -> Option<Site<'_>> {
        (self.place < self.analysis().puzzles.len()).then(|| self.analysis().site(self.place))
    }

    pub fn puzzle(&self) -> Option<Arc<dyn Puzzle>> {
        self.analysis().puzzle(self.place)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.snapshot.report.answers.get(self.place)?.as_deref()
    }

    pub fn study(&self) -> Option<&Study> {
        self.studying.as_ref().map(|studying| &studying.study)
    }

    pub fn count(&self) -> Option<&BigUint> {
        let studied = self.study().and_then(|study| study.count.as_ref());
        studied.or_else(|| self.puzzle()?.count(self.answer()?))
    }

    pub fn timeout(&self) -> Duration {
        self.snapshot.timeout
    }

    /// Its own, and those that are in no puzzle.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_near =
            |found: &&Diagnostic| self.analysis().puzzle_at(found.span().start()).is_none_or(|it| it == self.place);
        self.snapshot.report.diagnostics.iter().filter(is_near).take(MOST_DIAGNOSTICS)
    }

    /// Those that no diagnostic offers already.
    pub fn remedies(&self) -> Vec<Fix> {
        let found = self.studying.as_ref().and_then(|studying| studying.remedies.as_ref()).zip(self.site());
        let mut fixes = found.map(|(remedies, site)| remedies(site)).unwrap_or_default();
        fixes.retain(|fix| self.diagnostics().all(|found| !found.fixes.contains(fix)));
        fixes
    }

    pub fn fix(&self, id: &str) -> Option<Fix> {
        let offered = self.diagnostics().flat_map(|found| found.fixes.iter().cloned());
        offered.chain(self.remedies()).find(|fix| fix_id(fix) == id)
    }

    /// In this look if it can be, or else in the nearest.
    pub fn pictures(&self, look: Look) -> Option<(Look, Vec<Picture>)> {
        let (scene, study) = (self.scene.as_ref()?, self.study().cloned().unwrap_or_default());
        Some(match (look, study, self.puzzle().zip(self.answer())) {
            (Look::Puzzle, ..) => (look, vec![Picture::of(scene)]),
            (Look::Shared, Study { shared: Some(shared), .. }, _) => (look, vec![Picture::of(&shared)]),
            (Look::Pair, Study { pair: Some(pair), .. }, _) => (look, pair.iter().map(Picture::of).collect()),
            (_, _, Some((puzzle, answer))) => (Look::Solution, vec![Picture::of(&puzzle.scene(Some(answer)))]),
            (_, Study { solved: Some(solved), .. }, _) => (Look::Solution, vec![Picture::of(&solved)]),
            _ => (Look::Puzzle, vec![Picture::of(scene)]),
        })
    }
}

pub fn drawable(analysis: &Analysis, place: usize) -> Option<Scene> {
    analysis.puzzles.get(place)?;
    analysis.scene(place, MOST_CELLS).filter(|scene| scene.names().len() <= MOST_NODES)
}

pub fn digest(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// It names the very edits, so a fix that the text has outrun is found no more.
pub fn fix_id(fix: &Fix) -> String {
    digest((&fix.title, Vec::from_iter(fix.edits.iter().map(|edit| (edit.span, &edit.text))))).to_string()
}
