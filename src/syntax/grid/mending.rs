//! Lays a row of a lined grid out again, so that it fits the frame. No cell or wall is lost, changed or reordered.

use super::frame::{GridFrame, Sort};
use crate::source::is_blank;
use crate::syntax::drawing::Joining;

/// Trying a slip at each place costs the square of the length.
const MOST_TRIES: usize = 200;

/// Each cell and `|` of a row, but those of the frame, with its column.
fn marks(row: &[char], joining: Joining) -> Vec<(usize, &[char])> {
    let (mut marks, mut column) = (Vec::new(), 0);
    for mark in row.chunk_by(|&a, &b| joining.joins(a, b)) {
        let is_frame = mark == ['|'] && (column == 0 || column + 1 == row.len());
        marks.extend((!is_frame && !is_blank(mark[0])).then_some((column, mark)));
        column += mark.len();
    }
    marks
}

impl GridFrame {
    /// The row with the least change that makes it fit. `None` where that would be a guess.
    pub fn mended(&self, row: &[char], sort: Sort) -> Option<Vec<char>> {
        let keeps_marks = |new: &[char]| {
            marks(new, self.joining).iter().map(|it| it.1).eq(marks(row, self.joining).iter().map(|it| it.1))
        };
        let is_sound = |new: &Vec<char>| self.misfit(new, sort).is_none() && (sort != Sort::Cells || keeps_marks(new));
        let has_every_cell =
            marks(row, self.joining).iter().filter(|(_, mark)| *mark != ['|']).count() + 1 == self.posts.len();
        if sort == Sort::Cells && has_every_cell {
            return self.laid_out(row, true).filter(is_sound);
        }
        let afresh = || if sort == Sort::Cells { self.laid_out(row, false) } else { Some(self.redrawn(row, sort)) };
        self.slips(row, sort).find(is_sound).or_else(|| afresh().filter(is_sound))
    }

    /// What the row would be if it had lost its left edge, or if one stretch of blanks or dashes had the wrong length.
    fn slips(&self, row: &[char], sort: Sort) -> impl Iterator<Item = Vec<char>> {
        let (edge, length) = (if sort == Sort::Cells { '|' } else { '+' }, self.length());
        let (extra, lack) = (row.len().saturating_sub(length), length.saturating_sub(row.len()));
        let opened = (lack > 0 && row[0] != edge).then(|| [&[edge][..], &vec![' '; lack - 1], row].concat());
        let stretched = move |at: usize| {
            let filler = if sort != Sort::Cells && row[at - 1..=at].contains(&'-') { '-' } else { ' ' };
            let removed = row.get(at..at + extra).filter(|it| it.iter().all(|&it| is_blank(it) || it == '-'));
            removed.map(|_| [&row[..at], &vec![filler; lack], &row[at + extra..]].concat())
        };
        let near = self.misfit(row, sort).map_or(0, |(column, _)| column).min(row.len() - 1);
        opened.into_iter().chain((1..=near).rev().take(MOST_TRIES).filter_map(stretched))
    }

    /// Gives each cell the next bay or, where some are left blank, the one that it stands in.
    fn laid_out(&self, row: &[char], has_every_cell: bool) -> Option<Vec<char>> {
        let shift = match (row[0], row[row.len() - 1]) {
            ('|', _) => 0,
            (_, '|') => self.length().checked_sub(row.len()).unwrap_or(1),
            _ if has_every_cell => 0,
            _ => return None,
        };
        let (mut new, mut filled) = (self.redrawn(&[], Sort::Cells), 0);
        for (column, mark) in marks(row, self.joining) {
            let column = column + shift;
            if mark == ['|'] {
                let nearest = self.posts.partition_point(|&post| post + 1 < column);
                filled = if has_every_cell { filled } else { nearest.max(filled) };
                new[*self.posts.get(filled)?] = '|';
            } else {
                let own = self.posts.partition_point(|&post| post <= column).saturating_sub(1);
                let bay = if has_every_cell { filled } else { own.max(filled) };
                let (first, end) = (self.posts.get(bay)? + 1, *self.posts.get(bay + 1)?);
                let before = (end - first).checked_sub(mark.len())? / 2;
                new[first + before..][..mark.len()].copy_from_slice(mark);
                filled = bay + 1;
            }
        }
        Some(new)
    }

    /// A row of posts with a wall wherever `row` has part of one, or an empty row of cells.
    pub fn redrawn(&self, row: &[char], sort: Sort) -> Vec<char> {
        let mut new = vec![' '; self.length()];
        if sort == Sort::Cells {
            (new[0], new[self.length() - 1]) = ('|', '|');
            return new;
        }
        for gap in self.gaps() {
            let inside = &row[gap.start.min(row.len())..gap.end.min(row.len())];
            if sort == Sort::Border || inside.iter().any(|&it| !is_blank(it) && it != '+') {
                new[gap].fill('-');
            }
        }
        self.posts.iter().for_each(|&post| new[post] = '+');
        new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(posts: &[usize], row: &str) -> Option<String> {
        GridFrame { posts: posts.into(), joining: Joining::Digits }
            .mended(&Vec::from_iter(row.chars()), Sort::Cells)
            .map(String::from_iter)
    }

    #[test]
    fn a_mended_row_keeps_its_cells_and_walls() {
        let rows = [
            ("S   .   D", "| S   .   D |"),
            ("| 10 | 11  12 |", "|10 |11  12 |"),
            ("|S|.|D|", "| S | . | D |"),
            ("|\tS\t.\tD\t|", "| S   .   D |"),
            ("| D", "| D         |"),
            ("S     |", "|     S     |"),
        ];
        for (row, wanted) in rows {
            assert_eq!(mended(&[0, 4, 8, 12], row).as_deref(), Some(wanted));
        }
        assert_eq!(mended(&[0, 3, 6, 9], "S     |").as_deref(), Some("|   S    |"));
    }

    #[test]
    fn no_fix_is_offered_for_a_row_that_cannot_fit() {
        for row in ["| .  1000 . |", "| S . . . D |"] {
            assert_eq!(mended(&[0, 4, 8, 12], row), None);
        }
    }
}
