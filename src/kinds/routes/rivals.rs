//! Shows two routes where there should be one, and the place where they part.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::draw::terminal::{self, Canvas};
use crate::kinds::Site;
use crate::kinds::places::{name, spell_route};
use crate::model::{Direction, Move, Place, Route, Rules};

/// The room for a diagnostic's picture.
pub const FIGURE: Canvas = Canvas::plain(72, 40);

pub fn quoted(rules: &Rules, route: &Route) -> String {
    match spell_route(rules, route, 120) {
        spelled if spelled.is_empty() => "standing still".into(),
        spelled => format!("`{spelled}`"),
    }
}

/// The place where they part, and what each does there.
fn fork(rules: &Rules, routes: [&Route; 2]) -> (Place, String) {
    let [one, other] = routes.map(|route| route.places().collect::<Vec<Place>>());
    // A loop may be walked from anywhere, and some routes either way, so only their links can be compared.
    if rules.is_loop() || rules.counts_reverses_once() {
        let mut links: FxHashSet<&[Place]> = other.windows(2).collect();
        let reversed: Vec<Place> = other.iter().rev().copied().filter(|_| rules.counts_reverses_once()).collect();
        links.extend(reversed.windows(2));
        return match one.windows(2).find(|link| !links.contains(link)) {
            Some(link) => (link[0], format!("only one goes on to {}", name(rules, link[1]))),
            None => (one[0], "one is only a part of the other, or apart from it".into()),
        };
    }
    let Some(shared) = one.iter().zip(&other).take_while(|(a, b)| a == b).count().checked_sub(1) else {
        return (one[0], format!("one starts here, the other at {}", name(rules, other[0])));
    };
    let [first, second] = routes.map(|route| match rules.steps_of(route).nth(shared) {
        None => "no further".into(),
        Some((Move::Wait, _)) => "nowhere for a second".into(),
        Some((Move::By(offset), _)) if rules.has_letters() => {
            Direction::of(offset).map_or("on", Direction::word).into()
        }
        Some((_, step)) => format!("to {}", name(rules, step.state.at)),
    });
    (one[shared], format!("one goes {first}, the other {second}"))
}

pub fn show_both(mut diagnostic: Diagnostic, rules: &Rules, routes: [&Route; 2], site: Site<'_>) -> Diagnostic {
    let (fork, how) = fork(rules, routes);
    diagnostic = diagnostic.also_each(site.place(rules, fork), &format!("two routes part here: {how}"));
    diagnostic.figure = terminal::compare(rules, routes, FIGURE);
    let [one, other] = routes.map(|route| quoted(rules, route));
    // Long lists of places would say less than the picture does.
    let both = if diagnostic.figure.is_some() && !rules.has_letters() {
        "the two below".into()
    } else {
        format!("{one} and {other}")
    };
    diagnostic.help(format!("{both} both work; they part at {}", name(rules, fork)))
}
