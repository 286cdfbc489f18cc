//! What must hold for any text at all. Property tests and the fuzz targets both check these.

use std::sync::Arc;

use super::{Analysis, Answers};
use crate::budget::Budget;
use crate::diagnostic::{self, Code, Diagnostic};
use crate::puzzles::{Answer, Asks};
use crate::settings::Settings;
use crate::source::{Source, is_blank};
use crate::syntax;

/// Solves on an allowance of steps, so that no text takes long and every run is alike.
pub fn solved(analysis: &Analysis) -> (Answers, Vec<Diagnostic>) {
    let answers = analysis.puzzles.iter().map(|puzzle| {
        let Some(puzzle) = puzzle else { return Some(Arc::new(Answer::invalid())) };
        let budget = Budget::unlimited();
        let is_small = puzzle.size().is_none_or(|(height, width)| height * width < 10_000);
        is_small.then(|| budget.extra(300_000, || Ok(puzzle.solve(Asks::default(), &budget)))).flatten().map(Arc::new)
    });
    let answers = answers.collect();
    let diagnostics = analysis.diagnostics(&answers, &Settings::default(), Vec::new());
    (answers, diagnostics)
}

fn meanings(analysis: &Analysis) -> Vec<(String, Option<Vec<u8>>)> {
    analysis
        .puzzles
        .iter()
        .enumerate()
        .map(|(place, puzzle)| (analysis.name(place), puzzle.as_ref().map(|it| it.meaning())))
        .collect()
}

pub fn formatting_settles_and_keeps_everything(analysis: &Analysis) {
    let formatted = Analysis::new(Source::verbatim(syntax::format(&analysis.source, &analysis.tree)));
    let (before, after) = (analysis.source.text(), formatted.source.text());
    assert_eq!(syntax::format(&formatted.source, &formatted.tree), after, "formatting {before:?} does not settle");
    let marks = |text: &str| text.replace(is_blank, "").to_ascii_lowercase();
    assert_eq!(marks(before), marks(after));
    assert!(meanings(analysis) == meanings(&formatted), "formatting {before:?} changes a puzzle");
    let codes = |analysis: &Analysis| analysis.cheap.iter().map(|found| found.code).collect::<Vec<_>>();
    assert_eq!(codes(analysis), codes(&formatted), "formatting {before:?} changes the diagnostics");
}

/// A fix may uncover another mistake, but never leaves its own where it was. A safe one changes no sound puzzle.
pub fn each_fix_removes_its_diagnostic(analysis: &Analysis, diagnostics: &[Diagnostic]) {
    let text = analysis.source.text();
    for (found, fix) in diagnostics.iter().flat_map(|found| found.fixes.iter().map(move |fix| (found, fix))).take(12) {
        let fixed = Analysis::new(Source::verbatim(diagnostic::apply(text, &fix.edits)));
        let alike = |diagnostics: &[Diagnostic]| {
            diagnostics.iter().filter(|it| (it.code, &it.message) == (found.code, &found.message)).count()
        };
        let after = solved(&fixed).1;
        // Mending the syntax can bring into view lines that were passed over, with mistakes of their own.
        let stays = |other: &Diagnostic| {
            (other.code, &other.message, other.span()) == (found.code, &found.message, found.span())
        };
        let is_gone = alike(&after) < alike(diagnostics) || (found.code == Code::Syntax && !after.iter().any(stays));
        assert!(is_gone, "{:?} leaves {:?} in {text:?}", fix.title, found.message);
        let mut pairs = meanings(analysis).into_iter().zip(meanings(&fixed));
        assert!(
            !fix.safe || pairs.all(|((_, old), (_, new))| old.is_none() || old == new),
            "{:?} changes {text:?}",
            fix.title
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::routes::brute::seeded;

    const SOUND: &str = "// note\nmaze a {\n  time 5\n  expect 3 routes\n  knight (0, 5)\n  route DDRRR\n  grid {\n    S.X.\n    ..X. // row\n    ...D\n  }\n}\n\
        board \"b c\" {\n  goal (4, 4)\n  knight (1, 2)\n  expect yes\n}\ngraph {\n  hole 0\n  mouse 1\n  cat 2\n  0 -- 1, 2\n  1 -- 2 -- 3\n  expect mouse\n}\n";
    const SLIPS: [&str; 22] = [
        "", "", "", " ", "\t", "\n", "\n\n", "X", "S", "D", "0", "1", "7", "。", "，", "{", "}", "//", "\"", "--",
        ", 1", "x",
    ];

    fn mistyped() -> impl Strategy<Value = String> {
        prop::collection::vec((0..SOUND.len(), 0..3usize, prop::sample::select(&SLIPS[..])), 0..4).prop_map(|slips| {
            let mut characters: Vec<char> = SOUND.chars().collect();
            for (at, removed, inserted) in slips {
                let at = at.min(characters.len() - removed);
                characters.splice(at..at + removed, inserted.chars());
            }
            characters.into_iter().collect()
        })
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn formatting_settles_and_keeps_every_answer(text in mistyped()) {
            formatting_settles_and_keeps_everything(&Analysis::new(Source::new(text)));
        }

        #[test]
        fn fixes_remove_their_diagnostics(text in mistyped()) {
            let analysis = Analysis::new(Source::new(text));
            each_fix_removes_its_diagnostic(&analysis, &solved(&analysis).1);
        }
    }
}
