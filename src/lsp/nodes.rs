//! Finding and renaming a graph's nodes.

use gen_lsp_types as lsp;

use super::open::OpenFile;
use crate::diagnostic::Edit;
use crate::kinds::Site;
use crate::kinds::graph::DEFAULT_ROLES;
use crate::source::Span;
use crate::syntax::{self, Keyword, unquote};
use crate::words;

pub struct Node<'a> {
    site: Site<'a>,
    pub span: Span,
}

impl<'a> Node<'a> {
    pub fn at(file: &'a OpenFile, offset: usize) -> Option<Self> {
        let site = file.analysis().site(file.analysis().puzzle_at(offset)?);
        site.block.nodes().find(|span| span.touches(offset)).map(|span| Self { site, span })
    }

    fn mentions_of(&self, name: &str) -> impl Iterator<Item = Span> {
        self.site.block.nodes().filter(move |&span| unquote(&self.site.source.text()[span]) == name)
    }
}

pub fn references(file: &OpenFile, offset: usize) -> Option<Vec<lsp::Location>> {
    let node = Node::at(file, offset)?;
    let name = unquote(&file.source().text()[node.span]);
    Some(node.mentions_of(&name).map(|span| lsp::Location { uri: file.uri.clone(), range: file.range(span) }).collect())
}

pub fn first_mention(file: &OpenFile, offset: usize) -> Option<lsp::Location> {
    let node = Node::at(file, offset)?;
    let name = unquote(&file.source().text()[node.span]);
    Some(lsp::Location { uri: file.uri.clone(), range: file.range(node.mentions_of(&name).next()?) })
}

/// Keeps the game as it is: a node that has its role by default gets that role in writing.
pub fn rename(file: &OpenFile, offset: usize, new: &str) -> Result<Vec<Edit>, String> {
    let node = Node::at(file, offset).ok_or("only nodes can be renamed")?;
    let (block, old, new) = (node.site.block, unquote(&file.source().text()[node.span]), unquote(new.trim()));
    if new.is_empty() || new.contains(['\n', '\r']) {
        return Err("a node's name is some text on one line".into());
    } else if new != old && node.mentions_of(&new).next().is_some() {
        return Err(format!("there is already a node {}", words::quote(&new)));
    } else if block.garbled || block.statements.iter().any(|it| it.keyword.shapes_puzzle() && it.is_broken()) {
        return Err("mend this graph's syntax first: the node may be on a line that cannot be read".into());
    }
    let spelled = syntax::spell_node(&new);
    let mut edits = Vec::new();
    if block.kind.takes(Keyword::Hole)
        && DEFAULT_ROLES.iter().all(|&(role, _)| block.find(role).is_none())
        && DEFAULT_ROLES.iter().any(|&(_, name)| name == old)
        && new != old
    {
        let roles =
            DEFAULT_ROLES.map(|(role, name)| format!("{} {}", role.name(), if name == old { &spelled } else { name }));
        edits.push(node.site.prepend(&roles));
    }
    edits.extend(node.mentions_of(&old).map(|span| Edit::new(span, &spelled)));
    Ok(edits)
}
