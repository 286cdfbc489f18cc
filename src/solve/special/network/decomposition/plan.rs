//! Finds a narrow tree decomposition: an order in which to join vertices into clusters with few edges leaving each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::pieces::MOST_LEGS;
use crate::budget::{Budget, Stop};
use crate::solve::special::network::graph::{Network, SINK};

/// A table has about 2.7 times more states for each free leg. That weighs 3, and is counted in two of a join's three
/// clusters, so this is the sixth root.
const GROWTH: f64 = 1.1800324784021132;
/// A forced leg has fewer ways to be, so it weighs less than a free one.
const FREE: u32 = 3;
const FORCED: u32 = 2;
/// The steps that a join spends for each pair of states that [`pairs`] expects.
const STEPS_PER_PAIR: f64 = 0.8;

#[derive(Clone, Default)]
pub struct Cluster {
    /// The two clusters that it joins. A single vertex has none, and its number is the cluster's.
    pub parts: Option<[usize; 2]>,
    /// The edges that leave it, other than to a door, each as `2 * edge + forced`; sorted.
    legs: Vec<u32>,
    weight: u32,
}

impl Cluster {
    /// A cluster's size, with the allocator's overhead for its list of legs.
    const BYTES: usize = size_of::<Self>() + 24;

    pub fn legs(&self) -> impl Iterator<Item = usize> {
        self.legs.iter().map(|&leg| leg as usize / 2)
    }
}

fn leg_weight(leg: u32) -> u32 {
    if leg & 1 == 1 { FORCED } else { FREE }
}

/// Shows `visit` each leg of two sorted lists, and whether it is in both.
#[inline]
fn merge(a: &[u32], b: &[u32], mut visit: impl FnMut(u32, bool)) {
    let (mut i, mut j) = (0, 0);
    while i < a.len() && j < b.len() {
        let (x, y) = (a[i], b[j]);
        visit(x.min(y), x == y);
        (i, j) = (i + usize::from(x <= y), j + usize::from(y <= x));
    }
    a[i..].iter().chain(&b[j..]).for_each(|&leg| visit(leg, false));
}

fn joined_weight(a: &Cluster, b: &Cluster) -> u32 {
    let mut weight = 0;
    merge(&a.legs, &b.legs, |leg, shared| weight += if shared { 0 } else { leg_weight(leg) });
    weight
}

/// The pairs of states that a join looks at, from the summed weights of its two parts and its result.
fn pairs(weights: u32) -> f64 {
    static POWERS: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        // The powers are built by multiplying, since `powf` may round differently on another system.
        std::iter::successors(Some(1.0), |power| Some(power * GROWTH)).take(4096).collect()
    });
    POWERS[(weights as usize).min(POWERS.len() - 1)]
}

/// A binary tree of clusters over the vertices, also known as a carving decomposition.
#[derive(Clone)]
pub struct JoinPlan {
    pub clusters: Vec<Cluster>,
    pub root: usize,
}

impl JoinPlan {
    /// The better of two greedy plans.
    pub fn new(network: &Network, budget: &Budget) -> Result<Self, Stop> {
        let balanced = Self::greedy(network, budget, |_, _, joined| joined as i64)?;
        if balanced.steps() < 400 * network.vertices() as u64 {
            return Ok(balanced);
        }
        let _hold = budget.hold(balanced.bytes())?;
        let snowball =
            Self::greedy(network, budget, |a, b, joined| 4 * joined as i64 - 3 * a.max(b) as i64 - a.min(b) as i64)?;
        Ok(if snowball.cost() < balanced.cost() { snowball } else { balanced })
    }

    /// Agglomerative clustering. Keeps joining the neighbouring clusters of least `score`, which is given their
    /// weights and their union's.
    fn greedy(network: &Network, budget: &Budget, score: impl Fn(u32, u32, u32) -> i64) -> Result<Self, Stop> {
        let single = |vertex: usize| {
            let inner = network.at(vertex).filter(|&edge| !network.edges[edge].ends.contains(&SINK));
            let legs: Vec<u32> = inner.map(|edge| 2 * edge as u32 + u32::from(network.edges[edge].forced)).collect();
            Cluster { parts: None, weight: legs.iter().map(|&leg| leg_weight(leg)).sum(), legs }
        };
        // Each vertex makes two clusters. Each edge has its owners, its place on the heap and its legs so far.
        let (mut hold, mut legs) = (budget.hold(0)?, 2 * network.edges.len());
        let fixed = network.vertices() * 2 * Cluster::BYTES + network.edges.len() * 16;
        hold.grow_to(fixed + network.edges.len() * 32)?;
        let clusters = (0..network.vertices()).map(|vertex| budget.spend(10).map(|()| single(vertex)));
        let mut plan = Self { clusters: clusters.collect::<Result<_, _>>()?, root: 0 };
        let mut owners: Vec<[usize; 2]> = network.edges.iter().map(|edge| edge.ends).collect();
        let mut is_joined: Vec<bool> = (0..network.vertices()).map(|vertex| vertex == SINK).collect();
        let candidate = |plan: &Self, [a, b]: [usize; 2]| {
            let (first, second) = (&plan.clusters[a], &plan.clusters[b]);
            Reverse((score(first.weight, second.weight, joined_weight(first, second)), a.max(b), a.min(b)))
        };
        let mut heap = BinaryHeap::with_capacity(owners.len());
        for &ends in owners.iter().filter(|ends| !ends.contains(&SINK) && ends[0] != ends[1]) {
            budget.spend(8)?;
            heap.push(candidate(&plan, ends));
        }
        while let Some(Reverse((_, a, b))) = heap.pop() {
            budget.spend(15)?;
            if is_joined[a] || is_joined[b] {
                continue;
            }
            (is_joined[a], is_joined[b]) = (true, true);
            is_joined.push(false);
            let joined = plan.join(a, b);
            let mut neighbours = Vec::new();
            for edge in plan.clusters[joined].legs() {
                owners[edge] = owners[edge].map(|owner| if owner == a || owner == b { joined } else { owner });
                neighbours.push(owners[edge][0] ^ owners[edge][1] ^ joined);
            }
            neighbours.sort_unstable();
            neighbours.dedup();
            budget.spend(40 + neighbours.len() * plan.clusters[joined].legs.len())?;
            heap.extend(neighbours.into_iter().map(|neighbour| candidate(&plan, [joined, neighbour])));
            legs += plan.clusters[joined].legs.capacity();
            hold.grow_to(fixed + 4 * legs + 24 * heap.len())?;
        }
        let separate: Vec<usize> = (0..is_joined.len()).filter(|&cluster| !is_joined[cluster]).collect();
        plan.root = separate.into_iter().reduce(|a, b| plan.join(a, b)).unwrap_or(0);
        Ok(plan)
    }

