//! Makes the author's route longer or shorter where it crosses a row or a column that comes or goes.

use super::grid_editor::GridEditor;
use crate::diagnostic::Edit;
use crate::model::{Cell, Direction, Numbers, Pos};
use crate::source::Span;
use crate::syntax::Keyword;

/// The new cell that a move would now pass over.
fn cell_between(from: Pos, to: Pos) -> Option<Pos> {
    Direction::ALL.into_iter().find(|&way| from.step(way).step(way) == to).map(|way| from.step(way))
}

impl GridEditor<'_> {
    /// `moved` says where each cell goes. Only where every move is one step is it plain what the author would want.
    pub(super) fn stretch_route(&self, moved: impl Fn(Pos) -> Option<Pos>) -> Vec<Edit> {
        let goes_by_steps = self.site.block.find(Keyword::Moves).is_none()
            && !self.is_of_corners
            && self.site.numbers() != Some(Numbers::Jumps)
            && !self.grid.has_cell(|cell| matches!(cell, Cell::Ice | Cell::Portal));
        if !goes_by_steps {
            return Vec::new();
        }
        [self.stretch_letters(&moved).unwrap_or_default(), self.stretch_path(&moved)].concat()
    }

    fn start(&self) -> Option<Pos> {
        let listed = self.site.block.find(Keyword::Start).and_then(|it| it.positions().first()).map(|it| it.value);
        let least = self.grid.places_of(Cell::Number).min_by_key(|&place| self.grid.label(place));
        let least = least.filter(|_| self.site.numbers() == Some(Numbers::Order)).map(|place| self.grid.pos(place));
        listed.or(self.grid.find(Cell::Start).next()).or(least)
    }

    /// `None` if the route starts, turns or ends in what is removed.
    fn stretch_letters(&self, moved: impl Fn(Pos) -> Option<Pos>) -> Option<Vec<Edit>> {
        let letters = self.site.value(Keyword::Route)?.span.non_blanks(self.site.source.text());
        let moves: Vec<(Span, Direction)> =
            letters.filter_map(|(span, letter)| Some((span, Direction::from_letter(letter)?))).collect();
        let (mut at, mut edits) = (self.start().filter(|&start| moved(start).is_some())?, Vec::new());
        for (number, &(span, way)) in moves.iter().enumerate() {
            match [at, at.step(way)].map(&moved) {
                [Some(from), Some(to)] if cell_between(from, to).is_some() => {
                    edits.push(Edit::new(span, self.site.text(span).repeat(2)));
                }
                [_, Some(_)] => {}
                [_, None] if moves.get(number + 1)?.1 == way => edits.push(Edit::new(span, "")),
                [_, None] => return None,
            }
            at = at.step(way);
        }
        Some(edits)
    }

    /// The cells that a `path` lists already move or go like any others.
    fn stretch_path(&self, moved: impl Fn(Pos) -> Option<Pos>) -> Vec<Edit> {
        let moves = self.site.block.all(Keyword::Path).flat_map(|path| path.positions().windows(2));
        let edits = moves.filter_map(|ends| {
            let new = cell_between(moved(ends[0].value)?, moved(ends[1].value)?)?;
            let was_a_step = Direction::ALL.iter().any(|&way| ends[0].value.step(way) == ends[1].value);
            was_a_step.then(|| Edit::new(Span::at(ends[0].span.end()), format!(", {new}")))
        });
        edits.collect()
    }
}
