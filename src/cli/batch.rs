//! One pass over many files: found, read and solved in parallel, and handed over in order.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::arguments::{Limits, Paths};
use super::printer::Printer;
use super::progress::Progress;
use super::{Failure, Status, ordered};
use crate::analysis::Analysis;
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::host::config::Configs;
use crate::host::console::{Console, plain};
use crate::host::files::{self, Input};
use crate::puzzles::{Answer, Asks};
use crate::report::{FileReport, Tally, text};
use crate::settings::{Overrides, Settings};
use crate::source::Source;
use crate::words;

pub struct Batch {
    pub console: Console,
    pub inputs: Vec<Input>,
    /// `BadUsage` if a path could not be searched.
    status: Status,
    configs: Arc<Configs>,
    base: PathBuf,
    pool: MemoryPool,
    cancel: Cancel,
    progress: Progress,
}

impl Batch {
    pub fn find(
        Paths { paths, force_exclude }: &Paths,
        limits: &Limits,
        overrides: Overrides,
        console: Console,
    ) -> Result<Self, Failure> {
        let base =
            std::env::current_dir().map_err(|error| format!("cannot read the working folder: {}", plain(&error)))?;
        let configs = Configs::new(overrides);
        let mut found = files::find(paths, &base, &configs);
        let were_any = !found.inputs.is_empty();
        if *force_exclude {
            found.inputs.retain(|input| input.path.as_ref().is_none_or(|path| !configs.excludes(path, false)));
        }
        let absent = found.absent.iter().map(|path| format!("cannot read {path}: no such file or folder"));
        let problems: Vec<String> = absent.chain(found.problems).collect();
        problems.iter().for_each(|problem| console.error(problem));
        if found.inputs.is_empty() && problems.is_empty() {
            let paths = words::list(paths.iter().map(|path| path.display()), "or");
            console.note(if were_any {
                "every file given is excluded".into()
            } else {
                format!("no .maze files in {paths}")
            });
        }
        Ok(Self {
            console,
            progress: Progress::new(found.inputs.len(), "files"),
            inputs: found.inputs,
            status: if problems.is_empty() { Status::Done } else { Status::BadUsage },
            configs,
            base,
            pool: limits.pool(),
            cancel: Cancel::default(),
        })
    }

    /// Standard input has the settings of the working folder.
    pub fn settings(&self, input: &Input) -> Arc<Settings> {
        self.configs.settings(&self.base.join(input.path.as_ref().unwrap_or(&input.real)))
    }

    /// The faulty settings files that the inputs so far have led to.
    pub fn faulty_settings(&self) -> Vec<FileReport> {
        self.configs.problems(&self.base).into_iter().map(|(_, report)| report).collect()
    }

    /// For a command whose standard output has no place for diagnostics.
    pub fn complain_of_settings(&self) -> Status {
        let reports = self.faulty_settings();
        reports.iter().for_each(|report| self.console.eprint(&text::answers(report, self.console.error_canvas())));
        if reports.is_empty() { Status::Done } else { Status::BadUsage }
    }

    pub fn budget(&self, settings: &Settings) -> Budget {
        Budget::new(settings.timeout, &self.pool, &self.cancel)
    }

    /// Solves a file's puzzles, or only those called `name`.
    pub fn solve(&self, input: &Input, analysis: Arc<Analysis>, asks: Asks, name: Option<&str>) -> FileReport {
        let settings = self.settings(input);
        let answer = |place: usize| match &analysis.puzzles[place] {
            Some(puzzle) => self.progress.follow(
                || analysis.name(place),
                self.budget(&settings),
                |budget| Arc::new(budget.undisturbed(|| puzzle.solve(asks.under(&settings), budget))),
            ),
            None => Answer::invalid(),
        };
        let places = (0..analysis.puzzles.len()).into_par_iter().with_max_len(1);
        let answers = places.map(|place| analysis.is_called(place, name).then(|| answer(place))).collect();
        let mut report = FileReport::new(&input.shown, analysis.clone(), asks, answers, &settings);
        report.diagnostics.retain(|diagnostic| analysis.concerns(diagnostic, name));
        report
    }

    /// Prints what is wrong with the settings after the puzzles, where it will be seen.
    pub fn close(&self, mut printer: Printer, remark: &str) -> Result<(Tally, Status), Failure> {
        let faulty = self.faulty_settings();
        faulty.iter().try_for_each(|report| printer.add(report))?;
        Ok((printer.finish(remark)?, if faulty.is_empty() { Status::Done } else { Status::BadUsage }))
    }

    /// Runs `work` on each file, and `take` on its result. A file that cannot be read is reported and passed over.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(&Input, Source) -> Result<T, String> + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        let (done, mut status) = (AtomicUsize::new(0), self.status);
        let read_and_work = |place: usize| {
            let input = &self.inputs[place];
            let result = input.read().and_then(|source| work(input, source));
            done.fetch_add(1, Ordering::Relaxed);
            result
        };
        let outcome = ordered::each(self.inputs.len(), &self.cancel, read_and_work, |result| {
            match result {
                Some(Ok(value)) => self.progress.suspend(|| take(value))?,
                Some(Err(problem)) => {
                    status = Status::BadUsage;
                    self.progress.suspend(|| self.console.error(problem));
                }
                None => self.progress.show(done.load(Ordering::Relaxed)),
            }
            Ok(true)
        });
        self.progress.finish();
        outcome.map(|()| status)
    }
}
