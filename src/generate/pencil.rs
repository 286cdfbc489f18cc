//! Pencil mazes: a tree is carved, and then has walls moved until its wrong branches are as the grade asks.

use std::ops::Range;

use fastrand::Rng;

use super::request::{Request, Texture};
use super::tree::CarvedMaze;
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::reasoning::Choices;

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
    Ok(grid.map(|grid| write::grid(grid).collect()))
}

/// One whose [`Choices::points`] are in this range.
pub fn tree(
    request: &Request,
    wanted: Range<usize>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<CarvedMaze>, Stop> {
    let textures = [Texture::Winding, Texture::Branching, Texture::Straight];
    let texture = request.texture.unwrap_or(textures[random.usize(..textures.len())]);
    let area = request.size.0 * request.size.1;
    // A way that runs straight to the door is no fun at any grade.
    let shortest = (3 * (request.size.0 + request.size.1) / 2).min(area / 2);
    // Its points, and how far it is from what is wanted.
    let judge = |tree: &CarvedMaze| -> Result<Option<(usize, usize)>, Stop> {
        budget.spend(40 * area)?;
        let (rules, way) = (tree.rules(), Vec::from_iter(tree.way_back(tree.door)));
        let too_short = shortest.saturating_sub(way.len());
        let Some(route) = rules.follow(way.into_iter().rev()).ok().filter(|_| tree.is_whole()) else { return Ok(None) };
        let choices = Choices::of(&rules, &route, budget)?;
        Ok(Some((choices.points(), choices.miss(&wanted) + too_short)))
    };
    let tuned = |mut tree: CarvedMaze, random: &mut Rng| -> Result<Option<CarvedMaze>, Stop> {
        let judged = judge(&tree)?.filter(|(points, _)| points.saturating_sub(MOST_TO_SHED) < wanted.end);
        let Some((_, mut miss)) = judged else { return Ok(None) };
        for _ in 0..(EFFORT / area).max(FEWEST_CHANGES) {
            if miss == 0 {
                return Ok(Some(tree));
            }
            let mut changed = tree.clone();
            changed.rewire(random);
            if let Some((_, then)) = judge(&changed)?.filter(|&(_, then)| then <= miss) {
                (tree, miss) = (changed, then);
            }
        }
        Ok(None)
    };
    match tuned(CarvedMaze::grown(request.size, texture, random), random)? {
        None if area >= LEAST_TO_MEANDER && wanted.end < usize::MAX => {
            CarvedMaze::meander(request.size, random, budget)?.map_or(Ok(None), |tree| tuned(tree, random))
        }
        tree => Ok(tree),
    }
}
