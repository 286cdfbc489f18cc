//! New games. Long ones are rare at random, so they are found by changing an edge or two at a time.

use fastrand::Rng;

use super::request::{Request, WantedAnswer};
use crate::budget::{Budget, Stop};
use crate::graph::{UNREACHED, Unmetered, fewest_moves};
use crate::interchange::judges::leetcode;
use crate::kinds::graph::verdict;
use crate::model::{Game, Player};
use crate::solve::chase::{Chase, Position, Won};

/// A long game starts on this many nodes, and gains one at a time.
const SEED_NODES: usize = 9;

/// A mouse seldom wins a random game but by walking straight home, so up to this size such a game is bred.
const MOST_NODES_TO_BREED: usize = 60;
/// On fewer nodes, a mouse that is asked to win has hardly another way.
const FEWEST_FOR_A_DETOUR: usize = 6;

pub fn attempt(
    request: &Request,
    serial: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<String>>, Stop> {
    let nodes = request.size.0;
    let is_mouses_turn =
        request.answer.map_or(serial % 3 == 2 && nodes <= MOST_NODES_TO_BREED, |it| it == WantedAnswer::Mouse);
    let least_plies = request.plies.unwrap_or((nodes / 3).min(4).min(nodes - 3));
    let may_walk = nodes < FEWEST_FOR_A_DETOUR && request.answer == Some(WantedAnswer::Mouse);
    let is_bred = request.plies.is_some() || is_mouses_turn && nodes >= FEWEST_FOR_A_DETOUR;
    let mut game = Game::random(if is_bred { nodes.min(SEED_NODES) } else { nodes }, random);
    let wanted = request.answer.map(|answer| {
        [(WantedAnswer::Mouse, Player::Mouse), (WantedAnswer::Cat, Player::Cat)]
            .into_iter()
            .find(|it| it.0 == answer)
            .map(|it| it.1)
    });
    if is_bred {
        let winner = wanted.flatten().or(request.plies.is_none().then_some(Player::Mouse));
        game = Breeder { winner, plies: least_plies, may_walk, random, budget }.grow(game, nodes)?;
    }
    let outcome = Chase::solve(&game, false, budget)?.outcome(game.opening());
    let winner = outcome.map(|won| won.winner);
    // A game that ends in a move or two is no puzzle, unless the graph is too small for more.
    let is_long = outcome
        .is_none_or(|won| won.plies > least_plies && (may_walk || !is_a_walk(won, game.moves_from_hole()[game.mouse])));
    let is_wanted = is_long && game.is_connected() && wanted.is_none_or(|wanted| wanted == winner);
    Ok(is_wanted.then(|| {
        game.number_by_shape();
        leetcode::statements(&game).into_iter().chain([format!("expect {}", verdict(winner).name())]).collect()
    }))
}

/// Whether the mouse wins by a shortest way to the hole, which is this many moves long.
fn is_a_walk(won: Won, moves: usize) -> bool {
    won.winner == Player::Mouse && won.plies < 2 * moves
}

struct Breeder<'a> {
    winner: Option<Player>,
    plies: usize,
    may_walk: bool,
    random: &'a mut Rng,
    budget: &'a Budget,
}

/// A graph, and the plies of its longest game from any opening.
#[derive(Clone)]
struct Rated {
    game: Game,
    plies: usize,
    opening: Position,
}

impl Breeder<'_> {
    /// Anneals at each size, since a long game on few nodes is the best start for a longer one on more.
    fn grow(&mut self, seed: Game, nodes: usize) -> Result<Game, Stop> {
        let mut best = self.rate(seed)?;
        best = self.anneal(best)?;
        while best.game.names.len() < nodes {
            let so_far = best.game.names.len();
            // Rating costs the square of the size, so a game that is long enough grows by half each time.
            if best.plies > self.plies && nodes > 100 {
                let larger = best.game.with_more_nodes((so_far / 2).min(nodes - so_far), self.random);
                best = Some(self.rate(larger)?).filter(|larger| larger.plies > self.plies).unwrap_or(best);
                continue;
            }
            let larger: Vec<Game> = (0..30).map(|_| best.game.with_more_nodes(1, self.random)).collect();
            let rated = larger.into_iter().map(|game| self.rate(game)).collect::<Result<Vec<_>, _>>()?;
            best = self.anneal(rated.into_iter().max_by_key(|rated| rated.plies).unwrap_or(best))?;
        }
        let Rated { mut game, opening, .. } = best;
        game.swap(opening.at, 1);
        game.swap(if opening.other == 1 { opening.at } else { opening.other }, 2);
        Ok(game)
    }

    fn anneal(&mut self, mut best: Rated) -> Result<Rated, Stop> {
        let (nodes, mut current) = (best.game.names.len(), best.clone());
        // Rating a large graph is slow, and by then a new node gains more than changed edges do.
        for _ in 0..(1_000_000_000 / (nodes as u64).pow(4)).min(2000) {
            if best.plies > self.plies {
                break;
            }
            let mut changed = current.game.clone();
            (0..1 + u8::from(self.random.u8(..4) == 0)).for_each(|_| changed.change_an_edge(self.random));
            if changed.is_connected() {
                let rated = self.rate(changed)?;
                // Each ply lost about halves the chance of going on from there.
                if (rated.plies..current.plies).all(|_| self.random.u8(..100) < 54) {
                    current = rated;
                    if current.plies >= best.plies {
                        best = current.clone();
                    }
                }
            }
        }
        Ok(best)
    }

    fn rate(&self, game: Game) -> Result<Rated, Stop> {
        let (nodes, chase) = (game.names.len(), Chase::solve(&game, true, self.budget)?);
        let openings =
            (1..nodes).flat_map(|at| (1..nodes).map(move |other| Position { mover: Player::Mouse, at, other }));
        let moves = game.moves_from_hole();
        let won = openings.filter_map(|opening| {
            let is_wanted = |&won: &Won| {
                self.winner.is_none_or(|it| it == won.winner) && (self.may_walk || !is_a_walk(won, moves[opening.at]))
            };
            Some((chase.outcome(opening).filter(is_wanted)?.plies, opening))
        });
        let (plies, opening) =
            won.filter(|&(plies, _)| plies > 0).max_by_key(|&(plies, _)| plies).unwrap_or((0, game.opening()));
        drop(chase);
        Ok(Rated { game, plies, opening })
    }
}

