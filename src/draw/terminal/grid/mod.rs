//! A grid in rows of characters: its cells, and the gaps between them where thin walls and the route are drawn.

mod corners;

use std::collections::BTreeSet;

use anstyle::Style;

use super::faces::{self, Face};
use super::track::{DOUBLE, Track, junction};
use super::{BLAMED, Canvas, FAINT, ROUTE, itinerary};
use crate::draw::scene::Arrival;
use crate::draw::{GridScene, Role};
use crate::model::{Direction, Numbers, Place, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// A cell is at least three columns wide, with a gap on every side.
    Roomy,
    /// A cell is only as wide as what it holds.
    Narrow,
    /// There is no gap between rows either, but where a line between two cells needs one.
    Dense,
}

impl Spacing {
    /// Those that can show a scene, the clearest first.
    pub fn choices(scene: &GridScene) -> &'static [Spacing] {
        if scene.is_plain() {
            &[Spacing::Dense]
        } else if scene.is_of_corners() {
            &[Spacing::Roomy, Spacing::Narrow]
        } else {
            &[Spacing::Roomy, Spacing::Narrow, Spacing::Dense]
        }
    }
}

/// `None` if it does not fit at this spacing.
pub(super) fn draw(scene: &GridScene, spacing: Spacing, canvas: Canvas) -> Option<Vec<String>> {
    let mut lines = draw_bare(scene, spacing, canvas)?;
    if scene.overlay.needs_words() && !scene.has_stops() {
        lines.extend(itinerary::write(scene, Canvas { rows: canvas.rows - lines.len(), ..canvas })?);
    }
    Some(lines)
}

/// The same with no words below it.
pub(super) fn draw_bare(scene: &GridScene, spacing: Spacing, canvas: Canvas) -> Option<Vec<String>> {
    let (height, width) = (scene.height() as i64, scene.width as i64);
    let hidden_links = if spacing == Spacing::Dense { rows_with_hidden_links(scene) } else { BTreeSet::new() };
    let has_gap_below = |row: i64| match spacing {
        _ if row < 0 || row + 1 == height => scene.is_lined && spacing != Spacing::Dense,
        Spacing::Dense => {
            let mut sides = (0..width).map(|column| Side { cell: Pos { row, column }, is_below: true });
            hidden_links.contains(&row) || scene.is_lined && sides.any(|it| scene.has_line(it) || scene.is_border(it))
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
    let between = corners::faces_between(scene);
    let least =
        between.iter().map(|face| face.left.max(face.right())).fold((spacing == Spacing::Roomy).into(), usize::max);
    let left = faces.iter().map(|face| face.left).fold(least, usize::max);
    let right = faces.iter().map(Face::right).fold(least, usize::max);
    if margin + scene.width * (left + right + 2) + usize::from(scene.is_lined) > canvas.columns {
        return None;
    }
    let sheet = GridPainter { scene, canvas, spacing, track, faces, between, left, right };
    let gap = |row: i64| has_gap_below(row).then(|| (None, sheet.gap_below(row)));
    let below_top =
        (0..scene.height()).flat_map(|row| [(Some(row), sheet.cells(row))].into_iter().chain(gap(row as i64)));
    let lines = gap(-1).into_iter().chain(below_top);
    let lines = if canvas.rulers { sheet.ruled(lines, margin) } else { lines.map(|(_, line)| line).collect() };
    Some(lines.into_iter().map(|line| line.trim_end().to_owned()).collect())
}

/// The rows from which the route goes down from one clue to another, where only a gap could show that it does.
fn rows_with_hidden_links(scene: &GridScene) -> BTreeSet<i64> {
    let is_clue = |place: Place| {
        scene.has_clue(place) || scene.meaning == Some(Numbers::Pairs) && scene.roles[place] == Role::Number
    };
    let links = scene.overlay.route.windows(2).filter(|pair| pair[1].arrival != Arrival::Portal && !scene.has_stops());
    let hidden = links.map(|pair| [pair[0].place, pair[1].place]).filter(|link| link.iter().all(|&it| is_clue(it)));
    let rows = hidden.map(|link| link.map(|place| scene.pos(place).row));
    rows.filter(|[one, other]| one != other).map(|[one, other]| one.min(other)).collect()
}

struct GridPainter<'a> {
    scene: &'a GridScene,
    canvas: Canvas,
    spacing: Spacing,
    track: Track,
    faces: Vec<Face>,
    /// Among corners, the faces of the cells between them.
    between: Vec<Face>,
    /// The columns of a place on each side of its middle one.
    left: usize,
    right: usize,
}

impl GridPainter<'_> {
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
            _ if self.scene.is_of_corners() => {
                let corner = self.scene.pos(place);
                self.along_side(if direction == Direction::Left { corner.step(direction) } else { corner }, length)
            }
            _ if self.scene.is_filled(place) => self.run(FAINT, "▓", length),
            _ if self.scene.overlay.is_greyed(place) && self.scene.is_open(place) => self.run(FAINT, "░", length),
            _ => " ".repeat(length),
        }
    }

    /// Borders do not stop a route, so they are fainter than thin walls.
    fn line_style(&self) -> Style {
        if self.scene.has_thin_walls { Style::new() } else { FAINT }
    }

    /// A thin wall, a border or the join between two walls, if a side has any.
    fn barrier(&self, side: Side, length: usize) -> Option<String> {
        if self.scene.blamed_sides.contains(&side) {
            Some(self.run(BLAMED, "▒", length))
        } else if self.scene.has_line(side) {
            Some(self.run(self.line_style(), if side.is_below { "═" } else { "║" }, length))
        } else if self.scene.is_of_corners() {
            Some(self.along_side(side.cell, length))
        } else if self.scene.is_border(side) {
            Some(self.run(FAINT, if side.is_below { "┄" } else { "┆" }, length))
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
        if self.scene.is_of_corners() {
            return self.between_corners(row as usize);
        }
        let mut line = if self.scene.is_lined { self.post(Pos { row, column: -1 }) } else { String::new() };
        for column in 0..self.scene.width as i64 {
            let side = Side { cell: Pos { row, column }, is_below: true };
            let ground = |length: usize| self.barrier(side, length).unwrap_or_else(|| " ".repeat(length));
            line += &match self.crossing(side) {
                Some(glyph) => ground(self.left) + &glyph + &ground(self.right),
                None => ground(self.cell_width()),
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
            Some(glyph) => self.run(self.line_style(), &glyph.to_string(), 1),
            None if [cell, below, beside, cell.offset((1, 1))].iter().all(|&it| self.is_wall(it)) => {
                self.run(FAINT, "█", 1)
            }
            None => " ".into(),
        }
    }
}
