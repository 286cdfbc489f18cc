//! `maze explain`.

use anstyle::Style;

use super::{Outcome, Status};
use crate::diagnostic::Code;
use crate::host::console::Console;

pub fn run(name: Option<&str>, console: Console) -> Outcome {
    let canvas = console.canvas();
    let bold = |text: &str| canvas.paint(Style::new().bold(), text);
    let Some(name) = name else {
        let row = |code: &Code| {
            format!("{} {:7}  {}\n", bold(&format!("{:20}", code.name())), code.severity().name(), code.entry().summary)
        };
        console.print(Code::ALL.iter().map(row).collect::<String>())?;
        return Ok(Status::Done);
    };
    let code = Code::parse(name)?;
    let entry = code.entry();
    let explanation = textwrap::fill(entry.explanation, canvas.columns.min(80));
    let mut text =
        format!("{} ({})\n\n{}.\n\n{explanation}\n", bold(entry.name), code.severity().name(), entry.summary);
    if let Some(example) = entry.example {
        text += "\nFor example:\n\n";
        text.extend(example.lines().map(|line| format!("    {line}\n")));
    }
    console.print(text)?;
    Ok(Status::Done)
}
