//! Lined grids: rows of posts and rows of cells in turn, with thin walls as `-` and `|`.

use super::frame::{GridFrame, Mistake, Sort, is_posts};
use super::reader::Reader;
use super::rows::too_large;
use super::strangers::meaning;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::model::{MAX_SIDE, Pos, Side};
use crate::source::{Span, is_blank};
use crate::syntax::drawing::{Drawing, Layout, items};
use crate::syntax::legend::is_invisible;

pub fn read(rows: Vec<Span>, mut reader: Reader<'_>) -> Drawing {
    let text = reader.text;
    let frame = GridFrame::of(&rows, text, reader.legend.joining());
    let width = frame.posts.len() - 1;
    if let Some(&past) = rows.get(2 * MAX_SIDE + 1).or(rows.first().filter(|_| width > MAX_SIDE)) {
        reader.out.push(too_large(past, Some(width).filter(|&width| width > MAX_SIDE)));
        return Drawing { rows, ..Drawing::default() };
    }
    for (place, &row) in rows.iter().enumerate() {
        let (spans, characters): (Vec<Span>, Vec<char>) = row.chars(text).unzip();
        let (has_posts, is_last) = (is_posts(&text[row]), place + 1 == rows.len());
        let sort = match has_posts {
            true if place == 0 || is_last => Sort::Border,
            true => Sort::Posts,
            false => Sort::Cells,
        };
        // These take up another width on the screen than in the text, so the row would look wrongly blamed.
        let legend = reader.legend;
        let is_full_width = |it| {
            !is_blank(it)
                && legend.cell(it).is_none()
                && legend.clue(it).is_none()
                && meaning(it, legend).is_some_and(|it| it.2)
        };
        let is_odd = |it: char| !it.is_ascii() && sort == Sort::Cells && is_full_width(it) || is_invisible(it);
        if let Some((span, odd)) = row.chars(text).find(|&(_, it)| is_odd(it)) {
            reader.cell(span, odd, true);
            reader.lose_cells();
        } else if let Some((column, mistake)) = frame.misfit(&characters, sort) {
            let span = spans.get(column).copied().unwrap_or(Span::at(row.end()));
            reader.out.push_with(Code::BrokenLines, || frame.diagnostic(span, mistake, row, &characters, sort));
            reader.lose_cells();
        } else if let Some(missing) = frame.missing_row(&rows, place, text) {
            reader.out.push_with(Code::BrokenLines, || missing);
            reader.lose_cells();
        } else {
            frame.take(&spans, &characters, sort, place / 2, &mut reader);
        }
    }
    reader.finish(rows, width, Layout::Lined { posts: frame.posts })
}

impl GridFrame {
    fn diagnostic(&self, span: Span, mistake: Mistake, row: Span, characters: &[char], sort: Sort) -> Diagnostic {
        let (message, help) = match mistake {
            Mistake::Post => ("this post is out of line", "posts stand in the same columns in every row"),
            Mistake::Side => (
                "this is out of line with the posts",
                "under a post stands `|` or a blank, and a cell stands between two",
            ),
            Mistake::Gap => (
                "the frame is open here",
                "close it, and mark the way in and out with `S` and `D`; pictures draw the gaps",
            ),
            Mistake::HalfWall => {
                ("this side is neither a wall nor open", "between two posts stand only `-`s, or only blanks")
            }
            Mistake::TwoCells => {
                ("this cell has two things in it", "between two posts stands one cell; a blank is floor")
            }
        };
        let title = if mistake == Mistake::Gap { "Close the frame" } else { "Line the row up with the posts" };
        let fix = self.mended(characters, sort).map(|mended| Fix::replace(title, row, String::from_iter(mended)));
        Diagnostic::new(Code::BrokenLines, span, message).help(help).fix(fix)
    }

    /// The error, if the row at `place` is not followed by one of the other sort and should be.
    fn missing_row(&self, rows: &[Span], place: usize, text: &str) -> Option<Diagnostic> {
        let (has_posts, next) = (is_posts(&text[rows[place]]), rows.get(place + 1));
        let (sort, message) = match (has_posts, next.map(|&next| is_posts(&text[next]))) {
            (false, None) => (Sort::Border, "the frame has no bottom"),
            (false, Some(false)) => (Sort::Posts, "no row of posts follows this row of cells"),
            (true, Some(true)) => (Sort::Cells, "no row of cells follows this row of posts"),
            (true, None) if place == 0 => (Sort::Cells, "no row of cells follows this row of posts"),
            _ => return None,
        };
        // The new row takes the old one's line ending and indentation, and goes after any comment.
        let start = text[..rows[place].start()].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let break_and_indent =
            &text[start.saturating_sub(1 + usize::from(text[..start].ends_with("\r\n")))..rows[place].start()];
        let end = text[start..].find(['\n', '\r']).map_or(text.len(), |end| start + end);
        let fix = Fix::replace(
            "Add the row",
            Span::at(end),
            format!("{break_and_indent}{}", String::from_iter(self.redrawn(&[], sort))),
        );
        let help = "rows of posts and rows of cells take turns, and the frame is closed";
        Some(Diagnostic::new(Code::BrokenLines, rows[place], message).help(help).fix([fix]))
    }

    /// Takes the cells or the walls of a row that fits. It is in, or above, the row of cells with this `number`.
    fn take(&self, spans: &[Span], characters: &[char], sort: Sort, number: usize, reader: &mut Reader<'_>) {
        for (column, gap) in self.gaps().enumerate() {
            match sort {
                Sort::Border => {}
                Sort::Posts => {
                    let side = Side { cell: Pos::new(number.saturating_sub(1), column), is_below: true };
                    reader.thin_walls.extend((characters[gap.start] == '-').then_some(side));
                }
                Sort::Cells => {
                    let inside = spans[gap.start].to(spans[gap.end - 1]).trim(reader.text);
                    if inside.is_empty() {
                        reader.floor();
                    }
                    items(inside, reader.text, reader.legend.joining())
                        .for_each(|(span, first)| _ = reader.cell(span, first, false));
                    let side = Side { cell: Pos::new(number, column), is_below: false };
                    reader
                        .thin_walls
                        .extend((characters[gap.end] == '|' && gap.end + 1 < self.length()).then_some(side));
                }
            }
        }
    }
}
