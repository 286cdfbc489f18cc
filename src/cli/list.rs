//! `maze list`.

use clap::Args;

use super::Outcome;
use super::arguments::{Limits, Output, Paths, Pick};
use super::batch::Batch;
use super::solve::status_of;
use crate::host::console::Console;
use crate::kinds::Asks;
use crate::report::Tally;
use crate::report::listing::Listing;
use crate::words;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    pick: Pick,
    /// How to print the list
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Output,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &List, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.limits.overrides(), console)?;
    let (asks, selection) = (Asks { grade: true, ..Asks::default() }, &arguments.pick.selection());
    let (mut listing, mut tally) = (Listing::new(), Tally::default());
    let status = batch.each_report(asks, selection, |_, report| {
        tally += Tally::of(&report);
        listing.add(&report);
        Ok(())
    })?;
    console.print(if arguments.output_format == Output::Json {
        listing.to_json()
    } else {
        listing.to_table(console.canvas())
    })?;
    if tally.errors > 0 {
        console.note(format!("the files have {}, which `maze check` shows", words::count(tally.errors, "error")));
    }
    Ok(status.max(batch.complain_of_settings()).max(status_of(&tally)))
}
