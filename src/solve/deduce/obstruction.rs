//! Reasons that a person can see why no route visits everything. Each is a proof.

use std::collections::VecDeque;

use super::traversal::{Traversal, numbered_steps};
use crate::budget::{Budget, Stop};
use crate::graph::{Adjacency, DepthFirstTree, flood};
use crate::model::{End, Place, Rules};

/// Bytes for each place in the tables of the search for necks, which are the largest here.
const BYTES_PER_PLACE: usize = 32;

/// Why no route visits everything. With `numbers steps`, the first step's number and the last's are fixed ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstruction {
    /// A place that must be visited, or a door when none can be reached.
    Unreachable(Place),
    /// Places with one way in that are no fixed end. There are more of them than the route has free ends.
    DeadEnds { places: Vec<Place>, allowed: usize },
    /// A cut vertex, and a part behind it that a route cannot both enter and leave.
    Neck { place: Place, behind: Vec<Place> },
    /// The two-colouring's counts of places to visit, which the ends cannot balance. The counts may be equal.
    Colours { more: usize, fewer: usize, is_more: Vec<bool> },
    /// Numbers of `steps`, or a fixed start and a number. For a number that is greater than the cells there are,
    /// `from` is `to`, `needed` is the number and `allowed` is the cells.
    TooFarApart { from: Place, to: Place, needed: u64, allowed: u64 },
    /// Numbers of `steps`, or a fixed start and a number, whose difference has the wrong parity.
    WrongColour { from: Place, to: Place },
}

/// `None` where only search can tell, or where routes need not visit everything once.
pub fn obstruction(rules: &Rules, budget: &Budget) -> Result<Option<Obstruction>, Stop> {
    Traversal::of(rules, budget)?.map_or(Ok(None), |traversal| find(&traversal, budget))
}

pub fn find(traversal: &Traversal<'_>, budget: &Budget) -> Result<Option<Obstruction>, Stop> {
    let places = traversal.is_inner.len();
    let _memory = budget.hold(places * BYTES_PER_PLACE + traversal.moves.total() * 4)?;
    budget.spend(places + 4 * traversal.moves.total())?;
    let Some(root) = traversal.first.or_else(|| traversal.inner().next()) else { return Ok(None) };
    let inspector = Inspector { traversal, budget, root, neighbours: neighbours(traversal) };
    if let Some(place) = inspector.unreachable()? {
        return Ok(Some(Obstruction::Unreachable(place)));
    }
    if let Some(found) = inspector.dead_ends().map_or_else(|| inspector.neck(), |found| Ok(Some(found)))? {
        return Ok(Some(found));
    }
    let colours = inspector.two_colouring()?;
    if let Some(found) = colours.as_ref().and_then(|colours| inspector.imbalance(colours)) {
        return Ok(Some(found));
    }
    Ok(inspector.too_far_apart()?.or_else(|| inspector.wrong_colour(&colours?)))
}

/// The moves without their directions. The first door stands for them all, since a route enters only one.
fn neighbours(traversal: &Traversal<'_>) -> Adjacency {
    let pairs = traversal.inner().flat_map(|from| {
        let inner = traversal.moves.of(from).iter().map(|&to| to as Place).filter(|&to| traversal.is_inner[to]);
        let door = traversal.doors.first().copied().filter(|_| traversal.may_be_last(from));
        inner.chain(door).flat_map(move |to| {
            std::iter::once((from, to as u32)).chain((!traversal.leads(to, from)).then_some((to, from as u32)))
        })
    });
    Adjacency::from_pairs(traversal.is_inner.len(), pairs)
}

struct Inspector<'a> {
    traversal: &'a Traversal<'a>,
    budget: &'a Budget,
    /// The start, or with a free one any inner place.
    root: Place,
    neighbours: Adjacency,
}

