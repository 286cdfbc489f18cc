//! What a person who solves a board is told.

use super::{Board, grid_of};
use crate::kinds::{Answer, Brief, Instruction, Presentation, Verdict, brief};
use crate::model::Cell;
use crate::reasoning::{Grade, Rating};
use crate::words;

impl Instruction for Board {
    fn brief(&self) -> Brief {
        let rules = self.rules();
        let grid = grid_of(&rules);
        Brief {
            genre: "board".into(),
            heading: "Counting ways".into(),
            rules: ["Start at the black dot, and finish at a door.", "Step only right or down, one square at a time."]
                .map(String::from)
                .into(),
            features: brief::those([
                (grid.has_cell(|cell| cell == Cell::Wall), brief::WALLS),
                (grid.has_thin_walls(), brief::THIN_WALLS),
                (grid.knights().next().is_some(), brief::KNIGHTS),
                (grid.has_outside_knight(), brief::CROSSES),
                (rules.doors().len() > 1, brief::FIRST_DOOR),
            ]),
            question: "How many different ways are there?".into(),
            blank: Some("Ways"),
        }
    }

    fn key(&self, answer: &Answer) -> String {
        Presentation::count(self, answer).map(|count| format!("{}.", words::count(count, "way"))).unwrap_or_default()
    }

    /// Its sums are the work, and they grow with the count.
    fn rating(&self, answer: &Answer) -> Option<Rating> {
        let digits = Presentation::count(self, answer).filter(|_| answer.verdict == Verdict::Yes)?.to_string().len();
        Some(Rating::new(Grade::by(digits, [3, 5]), format!("the count has {}", words::count(digits, "digit"))))
    }
}
