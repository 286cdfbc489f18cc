//! `maze explain`.

use anstyle::Style;

use super::{Outcome, Status};
use crate::analysis::Analysis;
use crate::diagnostic::{Code, Diagnostics};
use crate::draw::terminal::Canvas;
use crate::host::console::Console;
use crate::kinds::{self, Descriptor, Genre};
use crate::source::Source;
use crate::syntax::Block;
use crate::words;

pub fn run(name: Option<&str>, console: Console) -> Outcome {
    let canvas = console.canvas();
    let text = match name {
        None => list(canvas),
        Some(name) => {
            let genre = || genres().find(|(_, genre)| genre.name.eq_ignore_ascii_case(name));
            let code = Code::from_name(name).map(|code| of_code(code, canvas));
            code.or_else(|| genre().map(|(kind, genre)| of_genre(kind, genre, canvas))).ok_or_else(|| unknown(name))?
        }
    };
    console.print(text)?;
    Ok(Status::Done)
}

fn genres() -> impl Iterator<Item = (&'static Descriptor, &'static Genre)> {
    kinds::ALL.iter().flat_map(|&kind| (kind.genres)().into_iter().map(move |genre| (kind, genre)))
}

fn unknown(name: &str) -> String {
    let names = Code::ALL.iter().map(|code| code.name()).chain(genres().map(|(_, genre)| genre.name));
    let hint = words::closest(name, names).map_or("; `maze explain` lists them".into(), |near| words::hint(Some(near)));
    format!("there is no code or built-in genre {}{hint}", words::quote(name))
}

fn bold(text: &str, canvas: Canvas) -> String {
    canvas.paint(Style::new().bold(), text)
}

fn list(canvas: Canvas) -> String {
    let row = |name: &str, sort: &str, summary: &str| {
        format!("{} {sort:7}  {summary}\n", bold(&format!("{name:20}"), canvas))
    };
    let codes = Code::ALL.iter().map(|code| row(code.name(), code.severity().name(), code.entry().summary));
    codes.chain(genres().map(|(_, genre)| row(genre.name, "genre", genre.help.trim_end_matches('.')))).collect()
}

fn section(heading: &str, code: &str) -> String {
    format!("\n{heading}:\n\n{}\n", textwrap::indent(code.trim_end(), "    "))
}

fn of_code(code: Code, canvas: Canvas) -> String {
    let entry = code.entry();
    let explanation = textwrap::fill(entry.explanation, canvas.columns.min(80));
    let example = entry.example.map(|example| section("For example", example)).unwrap_or_default();
    let (name, severity) = (bold(entry.name, canvas), code.severity().name());
    format!("{name} ({severity})\n\n{}.\n\n{explanation}\n{example}", entry.summary)
}

fn of_genre(kind: &Descriptor, genre: &Genre, canvas: Canvas) -> String {
    let sample = kind.sample(genre);
    let brief = Analysis::new(Source::new(sample.as_str())).puzzle(0).map(|puzzle| puzzle.brief());
    let rules = brief.iter().flat_map(|it| it.rules.iter().map(String::as_str).chain(it.features.iter().copied()));
    let bullet = textwrap::Options::new(canvas.columns.min(80)).initial_indent("- ").subsequent_indent("  ");
    let rules: String = rules.map(|rule| textwrap::fill(rule, &bullet) + "\n").collect();
    let source = Vec::from_iter(with_those_used(genre).iter().map(|genre| genre.source)).join("\n");
    let (name, sections) =
        (bold(genre.name, canvas), section("Its source", &source) + &section("For example", &sample));
    format!("{name} (genre)\n\n{}\n\n{rules}{sections}", genre.help)
}

/// The genre, and then those that its text uses.
fn with_those_used(genre: &Genre) -> Vec<&Genre> {
    let tree = kinds::parse(&Source::new(genre.source), &mut Diagnostics::default());
    let origins = Vec::from_iter(tree.genres.iter().flat_map(Block::in_force).filter_map(|it| it.origin.as_ref()));
    let is_used = |other: &&Genre| origins.iter().any(|origin| *origin.original.genre == *other.name);
    std::iter::once(genre).chain(genres().map(|(_, other)| other).filter(is_used)).collect()
}
