//! Writes a maze in each of the ways that other tools do.

use fastrand::Rng;

use crate::interchange::{EndMark, Hints};
use crate::model::{Cell, Grid, Pos, Side};

pub struct DrawingStyle {
    pub name: &'static str,
    pub has_thin_walls: bool,
    pub write: fn(&Grid) -> Vec<String>,
    /// The wall, the start and the door, where custom does not give them. `@` stands for the position.
    pub flags: [&'static str; 3],
}

impl DrawingStyle {
    /// The start and the door are in opposite corners. Blocks have a frame around them.
    pub fn random_maze(&self, random: &mut Rng) -> Grid {
        let (height, width, inset) = (random.usize(6..10), random.usize(6..10), usize::from(!self.has_thin_walls));
        let cell = |place: usize| match (place / width, place % width) {
            (row, column) if (row, column) == (inset, inset) => Cell::Start,
            (row, column) if (row + inset + 1, column + inset + 1) == (height, width) => Cell::Door,
            _ if self.has_thin_walls || place == width + 2 => Cell::Floor,
            (row, column) if row % (height - 1) == 0 || column % (width - 1) == 0 || random.u8(..4) == 0 => Cell::Wall,
            _ => Cell::Floor,
        };
        let mut grid = Grid::new(width, (0..height * width).map(cell).collect(), Vec::new());
        for (place, is_below) in (0..grid.area()).flat_map(|place| [(place, false), (place, true)]) {
            let side = Side { cell: grid.pos(place), is_below };
            if self.has_thin_walls && grid.index(side.cells()[1]).is_some() && random.u8(..5) < 2 {
                grid.set_thin_wall(side, true);
            }
        }
        grid
    }

