//! Other formats to `.maze` text.

use super::foreign::first_line;
use super::graphs::{self, EdgeList};
use super::judges::{JudgeCases, JudgeFormat};
use super::recognise::{self, LinkSite};
use super::{Hints, Malformed, drawings, foreign, write};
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
    foreign::check_is_text(source)?;
    let text = source.text();
    match origin.map_or_else(|| recognise::format(source, hints), Ok)? {
        InputFormat::Judge(format) => of_cases(format, source),
        InputFormat::Drawing => of_drawing(text, hints, name),
        InputFormat::Dot => of_edges(&graphs::dot::read(text)?, hints, name),
        InputFormat::Edges => of_edges(&graphs::rows::read(text, hints)?, hints, name),
        InputFormat::Link(site) => of_links(site, text),
    }
}

/// No site's links are read.
fn of_links(site: LinkSite, text: &str) -> Result<Imported, Malformed> {
    let message = format!("this is {}, and `maze import` reads no links", site.phrase());
    let help = "it never opens a URL; copy the puzzle itself, as a drawing or a table";
    Err(Diagnostic::new(Code::UnknownFormat, first_line(text), message).help(help).into())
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
        check_is_sound(&written, first_line(text))?;
    }
    Ok(Imported { text: written, account: reading.account(), warnings: Vec::new(), cautions: reading.cautions() })
}

fn of_edges(list: &EdgeList, hints: &Hints, name: Option<&str>) -> Result<Imported, Malformed> {
    let puzzle = graphs::puzzle::of(list, hints)?;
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
