//! Edits of a graph: its nodes, its edges, and who or what stands where.

use super::listing::{list, relist, set};
use super::tidying::in_passes;
use super::{Outcome, in_order};
use crate::diagnostic::Edit;
use crate::kinds::Site;
use crate::kinds::graph::DEFAULT_ROLES;
use crate::source::Span;
use crate::syntax::{Keyword, Statement, Value, spell_node, unquote};
use crate::words;

/// A statement that names nodes, and whether it may name several.
#[derive(Clone, Copy)]
pub struct NodeRole {
    pub keyword: Keyword,
    pub is_list: bool,
}

impl NodeRole {
    pub const ALL: [NodeRole; 5] = [
        NodeRole { keyword: Keyword::Start, is_list: false },
        NodeRole { keyword: Keyword::Door, is_list: true },
        NodeRole { keyword: Keyword::Hole, is_list: true },
        NodeRole { keyword: Keyword::Mouse, is_list: false },
        NodeRole { keyword: Keyword::Cat, is_list: false },
    ];
}

fn names(site: Site<'_>, span: Span, name: &str) -> bool {
    unquote(site.text(span)) == name
}

/// After the graph's last line.
fn add_line(site: Site<'_>, line: String) -> Edit {
    let last = site.block.graph_lines().next_back();
    last.map_or_else(|| site.append(line.clone()), |last| site.insert_after(last.span, std::slice::from_ref(&line)))
}

fn check_new_name(site: Site<'_>, name: &str) -> Result<(), String> {
    if name.is_empty() || words::printable(name) != name {
        Err("a node's name is some text on one line".into())
    } else if site.mentions(name).next().is_some() {
        Err(format!("there is already a node {}", words::quote(name)))
    } else {
        Ok(())
    }
}

pub fn add_node(site: Site<'_>, name: &str) -> Outcome {
    check_new_name(site, name)?;
    Ok(vec![add_line(site, format!("node {}", spell_node(name)))])
}

/// Whether the nodes `0`, `1` and `2` have roles that no statement gives them.
fn has_default_roles(site: Site<'_>) -> bool {
    DEFAULT_ROLES.iter().all(|&(keyword, _)| site.block.kind.takes(keyword) && site.block.find(keyword).is_none())
}

fn has_default_nodes(site: Site<'_>) -> bool {
    DEFAULT_ROLES.iter().all(|&(_, node)| site.mentions(node).next().is_some())
}

/// Keeps the game as it is: a node that has its role by default gets that role in writing.
pub fn rename_node(site: Site<'_>, old: &str, new: &str) -> Outcome {
    let (block, spelled) = (site.block, spell_node(new));
    if new != old {
        check_new_name(site, new)?;
    }
    if block.garbled || block.statements.iter().any(|it| it.keyword.shapes_puzzle() && it.is_broken()) {
        return Err("mend this graph's syntax first: the node may be on a line that cannot be read".into());
    }
    let mut edits = Vec::from_iter(block.nodes().filter(|&it| names(site, it, old)).map(|it| Edit::new(it, &spelled)));
    if new != old && has_default_roles(site) && DEFAULT_ROLES.iter().any(|&(_, name)| name == old) {
        let line =
            |(role, name): (Keyword, &str)| format!("{} {}", role.name(), if name == old { &spelled } else { name });
        edits.push(site.prepend(&DEFAULT_ROLES.map(line)));
    }
    in_order(edits)
}

/// Its edges and roles go with it, and so does a `path` through it. Its neighbours stay.
pub fn remove_node(site: Site<'_>, name: &str) -> Outcome {
    Ok(in_passes(site, |site| {
        // The other two keep their roles, which they would have by default no longer.
        let is_default = DEFAULT_ROLES.iter().any(|&(_, node)| node == name);
        if is_default && has_default_roles(site) && has_default_nodes(site) {
            return vec![site.prepend(&DEFAULT_ROLES.map(|(role, node)| format!("{} {node}", role.name())))];
        }
        let is_named = |statement: &&Statement| statement.nodes().iter().any(|&span| names(site, span, name));
        let Some(statement) = site.block.statements.iter().find(is_named) else { return Vec::new() };
        let touches = |(ends, _): ([Span; 2], Span)| ends.iter().any(|&end| names(site, end, name));
        match statement.edges(site.source.text()).position(touches) {
            Some(number) => vec![remove_edge(site, statement, number, None)],
            None if statement.keyword == Keyword::Path => {
                vec![site.remove(statement)]
            }
            None => without(site, statement, name),
        }
    }))
}

