//! What an author's rules say of one cell: what it holds, the rules that apply there, and the value of each `let`.

use std::time::Duration;

use crate::budget::{Budget, Cancel, MemoryPool};
use crate::kinds::{Site, places};
use crate::model::{Grid, Numbers, Pos, Route, Rules};
use crate::rules::{Declaration, Drawing, Expression, Glossary, Halt, Need, Sheet};
use crate::source::{Span, Spanned};
use crate::syntax::{Keyword, Statement, Value};
use crate::words;

/// The editor waits for this, so each value gets a few milliseconds' steps.
const STEPS_FOR_A_VALUE: u64 = 2_000_000;
const LONGEST: Duration = Duration::from_secs(2);
const MOST_DECLARATIONS: usize = 60;

/// `None` unless `offset` is on a cell, or on its region's label, in a puzzle with clues or rules.
pub fn describe(
    rules: &Rules,
    statement: &Statement,
    offset: usize,
    site: Site<'_>,
    route: Option<&Route>,
) -> Option<(Span, String)> {
    let grid = rules.grid().filter(|grid| grid.clues().is_some() || rules.conditions.is_some())?;
    let width = grid.size_in_cells().1;
    let Spanned { value: pos, span } = written_cell(statement, offset, width, site.source.text())?;
    let cell = pos.row as usize * width + pos.column as usize;
    let (sheet, drawing) = (rules as &dyn Sheet, route.map(|route| rules.drawing(grid, route)));
    let drawing = drawing.as_ref().map(|it| it as &dyn Drawing);
    let heading = match places::describe_place(rules, statement, offset, site, route) {
        Some((_, facts)) if !grid.is_of_corners() => facts,
        _ => format!(
            "**{pos}**{}",
            drawing.filter(|_| grid.is_of_corners()).map(|it| sides(cell, it)).unwrap_or_default()
        ),
    };
    let budget = Budget::new(LONGEST, &MemoryPool::default(), &Cancel::default());
    let asker = Asker { rules, grid, site, glossary: site.block.glossary(), cell, sheet, drawing, budget };
    let (mut applying, mut values) = (String::new(), String::new());
    let declarations = site.block.declarations().enumerate().filter(|(_, it)| it.0.keyword != Keyword::Mark);
    for (place, (statement, declaration)) in declarations.take(MOST_DECLARATIONS) {
        let applies = match declaration {
            Declaration::Let { name, parameters, body } if parameters.is_empty() => {
                values.extend(asker.value(place, body).map(|value| {
                    format!("\n- `{}` {}", name.text, value.map_or_else(String::from, |it| format!("is `{it}`")))
                }));
                continue;
            }
            Declaration::EachCell { which: Some(which), .. } => match asker.value(place, which) {
                Some(Ok(truth)) if truth == "false" => continue,
                Some(Ok(_)) => "",
                _ => "Perhaps: ",
            },
            Declaration::EachCell { .. } => "",
            Declaration::EachRegion(_) => "In its region: ",
            _ => continue,
        };
        applying += &format!("\n- {applies}{}", statement.in_markdown(site.source));
    }
    let lists = [("Rules here:", applying), ("Values here:", values)].into_iter().filter(|it| !it.1.is_empty());
    let parts = [heading]
        .into_iter()
        .chain(contents(grid, cell, sheet))
        .chain(lists.map(|(title, list)| format!("{title}{list}")));
    Some((span, Vec::from_iter(parts).join("\n\n")))
}

fn written_cell(statement: &Statement, offset: usize, width: usize, text: &str) -> Option<Spanned<Pos>> {
    match &statement.value {
        Value::Grid(drawing) => drawing.cell_at(offset, text),
        Value::Labels(labels) => {
            let row = labels.rows.iter().position(|row| row.touches(offset))?;
            let spans = labels.spans_in(row, width, text);
            let column = spans.iter().rposition(|label| label.touches(offset))?;
            Some(Spanned { value: Pos::new(row, column), span: spans[column] })
        }
        _ => None,
    }
}

fn sides(cell: usize, drawing: &dyn Drawing) -> String {
    let all = [((-1, 0), "top"), ((0, 1), "right"), ((1, 0), "bottom"), ((0, -1), "left")];
    match Vec::from_iter(all.into_iter().filter(|it| drawing.uses_side(cell, it.0)).map(|it| it.1)) {
        used if used.is_empty() => ": the route uses none of its sides".into(),
        used => format!(": the route uses its {} {}", words::list(&used, "and"), words::plural("side", used.len() > 1)),
    }
}

fn contents(grid: &Grid, cell: usize, sheet: &dyn Sheet) -> Option<String> {
    let (clues, clue) = (grid.clues()?, grid.clue(cell));
    let marks = clues.marks_of(clue).map(|mark| format!("the mark `{}`", mark.name));
    let number = clue.number.map(|number| format!("the number {number}"));
    let arrow = clue.arrow.map(|arrow| format!("an arrow that points {}", arrow.word()));
    let held = words::list(marks.chain(number).chain(arrow), "and");
    let size = (0..clues.height * clues.width).filter(|&other| sheet.region(other) == sheet.region(cell)).count();
    let region = (size < clues.height * clues.width).then(|| format!("Its region has {}.", words::count(size, "cell")));
    let sentences = Vec::from_iter((!held.is_empty()).then(|| format!("It holds {held}.")).into_iter().chain(region));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

struct Asker<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    site: Site<'a>,
    glossary: Glossary<'a>,
    cell: usize,
    sheet: &'a dyn Sheet,
    drawing: Option<&'a dyn Drawing>,
    budget: Budget,
}

impl Asker<'_> {
    /// The value, or why there is none. `None` if it means nothing here, as a `let` that no rule uses may.
    fn value(&self, place: usize, expression: &Expression) -> Option<Result<String, &'static str>> {
        let probe = self
            .glossary
            .probe(Some(place), expression, &[])
            .filter(|it| !it.is_about_moves() && it.needs.iter().all(|&it| self.meets(it)))?;
        if self.drawing.is_none() && !probe.needs.is_empty() {
            return Some(Err("needs a solution"));
        }
        let work = || match probe.value_at(self.cell, self.sheet, self.drawing, &self.budget) {
            Err(Halt::Stop(stop)) => Err(stop),
            outcome => Ok(outcome.map_err(|_| "divides by less than 1, or passes 64 bits")),
        };
        Some(self.budget.within(STEPS_FOR_A_VALUE, work).ok().flatten().unwrap_or(Err("takes too long to work out")))
    }

    fn meets(&self, need: Need) -> bool {
        let (rules, has_corners) = (self.rules, self.grid.is_of_corners());
        let is_a_plain_line = self.site.word(Keyword::Revisit) != Some("yes")
            && [Keyword::Moves, Keyword::Portals].iter().all(|&keyword| self.site.block.find(keyword).is_none())
            && rules.numbers != Some(Numbers::Jumps)
            && !rules.has_ice();
        match need {
            Need::Links => is_a_plain_line && !has_corners,
            Need::Corners => has_corners,
            Need::Loop => is_a_plain_line && rules.is_loop(),
            Need::End => !(has_corners || rules.is_loop() || rules.has_pairs() || rules.counts_reverses_once()),
        }
    }
}
