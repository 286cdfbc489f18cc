//! What a person who solves a board is told.

use super::{Board, grid_of};
use crate::budget::{Budget, Stop};
use crate::draw::Scene;
use crate::kinds::{Answer, Assignment, Brief, Instruction, Presentation, Reply, Verdict, brief};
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
            features: words::those([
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

    fn assignment<'a>(&'a self, answer: &'a Answer, _: &Budget) -> Result<Option<Assignment<'a>>, Stop> {
        const METHOD: &str = "One way leads to the start. The ways into any other square are the ways into the square \
                              above it and the square to its left, added up.";
        let Some(count) = Presentation::count(self, answer) else { return Ok(None) };
        let mut hints = vec![(METHOD.into(), Vec::new())];
        if let Scene::Grid(solved) = self.scene(Some(answer)) {
            let ways = Vec::from_iter(solved.numbers.into_iter().enumerate());
            let row = |(number, ways): (usize, &[_])| (format!("These are the ways into row {number}."), ways.to_vec());
            hints.extend(ways.chunks(solved.width).enumerate().map(row));
        }
        Ok(Some(Assignment::Reply(Reply { right: count.to_string(), choices: Vec::new(), hints })))
    }
}
