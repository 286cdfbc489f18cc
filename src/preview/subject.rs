//! A puzzle on show, and what is remembered of it from one edit to the next.

use std::cell::OnceCell;
use std::sync::Arc;

use crossbeam_channel::Sender;
use num_bigint::BigUint;

use super::files::File;
use super::history::digest;
use super::messages::{Event, Look, Snapshot, Target};
use super::picture::{MOST_CELLS, MOST_NODES, Picture};
use super::review;
use super::studying::Studying;
use crate::analysis::Analysis;
use crate::budget::MemoryPool;
use crate::diagnostic::{Diagnostic, Fix};
use crate::draw::Scene;
use crate::draw::svg::NodeLayout;
use crate::kinds::pencil::Referee;
use crate::kinds::{Answer, Puzzle, Site, Spare, Study};
use crate::model::{Route, Rules};

const MOST_DIAGNOSTICS: usize = 40;

pub struct Subject {
    pub target: Target,
    pub snapshot: Arc<Snapshot>,
    pub place: usize,
    /// Its own, and those that are in no puzzle.
    pub diagnostics: Vec<Diagnostic>,
    /// Without its answer. While its text cannot be drawn, it is the last that could be.
    pub scene: Option<Scene>,
    pub is_stale: bool,
    layout: Option<NodeLayout>,
    /// Both are `None` while it has an error.
    puzzle: Option<Arc<dyn Puzzle>>,
    meaning: Option<Vec<u8>>,
    pub studying: Option<Studying>,
    /// It is made at the first stroke of a pencil. `None` if its rules could not be unfolded.
    pub referee: OnceCell<Option<Referee>>,
    /// The count of its last sound version with another meaning, if that came to be known.
    pub count_before: Option<BigUint>,
}

impl Subject {
    pub fn new(file: &File, place: usize, pool: &MemoryPool, events: &Sender<Event>) -> Self {
        let mut subject = Self::unstudied(file, place);
        subject.begin_study(pool, events);
        subject
    }

    pub fn unstudied(file: &File, place: usize) -> Self {
        let (target, snapshot) = (file.target(place), file.snapshot.clone());
        let (diagnostics, scene, is_stale, layout, puzzle, meaning, studying, count_before) = Default::default();
        let mut subject = Self {
            target,
            snapshot,
            place,
            diagnostics,
            scene,
            is_stale,
            layout,
            puzzle,
            meaning,
            studying,
            referee: OnceCell::new(),
            count_before,
        };
        subject.read();
        // The keystroke that brings a puzzle on show may also break it, so its last good picture is in the earlier text.
        if let Some((earlier, puzzles)) = file.earlier.as_ref().filter(|_| subject.is_stale) {
            let before = puzzles.iter().position(|&puzzle| puzzle == subject.target.puzzle);
            subject.scene = before.and_then(|before| drawable(earlier, before));
            subject.arrange();
        }
        subject
    }

    /// Catches up with its file. Returns whether its meaning has changed.
    pub fn refresh(&mut self, file: &File, place: usize, pool: &MemoryPool, events: &Sender<Event>) -> bool {
        if Arc::ptr_eq(&self.snapshot, &file.snapshot) {
            return false;
        }
        let (count, meaning) = (self.count().cloned(), self.meaning.take());
        (self.target, self.snapshot, self.place) = (file.target(place), file.snapshot.clone(), place);
        self.read();
        if self.meaning == meaning {
            return false;
        } else if meaning.is_some() {
            self.count_before = count;
        }
        self.referee.take();
        self.begin_study(pool, events);
        true
    }

    fn read(&mut self) {
        let Snapshot { analysis, answers, settings, duplicates, .. } = &*self.snapshot;
        let all = duplicates.clone().map(|duplicates| analysis.diagnostics(answers, settings, duplicates));
        let is_near = |found: &Diagnostic| analysis.puzzle_at(found.span().start()).is_none_or(|it| it == self.place);
        self.diagnostics = all.into_iter().flatten().filter(is_near).take(MOST_DIAGNOSTICS).collect();
        self.puzzle = analysis.puzzle(self.place);
        self.meaning = self.puzzle().map(|puzzle| puzzle.meaning());
        let scene = drawable(analysis, self.place);
        // A sound puzzle that cannot be drawn is too large, and no older picture stands for it.
        self.is_stale = scene.is_none() && self.meaning.is_none();
        if !self.is_stale {
            self.layout = scene.as_ref().map(|scene| NodeLayout::of(scene, self.layout.as_ref()));
            self.scene = scene;
        }
    }

