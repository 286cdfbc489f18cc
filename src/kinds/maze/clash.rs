//! Why an author's rules leave no solution or cannot be worked out, and the clue whose change would mend that.

use std::collections::BTreeSet;

use super::wording::rule_statements;
use super::{Maze, clues};
use crate::budget::{Budget, EXTRA, Stop};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::kinds::Site;
use crate::kinds::places::Change;
use crate::model::{Cell, Clue, Feature, Features, Grid, Place, Rules};
use crate::rules::{Instance, Miscalculation};
use crate::solve::{self, Clash, Solver};
use crate::source::Span;
use crate::syntax::{Keyword, Value};
use crate::words;

const MOST_MENDS: usize = 3;
/// Of the cells that hold no clue, so many are pointed at.
const MOST_OTHER_LABELS: usize = 8;

/// For a maze that has no route of any time. Pairs that cannot all be joined are a clash of clues with no rule.
pub fn find(maze: &Maze, budget: &Budget) -> Result<Option<Clash>, Stop> {
    match solve::clash(maze.asked(), budget)? {
        None if maze.rules.has_pairs() => unjoinable(&Rules { conditions: None, ..maze.asked().clone() }, budget),
        clash => Ok(clash),
    }
}

/// Walls in one pair at a time, and keeps it so while the others still cannot be joined.
fn unjoinable(rules: &Rules, budget: &Budget) -> Result<Option<Clash>, Stop> {
    // Where cells must be visited, fewer pairs could be harder.
    let Some(grid) = rules.grid().filter(|_| rules.keeps_to(Features::of(&[Feature::Pairs, Feature::ThinWalls])))
    else {
        return Ok(None);
    };
    let mut kept = grid.clone();
    for pair in grid.numbered().chunks(2).rev() {
        let mut without = kept.clone();
        pair.iter().for_each(|&place| without.set(place, Cell::Wall, 0));
        if !without.numbered().is_empty() && Solver::new(&Rules::paired(without.clone()), budget)?.any()?.is_none() {
            kept = without;
        }
    }
    Ok(Some(Clash {
        clues: BTreeSet::from_iter(kept.numbered().iter().copied()).into_iter().collect(),
        instances: Vec::new(),
    }))
}

/// A change of one clue that gives a solution.
#[derive(Clone, Copy)]
pub struct Mend {
    change: Change,
    is_unique: bool,
}

/// Adds to `found` the changes of one blamed clue that the solver accepts, those that leave one solution first.
pub fn mend(maze: &Maze, clash: &Clash, found: &mut Vec<Mend>, budget: &Budget) -> Result<(), Stop> {
    let Some(grid) = maze.rules.grid() else { return Ok(()) };
    let mut cells = Vec::from_iter(clash.clues.iter().copied().filter(|&cell| grid.clue(cell) != Clue::default()));
    let try_change = |change: Change, found: &mut Vec<Mend>| {
        let changed = maze.with(&[change]);
        let Some(route) = changed.any_answer(budget)? else { return Ok(false) };
        let is_unique = budget.within(EXTRA, || clues::is_only(&changed, &route, budget))? == Some(true);
        found.insert(
            if is_unique { found.partition_point(|it| it.is_unique) } else { found.len() },
            Mend { change, is_unique },
        );
        found.truncate(MOST_MENDS);
        Ok::<_, Stop>(true)
    };
    // A mistyped clue is one without which there is a solution, so such are changed first.
    for place in 0..cells.len() {
        if try_change(Change::Clue(cells[place], Clue::default()), found)? {
            cells[..=place].rotate_right(1);
        }
    }
    for cell in cells {
        for other in alternatives(grid.clue(cell), maze) {
            if found
                .iter()
                .any(|it| it.is_unique && !matches!(it.change, Change::Clue(_, clue) if clue == Clue::default()))
            {
                return Ok(());
            }
            try_change(Change::Clue(cell, other), found)?;
        }
    }
    Ok(())
}

/// The clue with one of its parts changed to another that the palette has, the nearest number first.
fn alternatives(clue: Clue, maze: &Maze) -> Vec<Clue> {
    const FARTHEST_NUMBER: u32 = 4;
    let mut others = BTreeSet::new();
    for other in maze.annotations.palette.clues() {
        let (number, arrow) =
            (clue.number.and(other.number).or(clue.number), clue.arrow.and(other.arrow).or(clue.arrow));
        let marks = if clue.marks == 0 || other.marks == 0 { clue.marks } else { other.marks };
        others.extend([Clue { number, ..clue }, Clue { arrow, ..clue }, Clue { marks, ..clue }]);
    }
    let distance = |other: &Clue| other.number.unwrap_or(0).abs_diff(clue.number.unwrap_or(0));
    let mut others = Vec::from_iter(others.into_iter().filter(|it| *it != clue && distance(it) <= FARTHEST_NUMBER));
    others.sort_by_key(distance);
    others
}

/// The cells to point at in a picture.
pub fn culprits(clash: &Clash) -> Vec<Place> {
    if clash.clues.is_empty() { clash.instances.iter().filter_map(|it| it.cell).collect() } else { clash.clues.clone() }
}

