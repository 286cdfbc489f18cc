//! What the kinds with grids share: places in the text, the author's route, blame, and expectations.

mod authors_route;
mod blame;
mod cells;
mod changes;
mod evidence;
mod expectation;
mod faults;
mod obstacles;
mod orientation;
mod places;
mod rivals;
mod sharing;
mod walking;

pub use self::authors_route::AuthorsRoute;
pub use self::cells::{describe_place, distances, idle_knights, neighbours, scene};
pub use self::changes::Change;
pub use self::evidence::Routes;
pub use self::expectation::{Expect, Review, despite, expect_instead, not_met};
pub use self::obstacles::{Blockage, Obstacle, Reach};
pub use self::orientation::{CellCode, least_cells, least_orientation};
pub use self::places::{Finder, name, spell_route};
pub use self::rivals::FIGURE;
pub use self::sharing::{pair, shared};
pub use self::walking::walk;
