//! How a board and its answer are shown.

use num_bigint::BigUint;

use super::{Board, grid_of};
use crate::budget::Budget;
use crate::draw::Scene;
use crate::kinds::routes::{self, Routes};
use crate::kinds::{Answer, Asks, Presentation, Summary, record};
use crate::model::MAX_SIDE;
use crate::solve::pawn;
use crate::words;

impl Presentation for Board {
    fn summary(&self, answer: &Answer, _: Asks) -> Option<Summary> {
        let routes: &Routes = answer.evidence()?;
        let count = routes.count.as_ref().filter(|_| routes.route.is_some());
        let account = count.map_or("the pawn cannot get through".into(), |count| words::count(count, "route"));
        Some(Summary { gist: routes.gist(false), account: Some(account), ..Summary::default() })
    }

    fn record(&self, answer: &Answer, _: Asks) -> Option<record::Puzzle> {
        // Spelling a route takes only the width, so a large open board is not laid out again.
        Some(answer.evidence::<Routes>()?.record(&self.corner(2, MAX_SIDE), true))
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some(self.dimensions())
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        const MOST_DIGITS: usize = 7;
        let (rules, mut numbers) = (self.rules(), Vec::new());
        let mut scene = routes::scene(&rules, answer.and_then(Answer::evidence));
        if answer.is_some() && rules.places() <= 1024 {
            let _ = pawn::each_cell(grid_of(&rules), &Budget::unlimited(), |_, ways| numbers.push(ways.to_string()));
        }
        if let Scene::Grid(cells) = &mut scene
            && numbers.iter().all(|number| number.len() <= MOST_DIGITS)
        {
            cells.numbers = numbers;
        }
        scene
    }

    fn count<'a>(&self, answer: &'a Answer) -> Option<&'a BigUint> {
        answer.evidence::<Routes>()?.count.as_ref()
    }
}