impl Game {
    /// A long, thin tree with a few more edges.
    fn random(nodes: usize, random: &mut Rng) -> Self {
        let (names, is_hole) = (0..nodes).map(|node| (node.to_string(), node == 0)).unzip();
        let mut game =
            Game { names, neighbours: vec![Vec::new(); nodes], is_hole, mouse: 1, cat: 2, first: Player::Mouse };
        let mut order: Vec<usize> = (0..nodes).collect();
        random.shuffle(&mut order);
        (1..nodes).for_each(|place| game.toggle(order[place], order[random.usize(place.saturating_sub(3)..place)]));
        (0..random.usize(1..=nodes / 3)).for_each(|_| game.toggle(random.usize(..nodes), random.usize(..nodes)));
        game
    }

    /// Adds an edge, drops one, or moves one's end.
    fn change_an_edge(&mut self, random: &mut Rng) {
        let (node, change) = (random.usize(..self.names.len()), random.u8(..4));
        if let Some(&near) = random.choice(&self.neighbours[node]).filter(|_| change != 0) {
            self.toggle(node, near.into());
        }
        if change != 1 {
            self.toggle(node, random.usize(..self.names.len()));
        }
    }

    /// Each new node is in the middle of an edge, or hangs off a node.
    fn with_more_nodes(&self, count: usize, random: &mut Rng) -> Self {
        let mut game = self.clone();
        for new in self.names.len()..self.names.len() + count {
            let node = random.usize(..new);
            game.names.push(new.to_string());
            game.neighbours.push(Vec::new());
            game.is_hole.push(false);
            if let Some(near) = random.choice(&game.neighbours[node]).copied().filter(|_| random.u8(..4) > 0) {
                game.toggle(node, near.into());
                game.toggle(new, near.into());
            }
            game.toggle(node, new);
        }
        game
    }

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

    /// Numbers the nodes without a role by their place in the graph, so that a game which is made twice is seen to be
    /// a duplicate. Two large games are never the same, and would take long.
    fn number_by_shape(&mut self) {
        const MOST_NODES: usize = 60;
        let nodes = self.names.len();
        for settled in (3..nodes).take_while(|_| nodes <= MOST_NODES) {
            // Nodes are told apart by their neighbours, theirs, and so on out to the nodes that are settled.
            let mut classes: Vec<usize> = (0..nodes).map(|node| node.min(settled)).collect();
            for _ in settled..nodes {
                let mark = |node: usize| {
                    let mut near: Vec<usize> =
                        self.neighbours[node].iter().map(|&it| classes[usize::from(it)]).collect();
                    near.sort_unstable();
                    (classes[node], near)
                };
                let marks: Vec<_> = (0..nodes).map(mark).collect();
                classes = marks.iter().map(|mark| marks.iter().filter(|other| *other < mark).count()).collect();
            }
            self.swap(settled, (settled..nodes).min_by_key(|&node| classes[node]).unwrap_or(settled));
        }
    }

    /// For each node; 0 if there is no way.
    fn moves_from_hole(&self) -> Vec<usize> {
        let near = |node: usize| self.neighbours[node].iter().map(|&next| usize::from(next));
        let Ok(moves) = fewest_moves(self.names.len(), [0], Unmetered, |_| 0, near);
        moves.into_iter().map(|moves| if moves == UNREACHED { 0 } else { moves as usize }).collect()
    }

    fn is_connected(&self) -> bool {
        !self.reachable(0, |_| true).contains(&false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_gets_the_same_numbers_however_it_was_numbered() {
        for seed in 0..200 {
            let random = &mut Rng::with_seed(seed);
            let mut game = Game::random(random.usize(4..14), random);
            let (mut shuffled, nodes) = (game.clone(), game.names.len());
            (0..nodes).for_each(|_| shuffled.swap(random.usize(3..nodes), random.usize(3..nodes)));
            game.number_by_shape();
            shuffled.number_by_shape();
            assert_eq!(game.neighbours, shuffled.neighbours);
        }
    }
}
