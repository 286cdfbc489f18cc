//! The maze that a drawing was read as, and the account of how.

use super::moving_ai;
use super::page::DrawingText;
use super::sheet::{CellSheet, SheetForm};
use crate::model::{Cell, Grid, Numbers, Place};
use crate::source::Span;
use crate::{syntax, words};

/// A list of marks in the account is cut short at so many.
const MOST_MARKS: usize = 6;

pub struct Reading {
    pub(super) grid: Grid,
    form: SheetForm,
    numbers: Option<Numbers>,
    /// Each mark that is in the drawing, with what it was taken for.
    legend: Vec<(Cell, String)>,
    /// The ends that stand on numbers, and so are listed.
    listed: Vec<(Cell, Place)>,
    has_ends_at_gaps: bool,
    passed_over: Vec<&'static str>,
    pub titles: Vec<Span>,
}

impl Reading {
    pub(super) fn new(
        grid: Grid,
        sheet: &CellSheet,
        page: &DrawingText<'_>,
        legend: Vec<(Cell, String)>,
        numbers: Option<Numbers>,
    ) -> Self {
        let passed_over = page.passed_over().chain(sheet.passed_over.iter().copied()).collect();
        let (listed, titles) = (Vec::new(), page.titles.clone());
        Self { grid, form: sheet.form, numbers, legend, listed, has_ends_at_gaps: false, passed_over, titles }
    }

    /// Whether an end can be put here.
    pub(super) fn is_free(&self, place: Place) -> bool {
        matches!(self.grid.cells()[place], Cell::Floor | Cell::Number) && self.listed.iter().all(|end| end.1 != place)
    }

    pub(super) fn put(&mut self, place: Place, end: Cell) {
        if self.grid.cells()[place] == Cell::Number {
            self.listed.push((end, place))
        } else {
            self.grid.set(place, end, 0)
        }
    }

    pub(super) fn put_at_gap(&mut self, place: Place, end: Cell) {
        self.put(place, end);
        self.has_ends_at_gaps = true;
    }

    pub(super) fn ends(&self, end: Cell) -> impl Iterator<Item = Place> {
        self.grid.places_of(end).chain(self.listed.iter().filter(move |listed| listed.0 == end).map(|listed| listed.1))
    }

    /// Whether it is written as a `.maze` grid is, whatever its marks are.
    pub fn is_plain(&self) -> bool {
        self.form.is_plain()
    }

    /// Whether no more than one mark was taken for floor.
    pub fn has_one_floor(&self) -> bool {
        self.legend.iter().filter(|(cell, _)| *cell == Cell::Floor).count() < 2
    }

    /// The lines between `grid {` and `}`.
    pub fn rows(&self) -> Vec<String> {
        syntax::rows_of(&self.grid)
    }

    /// The statements that go with its grid.
    pub fn rules(&self) -> Vec<String> {
        let numbers = self.numbers.map(|numbers| format!("numbers {}", numbers.word()));
        let ends = self.listed.iter().map(|&(end, place)| format!("{} {}", end.row().name, self.grid.pos(place)));
        numbers.into_iter().chain(self.visits_all().then(|| "visit all".into())).chain(ends).collect()
    }

    /// Such tables are published as Zip, Numbrix and Hidato, whose routes fill the grid.
    fn visits_all(&self) -> bool {
        matches!(self.numbers, Some(Numbers::Order | Numbers::Steps))
    }

    /// In one line: its form and size, and what was taken for each kind of cell.
    pub fn account(&self) -> String {
        let listed = |items: Vec<String>| {
            let more = (items.len() > MOST_MARKS).then(|| format!("{} more", words::number(items.len() - MOST_MARKS)));
            words::list(items.into_iter().take(MOST_MARKS).chain(more), "and")
        };
        let marks = |cell: Cell| {
            let marks = self.legend.iter().filter(|it| it.0 == cell);
            listed(
                marks
                    .map(|(_, mark)| if mark.trim().is_empty() { "blank".into() } else { words::quote(mark) })
                    .collect(),
            )
        };
        let mut parts = Vec::new();
        parts.extend(self.form.has_thin_walls().then(|| words::count(self.grid.thin_walls().count(), "thin wall")));
        for cell in [Cell::Wall, Cell::Floor, Cell::Knight, Cell::Start, Cell::Door] {
            let places = if matches!(cell, Cell::Start | Cell::Door) {
                listed(self.ends(cell).map(|it| self.grid.pos(it).to_string()).collect())
            } else {
                String::new()
            };
            let at = if places.is_empty() { places } else { format!("at {places}") };
            let said = [marks(cell), at].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
            match cell {
                _ if !said.is_empty() => parts.push(format!("{} {said}", cell.row().name)),
                Cell::Wall if !self.form.has_thin_walls() => parts.push("no wall".into()),
                _ => {}
            }
        }
        parts.extend(self.has_ends_at_gaps.then(|| "a gap in the frame was taken for an end".into()));
        parts
            .extend(self.numbers.map(|it| {
                format!("{} as `numbers {}`", words::count(self.grid.numbered().len(), "number"), it.word())
            }));
        parts.extend(
            (!self.passed_over.is_empty()).then(|| format!("passed over {}", words::list(&self.passed_over, "and"))),
        );
        format!("{}, {}×{}: {}", self.form.phrase(), self.grid.height(), self.grid.width(), parts.join("; "))
    }

    /// What is easy to get wrong about this form, and cannot be checked.
    pub fn cautions(&self) -> &'static [&'static str] {
        match self.numbers {
            // A position that was given the wrong way round is often floor too, so no error would show the mistake.
            _ if self.form == SheetForm::Map => &[moving_ai::POSITIONS, moving_ai::LENGTHS],
            Some(Numbers::Order) => &["`visit all` makes it a Zip; remove that if cells may be left out"],
            Some(Numbers::Steps) => {
                &["`visit all` makes it a Numbrix; for a Hidato, whose steps may be diagonal, add `moves king`"]
            }
            _ => &[],
        }
    }
}
