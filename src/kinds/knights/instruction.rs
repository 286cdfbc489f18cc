//! What a person who solves a knights puzzle is told.

use super::evidence::Evidence;
use super::{Knights, rate, wording};
use crate::kinds::{Answer, Brief, Instruction};
use crate::model::Cell;
use crate::reasoning::{Grade, Rating};
use crate::words;

impl Instruction for Knights {
    fn brief(&self) -> Brief {
        wording::brief(self)
    }

    fn key(&self, answer: &Answer) -> String {
        let placement = answer.evidence::<Evidence>().and_then(|evidence| evidence.placement.as_ref());
        placement.map(|placement| format!("{}.", words::count(placement.len(), "knight"))).unwrap_or_default()
    }

    fn rating(&self, answer: &Answer) -> Option<Rating> {
        let Evidence { placement, count, rival, .. } = answer.evidence()?;
        let to_place = placement.as_ref()?.len() - self.grid.places_of(Cell::Knight).count();
        let rating = rate(self.rule, placement.as_ref()?, to_place);
        let is_unique = rival.is_none() && count.as_ref().is_some_and(|count| *count == 1u8.into());
        Some(if is_unique {
            rating
        } else {
            Rating { has_others: rival.is_some() || count.is_some(), ..rating.with_others(Grade::Medium) }
        })
    }
}
