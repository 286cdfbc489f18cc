//! Finding and renaming a graph's nodes.

use gen_lsp_types as lsp;

use super::open::OpenFile;
use crate::diagnostic::Edit;
use crate::editing;
use crate::kinds::Site;
use crate::source::Span;
use crate::syntax::unquote;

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

pub fn rename(file: &OpenFile, offset: usize, new: &str) -> Result<Vec<Edit>, String> {
    let node = Node::at(file, offset).ok_or("only a node, a genre, or a name that a rule defines can be renamed")?;
    editing::rename_node(node.site, &unquote(&file.source().text()[node.span]), &unquote(new.trim()))
}
