//! `maze check`.

use super::arguments::{Check, Output};
use super::batch::Batch;
use super::{Outcome, Status};
use crate::host::console::Console;
use crate::puzzles::Asks;
use crate::report::data::Report;
use crate::report::{Tally, text};

pub fn run(arguments: &Check, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths.paths, &arguments.limits, console)?;
    let (mut tally, mut data, canvas) = (Tally::default(), Report::new(), console.canvas());
    let status = batch.each(
        |input, source| Ok(batch.solve(input, source, Asks::default(), None)),
        |report| {
            tally += Tally::of(&report);
            match arguments.output_format {
                Output::Text => console.print(text::diagnostics(
                    &report.diagnostics,
                    &report.path,
                    &report.analysis.source,
                    canvas,
                ))?,
                Output::Json => data.add(&report),
            }
            Ok(())
        },
    )?;
    match arguments.output_format {
        Output::Json => console.print(data.to_json_line())?,
        Output::Text if tally.files > 0 => console.print(text::summary(&tally, canvas))?,
        Output::Text => {}
    }
    Ok(status.max(if tally.errors + tally.warnings > 0 { Status::BadInput } else { Status::Done }))
}
