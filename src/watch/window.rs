//! Fits a saved file's results into the terminal, so that what was just edited does not scroll away.

use unicode_width::UnicodeWidthStr;

use crate::draw::terminal::Canvas;
use crate::report::FileReport;
use crate::report::text::{self, Extent};
use crate::words;

/// In less room than this, scrolling is better than showing nothing.
const FEWEST_ROWS: usize = 8;

pub struct Window {
    pub canvas: Canvas,
    pub rows: usize,
}

/// The rows that `text` takes once its long lines have wrapped.
pub fn height(text: &str, canvas: Canvas) -> usize {
    let width = |line| anstream::adapter::strip_str(line).map(str::width).sum::<usize>();
    text.lines().map(|line| width(line).div_ceil(canvas.columns.max(1)).max(1)).sum()
}

impl Window {
    /// Leaves out the unchanged puzzles' pictures, then those puzzles, then the excerpts of the source, then the other
    /// pictures, then all but the diagnostics.
    pub fn fit(&self, preface: &str, report: &FileReport, is_changed: &[bool]) -> String {
        use Extent::{Nothing, Picture, Words};
        // Drawing all of a long file only to find that it does not fit would slow every save.
        let count = |wanted: bool| is_changed.iter().filter(|&&is_changed| is_changed == wanted).count();
        let may_fit = |&[changed, unchanged]: &[Extent; 2]| {
            count(true) * usize::from(changed != Nothing) + count(false) * usize::from(unchanged != Nothing)
                <= self.rows
        };
        let show = |[changed, unchanged]: [Extent; 2], canvas, is_brief| {
            let extent = |place: usize| if is_changed.get(place) == Some(&false) { unchanged } else { changed };
            preface.to_owned() + &text::abridged(report, canvas, is_brief, extent)
        };
        let fits = |text: &String| height(text, self.canvas) <= self.rows;
        let first_to_fit = |choices: &[[Extent; 2]]| {
            choices.iter().copied().filter(may_fit).map(|it| show(it, self.canvas, false)).find(fits)
        };
        // A picture is drawn more tightly to fit in what the words leave.
        let tightly = || {
            let words =
                height(&Some([Words, Nothing]).filter(may_fit).map(|it| show(it, self.canvas, true))?, self.canvas);
            let canvas =
                Canvas { rows: (self.rows.checked_sub(words)? / count(true).max(1)).checked_sub(1)?, ..self.canvas };
            Some(show([Picture, Nothing], canvas, true)).filter(fits)
        };
        first_to_fit(&[[Picture, Picture], [Picture, Words], [Picture, Nothing]])
            .or_else(|| tightly().filter(|text| !text.contains(text::TOO_BIG) || report.diagnostics.is_empty()))
            .or_else(|| first_to_fit(&[[Words, Words], [Words, Nothing]]))
            .or_else(tightly)
            .unwrap_or_else(|| {
                self.clip(show(
                    [if report.diagnostics.is_empty() { Words } else { Nothing }, Nothing],
                    self.canvas,
                    false,
                ))
            })
    }

    /// Keeps the top.
    pub fn clip(&self, text: String) -> String {
        let (rows, mut used) = (self.rows.max(FEWEST_ROWS), 0);
        if height(text.trim_end(), self.canvas) <= rows {
            return text.trim_end().lines().flat_map(|line| [line, "\n"]).collect();
        }
        let fits = |line: &&str| {
            used += height(line, self.canvas);
            used < rows
        };
        let kept: Vec<&str> = text.split_inclusive('\n').take_while(fits).collect();
        let more = words::count(text.trim_end().lines().count() - kept.len(), "more line");
        format!("{}{}\n", kept.concat(), self.canvas.paint(text::FAINT, &format!("… {more}: see `maze solve`")))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::analysis::Analysis;
    use crate::budget::Budget;
    use crate::kinds::Asks;
    use crate::model::{Cell, Grid, Pos, Side};
    use crate::settings::Settings;
    use crate::source::Source;
    use crate::syntax;

    #[test]
    fn a_small_window_keeps_the_picture_with_its_rulers_and_the_changed_count() {
        let rows = format!("1 {}{}\n2 {}", ". ".repeat(9), format!("\n{}", ". ".repeat(10)).repeat(8), ". ".repeat(9));
        let analysis = Arc::new(Analysis::new(Source::new(format!(
            "maze {{\nnumbers order\ntime shortest\nexpect no\ngrid {{\n{rows}\n}}\n}}\n"
        ))));
        let asks = Asks { quick_count: true, ..Asks::default() };
        let answer = analysis.puzzle(0).unwrap().solve(asks, &Budget::unlimited());
        let mut report = FileReport::new("a.maze", analysis, asks, vec![Some(answer.into())], &Settings::default());
        report.counts_before = vec![Some(631u32.into())];
        let canvas = Canvas { rulers: true, ..Canvas::plain(80, 40) };
        insta::assert_snapshot!(Window { canvas, rows: 20 }.fit("", &report, &[true]));
    }

    #[test]
    fn a_grid_with_a_thin_wall_keeps_its_picture_too() {
        let mut grid = Grid::new(10, vec![Cell::Floor; 100], Vec::new());
        [(0, Cell::Start), (90, Cell::Door)].into_iter().for_each(|(place, cell)| grid.set(place, cell, 0));
        grid.set_thin_wall(Side { cell: Pos::new(0, 0), is_below: true }, true);
        let text =
            format!("maze {{\nvisit all\nexpect unique\ngrid {{\n{}\n}}\n}}\n", syntax::rows_of(&grid).join("\n"));
        let analysis = Arc::new(Analysis::new(Source::new(text)));
        let answer = analysis.puzzle(0).unwrap().solve(Asks::default(), &Budget::unlimited());
        let report =
            FileReport::new("a.maze", analysis, Asks::default(), vec![Some(answer.into())], &Settings::default());
        let canvas = Canvas { rulers: true, ..Canvas::plain(80, 40) };
        insta::assert_snapshot!(Window { canvas, rows: 20 }.fit("", &report, &[true]));
    }

    #[test]
    fn the_edited_puzzle_and_its_problem_stay_in_any_window() {
        let maze = |name, time| format!("maze {name} {{\ntime {time}\ngrid {{\nS.X.\n..X.\n...D\n}}\n}}\n");
        let analysis = Arc::new(Analysis::new(Source::new(maze("edited", 6) + &maze("b", 5) + &maze("c", 7))));
        let solved =
            (0..analysis.puzzles.len()).flat_map(|it| analysis.solve(it, Asks::default(), &Budget::unlimited()));
        let answers = solved.map(|answer| Some(Arc::new(answer))).collect();
        let report = FileReport::new("a.maze", analysis, Asks::default(), answers, &Settings::default());
        let canvas = Canvas::plain(70, 40);
        for rows in FEWEST_ROWS..60 {
            let shown = Window { canvas, rows }.fit("", &report, &[true, false, false]);
            assert!(height(&shown, canvas) <= rows && shown.contains("no route takes exactly 6"), "{rows}: {shown}");
            assert_eq!(
                shown == text::answers(&report, canvas),
                rows >= height(&text::answers(&report, canvas), canvas)
            );
        }
    }
}
