//! Tells which puzzle of a file's new text is which of its old.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Analysis;
use crate::kinds::Site;
use crate::source::Span;

/// What makes two puzzles of one kind the same puzzle, from the surest sign on.
const SIGNS: [fn(Site<'_>) -> Option<Span>; 3] = [
    |site| Some(site.block.span),
    |site| site.block.name,
    |site| Some(Span::new(site.block.header.end(), site.block.span.end())),
];

/// For each puzzle of `new`, its place in `old`. One that is in doubt has none, and so inherits nothing.
pub fn origins(old: &Analysis, new: &Analysis) -> Vec<Option<usize>> {
    let (mut origins, mut is_taken) = (vec![None; new.puzzles.len()], vec![false; old.puzzles.len()]);
    // The puzzles before and after the edit are settled first, so that one is not taken for its twin.
    let is_same = |&(before, now): &(usize, usize)| old.text_of(before) == new.text_of(now);
    let head = (0..old.puzzles.len()).zip(0..new.puzzles.len()).take_while(is_same).count();
    let tail = (head..old.puzzles.len()).rev().zip((head..new.puzzles.len()).rev()).take_while(is_same);
    for (before, now) in (0..head).zip(0..head).chain(tail) {
        (origins[now], is_taken[before]) = (Some(before), true);
    }
    for sign in SIGNS {
        let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
        for before in (0..old.puzzles.len()).filter(|&before| !is_taken[before]) {
            signed(old.site(before), sign)
                .into_iter()
                .for_each(|key| waiting.entry(key).or_default().push_back(before));
        }
        for (now, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = signed(new.site(now), sign).and_then(|key| waiting.get_mut(&key)?.pop_front());
            origin.iter().for_each(|&before| is_taken[before] = true);
        }
    }
    // Puzzles with no name are edited ones if just as many are left on each side.
    let unnamed = |analysis: &Analysis, place: usize| analysis.tree.blocks[place].name.is_none();
    let befores = Vec::from_iter((0..old.puzzles.len()).filter(|&before| !is_taken[before] && unnamed(old, before)));
    let nows = Vec::from_iter((0..new.puzzles.len()).filter(|&now| origins[now].is_none() && unnamed(new, now)));
    for (&before, &now) in befores.iter().zip(&nows).filter(|_| befores.len() == nows.len()) {
        origins[now] = (old.tree.blocks[before].kind.name == new.tree.blocks[now].kind.name).then_some(before);
    }
    origins
}

fn signed<'a>(site: Site<'a>, sign: fn(Site<'_>) -> Option<Span>) -> Option<(&'static str, &'a str)> {
    Some((site.block.kind.name, site.text(sign(site)?)))
}

impl Analysis {
    /// A puzzle's own text, from its header to its closing brace.
    pub fn text_of(&self, place: usize) -> &str {
        &self.source.text()[self.tree.blocks[place].span]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    #[test]
    fn a_puzzle_is_known_by_its_text_its_name_or_its_body_and_never_by_its_place() {
        let file = |boards: &[(&str, u8)]| {
            let board = |&(name, side): &(&str, u8)| format!("board {name} {{\n  goal ({side}, 1)\n}}\n");
            Analysis::new(Source::new(String::from_iter(boards.iter().map(board))))
        };
        let old = file(&[("", 1), ("a", 2), ("b", 3)]);
        assert_eq!(origins(&old, &file(&[("", 9), ("", 1), ("c", 3), ("a", 8)])), [None, Some(0), Some(2), Some(1)]);
        assert_eq!(origins(&old, &file(&[("", 9), ("c", 8)])), [Some(0), None]);
        assert_eq!(origins(&old, &file(&[("", 9), ("", 8)])), [None, None]);
    }
}
