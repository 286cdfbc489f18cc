//! The built-in genres as their text describes them, and which of them a puzzle is.

use std::sync::LazyLock;

use super::lower;
use crate::diagnostic::Diagnostics;
use crate::genres::{BUILT_IN, SAMPLES};
use crate::kinds::{self, Genre, Site};
use crate::model::{Cell, Grid, Revisit, Rules};
use crate::source::Source;
use crate::syntax::{Keyword, unquote};

/// Whether two puzzles agree in one respect.
type Agreement = fn(&Rules, &Rules) -> bool;

/// What the tags of a sample may name.
const RESPECTS: [(&str, Agreement); 11] = [
    ("ground", |one, other| one.grid().is_some() == other.grid().is_some()),
    ("edges", |one, other| one.visit.edges == other.visit.edges),
    ("end", |one, other| std::mem::discriminant(&one.end) == std::mem::discriminant(&other.end)),
    ("moves", |one, other| one.moves == other.moves),
    ("turns", |one, other| one.turns == other.turns),
    ("numbers", |one, other| one.numbers == other.numbers),
    ("visit", |one, other| coverage(one) == coverage(other)),
    ("ice", |one, other| one.has_ice() == other.has_ice()),
    ("locks", |one, other| one.has_cell(|it| it == Cell::Lock) == other.has_cell(|it| it == Cell::Lock)),
    ("thin-walls", |one, other| one.grid().map(Grid::has_thin_walls) == other.grid().map(Grid::has_thin_walls)),
    ("rules", |one, other| {
        one.conditions.as_ref().map(|it| it.digest()) == other.conditions.as_ref().map(|it| it.digest())
    }),
];

/// If it visits everything, whether it does so once.
fn coverage(rules: &Rules) -> Option<bool> {
    rules.visit.all.then_some(rules.revisit == Revisit::Nothing)
}

struct Sample {
    genre: Genre,
    rules: Rules,
    respects: Vec<Agreement>,
}

static ALL: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let source = Source::new(SAMPLES);
    let tree = kinds::parse(&source, &mut Diagnostics::default());
    let read = |block| Sample::read(Site { source: &source, block }).expect("each sample is whole and sound");
    tree.blocks.iter().map(read).collect()
});

impl Sample {
    fn read(site @ Site { source, block }: Site<'_>) -> Option<Self> {
        let items = |keyword| block.all(keyword).flat_map(|it| it.items(source.text()));
        let name = items(Keyword::Use).next()?;
        let built_in = BUILT_IN.iter().find(|genre| genre.name == name)?;
        let respect = |tag| RESPECTS.iter().find(|respect| respect.0 == tag).map(|respect| respect.1);
        let lines = source.line_of(block.find(Keyword::Use)?.span.start())..source.line_of(block.span.end());
        let genre = Genre {
            name: built_in.name,
            source: built_in.text,
            heading: unquote(site.text(block.name?)).into(),
            help: unquote(items(Keyword::Note).next()?).into(),
            statements: lines.map(|line| format!("{}\n", site.text(source.line(line)))).collect(),
        };
        let rules = lower::lower(site, &mut Diagnostics::default())?.rules;
        Some(Self { genre, rules, respects: items(Keyword::Tags).map(respect).collect::<Option<_>>()? })
    }
}

fn sample(name: &str) -> Option<&'static Sample> {
    ALL.iter().find(|sample| sample.genre.name == name)
}

pub fn all() -> Vec<&'static Genre> {
    BUILT_IN.iter().filter_map(|genre| named(genre.name)).collect()
}

pub fn named(name: &str) -> Option<&'static Genre> {
    sample(name).map(|sample| &sample.genre)
}

/// The rules of a small puzzle of the built-in genre with this name.
pub fn rules_of(name: &str) -> Option<&'static Rules> {
    sample(name).map(|sample| &sample.rules)
}

/// For a puzzle that names no genre.
pub fn resembled_by(rules: &Rules) -> Option<&'static Genre> {
    let is_alike = |it: &&Sample| !it.respects.is_empty() && it.respects.iter().all(|agree| agree(&it.rules, rules));
    ALL.iter().find(is_alike).map(|sample| &sample.genre)
}
