//! Hidato and Numbrix with no other rule. Each place has one step and each step one place, which is all that needs
//! saying: without links, the formula is a fraction of the size.

use super::formula::Formula;
use super::links;
use super::steps::{Layer, Steps, literal};
use crate::budget::{Budget, Stop};
use crate::graph::Adjacency;
use crate::model::{Feature, Features, Numbers, Route, Rules};
use crate::rules::Literal;

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Steps, VisitAll, ThinWalls, MissingLink, FreeStart, FreeEnd, Leaps, Arrows])
};

pub struct StepNumbering<'a> {
    rules: &'a Rules,
    formula: Formula<'a>,
    layers: Vec<Layer>,
}

impl<'a> StepNumbering<'a> {
    /// `None` unless the steps are stated to the end of a route that visits everything.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let suits = rules.numbers == Some(Numbers::Steps) && rules.visit.all && rules.keeps_to(SUPPORTED);
        let Some(grid) = rules.grid().filter(|_| suits) else { return Ok(None) };
        let mut crossings = links::crossings(rules, true, budget)?;
        let steps = Steps::new(rules, grid, &mut crossings, budget)?;
        if !steps.are_whole {
            return Ok(None);
        }
        let mut formula = Formula::new(budget)?;
        let (layers, mut steps_of) = (steps.literals(&mut formula)?, vec![Vec::new(); grid.area()]);
        let onward = Adjacency::from_pairs(grid.area(), crossings.iter().map(|it| (it.from, it.to)));
        let back = Adjacency::from_pairs(grid.area(), crossings.iter().map(|it| (it.to, it.from)));
        for (step, layer) in layers.iter().enumerate() {
            formula.one_of(&Vec::from_iter(layer.iter().map(|it| it.1)), Literal::TRUE);
            for &(place, is_there) in layer {
                steps_of[place].push(is_there);
                // Placing a step decides far more than ruling one out.
                formula.prefer(is_there);
                for (ways, adjacent) in [(&onward, layers.get(step + 1)), (&back, layers[..step].last())] {
                    let Some(adjacent) = adjacent else { continue };
                    formula.clause(ways.of(place).iter().map(|&next| literal(adjacent, next)).chain([!is_there]));
                }
                formula.account()?;
            }
        }
        for place in rules.required() {
            formula.one_of(&steps_of[place], Literal::TRUE);
            formula.account()?;
        }
        Ok(Some(Self { rules, formula, layers }))
    }

    /// A route that is neither `besides` nor any that was passed so before.
    pub fn solve(&mut self, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        if let Some(route) = besides {
            self.formula.clause(self.layers.iter().zip(route.places()).map(|(layer, place)| !literal(layer, place)));
        }
        let is_solved = self.formula.solve(&[])?;
        let places = self.layers.iter().filter_map(|layer| layer.iter().find(|it| self.formula.is_true(it.1)));
        Ok(is_solved.then(|| self.rules.follow(places.map(|it| it.0)).expect("a numbering keeps the rules")))
    }
}
