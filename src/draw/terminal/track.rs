//! The line that a route leaves on a grid, and its glyphs.

use crate::draw::GridScene;
use crate::draw::scene::Tracing;
use crate::model::{Direction, End, Place};

/// How a route crosses the side between two cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Link {
    /// Down, or to the right.
    forwards: bool,
    backwards: bool,
    has_arrowhead: bool,
    /// A second route does otherwise.
    is_heavy: bool,
}

impl Link {
    pub fn is_used(self) -> bool {
        self.forwards || self.backwards
    }

    pub fn across(self) -> &'static str {
        if self.is_heavy { "━" } else { "─" }
    }

    /// What stands in the gap between the two cells.
    pub fn glyph(self, is_below: bool) -> &'static str {
        let [across, down] = match self {
            Link { forwards: true, backwards: true, .. } => ["⇄", "⇅"],
            Link { has_arrowhead: true, forwards: true, .. } => ["▸", "▾"],
            Link { has_arrowhead: true, .. } => ["◂", "▴"],
            Link { is_heavy: true, .. } => ["━", "┃"],
            _ => ["─", "│"],
        };
        if is_below { down } else { across }
    }
}

pub(super) struct Track {
    width: usize,
    /// For each cell, the link to its right and the one below it.
    rightwards: Vec<Link>,
    downwards: Vec<Link>,
}

impl Track {
    /// It is bare if the route is traced by its stops.
    pub fn new(scene: &GridScene) -> Self {
        let (bare, overlay, tracing) = (vec![Link::default(); scene.roles.len()], &scene.overlay, scene.tracing());
        let mut track = Self { width: scene.width, rightwards: bare.clone(), downwards: bare };
        let has_arrowheads = tracing == Tracing::Stretches || overlay.end == End::Start && !overlay.is_reversible;
        for stretch in if tracing == Tracing::Stops { Vec::new() } else { scene.stretches() } {
            for index in stretch.entries.clone() {
                let (from, to) = (overlay.route[index - 1].place, overlay.route[index].place);
                let is_level = matches!(stretch.direction, Direction::Left | Direction::Right);
                let link = &mut if is_level { &mut track.rightwards } else { &mut track.downwards }[from.min(to)];
                *if from < to { &mut link.forwards } else { &mut link.backwards } = true;
                link.has_arrowhead |= has_arrowheads && index == stretch.entries.start;
                link.is_heavy |= overlay.differs(index);
            }
        }
        track
    }

    pub fn link(&self, place: Place, direction: Direction) -> Link {
        match direction {
            Direction::Right => self.rightwards[place],
            Direction::Down => self.downwards[place],
            // The cell before the first of a row is the last of another, which has no link to its right.
            Direction::Left => place.checked_sub(1).map(|left| self.rightwards[left]).unwrap_or_default(),
            Direction::Up => place.checked_sub(self.width).map(|above| self.downwards[above]).unwrap_or_default(),
        }
    }

    /// What the line makes in the middle of a cell, if it comes there.
    pub fn joint(&self, place: Place) -> Option<char> {
        let links =
            [Direction::Up, Direction::Down, Direction::Left, Direction::Right].map(|way| self.link(place, way));
        let glyphs = if links.iter().any(|link| link.is_heavy) { HEAVY } else { LIGHT };
        junction(glyphs, links.map(Link::is_used))
    }
}

const LIGHT: &str = "╵╷│╴╯╮┤╶╰╭├─┴┬┼";
const HEAVY: &str = "╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";
pub(super) const DOUBLE: &str = "║║║═╝╗╣═╚╔╠═╩╦╬";

/// The glyph that has these arms: up, down, left and right. `glyphs` counts through them in binary.
pub(super) fn junction(glyphs: &str, arms: [bool; 4]) -> Option<char> {
    glyphs.chars().nth(arms.iter().rev().fold(0, |bits, &arm| 2 * bits + usize::from(arm)).checked_sub(1)?)
}
