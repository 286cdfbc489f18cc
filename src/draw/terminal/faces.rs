//! What is written in each cell.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::track::Track;
use super::{BLAMED, FAINT, ROUTE};
use crate::draw::scene::{Waypoint, glyph, standing_alone};
use crate::draw::{GridScene, Role};
use crate::model::{Direction, Numbers, Place};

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
    let waits = scene.overlay.waits();
    let face = |place: Place| {
        let stops = stops.get(&place).map_or(&[][..], Vec::as_slice);
        let mut face = match scene.roles[place] {
            Role::Floor | Role::Ice if !scene.has_clue(place) => match scene.end_at(place) {
                Some(end) => Face::new(letter(end), style(end)),
                None if scene.overlay.is_listed(place) => Face::new("*", CLUE),
                None if scene.is_struck_out(place) => Face::new("~", FAINT),
                None if stops.is_empty() && waits.contains_key(&place) => Face::new("◷", ROUTE),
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

/// The face of a cell that lies between corners.
pub(super) fn between_corners(scene: &GridScene, cell: usize) -> Face {
    let face = match clue(scene, cell) {
        Some(text) => Face::new(text, CLUE),
        None => Face::new(if scene.is_filled(cell) { "▓" } else { " " }, FAINT),
    };
    if scene.blamed_between.contains(&cell) { blamed(face) } else { face }
}

/// Its marks, then its number, then its arrow.
fn clue(scene: &GridScene, cell: usize) -> Option<String> {
    let (clues, clue) = scene.clue_in(cell)?;
    let (number, arrow) = (clue.number.map(|it| it.to_string()), clue.arrow.map(|it| arrow(it).into()));
    Some(clues.marks_of(clue).map(glyph).chain(number).chain(arrow).collect())
}

/// Whether the numbers of stops would be taken for the grid's own, unless they were small.
fn has_small_stops(scene: &GridScene) -> bool {
    scene.meaning.map_or(scene.has_clues(), |meaning| meaning != Numbers::Steps)
}

/// A cell that holds nothing.
fn ground(scene: &GridScene, track: &Track, place: Place) -> Face {
    let overlay = &scene.overlay;
    match track.joint(place) {
        _ if !scene.has_stops() && overlay.loose_ends().any(|end| end == place) => {
            // A disc among clues would be taken for one.
            Face::new(if scene.has_clues() { "◆" } else { "●" }, ROUTE)
        }
        Some(joint) => Face::new(joint, ROUTE),
        None if !scene.is_of_corners() && scene.is_filled(place) => Face::solid("▓", FAINT),
        None if overlay.is_greyed(place) && !overlay.is_blamed(place) => Face::solid("░", FAINT),
        None if scene.is_ice(place) => Face::new("~", FAINT),
        None => Face::new(if scene.has_outlines || overlay.is_blamed(place) { "·" } else { " " }, FAINT),
    }
}

/// What a cell holds, with a letter before it if it is also a start or a door, and a star after it if it is listed.
fn content(scene: &GridScene, place: Place, is_roomy: bool) -> Face {
    let (role, is_blamed) = (scene.roles[place], scene.overlay.is_blamed(place));
    let style = match role {
        Role::Attacked if is_blamed => BLAMED,
        Role::Floor | Role::Ice | Role::Wall if scene.has_clue(place) => CLUE,
        _ => style(role),
    };
    let clue = scene.has_clue(place).then(|| clue(scene, place)).flatten();
    let face = Face::new(symbol(scene, place), style);
    let face = match role {
        Role::Wall if !scene.overlay.is_listed(place) && clue.is_none() => {
            return if is_blamed { Face::solid("▒", BLAMED) } else { Face::solid("█", FAINT) };
        }
        Role::Number if is_roomy && scene.meaning == Some(Numbers::Seconds) => face.between("", "s"),
        Role::Lock if is_roomy || "SDK".contains(&face.text) => face.between("[", "]"),
        _ => face,
    };
    let face = match clue {
        Some(clue) if role == Role::Floor => Face::new(clue, style),
        Some(clue) => Face::new(face.text + &clue, style),
        None => face,
    };
    let end = scene.end_at(place).filter(|_| !matches!(role, Role::Start | Role::Door));
    face.between(end.map_or("", letter), if scene.overlay.is_listed(place) && role != Role::Star { "*" } else { "" })
}

/// Adds what a knight, a second route or an argument has to say of the cell.
fn marked(scene: &GridScene, place: Place, stops: &[Waypoint], mut face: Face) -> Face {
    if scene.is_struck_out(place) {
        face = face.between("", "×");
    }
    if stops.iter().any(|stop| scene.overlay.differs(stop.entry)) {
        face = face.between("(", ")");
    }
    if scene.overlay.is_blamed(place) && (scene.is_open(place) || scene.is_struck_out(place) || scene.has_clue(place)) {
        face = blamed(face);
    }
    face
}

fn blamed(face: Face) -> Face {
    Face { style: BLAMED.bold(), ..face.between("", "!") }
}

/// What stands in a cell besides its clue, safe to print and at least a column wide.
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
        Role::Arrow(direction) => arrow(direction),
        Role::Number | Role::Key | Role::Lock | Role::Portal => return standing_alone(&scene.grid.spell_ground(place)),
    };
    glyph.into()
}

fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "↑",
        Direction::Down => "↓",
        Direction::Left => "←",
        Direction::Right => "→",
    }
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
