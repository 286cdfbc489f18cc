//! The warning for a solve that ran out of time or memory.

use std::time::Duration;

use crate::budget::Stop;
use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::{self, Answer, Puzzle, Question, Site, Undecided};
use crate::words;

pub fn diagnostic(
    puzzle: &dyn Puzzle,
    answer: &Answer,
    open: &Undecided,
    site: Site<'_>,
    timeout: Duration,
) -> Diagnostic {
    let subjects = open.questions.iter().map(|question| question.subject(kinds::descriptor(site.block.kind).solution));
    let seconds = timeout.as_secs_f64();
    let (limit, help) = match open.stop {
        Stop::Memory => ("the memory allowed".into(), "allow more with `--memory`, as in `--memory 8G`".into()),
        Stop::EndlessRoutes => {
            ("a maze with endlessly many routes".into(), "give it a `time`, as in `time shortest`".into())
        }
        Stop::NoMethod => ("this mixture of rules".into(), "no solver takes them all, so leave one out".into()),
        _ => (format!("{seconds} s"), format!("allow more time with `--timeout {}`", (seconds * 6.0).ceil().max(10.0))),
    };
    let known = match puzzle.progress(answer) {
        Some(progress) => progress,
        None if answer.is_open(Question::Answer) => "nothing is proved either way".into(),
        None => format!("the answer is still `{}`", answer.verdict.name()),
    };
    let message = format!("could not work out {} in {limit}", words::list(subjects, "or"));
    Diagnostic::new(Code::Undecided, site.block.header, message).label(known).help(help)
}
