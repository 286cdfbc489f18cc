//! A solution as a person would reach it: steps in words, each with what it settles.

use crate::draw::Scene;
use crate::model::{Grid, Place, Rules};

pub struct Lesson {
    pub rules: Rules,
    pub steps: Vec<LessonStep>,
    /// A sentence on where the steps leave the puzzle.
    pub ending: &'static str,
    /// The cells that the solution shades, ascending.
    pub shaded: Vec<usize>,
    /// The places that are still open where the steps up to `hard` run out. It is empty if they solve the puzzle.
    pub stuck: Vec<Place>,
}

pub struct LessonStep {
    /// Such as `corner` or `what if`.
    pub name: &'static str,
    pub words: String,
    /// The cells whose rules it uses. A region goes by its first cell.
    pub clues: Vec<usize>,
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
    Visit(Place, bool),
    /// The loop encloses the square between this place and the one below it to the right.
    Inside(Place, bool),
}

impl LessonFact {
    pub fn places(&self) -> &[Place] {
        match self {
            LessonFact::Link(ends, _) => ends,
            LessonFact::End(place, _)
            | LessonFact::Number(place, ..)
            | LessonFact::Visit(place, _)
            | LessonFact::Inside(place, _) => std::slice::from_ref(place),
        }
    }
}

impl Lesson {
    pub(super) const SOLVED: &str = "That solves it.";
    pub(super) const SEVERAL: &str = "No further step follows. The puzzle has more than one solution.";
    /// The name of a step that takes a guess.
    pub(super) const TRIAL: &str = "trial";

    /// How many steps come before any guess.
    pub fn sure_steps(&self) -> usize {
        self.steps.iter().take_while(|step| step.name != Self::TRIAL).count()
    }

    /// The puzzle after so many steps, with the last one's argument set apart.
    pub fn scene(&self, taken: usize) -> Scene {
        let (mut scene, steps) = (Scene::of(&self.rules), &self.steps[..taken.min(self.steps.len())]);
        let (mut filled, mut passed) = (Vec::new(), Vec::new());
        for &finding in steps.iter().flat_map(|step| &step.findings) {
            match finding {
                LessonFact::Link(link, true) => scene.show_links([(link, true)]),
                LessonFact::Link(link, false) => scene.cross_out(link),
                LessonFact::Number(place, number, true) => scene.write_in(place, number),
                LessonFact::Visit(place, false) if self.shaded.binary_search(&place).is_ok() => filled.push(place),
                LessonFact::Visit(place, true) => passed.push(place),
                LessonFact::End(..) | LessonFact::Number(..) | LessonFact::Visit(..) | LessonFact::Inside(..) => {}
            }
        }
        passed.into_iter().for_each(|place| scene.dot(place));
        let is_solved = taken >= self.steps.len() && self.ending == Self::SOLVED;
        let has_corners = self.rules.grid().is_some_and(Grid::is_of_corners);
        scene.fill_in(if is_solved {
            self.shaded.clone()
        } else if has_corners {
            Vec::new()
        } else {
            filled
        });
        let mut is_about = vec![false; self.rules.places()];
        steps.last().into_iter().flat_map(|step| &step.about).for_each(|&place| is_about[place] = true);
        scene.grey_out(is_about);
        scene
    }

    /// Each step on a numbered line, and then the ending.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let width = self.steps.len().to_string().len();
        let line =
            move |(step, number): (&LessonStep, usize)| format!("{number:width$}. {}: {}", step.name, step.words);
        self.steps.iter().zip(1..).map(line).chain([self.ending.into()])
    }
}
