//! Placements of knights that keep apart, cover a board, or both. `docs/solvers.md` explains the methods.

mod board;
mod closures;
mod covers;
mod fewest;
mod formulas;
mod local;
mod matching;
mod packing;
mod placer;
mod relaxation;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

pub use self::placer::{KnightRule, Placement, Placer};
