//! The solvers. They know models, never text. `docs/solvers.md` explains their methods.

mod alternation;
#[cfg(test)]
pub mod brute;
mod constraints;
mod count_table;
mod covering;
mod deduce;
mod ending;
mod method;
#[cfg(test)]
pub mod mixtures;
#[cfg(test)]
mod pinned;
mod race;
mod search;
mod solver;
mod special;
mod states;
mod traps;

pub use self::constraints::{Clash, Rerouter, miscalculation};
pub use self::deduce::{Obstruction, obstruction};
pub use self::method::Stoppage;
pub use self::solver::{Reason, Solver, all_routes, clash, is_plain, usable_places, wrong_turns};
pub use self::special::{chase, knights, pawn};
pub use self::states::moves::dead_cells;
pub use self::traps::trap;
#[cfg(test)]
pub use self::{method::Method, states::moves::savings::Saving};
