//! Draws regions, and keeps their labels with their cells when a grid changes its shape.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Outcome;
use super::grid_editor::GridEditor;
use super::reshaping::Reshaping;
use crate::model::{Clues, Direction, Pos};
use crate::syntax::{Keyword, Labels, Style, Table, Value};
use crate::words;

impl GridEditor<'_> {
    /// `None` if it has no `regions`.
    fn labels(&self) -> Result<Option<(&Labels, Table)>, &'static str> {
        let Some(statement) = self.site.block.find(Keyword::Regions) else { return Ok(None) };
        let ((height, width), unreadable) = (self.grid.size_in_cells(), "mend `regions` first");
        let Value::Labels(labels) = &statement.value else { return Err(unreadable) };
        let table = Table::of_labels(labels, width, self.site.source.text());
        let fits = table.cells.len() == height && table.cells.iter().all(|row| row.len() == width);
        if fits { Ok(Some((labels, table))) } else { Err(unreadable) }
    }

    /// Makes these cells a new region or, if it `extends`, adds them to that of the first.
    pub fn draw_region(&self, positions: &[Pos], extends: bool) -> Outcome {
        let (site, (height, width)) = (self.site, self.grid.size_in_cells());
        let cells = positions.iter().map(|&pos| self.grid.index(pos)).collect::<Option<Vec<_>>>();
        let mut cells = cells.filter(|cells| !cells.is_empty()).ok_or("there is no such cell")?;
        let (first, written) = (cells[0], self.labels()?);
        let mut table = written.as_ref().map(|(_, table)| table.clone()).unwrap_or_else(|| {
            let mut table = Table::new(vec![vec!["a".into(); width]; height]);
            table.style = if self.table.style == Style::Plain { Style::Plain } else { Style::Spaced };
            table
        });
        let mut labels = table.cells.concat();
        if extends {
            let region = |cell| self.grid.clues().map_or(0, |clues| clues.region(cell));
            cells.extend((0..labels.len()).filter(|&cell| region(cell) == region(first)));
        }
        let cells = FxHashSet::from_iter(cells);
        let beside = |&cell: &usize| Direction::ALL.map(|way| self.grid.beside(cell, way));
        let outside = cells.iter().flat_map(beside).flatten().filter(|cell| !cells.contains(cell));
        let taken = FxHashSet::from_iter(outside.map(|cell| &labels[cell]));
        let used = FxHashSet::from_iter(&labels);
        let singles = ('a'..='z').chain('A'..='Z').chain('0'..='9').map(String::from);
        // A label that is new to the grid reads best, but any will do that no neighbour has.
        let fresh = singles.clone().filter(|label| !used.contains(label));
        let mut choices = [labels[first].clone()].into_iter().chain(fresh).chain(singles);
        let label = choices.find(|label| !taken.contains(label)).ok_or("this region has too many neighbours")?;
        cells.iter().for_each(|&cell| labels[cell].clone_from(&label));
        table.cells = labels.chunks(width).map(Vec::from).collect();
        if table.fitting_style() == Style::Lined {
            return Err("give each region a label of one character first".into());
        } else if let Some((old, _)) = written {
            return Ok(table.over_labels(old, site.source, Some));
        }
        Ok(vec![site.write_regions(table.lines())])
    }

    /// A new row or column joins the regions of the one before it, or else of the one after.
    pub(super) fn reshape_regions(&self, reshaping: Reshaping, (height, width): (usize, usize)) -> Outcome {
        let Some((labels, mut table)) = self.labels()? else { return Ok(Vec::new()) };
        let (source, old_size) = (self.site.source, self.grid.size_in_cells());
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
