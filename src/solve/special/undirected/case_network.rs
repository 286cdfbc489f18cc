//! Compiles one case of a maze to a network, and turns that network's paths and lengths back into routes and times.
//!
//! All the doors are one vertex. A free end is the sink, with an edge to every place: the decomposition charges nothing
//! for edges to the sink, so a route from anywhere to a door is compiled backwards. A loop's home is both ends.
//!
//! With `numbers seconds`, a place has a toll for entering it, and an edge is as long as the tolls at both its ends.
//! Once the two ends of a route are corrected for, its length is twice its time.

use std::rc::Rc;

use super::simple_paths::{RouteEnds, links};
use crate::budget::{Budget, Hold, Stop};
use crate::model::{Numbers, Place, Route, Rules};
use crate::solve::special::network::{Network, NetworkEdge, SINK, START};

/// The vertex of the first place.
const FIRST_PLACE: usize = SINK + 1;
/// An edge is also in two lists of adjacency.
const BYTES_PER_EDGE: usize = size_of::<NetworkEdge>() + 2 * size_of::<u32>();
/// A vertex has its flag, and the offset of its list.
const BYTES_PER_VERTEX: usize = 1 + size_of::<u32>();
/// This is what [`Rules::step`] costs, with storing the edge.
const STEPS_PER_LINK: usize = 12;

/// A route of `time` has the length `(time * scale + offset) / divisor + padding`.
#[derive(Clone, Copy)]
pub struct TimeScale {
    scale: u64,
    offset: u64,
    divisor: u64,
    /// What was added to the edge of a free end, since a length must be positive.
    padding: u64,
}

impl TimeScale {
    /// The greatest length that takes no more than `time`.
    pub fn length_within(self, time: u64) -> u64 {
        let length = time.saturating_mul(self.scale).saturating_add(self.offset) / self.divisor;
        length.saturating_add(self.padding)
    }

    /// The greatest length that takes less than `time`.
    pub fn length_under(self, time: u64) -> u64 {
        time.checked_sub(1).map_or(0, |less| self.length_within(less))
    }

    /// The length of a route of `time`, if there can be one.
    pub fn length(self, time: u64) -> Option<u64> {
        Some(self.length_within(time)).filter(|&length| self.time(length) == time)
    }

    /// The time of a route of this length. It rounds down, so it also turns an upper bound into one.
    pub fn time(self, length: u64) -> u64 {
        let doubled = length.saturating_sub(self.padding).saturating_mul(self.divisor);
        doubled.saturating_sub(self.offset) / self.scale
    }
}

/// Its network has exactly one route for each drawing in its case.
pub struct CaseNetwork<'a> {
    pub network: Rc<Network>,
    pub time_scale: TimeScale,
    rules: &'a Rules,
    ends: RouteEnds,
    /// Each edge that enters a door, ascending, and that door.
    doors: Vec<(usize, Place)>,
    _hold: Hold<'a>,
}

fn toll(rules: &Rules, place: Place) -> u64 {
    rules.numbered_grid(Numbers::Seconds).map_or(0, |grid| grid.number(place).unwrap_or(1).into())
}

