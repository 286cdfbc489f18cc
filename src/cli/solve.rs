//! `maze solve`.

use clap::Args;

use super::arguments::{CheckOutput, Figures, Limits, Output, Paths, Pick};
use super::batch::Batch;
use super::printer::{Detail, Printer};
use super::{Outcome, Status};
use crate::host::console::Console;
use crate::report::Tally;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    figures: Figures,
    #[command(flatten)]
    pick: Pick,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Output,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Solve, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.limits.overrides(), console)?;
    let (asks, selection) = (arguments.figures.asks(), &arguments.pick.selection());
    let format = if arguments.output_format == Output::Json { CheckOutput::Json } else { CheckOutput::Text };
    let mut printer = Printer::new(console, format, Detail::Answers);
    let status = batch.each_report(asks, selection, |input, report| Ok(printer.add(input, &report)?))?;
    let (tally, settings) = batch.close(printer, "")?;
    Ok(status.max(settings).max(status_of(&tally)))
}

pub fn status_of(tally: &Tally) -> Status {
    match tally {
        Tally { errors: 1.., .. } => Status::BadInput,
        Tally { undecided: 1.., .. } => Status::Undecided,
        _ => Status::Done,
    }
}
