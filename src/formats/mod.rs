//! Other tools' formats: judges' data in and out, and drawings and graphs in.

pub mod codevs;
mod edges;
mod hdu;
pub mod import;
pub mod judge;
pub mod leetcode;
mod recognise;
mod scanner;
mod stated;
pub mod write;

pub use self::scanner::Malformed;
pub use self::stated::Refusal;
