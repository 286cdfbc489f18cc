//! What an editor and the preview do for the author of a chase.

use super::{Evidence, account, play};
use crate::budget::Budget;
use crate::diagnostic::Fix;
use crate::kinds::places::neighbours;
use crate::kinds::{Answer, Attempt, Authoring, Playtest, Site};
use crate::model::{Game, Player};
use crate::source::Span;
use crate::syntax::{Keyword, Statement, unquote};
use crate::words;

impl Authoring for Game {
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

    fn play(
        &self,
        attempts: &[Attempt],
        side: Player,
        _: Site<'_>,
        _: Option<&Answer>,
        budget: &Budget,
    ) -> Option<Playtest> {
        play::play(self, attempts, side, budget).ok()
    }
}
