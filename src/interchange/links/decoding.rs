//! A link's body to a grid. The site passes over what it cannot read; here every character must have its place.

use std::str::Chars;

use super::Fault;
use super::address::Address;
use super::layout::{Layout, Square, UNKNOWN, WALL};
use super::varieties::{Packing, Variety};
use crate::graph::unmetered_flood;
use crate::model::Direction;
use crate::words;

/// By their digits.
pub const ARROWS: [Option<Direction>; 5] =
    [None, Some(Direction::Up), Some(Direction::Down), Some(Direction::Left), Some(Direction::Right)];

/// The sign before a number past 15, how many hexadecimal digits follow it, and what is added to those.
pub const LONG_NUMBERS: [(char, u32, u32); 6] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('*', 4, 12_240), ('$', 5, 77_776)];

pub fn layout(address: &Address) -> Result<Layout, Fault> {
    let layout = unchecked(address)?;
    check_is_statable(&layout, address.variety, &address.flags)?;
    Ok(layout)
}

/// What the link holds, whether or not the genre's rules can say it.
pub fn unchecked(address: &Address) -> Result<Layout, Fault> {
    let &Address { variety, height, width, ref body, .. } = address;
    let (mut layout, area) = (Layout::blank(height, width), height * width);
    if address.is_spelled_out {
        layout.squares = spelled_out(address)?;
    } else {
        let mut body = Body { rest: body.chars(), size: (height, width) };
        let borders = if variety.has_regions { body.borders(&layout)? } else { Vec::new() };
        if variety.packing != Packing::RegionNumbers {
            layout.squares = body.squares(variety.packing, area)?;
        }
        if variety.has_regions {
            divide(&mut layout, &borders)?;
        }
        if variety.packing == Packing::RegionNumbers {
            let firsts = layout.region_firsts();
            let squares = body.squares(variety.packing, firsts.len())?;
            firsts.into_iter().zip(squares).for_each(|(cell, square)| layout.squares[cell] = square);
        }
        if body.rest.next().is_some() {
            return Err(body.overlong());
        }
    }
    Ok(layout)
}

struct Body<'a> {
    rest: Chars<'a>,
    size: (usize, usize),
}

