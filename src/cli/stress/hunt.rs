//! `maze stress`. Standard output gets the failing input and nothing else, so that it can go straight to a file.

use std::ffi::OsString;
use std::time::Duration;

use anstyle::AnsiColor;
use clap::Args;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Inputs, Judging};
use crate::api;
use crate::budget::Budget;
use crate::cli::arguments::{self, Output};
use crate::cli::progress::Progress;
use crate::cli::{Outcome, Status};
use crate::draw::terminal::Canvas;
use crate::host::console::Console;
use crate::interchange::judges::{JudgeCases, JudgeFormat};
use crate::interchange::write;
use crate::kinds::{self, Asks};
use crate::report::text;
use crate::source::Source;
use crate::stress::{Event, Failure, Fault, Finding, Hunt, Hunted, Problem, Program};
use crate::words;

const DEFAULT_INPUTS: usize = 1000;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(7);
/// Of each thing that a program printed, this many lines are shown, and JSON has this many characters.
const MOST_LINES: usize = 8;
const MOST_IN_JSON: usize = 4096;

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    inputs: Inputs,
    /// How many inputs to try [default: 1000, or with --timeout as many as it allows]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// The time allowed for finding a failure, and again for shrinking it [default: 7]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    judging: Judging,
    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: &Stress, console: Console) -> Outcome {
    let &Stress { ref inputs, number, timeout, ref judging, .. } = arguments;
    let (format, seed, limit) = (inputs.format, inputs.seed(), judging.limit(inputs.format));
    let most_inputs = number.map(|it| it as usize).or(timeout.is_none().then_some(DEFAULT_INPUTS));
    let (searching, shrinking) = (Progress::new(most_inputs.unwrap_or(1), "inputs"), Progress::new(1, ""));
    let hunted = (Problem::of(format).hunt)(Hunt {
        program: Program::new(arguments.command.clone()),
        scope: inputs.scope()?,
        random: Rng::with_seed(seed),
        limit,
        most_inputs: most_inputs.unwrap_or(usize::MAX),
        time_to_search: timeout.unwrap_or(if number.is_some() { Duration::MAX } else { DEFAULT_TIMEOUT }),
        time_to_shrink: timeout.unwrap_or(DEFAULT_TIMEOUT),
        listener: &|event| match event {
            Event::Searching(passed) => searching.say(passed, "nothing has failed yet"),
            Event::Shrinking => {
                searching.finish();
                shrinking.say(0, "shrinking an input that fails");
            }
        },
    });
    searching.finish();
    shrinking.finish();
    let Hunted { inputs: tried, cases, finding } = hunted?;
    let canvas = console.error_canvas();
    if judging.output_format == Output::Json {
        let mut report = json!({"version": 1, "format": format.name(), "seed": seed, "inputs": tried, "cases": cases});
        finding.iter().for_each(|finding| report["failure"] = data(format, finding));
        console.print(format!("{report}\n"))?;
    } else if let Some(finding) = &finding {
        console.eprint(&headline(&finding.failure, limit, canvas));
        console.print(&finding.test.input)?;
        console.eprint(&account(format, finding, canvas));
        notes(finding).for_each(|note| console.note(note));
    } else {
        let cases = if cases > tried { format!(", with {}", words::count(cases, "case")) } else { String::new() };
        let passed = canvas.paint(AnsiColor::Green.on_default().bold(), "passed");
        console.eprint(&format!("{passed} {}{cases}\n", words::count(tried, "input")));
    }
    if inputs.seed.is_none() && judging.output_format == Output::Text {
        console.note(format!("to repeat this run, add `--seed {seed}`"));
    }
    Ok(if finding.is_some() { Status::BadInput } else { Status::Done })
}

fn headline(failure: &Failure, limit: Duration, canvas: Canvas) -> String {
    let detail = match failure.fault {
        Fault::Crash(status) => format!(" ({status})"),
        Fault::TimeLimit => format!(" of {} s exceeded", limit.as_secs_f64()),
        Fault::OutputLimit => " exceeded".into(),
        Fault::WrongAnswer | Fault::Presentation => String::new(),
    };
    let name = canvas.paint(AnsiColor::Red.on_default().bold(), &failure.fault.name().replace('-', " "));
    format!("{name}{detail} on this input:\n\n")
}

