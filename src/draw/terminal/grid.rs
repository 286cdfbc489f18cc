//! A grid in rows of characters: its cells, and the gaps between them where thin walls and the route are drawn.

use anstyle::Style;

use super::faces::{self, Face};
use super::track::{DOUBLE, Track, junction};
use super::{BLAMED, Canvas, FAINT, ROUTE, itinerary};
use crate::draw::{GridScene, Role};
use crate::model::{Direction, Place, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// A cell is at least three columns wide, with a gap on every side.
    Roomy,
    /// A cell is only as wide as what it holds.
    Narrow,
    /// There is no gap between rows either, but where a thin wall needs one.
    Dense,
}

impl Spacing {
    /// Those that can show a scene, the clearest first.
    pub fn choices(scene: &GridScene) -> &'static [Spacing] {
        if scene.is_plain() { &[Spacing::Dense] } else { &[Spacing::Roomy, Spacing::Narrow, Spacing::Dense] }
    }
}

/// `None` if it does not fit at this spacing.
pub(super) fn draw(scene: &GridScene, spacing: Spacing, canvas: Canvas) -> Option<Vec<String>> {
    let (height, width) = (scene.height() as i64, scene.width as i64);
    let has_gap_below = |row: i64| match spacing {
        _ if row < 0 || row + 1 == height => scene.is_lined && spacing != Spacing::Dense,
        Spacing::Dense => {
            scene.is_lined
                && (0..width).any(|column| scene.has_line(Side { cell: Pos { row, column }, is_below: true }))
        }
        _ => true,
    };
    let rows = scene.height() + (-1..height).filter(|&row| has_gap_below(row)).count();
    let (margin, rows_in_all) =
        if canvas.rulers { (scene.height().saturating_sub(1).to_string().len() + 1, rows + 1) } else { (0, rows) };
    if !canvas.fits(rows_in_all, scene.width) {
        return None;
    }
    let track = Track::new(scene);
    let faces = faces::all(scene, &track, spacing == Spacing::Roomy);
    let least = usize::from(spacing == Spacing::Roomy);
    let left = faces.iter().map(|face| face.left).fold(least, usize::max);
    let right = faces.iter().map(Face::right).fold(least, usize::max);
    if margin + scene.width * (left + right + 2) + usize::from(scene.is_lined) > canvas.columns {
        return None;
    }
    let sheet = Sheet { scene, canvas, spacing, track, faces, left, right };
    let gap = |row: i64| has_gap_below(row).then(|| (None, sheet.gap_below(row)));
    let below_top =
        (0..scene.height()).flat_map(|row| [(Some(row), sheet.cells(row))].into_iter().chain(gap(row as i64)));
    let lines = gap(-1).into_iter().chain(below_top);
    let mut lines = if canvas.rulers { sheet.ruled(lines, margin) } else { lines.map(|(_, line)| line).collect() };
    if scene.marks.revisits && !scene.has_stops() {
        lines.extend(itinerary::write(scene, Canvas { rows: canvas.rows - rows_in_all, ..canvas })?);
    }
    Some(lines.into_iter().map(|line| line.trim_end().to_owned()).collect())
}

struct Sheet<'a> {
    scene: &'a GridScene,
    canvas: Canvas,
    spacing: Spacing,
    track: Track,
    faces: Vec<Face>,
    /// The columns of a cell on each side of its middle one.
    left: usize,
    right: usize,
}

