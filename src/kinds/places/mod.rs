//! A puzzle's places, for every kind: where each is written, what is said of it, and how a grid is changed or turned.

mod changes;
mod describing;
mod orientation;
mod written;

pub use self::changes::Change;
pub use self::describing::{describe_place, distances, idle_knights, neighbours};
pub use self::orientation::{CellCode, least_cells, least_orientation};
pub use self::written::{Finder, name, spell, spell_route};
