//! The region that the rest of a route can still use, found by a flood along links, and the bounds that it gives.

use fixedbitset::FixedBitSet;

use super::precomputed::Precomputed;
use super::time_range::{TimeRange, UNBOUNDED};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{DepthFirstTree, Dijkstra, NEVER};
use crate::model::{Cell, End, Numbers, Past, Place, Revisit, Rules, State, Walk};

const SEVERAL: u32 = u32::MAX;

/// Two walks with equal outlooks go on in the same ways, so far as they keep to the time that the flood allowed.
#[derive(PartialEq, Eq, Hash)]
pub struct Outlook {
    state: State,
    /// The places of the region or, for a trail, its edges and the nodes still missing, counted from the least.
    least: usize,
    members: FixedBitSet,
}

impl Outlook {
    /// As the key of a hash table that is growing.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(self.members.as_slice())
    }
}

#[derive(Clone, Copy, Default)]
struct WaysIn {
    /// Of the links into the place, the cheapest; and where they come from, or [`SEVERAL`].
    cheapest: u32,
    way_in: u32,
}

pub struct Remaining<'a> {
    rules: &'a Rules,
    precomputed: &'a Precomputed<'a>,
    budget: &'a Budget,
    /// A loop is walked only from its least place, so it may not enter any before this.
    pub floor: Place,
    /// Whether a flood has left anything out for want of time.
    pub was_hurried: bool,
    marks: Vec<WaysIn>,
    /// Where the walker stands, and the other places that the search has reached.
    origin: Place,
    places: Vec<Place>,
    /// For a trail, each edge that it can still use, once for each way.
    edges: Vec<u32>,
    /// Of the links into a door or back to the start: the least distance, and the cheapest.
    ending: (u64, u64),
    search: Dijkstra,
    tree: DepthFirstTree<()>,
    _hold: Hold<'a>,
}

impl<'a> Remaining<'a> {
    pub fn new(rules: &'a Rules, precomputed: &'a Precomputed<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let hold = budget.hold(rules.places() * (4 * size_of::<u64>() + 2 * DepthFirstTree::<()>::BYTES_PER_NODE))?;
        // The tree has one more node, which stands for all that lies beyond the exits.
        let mut tree = DepthFirstTree::new(rules.places() + 1);
        tree.set_outside(rules.places());
        Ok(Self {
            rules,
            precomputed,
            budget,
            floor: 0,
            was_hurried: false,
            marks: vec![WaysIn::default(); rules.places()],
            origin: 0,
            places: Vec::new(),
            edges: Vec::new(),
            ending: (NEVER, NEVER),
            search: Dijkstra::new(rules.places())
                .with_equal_lengths(precomputed.cheapest_link == precomputed.dearest_move),
            tree,
            _hold: hold,
        })
    }

    /// Bounds on the seconds of every way to go on from `walk` that takes at most `room`. `None` if there is no way.
    pub fn look(&mut self, walk: &Walk<'_>, room: u64) -> Result<Option<TimeRange>, Stop> {
        let mut keys = walk.state().keys;
        loop {
            let (found, wanted) = self.flood(walk, room, keys)?;
            if found & wanted == 0 {
                break;
            }
            keys |= found;
        }
        if self.ending.0 != NEVER && self.rules.revisit == Revisit::Nothing && !self.precomputed.has_ice {
            self.drop_pockets(walk)?;
        }
        self.budget.spend(6 * self.places.len() + self.edges.len())?;
        Ok(self.bounds(walk))
    }

