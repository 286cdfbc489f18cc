//! What a person who solves a chase is told.

use super::{Evidence, brief};
use crate::kinds::{Answer, Brief, Instruction};
use crate::model::Game;
use crate::reasoning::{Grade, Rating};
use crate::words;

impl Instruction for Game {
    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn key(&self, answer: &Answer) -> String {
        answer.evidence().map(|Evidence { outcome, play, .. }| brief::key(self, *outcome, play)).unwrap_or_default()
    }

    fn rating(&self, answer: &Answer) -> Option<Rating> {
        let moves = answer.evidence::<Evidence>()?.play.len();
        Some(Rating::new(Grade::by(moves, [6, 12]), format!("best play has {}", words::count(moves, "move"))))
    }
}
