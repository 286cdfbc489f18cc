//! Pencil mazes: a tree is carved, and then has walls moved until its wrong branches are as the grade asks.

use std::ops::Range;

use fastrand::Rng;

use super::request::{Request, Texture};
use super::tree::Tree;
use crate::budget::{Budget, Stop};
use crate::formats::write;
use crate::kinds::maze::Choices;

/// The walls that may be moved, times the maze's cells; but a large maze may still move a few.
const EFFORT: usize = 300_000;
const FEWEST_CHANGES: usize = 100;
/// Moving walls one by one does not bring a maze down by more points than this.
const MOST_TO_SHED: usize = 8;
/// With fewer cells, another try soon carves one that is easy enough.
const LEAST_TO_MEANDER: usize = 150;

pub fn attempt(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let points = request.difficulty.map_or(0..usize::MAX, Choices::points_of);
    let rules = tree(request, points, random, budget)?.map(|tree| tree.rules());
    let grid = rules.as_ref().and_then(|rules| rules.grid());
    Ok(grid.map(|grid| ["expect unique".into()].into_iter().chain(write::grid(grid)).collect()))
}

/// One whose [`Choices::points`] are in this range.
pub fn tree(request: &Request, wanted: Range<usize>, random: &mut Rng, budget: &Budget) -> Result<Option<Tree>, Stop> {
    let textures = [Texture::Winding, Texture::Branching, Texture::Straight];
    let texture = request.texture.unwrap_or(textures[random.usize(..textures.len())]);
    let area = request.size.0 * request.size.1;
    let points = |tree: &Tree| -> Result<Option<usize>, Stop> {
        budget.spend(40 * area)?;
        let (rules, way) = (tree.rules(), Vec::from_iter(tree.way_back(tree.door)));
        let route = rules.follow(way.into_iter().rev()).ok().filter(|_| tree.is_whole());
        route.map(|route| Ok(Choices::of(&rules, &route, budget)?.points())).transpose()
    };
    // A way that runs straight to the door is no fun at any grade.
    let shortest = (3 * (request.size.0 + request.size.1) / 2).min(area / 2);
    let miss = |points: usize, tree: &Tree| {
        let too_short = shortest.saturating_sub(tree.way_back(tree.door).count());
        wanted.start.saturating_sub(points) + (points + 1).saturating_sub(wanted.end) + too_short
    };
    let tuned = |mut tree: Tree, random: &mut Rng| -> Result<Option<Tree>, Stop> {
        let Some(mut now) = points(&tree)?.filter(|now| now.saturating_sub(MOST_TO_SHED) < wanted.end) else {
            return Ok(None);
        };
        for _ in 0..(EFFORT / area).max(FEWEST_CHANGES) {
            if miss(now, &tree) == 0 {
                return Ok(Some(tree));
            }
            let mut changed = tree.clone();
            changed.rewire(random);
            if let Some(then) = points(&changed)?.filter(|&then| miss(then, &changed) <= miss(now, &tree)) {
                (tree, now) = (changed, then);
            }
        }
        Ok(None)
    };
    match tuned(Tree::grown(request.size, texture, random), random)? {
        None if area >= LEAST_TO_MEANDER && wanted.end < usize::MAX => {
            Tree::meander(request.size, random, budget)?.map_or(Ok(None), |tree| tuned(tree, random))
        }
        tree => Ok(tree),
    }
}
