//! What must follow an edit, so that the statements still agree with the cells.

use super::listing::relist;
use crate::diagnostic::{Diagnostics, Edit, apply};
use crate::kinds::{self, Site};
use crate::model::Cell;
use crate::source::{Source, Span};
use crate::syntax::{Keyword, Table};

/// Makes the edits that `pass` gives, each time to the puzzle as it has become, until it gives none.
pub(super) fn in_passes(site: Site<'_>, mut pass: impl FnMut(Site<'_>) -> Vec<Edit>) -> Vec<Edit> {
    let mut text = site.text(site.block.span).to_owned();
    loop {
        let source = Source::verbatim(text);
        let tree = kinds::parse(&source, &mut Diagnostics::default());
        let edits = tree.blocks.first().map(|block| pass(Site { source: &source, block })).unwrap_or_default();
        text = apply(source.text(), &edits);
        if text == source.text() {
            return Vec::from_iter(Edit::least(site.source.text(), site.block.span, &text));
        }
    }
}

/// The edits of a puzzle, with the removal of any statement that they would turn into an error.
pub fn tidied(site: Site<'_>, edits: Vec<Edit>) -> Vec<Edit> {
    let (whole, mut passes) = (site.block.span, 0);
    let is_inside = |edit: &Edit| whole.start() <= edit.span.start() && edit.span.end() <= whole.end();
    let is_at_stake = [Keyword::Portals, Keyword::End].iter().any(|&keyword| site.block.find(keyword).is_some());
    if !is_at_stake || !edits.iter().all(is_inside) {
        return edits;
    }
    let within = |edit: &Edit| {
        Edit::new(Span::new(edit.span.start() - whole.start(), edit.span.end() - whole.start()), &edit.text)
    };
    let tidied = in_passes(site, |now| {
        passes += 1;
        match passes {
            1 => edits.iter().map(within).collect(),
            // The puzzle is read apart from its file here, so without its author's genres it has no cells to go by.
            _ if now.block.lacks_genre => Vec::new(),
            _ => gone_portals(site, now).or_else(|| outdated_end(site, now)).unwrap_or_default(),
        }
    });
    if passes > 2 { tidied } else { edits }
}

fn cells(site: Site<'_>) -> Vec<String> {
    site.block.drawing().map(|drawing| Table::of(drawing, site.source.text()).cells.concat()).unwrap_or_default()
}

/// A portal's mark may not be declared once it stands nowhere.
fn gone_portals(before: Site<'_>, now: Site<'_>) -> Option<Vec<Edit>> {
    let (statement, [old, new]) =
        (now.block.find(Keyword::Portals).filter(|it| it.origin.is_none())?, [before, now].map(cells));
    let is_gone = |mark: char| old.contains(&mark.to_string()) && !new.contains(&mark.to_string());
    let span = statement.value_span(now.source.text());
    let kept = now.text(span).replace(is_gone, "");
    (kept != now.text(span))
        .then(|| relist(now, statement, &[(span, Some(kept.trim().into()).filter(|it: &String| !it.is_empty()))]))
}

/// `end` says that there are no doors, so the first door takes its place.
fn outdated_end(before: Site<'_>, now: Site<'_>) -> Option<Vec<Edit>> {
    let has_door = |site: Site<'_>| {
        let keys = site.block.all(Keyword::Keys).map(|it| it.value_text(site.source.text()).to_ascii_uppercase());
        let keys: String = keys.collect();
        let is_door = |mark: char| Cell::in_maze(mark) == Some(Cell::Door) && !keys.contains(mark);
        site.block.find(Keyword::Door).is_some() || cells(site).iter().any(|cell| cell.parse().is_ok_and(is_door))
    };
    let end = now.block.find(Keyword::End).filter(|it| it.origin.is_none() && has_door(now) && !has_door(before))?;
    Some(vec![now.remove(end)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn portals_stay_in_a_puzzle_whose_genre_is_the_authors_own() {
        let source = Source::new("genre g {\n}\nmaze {\n  use g\n  portals @\n  grid {\n    S@.@D\n  }\n}\n");
        let tree = kinds::parse(&source, &mut Diagnostics::default());
        let wall = Edit::new(Span::of_char(source.text().find('.').unwrap(), '.'), "X");
        let edits = tidied(Site { source: &source, block: &tree.blocks[0] }, vec![wall]);
        assert_eq!(apply(source.text(), &edits), source.text().replace('.', "X"));
    }
}
