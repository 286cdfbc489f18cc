//! Gathers a grid's cells one by one, whatever their layout, and checks what must hold of them all.

use std::collections::{BTreeMap, BTreeSet};

use super::strangers::{meaning, mend, unknown_cell};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::{Cell, Clue, MAX_NUMBER, Place, Side};
use crate::source::Span;
use crate::syntax::drawing::{Drawing, Joining, Layout, items};
use crate::syntax::legend::Legend;
use crate::words;

/// So many mistakes in one grid suggest that it was drawn by other rules.
const MANY_STRANGERS: usize = 6;

pub struct Reader<'a> {
    pub text: &'a str,
    pub legend: &'a Legend,
    pub out: &'a mut Diagnostics,
    /// Where what the whole grid lacks is reported.
    owner: Span,
    /// From the first row to the last.
    whole: Span,
    cells: Vec<Cell>,
    labels: Vec<(usize, u32)>,
    clues: Vec<(Place, Clue)>,
    pub thin_walls: Vec<Side>,
    start: Option<Span>,
    portals: BTreeMap<char, Vec<Span>>,
    /// The most characters in any cell.
    widest: usize,
    /// For each byte, the floor or wall that it is, if it is only that.
    bare: [Option<Cell>; 256],
    /// The kinds of cell that mending a mistake already reported could supply.
    might_supply: BTreeSet<Cell>,
    pub sound: bool,
    /// How many characters so far were not cells.
    strangers: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, legend: &'a Legend, owner: Span, rows: &[Span], out: &'a mut Diagnostics) -> Self {
        let (cells, labels, thin_walls, portals, might_supply) = Default::default();
        let bare = std::array::from_fn(|byte| {
            let character = Some(char::from(byte as u8)).filter(char::is_ascii)?;
            Cell::in_maze(character).filter(|&cell| {
                matches!(cell, Cell::Floor | Cell::Wall)
                    && legend.cell(character).is_some_and(|it| it.0 == cell)
                    && legend.clue(character).is_none()
            })
        });
        Self {
            bare,
            text,
            legend,
            out,
            owner,
            whole: rows.first().zip(rows.last()).map_or(Span::default(), |(first, &last)| first.to(last)),
            cells,
            labels,
            clues: Vec::new(),
            thin_walls,
            start: None,
            portals,
            widest: 1,
            might_supply,
            sound: true,
            strangers: 0,
        }
    }

    pub fn floor(&mut self) {
        self.cells.push(Cell::Floor);
    }

    /// Takes a whole row at once if it is only floor and walls, as most rows of a large grid are.
    pub fn bare_row(&mut self, row: Span) -> bool {
        let before = self.cells.len();
        self.cells.extend(self.text[row].bytes().map_while(|byte| self.bare[usize::from(byte)]));
        let is_bare = self.cells.len() - before == row.range().len();
        self.cells.truncate(if is_bare { usize::MAX } else { before });
        is_bare
    }

    /// Takes the cell at `span`, which starts with `character`. Returns false if it is no cell; `surplus` then says
    /// that its row is long enough without it.
    #[inline]
    pub fn cell(&mut self, span: Span, character: char, surplus: bool) -> bool {
        if let [byte] = self.text.as_bytes()[span.range()]
            && let Some(cell) = self.bare[usize::from(byte)]
        {
            self.cells.push(cell);
            true
        } else if self.legend.has_clues() {
            self.cell_with_clues(span, surplus)
        } else {
            self.ground(span, character, surplus)
        }
    }

    fn cell_with_clues(&mut self, whole: Span, surplus: bool) -> bool {
        let (legend, place, mut clue) = (self.legend, self.cells.len(), Clue::default());
        // Where the cell's number, its arrow and its ground are written.
        let [mut number, mut arrow, mut ground] = [None; 3];
        self.widest = self.widest.max(self.text[whole].chars().count());
        for (span, first) in items(whole, self.text, Joining::Digits) {
            let (added, cell) = (legend.clue(first), legend.cell(first).map(|it| it.0));
            let is_ground = added.is_none() && !(cell == Some(Cell::Number) && legend.has_number_clues);
            let is_mark = added.is_some_and(|it| it.marks != 0);
            let earlier = [
                (cell == Some(Cell::Number), &mut number, "two numbers"),
                (!is_mark && cell.is_some_and(|it| it.arrow().is_some()), &mut arrow, "two arrows"),
                (is_ground && cell.is_some(), &mut ground, "two cells in one"),
            ];
            if let Some((other, what)) =
                earlier.into_iter().filter(|it| it.0).find_map(|it| Some((it.1.replace(span)?, it.2)))
            {
                self.crowded(span, other, what);
                break;
            } else if is_ground && cell.is_none() {
                // Only a cell's first stranger is reported, so a fix must take its repeats too.
                let after = self.text[span.start()..whole.end()].trim_start_matches(first);
                self.stranger(Span::new(span.start(), whole.end() - after.len()), first, surplus);
                return false;
            } else if is_ground && !self.ground(span, first, surplus) {
                return false;
            } else if let Some(added) = added {
                clue = Clue { marks: clue.marks | added.marks, arrow: clue.arrow.or(added.arrow), ..clue };
            } else if !is_ground {
                clue.number = self.number(span);
            }
        }
        self.cells.resize(place + 1, Cell::Floor);
        self.clues.extend((clue != Clue::default()).then_some((place, clue)));
        true
    }

    fn crowded(&mut self, span: Span, other: Span, what: &str) {
        self.lose_cells();
        self.out.push_with(Code::UnknownCell, || {
            Diagnostic::new(Code::UnknownCell, span, format!("here are {what}"))
                .also(other, "the first")
                .help("a cell holds any marks, one number, one arrow and one other thing; blanks part the cells")
        });
    }

    /// Takes one of the cells that the language has of its own. Only a number is more than a character.
    #[inline]
    fn ground(&mut self, span: Span, character: char, surplus: bool) -> bool {
        let Some((cell, label)) = self.legend.cell(character) else {
            self.stranger(span, character, surplus);
            return false;
        };
        match cell {
            Cell::Start => self.note_start(span),
            Cell::Number => {
                let number = self.number(span);
                self.labels.extend(number.map(|number| (self.cells.len(), number)));
            }
            Cell::Key | Cell::Lock | Cell::Portal => self.labels.push((self.cells.len(), label)),
            _ => {}
        }
        if cell == Cell::Portal {
            self.portals.entry(character).or_default().push(span);
        }
        self.cells.push(cell);
        true
    }

    /// Cells are missing, and could be anything.
    pub fn lose_cells(&mut self) {
        self.might_supply.extend(Cell::ALL);
        self.sound = false;
    }

    fn stranger(&mut self, span: Span, character: char, surplus: bool) {
        let meant = meaning(character, self.legend).map_or([Cell::Start, Cell::Door], |(cell, ..)| [cell; 2]);
        self.might_supply.extend(meant.into_iter().chain([Cell::Portal]));
        (self.strangers, self.sound) = (self.strangers + 1, false);
        let (legend, is_foreign) = (self.legend, self.strangers >= MANY_STRANGERS);
        if !legend.is_unsure {
            let grid = &self.text[self.whole];
            self.out.push_with(Code::UnknownCell, || unknown_cell(span, character, legend, grid, surplus, is_foreign));
        }
    }

    fn number(&mut self, span: Span) -> Option<u32> {
        self.widest = self.widest.max(span.range().len());
        let number = self.text[span].parse().ok().filter(|&number| number <= MAX_NUMBER);
        if number.is_none() {
            self.sound = false;
            let help = format!("a number is at most {}", words::number(MAX_NUMBER));
            self.out.push_with(Code::TooLarge, || {
                Diagnostic::new(Code::TooLarge, span, "this number is too large").help(help)
            });
        }
        number
    }

    fn note_start(&mut self, span: Span) {
        let (first, legend) = (*self.start.get_or_insert(span), self.legend);
        if first != span {
            self.sound = false;
            self.might_supply.insert(Cell::Door);
            self.out.push_with(Code::DuplicateStart, || {
                Diagnostic::new(Code::DuplicateStart, span, "this grid already has a start")
                    .label("another start")
                    .also(first, "the first")
                    .help("keep one `S`; make this one floor (`.`) or a door (`D`)")
                    .fix(
                        [Cell::Floor, Cell::Door]
                            .into_iter()
                            .filter_map(|cell| Some(mend(span, cell, legend.symbol(cell)?))),
                    )
            });
        }
    }

    pub fn finish(mut self, rows: Vec<Span>, width: usize, layout: Layout) -> Drawing {
        if rows.is_empty() {
            let (code, ends) = match self.legend.takes(Cell::Start) {
                true => (Code::MissingStart, ", with a start `S` and a door `D`"),
                false => (Code::MissingGrid, ""),
            };
            let help = format!("draw its rows, one to a line{ends}");
            self.out.push(Diagnostic::new(code, self.owner, "this grid is empty").help(help));
            self.lose_cells();
        }
        let is_whole = self.sound && !self.cells.is_empty();
        self.check_ends();
        self.check_portals();
        let Self { labels, thin_walls, widest, clues, legend, .. } = self;
        let (marks, mark_spellings, joining) =
            (legend.marks.clone(), legend.spellings.keys().collect(), legend.joining());
        let (cells, rough_cells) =
            if self.sound { (Some(self.cells), None) } else { (None, is_whole.then_some(self.cells)) };
        Drawing {
            rows,
            width,
            layout,
            widest,
            cells,
            rough_cells,
            labels,
            thin_walls,
            clues,
            marks,
            mark_spellings,
            joining,
        }
    }

    fn check_ends(&mut self) {
        let legend = self.legend;
        for (cell, may_be_listed, code, verb) in [
            (Cell::Start, legend.may_list_start, Code::MissingStart, "the cell where routes begin"),
            (Cell::Door, legend.may_list_door, Code::MissingDoor, "a cell where routes end"),
        ] {
            if legend.takes(cell) && !may_be_listed && !self.cells.contains(&cell) {
                self.sound = false;
                let (noun, symbol) = (cell.row().name, cell.symbol());
                let (label, help) = match legend.symbol(cell) {
                    Some(_) => (format!("no `{symbol}` in here"), format!("mark {verb} with `{symbol}`")),
                    None => (format!("`{symbol}` is a lock in here"), format!("list {verb}, as in `{noun} (0, 0)`")),
                };
                if !self.might_supply.contains(&cell) {
                    self.out.push(
                        Diagnostic::new(code, self.owner, format!("this grid has no {noun}")).label(label).help(help),
                    );
                }
            }
        }
    }

    fn check_portals(&mut self) {
        for (&mark, &given) in &self.legend.portals {
            let cells = self.portals.remove(&mark).unwrap_or_default();
            self.sound &= cells.len() == 2;
            if cells.len() > 2 || cells.len() < 2 && !self.might_supply.contains(&Cell::Portal) {
                let message =
                    format!("the portal {} stands in {}", words::character(mark), words::count(cells.len(), "cell"));
                let span = cells.get(2).or(cells.first()).copied().unwrap_or(given);
                let diagnostic =
                    Diagnostic::new(Code::BadPortal, span, message).help("a portal stands in exactly two cells");
                let others = cells.iter().take(2).filter(|&&other| other != span);
                self.out.push(diagnostic.also_each(others.copied(), "one of its first two"));
            }
        }
    }
}
