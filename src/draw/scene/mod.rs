//! What is to be shown of a puzzle and of its answer.

mod clues;
mod edges;
mod game;
mod grid;
mod overlay;
mod stages;
mod things;
mod tracing;

pub use self::clues::glyph;
pub(super) use self::clues::standing_alone;
pub(super) use self::edges::EdgeScene;
pub use self::game::GraphScene;
pub use self::grid::{GridScene, Role};
pub(super) use self::overlay::{Arrival, Overlay};
pub(super) use self::stages::Stage;
pub use self::stages::Stages;
pub(super) use self::tracing::{Stretch, Tracing, Waypoint};
use crate::budget::{Budget, EXTRA};
use crate::model::{Clue, Grid, Ground, Journey, Place, Route, Rules, Side, Step};
use crate::rules::{Halt, History};

pub enum Scene {
    Grid(GridScene),
    /// A route on a grid, in several pictures.
    Stages(Stages),
    /// A maze of edges.
    Edges(EdgeScene),
    /// A game.
    Graph(GraphScene),
}

/// The kept values at the start, if any is shown and they are soon worked out. They may be where no mark is written.
fn outset(rules: &Rules) -> Option<History> {
    let has_show = rules.mechanics()?.has_show();
    let (start, budget) = (rules.fixed_start().filter(|_| has_show)?, Budget::unlimited());
    budget.extra(EXTRA, || {
        let mut journey = Journey::new(rules, &budget)?;
        Ok(journey.begin(start).ok().and_then(|_| journey.history()))
    })?
}

impl Scene {
    /// The puzzle, with nothing of its answer.
    pub fn of(rules: &Rules) -> Self {
        match &rules.ground {
            Ground::Grid(grid) => {
                let mut scene = GridScene::new(rules, grid);
                scene.show_things(outset(rules).as_ref(), 0);
                Scene::Grid(scene)
            }
            Ground::Graph(graph) => Scene::Edges(EdgeScene::new(rules, graph)),
        }
    }

    /// Shows this route, in place of any other, over the puzzle as it starts.
    pub fn show_route(&mut self, rules: &Rules, route: &Route) {
        if let Some(overlay) = self.overlay() {
            overlay.show_route(rules, route);
        }
        if let Scene::Grid(scene) = self {
            scene.show_things(route.history(), route.places().len() - 1);
        }
        self.show_shading(rules, route);
    }

    /// Shows the cells that `shade` asks for, unless that is too much work.
    pub fn show_shading(&mut self, rules: &Rules, route: &Route) {
        if let Scene::Grid(scene) = self {
            let budget = Budget::unlimited();
            scene.filled = budget.extra(EXTRA, || rules.shaded(route, &budget).map_err(Halt::stop)).unwrap_or_default();
        }
    }

    /// Shows these cells as `shade` does.
    pub fn fill_in(&mut self, mut cells: Vec<usize>) {
        if let Scene::Grid(scene) = self {
            cells.sort_unstable();
            scene.filled = cells;
        }
    }

    /// Shows a route that is still being walked, and things as it leaves them. The first of its `steps` is the beginning.
    pub fn show_walk(&mut self, rules: &Rules, steps: &[Step], history: Option<&History>) {
        if let Some(overlay) = self.overlay() {
            overlay.show_walk(rules, steps);
        }
        if let Scene::Grid(scene) = self {
            scene.show_things(history.filter(|_| !steps.is_empty()), steps.len().saturating_sub(1));
            scene.catch_up();
        }
    }

    /// For print, where a route that comes back on itself or moves things cannot be followed in one picture.
    pub fn in_stages(&self) -> Option<Self> {
        let Scene::Grid(scene) = self else { return None };
        let mut stages = scene.stages()?;
        Some(match stages.stages.len() {
            1 if stages.left_out == 0 => Scene::Grid(stages.stages.pop()?.scene),
            _ => Scene::Stages(stages),
        })
    }

    /// Shows the links that solutions use, each with whether all of them do.
    pub fn show_links(&mut self, links: impl IntoIterator<Item = ([Place; 2], bool)>) {
        if let Some(overlay) = self.overlay() {
            overlay.links.extend(links);
        }
    }

