//! Reads a maze's statements into its rules.

mod authored;
mod conflicts;
mod ends;
mod ground;

use std::sync::Arc;

use self::authored::Authored;
pub use self::authored::layered;
use super::palette::Palette;
use super::wording::{Wording, rule_statements};
use super::{Annotations, Demand, Maze, Time};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Site;
use crate::kinds::places::{self, Change, Finder};
use crate::kinds::routes::{AuthorsRoute, Expect};
use crate::model::{Cell, Grid, Ground, Moves, Numbers, Offset, Revisit, Rules, Turn, Visit};
use crate::source::Span;
use crate::syntax::{Keyword, Statement, Value};

/// Reports what is wrong with a genre, whatever puzzle may use it.
pub fn check_genre(site: Site<'_>, out: &mut Diagnostics) {
    if !site.block.lacks_genre {
        Authored::read(site, true, out);
    }
}

impl<'a> Site<'a> {
    /// Its author's rules, whose mistakes are reported elsewhere.
    fn authored(self) -> Authored<'a> {
        Authored::read(self, false, &mut Diagnostics::default())
    }

    /// Whether the author's rules are seen to stay the same when every direction is turned so.
    pub fn rules_survive(self, turning: &dyn Fn(Offset) -> Offset) -> bool {
        let authored = self.authored();
        !authored.has_mistake && authored.conditions.is_none_or(|conditions| conditions.survives(turning))
    }

    /// Why its rules would conflict with such a cell, if they would.
    pub fn conflict_with(self, cell: Cell) -> Option<&'static str> {
        conflicts::with_cell(self, cell, self.authored().drawing_word())
    }

    /// Whether any of the author's rules has a word about the drawing.
    pub fn speaks_of_drawing(self) -> bool {
        self.authored().drawing_word().is_some()
    }

    pub fn speaks_of_regions(self) -> bool {
        let conditions = self.authored().conditions;
        conditions.is_some_and(|it| it.speak_of_regions(0..rule_statements(self).count()))
    }

    pub(in crate::kinds) fn span_of_rule(self, rule: usize) -> Span {
        rule_statements(self).nth(rule).map_or(self.block.header, |it| it.span)
    }

    /// The `///` lines of one of the author's rules or, with none, its text.
    pub(in crate::kinds) fn words_of_rule(self, rule: usize) -> String {
        Wording::read(self).rules.swap_remove(rule)
    }
}

pub fn lower(site: Site<'_>, out: &mut Diagnostics) -> Option<Maze> {
    let mut maze = Maze::new(rules(site, out)?, time(site));
    if maze.rules.is_authored() || site.block.inheritance.is_some() {
        let palette = maze.rules.grid().and_then(Grid::clues).map(|clues| Palette::read(clues, site, out));
        maze.annotations = Arc::new(Annotations { wording: Wording::read(site), palette: palette.unwrap_or_default() });
    }
    let expect = site.expect().map(|expect| expect.value);
    maze.demand = match expect {
        Some(Expect::Unique) => Demand::Uniqueness,
        Some(Expect::Count(_)) => Demand::Count,
        None if site.block.find(Keyword::ExpectRoutes).is_none() => Demand::Unstated,
        _ => Demand::Nothing,
    };
    maze.expects_seconds = site.value(Keyword::ExpectSeconds).is_some();
    let mut allowed = site.block.all(Keyword::Allow).flat_map(|it| it.items(site.source.text()));
    maze.accepts_no = match expect {
        Some(expect) => expect == Expect::No,
        None => !maze.expects_seconds && allowed.any(|code| Code::from_name(code) == Some(Code::Unsolvable)),
    };
    if let Some(grid) = maze.rules.grid() {
        places::idle_knights(site, |pos| grid.cell(pos).is_some_and(|cell| cell != Cell::Wall), out);
    }
    // A statement that could not be read may be what makes the author's route legal.
    let is_known = site
        .block
        .statements
        .iter()
        .all(|it| !it.is_broken() || !it.keyword.shapes_puzzle() || it.keyword == Keyword::Time);
    let routes = if is_known { AuthorsRoute::all(maze.asked(), site, out) } else { Vec::new() };
    for route in &routes {
        route.check(out);
        if let Some((time, stated)) = maze.fixed_time().zip(site.value(Keyword::Time)) {
            route.check_time(time, stated.span, out);
        }
    }
    let intended = routes.into_iter().filter_map(|route| route.replayed.ok()).collect();
    maze.intended = intended;
    Some(maze)
}

fn rules(site: Site<'_>, out: &mut Diagnostics) -> Option<Rules> {
    let mut authored = Authored::read(site, false, out);
    let ground = ground::read(site, out)?;
    if !conflicts::check(site, &ground, authored.drawing_word(), out) {
        return None;
    }
    let ground = match ground {
        Ground::Grid(grid) => match layered(grid, site, out) {
            (grid, true) => Ground::Grid(grid),
            (_, false) => return None,
        },
        graph => graph,
    };
    let numbers = site.numbers();
    let are_numbers_sound = match (&ground, numbers) {
        (Ground::Grid(grid), Some(numbers)) => check_numbers(grid, numbers, site, out),
        _ => true,
    };
    let (moves, visit) = (moves(site, out), visit(site, &ground, out));
    let (start, end) = ends::read(site, &ground, numbers, out).filter(|_| are_numbers_sound)?;
    let revisit = match (site.word(Keyword::Revisit), site.word(Keyword::Retrace)) {
        (Some("yes"), Some("no")) => Revisit::Places,
        (Some("yes"), _) => Revisit::Anything,
        _ => Revisit::Nothing,
    };
    let is_listed =
        |words: &Statement, turn: Turn| words.items(site.source.text()).any(|it| it.eq_ignore_ascii_case(turn.word()));
    let turns = site
        .block
        .find(Keyword::Turns)
        .map(|words| Turn::ALL.into_iter().filter(|&turn| is_listed(words, turn)).collect());
    let may_wait = site.word(Keyword::Wait) == Some("yes");
    let mut rules =
        Rules { moves: moves?, turns, revisit, may_wait, numbers, visit: visit?, ..Rules::new(ground, start, end) };
    rules.conditions = authored.conditions.take().map(|mut conditions| {
        conditions.are_moves_leaps =
            conditions.is_about_moves() && matches!(site.block.value(Keyword::Moves), Some(Value::Positions(_)));
        Arc::new(conditions)
    });
    if !authored.suits(&rules, out) || authored.has_mistake {
        return None;
    }
    ends::draw_in(&mut rules);
    Some(rules)
}

