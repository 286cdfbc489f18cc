//! How a knights puzzle and its answer are shown.

use num_bigint::BigUint;

use super::evidence::Evidence;
use super::{Knights, evidence, picture, wording};
use crate::draw::Scene;
use crate::kinds::{Answer, Asks, Presentation, Summary, record};
use crate::model::Pos;
use crate::words;

impl Presentation for Knights {
    fn summary(&self, answer: &Answer, asks: Asks) -> Option<Summary> {
        Some(wording::summary(self, answer.evidence()?, asks))
    }

    fn progress(&self, answer: &Answer) -> Option<String> {
        let (best, least) = answer.evidence::<Evidence>()?.progress?;
        let best = words::count(best, "knight");
        Some(format!("the smallest cover found has {best}; none has under {}", words::number(least)))
    }

    fn record(&self, answer: &Answer, asks: Asks) -> Option<record::Puzzle> {
        let Evidence { placement, count, reason, .. } = answer.evidence()?;
        let location = |pos: &Pos| record::Location::Cell(pos.row as usize, pos.column as usize);
        Some(record::Puzzle {
            knights: placement.as_ref().map(|placement| placement.iter().map(location).collect()),
            reason: reason.as_ref().map(evidence::Impossibility::name),
            count: count.as_ref().filter(|_| asks.count).map(ToString::to_string),
            ..record::Puzzle::default()
        })
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some((self.grid.height(), self.grid.width()))
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        picture::scene(self, answer.and_then(Answer::evidence))
    }

    fn count<'a>(&self, answer: &'a Answer) -> Option<&'a BigUint> {
        answer.evidence::<Evidence>()?.count.as_ref()
    }
}
