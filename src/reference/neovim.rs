//! The words and cells in Neovim's syntax file.

use super::vocabulary::{self, Rest};
use crate::model::Cell;

pub fn definitions() -> String {
    let lists = [
        ("kinds", vocabulary::kind_names()),
        ("keywords", vocabulary::all_keywords()),
        ("before_values", vocabulary::keywords_before(Rest::Values)),
        ("before_nodes", vocabulary::keywords_before(Rest::Nodes)),
        ("before_letters", vocabulary::keywords_before(Rest::Letters)),
        ("before_codes", vocabulary::keywords_before(Rest::Codes)),
        ("before_text", vocabulary::keywords_before(Rest::Text)),
        ("before_places", vocabulary::keywords_before(Rest::Places)),
        ("before_marks", vocabulary::keywords_before(Rest::Marks)),
        ("before_genres", vocabulary::keywords_before(Rest::Genres)),
        ("before_mark", vocabulary::keywords_before(Rest::Mark)),
        ("before_palette", vocabulary::keywords_before(Rest::Palette)),
        ("before_expression", vocabulary::keywords_before(Rest::Expression)),
        ("connecting", vocabulary::CONNECTING.into()),
        ("functions", vocabulary::functions()),
        ("constants", vocabulary::constants()),
        ("properties", vocabulary::properties()),
        ("place_choices", vocabulary::choices_among_places()),
        ("choices", vocabulary::choices()),
        ("nouns", vocabulary::nouns()),
    ];
    let group = |cell: Cell| format!("maze{}{}", cell.row().name[..1].to_uppercase(), &cell.row().name[1..]);
    let cell = |cell: Cell| format!("  \\ ['{}', '{}'],\n", group(cell), vocabulary::class(cell));
    let lists: String = lists.iter().map(|(name, words)| format!("let s:{name} = '{words}'\n")).collect();
    format!("{lists}let s:cells = [\n{}  \\ ]\n", vocabulary::drawn_cells().map(cell).collect::<String>())
}
