//! A grid, from the back to the front: its ground, walls, the frame or the dots, the route, symbols, the route's numbers.

use maud::{Markup, html};

use super::lettering::Lettering;
use super::positions::{CELL, centre, corner};
use super::{Drawing, GREYED, INK, ORANGE, cells, clues, links, route, traces};
use crate::draw::{GridScene, Role};
use crate::model::{Clues, Place, Pos, Side};

pub(super) const ICE: &str = "#e9f4fb";
pub(super) const GLINT: &str = "#8fb4cc";
/// Two glints in opposite corners of a cell, which leave its middle free.
const GLINTS: &str = "m4 13l9-9m-9 15l15-15m8 32l9-9";
/// A line of no length in the middle of a place, which its round cap makes a dot.
const DOT: &str = "m20 20h0";

pub(super) fn draw(scene: &GridScene, lettering: Lettering<'_>) -> Drawing {
    let [ground, symbols] = layers(scene, lettering, &[]);
    Drawing { shapes: html! { (ground.shapes) (symbols.shapes) }, ..ground }
}

/// All up to the route, and all that stands over it. Neither has what is in the places that are `left_out`, ascending.
pub(super) fn layers(scene: &GridScene, lettering: Lettering<'_>, left_out: &[Place]) -> [Drawing; 2] {
    let is_drawn = |place: Place| left_out.binary_search(&place).is_err();
    let (width, height) = (scene.width * CELL, scene.height() * CELL);
    let across = (0..=scene.height()).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (0..=scene.width).map(|column| format!("M{} 0v{height}", column * CELL));
    let route::Layers { under, over } = route::draw(scene, lettering);
    let (is_of_corners, is_crossed) = (scene.is_of_corners(), crossed_places(scene));
    let blamed = squares(scene, |place| scene.overlay.is_blamed(place))
        + &clues::squares(scene, scene.blamed_between.iter().copied(), 5.0);
    let ground = html! {
        (ground(scene))
        (clues::shading(scene))
        @if scene.has_outlines && !is_of_corners { path d=(across.chain(down).collect::<String>()) stroke="#aaa" {} }
        path d=(squares(scene, |place| scene.roles[place] == Role::Wall)) fill="#444" {}
        (clues::blocks(scene, is_drawn))
        (clues::dashed_borders(scene))
        @if scene.is_lined {
            (thin_walls(scene))
        } @else if is_of_corners {
            path class="dots" d=(outlines(scene, DOT, |_| true)) stroke=(INK) stroke-width="6" stroke-linecap="round" {}
        } @else {
            path d=(format!("M0 0h{width}v{height}H0z")) fill="none" stroke=(INK) stroke-width="3" {}
        }
        path d=(blamed)
            fill="none" stroke=(ORANGE) stroke-width="5" stroke-dasharray="7 3" {}
        (links::differences(&scene.overlay, |place| centre(scene, place)))
        (links::shared(&scene.overlay, if scene.has_stops() { 6 } else { route::thickness(scene) }, |place| centre(scene, place)))
        (links::pencilled(&scene.overlay, |place| centre(scene, place)))
        (traces::draw(scene, lettering))
        (under)
    };
    let symbols = html! {
        @for place in (0..scene.roles.len()).filter(|&place| is_drawn(place)) {
            (symbol(scene, place, is_crossed[place], lettering))
        }
        @for (cell, _) in scene.grid.clues().filter(|_| is_of_corners).into_iter().flat_map(Clues::all) {
            (clues::figure(scene, cell, false, lettering))
        }
        (over)
        (route::waits(scene, lettering))
    };
    [ground, symbols].map(|shapes| Drawing { width, height, shapes, nodes: Vec::new(), is_clear: true })
}

/// What [`layers`] leaves out for one place.
pub(super) fn contents(scene: &GridScene, place: Place, lettering: Lettering<'_>) -> Markup {
    html! { (clues::blocks(scene, |cell| cell == place)) (symbol(scene, place, false, lettering)) }
}

fn symbol(scene: &GridScene, place: Place, is_crossed: bool, lettering: Lettering<'_>) -> Markup {
    let symbol = cells::symbol(scene, place, is_crossed, lettering);
    if scene.overlay.faded.contains(&place) {
        html! { g class="open" opacity="0.3" { (symbol) } }
    } else {
        symbol
    }
}

/// For each place, whether the route or a link of some solution comes there.
fn crossed_places(scene: &GridScene) -> Vec<bool> {
    let mut is_crossed = vec![false; scene.roles.len()];
    scene.route_cells().chain(scene.overlay.links.keys().flatten().copied()).for_each(|place| is_crossed[place] = true);
    is_crossed
}

/// Ice, greyed places, and a chessboard for a knight unless those need the tone.
fn ground(scene: &GridScene) -> Markup {
    let glints = outlines(scene, GLINTS, |place| scene.is_ice(place));
    html! {
        @if scene.is_chequered && scene.overlay.greyed.is_empty() {
            path d=(squares(scene, |place| scene.grid.is_dark(place))) fill="#ececec" {}
        }
        @if !glints.is_empty() { path d=(squares(scene, |place| scene.is_ice(place))) fill=(ICE) {} }
        path d=(squares(scene, |place| scene.overlay.is_greyed(place))) fill=(GREYED) {}
        @if !glints.is_empty() { path d=(glints) stroke=(GLINT) stroke-width="1.2" stroke-linecap="round" {} }
    }
}

fn squares(scene: &GridScene, is_wanted: impl Fn(Place) -> bool) -> String {
    outlines(scene, &format!("h{CELL}v{CELL}h-{CELL}z"), is_wanted)
}

/// One path for a shape in each of some cells, which keeps a large grid's file small.
fn outlines(scene: &GridScene, shape: &str, is_wanted: impl Fn(Place) -> bool) -> String {
    let corners = (0..scene.roles.len()).filter(|&place| is_wanted(place)).map(|place| corner(scene, place));
    corners.map(|(x, y)| format!("M{x} {y}{shape}")).collect()
}

/// The thin walls or solid borders, and the frame. Those to blame are dashed.
fn thin_walls(scene: &GridScene) -> Markup {
    let cells =
        (-1..scene.height() as i64).flat_map(|row| (-1..scene.width as i64).map(move |column| Pos { row, column }));
    let sides = cells.flat_map(|cell| [false, true].map(|is_below| Side { cell, is_below }));
    let line = |side: Side| {
        let Pos { row, column } = side.cells()[1];
        format!("M{} {}{}{CELL}", column * CELL as i64, row * CELL as i64, if side.is_below { 'h' } else { 'v' })
    };
    let solid: String =
        sides.filter(|side| scene.has_line(*side) && !scene.blamed_sides.contains(side)).map(line).collect();
    html! {
        path d=(solid) stroke=(INK) stroke-width=(if scene.has_thin_walls { 4 } else { 3 }) stroke-linecap="square" {}
        @if !scene.blamed_sides.is_empty() {
            path d=(scene.blamed_sides.iter().copied().map(line).collect::<String>())
                stroke=(ORANGE) stroke-width="6" stroke-dasharray="7 4" {}
        }
    }
}