/// The case to draw, by its number from 1 and as `.maze` text: the one that was answered wrongly, or else the last.
fn blamed(format: JudgeFormat, Finding { test, failure, .. }: &Finding) -> Option<(usize, String)> {
    let source = Source::new(&*test.input);
    let cases = (1..).zip(JudgeCases::new(format, &source).flatten());
    let (number, case) = cases.take(failure.line.map_or(usize::MAX, |line| line + 1)).last()?;
    Some((number, write::block(format.kind(), None, case.value.statements())))
}

/// Both answers, and the evidence for the right one.
fn account(format: JudgeFormat, finding @ Finding { test, failure, .. }: &Finding, canvas: Canvas) -> String {
    let first = failure.line.map_or(0, |line| line.saturating_sub(MOST_LINES / 2));
    let errors = failure.errors.trim_end();
    let mut lines = vec![String::new()];
    lines.extend(excerpt("expected", &test.output, first, canvas));
    lines.extend(excerpt("printed", &failure.output, first, canvas));
    if !errors.is_empty() {
        lines.extend(excerpt("stderr", errors, errors.lines().count().saturating_sub(MOST_LINES), canvas));
    }
    if let Some((number, block)) = blamed(format, finding)
        && let Ok(puzzle) = write::read_back(&block)
    {
        let answer = kinds::solve(&*puzzle, Asks::default(), &Budget::unlimited());
        let summary = puzzle.summary(&answer, Asks::default()).unwrap_or_default();
        let which = if test.output.lines().count() > 1 { format!("case {number}: ") } else { String::new() };
        lines.extend([String::new(), format!("  {which}{}{}", answer.verdict.name(), summary.after_verdict())]);
        lines.extend(summary.figures.iter().map(|line| format!("  {line}")).chain([String::new()]));
        let picture =
            text::picture(&*puzzle, Some(&answer), Canvas { columns: canvas.columns.saturating_sub(4), ..canvas });
        lines.extend(picture.unwrap_or_else(|| vec![text::TOO_BIG.into()]).iter().map(|line| format!("    {line}")));
    }
    lines.join("\n") + "\n\n"
}

/// A few lines of a program's text, from line `first`, beside a label.
fn excerpt(label: &str, text: &str, first: usize, canvas: Canvas) -> Vec<String> {
    let faint = |text: &str| canvas.paint(text::FAINT, text);
    let skipped = |count: usize| (count > 0).then(|| faint(&format!("({})", words::count(count, "other line"))));
    let all = Vec::from_iter(text.lines());
    let rest = &all[first.min(all.len())..];
    let shown =
        rest.iter().take(MOST_LINES).map(|line| words::printable(&words::clip(line, canvas.columns.max(40) - 13)));
    let mut lines = Vec::from_iter(skipped(all.len() - rest.len()).into_iter().chain(shown));
    lines.extend(skipped(rest.len().saturating_sub(MOST_LINES)).or(all.is_empty().then(|| faint("(nothing)"))));
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("  {label:8}  {line}")).collect()
}

fn notes(Finding { test, failure, is_minimal }: &Finding) -> impl Iterator<Item = &'static str> {
    let (is_slow, has_several) = (failure.fault == Fault::TimeLimit, test.output.lines().count() > 1);
    let notes = [
        (
            failure.fault == Fault::Presentation,
            "the answers are right, but each must be alone at the start of its line",
        ),
        (
            has_several && *is_minimal && !is_slow,
            "it passes with any case left out, so look at what happens between cases",
        ),
        (has_several && *is_minimal && is_slow, "the time limit is for all the cases together"),
        (!is_minimal, "a smaller input may fail too; a longer `--timeout` shrinks further"),
    ];
    words::those(notes).into_iter().chain(test.caveats.iter().copied())
}

fn data(format: JudgeFormat, finding @ Finding { test, failure, is_minimal, .. }: &Finding) -> Value {
    let mut data = json!({
        "verdict": failure.fault.name(),
        "input": test.input,
        "expected": test.output,
        "output": words::clip(&failure.output, MOST_IN_JSON),
        "stderr": failure.errors,
        "minimal": is_minimal,
        "notes": Vec::from_iter(notes(finding)),
    });
    if let Fault::Crash(status) = failure.fault {
        data["status"] = status.to_string().into();
    }
    if let Some((number, block)) = blamed(format, finding) {
        data["case"] = number.into();
        data["puzzle"] = json!(api::solve(&block, &api::Options::default()).puzzles.first());
    }
    data
}
