//! Exact answers and pointed diagnostics for puzzles: Masyu, Sokoban, mazes, or a genre of your own.
//!
//! Text in the `.maze` language goes in; answers and diagnostics come out.
//!
//! ```
#![doc = include_str!("../examples/library.rs")]
//! ```

#![warn(missing_docs)]

mod analysis;
mod api;
mod budget;
mod cli;
mod compose;
mod diagnostic;
mod draw;
mod editing;
mod generate;
mod genres;
mod graph;
mod host;
mod interchange;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod kinds;
mod lsp;
mod model;
mod preview;
mod publish;
mod reasoning;
#[cfg(test)]
mod reference;
mod report;
mod rules;
mod settings;
mod solve;
mod source;
mod stress;
mod syntax;
mod watch;
mod words;

pub use api::{Options, solve};
pub use diagnostic::Severity;
pub use kinds::Verdict;
pub use kinds::record::{Location, PairedRoute, Puzzle};
pub use report::data::{Diagnostic, Place, Report};

/// The `maze` command, for its `main`. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