impl<'a> CaseNetwork<'a> {
    pub fn new(rules: &'a Rules, ends: RouteEnds, budget: &'a Budget) -> Result<Self, Stop> {
        let vertices = FIRST_PLACE + rules.places();
        let mut hold = budget.hold(BYTES_PER_VERTEX * vertices)?;
        let start = ends.start();
        let vertex = |place: Place| if Some(place) == start { START } else { FIRST_PLACE + place };
        let (mut required, mut required_doors) = (vec![false; vertices], Vec::new());
        for place in rules.required() {
            if rules.is_door(place) { required_doors.push(place) } else { required[vertex(place)] = true }
        }
        let least = if let RouteEnds::Loop { least, .. } = ends { least } else { 0 };
        let standing = || (least..rules.places()).filter(|&place| rules.is_open(place) && !rules.is_door(place));
        let paid_on_leaving = |place: Place| if Some(place) == start { 0 } else { toll(rules, place) };

        let (mut edges, mut doors) = (Vec::new(), Vec::new());
        for from in standing() {
            budget.spend(STEPS_PER_LINK * rules.moves_from(from).count())?;
            for step in links(rules, from).filter(|step| step.state.at >= least) {
                let (to, length) = (step.state.at, step.seconds + paid_on_leaving(from));
                let (end, length) = match ends {
                    // A route enters only one door, so where one is required no other will do.
                    _ if step.state.is_over && required_doors.iter().any(|&door| door != to) => continue,
                    _ if step.state.is_over => {
                        doors.push((edges.len(), to));
                        (if start.is_some() { SINK } else { START }, length + toll(rules, to))
                    }
                    RouteEnds::Loop { home, first, .. } if to == home && from > first => {
                        (SINK, length + toll(rules, to))
                    }
                    RouteEnds::Loop { home, first, .. } if from == home && to != first => continue,
                    _ if vertex(from) < vertex(to) => (vertex(to), length),
                    _ => continue,
                };
                edges.push(NetworkEdge { ends: [vertex(from), end], length, forced: false });
            }
            hold.grow_to(BYTES_PER_VERTEX * vertices + BYTES_PER_EDGE * edges.len())?;
        }

        let (moves, mut offset) = (edges.len(), 0);
        let free_end = |place: Place, length: u64| NetworkEdge { ends: [vertex(place), SINK], length, forced: false };
        match ends {
            RouteEnds::StartToAnywhere { least_end, .. } => {
                hold.grow_to((BYTES_PER_VERTEX + BYTES_PER_EDGE) * vertices + BYTES_PER_EDGE * moves)?;
                edges.extend(standing().filter(|&end| end >= least_end).map(|end| free_end(end, paid_on_leaving(end))));
            }
            RouteEnds::AnywhereToDoor => {
                hold.grow_to((BYTES_PER_VERTEX + BYTES_PER_EDGE) * vertices + BYTES_PER_EDGE * moves)?;
                // The start's toll is not paid, so its edge gives that back out of a constant.
                offset = standing().map(|place| toll(rules, place)).max().unwrap_or(0);
                edges.extend(standing().map(|place| free_end(place, offset - toll(rules, place))));
            }
            RouteEnds::StartToDoor { .. } | RouteEnds::Loop { .. } => {}
        }
        budget.spend(vertices + 4 * edges.len())?;
        let divisor = edges.iter().map(|edge| edge.length).fold(0, num_integer::gcd).max(1);
        edges.iter_mut().filter(|_| divisor > 1).for_each(|edge| edge.length /= divisor);
        edges[moves..].iter_mut().for_each(|edge| edge.length += 1);
        let time_scale = TimeScale {
            scale: if rules.numbered_grid(Numbers::Seconds).is_some() { 2 } else { 1 },
            offset,
            divisor,
            padding: u64::from(edges.len() > moves),
        };
        Ok(Self { network: Rc::new(Network::new(required, edges)), time_scale, rules, ends, doors, _hold: hold })
    }

    /// Replays the route that is made of these edges.
    pub fn route(&self, edges: &[usize], budget: &Budget) -> Result<Route, Stop> {
        let path = self.network.in_order(edges);
        let door = |edge: usize| self.doors[self.doors.partition_point(|&(other, _)| other < edge)].1;
        let between = self.network.along(&path).filter_map(|vertex| vertex.checked_sub(FIRST_PLACE));
        let mut places: Vec<Place> = self.ends.start().into_iter().chain(between).collect();
        match self.ends {
            RouteEnds::StartToDoor { .. } => places.push(door(path[path.len() - 1])),
            RouteEnds::AnywhereToDoor => {
                places.reverse();
                places.push(door(path[0]));
            }
            RouteEnds::Loop { home, .. } => places.push(home),
            RouteEnds::StartToAnywhere { .. } => {}
        }
        let route = self.rules.follow_found(places, budget)?;
        let length = self.network.length(&path);
        assert_eq!(self.time_scale.length(route.seconds()), Some(length), "a length is not its time");
        Ok(route)
    }
}
