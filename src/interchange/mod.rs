//! Other tools' formats: judges' data in and out, and drawings and graphs in.

pub mod drawings;
mod graphs;
pub mod import;
pub mod judges;
mod malformed;
mod recognise;
pub mod write;

pub use self::malformed::Malformed;
