//! Why another tool's text is not read.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// The one reason why a drawing or a graph is not read.
pub type Unreadable = Box<Diagnostic>;

/// For a text that has two readings, or none.
pub fn unclear(span: Span, message: impl Into<String>, help: impl Into<String>) -> Unreadable {
    Diagnostic::new(Code::UnclearDrawing, span, message).help(help).into()
}

/// All that is wrong with the first case that cannot be read.
pub struct Malformed(pub Vec<Diagnostic>);

impl From<Diagnostic> for Malformed {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Unreadable> for Malformed {
    fn from(diagnostic: Unreadable) -> Self {
        (*diagnostic).into()
    }
}
