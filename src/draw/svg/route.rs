//! A route on a grid: one line, numbered stretches in lanes, or numbered stops.

use maud::{Markup, html};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{fitted, foremost};
use super::lettering::Lettering;
use super::positions::{CELL, centre};
use super::shapes::{Point, Ray, font_of_tag, length, listed, pointer, rounded, tag, through};
use super::{BLUE, PALE_BLUE, PAPER};
use crate::draw::scene::{Arrival, Stretch, Tracing};
use crate::draw::{GridScene, Role};
use crate::model::{Numbers, Place};

/// What goes beneath the cells' symbols, and what on top of them.
#[derive(Default)]
pub(super) struct Layers {
    pub under: Markup,
    pub over: Markup,
}

pub(super) fn draw(scene: &GridScene, lettering: Lettering<'_>) -> Layers {
    match scene.tracing() {
        _ if scene.overlay.route.is_empty() => Layers::default(),
        Tracing::Line => {
            // A board's numbers must stay readable over the route.
            let line =
                if scene.numbers.is_empty() { line(scene, BLUE, thickness(scene)) } else { line(scene, PALE_BLUE, 20) };
            Layers { under: html! { (line) (loose_ends(scene)) }, over: Markup::default() }
        }
        Tracing::Stretches => stretches(scene, lettering),
        Tracing::Stops => stops(scene, lettering),
    }
}

/// Among clues a line is thinner, so that they stand out from it even in black and white.
pub(super) fn thickness(scene: &GridScene) -> usize {
    if scene.grid.clues().is_some() || scene.meaning == Some(Numbers::Pairs) { 6 } else { 9 }
}

/// A line through the centres of the route's cells.
fn line(scene: &GridScene, colour: &str, thickness: usize) -> Markup {
    let route = &scene.overlay.route;
    let steps = route.windows(2).map(|pair| {
        let (from, to) = (scene.pos(pair[0].place), scene.pos(pair[1].place));
        match [to.column - from.column, to.row - from.row].map(|cells| cells * CELL as i64) {
            [right, down] if pair[1].arrival == Arrival::Portal => format!("m{right} {down}"),
            [right, 0] => format!("h{right}"),
            [0, down] => format!("v{down}"),
            [right, down] => format!("l{right} {down}"),
        }
    });
    let [x, y] = centre(scene, route[0].place);
    let path =
        format!("M{x} {y}{}{}", steps.collect::<String>(), if scene.overlay.is_closed_loop() { "z" } else { "" });
    html! { path d=(path) fill="none" stroke=(colour) stroke-width=(thickness) stroke-linejoin="round" {} }
}

fn loose_ends(scene: &GridScene) -> Markup {
    html! {
        @for [x, y] in scene.overlay.loose_ends().map(|end| centre(scene, end)) {
            circle cx=(x) cy=(y) r=(thickness(scene) + 1) fill=(BLUE) {}
        }
    }
}

/// Where the route waits, a tag in a corner of the cell says so, and how many times if that is more than once.
pub(super) fn waits(scene: &GridScene, lettering: Lettering<'_>) -> Markup {
    let radius = (lettering.least / 1.25).max(8.0);
    html! {
        @for (place, counts) in scene.overlay.waits() {
            @let ([x, y], is_once) = (centre(scene, place), counts == [1]);
            @let text = if is_once { "W".into() } else { format!("W{}", listed(counts.into_iter())) };
            g class="wait" {
                (tag(&text, [x + 10.0, y + 11.0], rounded(radius), lettering))
            }
        }
    }
}

/// A dotted curve from each portal that the route enters to its twin.
fn portal_hops(scene: &GridScene) -> Markup {
    let hops = scene.overlay.route.windows(2).filter(|pair| pair[1].arrival == Arrival::Portal);
    let path: String = hops.map(|pair| Bow::new(scene, pair[0].place, pair[1].place).path()).collect();
    html! {
        @if !path.is_empty() {
            path d=(path) fill="none" stroke=(BLUE) stroke-width="2.5"
                stroke-dasharray="0.1 6" stroke-linecap="round" {}
        }
    }
}

