//! The symbol that stands in each kind of cell.

use maud::{Markup, html};

use super::lettering::Lettering;
use super::positions::{CELL, centre, corner};
use super::shapes::{Point, Ray, rounded, star, through};
use super::{BLUE, INK, ORANGE, PAPER, clues};
use crate::draw::{GridScene, Role};
use crate::model::{Direction, Numbers, Place};

/// The scale of an end that shares its cell.
const IN_A_CORNER: f64 = 0.45;
/// The same for a symbol and a clue that share one.
const SHARING: f64 = 0.62;

// Each outline starts from its cell's top left corner.
const ARCH: &str = "m6 35v-18a14 13 0 0 1 28 0v18z";
const HORSE_HEAD: &str = "m11 33h20c0-11-1-21-10-24l-2-4-3 5-8 10 2 4 4-1 5-4c0 6-7 7-8 14z";
const CROSS: &str = "m13 13l14 14m0-14l-14 14";
const KEY_BLADE: &str = "m21 21l13 13m-1.5-1.5l-4.5 4.5m-0.5-9.5l-4 4";
const SHACKLE: &str = "m13.5 17v-5a6.5 6.5 0 0 1 13 0v5";

/// What fills the middle of a cell, if no clue does. Ice is only its ground, so an end or a star may stand on it.
pub(super) fn foremost(scene: &GridScene, place: Place) -> Role {
    match scene.roles[place] {
        Role::Floor | Role::Ice | Role::Start | Role::Door if scene.has_clue(place) => Role::Floor,
        Role::Floor | Role::Ice => {
            scene.end_at(place).unwrap_or(if scene.overlay.is_listed(place) { Role::Star } else { Role::Floor })
        }
        role => role,
    }
}

/// What is drawn over the route: the cell's symbol and clue, and in its corners whatever else it is.
pub(super) fn symbol(scene: &GridScene, place: Place, is_crossed: bool, lettering: Lettering<'_>) -> Markup {
    let (role, (x, y)) = (foremost(scene, place), corner(scene, place));
    let shrunk = |[x, y]: [usize; 2]| {
        let [x, y] = [x, y].map(|fixed| rounded(fixed as f64 * (1.0 - SHARING)));
        format!("translate({x} {y}) scale({SHARING})")
    };
    html! {
        @if !scene.has_clue(place) {
            (figure(scene, place, role, (x, y), is_crossed, lettering))
        } @else if matches!(role, Role::Floor | Role::Wall) {
            (clues::figure(scene, place, is_crossed, lettering))
        } @else {
            g transform=(shrunk([x + CELL, y])) { (figure(scene, place, role, (x, y), is_crossed, lettering.scaled(SHARING))) }
            g transform=(shrunk([x, y + CELL])) { (clues::figure(scene, place, is_crossed, lettering.scaled(SHARING))) }
        }
        @if let Some(end) = scene.end_at(place).filter(|_| !matches!(role, Role::Start | Role::Door)) {
            g transform={ "translate(" (x) " " (y) ") scale(" (IN_A_CORNER) ")" } {
                circle cx="20" cy="20" r="18" fill=(PAPER) {}
                (figure(scene, place, end, (0, 0), false, lettering.scaled(IN_A_CORNER)))
            }
        }
        @if scene.overlay.is_listed(place) && role != Role::Star {
            (haloed(&star([x as f64 + 32.5, y as f64 + 8.0], 6.5)))
        }
        @if scene.is_struck_out(place) { (figure(scene, place, Role::Attacked, (x, y), false, lettering)) }
    }
}

