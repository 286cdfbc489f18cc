//! Finishes an author's puzzle, as one edit. What is to be written is solved again before it is offered.

use super::unique::{self, Effort};
use super::{Maze, clash, clues};
use crate::budget::{Budget, Stop};
use crate::compose::{self, Draft, Filling, Shortfall};
use crate::diagnostic::Fix;
use crate::kinds::Site;
use crate::kinds::places::Change;
use crate::model::{Cell, Clue, Grid, Route};
use crate::rules::Sheet;
use crate::solve::Solver;
use crate::{syntax, words};

const TOO_FEW: &str = "no clues were found that leave one solution; a larger `palette` may give some";

/// The inner error says why it cannot be done.
pub fn finish(
    maze: &Maze,
    drawn: Option<&Route>,
    site: Site<'_>,
    budget: &Budget,
) -> Result<Result<Fix, String>, Stop> {
    let Some(grid) = maze.rules.grid() else { return Ok(Err("only a grid can be finished".into())) };
    let kept = drawn.or(maze.intended.first());
    let mut solver = Solver::new(maze.asked(), budget)?;
    let route = match kept {
        Some(route) => maze.accepts(route, budget)?,
        None => maze.find(&mut solver)?,
    };
    let rival = route.as_ref().map(|route| solver.another(route, maze.has_one_time())).transpose()?;
    if let Some(route) = &route
        && rival == Some(None)
        && clues::is_only(maze, route, budget)?
    {
        return Ok(Err("it has one solution already".into()));
    }
    let recipe = maze.recipe();
    let has_clues = !recipe.fillings.is_empty() || recipe.has_regions || maze.rules.has_pairs();
    let has_palette = has_clues && recipe.is_drawing() && !maze.has_one_time();
    let composed = has_palette.then(|| compose::finish(&recipe, kept, budget)).transpose()?;
    let fix = match (composed, route.zip(rival.flatten())) {
        (Some(Ok(draft)), _) => written(maze, grid, &draft, kept.is_some(), site, budget)?,
        // Without a palette, the additions are the language's own: numbers in order, and walls.
        (_, Some((route, rival))) => {
            let keeping = Maze {
                intended: Vec::from_iter(kept.cloned()),
                annotations: maze.annotations.clone(),
                ..maze.with(&[])
            };
            let found = unique::remedies(&keeping, &mut solver, [&route, &rival], Effort::THOROUGH, budget);
            unique::fixes(&keeping, &found, site).into_iter().next()
        }
        (Some(Err(Shortfall::Ambiguous)), None) => None,
        (_, None) => return Ok(Err(hopeless(maze, kept, site, budget))),
    };
    // A route that is written in the text gives way to one that is drawn.
    let restated = drawn.filter(|_| !maze.intended.is_empty()).and_then(|route| site.state_route(maze.asked(), route));
    let whole = |fix: Fix| {
        let mut edits = [fix.edits, restated.map(|it| it.edits).unwrap_or_default()].concat();
        edits.sort_by_key(|edit| edit.span);
        Fix::new(fix.title, edits)
    };
    Ok(fix.map(whole).ok_or(TOO_FEW.into()))
}

fn hopeless(maze: &Maze, kept: Option<&Route>, site: Site<'_>, budget: &Budget) -> String {
    let broken = kept.and_then(|route| maze.asked().broken_condition(Some(route), budget).ok()?);
    match (broken, kept) {
        (Some(broken), _) => {
            let (at, rule) = (clash::at_cell(broken, maze), site.words_of_rule(broken.rule));
            format!("your route breaks a rule{at}, and no clue was found that mends it. {rule}")
        }
        (None, Some(_)) => "your route is no solution, and no clue was found that makes it one".into(),
        (None, None) => "it has no solution, and no clue was found that gives it one".into(),
    }
}

/// `None` if the text would not be a puzzle with that one solution.
fn written(
    maze: &Maze,
    old: &Grid,
    draft: &Draft,
    is_kept: bool,
    site: Site<'_>,
    budget: &Budget,
) -> Result<Option<Fix>, Stop> {
    let Some(new) = draft.rules.grid() else { return Ok(None) };
    let (height, width) = old.size_in_cells();
    let filled = Vec::from_iter((0..height * width).filter(|&cell| Filling::at(cell, old) != Filling::at(cell, new)));
    let change = |&cell: &usize| {
        let Filling { ground, label, clue } = Filling::at(cell, new);
        match ground {
            _ if clue != Clue::default() && ground != Cell::Wall => vec![Change::Clue(cell, clue)],
            Cell::Wall if clue != Clue::default() => vec![Change::Wall(cell), Change::Clue(cell, clue)],
            Cell::Wall => vec![Change::Wall(cell)],
            Cell::Number => vec![Change::Number(cell, label)],
            _ => Vec::new(),
        }
    };
    let changes = Vec::from_iter(filled.iter().flat_map(change));
    let [old_regions, regions] =
        [&maze.rules, &draft.rules].map(|it| Vec::from_iter((0..height * width).map(|cell| it.region(cell))));
    let (mut rules, mut edits, mut added) = (Change::apply(&changes, &maze.rules), Vec::new(), Vec::new());
    if !filled.is_empty() {
        edits = site.redraw(old, &changes);
        edits.dedup();
        let pairs = (new.numbered().len() - old.numbered().len()) / 2;
        added.push(if pairs > 0 { words::count(pairs, "pair") } else { words::count(filled.len(), "clue") });
        // The last pair is where the route ends.
        rules.end = draft.rules.end.clone();
    }
    if regions != old_regions {
        rules = rules.with_grid(|grid| grid.clues_mut().divide(&regions));
        edits.push(site.write_regions(syntax::rows_of_regions(&regions, width)));
        added.push(words::count(regions.iter().enumerate().filter(|(cell, first)| cell == *first).count(), "region"));
    }
    let title =
        format!("Add {}, leaving {} route", words::list(added, "and"), if is_kept { "only your" } else { "one" });
    Ok(clues::is_only(&Maze::new(rules, maze.time), &draft.route, budget)?
        .then(|| site.leaving_one(Fix::new(title, edits))))
}
