//! Keeps the labels of `regions` with their cells when a grid changes its shape.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::reshaping::Reshaping;
use super::sheet::Sheet;
use crate::model::{Clues, Pos};
use crate::syntax::{Keyword, Style, Table, Value};
use crate::words;

impl Sheet<'_> {
    /// A new row or column joins the regions of the one before it, or else of the one after.
    pub(super) fn reshape_regions(&self, reshaping: Reshaping, (height, width): (usize, usize)) -> Outcome {
        let Some(statement) = self.site.block.find(Keyword::Regions) else { return Ok(Vec::new()) };
        let (source, old_size, unreadable) = (self.site.source, self.grid.size_in_cells(), "mend `regions` first");
        let Value::Labels(labels) = &statement.value else { return Err(unreadable.into()) };
        let mut table = Table::of_labels(labels, old_size.1, source.text());
        if table.cells.len() != old_size.0 || table.cells.iter().any(|row| row.len() != old_size.1) {
            return Err(unreadable.into());
        }
        let (old_labels, sources) = (table.cells.concat(), sources(reshaping, old_size, (height, width)));
        let new_labels = Vec::from_iter(sources.iter().map(|&cell| old_labels[cell].clone()));
        let [old, new] = [(old_size, &old_labels), ((height, width), &new_labels)].map(|(size, labels)| {
            let mut regions = Clues::new(size, Vec::new(), []);
            regions.divide(labels);
            regions
        });
        let mut origins = FxHashMap::default();
        for (cell, &from) in sources.iter().enumerate() {
            if *origins.entry(new.region(cell)).or_insert(old.region(from)) != old.region(from) {
                let label = words::quote(&new_labels[cell]);
                return Err(format!(
                    "two regions with the label {label} would become one; give one another label first"
                ));
            }
        }
        table.cells = new_labels.chunks(width).map(Vec::from).collect();
        if table.fitting_style() == Style::Lined {
            return Err("give each region a label of one character first".into());
        }
        Ok(table.over_labels(labels, source, |row| reshaping.origin(row)))
    }
}

/// For each new cell, the old one whose label it takes.
fn sources(reshaping: Reshaping, old_size: (usize, usize), (height, width): (usize, usize)) -> Vec<usize> {
    let mut sources = vec![0; height * width];
    for cell in 0..old_size.0 * old_size.1 {
        let pos = Pos::new(cell / old_size.1, cell % old_size.1);
        let added = match reshaping {
            Reshaping::AddRow(row) if row.saturating_sub(1) as i64 == pos.row => Some(Pos { row: row as i64, ..pos }),
            Reshaping::AddColumn(column) if column.saturating_sub(1) as i64 == pos.column => {
                Some(Pos { column: column as i64, ..pos })
            }
            _ => None,
        };
        for Pos { row, column } in reshaping.moved(pos, old_size).into_iter().chain(added) {
            sources[row as usize * width + column as usize] = cell;
        }
    }
    sources
}
