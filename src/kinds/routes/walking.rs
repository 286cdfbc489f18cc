//! Walks a route by hand, a move at a time.

use super::faults;
use crate::draw::Scene;
use crate::kinds::places::name;
use crate::kinds::{Attempt, Playtest, Site};
use crate::model::{Fault, Misstep, Place, Rules, Step, Walk};
use crate::syntax::{Keyword, Value};
use crate::words;

/// `time` is what a route must take, if anything.
pub fn walk(rules: &Rules, time: Option<u64>, attempts: &[Attempt], site: Site<'_>) -> Playtest {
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
    let options: Vec<Place> = rules.steps(walk.state(), &walk).map(|step| step.state.at).collect();
    let (seconds, finished) = (words::count(walk.seconds(), "second"), walk.finish());
    let status = match (&finished, time) {
        (Ok(_), Some(time)) if time != walk.seconds() => {
            format!("This route takes {seconds}, but must take {}.", words::number(time))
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
    let solution = finished.ok().filter(|route| time.is_none_or(|time| time == route.seconds()));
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
