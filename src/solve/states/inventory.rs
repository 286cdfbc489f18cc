//! The states of a walker with an inventory: its keys, the numbers that it has passed and the places still missing.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::estimate::{Estimates, Remainder};
use super::legs::{Leg, Legs};
use super::pattern::MOST_MEMBERS;
use super::reach::may_have_route;
use super::relaxed_graph::RelaxedGraph;
use super::space::{Hop, STEPS_PER_MOVE, Space, StateId};
use super::spots::Spots;
use crate::budget::{Budget, Hold, Stop};
use crate::model::{Cell, NoPast, Place, Rules, State, Step};

/// The budget's steps for a look into a large hash table.
const STEPS_PER_LOOKUP: usize = 16;

/// A node's entries in a list and in a hash table that is growing.
const BYTES_PER_NODE: usize = 48;

/// The same for an inventory, with its allocations, apart from its bits.
const BYTES_PER_INVENTORY: usize = 160;

/// By this many inventories, and one for each place, a search has cost about as much as sharper estimates do.
const INVENTORIES_BEFORE_SHARPENING: usize = 2000;

const NOT_REQUIRED: u32 = u32::MAX;

#[derive(PartialEq, Eq, Hash)]
struct Inventory {
    keys: u32,
    numbers_passed: u32,
    /// A bit for each required place that has not been entered.
    missing: FixedBitSet,
}

/// The bits of the keys that open some lock. The others need not be told apart.
pub fn useful_keys(rules: &Rules) -> u32 {
    let bits = |cell| rules.grid().map_or(0, |grid| grid.key_bits(cell));
    bits(Cell::Key) & bits(Cell::Lock)
}

pub struct InventorySpace<'a> {
    spots: Spots<'a>,
    budget: &'a Budget,
    /// With these a hop is a leg, and only shortest routes are all there.
    legs: Option<Legs<'a>>,
    estimates: Estimates<'a>,
    /// The number of inventories at which the estimates are to be sharpened, and the members of their pattern.
    pub(super) sharpening: Option<(usize, usize)>,
    may_have_route: bool,
    useful_keys: u32,
    /// For each place, its bit in [`Inventory::missing`].
    bits: Vec<u32>,
    /// The first is that of a walker who has not begun.
    inventories: Vec<(Rc<Inventory>, Remainder)>,
    inventory_numbers: FxHashMap<Rc<Inventory>, u32>,
    /// A spot and the number of an inventory.
    nodes: Vec<(StateId, u32)>,
    node_numbers: FxHashMap<(StateId, u32), StateId>,
    hold: Hold<'a>,
}

impl<'a> InventorySpace<'a> {
    pub fn new(rules: &'a Rules, legs: Option<Legs<'a>>, budget: &'a Budget) -> Result<Self, Stop> {
        let (links, hold) = (RelaxedGraph::of(rules, budget)?, budget.hold(rules.places() * size_of::<u32>())?);
        let mut bits = vec![NOT_REQUIRED; rules.places()];
        let missing =
            rules.required().enumerate().inspect(|&(bit, place)| bits[place] = bit as u32).map(|(bit, _)| bit);
        let missing = FixedBitSet::from_iter(missing);
        let mut space = Self {
            spots: Spots::new(rules),
            budget,
            sharpening: legs.is_some().then_some((INVENTORIES_BEFORE_SHARPENING + rules.places(), MOST_MEMBERS)),
            legs,
            may_have_route: may_have_route(rules, &links, budget)?,
            estimates: Estimates::new(rules, &links, budget)?,
            useful_keys: useful_keys(rules),
            bits,
            inventories: Vec::new(),
            inventory_numbers: FxHashMap::default(),
            nodes: Vec::new(),
            node_numbers: FxHashMap::default(),
            hold,
        };
        space.number_of(Inventory { keys: 0, numbers_passed: 0, missing })?;
        Ok(space)
    }

    fn number_of(&mut self, inventory: Inventory) -> Result<u32, Stop> {
        self.budget.spend(2 * STEPS_PER_LOOKUP + inventory.missing.as_slice().len())?;
        if let Some(&number) = self.inventory_numbers.get(&inventory) {
            return Ok(number);
        }
        let remainder = self.estimates.remainder(&inventory.missing.ones().collect::<Vec<_>>(), self.budget)?;
        let (inventory, number) = (Rc::new(inventory), self.inventories.len() as u32);
        self.inventories.push((inventory.clone(), remainder));
        self.inventory_numbers.insert(inventory, number);
        Ok(number)
    }