pub fn sentence(clash: &Clash, grid: &Grid) -> String {
    let names = |cells: &[Place]| words::list(cells.iter().map(|&cell| grid.pos_of_cell(cell)), "and");
    let all = |count: usize| if count == 2 { "both" } else { "all" };
    let rules = BTreeSet::from_iter(clash.instances.iter().map(|it| it.rule)).len();
    let numbers = BTreeSet::from_iter(clash.clues.iter().filter_map(|&cell| grid.number(cell)));
    match (clash.clues.len(), rules) {
        (2, 0) => format!("the two {}s cannot be joined", words::list(numbers, "")),
        (clues @ ..=12, 0) => format!("the pairs {} cannot {} be joined", words::list(numbers, "and"), all(clues / 2)),
        (clues, 0) => format!("{} cannot all be joined", words::count(clues / 2, "pair")),
        (0, 1) => "one of the rules cannot hold".into(),
        (0, rules) => format!("{} cannot {} hold", words::count(rules, "rule"), all(rules)),
        (1, _) => format!("the clue at {} cannot hold", names(&clash.clues)),
        (clues @ ..=4, _) => format!("the clues at {} cannot {} hold", names(&clash.clues), all(clues)),
        (clues, _) => format!("{} cannot all hold", words::count(clues, "clue")),
    }
}

/// ` at (1, 2)`, or nothing for a rule that is about no one place.
pub fn at_cell(instance: Instance, maze: &Maze) -> String {
    let pos = instance.cell.zip(maze.rules.grid()).map(|(cell, grid)| grid.pos_of_cell(cell));
    pos.map(|pos| format!(" at {pos}")).unwrap_or_default()
}

/// Where a rule applies: its cell, the first label of its region, or else its statement.
fn span_of(instance: Instance, maze: &Maze, site: Site<'_>) -> Span {
    let written = instance.cell.zip(maze.rules.grid()).and_then(|(cell, grid)| {
        let (pos, is_about_cell) =
            (grid.pos_of_cell(cell), maze.rules.conditions.as_ref()?.is_about_cell(instance.rule));
        match site.block.value(Keyword::Regions) {
            _ if is_about_cell => site.block.drawing()?.span_of(pos, site.source.text()),
            Some(Value::Labels(labels)) => labels
                .spans_in(pos.row as usize, grid.size_in_cells().1, site.source.text())
                .get(pos.column as usize)
                .copied(),
            _ => None,
        }
    });
    written.or_else(|| rule_statements(site).nth(instance.rule).map(|it| it.span)).unwrap_or(site.block.header)
}

pub fn diagnostic(maze: &Maze, clash: &Clash, mends: &[Mend], site: Site<'_>) -> Option<Diagnostic> {
    let (grid, said) = (maze.rules.grid()?, &maze.annotations.wording.rules);
    let is_at = |instance: &Instance, clue: Place| {
        instance.cell == Some(clue) && maze.rules.conditions.iter().all(|it| it.is_about_cell(instance.rule))
    };
    // A rule's words stand once, on the first place that it is blamed at.
    let mut told = BTreeSet::new();
    let mut label = |rules: Vec<usize>| match Vec::from_iter(
        rules.into_iter().filter(|&it| told.insert(it)).map(|it| said[it].as_str()),
    ) {
        _ if clash.instances.is_empty() => String::new(),
        new if new.is_empty() => "and here".into(),
        new => new.join(" "),
    };
    let mut labels = Vec::new();
    for &clue in &clash.clues {
        let rules = clash.instances.iter().filter(|it| is_at(it, clue)).map(|it| it.rule).collect();
        labels.push((site.cell(grid.pos_of_cell(clue))?, label(rules)));
    }
    for &instance in clash.instances.iter().filter(|_| clash.clues.is_empty()).take(MOST_OTHER_LABELS) {
        labels.push((span_of(instance, maze, site), label(vec![instance.rule])));
    }
    labels.dedup_by_key(|label| label.0);
    let others =
        Vec::from_iter(clash.instances.iter().filter(|it| told.insert(it.rule)).map(|it| said[it.rule].as_str()));
    let fixes = Vec::from_iter(mends.iter().map(|&Mend { change, is_unique }| {
        let verb = if matches!(change, Change::Clue(_, clue) if clue == Clue::default()) { "Remove" } else { "Write" };
        let left = if is_unique { "one solution" } else { "a solution" };
        Fix::new(format!("{verb} {}, which leaves {left}", change.subject(grid)), site.redraw(grid, &[change]))
    }));
    let lacks_regions = site.block.find(Keyword::Regions).is_none()
        && maze.rules.conditions.iter().any(|it| it.speak_of_regions(clash.instances.iter().map(|it| it.rule)));
    let advice = match fixes.first() {
        _ if lacks_regions => {
            "the `regions` block is missing, so the whole grid is one region; add `regions { … }`, with a label for each cell".into()
        }
        Some(fix) => fix.as_clause(),
        None => format!(
            "{}, or say `expect no`",
            if clash.clues.is_empty() { "change a rule" } else { "move or change one of these" }
        ),
    };
    let help =
        if others.is_empty() { advice } else { format!("{advice}. These rules play a part too: {}", others.join(" ")) };
    let mut labels = labels.into_iter();
    let (span, first) = labels.next()?;
    let diagnostic = Diagnostic::new(Code::Unsolvable, span, sentence(clash, grid)).label(first).help(help).fix(fixes);
    Some(diagnostic.also_all(labels))
}

/// For the author's own route, which is written at `span`.
pub fn broken_by_route(maze: &Maze, instance: Instance, span: Span, site: Site<'_>) -> Diagnostic {
    Diagnostic::new(Code::IllegalRoute, span, format!("this route breaks a rule{}", at_cell(instance, maze)))
        .also(span_of(instance, maze, site), &maze.annotations.wording.rules[instance.rule])
        .help("change the route, or the clue")
}

pub fn miscalculated(maze: &Maze, (instance, fault): (Instance, Miscalculation), site: Site<'_>) -> Option<Diagnostic> {
    let (message, help) = fault.words();
    Some(
        Diagnostic::new(Code::BadRule, rule_statements(site).nth(instance.rule)?.span, message)
            .label(at_cell(instance, maze).trim_start())
            .help(help),
    )
}
