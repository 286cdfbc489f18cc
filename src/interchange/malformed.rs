//! Why another tool's text is not read.

use crate::diagnostic::Diagnostic;

/// All that is wrong with the first case that cannot be read.
pub struct Malformed(pub Vec<Diagnostic>);

impl From<Diagnostic> for Malformed {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Box<Diagnostic>> for Malformed {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        (*diagnostic).into()
    }
}
