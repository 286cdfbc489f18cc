//! Any mixture of the rules can be drawn, within the room that it is given.

use fastrand::Rng;
use unicode_width::UnicodeWidthStr;

use crate::draw::terminal::{self, Canvas};
use crate::draw::{Scene, svg};
use crate::model::{Route, Rules, Step, Walk};
use crate::solve::mixtures;

/// The last route that a random walk made, if it made any.
fn wander(rules: &Rules, random: &mut Rng) -> Option<Route> {
    let (mut walk, mut route, mut steps) = (Walk::new(rules), None, Vec::<Step>::from_iter(rules.beginnings()));
    while walk.stops().len() < 14
        && let Some(step) = random.choice(steps)
    {
        walk.take(step);
        route = walk.finish().ok().or(route);
        steps = rules.steps(walk.state(), &walk).collect();
    }
    route
}

fn assert_fits(picture: &str, canvas: Canvas, seed: u64) {
    let fits = picture.lines().count() <= canvas.rows && picture.lines().all(|line| line.width() <= canvas.columns);
    assert!(fits, "seed {seed} overflows {canvas:?}:\n{picture}");
}

#[test]
fn every_mixture_draws_and_two_routes_are_told_apart() {
    let (roomy, mut compared) = (Canvas::plain(200, 60), 0);
    for seed in 0..2000 {
        let (rules, random) = (mixtures::rules(seed), &mut Rng::with_seed(seed));
        let routes: Vec<Route> = (0..12).filter_map(|_| wander(&rules, random)).collect();
        let cramped = Canvas::plain(random.usize(..60), random.usize(..16));
        let mut scene = Scene::of(&rules);
        routes.first().into_iter().for_each(|route| scene.show_route(&rules, route));
        if seed % 3 == 0 {
            scene.grey_out((0..rules.places()).map(|_| random.bool()).collect());
            scene.blame([random.usize(..rules.places())]);
            scene.blame_sides(rules.grid().and_then(|grid| grid.thin_walls().next()));
        }
        let page = svg::Drawing::of(&scene).into_group().into_string();
        assert!(!page.contains("NaN") && !page.contains("inf"), "seed {seed}: {page}");
        assert_fits(&terminal::draw(&scene, roomy).expect("there is room").join("\n"), roomy, seed);
        assert_fits(&terminal::draw(&scene, cramped).unwrap_or_default().join("\n"), cramped, seed);
        if let Some(stages) = scene.in_stages() {
            assert!(!svg::Drawing::of(&stages).into_group().into_string().contains("NaN"), "seed {seed}");
            assert_fits(&terminal::draw(&stages, roomy).expect("there is room").join("\n"), roomy, seed);
            assert_fits(&terminal::draw(&stages, cramped).unwrap_or_default().join("\n"), cramped, seed);
        }
        if let Some(rival) = routes.iter().find(|&it| rules.drawing_of(it) != rules.drawing_of(&routes[0])) {
            let both = terminal::compare(&rules, [&routes[0], rival], roomy).expect("there is room");
            let (pictures, _key) = both.rsplit_once('\n').unwrap();
            assert!(pictures.contains(|it| "(━┃╹╻╸┛┓┫╺┗┏┣┻┳╋".contains(it)), "seed {seed} has no mark:\n{both}");
            assert_fits(&terminal::compare(&rules, [&routes[0], rival], cramped).unwrap_or_default(), cramped, seed);
            compared += 1;
        }
    }
    assert!(compared > 400, "only {compared} mixtures had two routes");
}
