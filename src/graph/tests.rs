//! Each algorithm against brute force, on small random graphs with loops, parallel edges and separate parts.

use std::rc::Rc;

use fastrand::Rng;

use super::linear::{Constraint, Fixing, Programme};
use super::*;
use crate::budget::{Budget, Stop};

/// Each edge is its two ends and its length.
struct SmallGraph {
    nodes: usize,
    edges: Vec<(usize, usize, u64)>,
}

fn small_graphs() -> impl Iterator<Item = SmallGraph> {
    (0..300).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let nodes = random.usize(2..=7);
        let edges = (0..random.usize(..=11)).map(|_| (random.usize(..nodes), random.usize(..nodes), random.u64(1..4)));
        SmallGraph { nodes, edges: edges.collect() }
    })
}

impl SmallGraph {
    /// Each edge at a node, and where it leads.
    fn arcs(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let touching = self.edges.iter().enumerate().filter(move |(_, edge)| edge.0 == node || edge.1 == node);
        touching.map(move |(number, edge)| (number, edge.0 ^ edge.1 ^ node))
    }

    /// Every simple path from node 0, as its nodes and its length.
    fn paths(&self) -> Vec<(Vec<usize>, u64)> {
        let mut paths = vec![(vec![0], 0)];
        for index in 0.. {
            let Some((nodes, length)) = paths.get(index).cloned() else { break };
            for (edge, to) in self.arcs(nodes[nodes.len() - 1]).filter(|(_, to)| !nodes.contains(to)) {
                paths.push(([&nodes[..], &[to]].concat(), length + self.edges[edge].2));
            }
        }
        paths
    }

    fn paths_to(&self, end: usize) -> impl Iterator<Item = (Vec<usize>, u64)> {
        self.paths().into_iter().filter(move |(nodes, _)| nodes.last() == Some(&end))
    }

    fn subsets_of_edges(&self) -> impl Iterator<Item = SmallGraph> {
        let subset = |set| SmallGraph { nodes: self.nodes, edges: ones(set).map(|edge| self.edges[edge]).collect() };
        (0..1 << self.edges.len()).map(subset)
    }

    /// The fewest edges that part node 0 from node 1.
    fn minimum_cut(&self) -> usize {
        let crossing = |set: u64| self.edges.iter().filter(|edge| (set >> edge.0 ^ set >> edge.1) & 1 == 1).count();
        (0..1 << self.nodes).filter(|set| set & 3 == 1).map(crossing).min().unwrap()
    }
}

#[test]
fn breadth_first_search_finds_the_fewest_moves_and_the_colours() {
    for graph in small_graphs() {
        let neighbours = |node| graph.arcs(node).map(|(_, to)| to);
        let Ok(moves) = fewest_moves(graph.nodes, [0], Unmetered, |_| 0, neighbours);
        let Ok(is_reached) = reachable(graph.nodes, [0], Unmetered, |_| 0, neighbours);
        for node in 0..graph.nodes {
            let fewest = graph.paths_to(node).map(|(nodes, _)| nodes.len() as u32 - 1).min();
            assert_eq!((moves[node], is_reached[node]), (fewest.unwrap_or(UNREACHED), fewest.is_some()));
        }
        let suits = |colour: &dyn Fn(usize) -> bool| {
            graph.edges.iter().all(|&(one, other, length)| (colour(one) != colour(other)) == (length != 2))
        };
        let arcs = |node| graph.arcs(node).map(|(edge, to)| (to, graph.edges[edge].2 != 2));
        match two_colouring(graph.nodes, 0..graph.nodes, arcs) {
            Some(colours) => assert!(suits(&|node| colours[node].unwrap())),
            None => assert!(!(0..1 << graph.nodes).any(|set| suits(&|node| set >> node & 1 == 1))),
        }
    }
}

