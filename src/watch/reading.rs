//! Reads the files that may have changed, and starts work on those that have.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::{Watch, WatchedFile};
use crate::analysis::{self, Analysis};
use crate::host::background::{self, Document, Job, WorkerPool};
use crate::host::files::Input;
use crate::host::stamp::Stamp;
use crate::report::Tally;

/// Longer text is parsed on another thread, so that no short file waits for it.
const LONG_TEXT: usize = 256 << 10;
static PARSERS: WorkerPool = WorkerPool::of(4);

pub type Parsed = (PathBuf, Arc<Analysis>);

impl WatchedFile {
    /// For each puzzle of the `next` version, its count in this one. One with an error keeps its count from before.
    fn counts_for(&self, next: &Analysis) -> Vec<Option<BigUint>> {
        let analysis = &self.document.analysis;
        let count = |place: usize| match analysis.puzzle(place) {
            Some(puzzle) => puzzle.count(self.document.answer(place)?.as_ref()).cloned(),
            None => self.counts_before.get(place)?.clone(),
        };
        analysis::origins(analysis, next).into_iter().map(|origin| count(origin?)).collect()
    }
}

impl Watch {
    /// Returns what could not be read.
    pub(super) fn read(&mut self, mut inputs: Vec<Input>) -> Vec<String> {
        // Each of these is read again when its parse ends.
        inputs.retain(|input| !self.parsing.contains(&input.real));
        let results: Vec<_> = inputs.par_iter().with_min_len(8).map(|input| self.analyse(input)).collect();
        let (mut batch, mut problems) = (Vec::new(), Vec::new());
        for (input, result) in inputs.into_iter().zip(results) {
            let path = input.real.clone();
            match result {
                Ok((stamp, Some(analysis))) => {
                    batch.extend(self.adopt(input, stamp, analysis).map(|jobs| (path, jobs)))
                }
                Ok((_, None)) => _ = self.parsing.insert(path),
                Err(problem) => {
                    self.forget(&path);
                    problems.push(problem);
                }
            }
        }
        background::solve(batch, &self.options.pool, &self.solved);
        problems
    }

    /// No analysis if it has been handed to another thread.
    fn analyse(&self, input: &Input) -> Result<(Option<Stamp>, Option<Arc<Analysis>>), String> {
        // A pipe or a device might never end, and would hold up every other file.
        if fs::metadata(&input.real).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(format!("cannot watch {}: it is not a regular file", input.shown));
        }
        let (stamp, source) = (Stamp::of(&input.real), input.read()?);
        let library = self.configs.library(input.location());
        let current = self.files.get(&input.real).map(|file| &file.document.analysis);
        if let Some(same) =
            current.into_iter().chain(self.parsed.get(&input.real)).find(|it| it.source == source && it.suits(&library))
        {
            return Ok((stamp, Some(same.clone())));
        } else if source.text().len() <= LONG_TEXT {
            return Ok((stamp, Some(Arc::new(Analysis::among(source, library)))));
        }
        let (path, done) = (input.real.clone(), self.parses.clone());
        PARSERS.start(move || _ = done.send((path, Arc::new(Analysis::among(source, library)))));
        Ok((stamp, None))
    }

    /// The file may have changed or gone meanwhile, so this only keeps the parse for another look.
    pub(super) fn keep_parse(&mut self, (path, analysis): Parsed) {
        self.parsing.remove(&path);
        self.monitor.look_again_now(&path);
        self.parsed.insert(path, analysis);
    }

    /// The solves to start, if this is news.
    fn adopt(&mut self, input: Input, stamp: Option<Stamp>, analysis: Arc<Analysis>) -> Option<Vec<Job>> {
        let (path, settings) = (input.real.clone(), self.settings(&input));
        let was_doubted = self.doubted.remove(&path);
        if let Some(file) = self.files.get_mut(&path) {
            file.stamp = stamp;
            if Arc::ptr_eq(&file.document.analysis, &analysis) && file.document.settings == settings {
                return None;
            } else if analysis.source.text().is_empty() && !was_doubted {
                self.monitor.look_again_soon(&path);
                self.doubted.insert(path);
                return None;
            }
        }
        let earlier = self.files.remove(&path);
        let (rank, tally) = earlier.as_ref().map_or((None, Tally::default()), |file| (file.rank, file.tally));
        let counts_before = earlier.as_ref().map(|file| file.counts_for(&analysis)).unwrap_or_default();
        if let Some(previewing) = &mut self.previewing {
            previewing.hear_of(&path);
            self.forget_old_name(&analysis.source);
        }
        let (document, jobs) = Document::new(analysis, settings, self.options.asks, earlier.map(|file| file.document));
        self.files.insert(path.clone(), WatchedFile { input, rank, document, tally, stamp, counts_before });
        self.unshown.insert(path);
        self.plan_frame();
        Some(jobs)
    }
}
