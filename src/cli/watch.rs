//! The arguments of `maze watch`, turned into the watcher's options.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{Figures, Limits, Output, Pick};
use super::{Outcome, Status};
use crate::host::console::Console;
use crate::kinds::Asks;
use crate::publish::Medium;
use crate::watch;

#[derive(Args)]
#[command(
    mut_arg("puzzle", |flag| flag.requires("render").help("Draw only the puzzles with this name in that file")),
    mut_arg("tag", |flag| flag.requires("render").help("Draw only the puzzles with this tag in that file"))
)]
pub struct Watch {
    /// Files, or folders to search for *.maze; they need not exist yet
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    figures: Figures,
    /// Look for changes five times a second, for network drives and containers that send no events
    #[arg(long)]
    poll: bool,
    /// Show the puzzle last saved in a browser, where clicks edit its file
    #[arg(long)]
    preview: bool,
    /// Serve the preview on this port, at an address that outlives a restart
    #[arg(long, requires = "preview", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// Keep this .pdf, .html, .png or .svg file current, as `maze render --draft` would write it
    #[arg(long, value_name = "FILE")]
    render: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
    /// Show the solution in that file's pictures
    #[arg(long, requires = "render")]
    solution: bool,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Output,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Watch, console: Console) -> Outcome {
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return Err("standard input cannot be watched; use `maze solve -`".to_owned().into());
    }
    arguments.render.as_deref().map(Medium::of).transpose()?;
    let pool = arguments.limits.pool();
    let previewing = arguments.preview.then(|| watch::Previewing::start(arguments.port, &pool)).transpose()?;
    let options = watch::Options {
        asks: Asks { grade: arguments.render.is_some(), ..arguments.figures.asks() },
        overrides: arguments.limits.overrides(),
        pool,
        poll: arguments.poll,
        render: arguments.render,
        selection: arguments.pick.selection(),
        solution: arguments.solution,
        json: arguments.output_format == Output::Json,
        previewing,
        paths: arguments.paths,
    };
    watch::run(options, console)?;
    Ok(Status::Done)
}
