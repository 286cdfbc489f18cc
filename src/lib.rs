//! Exact answers and pointed diagnostics for maze, board and graph puzzles.
//!
//! Text in the `.maze` language goes in; answers and diagnostics come out.
//!
//! ```
//! use mazewatch::{Options, Verdict};
//!
//! let text = "maze corner {\n time 2\n grid {\n S.\n .D\n }\n}";
//! let report = mazewatch::solve(text, &Options::default().count(true));
//!
//! assert_eq!(report.puzzles[0].answer, Verdict::Yes);
//! assert_eq!(report.puzzles[0].count.as_deref(), Some("2"));
//! assert!(report.diagnostics.is_empty());
//! ```

#![warn(missing_docs)]

mod analysis;
mod api;
mod budget;
mod cli;
mod diagnostic;
mod draw;
mod grid;
mod host;
#[cfg(any(test, fuzzing))]
pub mod laws;
mod lsp;
mod puzzles;
mod report;
mod routes;
mod settings;
mod source;
mod syntax;
mod watch;
mod words;

pub use api::{Options, solve};
pub use diagnostic::Severity;
pub use puzzles::Verdict;
pub use report::data::{Diagnostic, Place, Puzzle, Report};

/// The `maze` command, for its `main`. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
