//! The stages of a route side by side, each under its number and over its letters.

use unicode_width::UnicodeWidthStr;

use super::grid::{self, Spacing};
use super::{Canvas, FAINT, ROUTE};
use crate::draw::Stages;
use crate::draw::scene::{Arrival, Stage};
use crate::model::Direction;
use crate::words;

/// The blank columns between two stages.
const GAP: usize = 3;

/// As many as fit, at the clearest spacing that shows the most. `None` if not even one does.
pub(super) fn draw(stages: &Stages, canvas: Canvas) -> Option<Vec<String>> {
    let mut best: Option<(usize, Vec<String>)> = None;
    for spacing in [Spacing::Roomy, Spacing::Narrow, Spacing::Dense] {
        let drawn = in_rows(stages, spacing, Canvas { rulers: false, ..canvas });
        best = drawn.filter(|(count, _)| best.as_ref().is_none_or(|(most, _)| count > most)).or(best);
    }
    best.map(|(_, lines)| lines)
}

/// With how many stages the lines show.
fn in_rows(Stages { stages, left_out }: &Stages, spacing: Spacing, canvas: Canvas) -> Option<(usize, Vec<String>)> {
    let panels: Vec<Vec<String>> = stages.iter().map_while(|stage| panel(stage, spacing, canvas)).collect();
    let pitch = panels.iter().flatten().map(|line| width(line)).max()? + GAP;
    let (mut lines, mut count) = (Vec::new(), 0);
    for row in panels.chunks(((canvas.columns + GAP) / pitch).max(1)) {
        let (height, is_all) = (row.iter().map(Vec::len).max()?, count + row.len() == stages.len() && *left_out == 0);
        if lines.len() + usize::from(count > 0) + height + usize::from(!is_all) > canvas.rows {
            break;
        }
        let line = |number: usize| {
            let parts = row.iter().map(|panel| panel.get(number).map_or("", String::as_str));
            parts.map(|part| format!("{part}{}", " ".repeat(pitch - width(part)))).collect::<String>().trim_end().into()
        };
        lines.extend((count > 0).then(String::new).into_iter().chain((0..height).map(line)));
        count += row.len();
    }
    let rest = stages.last()?.moves.end + left_out - stages[count.checked_sub(1)?].moves.end;
    lines.extend((rest > 0).then(|| format!("… and {}", words::count(rest, "more move"))));
    lines.iter().all(|line| width(line) <= canvas.columns).then_some((count, lines))
}

fn panel(stage: &Stage, spacing: Spacing, canvas: Canvas) -> Option<Vec<String>> {
    let label =
        format!("{} {}", canvas.paint(ROUTE, &format!("{}.", stage.number)), canvas.paint(FAINT, &stage.span()));
    let mut lines = [vec![label], grid::draw_bare(&stage.scene, spacing, canvas)?].concat();
    let columns = lines.iter().map(|line| width(line)).max()?;
    lines.extend(letters(stage).chunks(columns).map(String::from_iter));
    Some(lines)
}

/// None where the route is told by the numbers of its stops.
fn letters(Stage { scene, .. }: &Stage) -> Vec<char> {
    let (route, mut letters) = (&scene.overlay.route, Vec::new());
    for (index, entry) in route.iter().enumerate().filter(|_| !scene.has_stops()) {
        if entry.arrival == Arrival::Move {
            letters.push(Direction::letter(scene.direction_into(index)));
        }
        letters.extend(std::iter::repeat_n('W', entry.waits as usize));
    }
    letters
}

/// Colours take no room.
fn width(line: &str) -> usize {
    anstream::adapter::strip_str(line).map(UnicodeWidthStr::width).sum()
}
