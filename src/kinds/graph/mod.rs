//! Cat and Mouse on a graph (LeetCode 913): who wins under best play, and how.

mod authoring;
mod brief;
mod instruction;
mod lints;
mod lower;
mod play;
mod presentation;

use std::sync::Arc;

pub use self::lints::similar_nodes;
pub use self::lower::DEFAULT_ROLES;

use super::fingerprint::bytes_of;
use super::routes::{expect_instead, not_met};
use super::{Answer, Asks, Descriptor, Puzzle, Site, Verdict};
use crate::budget::Budget;
use crate::diagnostic::Diagnostics;
use crate::model::{Cell, Game, Player};
use crate::settings::Settings;
use crate::solve::chase::{Chase, Won};
use crate::syntax::{Keyword, Kind};
use crate::words;

pub static KIND: Descriptor = Descriptor {
    syntax: Kind {
        name: "graph",
        noun: "graph",
        statements: &[
            Keyword::Edges,
            Keyword::Hole,
            Keyword::Mouse,
            Keyword::Cat,
            Keyword::First,
            Keyword::Node,
            Keyword::ExpectWinner,
        ],
        // It takes no grid, but one that strays into it is still read.
        cells: Cell::BASIC,
    },
    lower: |site, out| Some(Arc::new(lower::lower(site, out)?)),
    solution: "game",
    help: "Cat and mouse: who wins a chase along the edges.",
    snippet: "hole ${2:cellar}\n  mouse ${3:kitchen}\n  cat ${4:hall}\n  ${2:cellar} -- ${3:kitchen} -- ${4:hall}",
    genres: Vec::new,
    has_remedies: false,
    sameness: "the same edges and roles",
};

/// The game under best play. An outcome of `None` is a draw.
struct Evidence {
    outcome: Option<Won>,
    /// The node that each move goes to.
    play: Vec<usize>,
    /// For each node, the outcome if the mouse starts there.
    openings: Option<Vec<Option<Won>>>,
}

pub fn verdict(winner: Option<Player>) -> Verdict {
    match winner {
        Some(Player::Mouse) => Verdict::Mouse,
        Some(Player::Cat) => Verdict::Cat,
        None => Verdict::Draw,
    }
}

fn account(outcome: Option<Won>) -> String {
    let plies = |count| if count == 1 { "1 ply".into() } else { format!("{} plies", words::number(count)) };
    match outcome.map(|won| (won.winner, won.plies)) {
        Some((Player::Mouse, 0)) => "the mouse is safe at once".into(),
        Some((Player::Cat, 0)) => "the mouse is caught at once".into(),
        Some((Player::Mouse, count)) => format!("the mouse reaches a hole in {}", plies(count)),
        Some((Player::Cat, count)) => format!("the cat catches the mouse in {}", plies(count)),
        None => "neither can force a win".into(),
    }
}

impl Puzzle for Game {
    fn meaning(&self) -> Vec<u8> {
        bytes_of(&("graph", self))
    }

    fn canonical(&self) -> Vec<u8> {
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        order.retain(|&node| {
            self.is_hole[node] || [self.mouse, self.cat].contains(&node) || !self.neighbours[node].is_empty()
        });
        order.sort_by_key(|&node| &self.names[node]);
        let mut ranks = vec![0u16; self.names.len()];
        order.iter().zip(0..).for_each(|(&node, rank)| ranks[node] = rank);
        let describe = |&node: &usize| {
            let mut near: Vec<u16> = self.neighbours[node].iter().map(|&next| ranks[usize::from(next)]).collect();
            near.sort_unstable();
            (&self.names[node], self.is_hole[node], near)
        };
        bytes_of(&(
            "graph",
            ranks[self.mouse],
            ranks[self.cat],
            self.first,
            order.iter().map(describe).collect::<Vec<_>>(),
        ))
    }

    fn solve(&self, asks: Asks, budget: &Budget) -> Answer {
        let (outcome, play) = match Chase::solve(self, false, budget) {
            Ok(chase) => (chase.outcome(self.opening()), chase.best_play()),
            Err(stop) => return Answer::unknown(stop),
        };
        let whole = asks.details.then(|| budget.detail(|| Chase::solve(self, true, budget))).flatten();
        let openings =
            whole.map(|chase| (0..self.names.len()).map(|mouse| chase.outcome(self.opening_from(mouse))).collect());
        Answer::new(verdict(outcome.map(|won| won.winner)), Evidence { outcome, play, openings }, None)
    }

    fn review(&self, answer: &Answer, site: Site<'_>, _: &Settings, out: &mut Diagnostics) {
        let Some(Evidence { outcome, play, .. }) = answer.evidence() else { return };
        let Some((expect, winner)) = site.value(Keyword::ExpectWinner).zip(site.word(Keyword::ExpectWinner)) else {
            return;
        };
        if winner != answer.verdict.name() {
            let expected =
                if winner == Verdict::Draw.name() { "a draw".into() } else { format!("the {winner} to win") };
            let players = [self.first, self.first.other()].into_iter().cycle();
            let moves = players
                .zip(play)
                .take(12)
                .map(|(player, &node)| format!("{} to {}", player.name(), words::quote(&self.names[node])));
            let moves = moves.chain((play.len() > 12).then(|| "…".into())).collect::<Vec<_>>().join(", ");
            let help = if play.is_empty() {
                "the game is over before it starts".into()
            } else {
                format!("best play: {moves}")
            };
            let diagnostic = not_met(expect.span, &expected, &account(*outcome)).help(help);
            out.push(diagnostic.fix([expect_instead(expect.span, answer.verdict.name())]));
        }
    }

    fn example(&self, _: &Budget) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(brief::example()))
    }
}
