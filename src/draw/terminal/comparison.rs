//! Two solutions of one puzzle, marked where they differ.

use unicode_width::UnicodeWidthStr;

use super::grid::{self, Spacing};
use super::{Canvas, edges};
use crate::draw::scene::EdgeScene;
use crate::draw::{GridScene, Scene};
use crate::model::{Route, Rules};

/// The blank columns between two pictures.
const GAP: usize = 4;

/// Both routes, side by side or one above the other, over a line that says how their difference is marked.
/// It has no colour. `None` if it does not fit.
pub fn compare(rules: &Rules, [one, other]: [&Route; 2], canvas: Canvas) -> Option<String> {
    if rules.grid().is_some_and(|grid| !canvas.fits(grid.height(), grid.width())) {
        return None;
    }
    let room = Canvas::plain(canvas.columns, canvas.rows.checked_sub(1)?);
    let (lines, signs) = match [[one, other], [other, one]].map(|routes| Scene::contrasting(rules, routes)) {
        [Scene::Grid(one), Scene::Grid(other)] => {
            let signs = match (one.has_stops(), one.overlay.needs_words() || other.overlay.needs_words()) {
                (true, _) => "(brackets)",
                (false, true) => "heavy lines and (brackets)",
                (false, false) => "heavy lines",
            };
            (grids([&one, &other], room)?, signs)
        }
        [Scene::Edges(one), Scene::Edges(other)] => {
            let [one, other] = [one, other].map(|scene| chain(&scene, half_as_tall(room)));
            (stacked(one?, other?), "heavy arrows")
        }
        _ => return None,
    };
    over_key(lines, format!("{signs} show where the routes differ"), canvas)
}

/// The same for two grids that are already marked, over this `key`.
pub fn compare_grids([one, other]: &[Scene; 2], key: &str, canvas: Canvas) -> Option<String> {
    let (Scene::Grid(one), Scene::Grid(other)) = (one, other) else { return None };
    over_key(grids([one, other], Canvas::plain(canvas.columns, canvas.rows.checked_sub(1)?))?, key.into(), canvas)
}

fn over_key(mut lines: Vec<String>, key: String, canvas: Canvas) -> Option<String> {
    lines.push(Some(key).filter(|key| key.width() <= canvas.columns)?);
    Some(lines.join("\n"))
}

fn half_as_tall(canvas: Canvas) -> Canvas {
    Canvas { rows: canvas.rows.saturating_sub(1) / 2, ..canvas }
}

fn grids(scenes: [&GridScene; 2], room: Canvas) -> Option<Vec<String>> {
    let choices = scenes.map(Spacing::choices).into_iter().max_by_key(|choices| choices.len())?;
    let both = |spacing, canvas| grid::draw(scenes[0], spacing, canvas).zip(grid::draw(scenes[1], spacing, canvas));
    let half_as_wide = Canvas { columns: room.columns.saturating_sub(GAP) / 2, ..room };
    let beside = choices.iter().find_map(|&spacing| both(spacing, half_as_wide)).map(|(a, b)| side_by_side(&a, &b));
    beside.or_else(|| choices.iter().find_map(|&spacing| both(spacing, half_as_tall(room))).map(|(a, b)| stacked(a, b)))
}

/// A long route is shown from just before its first difference.
fn chain(scene: &EdgeScene, canvas: Canvas) -> Option<Vec<String>> {
    const MOST_SHARED_MOVES: usize = 20;
    let entries = scene.overlay.route.len();
    let shared = (0..entries).take_while(|&index| !scene.overlay.differs(index)).count();
    edges::chain(scene, if shared > MOST_SHARED_MOVES { shared - 3 } else { 0 }, canvas)
}

fn stacked(above: Vec<String>, below: Vec<String>) -> Vec<String> {
    [above, vec![String::new()], below].concat()
}

fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let width = left.iter().map(|line| line.width()).max().unwrap_or(0) + GAP;
    let line = |row: usize| {
        let [left, right] = [left, right].map(|lines| lines.get(row).map_or("", String::as_str));
        format!("{left}{}{right}", " ".repeat(width - left.width())).trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect()
}
