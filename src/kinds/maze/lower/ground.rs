//! A maze's ground: a drawn grid, open floor of a size, or edges.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::kinds::{Site, graph};
use crate::model::{Edge, Graph, Ground, MAX_NUMBER};
use crate::source::Span;
use crate::syntax::{Keyword, Statement, unquote};
use crate::words;

pub fn read(site: Site<'_>, out: &mut Diagnostics) -> Option<Ground> {
    let block = site.block;
    let (cells, nodes) = (block.find(Keyword::Grid).or(block.find(Keyword::Size)), block.graph_lines().next());
    match (cells, nodes) {
        (Some(cells), Some(nodes)) if !nodes.is_broken() => {
            let diagnostic = Diagnostic::new(Code::ConflictingRules, nodes.word, "this maze has both cells and nodes");
            out.push(diagnostic.also(cells.word, "its cells").help("its ground is one of `grid`, `size` and edges"));
            None
        }
        (None, Some(_)) => edges(site, out).map(Ground::Graph),
        (Some(size), _) if size.keyword == Keyword::Size => site.open_floor(out).map(Ground::Grid),
        _ => site.grid("draw it between `grid {` and `}`, with a start `S` and a door `D`", out).map(Ground::Grid),
    }
}

fn seconds(statement: &Statement, site: Site<'_>, out: &mut Diagnostics) -> Option<u32> {
    let Some(span) = statement.seconds(site.source.text()) else { return Some(1) };
    let seconds = site.text(span).parse().ok().filter(|&seconds| seconds <= MAX_NUMBER);
    let (code, message) = match seconds {
        Some(1..) => return seconds,
        Some(0) => (Code::BadNumber, "an edge cannot take 0 seconds"),
        None => (Code::TooLarge, "this number is too large"),
    };
    out.push_with(code, || {
        Diagnostic::new(code, span, message)
            .help(format!("an edge takes from 1 to {} seconds", words::number(MAX_NUMBER)))
    });
    None
}

fn edges(site: Site<'_>, out: &mut Diagnostics) -> Option<Graph> {
    let (mut numbers, mut firsts) = (FxHashMap::<Cow<'_, str>, u32>::default(), Vec::<Span>::new());
    // Where each move is first allowed.
    let (mut moves, mut edges) = (FxHashMap::<(u32, u32), Span>::default(), Vec::new());
    let mut is_sound = !site.block.garbled;
    for statement in site.block.graph_lines() {
        let mut node = |span: Span| {
            *numbers.entry(unquote(site.text(span))).or_insert_with(|| {
                firsts.push(span);
                firsts.len() as u32 - 1
            })
        };
        statement.names().iter().filter(|_| !statement.keyword.is_edges()).for_each(|&span| _ = node(span));
        let seconds = seconds(statement, site, out);
        is_sound &= !statement.is_broken() && seconds.is_some();
        for (ends, link) in statement.edges(site.source.text()) {
            let ([from, to], span) = (ends.map(&mut node), ends[0].to(ends[1]));
            let edge = Edge { from, to, seconds: seconds.unwrap_or(1), is_one_way: site.text(link) == "->" };
            let ways = [(from, to), (to, from)].into_iter().take(if edge.is_one_way { 1 } else { 2 });
            let earlier = ways.map(|way| *moves.entry(way).or_insert(span)).find(|&first| first != span);
            if from == to || earlier.is_some() {
                is_sound = false;
                out.push_with(Code::BadEdge, || bad_edge(span, earlier.filter(|_| from != to)));
            }
            edges.push(edge);
        }
    }
    let names: Vec<String> = firsts.iter().map(|&span| unquote(site.text(span)).into_owned()).collect();
    graph::similar_nodes(&names, &firsts, out);
    is_sound.then(|| Graph::new(names, edges))
}

fn bad_edge(span: Span, earlier: Option<Span>) -> Diagnostic {
    match earlier {
        None => Diagnostic::new(Code::BadEdge, span, "this edge joins a node to itself")
            .help("a move goes to another node; remove it"),
        Some(earlier) => Diagnostic::new(Code::BadEdge, span, "another edge already allows this move")
            .also(earlier, "the other")
            .help("keep one of the two, or put a node of its own in the middle of one"),
    }
}
