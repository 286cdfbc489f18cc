//! Answers, pictures and diagnostics for a person to read.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::{FileReport, Tally, fancy};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::draw::terminal::{self, Canvas};
use crate::kinds::{self, Answer, Asks, Puzzle, Question, Verdict};
use crate::source::Source;
use crate::words::{self, printable};

/// Past this many of one code in one file, the rest are only counted.
const MOST_OF_A_CODE: usize = 20;
const INDENT: &str = "    ";
pub const TOO_BIG: &str = "(too big to draw here)";
pub const FAINT: Style = Style::new().dimmed();

/// Writes one file's diagnostics, and sums up those that repeat.
struct Bounded<'a> {
    path: &'a str,
    source: &'a Source,
    canvas: Canvas,
    /// Each is two lines, with no excerpt of the source.
    is_brief: bool,
    seen: BTreeMap<Code, (usize, usize)>,
}

impl Bounded<'_> {
    fn write(&mut self, diagnostic: &Diagnostic, out: &mut String) {
        let (shown, hidden) = self.seen.entry(diagnostic.code).or_default();
        *hidden += diagnostic.omitted;
        if *shown < MOST_OF_A_CODE {
            *shown += 1;
            if self.is_brief {
                *out += &brief(diagnostic, self.source, self.canvas);
            } else {
                out.extend([&fancy::render(diagnostic, self.path, self.source, self.canvas), "\n"]);
            }
        } else {
            *hidden += 1;
        }
    }

    fn finish(self, out: &mut String) {
        for (code, (_, hidden)) in self.seen.into_iter().filter(|(_, (_, hidden))| *hidden > 0) {
            let _ =
                writeln!(out, "… and {} more `{}` in {}\n", words::number(hidden), code.name(), printable(self.path));
        }
    }
}

fn brief(diagnostic: &Diagnostic, source: &Source, canvas: Canvas) -> String {
    let colour = match diagnostic.severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Advice => AnsiColor::Cyan,
    };
    let (code, line) =
        (canvas.paint(colour.on_default(), diagnostic.code.name()), source.line_of(diagnostic.span().start()) + 1);
    // Where there are fixes, the help often spells out routes that the picture shows.
    let help = diagnostic
        .fixes
        .first()
        .filter(|_| diagnostic.figure.is_some())
        .map(|fix| &fix.title)
        .or(diagnostic.help.as_ref());
    let help =
        help.map(|help| format!("  help: {}\n", printable(&words::clip(help, canvas.columns.saturating_sub(9)))));
    format!("{code}, line {line}: {}\n{}", printable(&diagnostic.message), help.unwrap_or_default())
}

pub fn diagnostics(diagnostics: &[Diagnostic], path: &str, source: &Source, canvas: Canvas) -> String {
    let (mut bounded, mut out) =
        (Bounded { path, source, canvas, is_brief: false, seen: BTreeMap::new() }, String::new());
    diagnostics.iter().for_each(|diagnostic| bounded.write(diagnostic, &mut out));
    bounded.finish(&mut out);
    out
}

/// How much to say of one puzzle's answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Picture,
    Words,
    Nothing,
}

/// Each puzzle's answer, followed by its diagnostics.
pub fn answers(report: &FileReport, canvas: Canvas) -> String {
    abridged(report, canvas, false, |_| Extent::Picture)
}

/// If it `is_brief`, diagnostics have no excerpts of the source.
pub fn abridged(report: &FileReport, canvas: Canvas, is_brief: bool, extent: impl Fn(usize) -> Extent) -> String {
    let mut bounded =
        Bounded { path: &report.path, source: &report.analysis.source, canvas, is_brief, seen: BTreeMap::new() };
    let (mut waiting, mut out) = (report.diagnostics.iter().peekable(), String::new());
    for (place, answer) in report.answered().filter(|&(place, _)| extent(place) != Extent::Nothing) {
        let start = report.analysis.tree.blocks[place].span.start();
        while let Some(diagnostic) = waiting.next_if(|diagnostic| diagnostic.span().start() < start) {
            bounded.write(diagnostic, &mut out);
        }
        let puzzle = report.analysis.puzzle(place);
        write_answer(report, place, puzzle.as_deref(), answer, canvas, &mut out);
        if let Some(puzzle) = puzzle.as_deref().filter(|_| extent(place) == Extent::Picture) {
            write_picture(puzzle, answer, canvas, &mut out);
        }
        out.extend((!is_brief).then_some('\n'));
    }
    waiting.for_each(|diagnostic| bounded.write(diagnostic, &mut out));
    bounded.finish(&mut out);
    out
}

