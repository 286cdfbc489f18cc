//! Exact answers and pointed diagnostics for maze, board and graph puzzles.

mod analysis;
mod budget;
mod cli;
mod diagnostic;
mod draw;
mod grid;
mod host;
mod puzzles;
mod report;
mod routes;
mod settings;
mod source;
mod syntax;
mod watch;
mod words;

/// The `maze` command, for its `main`. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
