//! Finds what parts the cells of a table.

use super::line::DrawnLine;
use crate::interchange::Hints;
use crate::interchange::spelling::listed_marks;

/// `None` unless most lines have a tab, a semicolon or a comma, between cells and not only as indentation.
pub fn of(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<char> {
    let parts_cells = |&delimiter: &char| {
        let has_it = |line: &&DrawnLine<'_>| line.text.contains(delimiter);
        let is_between = |line: &DrawnLine<'_>| line.trimmed().trim_matches(delimiter).contains(delimiter);
        let is_short = |cell: &str| cell.trim().chars().count() < 2 + usize::from(hints.numbers.is_some());
        let has_short_cells = || lines.iter().all(|line| line.text.split('\t').all(is_short));
        // The comma of `--wall 1,2` is no cell, if every line has as many.
        let count = |line: &DrawnLine<'_>| line.text.matches(delimiter).count();
        let is_regular = || lines.iter().filter(|it| !it.is_blank()).all(|line| count(line) == count(&lines[0]));
        let is_in_a_list = hints.wall.iter().chain([&hints.floor]).any(|list| listed_marks(list).is_some());
        let is_cell = hints.names(&delimiter.to_string()) && !(delimiter == ',' && is_in_a_list && is_regular());
        2 * lines.iter().filter(has_it).count() > lines.iter().filter(|line| !line.text.is_empty()).count()
            && (lines.iter().any(is_between) || delimiter != '\t' || has_short_cells())
            && (delimiter == '\t' || hints.cut.is_some() || !is_cell)
    };
    // Where commas are decimal points, semicolons part the cells.
    ['\t', ';', ','].into_iter().find(parts_cells)
}
