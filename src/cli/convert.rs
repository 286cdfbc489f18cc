//! `maze import`. Standard output gets all of the result, or nothing.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{Outcome, Status};
use crate::diagnostic::Diagnostic;
use crate::host::console::Console;
use crate::host::files::Input;
use crate::interchange::Malformed;
use crate::interchange::drawings::{Cut, Headers, Hints, Mark};
use crate::interchange::import::{self, InputFormat};
use crate::interchange::judges::JudgeFormat;
use crate::model::Numbers;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum From {
    Hdu1010,
    Codevs1010,
    Leetcode913,
    /// A drawing, a table or a list of lists; or a Moving AI map, whose scenarios' lengths are not times
    Ascii,
    /// A Graphviz graph
    Dot,
    /// A line for each edge: two nodes, and perhaps a weight
    Edges,
}

#[derive(Args)]
pub struct Import {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Its format, where the text does not settle that
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<From>,
    /// Every character that is a wall; whatever has no other meaning is then floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub wall: Option<String>,
    /// Characters that are floor, besides the usual one
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub floor: Option<String>,
    /// The start: what is written in its cell, a cell's position such as 0,1, or a node. A Moving AI scenario gives x,y, which is column,row: swap them
    #[arg(long, value_name = "MARK|ROW,COLUMN", allow_hyphen_values = true)]
    pub start: Option<Mark>,
    /// A door, likewise; may be repeated
    #[arg(long, value_name = "MARK|ROW,COLUMN", allow_hyphen_values = true)]
    pub door: Vec<Mark>,
    /// What the numbers in its cells mean, as in the `numbers` statement
    #[arg(long, value_name = "MEANING", value_parser = meanings())]
    pub numbers: Option<Numbers>,
    /// How it is cut into cells, where the text does not settle that
    #[arg(long, value_name = "FORM")]
    pub cells: Option<Cut>,
    /// Which of its first row and first column only label the others, where the text does not settle that
    #[arg(long, value_name = "WHICH")]
    pub headers: Option<Headers>,
    /// How many cells wide it is, where its lines do not settle that
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u16).range(1..))]
    pub columns: Option<u16>,
}

fn meanings() -> impl TypedValueParser<Value = Numbers> {
    PossibleValuesParser::new(Numbers::ALL.map(Numbers::word))
        .try_map(|word| Numbers::from_word(&word).ok_or("no such meaning"))
}

pub fn import(arguments: Import, console: Console) -> Outcome {
    let Import { file, from, wall, floor, start, door, numbers, cells, headers, columns } = arguments;
    let origin = from.map(|from| match from {
        From::Hdu1010 => InputFormat::Judge(JudgeFormat::Hdu1010),
        From::Codevs1010 => InputFormat::Judge(JudgeFormat::Codevs1010),
        From::Leetcode913 => InputFormat::Judge(JudgeFormat::Leetcode913),
        From::Ascii => InputFormat::Drawing,
        From::Dot => InputFormat::Dot,
        From::Edges => InputFormat::Edges,
    });
    let describes_cells =
        wall.is_some() || floor.is_some() || numbers.is_some() || cells.is_some() || columns.is_some();
    if describes_cells && origin.is_some_and(|origin| origin != InputFormat::Drawing) {
        return Err("`--wall`, `--floor`, `--numbers`, `--cells` and `--columns` are for `--from ascii`"
            .to_owned()
            .into());
    } else if (start.is_some() || !door.is_empty() || headers.is_some())
        && matches!(origin, Some(InputFormat::Judge(_)))
    {
        return Err("`--start`, `--door` and `--headers` are not for a judge's input".to_owned().into());
    }
    let floor = floor.unwrap_or_default();
    let columns = columns.map(usize::from);
    let hints = Hints { wall, floor, start, doors: door, numbers, cut: cells, headers, columns, ..Hints::default() };
    let input = Input::named(&file);
    let source = input.read()?;
    let name = input
        .path
        .as_ref()
        .and_then(|path| path.file_stem())
        .map(|stem| crate::words::printable(&stem.to_string_lossy()));
    let complain = |found: &[Diagnostic]| console.complain(found, &input.shown, &source);
    match import::import(&source, origin, &hints, name.as_deref()) {
        Ok(imported) => {
            complain(&imported.warnings);
            console.note(crate::words::printable(&format!("read as {}", imported.account)));
            imported.cautions.iter().for_each(|note| console.note(note));
            console.print(imported.text)?;
            Ok(Status::Done)
        }
        Err(Malformed(found)) => {
            complain(&found);
            Ok(Status::BadInput)
        }
    }
}