impl Body<'_> {
    fn overlong(&self) -> Fault {
        Fault::miscopied(format!("this link holds more than its {}×{} grid has room for", self.size.0, self.size.1))
    }

    fn next(&mut self) -> Result<char, Fault> {
        let (height, width) = self.size;
        self.rest
            .next()
            .ok_or_else(|| Fault::miscopied(format!("this link ends before its {height}×{width} grid is full")))
    }

    fn digit(&mut self, base: u32) -> Result<u32, Fault> {
        let character = self.next()?;
        value(character, base)
    }

    fn hexadecimal(&mut self, digits: u32) -> Result<u32, Fault> {
        (0..digits).try_fold(0, |number, _| Ok(16 * number + self.digit(16)?))
    }

    /// So many digits in this base, of which each character holds `each`, the first the highest.
    fn packed(&mut self, count: usize, base: u32, each: u32) -> Result<Vec<u32>, Fault> {
        let mut digits = Vec::new();
        while digits.len() < count {
            let group = self.digit(base.pow(each))?;
            digits.extend((0..each).rev().map(|place| group / base.pow(place) % base));
        }
        if digits.drain(count..).any(|digit| digit != 0) { Err(self.overlong()) } else { Ok(digits) }
    }

    /// Sorted.
    fn borders(&mut self, layout: &Layout) -> Result<Vec<[usize; 2]>, Fault> {
        let mut borders = Vec::new();
        for sides in layout.sides() {
            let bits = self.packed(sides.len(), 2, 5)?;
            borders.extend(sides.into_iter().zip(bits).filter(|&(_, bit)| bit == 1).map(|(side, _)| side));
        }
        borders.sort_unstable();
        Ok(borders)
    }

    fn squares(&mut self, packing: Packing, count: usize) -> Result<Vec<Square>, Fault> {
        let marked = |digits: Vec<u32>, marks: &[char]| {
            let square =
                |digit: u32| digit.checked_sub(1).map_or(Square::BLANK, |it| Square::marked(marks[it as usize]));
            digits.into_iter().map(square).collect()
        };
        match packing {
            Packing::Circles(marks) => Ok(marked(self.packed(count, 3, 3)?, &marks)),
            Packing::Walls if self.rest.as_str().is_empty() => Ok(vec![Square::BLANK; count]),
            Packing::Walls => Ok(marked(self.packed(count, 2, 5)?, &[WALL])),
            Packing::SmallNumbers => self.runs(count, 'g', |_, first| {
                let digit = (first != '.').then(|| value(first, 15)).transpose()?;
                Ok((Square::numbered(digit.map(|it| it % 5)), digit.map_or(0, |it| it as usize / 5)))
            }),
            Packing::Numbers | Packing::RegionNumbers => {
                self.runs(count, 'g', |body, first| Ok((Square::numbered(body.number(first)?), 0)))
            }
            Packing::Arrows => self.runs(count, 'a', |body, first| match first {
                '+' => Ok((Square::marked(UNKNOWN), 0)),
                _ => Ok((body.arrow(first)?, 0)),
            }),
            Packing::ColouredArrows(marks) => self.runs(count, 'a', |body, colour| {
                let (mark, first) = (Some(marks[value(colour, 3)? as usize]), body.next()?);
                Ok((Square { mark, ..body.arrow(first)? }, 0))
            }),
        }
    }

    /// The letters from `one_blank` on are runs of blanks. `clue` reads the rest, and gives the blanks that it implies.
    fn runs(
        &mut self,
        count: usize,
        one_blank: char,
        clue: impl Fn(&mut Self, char) -> Result<(Square, usize), Fault>,
    ) -> Result<Vec<Square>, Fault> {
        let mut squares = Vec::new();
        while squares.len() < count {
            let first = self.next()?;
            let blanks = if (one_blank..='z').contains(&first) {
                first as usize - one_blank as usize + 1
            } else {
                let (square, implied) = clue(self, first)?;
                squares.push(square);
                implied.min(count - squares.len())
            };
            squares.resize(squares.len() + blanks, Square::BLANK);
        }
        if squares.len() > count { Err(self.overlong()) } else { Ok(squares) }
    }

    /// `None` for a `?`.
    fn number(&mut self, first: char) -> Result<Option<u32>, Fault> {
        // Older links have `%` for `@`.
        let sign = if first == '%' { '@' } else { first };
        match LONG_NUMBERS.iter().find(|long| long.0 == sign) {
            Some(&(_, digits, added)) => Ok(Some(self.hexadecimal(digits)? + added)),
            None => (first != '.').then(|| value(first, 16)).transpose(),
        }
    }

    fn arrow(&mut self, first: char) -> Result<Square, Fault> {
        let (arrow, number) = if first == '-' {
            (self.digit(5)?, Some(self.hexadecimal(3)?))
        } else if let digit @ 5.. = value(first, 10)? {
            (digit - 5, Some(self.hexadecimal(2)?))
        } else {
            let second = self.next()?;
            (value(first, 5)?, (second != '.').then(|| value(second, 16)).transpose()?)
        };
        Ok(Square { arrow: ARROWS[arrow as usize], ..Square::numbered(number) })
    }
}

fn value(character: char, base: u32) -> Result<u32, Fault> {
    let digit = character.to_digit(base).filter(|_| !character.is_ascii_uppercase());
    digit.ok_or_else(|| {
        Fault::miscopied(format!("this link has {} where that means nothing", words::character(character)))
    })
}

