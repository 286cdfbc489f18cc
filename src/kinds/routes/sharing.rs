//! What a puzzle's routes have in common, and where two of them differ.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::draw::Scene;
use crate::kinds::study::ALLOWANCE;
use crate::model::{Place, Route, Rules};

/// Two places that a route enters one after the other, the lesser first.
type Link = [Place; 2];

pub fn pair(rules: &Rules, [one, other]: [&Route; 2]) -> [Scene; 2] {
    [[one, other], [other, one]].map(|routes| Scene::contrasting(rules, routes))
}

/// `avoiding` finds a solution that does without a link.
pub fn shared(
    rules: &Rules,
    known: [&Route; 2],
    count: Option<&BigUint>,
    avoiding: impl FnMut(Link) -> Result<Option<Route>, Stop>,
    budget: &Budget,
) -> Scene {
    let (proved, used) = probe(rules, known, count, avoiding, budget);
    let mut scene = Scene::of(rules);
    scene.show_links(used.into_iter().map(|link| (link, proved.contains(&link))));
    scene
}

fn links(rules: &Rules, route: &Route) -> BTreeSet<Link> {
    rules.solution(route).links().collect()
}

/// The links that are proved to be in every solution, and those in any that was found. Each solution that avoids one
/// link also clears every other that it lacks.
fn probe(
    rules: &Rules,
    known: [&Route; 2],
    count: Option<&BigUint>,
    mut avoiding: impl FnMut(Link) -> Result<Option<Route>, Stop>,
    budget: &Budget,
) -> (BTreeSet<Link>, BTreeSet<Link>) {
    let [one, other] = known.map(|route| links(rules, route));
    let (mut untried, mut used, mut proved, mut found) = (&one & &other, &one | &other, BTreeSet::new(), 2u32);
    budget.extra(ALLOWANCE, || {
        while count != Some(&found.into())
            && !rules.visit.edges
            && let Some(link) = untried.pop_first()
        {
            budget.spend(4 * rules.places())?;
            // One hard link must not cost all the others.
            match budget.within(ALLOWANCE / 8, || avoiding(link))? {
                Some(Some(route)) => {
                    let links = links(rules, &route);
                    untried.retain(|link| links.contains(link));
                    used.extend(links);
                    found += 1;
                }
                Some(None) => _ = proved.insert(link),
                None => {}
            }
        }
        proved.append(&mut untried);
        Ok(())
    });
    (proved, used)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Revisit, Walk};
    use crate::solve::{Solver, mixtures};

    /// Every route of at most `time`, or `None` if there are too many walks to try.
    fn every_route(rules: &Rules, time: u64) -> Option<Vec<Route>> {
        fn extend(rules: &Rules, walk: &mut Walk<'_>, time: u64, left: &mut u32, out: &mut Vec<Route>) -> Option<()> {
            *left = left.checked_sub(1)?;
            out.extend(walk.finish());
            for step in Vec::from_iter(rules.steps(walk.state(), walk)) {
                let undo = walk.take(step);
                if walk.seconds() <= time {
                    extend(rules, walk, time, left, out)?;
                }
                walk.undo(undo);
            }
            Some(())
        }
        let (mut routes, mut left) = (Vec::new(), 20_000);
        for beginning in rules.beginnings() {
            let mut walk = Walk::new(rules);
            walk.take(beginning);
            extend(rules, &mut walk, time, &mut left, &mut routes)?;
        }
        Some(routes)
    }

    #[test]
    fn the_shared_links_are_those_of_every_route_under_any_mixture_of_rules() {
        let (budget, mut checked) = (Budget::unlimited(), 0);
        for seed in 0..4000 {
            let rules = mixtures::rules(seed);
            let mut solver = Solver::new(&rules, &budget).unwrap();
            let Some(route) = solver.shortest().unwrap() else { continue };
            let time = (seed % 2 == 0 || rules.revisit == Revisit::Anything).then_some(route.seconds());
            let Some(rival) = solver.another(&route, time.is_some()).unwrap() else { continue };
            let Some(all) = every_route(&rules, time.unwrap_or(u64::MAX)) else { continue };
            let avoiding = |link| {
                let without = rules.without_link(link);
                let mut solver = Solver::new(&without, &budget)?;
                if let Some(time) = time { solver.find(time) } else { solver.any() }
            };
            let count = (seed % 3 == 0).then(|| solver.count(time).unwrap());
            let (proved, used) = probe(&rules, [&route, &rival], count.as_ref(), avoiding, &budget);
            let all: Vec<_> = all.iter().map(|route| links(&rules, route)).collect();
            assert_eq!(proved, all.iter().fold(all[0].clone(), |shared, links| &shared & links), "{rules:?}");
            assert!(used.iter().all(|link| all.iter().any(|links| links.contains(link))), "{rules:?}");
            checked += usize::from(!proved.is_empty());
        }
        assert!(checked > 200, "{checked}");
    }
}
