use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::model::{Cell, End, Grid, Ground, Moves, Numbers, Route, Side, Start, Visit, Walk};

/// Every route, by trying every move.
fn routes(rules: &Rules) -> Vec<Route> {
    fn extend(rules: &Rules, walk: &mut Walk<'_>, found: &mut Vec<Route>) {
        if walk.may_stop() {
            found.extend(walk.finish());
        }
        for step in rules.steps(walk.state(), walk).collect::<Vec<_>>() {
            let undo = walk.take(step);
            extend(rules, walk, found);
            walk.undo(undo);
        }
    }
    let (mut found, mut walk) = (Vec::new(), Walk::new(rules));
    for beginning in rules.beginnings() {
        let undo = walk.take(beginning);
        extend(rules, &mut walk, &mut found);
        walk.undo(undo);
    }
    found
}

/// A small puzzle with any ends, and perhaps numbers along one of its routes.
fn random_rules(random: &mut Rng) -> Option<Rules> {
    let (moves, height, width) = match random.u8(..6) {
        0 => (Moves::king(), 3, random.usize(3..5)),
        1 => (Moves::knight(), random.usize(3..5), 5),
        _ => (Moves::Sides, random.usize(3..6), random.usize(4..7)),
    };
    let area = height * width;
    let mut grid = Grid::new(width, vec![Cell::Floor; area], Vec::new());
    let [start, door] = [(); 2].map(|()| random.usize(..area));
    for _ in 0..random.usize(..4) + usize::from(moves == Moves::king()) {
        grid.set(random.usize(..area), Cell::Wall, 0);
        let cell = grid.pos(random.usize(..area - width));
        grid.set_thin_wall(Side { cell, is_below: true }, random.bool());
    }
    let start = if random.u8(..4) == 0 && area <= 20 { Start::Anywhere } else { Start::At(start) };
    let end = [End::Start, End::Anywhere, End::Doors(vec![door])][random.usize(..3)].clone();
    let visit = Visit { all: true, ..Visit::default() };
    let rules = Rules { moves, visit, ..Rules::new(Ground::Grid(grid), start, end) };
    let route = random.choice(routes(&rules)).filter(|_| start != Start::At(door))?;
    let numbers = [None, Some(Numbers::Order), Some(Numbers::Steps).filter(|_| !rules.is_loop())][random.usize(..3)];
    let stops = route.places().zip(1..).take(route.places().len() - 1);
    let clues: Vec<(Place, u32)> = stops.filter(|_| numbers.is_some() && random.u8(..5) == 0).collect();
    let numbered = rules.with_grid(|grid| clues.iter().for_each(|&(place, step)| grid.set(place, Cell::Number, step)));
    Some(Rules { numbers, ..numbered })
}

fn holds(fact: Conclusion, reasoning: &Reasoning, route: &Route) -> bool {
    let places: Vec<Place> = route.places().collect();
    match fact {
        Conclusion::Number(place, number, is_so) => (places[number - 1] == place) == is_so,
        Conclusion::Link(link, is_so) => match reasoning.link(link) {
            (one, Some(other)) => places.windows(2).any(|it| it == [one, other] || it == [other, one]) == is_so,
            (end, None) => [route.start(), route.end()].contains(&end) == is_so,
        },
    }
}

#[test]
fn every_step_is_true_of_every_solution() {
    let (mut tiers, mut solved) = (BTreeSet::new(), 0);
    for seed in 0..2500 {
        let Some(rules) = random_rules(&mut Rng::with_seed(seed)) else { continue };
        let (all, budget) = (routes(&rules), Budget::unlimited());
        let reasoning = Reasoning::of(&rules, Tier::WhatIf, &budget).unwrap().unwrap_or_else(|| panic!("seed {seed}"));
        for step in &reasoning.steps {
            let is_true = step.facts.iter().all(|&fact| all.iter().all(|route| holds(fact, &reasoning, route)));
            assert!(is_true, "seed {seed}: {step:?}");
            tiers.insert(step.tier());
        }
        if reasoning.is_solved() {
            let links = |route: &Route| {
                let pairs = route.places().zip(route.places().skip(1));
                pairs.map(|(one, other)| (one.min(other), one.max(other))).collect::<BTreeSet<_>>()
            };
            assert_eq!(all.iter().map(links).collect::<BTreeSet<_>>().len(), 1, "seed {seed}");
            // The hardest tier that was used is needed.
            let easier = [Tier::Forced, Tier::Whole, Tier::Colours].into_iter().rfind(|&it| it < reasoning.hardest());
            let with = |tier| Reasoning::of(&rules, tier, &budget).unwrap().unwrap();
            assert!(easier.is_none_or(|tier| !with(tier).is_solved()), "seed {seed}");
            solved += 1;
        }
    }
    assert!(tiers.len() == 4 && solved > 150, "{tiers:?}, {solved}");
}

#[test]
fn numbers_run_on_past_one_word_of_candidates() {
    let snake = |step: usize| step / 12 * 12 + if (step / 12).is_multiple_of(2) { step % 12 } else { 11 - step % 12 };
    let mut grid = Grid::new(12, vec![Cell::Floor; 144], Vec::new());
    (0..144)
        .filter(|step| [0, 11].contains(&(step % 12)))
        .for_each(|it| grid.set(snake(it), Cell::Number, it as u32 + 1));
    let visit = Visit { all: true, ..Visit::default() };
    let rules = Rules {
        numbers: Some(Numbers::Steps),
        visit,
        ..Rules::new(Ground::Grid(grid), Start::Anywhere, End::Anywhere)
    };
    let reasoning = Reasoning::of(&rules, Tier::Forced, &Budget::unlimited()).unwrap().unwrap();
    let route = rules.follow((0..144).map(snake)).unwrap();
    assert!(
        reasoning.is_solved()
            && reasoning.steps.iter().flat_map(|it| &it.facts).all(|&it| holds(it, &reasoning, &route))
    );
}