    /// The node at `spot` of a walker who had this inventory before `step`.
    fn after(&mut self, mut number: u32, step: Step, spot: StateId) -> Result<StateId, Stop> {
        let inventory = &self.inventories[number as usize].0;
        let bits = || step.entered().map(|place| self.bits[place]).filter(|&bit| bit != NOT_REQUIRED);
        let (keys, numbers_passed) = (step.state.keys & self.useful_keys, step.state.numbers_passed);
        self.budget.spend(STEPS_PER_LOOKUP + STEPS_PER_MOVE * step.entered().count())?;
        if keys != inventory.keys || bits().any(|bit| inventory.missing.contains(bit as usize)) {
            let mut missing = inventory.missing.clone();
            bits().for_each(|bit| missing.remove(bit as usize));
            number = self.number_of(Inventory { keys, numbers_passed, missing })?;
        }
        let fresh = StateId::try_from(self.nodes.len() + 1).map_err(|_| Stop::Memory)? - 1;
        let node = *self.node_numbers.entry((spot, number)).or_insert(fresh);
        if node == fresh {
            self.nodes.push((spot, number));
            let inventories =
                self.inventories.len() * (BYTES_PER_INVENTORY + size_of_val(self.inventories[0].0.missing.as_slice()));
            self.hold.grow_to(size_of_val(&self.bits[..]) + inventories + self.nodes.len() * BYTES_PER_NODE)?;
        }
        Ok(node)
    }

    fn spot(&self, node: StateId) -> StateId {
        self.nodes[node as usize].0
    }
}

impl Space for InventorySpace<'_> {
    fn sources(&mut self) -> Result<Vec<StateId>, Stop> {
        let (spots, mut sources) = (self.spots, Vec::new());
        for step in spots.rules.beginnings() {
            self.budget.spend(STEPS_PER_MOVE)?;
            if self.may_have_route && self.legs.as_ref().is_none_or(|legs| legs.may_begin_shortest(step.state)) {
                sources.push(self.after(0, step, spots.of_beginning(step.state))?);
            }
        }
        Ok(sources)
    }

    fn hops(&mut self, from: StateId, hops: &mut Vec<Hop>) -> Result<(), Stop> {
        hops.clear();
        if let Some((_, members)) = self.sharpening.take_if(|(inventories, _)| self.inventories.len() >= *inventories) {
            self.estimates.sharpen(self.spots.rules, members, self.budget)?;
        }
        let (spots, (spot, number)) = (self.spots, self.nodes[from as usize]);
        let Inventory { keys, numbers_passed, .. } = *self.inventories[number as usize].0;
        let legs = self.legs.as_mut().map(|legs| legs.leaving(spot)).transpose()?;
        let mut take = |leg: Leg| {
            self.budget.spend(STEPS_PER_MOVE)?;
            let before = State { keys, numbers_passed, ..spots.state(leg.spot_before) };
            if let Ok(step) = spots.rules.step(before, leg.last_move, &NoPast) {
                let to = self.after(number, step, spots.of(step.state))?;
                hops.push(Hop { to, seconds: leg.seconds_before + step.seconds });
            }
            Ok(())
        };
        match legs {
            Some(legs) => legs.iter().copied().try_for_each(take),
            None => (spots.rules.moves_from(spots.place(spot)))
                .try_for_each(|last_move| take(Leg { seconds_before: 0, spot_before: spot, last_move })),
        }
    }

    fn is_goal(&self, node: StateId) -> bool {
        let (spot, number) = self.nodes[node as usize];
        self.spots.is_end(spot) && self.inventories[number as usize].0.missing.is_clear()
    }

    fn place(&self, node: StateId) -> Place {
        self.spots.place(self.spot(node))
    }

    fn estimate(&mut self, node: StateId) -> Result<u64, Stop> {
        self.budget.spend(self.estimates.cost())?;
        let (inventory, remainder) = &self.inventories[self.nodes[node as usize].1 as usize];
        Ok(self.estimates.at(self.place(node), &inventory.missing, *remainder))
    }

    fn has_sharpened(&self) -> bool {
        self.estimates.is_sharpened()
    }

    fn ways(&mut self, from: StateId, to: StateId) -> Result<Option<BigUint>, Stop> {
        let (from, to) = (self.spot(from), self.spot(to));
        self.legs.as_mut().map(|legs| legs.ways(from, to)).transpose()
    }

    fn stops(&mut self, from: StateId, to: StateId) -> Result<Vec<Place>, Stop> {
        let (from, to) = (self.spot(from), self.spot(to));
        self.legs.as_mut().map_or_else(|| Ok(vec![self.spots.place(to)]), |legs| legs.stops(from, to))
    }

    fn other_stops(&mut self, from: StateId, to: StateId) -> Result<Option<Vec<Place>>, Stop> {
        self.legs.as_ref().map_or(Ok(None), |legs| legs.other_stops(self.spot(from), self.spot(to)))
    }
}
