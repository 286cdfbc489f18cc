//! Where a maze's routes start and end: drawn, listed, or by the default of its numbers.

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::kinds::Site;
use crate::kinds::places::Finder;
use crate::model::{Cell, End, Ground, Numbers, Place, Rules, Start};
use crate::source::{Span, Spanned};
use crate::syntax::{Keyword, Statement};

struct Reader<'a> {
    site: Site<'a>,
    ground: &'a Ground,
    numbers: Option<Numbers>,
    finder: Finder<'a>,
}

pub fn read(site: Site<'_>, ground: &Ground, numbers: Option<Numbers>, out: &mut Diagnostics) -> Option<(Start, End)> {
    let stand_ins = [Keyword::Start, Keyword::Door, Keyword::End, Keyword::Numbers, Keyword::Revisit];
    if stand_ins.iter().flat_map(|&keyword| site.block.all(keyword)).any(Statement::is_broken) {
        return None;
    }
    if let (Ground::Grid(grid), Some(Numbers::Pairs)) = (ground, numbers) {
        return grid.numbered().first().map(|_| Rules::paired(grid.clone())).map(|rules| (rules.start, rules.end));
    }
    let mut reader = Reader { site, ground, numbers, finder: Finder::new(site, ground) };
    let (start, end) = (reader.start(out), reader.end(out));
    let (start, end) = start.zip(end)?;
    if let (Start::At(place), End::Doors(doors)) = (start, &end)
        && doors.contains(&place)
    {
        let written =
            [Keyword::Door, Keyword::Start, Keyword::Numbers].into_iter().find_map(|keyword| site.value(keyword));
        let is_by_default = site.value(Keyword::Door).is_none() && numbers == Some(Numbers::Order);
        let help = if is_by_default {
            "the greatest number is the door, unless a door or an `end` is given"
        } else {
            "for a route that comes back, write `end start`"
        };
        let span = written.map_or(site.block.header, |written| written.span);
        out.push(Diagnostic::new(Code::BadPlace, span, "the start is also a door").help(help));
        return None;
    }
    Some((start, end))
}

/// Makes an end that is listed on floor the same as one that is drawn, so that either reaches the same solver.
pub fn draw_in(rules: &mut Rules) {
    let start = rules.fixed_start().map(|start| (start, Cell::Start));
    let ends: Vec<_> = rules.doors().iter().map(|&door| (door, Cell::Door)).chain(start).collect();
    // An author's rules can tell the two apart.
    if let Ground::Grid(grid) = &mut rules.ground
        && grid.clues().is_none()
    {
        for (place, cell) in ends {
            if grid.cells()[place] == Cell::Floor {
                grid.set(place, cell, 0);
            }
        }
    }
}