fn write_answer(
    report: &FileReport,
    place: usize,
    puzzle: Option<&dyn Puzzle>,
    answer: &Answer,
    canvas: Canvas,
    out: &mut String,
) {
    let (analysis, block) = (&report.analysis, &report.analysis.tree.blocks[place]);
    let name = canvas.paint(Style::new().bold(), &printable(&words::clip(&analysis.name(place), 60)));
    let location = format!("{}:{}", printable(&report.path), analysis.line(place));
    let _ = writeln!(out, "{} {name}  {}", block.kind.name, canvas.paint(FAINT, &location));
    let colour = match answer.verdict {
        Verdict::Yes | Verdict::Mouse => AnsiColor::Green,
        Verdict::No | Verdict::Cat => AnsiColor::Magenta,
        Verdict::Draw => AnsiColor::Blue,
        Verdict::Unknown => AnsiColor::Yellow,
        Verdict::Invalid => AnsiColor::Red,
    };
    let _ = write!(out, "  {}", canvas.paint(colour.on_default().bold(), answer.verdict.name()));
    let summary = puzzle.and_then(|puzzle| puzzle.summary(answer, report.asks));
    let summary = summary.unwrap_or_default();
    let _ = writeln!(out, "{}", printable(&summary.after_verdict()));
    let solution = kinds::descriptor(block.kind).solution;
    let count = puzzle.and_then(|puzzle| puzzle.count(answer));
    let mut figures = summary.figures;
    if let Some((Some(before), now)) =
        report.counts_before.get(place).zip(count).filter(|&(it, now)| it.as_ref() != Some(now))
    {
        let now = words::count(now, solution);
        figures.retain(|line| *line != now);
        figures.insert(0, format!("{} → {now}", words::number(before)));
    }
    if let Some(puzzle) = puzzle {
        figures.extend(grading(puzzle, answer, report.asks, canvas));
    }
    out.extend(figures.iter().map(|line| format!("  {line}\n")));
}

/// The grade and the steps, if they were asked for.
fn grading(puzzle: &dyn Puzzle, answer: &Answer, asks: Asks, canvas: Canvas) -> Vec<String> {
    let rating = puzzle.rating(answer).filter(|_| asks.difficulty || asks.steps);
    let mut lines = Vec::from_iter(rating.map(|rating| format!("{}: {}", rating.grade.name(), rating.reason)));
    match puzzle.lesson(answer) {
        Some(lesson) => {
            let layout = textwrap::Options::new(canvas.columns.saturating_sub(2).max(40)).subsequent_indent("      ");
            let wrapped = |line: String| {
                let bound = with_positions_bound(&printable(&line));
                Vec::from_iter(textwrap::wrap(&bound, &layout).into_iter().map(|line| line.replace(BINDING, " ")))
            };
            lines.extend(lesson.lines().flat_map(wrapped));
        }
        None if asks.steps && !lines.is_empty() && !answer.is_open(Question::Steps) => {
            lines.push(
                "no steps: they are for a drawing under clues, or a route through every place whose moves go both ways"
                    .into(),
            );
        }
        None => {}
    }
    lines
}

/// A blank at which no line is broken.
const BINDING: &str = "\u{a0}";

fn with_positions_bound(text: &str) -> String {
    let is_row = |word: &str| word.starts_with('(') && word.ends_with(',');
    text.split_inclusive(' ')
        .map(|word| if is_row(word.trim_end()) { word.replace(' ', BINDING) } else { word.into() })
        .collect()
}

fn write_picture(puzzle: &dyn Puzzle, answer: &Answer, canvas: Canvas, out: &mut String) {
    let room = Canvas { columns: canvas.columns.saturating_sub(INDENT.len()), ..canvas };
    match picture(puzzle, Some(answer), room) {
        Some(lines) => {
            out.extend(["\n".into()].into_iter().chain(lines.iter().map(|line| format!("{INDENT}{line}\n"))))
        }
        None => drop(writeln!(out, "  {}", canvas.paint(FAINT, TOO_BIG))),
    }
}

pub fn picture(puzzle: &dyn Puzzle, answer: Option<&Answer>, canvas: Canvas) -> Option<Vec<String>> {
    let scene = puzzle.size().is_none_or(|(height, width)| canvas.fits(height, width)).then(|| puzzle.scene(answer))?;
    terminal::draw(&scene.in_stages().unwrap_or(scene), canvas)
}

/// `2 errors and 1 warning`, or `None` if there is nothing to report.
pub fn problems(tally: &Tally, canvas: Canvas) -> Option<String> {
    let kinds = [
        (tally.errors, words::count(tally.errors, "error"), AnsiColor::Red),
        (tally.warnings, words::count(tally.warnings, "warning"), AnsiColor::Yellow),
        (tally.advice, format!("{} of advice", words::count(tally.advice, "piece")), AnsiColor::Cyan),
    ];
    let found = kinds
        .iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(_, text, colour)| canvas.paint(colour.on_default().bold(), text));
    Some(words::list(found, "and")).filter(|list| !list.is_empty())
}

pub fn summary(tally: &Tally, canvas: Canvas) -> String {
    let problems =
        problems(tally, canvas).unwrap_or_else(|| canvas.paint(AnsiColor::Green.on_default().bold(), "no problems"));
    format!("{} in {}: {problems}\n", words::count(tally.puzzles, "puzzle"), words::count(tally.files, "file"))
}
