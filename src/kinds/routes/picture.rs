//! The picture of an answer about routes.

use super::evidence::Routes;
use crate::budget::Budget;
use crate::draw::Scene;
use crate::kinds::obstacles::{Obstacle, Reach};
use crate::model::{Place, Rules};
use crate::solve::Reason;

/// The ground, with the route or with what stands in the way of one.
pub fn scene(rules: &Rules, routes: Option<&Routes>) -> Scene {
    let mut scene = Scene::of(rules);
    let Some(routes) = routes else { return scene };
    routes.route.iter().chain(&routes.best_so_far).for_each(|route| scene.show_route(rules, route));
    match (&routes.reason, rules.grid().zip(rules.fixed_start())) {
        (Some(Reason::TooFar { shortest }), _) => scene.show_route(rules, shortest),
        (Some(Reason::Parity { .. }), Some((grid, start))) => {
            let colour = |place: Place| (grid.pos(place).row + grid.pos(place).column) % 2;
            scene.shade((0..grid.area()).map(|place| colour(place) != colour(start)).collect());
        }
        (Some(Reason::WalledOff), _) => {
            if let Ok(reach) = Reach::new(rules, &Budget::unlimited()) {
                scene.shade((0..rules.places()).map(|place| !reach.reaches(place)).collect());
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