    /// Dijkstra's method, or breadth first where moves are alike. Gives the keys that it met and those that it lacked.
    fn flood(&mut self, walk: &Walk<'_>, room: u64, keys: u32) -> Result<(u32, u32), Stop> {
        let (rules, precomputed, state) = (self.rules, self.precomputed, walk.state());
        self.search.reset(self.places.drain(..).chain([self.origin]));
        self.edges.clear();
        self.ending = (NEVER, NEVER);
        let home = (rules.end == End::Start).then(|| walk.stops()[0] as Place);
        let trail = rules.graph().filter(|_| rules.revisit == Revisit::Places);
        let (is_uniform, mut found, mut wanted) = (precomputed.cheapest_link == precomputed.dearest_move, 0, 0);
        self.search.offer(state.at, 0);
        self.origin = state.at;
        while let Some((from, distance)) = self.search.next_node(self.budget, if is_uniform { 2 } else { 12 })? {
            let links = precomputed.links.leaving(from);
            self.budget.spend(2 * links.len())?;
            for (index, link) in links.iter().enumerate() {
                let (to, further) = (link.to as Place, distance + u64::from(link.seconds));
                let edge = trail.map(|graph| graph.leaving(from)[index]);
                let is_used_up = edge.map_or_else(|| walk.has_entered(to), |edge| walk.has_used(edge));
                if is_used_up && (edge.is_some() || home != Some(to)) || to < self.floor {
                    continue;
                }
                match (rules.grid(), rules.cell(to)) {
                    (Some(grid), Cell::Lock) if keys & grid.key_bit(to) == 0 => {
                        wanted |= grid.key_bit(to);
                        continue;
                    }
                    (Some(grid), Cell::Key) => found |= grid.key_bit(to),
                    (Some(grid), Cell::Number)
                        if rules.numbers == Some(Numbers::Steps)
                            && further + u64::from(state.entered) > grid.label(to).into() =>
                    {
                        continue;
                    }
                    _ => {}
                }
                // A cell that is too far to use still decides where a slide stops, so ice keeps its whole region.
                if !precomputed.has_ice && further.saturating_add(precomputed.to_end[to]) > room {
                    self.was_hurried |= precomputed.to_end[to] != NEVER;
                    continue;
                }
                self.edges.extend(edge);
                if home == Some(to) || rules.is_door(to) {
                    self.ending = (self.ending.0.min(further), self.ending.1.min(link.seconds.into()));
                }
                if is_used_up || to == state.at {
                    continue;
                }
                let mark = &mut self.marks[to];
                if self.search.distances()[to] == NEVER {
                    self.places.push(to);
                    (mark.cheapest, mark.way_in) = (link.seconds, from as u32);
                } else {
                    (mark.cheapest, mark.way_in) = (mark.cheapest.min(link.seconds), SEVERAL);
                }
                self.search.offer(to, further);
            }
        }
        Ok((found, wanted))
    }

    /// Drops the pockets that a route without revisits could enter but never leave. Join every exit to the walker by an
    /// imagined edge, and forget which way links go: a route then stays in the biconnected component of those edges.
    fn drop_pockets(&mut self, walk: &Walk<'_>) -> Result<(), Stop> {
        let Self { rules, precomputed, budget, search, tree, .. } = self;
        let leads_home = |place| precomputed.links.leaving(place).iter().any(|link| link.to == walk.stops()[0]);
        let is_exit = |place| if rules.is_loop() { leads_home(place) } else { rules.is_door(place) };
        let beyond = rules.places();
        let arcs = |place: Place, skipped: usize| {
            let exit = (skipped == 0).then(|| if is_exit(place) { beyond } else { place });
            exit.into_iter().chain(precomputed.neighbours(place, skipped.saturating_sub(1))).map(|to| ((), to))
        };
        tree.reset(beyond + 1);
        tree.add_root(walk.state().at);
        while let Some(subtree) =
            tree.next_subtree(*budget, 1, arcs, |(), to| search.distances().get(to) != Some(&NEVER))?
        {
            if subtree.hangs_by_parent {
                tree.prune(&subtree, |place| search.reset([place]));
            }
        }
        self.places.retain(|&place| self.search.distances()[place] != NEVER);
        Ok(())
    }

    fn has(&self, place: Place) -> bool {
        self.search.distances()[place] != NEVER && place != self.origin
    }

    /// Whether a route without revisits that enters this place can never leave it.
    fn is_dead_end(&self, place: Place, walk: &Walk<'_>) -> bool {
        let is_home = |to: u32| self.rules.end == End::Start && to == walk.stops()[0];
        let is_way_out = |to: u32| to != self.marks[place].way_in && (self.has(to as Place) || is_home(to));
        self.rules.revisit == Revisit::Nothing
            && !self.precomputed.links.leaving(place).iter().any(|it| is_way_out(it.to))
    }

