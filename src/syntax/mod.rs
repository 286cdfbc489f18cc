//! Text to a tree with spans, and back to text in one layout. The only user of pest; knows nothing of what a puzzle means.

mod drawing;
mod format;
mod graph_limits;
mod grid;
mod legend;
mod line;
mod misfits;
mod mistakes;
mod outline;
mod parse;
mod redraw;
mod statements;
mod strays;
mod table;
mod tree;
mod value;

pub use format::format;
pub use graph_limits::{MAX_EDGES, MAX_NODES, too_many};
pub use grid::{read_rows, remove_displaced_floor};
pub use outline::{Class, Part, outline};
pub use parse::parse;
pub use redraw::{Redrawing, rows_of};
#[cfg(test)]
pub use statements::Times;
pub use statements::{Form, Keyword, Kind};
pub use strays::null_character;
pub use table::{Style, Table};
pub use tree::{Block, FIRST_HELP, Statement, Tree, Value, unquote};

/// A node's name as source text.
pub fn spell_node(name: &str) -> String {
    let mut words = Keyword::ALL.iter().filter(|keyword| keyword.names_nodes()).flat_map(|keyword| keyword.choices());
    if words.any(|word| word.eq_ignore_ascii_case(name)) {
        format!("\"{name}\"")
    } else {
        line::spell(line::Rule::word, name)
    }
}

/// A puzzle's name as source text.
pub fn spell_title(name: &str) -> String {
    line::spell(line::Rule::title, name)
}
