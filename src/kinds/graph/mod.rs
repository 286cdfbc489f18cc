//! Cat and Mouse on a graph (LeetCode 913): who wins under best play, and how.

mod brief;
mod lints;
mod lower;
mod play;

use std::sync::Arc;

pub use self::lints::similar_nodes;
pub use self::lower::DEFAULT_ROLES;

use super::fingerprint::bytes_of;
use super::grid_common::{expect_instead, neighbours, not_met};
use super::{
    Answer, Asks, Attempt, Brief, Descriptor, Grade, Playtest, Puzzle, Rating, Site, Summary, Verdict, record,
};
use crate::budget::{Budget, EXTRA};
use crate::diagnostic::{Diagnostics, Fix};
use crate::draw::{GraphScene, Scene};
use crate::model::{Cell, Game, Player};
use crate::settings::Settings;
use crate::solve::chase::{Chase, Won};
use crate::source::Span;
use crate::syntax::{Keyword, Kind, Statement, unquote};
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
    genres: &[],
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
        let whole = asks.details.then(|| budget.extra(EXTRA, || Chase::solve(self, true, budget))).flatten();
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

    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn key(&self, answer: &Answer) -> String {
        answer.evidence().map(|Evidence { outcome, play, .. }| brief::key(self, *outcome, play)).unwrap_or_default()
    }

    fn example(&self, _: &Budget) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(brief::example()))
    }

    fn rating(&self, answer: &Answer) -> Option<Rating> {
        let moves = answer.evidence::<Evidence>()?.play.len();
        Some(Rating::new(Grade::by(moves, [6, 12]), format!("best play has {}", words::count(moves, "move"))))
    }

    fn summary(&self, answer: &Answer, _: Asks) -> Option<Summary> {
        let (&Evidence { outcome, .. }, verdict) = (answer.evidence()?, answer.verdict.name());
        let gist = outcome.map_or(verdict.into(), |won| format!("{verdict} wins in {}", words::number(won.plies)));
        Some(Summary { gist, account: Some(account(outcome)), ..Summary::default() })
    }

    fn record(&self, answer: &Answer, _: Asks) -> Option<record::Puzzle> {
        let Evidence { outcome, play, .. } = answer.evidence()?;
        let play = Some(play.iter().map(|&node| self.names[node].clone()).collect());
        Some(record::Puzzle { plies: outcome.map(|won| won.plies), play, ..record::Puzzle::default() })
    }

    fn assists(&self, answer: &Answer, site: Site<'_>) -> Option<Vec<Fix>> {
        answer.evidence::<Evidence>().map(|_| Vec::from_iter(site.state(Keyword::ExpectWinner, answer.verdict.name())))
    }

    fn describe(
        &self,
        statement: &Statement,
        offset: usize,
        site: Site<'_>,
        answer: Option<&Answer>,
    ) -> Option<(Span, String)> {
        let span = *statement.nodes().iter().find(|name| name.touches(offset))?;
        let name = unquote(site.text(span));
        let node = self.names.iter().position(|known| *known == name)?;
        let roles = [
            (self.is_hole[node], "A hole"),
            (node == self.mouse, "The mouse's start"),
            (node == self.cat, "The cat's start"),
        ];
        let role = roles.iter().find(|(holds, _)| *holds).map_or("A node", |(_, role)| role);
        let openings = answer.and_then(|answer| answer.evidence::<Evidence>()?.openings.as_ref());
        let outcome = openings.map(|openings| format!(" If the mouse starts here, {}.", account(openings[node])));
        let near = neighbours(self.neighbours[node].iter().map(|&next| &self.names[usize::from(next)]));
        let edges = words::count(self.neighbours[node].len(), "edge");
        Some((span, format!("{role}, with {edges}{near}.{}", outcome.unwrap_or_default())))
    }

    fn size(&self) -> Option<(usize, usize)> {
        None
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let play = answer.and_then(Answer::evidence::<Evidence>).map(|it| it.play.clone()).unwrap_or_default();
        let repeats = answer.is_some_and(|answer| answer.verdict == Verdict::Draw);
        Scene::Graph(GraphScene { game: self.clone(), play, repeats })
    }

    fn play(&self, attempts: &[Attempt], side: Player, _: Site<'_>, budget: &Budget) -> Option<Playtest> {
        play::play(self, attempts, side, budget).ok()
    }
}
