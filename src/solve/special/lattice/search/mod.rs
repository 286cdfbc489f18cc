//! Methods that try every route, depth first.

pub mod backtracking;
pub mod bitboard;
