//! Puts into words why no route takes the given time, or visits all that it must.

use super::evidence::Evidence;
use super::{Maze, Time, clash, stoppage};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::kinds::Site;
use crate::solve::Reason;
use crate::source::Span;
use crate::syntax::Keyword;
use crate::words;

fn parity(time: u64) -> &'static str {
    if time.is_multiple_of(2) { "an even" } else { "an odd" }
}

/// `None` unless there is no route.
pub fn because(maze: &Maze, evidence: &Evidence) -> Option<String> {
    if let Some((clash, grid)) = evidence.clash.as_ref().zip(maze.rules.grid()) {
        return Some(clash::sentence(clash, grid));
    } else if let Some(stoppage) = &evidence.stoppage {
        return Some(stoppage::sentence(maze, stoppage));
    }
    let time = maze.fixed_time();
    Some(match (evidence.routes.reason.as_ref()?, &evidence.cause, time) {
        (Reason::WalledOff, ..) => "no route reaches a door".into(),
        (Reason::TooFar { shortest }, ..) => {
            format!("the shortest route takes {}", words::count(shortest.seconds(), "second"))
        }
        (Reason::Parity { .. }, ..) => {
            format!("every route takes {} time, by the chessboard's colours", parity(time? % 2 + 1))
        }
        (Reason::TooLong { most }, ..) => format!("no route can take more than {}", words::count(most, "second")),
        (Reason::Exhausted, Some(cause), _) => cause.sentence(&maze.rules),
        (Reason::Exhausted, None, Some(time)) => {
            format!("every way of taking {} is ruled out", words::count(time, "second"))
        }
        (Reason::Exhausted, None, None) => "every way is ruled out".into(),
    })
}

/// The warning for a maze that has no route, though a door can be reached.
pub fn diagnostic(maze: &Maze, evidence: &Evidence, site: Site<'_>) -> Option<Diagnostic> {
    let reason = evidence.routes.reason.as_ref().filter(|&reason| *reason != Reason::WalledOff)?;
    if let Some(clash) = &evidence.clash {
        return clash::diagnostic(maze, clash, &evidence.remedies.mends, site);
    } else if let Some(stoppage) = &evidence.stoppage {
        return Some(stoppage::diagnostic(maze, stoppage, site));
    }
    let is_time_to_blame = evidence.routes.cause.is_none()
        && (*reason != Reason::Exhausted || evidence.remedies.culprit.is_none() || maze.is_plain);
    let mut diagnostic = match maze.fixed_time().zip(site.value(Keyword::Time)).filter(|_| is_time_to_blame) {
        Some((time, stated)) => of_time(maze, evidence, time, stated.span, site)?,
        None => of_rules(maze, site).label(because(maze, evidence)?),
    };
    // The warning of a wrong parity has already shown the colours.
    if let Some(cause) =
        evidence.cause.as_ref().filter(|it| !(it.is_about_colours() && matches!(reason, Reason::Parity { .. })))
    {
        diagnostic = cause.explain(diagnostic, maze.asked(), site);
    }
    if let Some((grid, culprit)) = maze.rules.grid().zip(evidence.remedies.culprit) {
        let subject = culprit.subject(grid);
        let is_labelled = |span: &Span| diagnostic.related.iter().any(|label| label.span == *span);
        if let Some(span) = site.changed(grid, culprit).filter(|span| !is_labelled(span)) {
            diagnostic = diagnostic.also(span, "without this, there is a route");
        }
        let others = diagnostic
            .help
            .take()
            .map(|help| format!("; or else, {help}"))
            .filter(|_| !evidence.remedies.nearest_times.is_empty());
        let fix = Fix::new(format!("Remove {subject}, which leaves a route"), site.redraw(grid, &[culprit]));
        diagnostic.fixes.retain(|other| other.edits != fix.edits);
        diagnostic.fixes.insert(0, fix);
        diagnostic = diagnostic.help(format!("there is a route without {subject}{}", others.unwrap_or_default()));
    }
    if let Some(fix) = site.state(Keyword::Revisit, "yes").filter(|_| evidence.remedies.lacks_revisits) {
        let others = diagnostic.help.take().map(|help| format!("; or else, {help}")).unwrap_or_default();
        diagnostic.fixes.insert(0, fix);
        diagnostic = diagnostic.help(format!("with `revisit yes`, a route could come back from a key{others}"));
    }
    diagnostic.help.get_or_insert_with(|| "if the puzzle is meant to have no route, say `expect no`".into());
    Some(diagnostic)
}