    fn begin_study(&mut self, pool: &MemoryPool, events: &Sender<Event>) {
        let puzzle = self.puzzle().filter(|_| self.scene.is_some()).cloned();
        self.studying = puzzle.map(|puzzle| Studying::start(puzzle, self.snapshot.settings.timeout, pool, events));
    }

    /// Lays a graph out afresh.
    pub fn arrange(&mut self) {
        self.layout = self.scene.as_ref().map(|scene| NodeLayout::of(scene, None));
    }

    pub fn analysis(&self) -> &Analysis {
        &self.snapshot.analysis
    }

    /// `None` if the file has no puzzle.
    pub fn site(&self) -> Option<Site<'_>> {
        (self.place < self.analysis().puzzles.len()).then(|| self.analysis().site(self.place))
    }

    /// Its text and its picture, while the two agree.
    pub fn drawn(&self) -> Option<(Site<'_>, &Scene)> {
        self.site().zip(self.scene.as_ref()).filter(|_| !self.is_stale)
    }

    pub fn puzzle(&self) -> Option<&Arc<dyn Puzzle>> {
        self.puzzle.as_ref()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.snapshot.answers.get(self.place)?.as_deref()
    }

    /// Its solution, if that is a route and can be drawn.
    pub fn route(&self) -> Option<(&Rules, &Route)> {
        self.puzzle().filter(|_| self.scene.is_some())?.route(self.answer()?)
    }

    pub fn study(&self) -> Option<&Study> {
        self.studying.as_ref().map(|studying| &studying.study)
    }

    pub fn spare(&self) -> Option<&Spare> {
        self.studying.as_ref()?.spare.as_ref()
    }

    pub fn is_solved(&self) -> bool {
        self.answer().is_some() || self.study().is_some_and(|study| study.solved.is_some())
    }

    pub fn count(&self) -> Option<&BigUint> {
        let studied = self.study().and_then(|study| study.count.as_ref());
        studied.or_else(|| self.puzzle()?.count(self.answer()?))
    }

    /// Those that no diagnostic offers already.
    pub fn remedies(&self) -> Vec<Fix> {
        let found = self.studying.as_ref().and_then(|studying| studying.remedies.as_ref()).zip(self.site());
        let mut fixes = found.map(|(remedies, site)| remedies(site)).unwrap_or_default();
        fixes.retain(|fix| self.diagnostics.iter().all(|found| !found.fixes.contains(fix)));
        fixes
    }

    pub fn fix(&self, id: &str) -> Option<Fix> {
        let offered = self.diagnostics.iter().flat_map(|found| found.fixes.iter().cloned());
        offered.chain(self.remedies()).find(|fix| fix_id(fix) == id)
    }

    /// Any scene of this puzzle, with its nodes where they always are.
    pub fn picture(&self, scene: &Scene) -> Picture {
        Picture::of(scene, &NodeLayout::of(scene, self.layout.as_ref()))
    }

    /// In this look if it can be, or else in the nearest.
    pub fn pictures(&self, look: Look) -> (Look, Vec<Picture>) {
        let Some(scene) = &self.scene else { return (Look::Puzzle, Vec::new()) };
        let one = |look, scene: &Scene| (look, vec![self.picture(scene)]);
        match (look, self.study().cloned().unwrap_or_default(), self.puzzle().zip(self.answer())) {
            (Look::Puzzle, ..) => one(look, scene),
            (Look::Shared, Study { shared: Some(shared), .. }, _) => one(look, &shared),
            (Look::Pair, Study { pair: Some(pair), .. }, _) => (look, pair.iter().map(|it| self.picture(it)).collect()),
            (Look::Stuck, Study { lesson: Some(lesson), .. }, _) => one(look, &review::stuck(&lesson)),
            (Look::Spare, ..) if let Some(spare) = self.spare() => one(look, &spare.scene),
            (_, _, Some((puzzle, answer))) => one(Look::Solution, &puzzle.scene(Some(answer))),
            (_, Study { solved: Some(solved), .. }, _) => one(Look::Solution, &solved),
            _ => one(Look::Puzzle, scene),
        }
    }
}

pub fn drawable(analysis: &Analysis, place: usize) -> Option<Scene> {
    analysis.puzzles.get(place)?;
    analysis.scene(place, MOST_CELLS).filter(|scene| scene.names().len() <= MOST_NODES)
}

/// It names the very edits, so no other fix can be taken in its place.
pub fn fix_id(fix: &Fix) -> String {
    digest((&fix.title, Vec::from_iter(fix.edits.iter().map(|edit| (edit.span, &edit.text))))).to_string()
}