fn figure(
    scene: &GridScene,
    place: Place,
    role: Role,
    (x, y): (usize, usize),
    is_crossed: bool,
    lettering: Lettering<'_>,
) -> Markup {
    let (middle, level) = (x + CELL / 2, y + CELL / 2);
    let placed = |outline: &str| format!("M{x} {y}{outline}");
    let written = |text: &str, (x, y): (usize, usize), size: f64, colour: &str| {
        html! { text x=(x) y=(y) font-size=(lettering.size(size)) font-weight="bold" fill=(colour) { (text) } }
    };
    // The shape of an end says what it is, so its letter may go.
    let initial =
        |letter, colour| html! { @if lettering.least <= 19.0 { (written(letter, (middle, y + 27), 19.0, colour)) } };
    // A key and its lock bear the same capital, which a stage can do without.
    let capital = |at, colour| {
        let is_wanted = lettering.least <= 14.0 || !scene.overlay.is_a_part();
        html! { @if is_wanted { (written(&scene.grid.spell_ground(place).to_ascii_uppercase(), at, 14.0, colour)) } }
    };
    match role {
        Role::Start => html! {
            circle cx=(middle) cy=(level) r="15" {}
            (initial("S", PAPER))
        },
        Role::Door => html! {
            path d=(placed(ARCH)) fill=(PAPER) stroke=(INK) stroke-width="2.5" {}
            (initial("D", INK))
        },
        Role::Knight => html! { path d=(placed(HORSE_HEAD)) fill=(ORANGE) stroke=(INK) {} },
        Role::Placed => {
            html! { path d=(placed(HORSE_HEAD)) fill=(PAPER) stroke=(BLUE) stroke-width="2.5" stroke-linejoin="round" {} }
        }
        Role::Attacked => html! { path d=(placed(CROSS)) stroke=(ORANGE) stroke-width="3" {} },
        Role::Star => haloed(&star([middle as f64, level as f64 + 1.0], 14.0)),
        Role::Arrow(direction) => haloed(&arrow(centre(scene, place), direction)),
        Role::Number if scene.meaning == Some(Numbers::Pairs) => {
            clues::paired_number(&scene.grid.spell_ground(place), centre(scene, place), is_crossed, lettering)
        }
        Role::Number => number(scene, place, lettering),
        Role::Key => html! {
            path d=(placed(KEY_BLADE)) fill="none" stroke=(PAPER) stroke-width="6.5" stroke-linecap="round" {}
            path d=(placed(KEY_BLADE)) fill="none" stroke=(INK) stroke-width="3.2" {}
            circle cx=(x + 15) cy=(y + 15) r="10" fill=(PAPER) stroke=(INK) stroke-width="2.5" {}
            (capital((x + 15, y + 20), INK))
        },
        Role::Lock => html! {
            path d=(placed(SHACKLE)) fill=(PAPER) stroke=(INK) stroke-width="3" {}
            rect x=(x + 8) y=(y + 16) width="24" height="20" rx="3" stroke=(PAPER) {}
            (capital((middle, y + 31), PAPER))
        },
        Role::Portal => html! {
            circle cx=(middle) cy=(level) r="16" fill=(PAPER)
                stroke=(INK) stroke-width="2.5" stroke-dasharray="4 2.28" {}
            circle cx=(middle) cy=(level) r="12.5" fill="none" stroke=(INK) {}
            (written(&scene.grid.spell_ground(place), (middle, y + 25), 15.0, INK))
        },
        Role::Floor | Role::Ice => html! {
            @if let Some(digits) = scene.numbers.get(place).filter(|digits| !digits.is_empty()) {
                @let size = (56 / digits.len()).min(14) as f64;
                @if size >= lettering.least {
                    text x=(middle) y=(y + 25) font-size=(lettering.size(size)) stroke=(PAPER) stroke-width=[scene.has_stops().then_some(5)]
                        paint-order="stroke" { (digits) }
                }
            }
        },
        Role::Wall => Markup::default(),
    }
}

/// A dark shape with a white edge, which parts it from a route beneath.
fn haloed(outline: &str) -> Markup {
    html! { path d=(outline) stroke=(PAPER) stroke-width="3" stroke-linejoin="round" paint-order="stroke" {} }
}

fn arrow(origin: Point, direction: Direction) -> String {
    let (down, right) = direction.offset();
    let ray = Ray { origin, along: [right as f64, down as f64] };
    let outline = [(13, 0), (1, 10), (1, 4), (-12, 4), (-12, -4), (1, -4), (1, -10)];
    through(&outline.map(|(forward, aside): (i8, i8)| ray.at(forward.into(), aside.into()))) + "z"
}

/// Each meaning has a look of its own: a dark disc for `order`, a ring for `steps`, a unit for `seconds`.
fn number(scene: &GridScene, place: Place, lettering: Lettering<'_>) -> Markup {
    let (digits, [x, y]) = (scene.grid.spell_ground(place), centre(scene, place));
    match scene.meaning {
        Some(Numbers::Order) => html! {
            circle cx=(x) cy=(y) r="15" {}
            g fill=(PAPER) font-weight="bold" { (fitted(&digits, [x, y], 23.0, lettering)) }
        },
        Some(Numbers::Steps) => html! {
            circle cx=(x) cy=(y) r="16" fill=(PAPER) stroke=(INK) stroke-width="1.5" {}
            g font-weight="bold" { (fitted(&digits, [x, y], 24.0, lettering)) }
        },
        meaning => html! {
            g font-weight="bold" stroke=(PAPER) stroke-width="4" stroke-linejoin="round" paint-order="stroke" {
                (fitted(&(digits + if meaning == Some(Numbers::Seconds) { "s" } else { "" }), [x, y], 32.0, lettering))
            }
        },
    }
}

/// Digits as large as fit in `width`, on two lines if they are many.
pub(super) fn fitted(digits: &str, [x, y]: Point, width: f64, lettering: Lettering<'_>) -> Markup {
    let (first, second) = digits.split_at(if digits.len() > 5 { digits.len().div_ceil(2) } else { digits.len() });
    let size = rounded((width / (0.68 * first.len() as f64)).min(17.0));
    let baseline = |lines_down: f64| rounded(y + size * (0.36 + lines_down));
    html! {
        text x=(x) y=(baseline(if second.is_empty() { 0.0 } else { -0.5 })) font-size=(lettering.size(size)) { (first) }
        @if !second.is_empty() { text x=(x) y=(baseline(0.5)) font-size=(lettering.size(size)) { (second) } }
    }
}
