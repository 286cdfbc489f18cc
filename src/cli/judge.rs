//! `maze judge`: nothing but the judge's own lines goes to standard output.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use rayon::prelude::*;

use super::arguments::{Limits, exceeded};
use super::{Outcome, Status};
use crate::budget::{Budget, Cancel, DEFAULT_TIMEOUT, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::interchange::Malformed;
use crate::interchange::judges::{JudgeCase, JudgeCases, JudgeFormat};
use crate::source::{Span, Spanned};

/// Cases are read, solved and printed this many at a time, so that memory does not grow with their number.
const CHUNK: usize = 2048;

#[derive(Args)]
pub struct Judge {
    /// The judge whose input this is
    format: JudgeFormat,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Judge, console: Console) -> Outcome {
    let input = Input::named(&arguments.file);
    let source = input.read()?;
    if source.flaw().is_none() && source.text().trim().is_empty() {
        console.note(format!("{} is empty", input.shown));
    }
    let (pool, cancel) = (arguments.limits.pool(), Cancel::default());
    let timeout = arguments.limits.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let complain = |diagnostics: &[Diagnostic]| console.complain(diagnostics, &input.shown, &source);
    let mut cases = JudgeCases::new(arguments.format, &source);
    while let chunk = cases.by_ref().take(CHUNK).collect::<Vec<_>>()
        && !chunk.is_empty()
    {
        let first_undecided = AtomicUsize::new(usize::MAX);
        let solve = |(place, case): (usize, &Result<Spanned<JudgeCase>, _>)| {
            let case = case.as_ref().ok().filter(|_| place < first_undecided.load(Ordering::Relaxed))?;
            let budget = Budget::new(timeout, &pool, &cancel);
            let line = budget.run_isolated(|| case.value.judge(&budget));
            if !matches!(line, Ok(Ok(_))) {
                first_undecided.fetch_min(place, Ordering::Relaxed);
            }
            Some(line)
        };
        let lines: Vec<_> = chunk.par_iter().enumerate().with_max_len(16).map(solve).collect();
        let decided: Vec<&str> = lines.iter().map_while(|line| line.as_ref()?.as_ref().ok()?.as_deref().ok()).collect();
        console.print(decided.iter().flat_map(|line| [line, "\n"]).collect::<String>())?;
        match chunk.get(decided.len()) {
            None => {}
            Some(Err(Malformed(diagnostics))) => {
                complain(diagnostics);
                return Ok(Status::BadInput);
            }
            Some(Ok(case)) => {
                let (diagnostic, status) = match &lines[decided.len()] {
                    Some(Err(bug)) => (Diagnostic::of_bug(bug, case.span), Status::BadInput),
                    Some(Ok(Err(stop))) => (undecided(case.span, *stop), Status::Undecided),
                    _ => (undecided(case.span, Stop::Time), Status::Undecided),
                };
                complain(&[diagnostic.label("the output stops before it")]);
                return Ok(status);
            }
        }
    }
    complain(cases.unread().as_slice());
    Ok(Status::Done)
}

fn undecided(case: Span, stop: Stop) -> Diagnostic {
    let (limit, help) = exceeded(stop);
    Diagnostic::new(Code::Undecided, case, format!("this case ran out of {limit}")).help(help)
}
