//! A solution as a person would reach it: steps in words, each with what it settles.

use crate::draw::Scene;
use crate::model::{Place, Rules};

pub struct Lesson {
    pub rules: Rules,
    pub steps: Vec<LessonStep>,
    /// A sentence on where the steps leave the puzzle.
    pub ending: String,
}

pub struct LessonStep {
    /// Such as `corner` or `what if`.
    pub name: &'static str,
    pub words: String,
    /// The places that its argument is about.
    pub about: Vec<Place>,
    pub findings: Vec<LessonFact>,
}

/// Each says whether the thing is so.
#[derive(Clone, Copy)]
pub enum LessonFact {
    Link([Place; 2], bool),
    End(Place, bool),
    Number(Place, usize, bool),
}

impl LessonFact {
    pub fn places(&self) -> &[Place] {
        match self {
            LessonFact::Link(ends, _) => ends,
            LessonFact::End(place, _) | LessonFact::Number(place, ..) => std::slice::from_ref(place),
        }
    }
}

impl Lesson {
    /// The puzzle after so many steps, with the last one's argument set apart.
    pub fn scene(&self, taken: usize) -> Scene {
        let (mut scene, steps) = (Scene::of(&self.rules), &self.steps[..taken.min(self.steps.len())]);
        for &finding in steps.iter().flat_map(|step| &step.findings) {
            match finding {
                LessonFact::Link(link, true) => scene.show_links([(link, true)]),
                LessonFact::Link(link, false) => scene.cross_out(link),
                LessonFact::Number(place, number, true) => scene.write_in(place, number),
                LessonFact::End(..) | LessonFact::Number(..) => {}
            }
        }
        let mut shaded = vec![false; self.rules.places()];
        steps.last().into_iter().flat_map(|step| &step.about).for_each(|&place| shaded[place] = true);
        scene.shade(shaded);
        scene
    }

    /// Each step on a numbered line, and then the ending.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let width = self.steps.len().to_string().len();
        let line =
            move |(step, number): (&LessonStep, usize)| format!("{number:width$}. {}: {}", step.name, step.words);
        self.steps.iter().zip(1..).map(line).chain([self.ending.clone()])
    }
}
