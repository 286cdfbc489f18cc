//! How a maze and its answer are shown.

use num_bigint::BigUint;

use super::evidence::Evidence;
use super::{Maze, Time, clash, unsolvable};
use crate::budget::Bounds;
use crate::draw::Scene;
use crate::kinds::places;
use crate::kinds::routes;
use crate::kinds::{Answer, Asks, Presentation, Summary, record};
use crate::model::{Grid, Ground, Place, Route, Rules};
use crate::reasoning::{Lesson, LessonFact, LessonStep};
use crate::words;

impl Presentation for Maze {
    fn summary(&self, answer: &Answer, asks: Asks) -> Option<Summary> {
        let evidence @ Evidence { routes, .. } = answer.evidence()?;
        let found = evidence.account(self);
        let is_time_a_result =
            self.fixed_time().is_none() && (self.wants_shortest() || self.time == Some(Time::Longest));
        Some(Summary {
            gist: routes.gist(is_time_a_result),
            account: found.or_else(|| unsolvable::because(self, evidence)),
            solution: routes
                .route
                .as_ref()
                .map(|route| places::spell_route(self.asked(), route, 48))
                .filter(|it| !it.is_empty()),
            figures: evidence.figures(asks),
        })
    }

    fn progress(&self, answer: &Answer) -> Option<String> {
        let Bounds { best, most } = answer.evidence::<Evidence>()?.bounds?;
        Some(format!(
            "the longest found takes {}; none takes over {}",
            words::count(best, "second"),
            words::number(most)
        ))
    }

    fn record(&self, answer: &Answer, asks: Asks) -> Option<record::Puzzle> {
        let Evidence { routes, times, counts, rating, lesson, bounds, .. } = answer.evidence()?;
        let (route, counts) = (routes.route.as_ref(), counts.as_ref().filter(|_| asks.count && asks.times));
        let location = |place: Place| match &self.rules.ground {
            Ground::Grid(grid) => record::Location::Cell(place / grid.width(), place % grid.width()),
            Ground::Graph(graph) => record::Location::Node(graph.names()[place].clone()),
        };
        Some(record::Puzzle {
            start: route.filter(|_| !self.rules.has_pairs()).map(|route| location(route.start())),
            routes: route.filter(|_| self.rules.has_pairs()).map(|route| {
                let paths = self.rules.paired_letters(route).into_iter();
                paths.map(|(start, route)| record::PairedRoute { start: location(start), route }).collect()
            }),
            path: route.filter(|_| !self.rules.has_letters()).map(|route| route.places().map(location).collect()),
            times: times.as_ref().filter(|_| asks.times).map(|times| times.iter().map(|&time| time as usize).collect()),
            counts: counts
                .map(|counts| counts.iter().map(|(&time, count)| (time as usize, count.to_string())).collect()),
            steps: lesson.as_ref().map(|lesson| record_steps(lesson, location)),
            wrong_turns: rating.as_ref().filter(|_| asks.difficulty).and_then(|rating| rating.wrong_turns),
            bound: bounds.map(|bounds| bounds.most as usize),
            ..routes.record(self.asked(), asks.count)
        })
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.rules.grid().map(Grid::size_in_cells)
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let evidence = answer.and_then(Answer::evidence::<Evidence>);
        let mut scene = routes::scene(self.asked(), evidence.map(|evidence| &evidence.routes));
        if self.time.is_some() || self.is_endless() {
            scene.outline_cells();
        }
        evidence.iter().filter_map(|evidence| evidence.cause.as_ref()).for_each(|cause| cause.mark(&mut scene));
        scene.blame_cells(evidence.and_then(|it| it.clash.as_ref()).into_iter().flat_map(clash::culprits));
        scene
    }

    fn route<'a>(&'a self, answer: &'a Answer) -> Option<(&'a Rules, &'a Route)> {
        Some((self.asked(), answer.evidence::<Evidence>()?.routes.route.as_ref()?))
    }

    fn count<'a>(&self, answer: &'a Answer) -> Option<&'a BigUint> {
        answer.evidence::<Evidence>()?.routes.count.as_ref()
    }

    fn times<'a>(&self, answer: &'a Answer) -> Vec<(u64, Option<&'a BigUint>)> {
        match answer.evidence() {
            Some(Evidence { counts: Some(counts), .. }) => counts.iter().map(|(&time, it)| (time, Some(it))).collect(),
            Some(Evidence { times: Some(times), .. }) => times.iter().map(|&time| (time, None)).collect(),
            Some(Evidence { routes, .. }) => routes.route.iter().map(|route| (route.seconds(), None)).collect(),
            None => Vec::new(),
        }
    }
}

fn record_steps(lesson: &Lesson, location: impl Fn(Place) -> record::Location) -> Vec<record::StepRecord> {
    let fact = |finding: &LessonFact| {
        let (fact, number, holds) = match *finding {
            LessonFact::Link(_, holds) => ("link", None, holds),
            LessonFact::End(_, holds) => ("end", None, holds),
            LessonFact::Number(_, number, holds) => ("number", Some(number), holds),
            LessonFact::Visit(_, holds) => ("visit", None, holds),
            LessonFact::Inside(_, holds) => ("inside", None, holds),
        };
        record::Fact { fact, places: finding.places().iter().copied().map(&location).collect(), number, holds }
    };
    let step = |step: &LessonStep| record::StepRecord {
        name: step.name,
        text: step.words.clone(),
        clues: step
            .clues
            .iter()
            .map(|&cell| location(lesson.rules.grid().map_or(cell, |it| it.place_of_cell(cell))))
            .collect(),
        places: step.about.iter().copied().map(&location).collect(),
        facts: step.findings.iter().map(fact).collect(),
    };
    lesson.steps.iter().map(step).collect()
}
