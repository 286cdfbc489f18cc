//! Reads a graph's statements into a game.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::lints;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Site;
use crate::model::{Game, Player};
use crate::source::Span;
use crate::syntax::{self, FIRST_HELP, Keyword, Statement, Value, unquote};
use crate::words;

pub const DEFAULT_ROLES: [(Keyword, &str); 3] = [(Keyword::Hole, "0"), (Keyword::Mouse, "1"), (Keyword::Cat, "2")];

#[derive(Default)]
struct Nodes<'a> {
    numbers: FxHashMap<Cow<'a, str>, usize>,
    /// Where each is first named.
    spans: Vec<Span>,
    /// Where each edge is first given, by its ends in ascending order.
    edges: FxHashMap<(u16, u16), Span>,
}

pub fn lower(site: Site<'_>, out: &mut Diagnostics) -> Option<Game> {
    let mut nodes = Nodes::default();
    for statement in site.block.graph_lines() {
        nodes.read(statement, site, out);
    }
    let names: Vec<String> = nodes.spans.iter().map(|&span| unquote(site.text(span)).into_owned()).collect();
    lints::similar_nodes(&names, &nodes.spans, out);
    let roles = nodes.roles(site, out)?;
    let [holes, mouse, cat] = &roles;
    let mut is_hole = vec![false; names.len()];
    holes.iter().for_each(|&(hole, _)| is_hole[hole] = true);
    let (&(mouse, _), &(cat, cat_span)) = (mouse.first()?, cat.first()?);
    if let Some(&(_, hole_span)) = holes.iter().find(|&&(hole, _)| hole == cat) {
        let diagnostic = Diagnostic::new(Code::CatInHole, cat_span, "the cat cannot start in a hole");
        out.push(diagnostic.also(hole_span, "this node is a hole").help("start the cat on another node"));
        return None;
    }
    let mut neighbours = vec![Vec::new(); names.len()];
    for &(a, b) in nodes.edges.keys() {
        neighbours[usize::from(a)].push(b);
        neighbours[usize::from(b)].push(a);
    }
    neighbours.iter_mut().for_each(|near| near.sort_unstable());
    let first = if site.word(Keyword::First) == Some(Player::Cat.name()) { Player::Cat } else { Player::Mouse };
    let game = Game { names, neighbours, is_hole, mouse, cat, first };
    if !site.block.broken {
        lints::movement(&game, &roles, out);
    }
    Some(game)
}

impl<'a> Nodes<'a> {
    fn read(&mut self, statement: &Statement, site: Site<'a>, out: &mut Diagnostics) {
        let (names, is_chain) = (statement.names(), matches!(statement.value, Value::Chain(_)));
        let mut from: Option<(u16, Span)> = None;
        for (place, &span) in names.iter().enumerate() {
            let next = self.spans.len();
            let node = *self.numbers.entry(unquote(site.text(span))).or_insert(next) as u16;
            if usize::from(node) == next {
                self.spans.push(span);
            }
            if let Some((other, other_span)) = from.filter(|_| statement.keyword == Keyword::Edges) {
                let shown = if is_chain || place == 1 { other_span.to(span) } else { span };
                let first = if node == other {
                    shown
                } else {
                    *self.edges.entry((node.min(other), node.max(other))).or_insert(shown)
                };
                if node == other || first != shown {
                    let code = if node == other { Code::LoopEdge } else { Code::RepeatedEdge };
                    out.push_with(code, || {
                        needless_edge(code, shown, first).fix(removal(statement, place, code, site))
                    });
                }
            }
            if is_chain || from.is_none() {
                from = Some((node, span));
            }
        }
    }

