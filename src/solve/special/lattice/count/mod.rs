//! Methods that count routes without listing them.

pub mod near_shortest;
pub mod sweep;
