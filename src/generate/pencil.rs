//! Pencil mazes: a tree is carved, and then has walls moved until its wrong branches are as the grade asks.

use std::ops::Range;

use fastrand::Rng;

use super::request::{Request, Texture};
use super::tree::Tree;
use crate::budget::{Budget, Stop};
use crate::formats::write;
use crate::kinds::maze::Choices;

const MOST_CHANGES: usize = 3000;
/// Moving walls one by one does not bring a maze down from this many times its points.
const TOO_HARD: usize = 2;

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
    let (mut tree, area) = (Tree::grown(request.size, texture, random), request.size.0 * request.size.1);
    let points = |tree: &Tree| -> Result<Option<usize>, Stop> {
        budget.spend(40 * area)?;
        let (rules, way) = (tree.rules(), Vec::from_iter(tree.way_back(tree.door)));
        let route = rules.follow(way.into_iter().rev()).ok().filter(|_| tree.is_whole());
        route.map(|route| Ok(Choices::of(&rules, &route, budget)?.points())).transpose()
    };
    let Some(mut now) = points(&tree)? else { return Ok(None) };
    if now / TOO_HARD >= wanted.end {
        let Some(meander) = Tree::meander(request.size, random, budget)? else { return Ok(None) };
        let Some(fewer) = points(&meander)? else { return Ok(None) };
        (tree, now) = (meander, fewer);
    }
    let miss = |points: usize| wanted.start.saturating_sub(points) + (points + 1).saturating_sub(wanted.end);
    for _ in 0..MOST_CHANGES {
        if miss(now) == 0 {
            return Ok(Some(tree));
        }
        let mut changed = tree.clone();
        changed.rewire(random);
        if let Some(then) = points(&changed)?.filter(|&then| miss(then) <= miss(now)) {
            (tree, now) = (changed, then);
        }
    }
    Ok(None)
}
