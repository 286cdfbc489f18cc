//! `maze import`. Standard output gets all of the result, or nothing.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{Outcome, Status};
use crate::diagnostic::Diagnostic;
use crate::host::console::Console;
use crate::host::files::Input;
use crate::interchange::import::{self, InputFormat};
use crate::interchange::judges::JudgeFormat;
use crate::interchange::{CellForm, EdgeDirection, EndMark, Headers, Hints, Malformed};
use crate::model::Numbers;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FromFlag {
    Hdu1010,
    Codevs1010,
    Leetcode913,
    /// A drawing, a table or a list of lists; or a Moving AI map, whose scenarios' lengths are not times
    Ascii,
    /// A Graphviz graph
    Dot,
    /// A list of edges, each with two nodes and perhaps a weight; or a table of distances
    Edges,
    /// puzz.link URLs, one to a line
    Puzzlink,
    /// Sokoban levels in their usual text, XSB
    Sokoban,
}

#[derive(Args)]
pub struct Import {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Its format, where the text does not settle that
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<FromFlag>,
    /// Every character that is a wall, or whole cells such as 1,2; whatever has no other meaning is then floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub wall: Option<String>,
    /// Characters that are floor, besides the usual one
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub floor: Option<String>,
    /// The start: what is written in its cell, a cell's position such as 0,1, or a node. A Moving AI scenario gives x,y, which is column,row: swap them
    #[arg(long, value_name = "MARK|ROW,COLUMN", allow_hyphen_values = true)]
    pub start: Option<EndMark>,
    /// A door, likewise; may be repeated
    #[arg(long, value_name = "MARK|ROW,COLUMN", allow_hyphen_values = true)]
    pub door: Vec<EndMark>,
    /// What the numbers in its cells mean, as in the `numbers` statement
    #[arg(long, value_name = "MEANING", value_parser = meanings())]
    pub numbers: Option<Numbers>,
    /// How it is cut into cells, where the text does not settle that
    #[arg(long, value_name = "FORM")]
    pub cells: Option<CellForm>,
    /// Which of its first row and first column only label the others, where the text does not settle that
    #[arg(long, value_name = "WHICH")]
    pub headers: Option<Headers>,
    /// How many cells wide it is, where its lines do not settle that
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u16).range(1..))]
    pub columns: Option<u16>,
    /// Which way a graph's edges go, where the text does not show that
    #[arg(long, value_name = "DIRECTION")]
    pub edges: Option<EdgeDirection>,
    /// The column or attribute that gives each edge's seconds, by its name or its number from 1; or `none`
    #[arg(long, value_name = "NAME")]
    pub weight: Option<String>,
}

fn meanings() -> impl TypedValueParser<Value = Numbers> {
    PossibleValuesParser::new(Numbers::ALL.into_iter().filter(|&it| it != Numbers::Pairs).map(Numbers::word))
        .try_map(|word| Numbers::from_word(&word).ok_or("no such meaning"))
}

/// A flag that would have no effect is a mistake.
fn check_flags(format: Option<InputFormat>, hints: &Hints) -> Result<(), String> {
    let is_judge = matches!(format, Some(InputFormat::Judge(_)));
    let is_no_drawing = hints.are_for_graphs() || format.is_some_and(|format| format != InputFormat::Drawing);
    Err(if hints.are_for_drawings() && is_no_drawing {
        "`--wall`, `--floor`, `--numbers`, `--cells` and `--columns` are only for drawings"
    } else if hints.are_for_graphs() && (is_judge || format == Some(InputFormat::Drawing)) {
        "`--edges` and `--weight` are only for graphs"
    } else if is_judge && (hints.ends().next().is_some() || hints.headers.is_some()) {
        "`--start`, `--door` and `--headers` are not for a judge's input"
    } else if format == Some(InputFormat::Sokoban)
        && (hints.are_for_graphs() || hints.ends().next().is_some() || hints.headers.is_some())
    {
        "a Sokoban level holds its whole puzzle; leave out the flags for drawings and graphs"
    } else if hints.weight.is_some() && hints.ends().next().is_none() {
        "`--weight` is for a maze of edges, which needs `--start` and `--door`"
    } else {
        return Ok(());
    }
    .into())
}

pub fn run(arguments: Import, console: Console) -> Outcome {
    let Import { file, from, wall, floor, start, door, numbers, cells, headers, columns, edges, weight } = arguments;
    let origin = from.map(|from| match from {
        FromFlag::Hdu1010 => InputFormat::Judge(JudgeFormat::Hdu1010),
        FromFlag::Codevs1010 => InputFormat::Judge(JudgeFormat::Codevs1010),
        FromFlag::Leetcode913 => InputFormat::Judge(JudgeFormat::Leetcode913),
        FromFlag::Ascii => InputFormat::Drawing,
        FromFlag::Dot => InputFormat::Dot,
        FromFlag::Edges => InputFormat::Edges,
        FromFlag::Puzzlink => InputFormat::Links,
        FromFlag::Sokoban => InputFormat::Sokoban,
    });
    let (floor, columns) = (floor.unwrap_or_default(), columns.map(usize::from));
    let hints = Hints {
        wall,
        floor,
        start,
        doors: door,
        numbers,
        cut: cells,
        headers,
        columns,
        edges,
        weight,
        ..Hints::default()
    };
    check_flags(origin, &hints)?;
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
