//! Other formats to `.maze` text.

use super::Malformed;
use super::drawings::{self, Hints};
use super::graphs::{self, Listing};
use super::judges::{JudgeCases, JudgeFormat};
use super::recognise::{self, Candidates};
use super::write;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Severity};
use crate::kinds::{self, Site, maze};
use crate::source::{Source, Span};
use crate::words;

pub use super::recognise::InputFormat;

pub struct Imported {
    pub text: String,
    /// How it was read, to follow "read as".
    pub account: String,
    pub warnings: Vec<Diagnostic>,
    /// What is easy to get wrong about this format, and cannot be checked.
    pub cautions: &'static [&'static str],
}

/// `name` is for the one puzzle of a drawing or a graph.
pub fn import(
    source: &Source,
    origin: Option<InputFormat>,
    hints: &Hints,
    name: Option<&str>,
) -> Result<Imported, Malformed> {
    recognise::check_is_text(source)?;
    let read = |origin: InputFormat| match origin {
        InputFormat::Judge(format) => of_cases(format, source),
        InputFormat::Drawing => of_drawing(source.text(), hints, name),
        InputFormat::Dot => of_edges(&graphs::dot::read(source.text())?, hints, name),
        InputFormat::Edges => of_edges(&graphs::list::read(source.text(), hints)?, hints, name),
    };
    let Candidates { origins, otherwise } =
        origin.map_or_else(|| recognise::candidates(source, hints), Candidates::only);
    let (mut readings, mut refusals) = (Vec::new(), Vec::new());
    for &origin in &origins {
        match read(origin) {
            Ok(imported) => readings.push((origin, imported)),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if let [(one, _), (other, _), ..] = readings[..] {
        let message = format!("this could be {} or {}", one.phrase(), other.phrase());
        let help = format!("say which with `--from`, whose values include `{}` and `{}`", one.flag(), other.flag());
        return Err(Diagnostic::new(Code::UnknownFormat, recognise::first_line(source.text()), message)
            .help(help)
            .into());
    }
    let refusal =
        || otherwise.map(Malformed::from).or(refusals.into_iter().next()).expect("there is a candidate or a reason");
    readings.pop().map(|(_, imported)| imported).ok_or_else(refusal)
}

fn of_cases(format: JudgeFormat, source: &Source) -> Result<Imported, Malformed> {
    let (mut cases, mut text, mut count) = (JudgeCases::new(format, source), String::new(), 0);
    for case in &mut cases {
        text += if text.is_empty() { "" } else { "\n" };
        text += &write::block(format.kind(), None, case?.value.statements());
        count += 1;
    }
    let account = format!("the input of {}: {}", format.name(), words::count(count, format.kind().noun));
    Ok(Imported { text, account, warnings: cases.unread().into_iter().collect(), cautions: &[] })
}

fn of_drawing(text: &str, hints: &Hints, name: Option<&str>) -> Result<Imported, Malformed> {
    let reading = drawings::read(text, Span::new(0, text.len()), hints)?;
    let written =
        write::block(&maze::KIND.syntax, name, reading.rules().into_iter().chain(write::grid_of(reading.rows())));
    // Only numbers have rules of their own to break, such as standing once.
    if hints.numbers.is_some() {
        check_is_sound(&written, recognise::first_line(text))?;
    }
    Ok(Imported { text: written, account: reading.account(), warnings: Vec::new(), cautions: reading.cautions() })
}

fn of_edges(listing: &Listing, hints: &Hints, name: Option<&str>) -> Result<Imported, Malformed> {
    let puzzle = listing.puzzle(hints)?;
    let text = write::block(puzzle.kind, name, puzzle.statements);
    Ok(Imported { text, account: puzzle.account, warnings: Vec::new(), cautions: puzzle.cautions })
}

fn check_is_sound(written: &str, blamed: Span) -> Result<(), Malformed> {
    let (source, mut found) = (Source::new(written), Diagnostics::default());
    for block in &kinds::parse(&source, &mut found).blocks {
        kinds::lower(Site { source: &source, block }, &mut found);
    }
    match found.into_sorted().into_iter().find(|found| found.severity == Severity::Error) {
        Some(error) => {
            let message = format!("this is no puzzle of those `--numbers`: {}", error.message);
            Err(Diagnostic { help: error.help, ..Diagnostic::new(Code::UnclearDrawing, blamed, message) }.into())
        }
        None => Ok(()),
    }
}
