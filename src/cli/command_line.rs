//! The whole command line, as clap reads it: the commands, and the flags that they all take.

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::arguments::Memory;
use super::check::Check;
use super::export::Export;
use super::fmt::Fmt;
use super::generate::Generate;
use super::import::Import;
use super::judge::Judge;
use super::list::List;
use super::render::Render;
use super::solve::Solve;
use super::stress::{hunt::Stress, suite::Suite, trial::Trial};
use super::watch::Watch;

/// Solve, check, generate and publish puzzles: Masyu, Sokoban, mazes, or a genre of your own
#[derive(Parser)]
#[command(name = "maze", version, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    pub color: ColorChoice,
}

impl Arguments {
    /// Ends the process after help or a usage error. Those come before the flags are read, so `--color` is found first.
    pub fn read() -> Self {
        let words: Vec<_> = std::env::args_os().collect();
        let flags = || words.iter().map(|word| word.to_str().unwrap_or_default()).take_while(|&word| word != "--");
        let values = flags().zip(flags().skip(1).chain([""])).filter_map(|(flag, next)| match flag {
            "--color" => Some(next),
            _ => flag.strip_prefix("--color="),
        });
        let colour = values.last().and_then(|value| value.parse().ok()).unwrap_or_default();
        let matches = Self::command().color(colour).get_matches_from(&words);
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer each puzzle, with its route or the reason that it has none
    Solve(Solve),
    /// Solve again on every save
    Watch(Watch),
    /// Report only what is wrong
    Check(Check),
    /// Print a table of the puzzles, with their genres, answers and grades
    List(List),
    /// Put files in the one layout
    Fmt(Fmt),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for the editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
        /// Serve the preview on this port, at an address that outlives a restart
        #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
        port: Option<u16>,
        #[command(flatten)]
        memory: Memory,
    },
    /// Turn a judge's input into that judge's exact output
    Judge(Judge),
    /// Find the smallest input that a contest solution gets wrong
    Stress(Stress),
    /// Write a judge's tests, chosen to fail typical mistakes
    Suite(Suite),
    /// Show which test in a folder fails which program
    Trial(Trial),
    /// Read a drawing, table, graph, puzz.link URL, Sokoban level or judge's input as .maze text
    Import(Import),
    /// Write puzzles as puzz.link URLs, Sokoban levels or a judge's input
    Export(Export),
    /// Make a picture, a book or a page to play: SVG, PNG, PDF or HTML
    Render(Render),
    /// Write new puzzles
    Generate(Generate),
    /// Say what a diagnostic code means or what a genre's rules are, or list them all
    Explain {
        /// A code, such as `unknown-cell`, or a built-in genre, such as `masyu`
        #[arg(value_name = "CODE|GENRE")]
        code: Option<String>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}