impl Inspector<'_> {
    fn fixed_ends(&self) -> [Option<Place>; 2] {
        let Traversal { rules, first, last, ref doors, .. } = *self.traversal;
        if rules.is_loop() { [None; 2] } else { [first, doors.first().copied().or(last)] }
    }

    fn free_ends(&self) -> usize {
        if self.traversal.rules.is_loop() { 0 } else { self.fixed_ends().iter().filter(|end| end.is_none()).count() }
    }

    /// Breadth-first search, which goes on from no door. `enter` is given a place and the one before, and says whether
    /// it is new.
    fn flood(&self, links: &Adjacency, from: Place, mut enter: impl FnMut(Place, Place) -> bool) -> Result<(), Stop> {
        let steps = |place: Place| 2 + links.of(place).len();
        flood(&mut VecDeque::from([from]), self.budget, steps, |place, queue| {
            let next = links.of(place).iter().map(|&to| to as Place);
            queue.extend(next.filter(|&to| enter(to, place) && self.traversal.is_inner[to]));
        })
    }

    fn unreachable(&self) -> Result<Option<Place>, Stop> {
        let (traversal, rules) = (self.traversal, self.traversal.rules);
        if !traversal.is_inner[self.root] {
            return Ok(Some(self.root));
        }
        let links = if traversal.first.is_some() { &traversal.moves } else { &self.neighbours };
        let mut is_reached = vec![false; traversal.is_inner.len()];
        is_reached[self.root] = true;
        self.flood(links, self.root, |to, _| !std::mem::replace(&mut is_reached[to], true))?;
        // With a free start, the smaller part is the one that looks cut off.
        let is_root_astray = traversal.first.is_none()
            && 2 * traversal.inner().filter(|&it| is_reached[it]).count() < traversal.inner_count;
        let missed = (0..is_reached.len()).find(|&place| !is_reached[place] && rules.is_required(place));
        let door = traversal.doors.first().copied().filter(|_| !traversal.doors.iter().any(|&door| is_reached[door]));
        Ok(is_root_astray.then_some(self.root).or(missed).or(door))
    }

    fn dead_ends(&self) -> Option<Obstruction> {
        let (ends, allowed) = (self.fixed_ends(), self.free_ends());
        let is_dead_end = |&place: &Place| self.neighbours.of(place).len() < 2 && !ends.contains(&Some(place));
        let places: Vec<Place> = self.traversal.inner().filter(is_dead_end).collect();
        (places.len() > allowed).then_some(Obstruction::DeadEnds { places, allowed })
    }

    /// Each part that a cut vertex leaves must hold an end of the route. Tarjan's depth-first search finds the parts.
    fn neck(&self) -> Result<Option<Obstruction>, Stop> {
        let (ends, free_ends, places) = (self.fixed_ends(), self.free_ends(), self.traversal.is_inner.len());
        // For each place, how many of the parts below it hold no fixed end, and the fixed ends in all of them.
        let (mut tree, mut parts) = (DepthFirstTree::new(places), vec![(0u8, 0u8); places]);
        tree.add_root(self.root);
        let total = self.traversal.inner_count + usize::from(!self.traversal.doors.is_empty());
        let arcs = |place, skipped| self.neighbours.of(place)[skipped..].iter().map(|&to| ((), to as Place));
        while let Some(below) = tree.next_subtree(self.budget, 3, arcs, |(), _| true)? {
            if !below.hangs_by_parent || below.size() + 1 == total {
                continue;
            }
            let (place, (endless_parts, ends_cut_off)) = (below.parent, &mut parts[below.parent]);
            let ends_below = ends.iter().flatten().filter(|&&end| tree.is_in(&below, end)).count();
            *endless_parts += u8::from(ends_below == 0);
            *ends_cut_off += ends_below as u8;
            let ends_elsewhere = ends.iter().flatten().filter(|&&end| end != place).count();
            let is_rest_endless = place != self.root && usize::from(*ends_cut_off) == ends_elsewhere;
            if usize::from(*endless_parts) + usize::from(is_rest_endless) > free_ends {
                let is_below = |&it: &Place| tree.is_in(&below, it);
                let is_below_to_blame = ends_below == 0 && (!is_rest_endless || 2 * below.size() <= total);
                let seed = if is_below_to_blame { self.traversal.inner().find(is_below) } else { Some(self.root) };
                return seed.map(|seed| Ok(Obstruction::Neck { place, behind: self.part(seed, place)? })).transpose();
            }
        }
        Ok(None)
    }

    /// The inner places that `seed` is joined to without `neck`, sorted.
    fn part(&self, seed: Place, neck: Place) -> Result<Vec<Place>, Stop> {
        let mut is_in = vec![false; self.traversal.is_inner.len()];
        is_in[seed] = true;
        self.flood(&self.neighbours, seed, |to, _| to != neck && !std::mem::replace(&mut is_in[to], true))?;
        Ok(self.traversal.inner().filter(|&place| is_in[place]).collect())
    }

    /// `None` unless the inner places are bipartite. A door has a colour only if all that lead to it have the other.
    fn two_colouring(&self) -> Result<Option<Vec<Option<bool>>>, Stop> {
        let traversal = self.traversal;
        let (mut colours, mut is_bipartite) = (vec![None; traversal.is_inner.len()], true);
        colours[self.root] = Some(true);
        self.flood(&self.neighbours, self.root, |to, from| {
            is_bipartite &= colours[to] != colours[from];
            let is_new = is_bipartite && traversal.is_inner[to] && colours[to].is_none();
            if is_new {
                colours[to] = colours[from].map(|colour| !colour);
            }
            is_new
        })?;
        let mut mixed_doors = Vec::new();
        for &from in traversal.doors.first().map_or(&[][..], |&door| self.neighbours.of(door)) {
            let colour = colours[from as Place].map(|colour| !colour);
            for door in
                traversal.moves.of(from as Place).iter().map(|&to| to as Place).filter(|&to| !traversal.is_inner[to])
            {
                let before = std::mem::replace(&mut colours[door], colour);
                mixed_doors.extend((before.is_some() && before != colour).then_some(door));
            }
        }
        mixed_doors.into_iter().for_each(|door| colours[door] = None);
        Ok(is_bipartite.then_some(colours))
    }

    /// A route takes the colours in turn.
    fn imbalance(&self, colours: &[Option<bool>]) -> Option<Obstruction> {
        let traversal = self.traversal;
        let with = |colour: bool| traversal.inner().filter(move |&place| colours[place] == Some(colour));
        let may_run = |first: bool, last: bool| {
            traversal.first.is_none_or(|place| colours[place] == Some(first))
                && with(last).any(|it| traversal.may_be_last(it))
        };
        let (light, dark) = (with(true).count(), with(false).count());
        let is_balanced = match (light.abs_diff(dark), &traversal.rules.end) {
            (difference, End::Start) => difference == 0,
            (0, _) => may_run(true, false) || may_run(false, true),
            (1, _) => may_run(light > dark, light > dark),
            _ => false,
        };
        if is_balanced {
            return None;
        }
        // A route ends at a lone door, so a person would count that too.
        let Traversal { rules, doors, .. } = traversal;
        let lone_door = doors.first().copied().filter(|&door| doors.len() == 1 && !rules.is_required(door));
        let counted = || rules.required().chain(lone_door);
        let count = |colour| counted().filter(|&place| colours[place] == Some(colour)).count();
        let (light, dark) = (count(true), count(false));
        let is_more = colours.iter().map(|&colour| colour == Some(light >= dark)).collect();
        Some(Obstruction::Colours { more: light.max(dark), fewer: light.min(dark), is_more })
    }

    /// Each two places whose steps are known and follow each other, and how many moves lie between them.
    fn legs(&self) -> impl Iterator<Item = (Place, Place, usize)> {
        let start = self.traversal.rules.fixed_start().map(|start| (start, 1));
        let known = start.into_iter().chain(numbered_steps(self.traversal.rules));
        let pairs = known.clone().zip(known.skip(1)).filter(|((from, _), (to, _))| from != to);
        pairs.filter_map(|((from, earlier), (to, later))| Some((from, to, later.checked_sub(earlier)?)))
    }

    fn too_far_apart(&self) -> Result<Option<Obstruction>, Stop> {
        let traversal = self.traversal;
        let apart = |from, to, needed: usize, allowed: usize| {
            Ok(Some(Obstruction::TooFarApart { from, to, needed: needed as u64, allowed: allowed as u64 }))
        };
        let cells = traversal.inner_count + usize::from(!traversal.doors.is_empty());
        match numbered_steps(traversal.rules).last() {
            None => return Ok(None),
            Some((place, number)) if number > cells => return apart(place, place, number, cells),
            Some(_) => {}
        }
        // Each place holds the leg that last reached it, and its distance then, so no leg has to clear the table.
        let mut reached = vec![(u32::MAX, 0u32); traversal.is_inner.len()];
        for ((from, to, allowed), leg) in self.legs().zip(0..) {
            reached[from] = (leg, 0);
            self.flood(&traversal.moves, from, |next, before| {
                let is_new = reached[next].0 != leg && reached[to].0 != leg;
                if is_new {
                    reached[next] = (leg, reached[before].1 + 1);
                }
                is_new
            })?;
            if reached[to].0 == leg && reached[to].1 as usize > allowed {
                return apart(from, to, reached[to].1 as usize, allowed);
            }
        }
        Ok(None)
    }

    fn wrong_colour(&self, colours: &[Option<bool>]) -> Option<Obstruction> {
        self.legs().find_map(|(from, to, moves)| {
            ((colours[from]? == colours[to]?) != moves.is_multiple_of(2))
                .then_some(Obstruction::WrongColour { from, to })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Cell, Grid, Ground, Moves, Numbers, Revisit, Start};
    use crate::solve::mixtures::{self, Oracle};

    /// A digit is a number of `steps`. With no `S` or no `D`, that end is free.
    fn reason(rows: &[&str]) -> Option<Obstruction> {
        let symbols: Vec<char> = rows.concat().chars().collect();
        let cell = |&symbol: &char| if symbol.is_numeric() { Cell::Number } else { Cell::from_char(symbol).unwrap() };
        let numbers = symbols.iter().enumerate().filter_map(|(place, symbol)| Some((place, symbol.to_digit(10)?)));
        let grid = Grid::new(rows[0].len(), symbols.iter().map(cell).collect(), Vec::new()).labelled(numbers);
        let start = grid.places_of(Cell::Start).next().map_or(Start::Anywhere, Start::At);
        let doors: Vec<Place> = grid.places_of(Cell::Door).collect();
        let end = if doors.is_empty() { End::Anywhere } else { End::Doors(doors) };
        let mut rules = Rules { numbers: Some(Numbers::Steps), ..Rules::new(Ground::Grid(grid), start, end) };
        rules.visit.all = true;
        obstruction(&rules, &Budget::unlimited()).unwrap()
    }

    #[test]
    fn each_reason_names_the_places_to_blame() {
        assert_eq!(reason(&["S.D."]), Some(Obstruction::Unreachable(3)));
        assert_eq!(reason(&[".X..", "X..."]), Some(Obstruction::Unreachable(0)));
        assert_eq!(reason(&["S.D", "X.X"]), Some(Obstruction::DeadEnds { places: vec![4], allowed: 0 }));
        assert_eq!(reason(&["S....", "D.X.."]), Some(Obstruction::Neck { place: 3, behind: vec![4, 8, 9] }));
        let is_more = (0..9).map(|place| place % 2 == 0).collect();
        assert_eq!(reason(&[".S.", "...", "..."]), Some(Obstruction::Colours { more: 5, fewer: 4, is_more }));
        assert_eq!(reason(&["2..", "..3"]), Some(Obstruction::TooFarApart { from: 0, to: 5, needed: 3, allowed: 1 }));
        assert_eq!(reason(&["9.", ".."]), Some(Obstruction::TooFarApart { from: 0, to: 0, needed: 9, allowed: 4 }));
        assert_eq!(reason(&["24.", "..."]), Some(Obstruction::WrongColour { from: 0, to: 1 }));
        assert_eq!(reason(&["S..", "D.."]), None);
    }

    #[test]
    fn a_million_cells_take_linear_work() {
        const SIDE: usize = 1000;
        let mut cells = vec![Cell::Floor; SIDE * SIDE];
        (cells[0], cells[SIDE * SIDE - 1]) = (Cell::Start, Cell::Door);
        let (mut rules, budget) = (Rules::drawn(Grid::new(SIDE, cells, Vec::new()), Moves::Sides), Budget::unlimited());
        rules.visit.all = true;
        assert!(matches!(obstruction(&rules, &budget), Ok(Some(Obstruction::Colours { .. }))));
        assert!(budget.spent() < 100 * (SIDE * SIDE) as u64);
    }

    #[test]
    fn none_is_given_where_a_route_exists() {
        let mut kinds = std::collections::HashSet::new();
        for seed in 0..12_000 {
            let mut rules = mixtures::rules(seed);
            rules.visit.all = true;
            let Some(found) = obstruction(&rules, &Budget::unlimited()).unwrap() else { continue };
            assert_eq!(rules.revisit, Revisit::Nothing);
            assert!(Oracle::new(&rules).routes_by_time().is_none_or(|it| it.is_empty()), "{found:?} in {rules:?}");
            kinds.insert(std::mem::discriminant(&found));
        }
        assert_eq!(kinds.len(), 6);
    }
}
