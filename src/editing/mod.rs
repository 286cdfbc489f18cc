//! Changes that an author asks for by a click or a command, as the least edits of the text. Comments stay.
//!
//! They work on an unfinished puzzle too. Each gives its edits in order, or says why it cannot be made.

mod clues;
mod grid_editor;
mod listing;
mod nodes;
mod painting;
mod regions;
mod reshaping;
mod stamping;
mod stretching;
#[cfg(test)]
mod tests;
mod tidying;
mod toolbox;

pub use self::grid_editor::GridEditor;
pub use self::nodes::{NodeRole, add_node, join, remove_node, rename_node, toggle_role};
pub use self::painting::PORTALS;
pub use self::reshaping::Reshaping;
pub use self::tidying::tidied;

use crate::diagnostic::Edit;

pub type Outcome = Result<Vec<Edit>, String>;

fn in_order(mut edits: Vec<Edit>) -> Outcome {
    edits.sort_by_key(|edit| edit.span);
    Ok(edits)
}
