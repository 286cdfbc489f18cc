//! Nodes and edges just as another tool lists them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::interchange::{Unreadable, unclear};
use crate::source::Span;
use crate::syntax::{MAX_EDGES, MAX_NODES, too_many};

/// Many tools list an edge from both its ends.
pub const MOST_LISTED: usize = 2 * MAX_EDGES;
/// An edge has no more columns or attributes than this.
const MOST_PROPERTIES: usize = 64;

/// Which way the text shows an edge to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Unshown,
    Both,
    Forward,
    Back,
}

/// Values, by their place among the list's `properties`. A later one replaces an earlier, and an empty one is none.
pub type Values = Vec<(usize, Rc<str>)>;

pub struct ListedEdge {
    pub ends: [u32; 2],
    pub arrow: Arrow,
    pub values: Values,
    pub span: Span,
}

impl ListedEdge {
    pub fn value(&self, property: usize) -> Option<&str> {
        self.values.iter().rfind(|it| it.0 == property).map(|it| it.1.trim()).filter(|value| !value.is_empty())
    }
}

#[derive(Default)]
pub struct EdgeList {
    /// What it was read as.
    pub form: &'static str,
    /// Where what concerns the whole is reported.
    pub span: Span,
    pub names: Vec<String>,
    numbers: FxHashMap<String, u32>,
    /// The names of its other columns, or of its edges' attributes. A column with no name has its number.
    pub properties: Vec<String>,
    pub edges: Vec<ListedEdge>,
    pub passed_over: Vec<String>,
}

/// The one spelling of names that look the same: composed accents, plain spaces, and nothing of no width.
fn canonical(name: &str) -> String {
    let is_seen = |it: &char| !matches!(it, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}');
    name.chars().filter(is_seen).map(|it| if it.is_whitespace() && !it.is_control() { ' ' } else { it }).nfc().collect()
}

impl EdgeList {
    pub fn new(form: &'static str, span: Span) -> Self {
        Self { form, span, ..Self::default() }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).or_else(|| self.numbers.get(&canonical(name))).copied()
    }

    pub fn node(&mut self, written: &str, span: Span) -> Result<u32, Unreadable> {
        if let Some(number) = self.find(written) {
            return Ok(number);
        }
        let name = canonical(written);
        if self.names.len() == MAX_NODES {
            return Err(too_many(span, MAX_NODES, "node").into());
        } else if name.is_empty() {
            return Err(unclear(
                span,
                "a node's name is empty here",
                "an edge joins two nodes; name both, or remove it",
            ));
        } else if name.contains(char::is_control) {
            return Err(unclear(span, "a node's name has a line break or a control character in it", "rename it"));
        }
        self.numbers.insert(name.clone(), self.names.len() as u32);
        self.names.push(name);
        Ok(self.names.len() as u32 - 1)
    }

    /// The place of a property, which is added if it is new.
    pub fn property(&mut self, name: &str, span: Span) -> Result<usize, Unreadable> {
        match self.properties.iter().position(|it| it == name) {
            Some(place) => Ok(place),
            None if self.properties.len() == MOST_PROPERTIES => {
                let message = format!("these edges have more than {MOST_PROPERTIES} columns or attributes");
                Err(unclear(span, message, "remove those that are no weights"))
            }
            None => {
                self.properties.push(name.into());
                Ok(self.properties.len() - 1)
            }
        }
    }

    pub fn push(&mut self, edge: ListedEdge) -> Result<(), Unreadable> {
        if self.edges.len() == MOST_LISTED {
            return Err(too_many(edge.span, MAX_EDGES, "edge").into());
        }
        self.edges.push(edge);
        Ok(())
    }
}
