//! A layout for a graph that is being edited: it suits a screen, and its nodes stay where they are.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arranging::Arrangement;
use super::edges;
use super::nodes::radius;
use super::page::{BORDER, Page};
use super::shapes::{Point, length};
use super::untangling::{Ends, edges_of};
use crate::draw::Scene;

/// A small graph has this much room, so that there is space for more nodes.
const SCREEN: Point = [760.0, 480.0];
/// A large one has the least of these multiples in which nothing overlaps.
const GROWTHS: [f64; 5] = [1.0, 1.2, 1.45, 1.75, 2.1];
/// Past this, each try at a layout is too slow to make several.
const MOST_FITTED: usize = 80;
const LEAST_EDGE: f64 = 42.0;
/// A new node is tried at this many points each way.
const SPOTS: u32 = 32;

#[derive(Clone, Default)]
pub struct NodeLayout {
    names: Vec<String>,
    pub(super) points: Vec<Point>,
    edges: Vec<Ends>,
    pub(super) size: Point,
}

impl NodeLayout {
    /// Each node that the `earlier` layout has stays there, unless a new edge would pass through it.
    pub fn of(scene: &Scene, earlier: Option<&Self>) -> Self {
        let neighbours = match scene {
            Scene::Grid(_) | Scene::Stages(_) => return Self::default(),
            Scene::Edges(scene) => Cow::Owned(edges::neighbours(scene)),
            Scene::Graph(scene) => Cow::Borrowed(&scene.game.neighbours),
        };
        let (names, edges) = (scene.names().to_vec(), Vec::from_iter(edges_of(&neighbours)));
        let origins = earlier.map(|earlier| earlier.numbers_of(&names)).unwrap_or_default();
        let new = origins.iter().filter(|origin| origin.is_none()).count();
        match earlier.filter(|earlier| earlier.size != Point::default() && new <= 1.max(names.len() / 2)) {
            Some(earlier) => {
                let mut layout = Self { names, points: Vec::new(), edges, size: earlier.size };
                layout.follow(earlier, &origins, &Vec::from_iter(scene.names().iter().map(|name| radius(name))));
                layout
            }
            None => {
                let (points, size) = fitted(&neighbours, &names);
                Self { names, points, edges, size }
            }
        }
    }

    /// Its own number for each name. If one name has taken the place of one other, that node was renamed.
    fn numbers_of(&self, names: &[String]) -> Vec<Option<usize>> {
        let mut unmatched: FxHashMap<&String, usize> = self.names.iter().zip(0..).collect();
        let numbers: Vec<Option<usize>> = names.iter().map(|name| unmatched.remove(name)).collect();
        let renamed =
            unmatched.values().next().copied().filter(|_| unmatched.len() == 1 && names.len() == self.names.len());
        numbers.into_iter().map(|number| number.or(renamed)).collect()
    }

    fn follow(&mut self, earlier: &Self, origins: &[Option<usize>], radii: &[f64]) {
        let old_edges: FxHashSet<Ends> = earlier.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        let is_new = |&[a, b]: &Ends| origins[a].zip(origins[b]).is_some_and(|(a, b)| !old_edges.contains(&[a, b]));
        let new_edges: Vec<Ends> = self.edges.iter().copied().filter(is_new).collect();
        // A node that has no place yet waits far off, in nobody's way.
        self.points = origins.iter().map(|origin| origin.map_or([-1e6; 2], |old| earlier.points[old])).collect();
        let mut is_placed: Vec<bool> = origins.iter().map(Option::is_some).collect();
        for node in 0..origins.len() {
            let was_placed = std::mem::replace(&mut is_placed[node], true);
            let edges =
                Vec::from_iter(self.edges.iter().copied().filter(|edge| edge.iter().all(|&end| is_placed[end])));
            let points = std::mem::take(&mut self.points);
            let mut arrangement = Arrangement { points, radii, edges: &edges, least_edge: LEAST_EDGE };
            if !was_placed {
                let near = edges.iter().filter(|edge| edge.contains(&node)).flatten().filter(|&&end| end != node);
                let anchors = Vec::from_iter(near.map(|&end| arrangement.points[end]));
                self.settle(&mut arrangement, node, &anchors);
            } else if new_edges.iter().any(|&edge| arrangement.hides(node, edge)) {
                let here = arrangement.points[node];
                self.settle(&mut arrangement, node, &[here]);
            }
            self.points = arrangement.points;
        }
    }

    /// Puts a node at the clearest spot near its `anchors`. The page grows only if it has no free spot.
    fn settle(&mut self, arrangement: &mut Arrangement<'_>, node: usize, anchors: &[Point]) {
        let (border, centre) = ([arrangement.radii[node] + BORDER[0], BORDER[1]], self.size.map(|side| side / 2.0));
        let spot = |steps: [u32; 2]| {
            [0, 1].map(|axis| {
                let share = f64::from(steps[axis]) / f64::from(SPOTS);
                (border[axis] + share * (self.size[axis] - 2.0 * border[axis]).max(0.0)).round()
            })
        };
        let rate = |point: Point| {
            arrangement.points[node] = point;
            let pull = anchors.iter().map(|&anchor| length(anchor, point)).sum::<f64>() + length(centre, point) / 4.0;
            // A node with no edge yet keeps its distance, so that its edges will be plain to see.
            let crowding = (2.0 * LEAST_EDGE - arrangement.nearest(node)).max(0.0) / 4.0;
            (arrangement.cost(node) + pull / 20.0 + crowding, point)
        };
        let spots = (0..=SPOTS).flat_map(|across| (0..=SPOTS).map(move |down| [across, down]));
        let best = spots.map(spot).map(rate).min_by(|one, other| one.0.total_cmp(&other.0));
        arrangement.points[node] = best.map_or(centre, |(_, point)| point);
        if arrangement.nearest(node) < 0.0 {
            arrangement.points[node][0] = self.size[0] + border[0];
            self.size[0] += 2.0 * border[0];
        }
    }
}

/// The points and the size of a fresh layout, as near to a screen's size as is clear.
fn fitted(neighbours: &[Vec<u16>], labels: &[String]) -> (Vec<Point>, Point) {
    if labels.is_empty() {
        return (Vec::new(), SCREEN);
    }
    let natural = Page::new(neighbours, labels, LEAST_EDGE, None);
    let overflow = (natural.size[0] / SCREEN[0]).max(natural.size[1] / SCREEN[1]);
    let growths = GROWTHS.into_iter().filter(|&growth| growth < overflow && labels.len() <= MOST_FITTED);
    let mut pages = growths.map(|growth| Page::new(neighbours, labels, LEAST_EDGE, Some(SCREEN.map(|it| it * growth))));
    let page = pages.find(|page| page.is_clear).unwrap_or(natural);
    let size = [0, 1].map(|axis| page.size[axis].max(SCREEN[axis]));
    let centred = |point: &Point| [0, 1].map(|axis| (point[axis] + (size[axis] - page.size[axis]) / 2.0).round());
    (page.points.iter().map(centred).collect(), size)
}
