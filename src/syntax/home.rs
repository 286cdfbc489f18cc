//! The file that a genre stands in, and how a mistake there shows in the files that use it.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Elsewhere, ListedFile};
use crate::source::Span;
use crate::words;

#[derive(Clone, Debug, PartialEq)]
pub enum Home {
    ThisFile,
    Listed(Arc<ListedFile>),
    BuiltIn,
}

impl Home {
    /// Mistakes in its text, as the first of them is shown on the `name` after a `use`. There is at least one.
    pub fn moved(&self, mistakes: Vec<Diagnostic>, genre: Option<&str>, name: Span) -> Diagnostic {
        let first = &mistakes[0];
        let mut moved = Diagnostic { help: first.help.clone(), ..Diagnostic::new(first.code, name, &first.message) };
        let within = genre.map_or("a file of genres".into(), |genre| format!("the genre {}", words::quote(genre)));
        let Home::Listed(file) = self else { return moved.label(format!("this is in {within}")) };
        moved = moved.label(format!("this is in {within}, at {}", file.describe(first.span())));
        Diagnostic { elsewhere: Some(Elsewhere { file: file.clone(), mistakes }.into()), ..moved }
    }
}
