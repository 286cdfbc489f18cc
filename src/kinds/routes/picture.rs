//! The picture of an answer about routes.

use super::evidence::Routes;
use crate::budget::Budget;
use crate::draw::Scene;
use crate::kinds::obstacles::{Obstacle, Reach};
use crate::kinds::places::name;
use crate::model::{Place, Route, Rules};
use crate::rules::History;
use crate::solve::Reason;
use crate::words;

/// How things stand part of the way along a route.
pub struct Moment {
    pub scene: Scene,
    /// How many moves have been made.
    pub number: usize,
    pub at: Place,
    pub words: String,
}

impl Moment {
    /// After so many moves, or else after the last.
    pub fn of(rules: &Rules, route: &Route, number: usize) -> Self {
        let (last, moves) = (route.places().len() - 1, rules.steps_of(route).take(number).map(|(_, step)| step));
        let steps = Vec::from_iter(rules.begin(route.start()).into_iter().chain(moves));
        let (mut scene, number) = (Scene::of(rules), number.min(last));
        scene.show_walk(rules, &steps, route.history());
        let (at, seconds) = (steps[number].state.at, steps.iter().map(|step| step.seconds).sum::<u64>());
        let which = match number {
            0 => format!("Before {}", words::count(last, "move")),
            _ => format!("Move {} of {}", words::number(number), words::number(last)),
        };
        let time = (seconds != number as u64).then(|| format!(", after {}", words::count(seconds, "second")));
        let (time, kept) = (time.unwrap_or_default(), kept_values(route.history(), number));
        Self { scene, number, at, words: format!("{which}: at {}{time}.{kept}", name(rules, at)) }
    }
}

/// A sentence to follow another, or nothing if nothing is kept.
pub(super) fn kept_values(history: Option<&History>, stop: usize) -> String {
    let values =
        history.into_iter().flat_map(|it| it.spelled(stop)).map(|(name, value)| format!("`{name}` is {value}"));
    Some(words::list(values, "and")).filter(|it| !it.is_empty()).map(|it| format!(" Now {it}.")).unwrap_or_default()
}

/// The ground, with the route or with what stands in the way of one.
pub fn scene(rules: &Rules, routes: Option<&Routes>) -> Scene {
    let mut scene = Scene::of(rules);
    let Some(routes) = routes else { return scene };
    routes.route.iter().chain(&routes.best_so_far).for_each(|route| scene.show_route(rules, route));
    match (&routes.reason, rules.grid().zip(rules.fixed_start())) {
        (Some(Reason::TooFar { shortest }), _) => scene.show_route(rules, shortest),
        (Some(Reason::Parity { .. }), Some((grid, start))) => {
            scene.grey_out((0..grid.area()).map(|place| grid.is_dark(place) != grid.is_dark(start)).collect());
        }
        (Some(Reason::WalledOff), _) => {
            if let Ok(reach) = Reach::new(rules, &Budget::unlimited()) {
                scene.grey_out((0..rules.places()).map(|place| !reach.reaches(place)).collect());
            }
            for &obstacle in routes.blockages.iter().take(1).flat_map(|first| first.obstacles.iter().flatten()) {
                match obstacle {
                    Obstacle::ThinWall(side) => scene.blame_sides([side]),
                    Obstacle::OneWay(_) => {}
                    Obstacle::Place(at)
                    | Obstacle::Arrow(at)
                    | Obstacle::Turn(at)
                    | Obstacle::Ice(at)
                    | Obstacle::Lock(at)
                    | Obstacle::BarredTwin(at) => scene.blame([at]),
                }
            }
        }
        _ => {}
    }
    scene
}