    /// Gives a cell these marks, in place of those that it shows.
    pub fn show_marks(&mut self, cell: usize, marks: u64) {
        if let Scene::Grid(scene) = self
            && let Some(mut clues) = scene.clues().cloned()
        {
            clues.set(cell, Clue { marks, ..clues.at(cell) });
            scene.shown = Some(clues.into());
        }
    }

    /// Makes faint what stands in these cells.
    pub fn fade(&mut self, places: impl IntoIterator<Item = Place>) {
        if let Some(overlay) = self.overlay() {
            overlay.faded.extend(places);
        }
    }

    /// The grid that it shows, if it shows one.
    pub fn grid(&self) -> Option<&Grid> {
        if let Scene::Grid(scene) = self { Some(&scene.grid) } else { None }
    }

    /// Whether it shows a walk by hand on a grid, which may not have begun.
    pub fn is_being_walked(&self) -> bool {
        matches!(self, Scene::Grid(scene) if scene.overlay.is_unfinished)
    }

    /// Its nodes' names, if it shows a graph.
    pub fn names(&self) -> &[String] {
        match self {
            Scene::Grid(_) | Scene::Stages(_) => &[],
            Scene::Edges(scene) => scene.graph.names(),
            Scene::Graph(scene) => &scene.game.names,
        }
    }

    /// Sets apart the places that an argument is about: the dark squares, or what the start cannot reach.
    pub fn grey_out(&mut self, places: Vec<bool>) {
        if let Some(overlay) = self.overlay() {
            overlay.greyed = places;
        }
    }

    /// Points at places that stand in the way of a route, besides any that are blamed already.
    pub fn blame(&mut self, places: impl IntoIterator<Item = Place>) {
        if let Some(overlay) = self.overlay() {
            overlay.blamed.extend(places);
        }
    }

    /// The same for cells, which among corners are not places.
    pub fn blame_cells(&mut self, cells: impl IntoIterator<Item = usize>) {
        match self {
            Scene::Grid(scene) if scene.is_of_corners() => scene.blamed_between.extend(cells),
            _ => self.blame(cells),
        }
    }

    /// The same for thin walls.
    pub fn blame_sides(&mut self, sides: impl IntoIterator<Item = Side>) {
        if let Scene::Grid(scene) = self {
            scene.blamed_sides.extend(sides);
        }
    }

    /// Shows that no solution uses a link.
    pub fn cross_out(&mut self, link: [Place; 2]) {
        if let Some(overlay) = self.overlay() {
            overlay.crossed_out.push(link);
        }
    }

    /// Shows that every solution passes a place, unless a link or a clue is drawn there.
    pub fn dot(&mut self, place: Place) {
        let is_bare = self.grid().is_none_or(|it| it.is_of_corners() || it.clue(place) == Default::default());
        if let Some(overlay) = self.overlay().filter(|it| is_bare && it.links.keys().all(|link| !link.contains(&place)))
        {
            overlay.dotted.push(place);
        }
    }

    /// Writes a number in an empty cell, as a solver would.
    pub fn write_in(&mut self, place: Place, number: usize) {
        if let Scene::Grid(scene) = self {
            scene.numbers.resize(scene.roles.len(), String::new());
            scene.numbers[place] = number.to_string();
        }
    }

    /// For a puzzle whose moves are counted, even between thin walls.
    pub fn outline_cells(&mut self) {
        if let Scene::Grid(scene) = self {
            scene.has_outlines = true;
        }
    }

    /// Leaves it to the reader to find the cells that knights attack, as far as the knights are in the picture.
    pub fn hide_attacks(&mut self) {
        let Scene::Grid(scene) = self else { return };
        scene.hides_attacks = true;
        for place in 0..scene.roles.len() {
            if scene.roles[place] == Role::Attacked && !scene.shows_attack(place) {
                scene.roles[place] = Role::Floor;
            }
        }
    }

    /// The puzzle with the first route, marked where the second does otherwise.
    pub fn contrasting(rules: &Rules, [route, other]: [&Route; 2]) -> Self {
        let mut scene = Self::of(rules);
        scene.show_route(rules, route);
        if let Some(overlay) = scene.overlay() {
            overlay.contrast(rules, other);
        }
        scene
    }

    fn overlay(&mut self) -> Option<&mut Overlay> {
        match self {
            Scene::Grid(scene) => Some(&mut scene.overlay),
            Scene::Edges(scene) => Some(&mut scene.overlay),
            Scene::Graph(_) | Scene::Stages(_) => None,
        }
    }
}
