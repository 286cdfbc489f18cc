//! How a chase and its answer are shown.

use super::{Evidence, account};
use crate::draw::{GraphScene, Scene};
use crate::kinds::{Answer, Asks, Presentation, Summary, Verdict, record};
use crate::model::Game;
use crate::words;

impl Presentation for Game {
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

    fn size(&self) -> Option<(usize, usize)> {
        None
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let play = answer.and_then(Answer::evidence::<Evidence>).map(|it| it.play.clone()).unwrap_or_default();
        let repeats = answer.is_some_and(|answer| answer.verdict == Verdict::Draw);
        Scene::Graph(GraphScene { game: self.clone(), play, repeats })
    }
}
