//! Local search: methods that make one route out of another. They find routes, and prove nothing about times.

pub mod absorb;
pub mod alternatives;
pub mod cover;
pub mod detours;
pub mod leap;
