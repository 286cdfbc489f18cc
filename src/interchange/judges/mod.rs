//! The contest judges' formats, in and out.

pub mod codevs;
mod format;
mod hdu;
pub mod leetcode;
pub(super) mod scanner;
mod stated;

pub use self::format::{JudgeCase, JudgeCases, JudgeFormat};
pub use self::stated::Unstated;