    pub fn hints(&self, grid: &Grid) -> Hints {
        let end = |flag: &str, cell| match flag {
            "" => None,
            "@" => grid.find(cell).next().map(EndMark::At),
            _ => Some(EndMark::Text(flag.into())),
        };
        let [wall, start, door] = self.flags;
        let wall = (!wall.is_empty()).then(|| wall.into());
        Hints {
            wall,
            start: end(start, Cell::Start),
            doors: end(door, Cell::Door).into_iter().collect(),
            ..Hints::default()
        }
    }
}

/// Whether a wall is below a cell or to its right, the frame included.
fn has_wall(grid: &Grid, row: i64, column: i64, is_below: bool) -> bool {
    let side = Side { cell: Pos { row, column }, is_below };
    let [one, other] = side.cells().map(|cell| grid.index(cell).is_some());
    one != other || grid.has_thin_wall(side)
}

/// `pen` is the post, the wall across and the wall down. With no post, each is the box-drawing character that fits.
fn posted(grid: &Grid, [post, across, down]: [&str; 3], span: usize) -> Vec<String> {
    let (height, width) = (grid.height() as i64, grid.width() as i64);
    let corner = |row: i64, column: i64| {
        let arms = [(row, column, false), (row, column + 1, true), (row + 1, column, false), (row, column, true)];
        let arms: usize =
            arms.iter().zip([1, 2, 4, 8]).map(|(&(r, c, it), arm)| arm * usize::from(has_wall(grid, r, c, it))).sum();
        if post.is_empty() {
            " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().skip(arms).take(1).collect()
        } else {
            post.to_owned()
        }
    };
    let posts = |row: i64| {
        let side = |column| if has_wall(grid, row, column + 1, true) { across } else { " " }.repeat(span);
        (-1..width).map(|column| corner(row, column) + &side(column)).collect::<String>().trim_end().to_owned()
    };
    let cells = |row: i64| {
        let cell = |column| {
            let mark = grid.cell(Pos { row, column }).filter(|&cell| cell != Cell::Floor).map_or(' ', Cell::symbol);
            format!("{mark:^span$}{}", if has_wall(grid, row, column, false) { down } else { " " })
        };
        down.to_owned() + &(0..width).map(cell).collect::<String>()
    };
    std::iter::once(posts(-1)).chain((0..height).flat_map(|row| [cells(row), posts(row)])).collect()
}

/// Each `+` but the frame's `corners` becomes the stroke of a wall that meets it, or else a blank.
fn unposted(grid: &Grid, corners: char, span: usize) -> Vec<String> {
    let lines = posted(grid, ["", "─", "│"], span);
    let stroke = |it: char| match it {
        '│' | '╵' | '╷' => '|',
        '─'..='╿' => '-',
        _ => it,
    };
    let redrawn = |(y, line): (usize, &String)| {
        let end = if y == 0 || y + 1 == lines.len() { corners } else { '|' };
        let inside: String = line.chars().skip(1).take(line.chars().count() - 2).map(stroke).collect();
        format!("{end}{inside}{end}")
    };
    lines.iter().enumerate().map(redrawn).collect()
}

fn halved(grid: &Grid) -> Vec<String> {
    let is_wall = |row, column| usize::from(grid.cell(Pos { row, column }) == Some(Cell::Wall));
    let block = |row, column| [' ', '▀', '▄', '█'][is_wall(row, column) + 2 * is_wall(row + 1, column)];
    let line = |row| (0..grid.width() as i64).map(|column| block(row, column)).collect();
    (0..grid.height() as i64).step_by(2).map(line).collect()
}

fn underscored(grid: &Grid, span: usize, between: &str) -> Vec<String> {
    let row = |row: i64| {
        let cell = |column: i64| {
            if has_wall(grid, row, column, true) { "_" } else { " " }.repeat(span)
                + if has_wall(grid, row, column, false) { "|" } else { between }
        };
        format!("|{}", (0..grid.width() as i64).map(cell).collect::<String>())
    };
    let roof = format!(" {}", "_".repeat(grid.width() * (span + 1) - 1));
    std::iter::once(roof).chain((0..grid.height() as i64).map(row)).collect()
}

/// `marks` is the floor, the wall, the start and the door.
fn joined(grid: &Grid, between: &str, marks: [&str; 4]) -> Vec<String> {
    let mark = |cell: &Cell| {
        marks[[Cell::Floor, Cell::Wall, Cell::Start, Cell::Door].iter().position(|it| it == cell).unwrap()]
    };
    grid.cells().chunks(grid.width()).map(|row| row.iter().map(mark).collect::<Vec<_>>().join(between)).collect()
}

fn wrapped(lines: Vec<String>, [top, left, right, bottom]: [&str; 4]) -> Vec<String> {
    let lines = lines.into_iter().map(|line| format!("{left}{line}{right}"));
    [top.to_owned()].into_iter().chain(lines).chain([bottom.to_owned()]).filter(|line| !line.is_empty()).collect()
}

fn with_headers(grid: &Grid, between: &str, marks: [&str; 4]) -> Vec<String> {
    let header = (0..grid.width()).map(|column| format!("{between}{column}")).collect();
    let rows = joined(grid, between, marks).into_iter().enumerate().map(|(row, line)| format!("{row}{between}{line}"));
    std::iter::once(header).chain(rows).collect()
}

fn under(heading: String, lines: Vec<String>) -> Vec<String> {
    heading.lines().map(String::from).chain(lines).collect()
}

/// `rule` is the joint and the stroke of the line between every two rows, and around them.
fn ruled(grid: &Grid, bar: &str, [joint, stroke]: [&str; 2]) -> Vec<String> {
    let rule = format!("{joint}{}", format!("{}{joint}", stroke.repeat(3)).repeat(grid.width()));
    let rows = joined(grid, bar, ["   ", " # ", " S ", " E "]).into_iter();
    [rule.clone()].into_iter().chain(rows.flat_map(|row| [format!("{bar}{row}{bar}"), rule.clone()])).collect()
}

const USUAL: [&str; 3] = ["", "", ""];
const PLACED: [&str; 3] = ["", "@", "@"];
const DIGITS: [&str; 3] = ["1", "2", "3"];

const fn thin(name: &'static str, flags: [&'static str; 3], write: fn(&Grid) -> Vec<String>) -> DrawingStyle {
    DrawingStyle { name, has_thin_walls: true, write, flags }
}

