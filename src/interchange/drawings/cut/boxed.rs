//! Each cell in brackets of its own, as in `[S][#][ ]`.

use crate::interchange::Unreadable;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};

fn cells<'a>(line: &'a DrawnLine<'_>) -> Option<Vec<(usize, &'a str)>> {
    let cell = |written: &'a str| {
        let inside = written.trim_start().strip_prefix('[').filter(|inside| !inside.is_empty())?;
        (!inside.trim().contains(['[', ',', ' ', '"', '\''])).then(|| (line.offset_of(inside), inside))
    };
    line.trimmed().strip_suffix(']')?.split(']').map(cell).collect()
}

/// `None` unless every line is made of such cells, and the first has several.
pub fn cut(lines: &[DrawnLine<'_>]) -> Option<Result<CellSheet, Unreadable>> {
    cells(&lines[0]).filter(|cells| cells.len() > 1)?;
    let mut sheet = CellSheet::new(SheetForm::Boxed);
    for line in lines.iter().filter(|line| !line.is_blank()) {
        if let Err(refusal) = sheet.push(line.span, cells(line)?) {
            return Some(Err(refusal));
        }
    }
    Some(Ok(sheet))
}
