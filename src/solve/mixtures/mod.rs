//! For tests: random mixtures of the rules, an oracle that shares no code with `Rules::step`, and a check of a method
//! against it.

mod drawn;
mod oracle;
pub mod planted;
mod random;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub use self::drawn::{drawn, joined, square};
pub use self::oracle::Oracle;
pub use self::random::{grown, rules};

use super::constraints::Constraints;
use super::method::Method;
use crate::budget::Budget;
use crate::model::{Revisit, Route, Rules};

/// Endless routes are counted up to this time.
const HORIZON: u64 = 16;

/// The same rules without the middle link of some route, if there is a route with a link.
pub fn without_a_link(rules: &Rules) -> Option<Rules> {
    let route = super::Solver::new(rules, &Budget::unlimited()).unwrap().any().unwrap()?;
    let links = Vec::from_iter(rules.solution(&route).links());
    Some(rules.without_link(*links.get(links.len() / 2)?))
}

/// Puts every question to `method`. Returns false, having asked nothing, if the oracle would take too long.
pub fn check(rules: &Rules, method: &mut dyn Method) -> bool {
    let (oracle, is_endless) = (Oracle::new(rules), rules.revisit == Revisit::Anything);
    let Some(counts) = (if is_endless { oracle.walks_by_time(HORIZON) } else { oracle.routes_by_time() }) else {
        return false;
    };
    let time = |route: Option<Route>| {
        assert!(route.iter().all(|route| oracle.accepts(route)), "{route:?} in {rules:?}");
        route.map(|route| route.seconds())
    };
    let (least, most, total) =
        (counts.keys().next().copied(), counts.keys().last().copied(), counts.values().sum::<u128>());
    let shortest = time(method.shortest().unwrap());
    assert_eq!(shortest.filter(|&it| !is_endless || it <= HORIZON), least, "shortest in {rules:?}");
    assert_eq!(shortest.is_some(), if is_endless { oracle.has_walk() } else { total > 0 }, "in {rules:?}");
    let any = time(method.any().unwrap());
    assert!(any == shortest || any.is_some() && shortest.is_some() && !method.any_is_shortest(), "any in {rules:?}");
    let near = counts.keys().take(3).chain(counts.keys().last()).flat_map(|&it| [it.saturating_sub(1), it, it + 1]);
    for wanted in near.chain([0, 3]).filter(|&it| !is_endless || it <= HORIZON) {
        let (count, route) = (counts.get(&wanted).copied().unwrap_or(0), method.find(wanted).unwrap());
        assert_eq!(method.count(Some(wanted)).unwrap(), count.into(), "count at {wanted} in {rules:?}");
        assert_eq!(time(route.clone()), (count > 0).then_some(wanted), "find {wanted} in {rules:?}");
        assert!(count == 0 || !method.has_wrong_parity(wanted), "parity of {wanted} in {rules:?}");
        assert_eq!(
            method.before(wanted).unwrap(),
            counts.keys().copied().rfind(|&it| it < wanted),
            "before {wanted} in {rules:?}"
        );
        let after = method.after(wanted).unwrap().filter(|&it| !is_endless || it <= HORIZON);
        assert_eq!(after, counts.keys().copied().find(|&it| it > wanted), "after {wanted} in {rules:?}");
        let Some(route) = route else { continue };
        for (same_time, others) in
            [(true, count - 1), (false, total - 1)].into_iter().take(if is_endless { 1 } else { 2 })
        {
            let rival = method.another(&route, same_time).unwrap();
            assert!(rival.iter().all(|it| rules.drawing_of(it) != rules.drawing_of(&route)), "rival in {rules:?}");
            let rival = time(rival);
            assert!(
                rival.is_some() == (others > 0) && (!same_time || rival.is_none_or(|it| it == wanted)),
                "rival at {wanted} in {rules:?}"
            );
        }
    }
    if !is_endless {
        assert_eq!(time(method.longest().unwrap()), most, "longest in {rules:?}");
        assert!(method.most().unwrap().zip(most).is_none_or(|(bound, most)| most <= bound), "most in {rules:?}");
        assert_eq!(method.count(None).unwrap(), total.into(), "count in {rules:?}");
        assert_eq!(method.times().unwrap(), Vec::from_iter(counts.keys().copied()), "times in {rules:?}");
        let counts: BTreeMap<u64, BigUint> = counts.into_iter().map(|(time, count)| (time, count.into())).collect();
        assert_eq!(method.counts().unwrap(), counts, "counts in {rules:?}");
    }
    true
}

#[test]
fn the_solver_agrees_with_the_oracle_on_any_mixture() {
    let checked = (0..3000).filter(|&seed| {
        let (rules, budget) = (rules(seed), Budget::unlimited());
        check(&rules, &mut *super::Solver::new(&rules, &budget).unwrap())
    });
    assert!(checked.count() > 2200);
}

#[test]
fn the_solver_stops_at_no_refused_end() {
    let checked = (0..1500).filter(|&seed| {
        let (mut rules, budget) = (rules(seed), Budget::unlimited());
        let mut random = fastrand::Rng::with_seed(seed);
        rules.refused_ends = (0..rules.places()).filter(|_| random.u8(..3) == 0).collect();
        let has_direction = !rules.is_loop() && !rules.counts_reverses_once();
        has_direction && check(&rules, &mut *super::Solver::new(&rules, &budget).unwrap())
    });
    assert!(checked.count() > 800);
}

#[test]
fn no_method_uses_a_missing_link() {
    let checked = (0..1000).filter_map(|seed| without_a_link(&rules(seed))).filter(|rules| {
        let budget = Budget::unlimited();
        let engine = Constraints::of(rules, super::solver::method, &budget);
        engine.into_iter().for_each(|mut engine| _ = check(rules, &mut engine));
        check(rules, &mut *super::Solver::new(rules, &budget).unwrap())
    });
    assert!(checked.count() > 200);
}