const fn blocks(name: &'static str, flags: [&'static str; 3], write: fn(&Grid) -> Vec<String>) -> DrawingStyle {
    DrawingStyle { name, has_thin_walls: false, write, flags }
}

pub const STYLES: &[DrawingStyle] = &[
    thin("+-+", USUAL, |grid| posted(grid, ["+", "-", "|"], 1)),
    thin("+--+", USUAL, |grid| posted(grid, ["+", "-", "|"], 2)),
    thin("+-----+ with its walls named", ["+-|", "S", "D"], |grid| posted(grid, ["+", "-", "|"], 5)),
    thin("o---o", USUAL, |grid| posted(grid, ["o", "-", "|"], 3)),
    thin(".---. under a title", USUAL, |grid| under("My first maze\n\n".into(), posted(grid, [".", "-", "|"], 3))),
    thin(":--:", USUAL, |grid| posted(grid, [":", "-", "|"], 2)),
    thin("#---#", USUAL, |grid| posted(grid, ["#", "-", "|"], 3)),
    thin("+--+ in a comment", USUAL, |grid| wrapped(posted(grid, ["+", "-", "|"], 2), ["", "// ", "", ""])),
    thin("|---|", USUAL, |grid| posted(grid, ["|", "-", "|"], 3)),
    thin("|-|", USUAL, |grid| posted(grid, ["|", "-", "|"], 1)),
    thin("dashes for posts", USUAL, |grid| posted(grid, ["-", "-", "|"], 3)),
    thin("blanks for posts", USUAL, |grid| posted(grid, [" ", "-", "|"], 3)),
    thin("no posts", USUAL, |grid| unposted(grid, '-', 3)),
    thin("no posts, narrow", USUAL, |grid| unposted(grid, '|', 2)),
    thin("no posts and no marks", PLACED, |grid| {
        unposted(grid, '-', 3).iter().map(|line| line.replace(['S', 'D'], " ")).collect()
    }),
    thin("posts only at the corners", USUAL, |grid| unposted(grid, '+', 3)),
    thin("box lines", USUAL, |grid| posted(grid, ["", "─", "│"], 3)),
    thin("narrow box lines", USUAL, |grid| posted(grid, ["", "─", "│"], 1)),
    thin("box lines with no rows of cells", PLACED, |grid| {
        posted(grid, ["", "─", "│"], 1).into_iter().step_by(2).collect()
    }),
    thin("underscores", PLACED, |grid| underscored(grid, 1, " ")),
    thin("wide underscores", PLACED, |grid| underscored(grid, 2, "_")),
    blocks("characters", USUAL, |grid| joined(grid, "", [" ", "#", "A", "B"])),
    blocks("a size line", USUAL, |grid| {
        under(format!("{} {}", grid.height(), grid.width()), joined(grid, "", [".", "#", "S", "G"]))
    }),
    blocks("a title and a size", DIGITS, |grid| {
        under(format!("Level one\n{}x{}", grid.width(), grid.height()), joined(grid, "", ["0", "1", "2", "3"]))
    }),
    blocks("a map", PLACED, |grid| {
        under(format!("height {}\nwidth {}\nmap", grid.height(), grid.width()), joined(grid, "", [".", "T", ".", "."]))
    }),
    blocks("spaced", ["#", "", ""], |grid| joined(grid, " ", [".", "#", "S", "E"])),
    blocks("spaced with blank floor", ["#", "", ""], |grid| joined(grid, " ", [" ", "#", "S", "E"])),
    blocks("two blanks apart", USUAL, |grid| joined(grid, "  ", [" ", "#", "S", "E"])),
    blocks("three blanks apart", USUAL, |grid| joined(grid, "   ", [" ", "#", "S", "E"])),
    blocks("five blanks apart", USUAL, |grid| joined(grid, "     ", [" ", "X", "S", "E"])),
    blocks("emoji two blanks apart", ["🧱", "🐭", "🧀"], |grid| joined(grid, "  ", ["  ", "🧱", "🐭", "🧀"])),
    blocks("spaced pairs", USUAL, |grid| joined(grid, " ", ["  ", "##", "S ", " E"])),
    blocks("half blocks", PLACED, halved),
    blocks("spaced with headers", DIGITS, |grid| with_headers(grid, " ", ["0", "1", "2", "3"])),
    blocks("pairs", USUAL, |grid| joined(grid, "", ["  ", "██", "S ", " E"])),
    blocks("brackets", USUAL, |grid| joined(grid, "", ["  ", "[]", "SS", "EE"])),
    blocks("emoji", ["⬛", "🐭", "🧀"], |grid| joined(grid, "", ["⬜️", "⬛️", "🐭", "🧀"])),
    blocks("spaced emoji", ["🧱", "🚶‍♀️", "🚩"], |grid| joined(grid, " ", ["🌿", "🧱", "🚶‍♀️", "🚩"])),
    blocks("emoji on blanks", ["🧱", "🐭", "🧀"], |grid| joined(grid, "", ["  ", "🧱", "🐭", "🧀"])),
    blocks("commas", ["X", "", ""], |grid| joined(grid, ",", ["", "X", "S", "D"])),
    blocks("quoted, with semicolons", USUAL, |grid| joined(grid, ";", ["\".\"", "\"#\"", "\"S\"", "\"D\""])),
    blocks("tabs", USUAL, |grid| joined(grid, "\t", ["", "X", "S", "D"])),
    blocks("words", ["wall", "start", "exit"], |grid| joined(grid, ", ", ["open", "wall", "start", "exit"])),
    blocks("commas with headers", DIGITS, |grid| with_headers(grid, ",", ["0", "1", "2", "3"])),
    blocks("JSON", USUAL, |grid| {
        wrapped(joined(grid, ", ", ["\".\"", "\"#\"", "\"S\"", "\"E\""]), ["[", "  [", "],", "]"])
    }),
    blocks("strings", USUAL, |grid| wrapped(joined(grid, "", [" ", "#", "S", "E"]), ["maze = [", "    '", "',", "]"])),
    blocks("NumPy", DIGITS, |grid| {
        wrapped(joined(grid, " ", ["0.", "1.", "2.", "3."]), ["array([", " [", "]", "], dtype=float32)"])
    }),
    blocks("a ruled table", USUAL, |grid| ruled(grid, "|", ["+", "-"])),
    blocks("a table ruled in box lines", USUAL, |grid| ruled(grid, "│", ["┼", "─"])),
    blocks("bars", USUAL, |grid| wrapped(joined(grid, " | ", [".", "#", "S", "E"]), ["", "| ", " |", ""])),
    blocks("cells in brackets", USUAL, |grid| joined(grid, "", ["[ ]", "[#]", "[S]", "[E]"])),
    blocks("quoted rows", USUAL, |grid| wrapped(joined(grid, "", [".", "#", "S", "E"]), ["", "\"", "\",", ""])),
    blocks("MATLAB", DIGITS, |grid| wrapped(joined(grid, " ", ["0", "1", "2", "3"]), ["m = [", "", ";", "];"])),
    blocks("Rust", DIGITS, |grid| wrapped(joined(grid, ", ", ["0", "1", "2", "3"]), ["vec![", "vec![", "],", "]"])),
    blocks("C", DIGITS, |grid| {
        wrapped(joined(grid, ",", ["0", "1", "2", "3"]), ["int maze[9][9] = {", "{", "}, // a row", "};"])
    }),
];