/// How far each stretch keeps to the right of its cells' centres, so that no two lie on each other.
fn lanes(scene: &GridScene, stretches: &[Stretch]) -> Vec<f64> {
    let link = |index: usize| (scene.overlay.route[index - 1].place, scene.overlay.route[index].place);
    let mut lanes_taken = FxHashMap::<(Place, Place), u32>::default();
    let take_lane = |stretch: &Stretch| {
        let lane =
            stretch.entries.clone().filter_map(|index| lanes_taken.get(&link(index)).copied()).max().unwrap_or(0);
        lanes_taken.extend(stretch.entries.clone().map(|index| (link(index), lane + 1)));
        lane
    };
    let lanes: Vec<u32> = stretches.iter().map(take_lane).collect();
    // The outermost lane leaves room for a pointer inside its cell.
    let lane_width = (7.0 / f64::from(lanes.iter().copied().fold(1, u32::max))).min(5.0);
    let is_shared = |(from, to): (Place, Place)| lanes_taken[&(from, to)] > 1 || lanes_taken.contains_key(&(to, from));
    let aside = |(stretch, lane): (&Stretch, u32)| {
        if stretch.entries.clone().map(link).any(is_shared) { rounded(6.0 + f64::from(lane) * lane_width) } else { 0.0 }
    };
    stretches.iter().zip(lanes).map(aside).collect()
}

/// Each straight stretch runs in its lane, under a numbered pointer unless it is only a kink in a corridor.
fn stretches(scene: &GridScene, lettering: Lettering<'_>) -> Layers {
    let (route, stretches, cell) = (&scene.overlay.route, scene.stretches(), CELL as f64);
    let (mut pieces, mut pointers, mut pointed) = (Vec::<Vec<Point>>::new(), Vec::new(), FxHashSet::default());
    let mut before: Option<&Stretch> = None;
    for (stretch, aside) in stretches.iter().zip(lanes(scene, &stretches)) {
        let [from, to] = [stretch.entries.start - 1, stretch.entries.end - 1].map(|it| centre(scene, route[it].place));
        let ray = Ray::new(from, to).moved(0.0, aside);
        let mut is_a_kink = false;
        match (before.replace(stretch).filter(|it| it.entries.end == stretch.entries.start), pieces.last_mut()) {
            (Some(before), Some(piece))
                if [stretch.direction, stretch.direction.opposite()].contains(&before.direction) =>
            {
                piece.push(ray.origin);
            }
            // At a corner, the stretch before ends where the two lanes meet.
            (Some(_), Some(piece)) => {
                let (last, axis) = (piece.len() - 1, usize::from(from[1] == to[1]));
                piece[last][axis] = ray.origin[axis];
                is_a_kink = stretch.entries.len() == 1 && !scene.is_ice(route[stretch.entries.start].place);
            }
            _ => pieces.push(vec![ray.origin]),
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.push(ray.at(length(from, to), 0.0)));
        if is_a_kink {
            continue;
        }
        // A pointer stands on a side between two cells, where no symbol is, and if it can on one that has no other.
        let is_free = |index: usize| {
            let (a, b) = (route[index - 1].place, route[index].place);
            pointed.insert((a.min(b), a.max(b)))
        };
        let passed = stretch.entries.clone().position(is_free).unwrap_or(0);
        pointers.push(pointer(
            &(pointers.len() + 1).to_string(),
            ray.moved((passed as f64 + 0.5) * cell - 2.0, 0.0),
            6.5,
            lettering,
        ));
    }
    let under = html! {
        (portal_hops(scene))
        // A white edge makes each stretch pass over those before it.
        @for pair in pieces.iter().flat_map(|piece| piece.windows(2)) {
            @let (ray, span) = (Ray::new(pair[0], pair[1]), length(pair[0], pair[1]));
            @if span > 16.0 {
                path d=(through(&[ray.at(6.0, 0.0), ray.at(span - 6.0, 0.0)])) stroke=(PAPER) stroke-width="7" {}
            }
            path d=(through(pair)) stroke=(BLUE) stroke-width="3.5" stroke-linecap="round" {}
        }
        (loose_ends(scene))
    };
    Layers { under, over: html! { @for pointer in pointers { (pointer) } } }
}

