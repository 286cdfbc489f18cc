//! Walks a route by hand, a move at a time.

use super::faults;
use crate::draw::Scene;
use crate::kinds::places::name;
use crate::kinds::{Attempt, Playtest, Site};
use crate::model::{Fault, Misstep, Numbers, Place, Rules, Step, Walk};
use crate::syntax::{Keyword, Value};
use crate::words;

/// What a route must take.
#[derive(Clone, Copy, PartialEq)]
pub enum Deadline {
    None,
    Exactly(u64),
    /// It must take the best time, which has not been found.
    Unknown,
}

pub fn walk(rules: &Rules, deadline: Deadline, attempts: &[Attempt], site: Site<'_>) -> Playtest {
    let time = if let Deadline::Exactly(time) = deadline { Some(time) } else { None };
    let (mut walk, mut steps, mut taken, mut refusal) = (Walk::new(rules), Vec::new(), 0, None);
    // A player may wander past a best time, which they are not told in advance.
    let is_stated = matches!(site.block.value(Keyword::Time), Some(Value::Number(_)));
    let given = rules.fixed_start().map(Attempt::To);
    for (index, &attempt) in given.iter().chain(attempts).enumerate() {
        match make(rules, &walk, attempt) {
            Ok(step) if time.is_some_and(|time| walk.seconds().saturating_add(step.seconds) > time) && is_stated => {
                refusal = time.map(|time| format!("that would take more than {}", words::count(time, "second")));
                break;
            }
            Ok(step) if skipped_number(rules, step).is_some() => {
                let says =
                    |given| format!("the route's cell {} is given, at {}", step.state.entered, name(rules, given));
                refusal = skipped_number(rules, step).map(says);
                break;
            }
            Ok(step) => {
                walk.take(step);
                steps.push(step);
                taken = index + 1 - given.iter().len();
            }
            Err(fault) => {
                refusal = Some(refuse(rules, &walk, attempt, fault));
                break;
            }
        }
    }
    let mut scene = Scene::of(rules);
    scene.show_walk(rules, &steps);
    let Some(at) = steps.last().map(|step| step.state.at) else {
        let status = "Choose where to start.".into();
        return Playtest {
            scene,
            taken,
            refusal,
            at: None,
            before: None,
            options: Vec::new(),
            takes_directions: false,
            status,
            keep: None,
        };
    };
    let legal = rules.steps(walk.state(), &walk).filter(|&step| skipped_number(rules, step).is_none());
    let options: Vec<Place> = legal.map(|step| step.state.at).collect();
    let (seconds, finished) = (words::count(walk.seconds(), "second"), walk.finish());
    let status = match (&finished, time) {
        (Ok(_), Some(time)) if time != walk.seconds() => {
            format!("This route takes {seconds}, but must take {}.", words::number(time))
        }
        (Ok(_), _) if deadline == Deadline::Unknown => {
            format!("This route takes {seconds}. The best time is not known, so it may not be a solution.")
        }
        (Ok(_), _) => format!("Solved, in {seconds}."),
        (&Err(fault), _) if options.is_empty() && fault != Fault::WrongEnd => {
            let misstep = Misstep { moves: steps.len() - 1, from: at, fault };
            format!("Not solved: {}.", faults::words(rules, &misstep, None).0)
        }
        _ if options.is_empty() => format!("No move is left, after {seconds}."),
        _ => {
            let limit = time.map(|time| format!(" of {}", words::number(time))).unwrap_or_default();
            let missing = (walk.missing() > 0).then(|| format!("; {} still to visit", words::number(walk.missing())));
            format!("At {}, after {seconds}{limit}{}.", name(rules, at), missing.unwrap_or_default())
        }
    };
    let solution =
        finished.ok().filter(|route| [Deadline::None, Deadline::Exactly(route.seconds())].contains(&deadline));
    let keep = solution.and_then(|route| site.state_route(rules, &route));
    let before = steps.iter().rev().nth(1).map(|step| step.state.at);
    Playtest {
        scene,
        taken,
        refusal,
        at: Some(at),
        before,
        options,
        takes_directions: rules.has_letters(),
        status,
        keep,
    }
}

/// The cell whose number says that this step should have gone there. No later move could enter it.
fn skipped_number(rules: &Rules, step: Step) -> Option<Place> {
    let grid = rules.grid().filter(|_| rules.numbers == Some(Numbers::Steps))?;
    let nth = grid.numbered().binary_search_by_key(&step.state.entered, |&place| grid.label(place)).ok()?;
    Some(grid.numbered()[nth]).filter(|&given| given != step.state.at)
}

fn make(rules: &Rules, walk: &Walk<'_>, attempt: Attempt) -> Result<Step, Fault> {
    match attempt {
        Attempt::To(place) if place >= rules.places() => Err(Fault::OffGrid),
        Attempt::To(place) if walk.stops().is_empty() => rules.begin(place),
        Attempt::Toward(_) if walk.stops().is_empty() => Err(Fault::NoSuchMove),
        Attempt::Toward(direction) => walk.step(direction.into()),
        // On ice or through a portal, any cell that a move enters will do to point it out.
        Attempt::To(place) => rules.step_to(walk, place).map(|(_, step)| step).or_else(|fault| {
            rules.steps(walk.state(), walk).find(|step| step.entered().any(|it| it == place)).ok_or(fault)
        }),
    }
}

fn refuse(rules: &Rules, walk: &Walk<'_>, attempt: Attempt, fault: Fault) -> String {
    let from = walk.state().at;
    match (fault, attempt) {
        (Fault::NoSuchMove, _) if walk.stops().is_empty() => "choose where to start first".into(),
        (Fault::NoSuchMove, Attempt::To(to)) => {
            format!("no move leads from {} to {}", name(rules, from), name(rules, to))
        }
        (Fault::NoSuchMove, Attempt::Toward(way)) => format!("no move goes {} from {}", way.word(), name(rules, from)),
        _ => {
            let (message, _, help) = faults::words(rules, &Misstep { moves: walk.stops().len(), from, fault }, None);
            format!("{message}: {help}")
        }
    }
}