#[test]
fn dijkstra_and_a_star_find_and_count_the_shortest_paths() {
    let (budget, mut random) = (&Budget::unlimited(), Rng::with_seed(1));
    for graph in small_graphs() {
        let arcs = |node| graph.arcs(node).map(|(edge, to)| (to, graph.edges[edge].2));
        let distances = Dijkstra::all(graph.nodes, [0], budget, 1, arcs).unwrap();
        for end in 0..graph.nodes {
            let least = graph.paths_to(end).map(|(_, length)| length).min();
            assert_eq!(distances[end], least.unwrap_or(NEVER));
            let distances = &distances;
            let is_tight = |from: usize, length, to: usize| distances[from].checked_add(length) == Some(distances[to]);
            let before = |to| arcs(to).filter(move |&(from, length)| is_tight(from, length, to)).map(|arc| arc.0);
            let count = graph.paths_to(end).filter(|&(_, length)| Some(length) == least).count();
            assert_eq!(count_shortest_paths(distances, [end], budget, before), Ok(count.into()));
        }
        // The search goes from node 1 to node 0, with estimates that are admissible but not consistent.
        let (mut search, mut found) = (AStar::new(graph.nodes), NEVER);
        search.lower(1, 0);
        search.queue(1, 0);
        while search.bound().is_some() && found == NEVER {
            let Some((node, distance)) = search.take_first(budget).unwrap() else { continue };
            found = if node == 0 { distance } else { NEVER };
            for (to, length) in arcs(node) {
                if search.lower(to, distance + length) {
                    search.queue(to, random.u64(..=distances[to]));
                }
            }
        }
        assert_eq!(found, distances[1]);
    }
}

#[test]
fn a_node_is_in_a_hanging_subtree_of_each_node_that_every_path_to_it_passes() {
    let mut tree = DepthFirstTree::default();
    for graph in small_graphs() {
        tree.reset(graph.nodes);
        tree.add_root(0);
        let mut cut_off = Vec::new();
        while let Ok(Some(it)) = tree.next_subtree(Unmetered, 0, |at, tried| graph.arcs(at).skip(tried), |_, _| true) {
            assert!(graph.arcs(it.parent).any(|arc| arc == (it.edge, it.top)));
            assert!(tree.nodes_of(&it).all(|node| tree.is_in(&it, node)) && !tree.is_in(&it, it.parent));
            cut_off.extend(tree.nodes_of(&it).filter(|_| it.hangs_by_parent).map(|node| (it.parent, node)));
        }
        for (neck, node) in (0..graph.nodes).flat_map(|neck| (0..graph.nodes).map(move |node| (neck, node))) {
            let passes: Vec<bool> = graph.paths_to(node).map(|(nodes, _)| nodes.contains(&neck)).collect();
            assert_eq!(cut_off.contains(&(neck, node)), neck != node && !passes.is_empty() && !passes.contains(&false));
        }
    }
}

#[test]
fn two_nodes_are_in_one_strong_component_if_each_leads_to_the_other() {
    let mut components = StrongComponents::default();
    for graph in small_graphs() {
        let heads = |node: usize| graph.edges.iter().filter(move |edge| edge.0 == node).map(|edge| edge.1);
        components.find(graph.nodes, |node, cursor| heads(node).nth(*cursor).inspect(|_| *cursor += 1));
        let leads = |from: usize, to: usize| reachable(graph.nodes, [from], Unmetered, |_| 0, heads).unwrap()[to];
        for (one, other) in (0..graph.nodes).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert_eq!(components.are_joined(one, other), leads(one, other) && leads(other, one));
        }
    }
}

#[test]
fn pruning_leaves_the_nodes_on_some_path_to_the_outside() {
    for graph in small_graphs() {
        let (mut tree, mut is_pruned) = (DepthFirstTree::new(graph.nodes), vec![false; graph.nodes]);
        tree.set_outside(1);
        tree.add_root(0);
        let arcs = |node, tried| graph.arcs(node).skip(tried);
        while let Ok(Some(subtree)) = tree.next_subtree(Unmetered, 0, arcs, |_, to| !is_pruned[to]) {
            if subtree.hangs_by_parent {
                tree.prune(&subtree, |node| is_pruned[node] = true);
            }
        }
        for node in 2..graph.nodes {
            assert_eq!(tree.has(node), graph.paths_to(1).any(|(nodes, _)| nodes.contains(&node)));
        }
    }
}

/// Each edge is two arcs, one each way, and `tails` says which node each now leaves.
struct Pipes<'a> {
    graph: &'a SmallGraph,
    arcs: Adjacency,
    tails: Vec<usize>,
}

impl<'a> Pipes<'a> {
    fn new(graph: &'a SmallGraph) -> Self {
        let tails: Vec<usize> = graph.edges.iter().flat_map(|edge| [edge.0, edge.1]).collect();
        let pairs = (0..tails.len()).flat_map(|arc| [(tails[arc], arc as u32), (tails[arc ^ 1], arc as u32)]);
        Self { graph, arcs: Adjacency::from_pairs(graph.nodes, pairs), tails }
    }

