//! New games. Long ones are rare at random, so they are found by changing an edge or two at a time.

use fastrand::Rng;

use super::chase::{Chase, Position};
use super::{Game, leetcode, verdict};
use crate::budget::{Budget, Stop};
use crate::puzzles::wish::{Outcome, Wish};
use crate::syntax::Player;

const CHANGES: usize = 6000;

pub fn attempt(wish: &Wish, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let nodes = wish.size.0;
    let (names, is_hole) = (0..nodes).map(|node| (node.to_string(), node == 0)).unzip();
    let mut game = Game { names, neighbours: vec![Vec::new(); nodes], is_hole, mouse: 1, cat: 2, first: Player::Mouse };
    let mut order: Vec<usize> = (0..nodes).collect();
    random.shuffle(&mut order);
    (1..nodes).for_each(|place| game.toggle(order[place], order[random.usize(place.saturating_sub(3)..place)]));
    (0..random.usize(1..=nodes / 3)).for_each(|_| game.toggle(random.usize(..nodes), random.usize(..nodes)));
    let wanted = wish.answer.map(|answer| {
        [(Outcome::Mouse, Player::Mouse), (Outcome::Cat, Player::Cat)]
            .into_iter()
            .find(|it| it.0 == answer)
            .map(|it| it.1)
    });
    if let Some(plies) = wish.plies {
        let Some(longer) = prolong(game, wanted.flatten(), plies, random, budget)? else { return Ok(None) };
        game = longer;
    }
    let outcome = Chase::solve(&game, false, budget)?.outcome(game.opening());
    let winner = outcome.map(|won| won.winner);
    // A game that ends in a move or two is no puzzle, unless the graph is too small for more.
    let is_long = outcome.is_none_or(|won| won.plies > wish.plies.unwrap_or((nodes / 3).min(4)));
    let is_wanted = is_long && game.is_connected() && wanted.is_none_or(|wanted| wanted == winner);
    Ok(is_wanted.then(|| {
        leetcode::statements(&game).into_iter().chain([format!("expect {}", verdict(winner).name())]).collect()
    }))
}

/// Anneals towards a graph with some opening that lasts more than `plies`, then makes that the opening.
fn prolong(
    mut game: Game,
    winner: Option<Player>,
    plies: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Game>, Stop> {
    let (nodes, mut length) = (game.names.len(), 0);
    for _ in 0..CHANGES {
        let mut changed = game.clone();
        for _ in 0..random.usize(1..3) {
            let node = random.usize(..nodes);
            let near = random.choice(&changed.neighbours[node]).map(|&near| usize::from(near));
            // Drop an edge, add one, or move one's end.
            let change = random.u8(..4);
            near.filter(|_| change != 0).into_iter().for_each(|near| changed.toggle(node, near));
            (change != 1).then(|| changed.toggle(node, random.usize(..nodes)));
        }
        budget.spend(nodes * nodes)?;
        if !changed.is_connected() {
            continue;
        }
        let chase = Chase::solve(&changed, true, budget)?;
        let openings =
            (1..nodes).flat_map(|at| (1..nodes).map(move |other| Position { mover: Player::Mouse, at, other }));
        let won = openings.filter_map(|at| {
            Some((chase.outcome(at).filter(|won| winner.is_none_or(|it| it == won.winner))?.plies, at))
        });
        let Some((longest, opening)) = won.max_by_key(|&(plies, _)| plies) else { continue };
        drop(chase);
        if longest > plies {
            changed.swap(opening.at, 1);
            changed.swap(if opening.other == 1 { opening.at } else { opening.other }, 2);
            return Ok(Some(changed));
        } else if longest >= length || (longest + 6 >= length && random.usize(..12 * (length - longest)) == 0) {
            (game, length) = (changed, longest);
        }
    }
    Ok(None)
}

impl Game {
    fn toggle(&mut self, a: usize, b: usize) {
        for (from, to) in [(a, b), (b, a)].into_iter().filter(|_| a != b) {
            match self.neighbours[from].binary_search(&(to as u16)) {
                Ok(place) => _ = self.neighbours[from].remove(place),
                Err(place) => self.neighbours[from].insert(place, to as u16),
            }
        }
    }

    /// Exchanges two nodes' places in the graph.
    fn swap(&mut self, a: usize, b: usize) {
        self.neighbours.swap(a, b);
        for near in &mut self.neighbours {
            near.iter_mut()
                .filter(|node| [a, b].contains(&usize::from(**node)))
                .for_each(|node| *node ^= (a ^ b) as u16);
            near.sort_unstable();
        }
    }

    fn is_connected(&self) -> bool {
        !self.reachable(0, |_| true).contains(&false)
    }
}
