//! The places that a route must visit, the moves between them, and where it may begin and end.

use crate::budget::{Budget, Hold, Stop};
use crate::graph::Adjacency;
use crate::model::{End, Fault, Feature, Features, NoPast, Numbers, Place, Rules, State};

/// Steps for one call of `Rules::step`.
const STEPS_PER_MOVE: usize = 6;

/// Every route under the rules enters its places in an order that these moves allow. The converse fails where there
/// are keys, turns, ice or numbers, which this leaves out.
pub struct Traversal<'a> {
    pub rules: &'a Rules,
    /// Whether each place is open and no door. A route enters all of these, and then a door if there are any.
    pub is_inner: Vec<bool>,
    pub inner_count: usize,
    /// The doors that a route can end at, sorted: only the one that it must visit, if there is such a one.
    pub doors: Vec<Place>,
    /// From each inner place, the inner places and doors that it leads to, sorted.
    pub moves: Adjacency,
    /// The start, if the rules or the number 1 fix it.
    pub first: Option<Place>,
    /// Where there are no doors, the end, if the number of the last step fixes it.
    pub last: Option<Place>,
    _memory: Hold<'a>,
}

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[
        Graph,
        OneWayEdges,
        ThinWalls,
        MissingLink,
        FreeStart,
        FreeEnd,
        Return,
        Ice,
        PawnMoves,
        Leaps,
        Turns,
    ])
    .and(&[Order, Steps, Weights, Jumps, VisitAll, VisitSome, Arrows, Keys, Locks])
};

impl<'a> Traversal<'a> {
    /// `None` unless routes visit everything once, and go through no portal.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        if !rules.visit.all || !rules.keeps_to(SUPPORTED) {
            return Ok(None);
        }
        let places = rules.places();
        let mut memory = budget.hold(places * 5)?;
        let is_inner: Vec<bool> = (0..places).map(|place| rules.is_open(place) && !rules.is_door(place)).collect();
        let inner_count = is_inner.iter().filter(|&&is_inner| is_inner).count();
        let required_door = rules.doors().iter().find(|&&door| rules.is_required(door));
        let doors = required_door.map_or_else(|| rules.doors().to_vec(), |&door| vec![door]);
        let mut moves = Adjacency::default();
        for place in 0..places {
            budget.spend(1 + usize::from(is_inner[place]) * STEPS_PER_MOVE * rules.moves_from(place).count())?;
            if is_inner[place] {
                let useful = moves_from(rules, place).filter(|to| is_inner[*to] || doors.binary_search(to).is_ok());
                moves.push(useful.map(|to| to as u32)).sort_unstable();
                memory.grow_to(places * 5 + moves.total() * 8)?;
            } else {
                moves.push([]);
            }
        }
        let at_step = |step| numbered_steps(rules).find(|&(place, it)| it == step && is_inner[place]).map(|it| it.0);
        let first = rules.fixed_start().or_else(|| at_step(1));
        let last = at_step(inner_count).filter(|_| rules.end == End::Anywhere);
        Ok(Some(Self { rules, is_inner, inner_count, doors, moves, first, last, _memory: memory }))
    }

    pub fn inner(&self) -> impl Iterator<Item = Place> + Clone {
        (0..self.is_inner.len()).filter(|&place| self.is_inner[place])
    }

    pub fn leads(&self, from: Place, to: Place) -> bool {
        self.moves.of(from).binary_search(&(to as u32)).is_ok()
    }

    /// Whether it can be the last inner place of a route that is no loop.
    pub fn may_be_last(&self, place: Place) -> bool {
        match self.rules.end {
            End::Doors(_) => self.moves.of(place).iter().any(|&to| !self.is_inner[to as usize]),
            End::Anywhere | End::Start => self.last.is_none_or(|last| last == place),
        }
    }
}

/// The place that each move from `place` enters first, for a walker whom no lock or number stops.
fn moves_from(rules: &Rules, place: Place) -> impl Iterator<Item = Place> {
    let state = State { at: place, ..State::default() }.privileged();
    let outcomes = rules.moves_from(place).filter_map(move |next| match rules.step(state, next, &NoPast) {
        Ok(step) => step.entered().next(),
        // Only `numbers steps` refuses this walker.
        Err(Fault::OutOfTurn(to)) => Some(to),
        Err(_) => None,
    });
    outcomes.filter(move |&to| to != place)
}

/// Each place with a number of `numbers steps`, and that number, the least first.
pub fn numbered_steps(rules: &Rules) -> impl Iterator<Item = (Place, usize)> + Clone {
    let grid = rules.numbered_grid(Numbers::Steps);
    grid.into_iter().flat_map(|grid| grid.numbered().iter().map(|&place| (place, grid.label(place) as usize)))
}