    fn other_end(&self, arc: usize, node: usize) -> usize {
        self.graph.edges[arc / 2].0 ^ self.graph.edges[arc / 2].1 ^ node
    }
}

impl UnitNetwork for Pipes<'_> {
    fn arcs(&self, node: usize) -> &[u32] {
        self.arcs.of(node)
    }

    fn head(&self, node: usize, arc: u32) -> Option<usize> {
        (self.tails[arc as usize] == node).then(|| self.other_end(arc as usize, node))
    }

    fn send(&mut self, arc: u32, head: usize) {
        self.tails[arc as usize] = head;
    }
}

#[test]
fn a_maximum_flow_is_as_large_as_a_minimum_cut() {
    for graph in small_graphs() {
        let mut surplus = vec![0; graph.nodes];
        (surplus[0], surplus[1]) = (99, -99);
        maximum_flow(&mut Pipes::new(&graph), &mut surplus, &Budget::unlimited()).unwrap();
        assert_eq!(99 - surplus[0], graph.minimum_cut() as i64);

        let (mut pipes, mut paths, mut sent) = (Pipes::new(&graph), AugmentingPaths::new(graph.nodes), 0);
        loop {
            paths.forget();
            let expand = |node, paths: &mut AugmentingPaths, queue: &mut Vec<u32>| {
                let arcs = pipes.arcs(node).iter().filter_map(|&arc| Some((pipes.head(node, arc)?, arc as usize)));
                queue.extend(arcs.filter(|&(to, arc)| paths.reach(to, arc)).map(|(to, _)| to as u32));
                (node == 1).then_some(node)
            };
            let Ok(Some(end)) = paths.search(0, Unmetered, |_| 0, expand) else { break };
            let path: Vec<_> = paths.path_to(end, |arc, head| pipes.other_end(arc, head)).collect();
            path.into_iter().for_each(|(arc, tail)| pipes.send(arc as u32, pipes.other_end(arc, tail)));
            sent += 1;
        }
        assert_eq!(sent, graph.minimum_cut());
    }
}

#[test]
fn a_matching_is_as_large_as_any() {
    let budget = &Budget::unlimited();
    for mut graph in small_graphs() {
        graph.edges.retain(|edge| (edge.0 + edge.1) % 2 == 1);
        let is_matching = |subset: &SmallGraph| (0..graph.nodes).all(|node| subset.arcs(node).count() < 2);
        let most = graph.subsets_of_edges().filter(is_matching).map(|subset| subset.edges.len()).max().unwrap();
        let matching =
            Matching::maximum(&vec![true; graph.nodes], budget, |at| graph.arcs(at).map(|arc| arc.1)).unwrap();
        let pairs: Vec<_> = (0..graph.nodes).filter_map(|node| Some((node, matching.mate(node)?))).collect();
        assert_eq!(pairs.len(), 2 * most);
        for (node, mate) in pairs {
            assert!(matching.mate(mate) == Some(node) && graph.arcs(node).any(|(_, to)| to == mate));
        }
    }
}

#[test]
fn a_spanning_tree_is_as_light_as_any() {
    for graph in small_graphs().filter(|graph| graph.edges.len() < 10) {
        let is_spanning = |subset: &SmallGraph| (0..graph.nodes).all(|node| subset.paths_to(node).next().is_some());
        let trees = graph.subsets_of_edges().filter(|subset| subset.edges.len() + 1 == graph.nodes).filter(is_spanning);
        let least = trees.map(|tree| tree.edges.iter().map(|edge| edge.2).sum()).min().unwrap_or(NEVER);
        let (Ok(mut prim), mut total) = (Prim::new(0, 1..graph.nodes, NEVER, Unmetered), 0u64);
        let length = |from, to| graph.arcs(from).filter(|arc| arc.1 == to).map(|arc| graph.edges[arc.0].2).min();
        while let from = prim.newest()
            && let Some((_, weight)) = prim.grow(|to| length(from, to).unwrap_or(NEVER))
        {
            total = total.saturating_add(weight);
        }
        assert_eq!(total, least);
    }
}