/// It points at the statement that asks most.
fn of_rules(maze: &Maze, site: Site<'_>) -> Diagnostic {
    let rules = maze.asked();
    let message = match rules.graph() {
        _ if rules.visit.edges => "no route uses every edge",
        Some(_) if rules.visit.all => "no route visits every node",
        None if maze.visits_all() => "no route visits every cell",
        _ if rules.required().next().is_some() => "no route visits all that it must",
        _ => "no route keeps these rules",
    };
    let full = site.block.find(Keyword::Time).filter(|_| maze.time == Some(Time::Full));
    let span = site.block.find(Keyword::Visit).or(full).map_or(site.block.header, |statement| statement.span);
    Diagnostic::new(Code::Unsolvable, span, message)
}

fn of_time(maze: &Maze, evidence: &Evidence, time: u64, stated: Span, site: Site<'_>) -> Option<Diagnostic> {
    let (rules, seconds) = (&maze.rules, words::count(time, "second"));
    let (message, prefix) = match maze.time? {
        Time::Full => ("no route visits every cell".into(), format!("that takes {seconds}: ")),
        _ => (format!("no route takes exactly {seconds}"), String::new()),
    };
    let (label, places) = match evidence.routes.reason.as_ref()? {
        Reason::TooFar { shortest } if maze.is_plain && !rules.visit.all => {
            let door = format!("…to the nearest door, {}", because(maze, evidence)?);
            ("too soon".into(), vec![(shortest.start(), "from the start…".into()), (shortest.end(), door)])
        }
        Reason::TooFar { .. } => (format!("too soon: {}", because(maze, evidence)?), Vec::new()),
        Reason::Parity { door } => {
            let (colour, always) = if time.is_multiple_of(2) { ("dark", parity(1)) } else { ("light too", parity(0)) };
            let start = rules
                .fixed_start()
                .map(|start| (start, "colour the grid like a chessboard: the start is light…".into()));
            let end = if rules.is_door(*door) { "door" } else { "end" };
            let door = (*door, format!("…and the {end} is {colour}, so every route takes {always} time"));
            (format!("{} time", parity(time)), start.into_iter().chain([door]).collect())
        }
        Reason::TooLong { most } if maze.is_plain => {
            let cells = words::count(most + 1, "cell");
            (format!("too long: a route can use at most {cells}, in {}", words::count(most, "second")), Vec::new())
        }
        Reason::TooLong { .. } => (format!("too long: {}", because(maze, evidence)?), Vec::new()),
        Reason::Exhausted if evidence.cause.is_some() => (because(maze, evidence)?, Vec::new()),
        Reason::Exhausted | Reason::WalledOff => ("every way of taking this long is ruled out".into(), Vec::new()),
    };
    let diagnostic = Diagnostic::new(Code::Unsolvable, stated, message).label(prefix + &label);
    let labels = places.into_iter().filter_map(|(place, label): (_, String)| Some((site.place(rules, place)?, label)));
    let diagnostic = diagnostic.also_all(labels);
    let mut nearest = evidence.remedies.nearest_times.clone();
    let help = match nearest[..] {
        [] if maze.is_endless() => return Some(diagnostic),
        [] => "`maze solve --times` lists the times that work".into(),
        [only] => format!("time {only} works"),
        _ => format!("times {} work", words::list(&nearest, "and")),
    };
    nearest.sort_by_key(|other| other.abs_diff(time));

    Some(diagnostic.help(help).fix(nearest.into_iter().map(|other| site.set_time(other))))
}
