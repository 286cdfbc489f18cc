//! A picture of a puzzle that is not finished, such as a graph with no roles yet or a grid with no start.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::maze;
use super::site::Site;
use crate::diagnostic::Diagnostics;
use crate::draw::{GraphScene, Scene};
use crate::model::{Edge, End, Game, Graph, Ground, Place, Player, Rules, Start};
use crate::syntax::{Keyword, unquote};

/// `None` while a line that shapes the puzzle cannot be read, or if it has more than `most` cells.
pub fn sketch(site: Site<'_>, most: usize) -> Option<Scene> {
    let block = site.block;
    if block.garbled || block.statements.iter().any(|it| it.keyword.shapes_puzzle() && it.is_broken()) {
        return None;
    }
    let layered = |grid| Ground::Grid(maze::layered(grid, site, &mut Diagnostics::default()).0);
    let ground = match block.drawing() {
        Some(drawing) => layered(drawing.rough_grid(site.knights())?),
        None if block.find(Keyword::Size).is_some() => layered(site.open_floor(&mut Diagnostics::default())?),
        None if block.kind.takes(Keyword::Cat) => return Some(chase(site)),
        None if block.kind.keywords().any(Keyword::is_edges) => Ground::Graph(graph(site)),
        None => return None,
    };
    if matches!(&ground, Ground::Grid(grid) if grid.area() > most) {
        return None;
    }
    let numbers = site.numbers();
    let mut rules = Rules { numbers, ..Rules::new(ground, Start::Anywhere, End::Doors(Vec::new())) };
    let listed = |keyword| {
        let mut places = match &rules.ground {
            Ground::Grid(grid) => {
                block.all(keyword).flat_map(|it| it.positions()).filter_map(|it| grid.index(it.value)).collect()
            }
            Ground::Graph(graph) => named(site, keyword, graph),
        };
        places.sort_unstable();
        places
    };
    let [starts, doors, visited] = [Keyword::Start, Keyword::Door, Keyword::Visit].map(listed);
    rules.start = starts.first().copied().map_or(Start::Anywhere, Start::At);
    (rules.end, rules.visit.places) = (End::Doors(doors), visited);
    Some(Scene::of(&rules))
}

/// The nodes that such statements name.
fn named(site: Site<'_>, keyword: Keyword, graph: &Graph) -> Vec<Place> {
    let names = site.block.all(keyword).flat_map(|it| it.nodes()).map(|&span| unquote(site.text(span)));
    names.filter_map(|name| graph.names().iter().position(|it| *it == name)).collect()
}

/// A player who has not been given a node stands on none.
fn chase(site: Site<'_>) -> Scene {
    let graph = graph(site);
    let [holes, mouse, cat] = [Keyword::Hole, Keyword::Mouse, Keyword::Cat].map(|role| named(site, role, &graph));
    let nodes = 0..graph.names().len();
    let near = |node: Place| {
        let ends = graph.leaving(node).iter().filter_map(|&edge| graph.edges()[edge as usize].beyond(node));
        Vec::from_iter(BTreeSet::from_iter(ends.map(|end| end as u16)))
    };
    let [mouse, cat] = [mouse, cat].map(|given| given.first().copied().unwrap_or(nodes.end));
    let (neighbours, is_hole) = (nodes.clone().map(near).collect(), nodes.map(|node| holes.contains(&node)).collect());
    let game = Game { names: graph.names().into(), neighbours, is_hole, mouse, cat, first: Player::Mouse };
    Scene::Graph(GraphScene { game, play: Vec::new(), repeats: false })
}

fn graph(site: Site<'_>) -> Graph {
    let (mut numbers, mut names, mut edges) = (FxHashMap::default(), Vec::new(), Vec::new());
    for statement in site.block.graph_lines() {
        let mut node = |span| {
            *numbers.entry(unquote(site.text(span))).or_insert_with_key(|name| {
                names.push(name.to_string());
                names.len() as u32 - 1
            })
        };
        statement.names().iter().for_each(|&span| _ = node(span));
        let seconds = statement.seconds(site.source.text()).and_then(|span| site.text(span).parse().ok()).unwrap_or(1);
        for (ends, link) in statement.edges(site.source.text()) {
            let [from, to] = ends.map(&mut node);
            edges.extend((from != to).then_some(Edge { from, to, seconds, is_one_way: site.text(link) == "->" }));
        }
    }
    Graph::new(names, edges)
}
