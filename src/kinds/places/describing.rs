//! What hover and the lints say of a puzzle's places.

use std::collections::VecDeque;

use super::written::name;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::graph::unmetered_flood;
use crate::kinds::Site;
use crate::model::{Cell, Grid, NoPast, Numbers, Place, Pos, Route, Rules};
use crate::source::{Span, Spanned};
use crate::syntax::{Keyword, Statement, unquote};
use crate::words;

/// The fewest moves from the start to each place that a walker can reach. `None` where that would depend on what the
/// walker has done before, or where it has no one start.
pub fn distances(rules: &Rules) -> Option<Vec<Option<u32>>> {
    let has_memory = rules.turns.is_some()
        || rules.mechanics().is_some()
        || rules.has_ice()
        || matches!(rules.numbers, Some(Numbers::Order | Numbers::Steps | Numbers::Pairs))
        || rules.has_cell(|cell| cell == Cell::Lock);
    let mut queue =
        VecDeque::from_iter(rules.begin(rules.fixed_start().filter(|_| !has_memory)?).map(|step| (step, 0)));
    let mut distances = vec![None; rules.places()];
    let mut is_left = vec![false; rules.places()];
    unmetered_flood(&mut queue, |(step, distance), queue| {
        step.entered().for_each(|place| _ = distances[place].get_or_insert(distance));
        if !std::mem::replace(&mut is_left[step.state.at], true) {
            queue.extend(rules.steps(step.state, &NoPast).map(|next| (next, distance + 1)));
        }
    });
    Some(distances)
}

/// The place at `offset`, whether it is drawn or named in a statement.
fn place_at(rules: &Rules, statement: &Statement, offset: usize, site: Site<'_>) -> Option<Spanned<Place>> {
    if let Some(graph) = rules.graph() {
        let span = *statement.nodes().iter().find(|name| name.touches(offset))?;
        return Some(Spanned { value: graph.names().iter().position(|name| *name == unquote(site.text(span)))?, span });
    }
    let listed = statement.positions().iter().find(|it| statement.keyword != Keyword::Moves && it.span.touches(offset));
    let Spanned { value, span } =
        listed.copied().or_else(|| site.block.drawing()?.cell_at(offset, site.source.text()))?;
    Some(Spanned { value: rules.grid()?.index(value)?, span })
}

/// What a cell does under these rules.
fn meaning(rules: &Rules, grid: &Grid, place: Place) -> String {
    let label = grid.spell_ground(place);
    let others = |cell: Cell, noun: &str| {
        let alike: Vec<Pos> = grid
            .places_of(cell)
            .filter(|&it| grid.label(it) == grid.label(place))
            .map(|it| grid.pos(it))
            .take(5)
            .collect();
        if alike.is_empty() {
            format!("there is no {noun}")
        } else {
            format!("its {noun} is at {}", words::list(alike, "and"))
        }
    };
    match (grid.cells()[place], rules.numbers) {
        (Cell::Number, Some(Numbers::Order)) => {
            let rank = grid.numbered().iter().position(|&it| it == place).unwrap_or(0) + 1;
            format!("number {rank} of the {} to visit in order", grid.numbered().len())
        }
        (Cell::Number, Some(Numbers::Steps)) => format!("cell {label} of the route"),
        (Cell::Number, Some(Numbers::Seconds)) => {
            format!("a move that ends here takes {}", words::count(label, "second"))
        }
        (Cell::Number, Some(Numbers::Pairs)) => format!("one end of the path of {label}"),
        (Cell::Number, _) => format!("a move from here goes {label} times as far"),
        (Cell::Key, _) => format!("the key `{label}`; {}", others(Cell::Lock, "lock")),
        (Cell::Lock, _) => format!("the lock `{label}`; {}", others(Cell::Key, "key")),
        (Cell::Portal, _) => format!("a portal to {}", grid.pos(grid.twin(place).unwrap_or(place))),
        (cell, _) => cell.word().into(),
    }
}

/// `: to a, b and c`, in Markdown, to follow a number of edges.
pub fn neighbours<'a>(mut names: impl Iterator<Item = &'a String>) -> String {
    const MOST: usize = 12;
    let mut named: Vec<String> = names.by_ref().take(MOST).map(|name| words::quote_in_markdown(name)).collect();
    named.extend(Some(names.count()).filter(|&rest| rest > 0).map(|rest| format!("{} more", words::number(rest))));
    if named.is_empty() { String::new() } else { format!(": to {}", words::list(named, "and")) }
}

/// The place at `offset`: what it is, how far from the start, and what bars it.
pub fn describe_place(
    rules: &Rules,
    statement: &Statement,
    offset: usize,
    site: Site<'_>,
    route: Option<&Route>,
) -> Option<(Span, String)> {
    let Spanned { value: place, span } = place_at(rules, statement, offset, site)?;
    let cell = rules.cell(place);
    let mut facts = vec![match rules.grid() {
        Some(grid) if grid.is_of_corners() => format!("**{}**: a corner", name(rules, place)),
        Some(grid) => format!("**{}**: {}", name(rules, place), meaning(rules, grid, place)),
        None => {
            let graph = rules.graph()?;
            let ends = graph.leaving(place).iter().filter_map(|&edge| graph.edges()[edge as usize].beyond(place));
            let near = neighbours(ends.map(|next| &graph.names()[next]));
            format!("A node, with {} out{near}", words::count(graph.leaving(place).len(), "way"))
        }
    }];
    facts.extend((rules.fixed_start() == Some(place) && cell != Cell::Start).then(|| "the start".into()));
    facts.extend((rules.is_door(place) && cell != Cell::Door).then(|| "a door".into()));
    let attacker = rules.grid().and_then(|grid| Some((grid.attacker(grid.pos(place))?, grid.pos(place))));
    match (attacker, distances(rules).map(|distances| distances[place])) {
        _ if matches!(cell, Cell::Wall | Cell::Knight) => {}
        (Some((knight, pos)), _) if knight == pos => facts.push("a knight stands here".into()),
        (Some((knight, _)), _) => facts.push(format!("attacked by the knight at {knight}")),
        (None, None | Some(Some(0))) => {}
        (None, Some(None)) => facts.push("out of reach of the start".into()),
        (None, Some(Some(distance))) => facts.push(format!("{} from the start", words::count(distance, "move"))),
    }
    if rules.is_open(place) && rules.grid().is_some_and(|grid| grid.knights().next().is_some()) {
        facts.push("no knight attacks it".into());
    }
    let steps = route.into_iter().flat_map(|route| rules.steps_of(route).zip(1..));
    let visits: Vec<String> = steps
        .filter(|((_, step), _)| step.entered().any(|it| it == place))
        .map(|(_, nth)| words::number(nth))
        .take(8)
        .collect();
    if !visits.is_empty() {
        facts.push(format!(
            "the route is here after {} {}",
            words::plural("move", visits.len() > 1),
            words::list(visits, "and")
        ));
    }
    Some((span, facts.join(" · ")))
}

/// Reports each listed knight that bars no cell which `matters`.
pub fn idle_knights(site: Site<'_>, matters: impl Fn(Pos) -> bool, out: &mut Diagnostics) {
    for knight in site.listed_knights().filter(|knight| !knight.value.knight_reach().into_iter().any(&matters)) {
        out.push_with(Code::IdleKnight, || {
            Diagnostic::new(Code::IdleKnight, knight.span, "this knight touches nothing")
                .label("all that it would bar is wall, or off the grid")
                .help("a position is (row, column), from (0, 0) at the top left")
        });
    }
}