/// A curve between two cells that bends to its left, clear of the cells between them and of the way back.
struct Bow {
    from: Point,
    bend: Point,
    to: Point,
}

impl Bow {
    fn new(scene: &GridScene, from: Place, to: Place) -> Self {
        let (from, to) = (centre(scene, from), centre(scene, to));
        let bend = Ray::new(from, to).at(length(from, to) / 2.0, -(length(from, to) * 0.5 - 14.0).min(36.0));
        Self { from, bend, to }
    }

    /// Where it arrives, short of the cell's symbol.
    fn tip(&self) -> Ray {
        Ray::new(self.bend, self.to).moved(length(self.bend, self.to) - 12.0, 0.0)
    }

    fn path(&self) -> String {
        let ([x, y], [bend_x, bend_y]) = (Ray::new(self.from, self.bend).at(10.0, 0.0), self.bend);
        let [end_x, end_y] = self.tip().at(-4.0, 0.0);
        format!("M{x} {y}Q{bend_x} {bend_y} {end_x} {end_y}")
    }
}

/// Each cell where the route stops has its number: in the middle if that is free, or else in a corner.
fn stops(scene: &GridScene, lettering: Lettering<'_>) -> Layers {
    let is_numbering = scene.meaning == Some(Numbers::Steps);
    let moves = || scene.overlay.route.windows(2).filter(|pair| pair[1].arrival == Arrival::Move);
    // A straight line would run through the middle of a cell that the move does not enter.
    let passes_over = moves().any(|pair| {
        let (from, to) = (scene.pos(pair[0].place), scene.pos(pair[1].place));
        let (down, right) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        down.max(right) > 1 && (down == right || down.min(right) == 0)
    });
    let under = html! {
        (portal_hops(scene))
        @if passes_over || scene.overlay.revisits {
            @let bows: Vec<Bow> = moves().map(|pair| Bow::new(scene, pair[0].place, pair[1].place)).collect();
            path d=(bows.iter().map(Bow::path).collect::<String>()) fill="none" stroke=(BLUE) stroke-width="2" {}
            path d=(bows.iter().map(|bow| bow.tip().arrowhead(8.0)).collect::<String>()) fill=(BLUE) {}
        } @else if is_numbering {
            (line(scene, PALE_BLUE, 7))
        } @else {
            (line(scene, BLUE, 2))
        }
    };
    let over = html! {
        @for (place, stops) in scene.stops() {
            @let (text, [x, y]) = (listed(stops.iter().map(|stop| stop.number)), centre(scene, place));
            @let is_free = !scene.has_clue(place);
            @match foremost(scene, place) {
                Role::Number if is_numbering => {}
                Role::Floor if is_free && is_numbering => {
                    circle cx=(x) cy=(y) r="12" fill=(PALE_BLUE) {}
                    (fitted(&text, [x, y], (9.5 * text.len() as f64).min(24.0), lettering))
                }
                Role::Floor if is_free && scene.meaning.is_none() => (tag(&text, [x, y], 10.0, lettering)),
                _ if font_of_tag(7.0) < lettering.least => {}
                _ => {
                    // It keeps clear of the arrowhead that comes in.
                    @let [came_from, _] = centre(scene, scene.overlay.route[stops[0].entry.saturating_sub(1)].place);
                    (tag(&text, [if came_from > x { x - 12.0 } else { x + 12.0 }, y + 12.0], 7.0, lettering))
                }
            }
        }
    };
    Layers { under, over }
}
