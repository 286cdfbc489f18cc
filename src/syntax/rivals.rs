//! Two genres that a block uses side by side, and that claim the same names or characters.

use rustc_hash::FxHashMap;

use super::tree::{Block, Origin, Statement};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::graph::{Unmetered, reachable};
use crate::rules::Declaration;
use crate::words::{self, quote};

const MOST_NAMED: usize = 6;

/// Their text is in another file, so all that they share is one mistake, on the `use` line.
pub fn refuse(block: &mut Block, out: &mut Diagnostics) {
    if let Some(diagnostic) = find(block) {
        out.push(diagnostic);
        (block.inheritance, block.lacks_genre, block.broken) = (None, true, true);
    }
}

fn find(block: &Block) -> Option<Diagnostic> {
    let uses = &block.inheritance.as_ref()?.uses;
    let (mut owners, mut shared) = (FxHashMap::<(bool, String), (&Statement, &Origin)>::default(), Vec::new());
    for (statement, declaration) in block.declarations() {
        let (Some(origin), Some(name)) = (statement.origin.as_deref(), declaration.name()) else { continue };
        let character = if let Declaration::Mark { character, .. } = declaration { Some(character) } else { None };
        for claim in [(false, name.text.clone())].into_iter().chain(character.map(|it| (true, it.to_string()))) {
            let first = *owners.entry(claim.clone()).or_insert((statement, origin));
            if first.1.block != origin.block && !origin.is_in_this_file {
                shared.push((claim, first, (statement, origin)));
            }
        }
    }
    let &(_, (first, one), (second, other)) = shared.first()?;
    // A genre that clashes with one that it uses has a mistake of its own.
    let Ok(is_used) = reachable(uses.len(), [other.block], Unmetered, |_| 0, |it| uses[it].iter().copied());
    if is_used[one.block] {
        return None;
    }
    shared.retain(|(_, earlier, later)| (earlier.1.block, later.1.block) == (one.block, other.block));
    shared.sort_by_key(|((is_character, _), ..)| *is_character);
    let named = shared.iter().take(MOST_NAMED).map(|((_, claim), ..)| quote(claim));
    let claims = words::list(named.chain((shared.len() > MOST_NAMED).then(|| "more".into())), "and");
    let message = format!("{} and {} both define {claims}", quote(&one.original.genre), quote(&other.original.genre));
    let diagnostic = Diagnostic::new(Code::BadDefinition, second.span, message)
        .help("use one of them, and write out the other's rules with names and characters of your own");
    Some(if first.span == second.span { diagnostic } else { diagnostic.also(first.span, "the first") })
}
