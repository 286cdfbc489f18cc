//! What mazes and boards share: the author's route, the evidence about routes, and holding that against `expect`.

mod authors_route;
mod evidence;
mod expectation;
pub(super) mod faults;
mod picture;
mod rivals;
mod sharing;
mod walking;

pub use self::authors_route::AuthorsRoute;
pub use self::evidence::{Routes, expectation};
pub use self::expectation::{Expect, Review, despite, expect_instead, not_met};
pub use self::picture::{Moment, scene};
pub use self::rivals::FIGURE;
pub use self::sharing::{pair, shared};
pub use self::walking::{Deadline, walk};