impl Reader<'_> {
    fn drawn(&self, cell: Cell) -> impl Iterator<Item = Place> {
        let grid = if let Ground::Grid(grid) = self.ground { Some(grid) } else { None };
        grid.into_iter().flat_map(move |grid| grid.places_of(cell))
    }

    /// The cells of `numbers order`, the least first.
    fn ordered(&self) -> &[Place] {
        match (self.ground, self.numbers) {
            (Ground::Grid(grid), Some(Numbers::Order)) => grid.numbered(),
            _ => &[],
        }
    }

    fn span(&self, place: Place) -> Option<Span> {
        if let Ground::Grid(grid) = self.ground { self.site.cell(grid.pos(place)) } else { None }
    }

    /// The places of a statement, none of which may be a wall or a portal.
    fn listed(&mut self, statement: &Statement, out: &mut Diagnostics) -> Option<Vec<Place>> {
        let places = self.finder.places(statement, out)?;
        let check = |Spanned { value: place, span }: Spanned<Place>| {
            let Ground::Grid(grid) = self.ground else { return Some(place) };
            let cell @ (Cell::Wall | Cell::Portal) = grid.cells()[place] else { return Some(place) };
            out.push_with(Code::BadPlace, || {
                let message = format!("a {} cannot be on {}", statement.keyword.name(), cell.word());
                let diagnostic =
                    Diagnostic::new(Code::BadPlace, span, message).also(self.span(place).unwrap_or(span), cell.word());
                diagnostic.help("a position is (row, column), from (0, 0) at the top left")
            });
            None
        };
        places.into_iter().map(check).collect::<Vec<_>>().into_iter().collect()
    }

    fn missing(&self, code: Code, noun: &str, help: String, out: &mut Diagnostics) {
        if !self.site.block.garbled {
            out.push(Diagnostic::new(code, self.site.block.header, format!("this maze has no {noun}")).help(help));
        }
    }

    /// How to give one, under this ground.
    fn example(&self, cell: Cell) -> String {
        let (keyword, symbol) = (cell.row().name, cell.symbol());
        match self.ground {
            Ground::Graph(_) => format!("name a node, as in `{keyword} a`"),
            Ground::Grid(grid) if grid.is_of_corners() => format!("list a corner, as in `{keyword} (0, 0)`"),
            Ground::Grid(_) if self.site.block.drawing().is_some() => {
                format!("mark a cell with `{symbol}`, or list it as in `{keyword} (0, 0)`")
            }
            Ground::Grid(_) => format!("list a cell, as in `{keyword} (0, 0)`"),
        }
    }

    fn start(&mut self, out: &mut Diagnostics) -> Option<Start> {
        let (site, drawn) = (self.site, self.drawn(Cell::Start).next());
        let comes_back = site.word(Keyword::End) == Some("start");
        match (site.block.find(Keyword::Start), drawn) {
            (Some(statement), Some(drawn)) => {
                let diagnostic = Diagnostic::new(Code::DuplicateStart, statement.span, "this maze already has a start");
                out.push(diagnostic.also(self.span(drawn)?, "the first").help("keep the `S`, or the `start`"));
                None
            }
            (Some(_), None) if site.word(Keyword::Start).is_some() => Some(Start::Anywhere),
            (Some(statement), None) => self.listed(statement, out)?.pop().map(Start::At),
            (None, Some(drawn)) => Some(Start::At(drawn)),
            (None, None) if !self.ordered().is_empty() => Some(Start::At(self.ordered()[0])),
            (None, None) if self.numbers == Some(Numbers::Steps) => Some(Start::Anywhere),
            (None, None) if comes_back && site.word(Keyword::Revisit) != Some("yes") => Some(Start::Anywhere),
            (None, None) => {
                let otherwise =
                    if site.word(Keyword::Moves) == Some("knight") && self.drawn(Cell::Knight).next().is_some() {
                        "; a `K` is an obstacle, not the knight that moves"
                    } else if comes_back {
                        "; with `revisit yes`, a route that comes back needs one"
                    } else {
                        ", or write `start anywhere`"
                    };
                self.missing(Code::MissingStart, "start", self.example(Cell::Start) + otherwise, out);
                None
            }
        }
    }

    fn end(&mut self, out: &mut Diagnostics) -> Option<End> {
        let listed: Vec<_> = self.site.block.all(Keyword::Door).map(|statement| self.listed(statement, out)).collect();
        let mut doors: Vec<Place> = listed.into_iter().collect::<Option<Vec<_>>>()?.concat();
        doors.extend(self.drawn(Cell::Door));
        doors.sort_unstable();
        doors.dedup();
        Some(match (self.site.word(Keyword::End), self.ordered().last()) {
            (Some("start"), _) => End::Start,
            (Some(_), _) => End::Anywhere,
            _ if !doors.is_empty() => End::Doors(doors),
            (_, Some(&greatest)) => End::Doors(vec![greatest]),
            _ if self.numbers == Some(Numbers::Steps) => End::Anywhere,
            _ => {
                self.missing(
                    Code::MissingDoor,
                    "door",
                    self.example(Cell::Door) + ", or write `end anywhere` or `end start`",
                    out,
                );
                return None;
            }
        })
    }
}