    fn join(&mut self, a: usize, b: usize) -> usize {
        self.clusters.push(Cluster::default());
        self.rebuild(self.clusters.len() - 1, [a, b]);
        self.clusters.len() - 1
    }

    fn rebuild(&mut self, cluster: usize, [a, b]: [usize; 2]) {
        let mut legs = std::mem::take(&mut self.clusters[cluster].legs);
        legs.clear();
        merge(&self.clusters[a].legs, &self.clusters[b].legs, |leg, shared| legs.extend((!shared).then_some(leg)));
        let weight = legs.iter().map(|&leg| leg_weight(leg)).sum();
        self.clusters[cluster] = Cluster { parts: Some([a, b]), legs, weight };
    }

    /// The pairs of patterns that following it would look at.
    pub fn cost(&self) -> f64 {
        let join = |cluster: &Cluster| {
            cluster.parts.map(|[a, b]| pairs(cluster.weight + self.clusters[a].weight + self.clusters[b].weight))
        };
        self.clusters.iter().filter_map(join).sum()
    }

    pub fn bytes(&self) -> usize {
        self.clusters.iter().map(|cluster| Cluster::BYTES + 4 * cluster.legs.capacity()).sum()
    }

    /// Whether every cluster has at most [`MOST_LEGS`] legs. A vertex with more edges than that fits no plan.
    pub fn fits(&self) -> bool {
        self.clusters.iter().all(|cluster| cluster.legs.len() <= MOST_LEGS)
    }

    /// An estimate of the steps that following it takes; `u64::MAX` if it is too wide to follow at all.
    pub fn steps(&self) -> u64 {
        if self.fits() { (self.cost() * STEPS_PER_PAIR) as u64 } else { u64::MAX }
    }

    /// Spends about `steps` on simulated annealing: `((a, b), c)` becomes `((a, c), b)` where that is not much dearer.
    pub fn refine(&mut self, steps: u64, random: &mut Rng, budget: &Budget) -> Result<(), Stop> {
        const STEPS_PER_MOVE: usize = 30;
        let rounds = steps as usize / (STEPS_PER_MOVE * self.clusters.len() / 2 + 1);
        if rounds == 0 {
            return Ok(());
        }
        let _hold = budget.hold(self.bytes())?;
        let mut trial = self.clone();
        for round in 0..rounds {
            // How many times dearer a change may be, at most.
            let cooling = 1.0 - round as f64 / rounds as f64;
            let tolerance = 2.5 * cooling * cooling;
            for top in 0..trial.clusters.len() {
                if trial.clusters[top].parts.is_some() {
                    budget.spend(STEPS_PER_MOVE)?;
                    trial.rotate(top, random.u32(..), tolerance);
                }
            }
        }
        if trial.cost() < self.cost() {
            *self = trial;
        }
        Ok(())
    }

    fn rotate(&mut self, top: usize, dice: u32, tolerance: f64) -> Option<()> {
        let ordered = |[a, b]: [usize; 2], swap: bool| if swap { [b, a] } else { [a, b] };
        let parts = self.clusters[top].parts?;
        let [inner, c] = ordered(
            parts,
            self.clusters[parts[0]].parts.is_none() || (dice & 1 == 1 && self.clusters[parts[1]].parts.is_some()),
        );
        let [a, b] = ordered(self.clusters[inner].parts?, dice & 2 == 2);
        let weight = |cluster: usize| self.clusters[cluster].weight;
        let joined = joined_weight(&self.clusters[a], &self.clusters[c]);
        let before = pairs(weight(a) + weight(b) + weight(inner)) + pairs(weight(inner) + weight(c) + weight(top));
        let after = pairs(weight(a) + weight(c) + joined) + pairs(joined + weight(b) + weight(top));
        let chance = f64::from(dice >> 2) / f64::from(1u32 << 30);
        if after <= before * (1.0 + tolerance * chance * chance * chance) {
            self.rebuild(inner, [a, c]);
            self.clusters[top].parts = Some([inner, b]);
        }
        Some(())
    }

    /// Every cluster, each after its parts.
    pub fn bottom_up(&self) -> Vec<usize> {
        let (mut order, mut waiting) = (Vec::with_capacity(self.clusters.len()), vec![self.root]);
        while let Some(cluster) = waiting.pop() {
            order.push(cluster);
            waiting.extend(self.clusters[cluster].parts.into_iter().flatten());
        }
        order.reverse();
        order
    }
}
