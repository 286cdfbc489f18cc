//! The host's files, with a lasting number for each puzzle, and where the author is among them.

use std::sync::Arc;
use std::time::SystemTime;

use super::history::History;
use super::messages::{Choice, Snapshot, Target};
use crate::analysis::{self, Analysis};

/// They count on from the clock, so that none is taken for one that an earlier run gave to the same tab.
pub struct Serials(u64);

impl Default for Serials {
    fn default() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u64))
    }
}

impl Serials {
    pub fn fresh(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

pub struct File {
    pub snapshot: Arc<Snapshot>,
    pub version: u64,
    /// The number of each puzzle. A file with none has one for its empty page.
    pub puzzles: Vec<u64>,
    /// The text before, with the numbers of its puzzles.
    pub earlier: Option<(Arc<Analysis>, Vec<u64>)>,
    pub history: History,
}

impl File {
    pub fn target(&self, place: usize) -> Target {
        Target { file: self.snapshot.file.clone(), version: self.version, puzzle: self.puzzles[place] }
    }

    /// Returns the first puzzle that is new or changed. The page's own edit of a puzzle leaves each what it was.
    fn revise(&mut self, snapshot: Snapshot, is_own: bool, serials: &mut Serials) -> Option<u64> {
        let (old, new) = (self.snapshot.analysis.clone(), snapshot.analysis.clone());
        let origins = match is_own && old.puzzles.len() == new.puzzles.len() {
            true => (0..new.puzzles.len()).map(Some).collect(),
            false => analysis::origins(&old, &new),
        };
        let origin = |place: usize| origins.get(place).copied().flatten();
        let number = |place| origin(place).map_or_else(|| serials.fresh(), |before| self.puzzles[before]);
        let puzzles: Vec<u64> = (0..origins.len().max(1)).map(number).collect();
        let is_changed = |&now: &usize| origin(now).is_none_or(|it| old.text_of(it) != new.text_of(now));
        let changed = (0..origins.len()).find(is_changed).map(|place| puzzles[place]);
        self.earlier = Some((old, std::mem::replace(&mut self.puzzles, puzzles)));
        (self.snapshot, self.version) = (snapshot.into(), serials.fresh());
        changed
    }
}

/// Where the author last typed, saved or moved the cursor to.
struct Focus {
    number: u64,
    file: String,
    puzzle: Option<u64>,
}

#[derive(Default)]
pub struct Files {
    /// In the order of their names.
    pub all: Vec<File>,
    /// Those that went last, which may come back under other names.
    departed: Vec<File>,
    focus: Option<Focus>,
    /// The files that the host starts with are not ones that the author has just made.
    has_begun: bool,
    serials: Serials,
}

impl Files {
    fn search(&self, file: &str) -> Result<usize, usize> {
        self.all.binary_search_by(|it| alphanumeric_sort::compare_str(&it.snapshot.file, file))
    }

    pub fn get(&self, file: &str) -> Option<&File> {
        self.search(file).ok().map(|index| &self.all[index])
    }

    pub fn get_mut(&mut self, file: &str) -> Option<&mut File> {
        self.search(file).ok().map(|index| &mut self.all[index])
    }

    /// A puzzle's file, and its place there.
    pub fn find(&self, puzzle: u64) -> Option<(&File, usize)> {
        self.all.iter().find_map(|file| Some((file, file.puzzles.iter().position(|&it| it == puzzle)?)))
    }

    /// A text that goes under one name and comes under another has been renamed. `is_own` knows the page's edits.
    pub fn update(&mut self, changed: Vec<Snapshot>, gone: &[String], is_own: impl Fn(&Snapshot) -> bool) {
        if !gone.is_empty() {
            let remove = |file: &String| self.search(file).ok().map(|index| self.all.remove(index));
            self.departed = gone.iter().filter_map(remove).collect();
        }
        for snapshot in changed {
            let (known, key) = (self.search(&snapshot.file), snapshot.file.clone());
            let has_same_text = |file: &File| file.snapshot.analysis.source == snapshot.analysis.source;
            // An edit may make a file like one that went long ago, but a file that is renamed onto it goes just then.
            let renamed = self.departed.iter().position(has_same_text).filter(|_| known.is_err() || !gone.is_empty());
            match (known, renamed) {
                (Ok(index), _) if has_same_text(&self.all[index]) => self.all[index].snapshot = snapshot.into(),
                (_, Some(old)) => {
                    let old = self.departed.swap_remove(old);
                    self.focus
                        .iter_mut()
                        .filter(|it| it.file == old.snapshot.file)
                        .for_each(|it| it.file = key.clone());
                    let file = File { snapshot: snapshot.into(), version: self.serials.fresh(), ..old };
                    match known {
                        Ok(index) => self.all[index] = file,
                        Err(index) => self.all.insert(index, file),
                    }
                }
                (Ok(index), None) => {
                    let is_own = is_own(&snapshot);
                    let puzzle = self.all[index].revise(snapshot, is_own, &mut self.serials);
                    if !is_own && (puzzle.is_some() || self.focus.as_ref().is_none_or(|it| it.file != key)) {
                        self.turn_to(key, puzzle);
                    }
                }
                (Err(index), None) => {
                    let puzzles =
                        Vec::from_iter((0..snapshot.analysis.puzzles.len().max(1)).map(|_| self.serials.fresh()));
                    if self.has_begun {
                        self.turn_to(key, Some(puzzles[0]));
                    }
                    let (version, history) = (self.serials.fresh(), History::default());
                    self.all
                        .insert(index, File { snapshot: snapshot.into(), version, puzzles, earlier: None, history });
                }
            }
        }
        self.has_begun = true;
    }

    fn turn_to(&mut self, file: String, puzzle: Option<u64>) {
        self.focus = Some(Focus { number: self.serials.fresh(), file, puzzle });
    }

    /// Returns whether the author has come to another puzzle. Between two, they are still at the last.
    pub fn move_cursor(&mut self, file: String, place: Option<usize>) -> bool {
        let puzzle = self.get(&file).zip(place).and_then(|(file, place)| file.puzzles.get(place).copied());
        let has_moved = self.focus.as_ref().is_none_or(|it| it.file != file || puzzle.is_some() && it.puzzle != puzzle);
        if has_moved {
            self.turn_to(file, puzzle);
        }
        has_moved
    }

    /// It grows each time that the author turns to a puzzle.
    pub fn focus(&self) -> u64 {
        self.focus.as_ref().map_or(0, |focus| focus.number)
    }

    /// The file and the place in it that a tab is to show.
    pub fn resolve(&self, choice: Option<&Choice>, followed: Option<u64>) -> Option<(&File, usize)> {
        let within = |file: &str, place: usize| self.get(file).map(|file| (file, place.min(file.puzzles.len() - 1)));
        let chosen =
            choice.and_then(|it| it.puzzle.and_then(|puzzle| self.find(puzzle)).or_else(|| within(&it.file, it.place)));
        let focused = self.focus.as_ref().and_then(|focus| {
            let in_same_file = chosen.filter(|(file, _)| file.snapshot.file == focus.file);
            focus.puzzle.and_then(|puzzle| self.find(puzzle)).or(in_same_file).or_else(|| within(&focus.file, 0))
        });
        let has_moved = followed.is_some_and(|followed| followed < self.focus());
        focused.filter(|_| has_moved).or(chosen).or(focused).or(self.all.first().map(|file| (file, 0)))
    }
}
