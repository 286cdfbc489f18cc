//! Retrograde analysis against minimax.

use std::ops::Range;

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::*;
use crate::solve::brute::seeded;

fn random_game(seed: u64, sizes: Range<usize>) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let nodes = random.usize(sizes);
    let mut neighbours = vec![Vec::new(); nodes];
    // Some games have a few nodes with many moves.
    let hubs = if random.u8(..4) == 0 { nodes.div_ceil(20) } else { nodes };
    for edge in 0..random.usize(..2 * nodes) {
        let (a, b) = (random.usize(..nodes), random.usize(..if edge % 2 == 0 { hubs } else { nodes }));
        if a != b && !neighbours[a].contains(&(b as u16)) {
            neighbours[a].push(b as u16);
            neighbours[b].push(a as u16);
        }
    }
    let cat = random.usize(1..nodes);
    let is_hole = (0..nodes).map(|node| node == 0 || (node != cat && random.usize(..nodes.max(10)) == 0)).collect();
    let first = if random.bool() { Player::Mouse } else { Player::Cat };
    Game { names: vec![String::new(); nodes], neighbours, is_hole, mouse: random.usize(..nodes), cat, first }
}

fn options(game: &Game, position: Position) -> Vec<Position> {
    let near = game.neighbours[position.at].iter().map(|&node| usize::from(node));
    let legal: Vec<_> = near.filter(|&node| position.mover == Player::Mouse || !game.is_hole[node]).collect();
    if legal.is_empty() {
        vec![position.after(position.at)]
    } else {
        legal.into_iter().map(|node| position.after(node)).collect()
    }
}

/// Minimax to ever greater depth, until nothing changes.
fn brute_force(game: &Game) -> FxHashMap<Position, Won> {
    let (mut won, mut open) = (FxHashMap::default(), Vec::new());
    let nodes = 0..game.names.len();
    for (mouse, cat) in nodes.clone().flat_map(|mouse| nodes.clone().map(move |cat| (mouse, cat))) {
        for (mover, at, other) in [(Player::Mouse, mouse, cat), (Player::Cat, cat, mouse)] {
            let position = Position { mover, at, other };
            match () {
                () if game.is_hole[cat] => {}
                () if game.is_hole[mouse] => drop(won.insert(position, Won { winner: Player::Mouse, plies: 0 })),
                () if mouse == cat => drop(won.insert(position, Won { winner: Player::Cat, plies: 0 })),
                () => open.push(position),
            }
        }
    }
    for plies in 1.. {
        let known = won.clone();
        for &position in open.iter().filter(|position| !known.contains_key(position)) {
            let winners: Vec<_> =
                options(game, position).iter().map(|next| known.get(next).map(|won| won.winner)).collect();
            if winners.contains(&Some(position.mover)) {
                won.insert(position, Won { winner: position.mover, plies });
            } else if !winners.contains(&None) {
                won.insert(position, Won { winner: position.mover.other(), plies });
            }
        }
        if won.len() == known.len() {
            break;
        }
    }
    won
}

fn check(game: &Game) {
    let budget = Budget::unlimited();
    let won = brute_force(game);
    let whole = Chase::solve(game, true, &budget).unwrap();
    let nodes = 0..game.names.len();
    for (at, other) in nodes.clone().flat_map(|at| nodes.clone().map(move |other| (at, other))) {
        for position in PLAYERS.map(|mover| Position { mover, at, other }) {
            assert_eq!(whole.outcome(position), won.get(&position).copied());
        }
    }
    let (mut position, mut seen) = (game.opening(), Vec::new());
    for node in Chase::solve(game, false, &budget).unwrap().best_play() {
        let next = position.after(node);
        assert!(options(game, position).contains(&next));
        assert_eq!(won.get(&next).copied(), won.get(&position).map(|won| Won { plies: won.plies - 1, ..*won }));
        seen.push(std::mem::replace(&mut position, next));
    }
    assert!(won.get(&position).map_or(seen.contains(&position), |won| won.plies == 0));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn agrees_with_brute_force(seed: u64) {
        check(&random_game(seed, 2..10));
    }
}

#[test]
fn agrees_with_brute_force_across_several_words() {
    (0..16).for_each(|seed| check(&random_game(seed, 60..140)));
}
