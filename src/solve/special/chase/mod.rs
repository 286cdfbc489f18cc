//! Retrograde analysis: settles positions backwards from finished games, in order of plies, with no cap on turns.
//!
//! Each player has a `table` of the positions in which it is to move, which settles a word of them at a time. What one
//! ply settles is gathered and transposed in `newly_settled`, since the other player's table has the two nodes the
//! other way.

mod newly_settled;
mod table;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use self::newly_settled::{NewlySettled, PositionWord};
use self::table::MoverTable;
pub use self::table::Won;
use crate::budget::{Budget, Stop};
use crate::graph::unmetered_flood;
use crate::model::{Game, Player};

const PLAYERS: [Player; 2] = [Player::Mouse, Player::Cat];

/// The player to move, where it stands, and where the other stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub mover: Player,
    pub at: usize,
    pub other: usize,
}

impl Position {
    /// Which of a pair of tables, the mouse's and the cat's, has it.
    fn table(self) -> usize {
        usize::from(self.mover == Player::Cat)
    }

    pub fn after(self, node: usize) -> Self {
        Self { mover: self.mover.other(), at: self.other, other: node }
    }
}

impl Game {
    pub fn opening(&self) -> Position {
        self.opening_from(self.mouse)
    }

    pub fn opening_from(&self, mouse: usize) -> Position {
        let (at, other) = if self.first == Player::Mouse { (mouse, self.cat) } else { (self.cat, mouse) };
        Position { mover: self.first, at, other }
    }
}

/// The positions settled at one number of plies, by the player who moved into them and then by winner.
type Level = [[Vec<PositionWord>; 2]; 2];

pub struct Chase<'a> {
    game: &'a Game,
    /// The number that the tables give each node.
    ranks: Vec<usize>,
    /// By mover.
    tables: [MoverTable<'a>; 2],
}

impl<'a> Chase<'a> {
    /// Stops once the opening is settled, unless `every_position` is wanted.
    pub fn solve(game: &'a Game, every_position: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let order = outwards_from_holes(game);
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
        let table = |player| {
            let ranked = |node: u16| ranks[usize::from(node)];
            MoverTable::new(order.iter().map(|&node| game.moves(player, node).into_iter().map(ranked)), budget)
        };
        let tables = [table(Player::Mouse)?, table(Player::Cat)?];
        let (mut chase, mut settled) = (Self { game, ranks, tables }, NewlySettled::new(order.len(), budget)?);
        let (mut level, mut next) = (chase.finished_games(&mut settled, budget)?, Level::default());
        let (mut queues, mut plies) = (budget.hold(0)?, 0);
        while level.iter().flatten().any(|queue| !queue.is_empty())
            && (every_position || chase.outcome(game.opening()).is_none())
        {
            plies += 1;
            for (mover, table) in chase.tables.iter_mut().enumerate() {
                for (winner, arrivals) in level[mover].iter().enumerate() {
                    for some in arrivals.chunks(256) {
                        budget.spend(table.step_back(some, mover == winner, &mut settled))?;
                    }
                    table.record(&settled, Won { winner: PLAYERS[winner], plies }, budget)?;
                    budget.spend(settled.hand_over(&mut next[1 - mover][winner]))?;
                }
            }
            std::mem::swap(&mut level, &mut next);
            queues.grow_to(
                level.iter().chain(&next).flatten().map(|it| it.capacity() * size_of::<PositionWord>()).sum(),
            )?;
        }
        Ok(chase)
    }

    fn finished_games(&mut self, settled: &mut NewlySettled<'_>, budget: &Budget) -> Result<Level, Stop> {
        let (nodes, holes) = (self.ranks.len(), self.game.is_hole.iter().filter(|&&is_hole| is_hole).count());
        let mut level = Level::default();
        for (mover, table) in self.tables.iter_mut().enumerate() {
            for (index, winner) in PLAYERS.into_iter().enumerate() {
                // The holes have the first ranks.
                for cat in holes..nodes {
                    let mice = if winner == Player::Mouse { 0..holes } else { cat..cat + 1 };
                    budget.spend(mice.len())?;
                    for mouse in mice {
                        let (at, other) = if PLAYERS[mover] == Player::Mouse { (mouse, cat) } else { (cat, mouse) };
                        table.settle(at, other, settled);
                    }
                }
                table.record(settled, Won { winner, plies: 0 }, budget)?;
                budget.spend(settled.hand_over(&mut level[1 - mover][index]))?;
            }
        }
        Ok(level)
    }

    /// `None` is a draw.
    pub fn outcome(&self, position: Position) -> Option<Won> {
        self.tables[position.table()].outcome(self.ranks[position.at], self.ranks[position.other])
    }

    /// Where the moves go that keep the value of a position, in a game that is not over.
    pub fn best_moves(&self, position: Position) -> impl Iterator<Item = usize> {
        let wanted = self.outcome(position).map(|won| Won { plies: won.plies - 1, ..won });
        let options = self.game.moves(position.mover, position.at).into_iter().map(usize::from);
        options.filter(move |&node| self.outcome(position.after(node)) == wanted)
    }

    /// The node that each move goes to: to the end of the game, or in a draw until a position repeats.
    pub fn best_play(&self) -> Vec<usize> {
        let (mut position, mut play, mut seen) = (self.game.opening(), Vec::new(), FxHashSet::default());
        while self.outcome(position).is_none_or(|won| won.plies > 0) && seen.insert(position) {
            // In a draw, head for a repeat.
            let came_from = play.len().checked_sub(4).map(|ply| play[ply]);
            let node = self.best_moves(position).max_by_key(|&node| {
                (seen.contains(&position.after(node)), Some(node) == came_from, std::cmp::Reverse(node))
            });
            let node = node.expect("a position's value is that of one of its moves");
            play.push(node);
            position = position.after(node);
        }
        play
    }
}

/// The nodes in breadth-first order. Those that are as far from a hole tend to be settled in the same ply, and this
/// puts them in the same words.
fn outwards_from_holes(game: &Game) -> Vec<usize> {
    let mut is_listed = game.is_hole.clone();
    let (mut order, mut part) = (Vec::new(), Vec::from_iter((0..is_listed.len()).filter(|&node| is_listed[node])));
    let mut unreached = 0..is_listed.len();
    while order.len() < is_listed.len() {
        unmetered_flood(&mut part, |node, part| {
            let near = game.neighbours[node].iter().map(|&node| usize::from(node));
            part.extend(near.filter(|&node| !std::mem::replace(&mut is_listed[node], true)));
        });
        order.append(&mut part);
        part.extend(unreached.find(|&node| !std::mem::replace(&mut is_listed[node], true)));
    }
    order
}