/// `borders` are sorted. Walls make regions of their own.
fn divide(layout: &mut Layout, borders: &[[usize; 2]]) -> Result<(), Fault> {
    let (area, width) = (layout.squares.len(), layout.width);
    let is_wall = |cell: usize| layout.squares[cell].is_wall();
    let are_joined = |one: usize, other: usize| {
        is_wall(one) == is_wall(other) && borders.binary_search(&[one.min(other), one.max(other)]).is_err()
    };
    let mut regions = vec![usize::MAX; area];
    for first in 0..area {
        if regions[first] == usize::MAX {
            regions[first] = first;
            let spread = |cell: usize, found: &mut Vec<usize>| {
                let beside = [cell.checked_sub(1), Some(cell + 1)].map(|it| it.filter(|it| it / width == cell / width));
                for next in beside.into_iter().chain([cell.checked_sub(width), Some(cell + width)]).flatten() {
                    if next < area && regions[next] == usize::MAX && are_joined(cell, next) {
                        regions[next] = first;
                        found.push(next);
                    }
                }
            };
            unmetered_flood(&mut vec![first], spread);
        }
    }
    if let Some(side) = borders.iter().find(|&&[one, other]| regions[one] == regions[other] && !is_wall(one)) {
        let [one, other] = side.map(|cell| layout.pos(cell));
        let message = format!("this link has a border inside a region, between {one} and {other}");
        return Err(Fault::unread(
            message,
            "the site counts it as a border, which `regions` cannot say; take it out there",
        ));
    }
    layout.regions = regions;
    Ok(())
}

/// Refuses what would be another puzzle here than on the site.
pub fn check_is_statable(layout: &Layout, variety: &Variety, flags: &str) -> Result<(), Fault> {
    let find = |is_wanted: &dyn Fn(&Square) -> bool| layout.squares.iter().position(is_wanted).map(|it| layout.pos(it));
    if let Some(pos) = find(&|square| square.number.is_some_and(|number| number < variety.least_number)) {
        let message = format!("this link has a 0 at {pos}, which puzz.link checks as if it were a `?`");
        Err(Fault::unread(message, "make it a `?` there, or remove it"))
    } else if let Some(pos) = find(&|square| square.mark == Some(UNKNOWN) && !variety.marks.contains(UNKNOWN)) {
        let message = format!("this link has a `?` at {pos}, which `{}` has no rule for", variety.genre);
        Err(Fault::unread(message, "give it its number"))
    } else if variety.has_regions && flags.is_empty() && layout.regions.iter().all(|&first| first == 0) {
        Err(Fault::unread(
            "the grid of a link cannot be all one region",
            "the loop must pass from region to region; draw their borders",
        ))
    } else {
        Ok(())
    }
}

/// Kanpen parts rows by `/` and cells by `_`.
fn spelled_out(&Address { variety, height, width, ref body, .. }: &Address) -> Result<Vec<Square>, Fault> {
    const KANPEN_ARROWS: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
    let square = |cell: &str| match (variety.packing, cell.parse::<u32>().ok()) {
        _ if variety.has_regions => None,
        _ if cell == "." => Some(Square::BLANK),
        (Packing::Circles(marks), Some(number @ (1 | 2))) => Some(Square::marked(marks[number as usize - 1])),
        (Packing::SmallNumbers, number @ Some(..=4)) | (Packing::Numbers, number @ Some(_)) => {
            Some(Square::numbered(number))
        }
        (Packing::Arrows, Some(code @ ..64)) => {
            Some(Square { arrow: Some(KANPEN_ARROWS[code as usize / 16]), ..Square::numbered(Some(code % 16)) })
        }
        (Packing::Arrows, None) if cell == "-4" => Some(Square::marked(UNKNOWN)),
        _ => None,
    };
    let cells = || body.split(['/', '_']).filter(|cell| !cell.is_empty());
    if cells().count() != height * width {
        let count = words::count(cells().count(), "cell");
        return Err(Fault::miscopied(format!("this link holds {count}, but its grid is {height}×{width}")));
    }
    let misfit = |cell| Fault::miscopied(format!("{} is no cell of `{}`", words::quote(cell), variety.name()));
    cells().map(|cell| square(cell).ok_or_else(|| misfit(cell))).collect()
}