    fn bounds(&mut self, walk: &Walk<'_>) -> Option<TimeRange> {
        let (rules, precomputed) = (self.rules, self.precomputed);
        let ends_anywhere = rules.end == End::Anywhere;
        let (nearest_end, mut entries) = if ends_anywhere { (0, 0) } else { self.ending };
        (nearest_end != NEVER).then_some(())?;
        let (mut met, mut must_be_last, mut most) = (0, 0, 0);
        let mut last = if rules.end == End::Start { precomputed.dearest[walk.stops()[0] as Place] } else { 0 };
        // By whether a place has the walker's colour: how many it can pass, and how many it must enter.
        let (mut passable, mut needed) = ([0u64; 2], [0u64; 2]);
        for &place in &self.places {
            let is_missing = precomputed.is_required[place] && !walk.has_entered(place);
            let (is_door, twin) = (rules.is_door(place), rules.twin(place));
            met += usize::from(is_missing)
                + usize::from(twin.is_some_and(|it| precomputed.is_required[it] && !self.has(it)));
            let must_stop_here = is_missing && !is_door && twin.is_none();
            let colour = precomputed.colours.as_ref().map_or(0, |it| usize::from(it[place] == it[walk.state().at]));
            if must_stop_here {
                entries += u64::from(self.marks[place].cheapest);
                needed[colour] += 1;
            }
            let is_dead_end = !is_door && self.is_dead_end(place, walk);
            must_be_last += usize::from(is_dead_end && must_stop_here);
            if is_door || is_dead_end && ends_anywhere {
                last = last.max(precomputed.dearest[place]);
            } else if !is_dead_end {
                most += u64::from(precomputed.dearest[place]);
            }
            passable[colour] += u64::from(!is_door && (ends_anywhere || !is_dead_end));
        }
        (met == walk.missing() && must_be_last <= usize::from(ends_anywhere)).then_some(())?;
        let mut bounds = TimeRange { least: nearest_end.max(entries), most: most + u64::from(last) };
        if let Some(graph) = rules.graph().filter(|_| rules.revisit == Revisit::Places) {
            self.edges.sort_unstable();
            self.edges.dedup();
            bounds.most = self.edges.iter().map(|&edge| u64::from(graph.edges()[edge as usize].seconds)).sum();
            (!rules.visit.edges || self.edges.len() + walk.stops().len() > graph.edges().len()).then_some(())?;
        } else if precomputed.colours.is_some() {
            // The places entered alternate in colour, beginning with the other one.
            let moves = |before_the_end: u64| before_the_end + u64::from(!ends_anywhere);
            let fewest = moves((2 * needed[0]).saturating_sub(1).max(2 * needed[1]));
            let greatest = moves((2 * passable[0]).min(2 * passable[1] + 1));
            (fewest <= greatest).then_some(())?;
            let (least, most) = (fewest * precomputed.cheapest_link, greatest * precomputed.dearest_move);
            bounds = bounds.overlap(TimeRange { least, most });
        }
        Some(TimeRange { most: bounds.most.min(UNBOUNDED), ..bounds })
    }

    /// After a look from the same walk that found a way.
    pub fn outlook(&self, walk: &Walk<'_>) -> Result<Outlook, Stop> {
        let is_trail = self.rules.revisit == Revisit::Places;
        let counts = |&&place: &&Place| !is_trail || self.precomputed.is_required[place] && !walk.has_entered(place);
        let edges = self.edges.iter().map(|&edge| self.rules.places() + edge as usize);
        let bits = self.places.iter().filter(counts).copied().chain(edges);
        let (least, greatest) = (bits.clone().min().unwrap_or(0), bits.clone().max().unwrap_or(0));
        let mut members = FixedBitSet::with_capacity(greatest + 1 - least);
        bits.for_each(|bit| members.insert(bit - least));
        self.budget.spend(40 + self.places.len() + members.as_slice().len())?;
        Ok(Outlook { state: walk.state(), least, members })
    }
}
