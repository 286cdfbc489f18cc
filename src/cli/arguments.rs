//! The groups of flags that several commands share. Each command's own are in its file.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};

use crate::analysis::Selection;
use crate::budget::{MemoryPool, Stop};
use crate::kinds::Asks;
use crate::settings::{self, Overrides};

#[derive(Args)]
pub struct Paths {
    /// Files, or folders to search for *.maze; `-` is standard input
    #[arg(default_value = ".", default_value_if("stdin_filename", ArgPredicate::IsPresent, "-"))]
    pub paths: Vec<PathBuf>,
    /// Skip what a search would skip, even if it is named here
    #[arg(long, display_order = 800)]
    pub force_exclude: bool,
    /// In a folder, skip also the files that git does not track, as a commit hook must
    #[arg(long, requires = "force_exclude", display_order = 800)]
    pub tracked: bool,
    /// Read standard input as if it were this file: with its name, and its maze.toml
    #[arg(long, value_name = "FILE", display_order = 801)]
    pub stdin_filename: Option<PathBuf>,
}

#[derive(Args, Default)]
pub struct Limits {
    /// The time allowed for each puzzle [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Args, Default)]
pub struct Memory {
    /// The memory allowed for all puzzles at once, such as 512M or 8G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
}

impl Memory {
    pub fn pool(&self) -> MemoryPool {
        self.memory.map(MemoryPool::new).unwrap_or_default()
    }
}

impl Limits {
    pub fn pool(&self) -> MemoryPool {
        self.memory.pool()
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { timeout: self.timeout, ..Overrides::default() }
    }
}

/// The limit that a solve ran into, and how to raise it.
pub fn exceeded(stop: Stop) -> (&'static str, &'static str) {
    match stop {
        Stop::Memory => ("memory", "allow more with `--memory`"),
        _ => ("time", "allow more with `--timeout`"),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    settings::timeout(text.trim_end_matches('s').parse().unwrap_or(f64::NAN))
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = match unit.to_uppercase().as_str() {
        "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        _ => return Err("give a size with its unit, such as 512M or 8G"),
    };
    let amount = amount.trim().parse::<f64>().ok().filter(|&amount| amount > 0.0);
    amount.map(|amount| (amount * f64::from(scale)) as usize).ok_or("a size is a number above 0, such as 512M or 8G")
}

#[derive(Args)]
pub struct Pick {
    /// Only the puzzles with this name
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    /// Only the puzzles with this tag; if it is repeated, with them all
    #[arg(long, value_name = "TAG")]
    tag: Vec<String>,
}

impl Pick {
    pub fn selection(&self) -> Selection {
        Selection { name: self.puzzle.clone(), tags: self.tag.clone() }
    }
}

#[derive(Args)]
pub struct Figures {
    /// Count each maze's routes, and the placements of knights
    #[arg(long)]
    count: bool,
    /// List every time that works
    #[arg(long)]
    times: bool,
    /// Grade each puzzle, by a heuristic
    #[arg(long)]
    difficulty: bool,
    /// List the steps by which a person can solve it, for a drawing under clues or a route through everything
    #[arg(long)]
    explain: bool,
}

impl Figures {
    pub fn asks(&self) -> Asks {
        Asks {
            count: self.count,
            times: self.times,
            difficulty: self.difficulty,
            steps: self.explain,
            ..Asks::default()
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckOutput {
    Text,
    Json,
    /// One line for each diagnostic
    Concise,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}
