//! A game of cat and mouse on a graph, and where each may move.

use crate::graph::{Unmetered, reachable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Mouse,
    Cat,
}

impl Player {
    pub fn name(self) -> &'static str {
        if self == Player::Mouse { "mouse" } else { "cat" }
    }

    pub fn other(self) -> Self {
        if self == Player::Mouse { Player::Cat } else { Player::Mouse }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub names: Vec<String>,
    /// Sorted, without loops or repeats.
    pub neighbours: Vec<Vec<u16>>,
    pub is_hole: Vec<bool>,
    pub mouse: usize,
    pub cat: usize,
    pub first: Player,
}

impl Game {
    /// For each node, whether edges lead there from `start` through only nodes that `may_leave` accepts.
    pub fn reachable(&self, start: usize, may_leave: impl Fn(usize) -> bool) -> Vec<bool> {
        let near = |node: usize| if may_leave(node) { &self.neighbours[node][..] } else { &[] };
        let onward = |node: usize| near(node).iter().map(|&next| usize::from(next));
        let Ok(is_reached) = reachable(self.names.len(), [start], Unmetered, |_| 0, onward);
        is_reached
    }

    pub fn is_stuck(&self, player: Player, node: usize) -> bool {
        self.moves(player, node) == [node as u16]
    }

    /// Where a player may go from `node`. With nowhere to go it passes; the cat is never in a hole.
    pub fn moves(&self, player: Player, node: usize) -> Vec<u16> {
        let may_enter = |node: usize| player == Player::Mouse || !self.is_hole[node];
        let mut moves: Vec<u16> =
            self.neighbours[node].iter().copied().filter(|&next| may_enter(next.into())).collect();
        if moves.is_empty() {
            moves.push(node as u16);
        }
        if may_enter(node) { moves } else { Vec::new() }
    }
}