    /// The holes, the mouse and the cat, each with where it is given.
    fn roles(&self, site: Site<'_>, out: &mut Diagnostics) -> Option<[Vec<(usize, Span)>; 3]> {
        let block = site.block;
        // A line that could not be read may have brought in a node, or given a role.
        let is_complete = !block.garbled && !block.graph_lines().any(Statement::is_broken);
        let is_reversed = |statement: &&Statement| {
            statement.means_first(site.source.text()) && !self.numbers.contains_key(site.text(statement.names()[0]))
        };
        if let Some(reversed) = block.statements.iter().find(is_reversed).filter(|_| is_complete) {
            let fix = format!("first {}", reversed.keyword.name());
            let fix = Fix::replace(format!("Write `{fix}`"), reversed.span, fix);
            out.push(self.unknown(reversed.names()[0], false, site).help(FIRST_HELP).fix([fix]));
            return None;
        }
        let absent: Vec<_> = DEFAULT_ROLES.iter().filter(|(keyword, _)| block.find(*keyword).is_none()).collect();
        if absent.len() == DEFAULT_ROLES.len() {
            return self.default_roles(site, is_complete, out);
        }
        if !absent.is_empty() && !block.garbled {
            let absent = words::list(absent.iter().map(|(keyword, _)| format!("`{}`", keyword.name())), "or");
            let help = "give all of `hole`, `mouse` and `cat`, or none for the nodes `0`, `1` and `2`";
            out.push(
                Diagnostic::new(Code::MissingRole, block.header, format!("this graph has no {absent}")).help(help),
            );
        }
        let (mut sound, mut suggestions) = (true, 20usize);
        let roles = DEFAULT_ROLES.map(|(keyword, _)| {
            let spans = block.find(keyword).map_or(&[][..], Statement::names);
            let found = spans.iter().filter_map(|&span| {
                let node = self.numbers.get(&unquote(site.text(span))).copied();
                sound &= node.is_some();
                if node.is_none() && is_complete {
                    suggestions = suggestions.saturating_sub(1);
                    out.push_with(Code::UnknownNode, || self.unknown(span, suggestions > 0, site));
                }
                Some((node?, span))
            });
            found.collect::<Vec<_>>()
        });
        (sound && absent.is_empty()).then_some(roles)
    }

    fn default_roles(
        &self,
        site: Site<'_>,
        is_complete: bool,
        out: &mut Diagnostics,
    ) -> Option<[Vec<(usize, Span)>; 3]> {
        let missing: Vec<_> = DEFAULT_ROLES.iter().filter(|(_, name)| !self.numbers.contains_key(*name)).collect();
        if missing.is_empty() {
            return Some(DEFAULT_ROLES.map(|(_, name)| vec![(self.numbers[name], self.spans[self.numbers[name]])]));
        }
        if is_complete {
            let nodes =
                words::list(missing.iter().map(|(keyword, name)| format!("`{name}` for the {}", keyword.name())), "or");
            let diagnostic =
                Diagnostic::new(Code::UnknownNode, site.block.header, format!("this graph has no node {nodes}"));
            out.push(
                diagnostic.label("it uses the default roles").help("say where they are with `hole`, `mouse` and `cat`"),
            );
        }
        None
    }

    fn unknown(&self, span: Span, may_suggest: bool, site: Site<'_>) -> Diagnostic {
        let name = unquote(site.text(span));
        let diagnostic = Diagnostic::new(Code::UnknownNode, span, format!("there is no node {}", words::quote(&name)));
        let known: Vec<_> = self.spans.iter().filter(|_| may_suggest).map(|&span| unquote(site.text(span))).collect();
        match words::closest(&name, known.iter().map(AsRef::as_ref)) {
            Some(near) => diagnostic.label("no edge names this").suggest(&syntax::spell_node(near)),
            None => diagnostic
                .label("no edge names this")
                .help("join it to the graph with an edge, or list it after `node`"),
        }
    }
}

fn needless_edge(code: Code, span: Span, first: Span) -> Diagnostic {
    if code == Code::LoopEdge {
        let help = "it is ignored: a player must move to another node";
        return Diagnostic::new(code, span, "this edge joins a node to itself").help(help);
    }
    let help = "it is ignored; remove it, unless another edge was meant";
    Diagnostic::new(code, span, "this edge is already in the graph")
        .label("again")
        .also(first, "first given here")
        .help(help)
}

/// Takes out the edge that ends at the name in this `place`, where that leaves the other edges as they are.
fn removal(statement: &Statement, place: usize, code: Code, site: Site<'_>) -> Option<Fix> {
    let (names, is_chain) = (statement.names(), matches!(statement.value, Value::Chain(_)));
    let span = match place {
        // The loop may be all that brings its node in.
        _ if names.len() == 2 && code == Code::LoopEdge => {
            return Some(Fix::replace("List the node alone", statement.span, format!("node {}", site.text(names[0]))));
        }
        _ if names.len() == 2 => site.source.line_if_alone(statement.span),
        1 if is_chain => Span::new(names[0].start(), names[1].start()),
        1 => Span::new(names[1].start(), names[2].start()),
        _ if is_chain && place + 1 < names.len() && code != Code::LoopEdge => return None,
        _ => Span::new(names[place - 1].end(), names[place].end()),
    };
    Some(Fix::replace("Remove the edge", span, "").safe_if(code == Code::RepeatedEdge))
}