fn without(site: Site<'_>, statement: &Statement, name: &str) -> Vec<Edit> {
    let item = |&span: &Span| (span, (!names(site, span, name)).then(|| site.text(span).into()));
    relist(site, statement, &Vec::from_iter(statement.names().iter().map(item)))
}

/// Joins two nodes or, if an edge leads from the one to the other, takes it out. One that goes both ways is made one-way
/// instead, if that is what is asked for.
pub fn join(site: Site<'_>, [from, to]: [&str; 2], is_one_way: bool) -> Outcome {
    if from == to {
        return Err("an edge joins two different nodes".into());
    } else if is_one_way && !site.block.kind.takes(Keyword::Links) {
        return Err("in a chase, every edge goes both ways".into());
    }
    let is_meant = |([one, other], link): ([Span; 2], Span)| {
        let may_be_reversed = !is_one_way || site.text(link) != "->";
        names(site, one, from) && names(site, other, to)
            || may_be_reversed && names(site, one, to) && names(site, other, from)
    };
    let edge = site.block.statements.iter().find_map(|it| Some((it, it.edges(site.source.text()).position(is_meant)?)));
    let new = format!("{} {} {}", spell_node(from), if is_one_way { "->" } else { "--" }, spell_node(to));
    let Some((statement, number)) = edge else { return Ok(vec![add_line(site, new)]) };
    let goes_both_ways = statement.edges(site.source.text()).nth(number).is_some_and(|(_, it)| site.text(it) != "->");
    Ok(vec![remove_edge(site, statement, number, (is_one_way && goes_both_ways).then_some(new))])
}

/// A node that loses its only mention is listed after `node`, so that it stays. A `successor` joins the same nodes, and
/// takes the edge's seconds.
fn remove_edge(site: Site<'_>, statement: &Statement, number: usize, successor: Option<String>) -> Edit {
    let (text, all) = (site.source.text(), statement.names());
    let (before, after) = all.split_at(number + 1);
    let seconds = &text[all[all.len() - 1].end()..statement.span.end()];
    let (mut lines, mut loose) = (Vec::new(), Vec::new());
    if matches!(statement.value, Value::Chain(_)) || all.len() == 2 {
        for piece in [before, after] {
            match piece {
                [first, .., last] => lines.push(format!("{}{seconds}", &text[first.to(*last)])),
                lone => loose.extend(lone),
            }
        }
    } else {
        let gone = match after {
            [this, next, ..] => Span::new(this.start(), next.start()),
            _ => Span::new(before[number].end(), after[0].end()),
        };
        lines.push([&text[statement.span.start()..gone.start()], &text[gone.end()..statement.span.end()]].concat());
        loose.push(after[0]);
    }
    loose.retain(|&span| successor.is_none() && site.mentions(&unquote(&text[span])).nth(1).is_none());
    lines.extend(successor.map(|edge| edge + seconds));
    if !loose.is_empty() {
        lines.push(format!("node {}", Vec::from_iter(loose.iter().map(|&span| &text[span])).join(", ")));
    }
    let gap = format!("{}{}", site.source.line_ending(), site.source.indent_at(statement.span.start()));
    let rewritten = Edit::least(text, statement.span, &lines.join(&gap)).filter(|_| !lines.is_empty());
    rewritten.unwrap_or_else(|| site.remove(statement))
}

/// Gives a node a role. One that several nodes may have is taken away again if the node has it.
pub fn toggle_role(site: Site<'_>, role: NodeRole, name: &str) -> Outcome {
    let (block, spelled) = (site.block, spell_node(name));
    if !block.kind.takes(role.keyword) {
        return Err(format!("a {} has no `{}`", block.kind.noun, role.keyword.name()));
    }
    if has_default_roles(site) && has_default_nodes(site) {
        // Stating one role ends the defaults, so the others are written out with it.
        let line = |(keyword, node): (Keyword, &str)| match keyword == role.keyword {
            true if role.is_list && node != name => format!("{} {node}, {spelled}", keyword.name()),
            true => format!("{} {spelled}", keyword.name()),
            false => format!("{} {node}", keyword.name()),
        };
        return Ok(vec![site.prepend(&DEFAULT_ROLES.map(line))]);
    } else if !role.is_list {
        return Ok(vec![set(site, role.keyword, &spelled)]);
    }
    let removals: Vec<Edit> = block.all(role.keyword).flat_map(|it| without(site, it, name)).collect();
    in_order(if removals.is_empty() { vec![list(site, role.keyword, &spelled)] } else { removals })
}
