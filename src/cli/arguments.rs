//! The commands' arguments, and the groups of flags that several share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};

use crate::analysis::Selection;
use crate::budget::{MemoryPool, Stop};
use crate::diagnostic::{Code, Severity};
use crate::interchange::judges::JudgeFormat;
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
    /// For a route that visits everything, list the steps by which a person can find it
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

/// A code, or a group of them.
#[derive(Clone)]
struct Codes(Vec<Code>);

fn codes(name: &str) -> Result<Codes, String> {
    let group = |wanted: &[Severity]| {
        Codes(Code::ALL.iter().copied().filter(|code| wanted.contains(&code.severity())).collect())
    };
    Ok(match name.trim().to_lowercase().as_str() {
        "all" => group(&[Severity::Advice, Severity::Warning]),
        "advice" => group(&[Severity::Advice]),
        "warning" | "warnings" => group(&[Severity::Warning]),
        name => Codes(vec![Code::parse(name)?]),
    })
}

fn lints(name: &str) -> Result<Codes, String> {
    let codes = codes(name)?;
    if codes.0.iter().all(|code| code.is_lint()) { Ok(codes) } else { Err("an error cannot be ignored".into()) }
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub paths: Paths,
    #[command(flatten)]
    pub figures: Figures,
    #[command(flatten)]
    pub pick: Pick,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output_format: Output,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(
    mut_arg("puzzle", |flag| flag.requires("render").help("Draw only the puzzles with this name in that file")),
    mut_arg("tag", |flag| flag.requires("render").help("Draw only the puzzles with this tag in that file"))
)]
pub struct Watch {
    /// Files, or folders to search for *.maze; they need not exist yet
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub figures: Figures,
    /// Look for changes five times a second, for network drives and containers that send no events
    #[arg(long)]
    pub poll: bool,
    /// Show the puzzle last saved in a browser, where clicks edit its file
    #[arg(long)]
    pub preview: bool,
    /// Serve the preview on this port, at an address that outlives a restart
    #[arg(long, requires = "preview", value_parser = clap::value_parser!(u16).range(1..))]
    pub port: Option<u16>,
    /// Keep this .pdf, .html, .png or .svg file current, as `maze render --draft` would write it
    #[arg(long, value_name = "FILE")]
    pub render: Option<PathBuf>,
    #[command(flatten)]
    pub pick: Pick,
    /// Show the solution in that file's pictures
    #[arg(long, requires = "render")]
    pub solution: bool,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output_format: Output,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub paths: Paths,
    #[command(flatten)]
    pub pick: Pick,
    /// How to print the list
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output_format: Output,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Fmt {
    #[command(flatten)]
    pub paths: Paths,
    /// Write nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    pub check: bool,
    /// Like --check, but show the changes
    #[arg(long)]
    pub diff: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub paths: Paths,
    /// Make the fixes that cannot change what the author meant
    #[arg(long)]
    pub fix: bool,
    /// Write nothing; show what --fix would change, and fail if that is anything
    #[arg(long, conflicts_with_all = ["fix", "output_format"])]
    pub diff: bool,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output_format: CheckOutput,
    /// Run only these lints: codes, or `warning`, `advice` or `all`. Errors are always reported
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = codes)]
    select: Vec<Codes>,
    /// Run these lints as well
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = codes)]
    extend_select: Vec<Codes>,
    /// Do not run these lints
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = lints)]
    ignore: Vec<Codes>,
    /// Show how many there are of each code, instead of each one
    #[arg(long)]
    pub statistics: bool,
    #[command(flatten)]
    pub limits: Limits,
}

impl Check {
    pub fn overrides(&self) -> Overrides {
        let [select, extend, ignore] = [&self.select, &self.extend_select, &self.ignore]
            .map(|groups| groups.iter().flat_map(|group| group.0.clone()).collect());
        Overrides { select, extend, ignore, ..self.limits.overrides() }
    }
}

#[derive(Args)]
pub struct Judge {
    /// The judge whose input this is
    pub format: JudgeFormat,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub paths: Paths,
    /// The file to write: .pdf or .html for a book; .pdf, .png or .svg for one puzzle
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Show the solution in each picture; a book's answer key always does
    #[arg(long)]
    pub solution: bool,
    /// Write one .html page on which readers play the puzzles
    #[arg(long, conflicts_with = "solution")]
    pub play: bool,
    /// Write it even if a puzzle is not ready to hand out, and mark it as a draft
    #[arg(long)]
    pub draft: bool,
    #[command(flatten)]
    pub pick: Pick,
    #[command(flatten)]
    pub limits: Limits,
}
