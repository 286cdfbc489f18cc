//! Actions that redraw a puzzle's grid and keep the puzzle: another style, a turn, or a mirror.

use crate::analysis::Analysis;
use crate::diagnostic::Fix;
use crate::editing::{GridEditor, Reshaping};
use crate::syntax::Style;

/// An editor asks for actions at every move of the cursor, and each of these lays out the whole grid.
const MOST_CELLS: usize = 100 * 100;

pub fn redrawings(analysis: &Analysis, place: usize) -> Vec<Fix> {
    let site = analysis.site(place);
    let is_graph = site.block.statements.iter().any(|statement| statement.brings_nodes());
    let scene = (!is_graph).then(|| analysis.scene(place, MOST_CELLS)).flatten();
    let Some(grid) = scene.as_ref().and_then(|scene| scene.grid()) else { return Vec::new() };
    let editor = GridEditor::new(site, grid);
    let styles = [(Style::Plain, "plain"), (Style::Spaced, "spaced"), (Style::Lined, "lined")];
    let restyled = styles.into_iter().filter_map(|(style, name)| {
        let title = if site.block.drawing().is_some() {
            format!("Make the grid {name}")
        } else {
            format!("Draw it as a {name} grid")
        };
        Some(Fix::new(title, editor.restyle(style)?))
    });
    let turns = [
        (Reshaping::Turn, "Turn it clockwise"),
        (Reshaping::MirrorLeftRight, "Mirror it left to right"),
        (Reshaping::MirrorTopBottom, "Mirror it top to bottom"),
        (Reshaping::Transpose, "Exchange its rows and columns"),
    ];
    let turned = turns.into_iter().filter_map(|(turn, title)| Some(Fix::new(title, editor.reshape(turn).ok()?)));
    restyled.chain(turned).filter(|fix| !fix.edits.is_empty()).collect()
}
