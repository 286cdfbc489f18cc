//! What is written in each cell.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::track::Track;
use super::{BLAMED, FAINT, ROUTE};
use crate::draw::scene::Waypoint;
use crate::draw::{GridScene, Role};
use crate::model::{Direction, Numbers, Place};
use crate::words;

const START: Style = AnsiColor::Green.on_default().bold();
const DOOR: Style = AnsiColor::Yellow.on_default().bold();
const CLUE: Style = Style::new().bold();

pub(super) struct Face {
    pub text: String,
    pub style: Style,
    /// How many of its columns stand to the left of the cell's middle one.
    pub left: usize,
    /// Its one character is repeated to fill the cell.
    pub is_solid: bool,
}

impl Face {
    fn new(text: impl Into<String>, style: Style) -> Self {
        let text = text.into();
        Self { left: text.width() / 2, text, style, is_solid: false }
    }

    fn solid(text: &str, style: Style) -> Self {
        Self { is_solid: true, ..Self::new(text, style) }
    }

    fn between(self, before: &str, after: &str) -> Self {
        Self { left: self.left + before.width(), ..Self::new(format!("{before}{}{after}", self.text), self.style) }
    }

    pub fn right(&self) -> usize {
        self.text.width() - self.left - 1
    }
}

/// Each cell's face. If `is_roomy`, seconds have their unit, and every lock has its brackets.
pub(super) fn all(scene: &GridScene, track: &Track, is_roomy: bool) -> Vec<Face> {
    let stops = if scene.has_stops() { scene.stops() } else { Default::default() };
    let face = |place: Place| {
        let stops = stops.get(&place).map_or(&[][..], Vec::as_slice);
        let mut face = match scene.roles[place] {
            Role::Floor | Role::Ice => match scene.end_at(place) {
                Some(end) => Face::new(letter(end), style(end)),
                None if scene.marks.is_listed(place) => Face::new("*", CLUE),
                None if scene.is_struck_out(place) => Face::new("~", FAINT),
                None if stops.is_empty() || has_small_stops(scene) => ground(scene, track, place),
                None => return marked(scene, place, stops, Face::new(numbers(stops), ROUTE)),
            },
            _ => content(scene, place, is_roomy),
        };
        if scene.meaning == Some(Numbers::Steps) && scene.roles[place] == Role::Number {
            face = if stops.is_empty() { face } else { face.between("[", "]") };
        } else if !stops.is_empty() {
            let raised: String = numbers(stops).chars().map(superscript).collect();
            face = Face { style: ROUTE, ..face.between("", &raised) };
        }
        marked(scene, place, stops, face)
    };
    (0..scene.roles.len()).map(face).collect()
}

/// Whether the numbers of stops would be taken for the grid's own, unless they were small.
fn has_small_stops(scene: &GridScene) -> bool {
    scene.meaning.is_some_and(|meaning| meaning != Numbers::Steps)
}

/// A cell that holds nothing.
fn ground(scene: &GridScene, track: &Track, place: Place) -> Face {
    let marks = &scene.marks;
    match track.joint(place) {
        _ if !scene.has_stops() && marks.loose_ends().any(|end| end == place) => Face::new("●", ROUTE),
        Some(joint) => Face::new(joint, ROUTE),
        None if marks.is_shaded(place) && !marks.is_blamed(place) => Face::solid("░", FAINT),
        None if scene.is_ice(place) => Face::new("~", FAINT),
        None => Face::new(if scene.is_pencil_maze && !marks.is_blamed(place) { " " } else { "·" }, FAINT),
    }
}

/// What a cell holds, with a letter before it if it is also a start or a door, and a star after it if it is listed.
fn content(scene: &GridScene, place: Place, is_roomy: bool) -> Face {
    let (role, is_blamed) = (scene.roles[place], scene.marks.is_blamed(place));
    let face = Face::new(symbol(scene, place), if role == Role::Attacked && is_blamed { BLAMED } else { style(role) });
    let face = match role {
        Role::Wall if !scene.marks.is_listed(place) => {
            return if is_blamed { Face::solid("▒", BLAMED) } else { Face::solid("█", FAINT) };
        }
        Role::Number if is_roomy && scene.meaning == Some(Numbers::Seconds) => face.between("", "s"),
        Role::Lock if is_roomy || "SDK".contains(&face.text) => face.between("[", "]"),
        _ => face,
    };
    let end = scene.end_at(place).filter(|_| !matches!(role, Role::Start | Role::Door));
    face.between(end.map_or("", letter), if scene.marks.is_listed(place) && role != Role::Star { "*" } else { "" })
}

/// Adds what a knight, a second route or an argument has to say of the cell.
fn marked(scene: &GridScene, place: Place, stops: &[Waypoint], mut face: Face) -> Face {
    if scene.is_struck_out(place) {
        face = face.between("", "×");
    }
    if stops.iter().any(|stop| scene.marks.differs(stop.entry)) {
        face = face.between("(", ")");
    }
    if scene.marks.is_blamed(place) && (scene.is_open(place) || scene.is_struck_out(place)) {
        face = Face { style: BLAMED.bold(), ..face.between("", "!") };
    }
    face
}

/// What stands in a cell, safe to print and at least a column wide.
pub(super) fn symbol(scene: &GridScene, place: Place) -> String {
    let glyph = match scene.roles[place] {
        Role::Floor => "·",
        Role::Wall => "█",
        end @ (Role::Start | Role::Door) => letter(end),
        Role::Knight => "K",
        Role::Placed => "♞",
        Role::Attacked => "×",
        Role::Star => "*",
        Role::Ice => "~",
        Role::Arrow(Direction::Up) => "↑",
        Role::Arrow(Direction::Down) => "↓",
        Role::Arrow(Direction::Left) => "←",
        Role::Arrow(Direction::Right) => "→",
        Role::Number | Role::Key | Role::Lock | Role::Portal => {
            let written = words::printable(&scene.grid.spell(place));
            return if written.width() == 0 { format!("◌{written}") } else { written };
        }
    };
    glyph.into()
}

fn letter(end: Role) -> &'static str {
    if end == Role::Start { "S" } else { "D" }
}

fn style(role: Role) -> Style {
    match role {
        Role::Floor | Role::Wall | Role::Ice => FAINT,
        Role::Start => START,
        Role::Door => DOOR,
        Role::Knight => AnsiColor::Magenta.on_default().bold(),
        Role::Placed => ROUTE,
        Role::Attacked => AnsiColor::Magenta.on_default(),
        Role::Key | Role::Lock => AnsiColor::Yellow.on_default(),
        Role::Portal => AnsiColor::Blue.on_default().bold(),
        Role::Star | Role::Arrow(_) | Role::Number => CLUE,
    }
}

fn numbers(stops: &[Waypoint]) -> String {
    stops.iter().map(|stop| stop.number.to_string()).collect::<Vec<_>>().join(",")
}

fn superscript(character: char) -> char {
    character.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(character)
}
