//! A picture of a puzzle that is not finished, such as a graph with no roles yet or a grid with no start.

use rustc_hash::FxHashMap;

use super::site::Site;
use crate::diagnostic::Diagnostics;
use crate::draw::Scene;
use crate::model::{Edge, End, Graph, Ground, Numbers, Rules, Start};
use crate::syntax::{Keyword, unquote};

/// `None` while a line that shapes the puzzle cannot be read, or if it has more than `most` cells.
pub fn sketch(site: Site<'_>, most: usize) -> Option<Scene> {
    let block = site.block;
    if block.garbled || block.statements.iter().any(|it| it.keyword.shapes_puzzle() && it.is_broken()) {
        return None;
    }
    let ground = match block.drawing() {
        Some(drawing) => Ground::Grid(drawing.rough_grid(site.knights())?),
        None if block.find(Keyword::Size).is_some() => Ground::Grid(site.open_floor(&mut Diagnostics::default())?),
        None if block.kind.keywords().any(Keyword::is_edges) => Ground::Graph(graph(site)),
        None => return None,
    };
    if matches!(&ground, Ground::Grid(grid) if grid.area() > most) {
        return None;
    }
    let numbers = site.word(Keyword::Numbers).and_then(Numbers::from_word);
    let mut rules = Rules { numbers, ..Rules::new(ground, Start::Anywhere, End::Doors(Vec::new())) };
    if let Some(grid) = rules.grid() {
        let listed = |keyword| block.all(keyword).flat_map(|it| it.positions()).filter_map(|it| grid.index(it.value));
        let mut doors: Vec<_> = listed(Keyword::Door).collect();
        doors.sort_unstable();
        (rules.start, rules.end) =
            (listed(Keyword::Start).next().map_or(Start::Anywhere, Start::At), End::Doors(doors));
    }
    Some(Scene::of(&rules))
}

fn graph(site: Site<'_>) -> Graph {
    let (mut numbers, mut names, mut edges) = (FxHashMap::default(), Vec::new(), Vec::new());
    for statement in site.block.statements.iter().filter(|statement| statement.brings_nodes()) {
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