#[test]
fn ascent_raises_the_bound_of_a_one_tree_but_never_past_a_tour() {
    const NODES: usize = 6;
    let mut raised = 0;
    for mut random in (0..40).map(Rng::with_seed) {
        let table: Vec<i64> = (0..NODES * NODES).map(|_| random.i64(1..1000)).collect();
        let length = |one: usize, other: usize| table[one.min(other) * NODES + one.max(other)];
        let edges = (0..NODES).flat_map(|one| (0..one).map(move |other| (one, other)));
        let graph = SmallGraph { nodes: NODES, edges: edges.map(|(a, b)| (a, b, length(a, b) as u64)).collect() };
        let whole = graph.paths().into_iter().filter(|(nodes, _)| nodes.len() == NODES);
        let shortest = whole.map(|(nodes, sum)| sum as i64 + length(nodes[NODES - 1], 0)).min().unwrap();
        let mut ascent = Ascent::new(vec![0; NODES]);
        for round in 0..30 {
            let weight = |one, other| length(one, other) + ascent.penalties[one] + ascent.penalties[other];
            let mut tree: Vec<_> = (1..NODES).map(|node| ([0, node], weight(0, node))).collect();
            tree.sort_by_key(|&(_, weight)| weight);
            tree.truncate(2);
            let Ok(mut prim) = Prim::new(1, 2..NODES, i64::MAX, Unmetered);
            tree.extend((2..NODES).filter_map(|_| {
                let from = prim.newest();
                prim.grow(|to| weight(from, to))
            }));
            let bound = tree.iter().map(|edge| edge.1).sum::<i64>() - 2 * ascent.penalties.iter().sum::<i64>();
            assert!(bound <= shortest);
            tree.iter().flat_map(|edge| edge.0).for_each(|node| ascent.excess[node] += 1);
            ascent.record(bound);
            ascent.step(30 - round, 1000);
        }
        raised += usize::from(ascent.best_penalties() != [0; NODES]);
    }
    assert!(raised > 20, "{raised}");
}

/// The programme for a bipartite matching has an optimum in whole numbers, so the bound must come down to that.
#[test]
fn primal_dual_steps_bound_a_programme_truly_and_closely() {
    for mut graph in small_graphs().take(100) {
        graph.edges.retain(|edge| (edge.0 + edge.1) % 2 == 1);
        let is_matching = |subset: &SmallGraph| (0..graph.nodes).all(|node| subset.arcs(node).count() < 2);
        let weight = |subset: SmallGraph| subset.edges.iter().map(|edge| edge.2).sum::<u64>();
        let most = graph.subsets_of_edges().filter(is_matching).map(weight).max().unwrap() as f64;
        let mut programme = Programme::new(Rc::from_iter(graph.edges.iter().map(|it| it.2 as f64)), 1.0, Vec::new());
        let row = |node| Constraint { terms: graph.arcs(node).map(|(edge, _)| (edge as u32, 1)).collect(), limit: 1 };
        programme.add((0..graph.nodes).map(row).collect());
        let choices = vec![Fixing::Open; graph.edges.len()];
        for _ in 0..3 {
            assert!(programme.bound(&choices).0 >= most);
            programme.improve(&choices, &Budget::unlimited()).unwrap();
        }
        assert!((most..most + 0.1).contains(&programme.bound(&choices).0));
    }
}

#[test]
fn a_search_of_a_long_line_stops_when_its_steps_run_out() {
    const NODES: usize = 10_000;
    let (budget, next) = (&Budget::unlimited(), |node: usize| (node + 1..NODES).take(1));
    let runs_out = |search: &dyn Fn() -> Result<(), Stop>| budget.within(1000, search) == Ok(None);
    assert!(runs_out(&|| fewest_moves(NODES, [0], budget, |_| 1, next).map(drop)));
    assert!(runs_out(&|| Dijkstra::all(NODES, [0], budget, 1, |node| next(node).map(|to| (to, 1))).map(drop)));
    assert!(runs_out(&|| Matching::maximum(&[true; NODES], budget, next).map(drop)));
    assert!(runs_out(&|| Prim::new(0, 1..NODES, NEVER, budget).map(drop)));
    assert!(runs_out(&|| {
        let mut tree = DepthFirstTree::new(NODES);
        tree.add_root(0);
        tree.next_subtree(budget, 1, |node, tried| next(node).skip(tried).map(|to| ((), to)), |_, _| true).map(drop)
    }));
}