fn time(site: Site<'_>) -> Option<Time> {
    match site.block.value(Keyword::Time)? {
        Value::Number(time) => Some(Time::Exactly(*time)),
        Value::Word("shortest") => Some(Time::Shortest),
        Value::Word("longest") => Some(Time::Longest),
        Value::Word("full") => Some(Time::Full),
        _ => None,
    }
}

fn moves(site: Site<'_>, out: &mut Diagnostics) -> Option<Moves> {
    Some(match site.block.value(Keyword::Moves) {
        Some(Value::Word("king")) => Moves::king(),
        Some(Value::Word("knight")) => Moves::knight(),
        Some(Value::Word("slide")) => Moves::Slides,
        Some(Value::Positions(shapes)) => {
            if let Some(idle) = shapes.iter().find(|shape| shape.value == Default::default()) {
                let help = "a shape is (rows, columns); a knight's is (1, 2)";
                out.push(Diagnostic::new(Code::BadNumber, idle.span, "this leap goes nowhere").help(help));
                return None;
            }
            // A leap longer than any grid is as good as any other such, and safe to turn.
            let length = |length: i64| length.unsigned_abs().min(crate::model::MAX_SIDE as u64) as i64;
            Moves::leaps(shapes.iter().map(|shape| (length(shape.value.row), length(shape.value.column))))
        }
        _ => Moves::Sides,
    })
}

fn visit(site: Site<'_>, ground: &Ground, out: &mut Diagnostics) -> Option<Visit> {
    let has =
        |word: &str| site.block.all(Keyword::Visit).any(|it| matches!(it.value, Value::Word(said) if said == word));
    let mut finder = Finder::new(site, ground);
    let listed: Vec<_> = site.block.all(Keyword::Visit).map(|statement| finder.places(statement, out)).collect();
    let mut places: Vec<_> =
        listed.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().map(|it| it.value).collect();
    places.sort_unstable();
    places.dedup();
    Some(Visit { all: has("all"), keys: has("keys"), edges: has("edges"), places })
}

/// Returns whether every number can mean what `numbers` says.
fn check_numbers(grid: &Grid, numbers: Numbers, site: Site<'_>, out: &mut Diagnostics) -> bool {
    /// Finding each in the text costs the length of its row.
    const MOST_ZEROS: usize = 2500;
    let (span, mut are_sound) = (|place| site.cell(grid.pos(place)).unwrap_or(site.block.header), true);
    if numbers == Numbers::Pairs && grid.numbered().is_empty() {
        let stated = site.value(Keyword::Numbers).map_or(site.block.header, |it| it.span);
        out.push(
            Diagnostic::new(Code::BadNumber, stated, "there is no pair of numbers")
                .help("write each number in two cells"),
        );
        return false;
    }
    for alike in grid.numbered().chunk_by(|&a, &b| grid.label(a) == grid.label(b)) {
        let number = grid.label(alike[0]);
        let (faulty, message, help) = match numbers {
            Numbers::Seconds if number == 0 => {
                (alike, "a move cannot take 0 seconds".into(), "a cell with no number takes 1")
            }
            Numbers::Jumps if number == 0 => {
                (alike, "a jump cannot go 0 times as far".into(), "a cell with no number has 1")
            }
            // Published puzzles often write 0 in every blank cell, which is one mistake.
            Numbers::Steps if number == 0 => {
                let blanks: Vec<Change> = alike.iter().copied().map(Change::Floor).collect();
                let diagnostic = Diagnostic::new(Code::BadNumber, span(alike[0]), "a route has no cell 0")
                    .help("the start is cell 1; a cell with no number is `.`");
                let fix = || Fix::new("Make every 0 floor", site.redraw(grid, &blanks));
                out.push(diagnostic.fix((blanks.len() <= MOST_ZEROS).then(fix)));
                are_sound = false;
                continue;
            }
            Numbers::Order | Numbers::Steps => {
                (&alike[1..], format!("the number {number} stands twice"), "give each cell a number of its own")
            }
            Numbers::Pairs if alike.len() == 1 => {
                (alike, format!("the number {number} stands only once"), "each number stands in two cells")
            }
            Numbers::Pairs => {
                (&alike[2..], format!("the number {number} stands more than twice"), "each number stands in two cells")
            }
            _ => continue,
        };
        for &place in faulty {
            are_sound = false;
            out.push_with(Code::BadNumber, || {
                let diagnostic = Diagnostic::new(Code::BadNumber, span(place), &message).help(help);
                if faulty.len() < alike.len() {
                    diagnostic.label("again here").also(span(alike[0]), "first here")
                } else {
                    diagnostic
                }
            });
        }
    }
    are_sound
}
