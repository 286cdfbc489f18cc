//! What is said of the cell under the cursor.

use super::{Knights, attacks};
use crate::kinds::Site;
use crate::model::{Cell, Pos};
use crate::source::{Span, Spanned};
use crate::syntax::Statement;
use crate::words;

/// What the cell at `offset` is, and who attacks it: given knights, and those of the answer's `placement`.
pub fn describe(
    puzzle: &Knights,
    statement: &Statement,
    offset: usize,
    site: Site<'_>,
    placement: Option<&[Pos]>,
) -> Option<(Span, String)> {
    let listed = statement.positions().iter().find(|it| it.span.touches(offset)).copied();
    let Spanned { value: pos, span } = listed.or_else(|| site.block.drawing()?.cell_at(offset, site.source.text()))?;
    let is_given = |&pos: &Pos| puzzle.grid.has_knight(pos);
    let is_added = |pos: &Pos| !is_given(pos) && placement.is_some_and(|knights| knights.binary_search(pos).is_ok());
    let what = match puzzle.grid.cell(pos)? {
        Cell::Wall => return Some((span, format!("**{pos}**: a hole, which attacks pass over"))),
        Cell::Knight => "a given knight",
        _ if is_added(&pos) => "floor, where the answer has a knight",
        _ => "floor",
    };
    let attackers = |whose: &str, knights: Vec<Pos>| {
        let noun = words::plural("knight", knights.len() > 1);
        (!knights.is_empty()).then(|| format!("attacked by {whose} {noun} at {}", words::list(knights, "and")))
    };
    let mut facts = vec![format!("**{pos}**: {what}")];
    facts.extend(attackers("the given", attacks(pos).filter(is_given).collect()));
    facts.extend(attackers("the answer's", attacks(pos).filter(is_added).collect()));
    if !attacks(pos).any(|from| puzzle.has_cell(from)) {
        facts.push("no knight can ever attack it".into());
    } else if facts.len() == 1 {
        facts.push(if placement.is_some() { "no knight attacks it" } else { "no given knight attacks it" }.into());
    }
    Some((span, facts.join(" · ")))
}
