//! Decides by Euler's theorem whether a trail can use every edge, and builds one by Hierholzer's method.

use super::orientation::orient;
use crate::budget::{Budget, Stop};
use crate::graph::STEPS_PER_POP;
use crate::model::{End, Graph, Move, Place, Route, Rules, Walk};

/// The tables here and in the flow, and the route, for each node and each edge.
pub const BYTES_PER_ITEM: usize = 48;

/// The graph has an edge.
pub fn euler_trail(rules: &Rules, graph: &Graph, budget: &Budget) -> Result<Option<Route>, Stop> {
    let _hold = budget.hold((rules.places() + graph.edges().len()) * BYTES_PER_ITEM)?;
    budget.spend(4 * (rules.places() + graph.edges().len()))?;
    let is_undirected = !rules.has_one_way();
    for (start, end) in ends(rules, graph) {
        let tails = match is_undirected {
            true => None,
            false => Some(if let Some(tails) = orient(graph, start, end, budget)? { tails } else { continue }),
        };
        let edges = hierholzer(graph, start, tails.as_deref(), budget)?;
        // Edges are left over if they lie in several pieces, and the walk refuses a route that misses a lone node.
        return Ok(if edges.len() == graph.edges().len() { walk(rules, start, &edges, budget)? } else { None });
    }
    Ok(None)
}

/// The starts and ends that the degrees and the rules allow. Of a closed trail's starts, any one will do.
fn ends(rules: &Rules, graph: &Graph) -> Vec<(Place, Place)> {
    let mut degrees = vec![0usize; rules.places()];
    graph.edges().iter().flat_map(|edge| [edge.from, edge.to]).for_each(|node| degrees[node as usize] += 1);
    let odd: Vec<Place> = (0..degrees.len()).filter(|&node| degrees[node] % 2 == 1).collect();
    let mut ends = match odd[..] {
        [] => [rules.fixed_start().unwrap_or(graph.edges()[0].from as Place)].map(|it| (it, it)).to_vec(),
        [a, b] => vec![(a, b), (b, a)],
        _ => Vec::new(),
    };
    // To enter a door ends the route, so only the last edge may touch one.
    let edges_at_doors: usize = rules.doors().iter().map(|&door| degrees[door]).sum();
    ends.retain(|&(start, end)| {
        rules.begin(start).is_ok()
            && match rules.end {
                End::Anywhere => true,
                End::Start => start == end,
                End::Doors(_) => rules.is_door(end) && edges_at_doors == 1,
            }
    });
    ends
}

/// The edges that `start` reaches, in a trail's order. With `tails`, each is taken only from that node.
fn hierholzer(graph: &Graph, start: Place, tails: Option<&[u32]>, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut tried, mut is_used) = (vec![0; graph.names().len()], vec![false; graph.edges().len()]);
    let (mut stack, mut trail) = (Vec::<(u32, Place)>::new(), Vec::new());
    loop {
        budget.spend(STEPS_PER_POP / 2)?;
        let node = stack.last().map_or(start, |&(_, head)| head);
        if let Some(&edge) = graph.leaving(node).get(tried[node]) {
            tried[node] += 1;
            if tails.is_none_or(|tails| tails[edge as usize] as Place == node)
                && !std::mem::replace(&mut is_used[edge as usize], true)
            {
                stack.extend(graph.edges()[edge as usize].beyond(node).map(|head| (edge, head)));
            }
        } else if let Some((edge, _)) = stack.pop() {
            trail.push(edge);
        } else {
            trail.reverse();
            return Ok(trail);
        }
    }
}

/// Replays by edges, since to replay by nodes would search each node's edges at every visit.
pub fn walk(rules: &Rules, start: Place, edges: &[u32], budget: &Budget) -> Result<Option<Route>, Stop> {
    budget.spend(edges.len() * STEPS_PER_POP)?;
    let mut walk = Walk::new(rules);
    let mut take = |edge: Option<u32>| {
        let step = edge.map_or_else(|| rules.begin(start), |edge| walk.step(Move::Along(edge)));
        step.map(|step| walk.take(step)).is_ok()
    };
    let is_legal = take(None) && edges.iter().all(|&edge| take(Some(edge)));
    Ok(is_legal.then(|| walk.finish().ok()).flatten())
}
