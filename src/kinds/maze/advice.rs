//! Matters of taste in a maze. Each is off unless selected.

use super::Maze;
use super::evidence::Findings;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Site;
use crate::kinds::places::{self, Change, name};
use crate::kinds::routes::{Expect, Review};
use crate::model::{Cell, Direction, Grid, Place, Rules};
use crate::settings::Settings;
use crate::{solve, words};

pub fn advise(maze: &Maze, findings: &Findings, review: &Review<'_>, settings: &Settings, out: &mut Diagnostics) {
    let (rules, site) = (&maze.rules, review.site);
    let plain = |code| maze.plain_grid().filter(|_| settings.is_on(code) && !rules.visit.all);
    if let Some(grid) = rules.grid().filter(|_| settings.is_on(Code::IdleKey) && !rules.visit.keys) {
        idle_keys(grid, &findings.needless_keys, site, out);
    }
    let found = [
        plain(Code::DeadFloor).map(|grid| dead_floor(rules, grid, site)),
        plain(Code::SingleCorridor).map(|grid| single_corridor(rules, grid, site)),
        settings.is_on(Code::ManyRoutes).then(|| many_routes(review)),
        rules.grid().map(|grid| spare_clues(grid, &findings.spare_clues, site)),
        findings.trap.map(|fatal| Some(trap(rules, fatal, site))),
    ];
    found.into_iter().flatten().flatten().for_each(|diagnostic| out.push(diagnostic));
}

fn dead_floor(rules: &Rules, grid: &Grid, site: Site<'_>) -> Option<Diagnostic> {
    const MOST_LABELS: usize = 5;
    let is_used = solve::usable_places(rules)?;
    let dead = (0..grid.area()).filter(|&index| grid.effective(index) == Cell::Floor && !is_used[index]);
    let walls: Vec<Change> = dead.map(Change::Wall).collect();
    let mut spans = walls.iter().filter_map(|&wall| site.changed(grid, wall));
    let message = format!("no route can use {} of floor", words::count(walls.len(), "cell"));
    let diagnostic = Diagnostic::new(Code::DeadFloor, spans.next()?, message).label("a dead end, or shut off");
    let diagnostic = diagnostic.also_each(spans.take(MOST_LABELS), "");
    let fix = Fix::new("Make the dead floor walls", site.redraw(grid, &walls));
    Some(diagnostic.help("open another way into it, or make it wall").fix([fix]))
}

fn single_corridor(rules: &Rules, grid: &Grid, site: Site<'_>) -> Option<Diagnostic> {
    let reached = places::distances(rules)?;
    let ways = |index: usize| Direction::ALL.iter().filter_map(|&way| reached[grid.beside(index, way)?]).count();
    let has_no_choice = |index: usize| {
        reached[index].is_none()
            || grid.cells()[index] == Cell::Door
            || ways(index) <= 1 + usize::from(grid.cells()[index] == Cell::Floor)
    };
    let has_route = grid.find(Cell::Door).any(|door| grid.index(door).is_some_and(|door| reached[door].is_some()));
    (has_route && (0..grid.area()).all(has_no_choice)).then(|| {
        let diagnostic = Diagnostic::new(Code::SingleCorridor, site.block.header, "this maze is one corridor");
        diagnostic
            .label("there is never a choice of way")
            .help("open a wall or two, so that there is something to decide")
    })
}

fn many_routes(review @ Review { site, .. }: &Review<'_>) -> Option<Diagnostic> {
    // An author who counts the routes knows how many there are.
    site.expect().is_none_or(|expect| expect.value == Expect::Yes).then_some(())?;
    let diagnostic = Diagnostic::new(Code::ManyRoutes, site.block.header, "this maze has more than one solution");
    review.show_both(diagnostic)
}

fn spare_clues(grid: &Grid, spare: &[Change], site: Site<'_>) -> Option<Diagnostic> {
    let (&first, others) = spare.split_first()?;
    let subject = first.subject(grid);
    let diagnostic = Diagnostic::new(
        Code::SpareClue,
        site.changed(grid, first)?,
        format!("the solution is unique without {subject}"),
    );
    let others = others.iter().filter_map(|&other| site.changed(grid, other));
    let diagnostic = diagnostic.also_each(others, "or without this");
    let fix = Fix::new(format!("Remove {subject}"), site.redraw(grid, &[first]));
    Some(diagnostic.help("remove one at a time, for a harder puzzle").fix([fix]))
}

fn idle_keys(grid: &Grid, needless: &[Place], site: Site<'_>, out: &mut Diagnostics) {
    let locks = grid.key_bits(Cell::Lock);
    for key in grid.places_of(Cell::Key).filter(|key| locks & grid.key_bit(*key) == 0 || needless.contains(key)) {
        out.push_with(Code::IdleKey, || {
            let (letter, span) = (grid.spell_ground(key), site.cell(grid.pos(key)).unwrap_or(site.block.header));
            let (message, help): (String, String) = match needless.contains(&key) {
                true => (
                    format!("the puzzle can be solved without the key `{letter}`"),
                    "put its lock where the route must pass".into(),
                ),
                false => (
                    format!("the key `{letter}` opens nothing"),
                    format!("draw its lock, `{}`, or remove it", letter.to_uppercase()),
                ),
            };
            Diagnostic::new(Code::IdleKey, span, message).help(help)
        });
    }
}

fn trap(rules: &Rules, [from, to]: [Place; 2], site: Site<'_>) -> Diagnostic {
    let message =
        format!("a player who comes to {} from {} can be trapped for good", name(rules, to), name(rules, from));
    let diagnostic = Diagnostic::new(Code::Trap, site.place(rules, to).unwrap_or(site.block.header), message)
        .label("from here, no moves lead to a solution")
        .help("open a way back, or `allow trap` if starting again is part of the puzzle");
    diagnostic.also_each(site.place(rules, from), "here there is still a way")
}
