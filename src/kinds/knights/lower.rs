//! Reads a block into a knights puzzle.

use super::{Demand, Knights, Number, with_knights};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Edit, Fix};
use crate::kinds::Site;
use crate::kinds::routes::Expect;
use crate::model::{Cell, Grid};
use crate::solve::knights::KnightRule;
use crate::source::Spanned;
use crate::syntax::{Keyword, Value};

pub fn lower(site: Site<'_>, out: &mut Diagnostics) -> Option<Knights> {
    let (grid, rule) = (board(site, out), rule(site, out));
    let number = match site.block.value(Keyword::Place) {
        Some(&Value::Number(number)) => Some(Number::Exactly(usize::try_from(number).unwrap_or(usize::MAX))),
        Some(Value::Word("most")) => Some(Number::Most),
        Some(_) => Some(Number::Fewest),
        None => None,
    };
    if let Some(expected) = site.value(Keyword::ExpectKnights).filter(|_| number.is_none() && !site.block.garbled) {
        let diagnostic =
            Diagnostic::new(Code::ConflictingRules, expected.span, "expecting a number of knights needs a `place`")
                .label("with no `place`, any number of knights counts")
                .help("add `place most` or `place fewest`");
        out.push(diagnostic.fix(["most", "fewest"].into_iter().filter_map(|it| site.state(Keyword::Place, it))));
    }
    let demand = match site.expect().map(|expect| expect.value) {
        None | Some(Expect::Yes) => Demand::Nothing,
        Some(Expect::No) => Demand::NoPlacement,
        Some(Expect::Unique) => Demand::Uniqueness,
        Some(Expect::Count(_)) => Demand::Count,
    };
    Some(Knights { grid: grid?, rule: rule?, number, demand })
}

fn rule(site: Site<'_>, out: &mut Diagnostics) -> Option<KnightRule> {
    let Some(statement) = site.block.find(Keyword::KnightsRule) else {
        if !site.block.garbled {
            let fixes = ["apart", "cover", "apart, cover"].map(|rule| site.state(Keyword::KnightsRule, rule));
            let diagnostic = Diagnostic::new(Code::MissingRule, site.block.header, "this knights puzzle has no `rule`")
                .help("add `rule apart`, so that no knight attacks another, or `rule cover`, so that they guard every cell");
            out.push(diagnostic.fix(fixes.into_iter().flatten()));
        }
        return None;
    };
    let has = |word: &str| statement.names().iter().any(|&span| site.text(span).eq_ignore_ascii_case(word));
    Some(KnightRule { apart: has("apart"), cover: has("cover") })
}

fn board(site: Site<'_>, out: &mut Diagnostics) -> Option<Grid> {
    let grid = match site.block.find(Keyword::Size) {
        Some(_) => site.open_floor(out)?,
        None => site.grid("give its `size`, as in `size 8x8`, or draw it in a `grid`", out)?,
    };
    let mut is_sound = !grid.has_thin_walls();
    if let Some(span) = grid.thin_walls().find_map(|side| site.side(side)) {
        let diagnostic = Diagnostic::new(Code::ConflictingRules, span, "a knights puzzle has no thin walls")
            .label("a knight would leap over this")
            .help("remove the lines between its cells; `X` is a hole");
        let sides = grid.thin_walls().filter_map(|side| site.side(side));
        let edits = sides.map(|span| Edit::new(span, " ".repeat(site.text(span).chars().count())));
        out.push(diagnostic.fix([Fix::new("Remove the thin walls", edits.collect())]));
    }
    for &Spanned { value: pos, span } in
        site.listed_knights().filter(|it| grid.cell(it.value).is_none_or(|it| it == Cell::Wall))
    {
        is_sound = false;
        out.push_with(Code::BadPlace, || match site.cell(pos) {
            Some(hole) => Diagnostic::new(Code::BadPlace, span, "a knight cannot stand on a hole")
                .also(hole, "the hole")
                .help("move the knight, or make the cell floor"),
            None => Diagnostic::new(Code::BadPlace, span, format!("there is no cell {pos}"))
                .help(format!("a position is (row, column), from (0, 0) to {}", grid.pos(grid.area() - 1))),
        });
    }
    is_sound.then(|| with_knights(&grid, site.knights()))
}
