//! Chooses the order in which vertices are swept. The frontier is those that are not swept but have a neighbour that
//! is, and a sweep's cost is exponential in its size.

use super::frontier::SLOTS;
use super::graph::Neighbours;
use crate::budget::{Budget, Stop};

/// Greedy orders are grown from this many vertices, of the least degrees.
const GREEDY_STARTS: usize = 8;

/// Annealing takes about this many steps for each frontier that it expects, which costs a sweep some tens.
const STEPS_PER_EXPECTED_FRONTIER: f64 = 2.0;

/// Some tenths of a second, after which annealing gains little.
const MOST_ANNEALING_STEPS: f64 = 4e7;

/// At first, annealing accepts an order that costs up to this fraction more.
const FIRST_THRESHOLD: f64 = 0.1;

/// An order whose guessed cost is over this many times the least is not worth a trial.
const WORST_GUESS: f64 = 30.0;

/// The suggested orders, a greedy one and an annealed one, less those that look hopeless or do not fit the slots.
pub fn good_orders(
    neighbours: &Neighbours,
    suggested: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let pass = neighbours.iter().map(|near| 2 + near.len()).sum::<usize>();
    budget.spend(pass * (GREEDY_STARTS + suggested.len()) * 4)?;
    let priced = |order: Vec<usize>| (expected_frontiers(neighbours, &order), order);
    let by_price = |a: &(f64, Vec<usize>), b: &(f64, Vec<usize>)| a.0.total_cmp(&b.0);
    let mut starts = Vec::from_iter(0..neighbours.len());
    starts.sort_by_key(|&vertex| neighbours[vertex].len());
    let greedy = starts.iter().take(GREEDY_STARTS).filter_map(|&start| greedy_order(neighbours, start));
    let mut orders = Vec::from_iter(suggested.iter().cloned().map(priced).chain(greedy.map(priced).min_by(by_price)));
    let Some((cost, best)) = orders.iter().min_by(|a, b| by_price(a, b)).filter(|best| best.0.is_finite()) else {
        return Ok(Vec::new());
    };
    let rounds = (cost * STEPS_PER_EXPECTED_FRONTIER).min(MOST_ANNEALING_STEPS) as usize / pass;
    orders.push(priced(annealed(neighbours, best.clone(), rounds, || budget.spend(pass))?));
    orders.sort_by(by_price);
    // Orders of one price are most likely mirror images.
    orders.dedup_by_key(|it| it.0);
    let most = orders[0].0 * WORST_GUESS;
    Ok(orders.into_iter().filter(|it| it.0 <= most).map(|it| it.1).collect())
}

/// Moves one vertex at a time. This is threshold accepting, which needs no exponential and so rounds alike everywhere.
fn annealed(
    neighbours: &Neighbours,
    mut order: Vec<usize>,
    rounds: usize,
    pay: impl Fn() -> Result<(), Stop>,
) -> Result<Vec<usize>, Stop> {
    let (mut random, mut cost) = (fastrand::Rng::with_seed(0), expected_frontiers(neighbours, &order));
    let mut best = (cost, order.clone());
    for round in 0..rounds {
        pay()?;
        let from = random.u32(..order.len() as u32) as usize;
        let to = (from + random.u32(..=2 * SLOTS as u32) as usize).saturating_sub(SLOTS).min(order.len() - 1);
        let vertex = order.remove(from);
        order.insert(to, vertex);
        let changed = expected_frontiers(neighbours, &order);
        if changed <= cost * (1.0 + FIRST_THRESHOLD * random.f64() * (1.0 - round as f64 / rounds as f64)) {
            cost = changed;
            if cost < best.0 {
                best = (cost, order.clone());
            }
        } else {
            order.remove(to);
            order.insert(from, vertex);
        }
    }
    Ok(best.1)
}

/// Always sweeps the vertex that widens the frontier least, and of those the one that has waited longest.
fn greedy_order(neighbours: &Neighbours, start: usize) -> Option<Vec<usize>> {
    let mut strangers: Vec<usize> = neighbours.iter().map(Vec::len).collect();
    let (mut is_met, mut frontier, mut order) = (vec![false; neighbours.len()], Vec::new(), Vec::new());
    let mut fresh = vec![start];
    while frontier.len() <= SLOTS {
        for vertex in fresh.drain(..) {
            if !std::mem::replace(&mut is_met[vertex], true) {
                neighbours[vertex].iter().for_each(|near| strangers[near.vertex] -= 1);
                frontier.push(vertex);
            }
        }
        let Some(next) = (0..frontier.len()).min_by_key(|&index| strangers[frontier[index]]) else { break };
        let vertex = frontier.remove(next);
        order.push(vertex);
        fresh.extend(neighbours[vertex].iter().map(|near| near.vertex));
    }
    (order.len() == neighbours.len()).then_some(order)
}

/// A guess at the frontiers in all the layers. It is infinite if the slots are too few.
fn expected_frontiers(neighbours: &Neighbours, order: &[usize]) -> f64 {
    const SWEPT: usize = usize::MAX;
    let mut decided = vec![0; order.len()];
    let (mut width, mut layer, mut total) = (0, 1.0, 0.0);
    for &vertex in order {
        width += usize::from(decided[vertex] == 0);
        layer /= variety(decided[vertex], neighbours[vertex].len());
        decided[vertex] = SWEPT;
        for near in &neighbours[vertex] {
            let (edges, degree) = (&mut decided[near.vertex], neighbours[near.vertex].len());
            if *edges != SWEPT {
                width += usize::from(*edges == 0);
                layer *= variety(*edges + 1, degree) / variety(*edges, degree);
                *edges += 1;
            }
        }
        if width > SLOTS {
            return f64::INFINITY;
        }
        width -= 1;
        total += layer;
    }
    total
}

/// About how many times as many frontiers there are for a vertex with so many of its edges decided. The factors are
/// fitted to grids and to knights' and kings' graphs.
fn variety(decided: usize, degree: usize) -> f64 {
    match (decided, degree - decided) {
        (0, _) | (_, 0) => 1.0,
        (1, _) => 1.7,
        (_, 1) => 2.0,
        (_, left) => 1.7 + 0.2 * (decided.min(6) + decided.min(left).min(6)) as f64,
    }
}
