//! What stands between the start and a place that no route reaches.

mod blame;
mod reach;

pub use self::reach::{Blockage, Obstacle, Reach};