impl Sheet<'_> {
    fn cell_width(&self) -> usize {
        self.left + 1 + self.right
    }

    /// Numbers the rows in a `margin`, and the columns above: every one, or every other where two digits would touch.
    fn ruled(&self, lines: impl Iterator<Item = (Option<usize>, String)>, margin: usize) -> Vec<String> {
        let (is_lined, pitch) = (usize::from(self.scene.is_lined), self.cell_width() + 1);
        let mut ruler = String::new();
        for column in 0..self.scene.width {
            let start = margin + is_lined + column * pitch + self.left;
            if ruler.len() < start {
                ruler += &format!("{}{column}", " ".repeat(start - ruler.len()));
            }
        }
        let numbered = lines.map(|(row, line)| {
            let row = row.map(|row| row.to_string());
            self.canvas.paint(FAINT, &format!("{:>width$} ", row.unwrap_or_default(), width = margin - 1)) + &line
        });
        std::iter::once(self.canvas.paint(FAINT, &ruler)).chain(numbered).collect()
    }

    fn run(&self, style: Style, glyph: &str, length: usize) -> String {
        if length == 0 || glyph == " " { " ".repeat(length) } else { self.canvas.paint(style, &glyph.repeat(length)) }
    }

    fn cells(&self, row: usize) -> String {
        let mut line = String::new();
        if self.scene.is_lined {
            line += &self.gap_beside(Pos { row: row as i64, column: -1 });
        }
        for place in row * self.scene.width..(row + 1) * self.scene.width {
            let face = &self.faces[place];
            if face.is_solid && self.spacing == Spacing::Dense && !self.scene.is_lined {
                line += &self.run(face.style, &face.text, self.cell_width() + 1);
                continue;
            }
            if face.is_solid {
                line += &self.run(face.style, &face.text, self.cell_width());
            } else {
                line += &self.padding(place, Direction::Left, self.left - face.left);
                line += &self.run(face.style, &face.text, 1);
                line += &self.padding(place, Direction::Right, self.right - face.right());
            }
            line += &self.gap_beside(self.scene.pos(place));
        }
        line
    }

    /// What lies between a cell's face and one of its sides.
    fn padding(&self, place: Place, direction: Direction, length: usize) -> String {
        match self.track.link(place, direction) {
            link if link.is_used() => self.run(ROUTE, link.across(), length),
            _ if self.scene.marks.is_shaded(place) && self.scene.is_open(place) => self.run(FAINT, "░", length),
            _ => " ".repeat(length),
        }
    }

    /// A thin wall, or the join between two walls, if a side has either.
    fn barrier(&self, side: Side, length: usize) -> Option<String> {
        if self.scene.blamed_sides.contains(&side) {
            Some(self.run(BLAMED, "▒", length))
        } else if self.scene.has_line(side) {
            Some(self.run(Style::new(), if side.is_below { "═" } else { "║" }, length))
        } else {
            side.cells().iter().all(|&cell| self.is_wall(cell)).then(|| self.run(FAINT, "█", length))
        }
    }

    fn is_wall(&self, cell: Pos) -> bool {
        self.scene.grid.index(cell).is_some_and(|place| self.scene.roles[place] == Role::Wall)
    }

    /// The route's glyph on a side, if it crosses there.
    fn crossing(&self, Side { cell, is_below }: Side) -> Option<String> {
        let link =
            self.track.link(self.scene.grid.index(cell)?, if is_below { Direction::Down } else { Direction::Right });
        link.is_used().then(|| self.run(ROUTE, link.glyph(is_below), 1))
    }

    /// The one column to the right of a cell.
    fn gap_beside(&self, cell: Pos) -> String {
        let side = Side { cell, is_below: false };
        self.crossing(side).or_else(|| self.barrier(side, 1)).unwrap_or_else(|| " ".into())
    }

    fn gap_below(&self, row: i64) -> String {
        let mut line = if self.scene.is_lined { self.post(Pos { row, column: -1 }) } else { String::new() };
        for column in 0..self.scene.width as i64 {
            let side = Side { cell: Pos { row, column }, is_below: true };
            line += &match self.crossing(side) {
                Some(glyph) => format!("{}{glyph}{}", " ".repeat(self.left), " ".repeat(self.right)),
                None => self.barrier(side, self.cell_width()).unwrap_or_else(|| " ".repeat(self.cell_width())),
            };
            line += &self.post(side.cell);
        }
        line
    }

    /// The corner below a cell and to its right.
    fn post(&self, cell: Pos) -> String {
        let (below, beside) = (cell.step(Direction::Down), cell.step(Direction::Right));
        let arms = [(cell, false), (below, false), (cell, true), (beside, true)];
        match junction(DOUBLE, arms.map(|(cell, is_below)| self.scene.has_line(Side { cell, is_below }))) {
            Some(glyph) => glyph.into(),
            None if [cell, below, beside, cell.offset((1, 1))].iter().all(|&it| self.is_wall(it)) => {
                self.run(FAINT, "█", 1)
            }
            None => " ".into(),
        }
    }
}
