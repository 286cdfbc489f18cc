//! A grid of corners in rows of characters: dots with the route along the sides, and the cells' clues between them.

use super::GridPainter;
use crate::draw::GridScene;
use crate::draw::terminal::faces::{self, Face};
use crate::draw::terminal::{FAINT, ROUTE};
use crate::model::{Direction, Pos, Side};

/// The face of each cell between the corners, or none if the places are cells.
pub(super) fn faces_between(scene: &GridScene) -> Vec<Face> {
    let (height, width) = if scene.is_of_corners() { scene.grid.size_in_cells() } else { (0, 0) };
    (0..height * width).map(|cell| faces::between_corners(scene, cell)).collect()
}

impl GridPainter<'_> {
    /// The line between this row of corners and the next.
    pub(super) fn between_corners(&self, row: usize) -> String {
        let (width, mut line) = (self.scene.width, " ".repeat(self.left));
        for column in 0..width {
            let link = self.track.link(row * width + column, Direction::Down);
            let side = Side { cell: Pos::new(row, column).step(Direction::Left), is_below: false };
            line += &match link.is_used() {
                true => self.run(ROUTE, link.glyph(true), 1),
                false => self.run(FAINT, if self.scene.is_border(side) { "┆" } else { " " }, 1),
            };
            if column + 1 < width {
                let cell = row * (width - 1) + column;
                let (face, ground) = (&self.between[cell], if self.scene.is_filled(cell) { "▓" } else { " " });
                line += &self.run(FAINT, ground, self.right - face.left);
                line += &self.run(face.style, &face.text, 1);
                line += &self.run(FAINT, ground, self.left - face.right());
            }
        }
        line
    }

    /// What lies along the side that leads right from a corner, where the route does not.
    pub(super) fn along_side(&self, corner: Pos, length: usize) -> String {
        let side = Side { cell: corner.step(Direction::Up), is_below: true };
        self.run(FAINT, if self.scene.is_border(side) { "┄" } else { " " }, length)
    }
}
