//! What a person who solves a maze is told.

use super::evidence::Evidence;
use super::{Maze, brief};
use crate::kinds::{Answer, Brief, Instruction};
use crate::reasoning::{Lesson, Rating};

impl Instruction for Maze {
    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn key(&self, answer: &Answer) -> String {
        answer.evidence::<Evidence>().map(|evidence| brief::key(self, &evidence.routes)).unwrap_or_default()
    }

    fn rating(&self, answer: &Answer) -> Option<Rating> {
        answer.evidence::<Evidence>()?.rating.clone()
    }

    fn lesson<'a>(&self, answer: &'a Answer) -> Option<&'a Lesson> {
        answer.evidence::<Evidence>()?.lesson.as_ref()
    }
}
