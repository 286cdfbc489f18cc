//! HDU 1010's format: `rows columns time`, then the grid.

use super::scanner::{Scanner, is_separator};
use super::stated::{JudgeInput, Unstated};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::interchange::Malformed;
use crate::interchange::write;
use crate::kinds::maze::{Maze, Time};
use crate::model::{Cell, Grid, MAX_SIDE, Moves, Rules};
use crate::solve::Solver;
use crate::source::{self, Span, is_blank};
use crate::{syntax, words};

pub fn judge(maze: &Maze, budget: &Budget) -> Result<String, Stop> {
    let route = maze.find(&mut Solver::new(&maze.rules, budget)?)?;
    Ok(if route.is_some() { "YES" } else { "NO" }.into())
}

pub fn write(maze: &Maze, budget: &Budget) -> Result<JudgeInput, Unstated> {
    let grid = maze.plain_grid().ok_or("the format has only a start, a door, walls and a time")?;
    let count = |wanted| (0..grid.area()).filter(|&index| grid.effective(index) == wanted).count();
    match (count(Cell::Start), count(Cell::Door)) {
        (1, 1) => {}
        (1, 2..) => return Err("the format has only one door".into()),
        _ => return Err("a knight bars its start or its door, which as a wall would be missing".into()),
    }
    let time = match maze.fixed_time() {
        Some(time) if maze.rules.visit.all && time != grid.full_time() as u64 => {
            return Err("the format cannot ask for every cell".into());
        }
        Some(time) => time,
        None if maze.rules.visit.all => grid.full_time() as u64,
        None if maze.time.is_none() => return Err("the format needs a `time`; `time shortest` will do".into()),
        // With no route at all, any time has the same answer.
        None => Solver::new(&maze.rules, budget)
            .and_then(|mut solver| maze.find(&mut solver))
            .map_err(Unstated::Undecided)?
            .map_or(1, |route| route.seconds()),
    };
    let rules = [
        ([grid.height(), grid.width()].iter().all(|side| (2..=6).contains(side)), "the judge's sides are 2 to 6"),
        ((1..=49).contains(&time), "the judge's time is 1 to 49"),
    ];
    let rows: String = write::rows(grid, |index| grid.effective(index)).map(|row| row + "\n").collect();
    let text = format!("{} {} {time}\n{rows}", grid.height(), grid.width());
    Ok(JudgeInput::new(text, rules))
}

pub fn statements(maze: &Maze) -> Vec<String> {
    maze.fixed_time()
        .map(|time| format!("time {time}"))
        .into_iter()
        .chain(maze.plain_grid().into_iter().flat_map(write::grid))
        .collect()
}

/// `None` at the closing `0 0 0`.
pub fn read(scanner: &mut Scanner<'_>) -> Result<Option<Maze>, Malformed> {
    let height = scanner.field("the number of rows", false)?;
    let width = scanner.field("the number of columns", false)?;
    let time = scanner.field("the time", false)?;
    if [height.value, width.value, time.value] == [0; 3] {
        return Ok(None);
    }
    for side in [height, width] {
        if side.value == 0 {
            let help = "only the closing `0 0 0` has no rows or columns";
            return Err(Diagnostic::new(Code::Syntax, side.span, "a grid cannot be 0 cells a side").help(help).into());
        } else if side.value > MAX_SIDE as i64 {
            let message = format!("this grid is {} a side", words::count(side.value, "cell"));
            return Err(Diagnostic::new(Code::TooLarge, side.span, message)
                .help("a grid has at most 4,096 cells a side")
                .into());
        }
    }
    let size = GridSize { height: height.value as usize, width: width.value as usize, span: height.span.to(time.span) };
    scanner.skip_separators();
    let grid_start = *scanner;
    let cells = size.cells(scanner).ok_or_else(|| size.diagnose(grid_start))?;
    let grid = Grid::new(size.width, cells, Vec::new());
    Ok(Some(Maze::new(Rules::drawn(grid, Moves::Sides), Some(Time::Exactly(time.value.unsigned_abs())))))
}

struct GridSize {
    height: usize,
    width: usize,
    span: Span,
}

impl GridSize {
    /// The grid's cells, if it is sound: blanks go between all the cells of a row or none, and lines break only rows.
    fn cells(&self, scanner: &mut Scanner<'_>) -> Option<Vec<Cell>> {
        let mut cells = Vec::with_capacity((self.height * self.width).min(scanner.rest().len()));
        let mut characters = scanner.text[scanner.at..].chars();
        for _ in 0..self.height {
            let mut gaps = 0;
            for column in 0..self.width {
                let (mut character, mut gap) = (characters.next()?, false);
                while is_blank(character) {
                    if column > 0 && matches!(character, '\n' | '\r') {
                        return None;
                    }
                    (character, gap) = (characters.next()?, true);
                }
                gaps += usize::from(gap && column > 0);
                cells.push(Cell::from_char(character)?);
            }
            if gaps != 0 && gaps != self.width - 1 {
                return None;
            }
        }
        scanner.at = scanner.text.len() - characters.as_str().len();
        let ends_cleanly = characters.next().is_none_or(|next| is_separator(next) || next.is_ascii_digit());
        let next_word = {
            scanner.peek();
            &scanner.text[scanner.word()]
        };
        let goes_on = !next_word.is_empty() && next_word.chars().all(|next| Cell::from_char(next).is_some());
        let starts = cells.iter().filter(|&&cell| cell == Cell::Start).count();
        (ends_cleanly && !goes_on && starts == 1 && cells.contains(&Cell::Door)).then_some(cells)
    }

    /// Reads the grid again as the rows of a `.maze` file would be, for their diagnostics.
    fn diagnose(&self, scanner: Scanner<'_>) -> Malformed {
        let text = scanner.text;
        let in_one_line = !text[self.span.end()..scanner.at].contains(['\n', '\r']);
        let lines =
            source::lines(scanner.rest()).map(|line| Span::new(scanner.at + line.start(), scanner.at + line.end()));
        let pieces: Box<dyn Iterator<Item = Span>> = if in_one_line {
            let start = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
            Box::new(
                text[scanner.at..].split(is_blank).map(move |word| Span::new(start(word), start(word) + word.len())),
            )
        } else {
            Box::new(lines)
        };
        let is_numbers = |piece: &Span| text[*piece].chars().all(|it| it.is_ascii_digit() || is_separator(it));
        let pieces = pieces.map(|piece| piece.trim(text)).filter(|piece| !piece.is_empty());
        let rows: Vec<Span> = pieces.take_while(|piece| !is_numbers(piece)).take(self.height + 1).collect();
        let mut out = Diagnostics::default();
        if rows.len() >= self.height {
            syntax::read_rows(text, rows[..self.height].to_vec(), self.width, self.span, &mut out);
        }
        let mut found = out.into_sorted();
        if found.is_empty() {
            let promised = words::count(self.height, "row");
            let (span, message) = match rows.get(self.height) {
                Some(&extra) => (extra, format!("this grid has more than its {promised}")),
                None => (
                    *rows.last().unwrap_or(&self.span),
                    format!("this grid ends after {} of its {promised}", rows.len()),
                ),
            };
            let diagnostic =
                Diagnostic::new(Code::Syntax, span, message).help("a case is `rows columns time`, then that many rows");
            found.push(if span == self.span {
                diagnostic
            } else {
                diagnostic.also(self.span, "the size is given here")
            });
        }
        Malformed(found)
    }
}
