//! All that the page shows of the puzzle in hand, as data. The page sets every word of it as text.

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::gestures;
use super::messages::{Host, Look};
use super::picture::Picture;
use super::subject::{Subject, digest, fix_id};
use crate::diagnostic::{Diagnostic, Fix};
use crate::kinds::{self, Answer, Asks, Puzzle, Site};
use crate::model::{Cell, Numbers};
use crate::syntax::Keyword;
use crate::words::{self, printable};

const MOST_LISTED: usize = 2000;
const MOST_LINES: usize = 600;

pub fn of(subject: &mut Subject, look: Look, host: Host) -> Value {
    let drawn = subject.pictures(look);
    let is_too_large = drawn.is_none() && subject.puzzle().is_some();
    if drawn.is_some() || is_too_large {
        subject.last_good = drawn.as_ref().map(|(_, pictures)| pictures.clone()).unwrap_or_default();
    }
    let (analysis, site, picture) = (subject.analysis(), subject.site(), subject.last_good.first());
    let (puzzle, study) = (subject.puzzle(), subject.study());
    let puzzle = puzzle.as_ref();
    let name = |place| printable(&words::clip(&analysis.name(place), 60));
    let listed = 0..analysis.puzzles.len().min(MOST_LISTED.max(subject.place + 1));
    let count = |count: &BigUint| Some(words::brief_count(count, kinds::descriptor(site?.block.kind).solution));
    let before = subject.count_before.as_ref().filter(|&before| subject.count().is_some_and(|now| now != before));
    json!({
        "subject": subject.number,
        "revision": digest(analysis.source.text()).to_string(),
        "file": subject.snapshot.file,
        "path": printable(&subject.snapshot.report.path),
        "files": subject.snapshot.files,
        "puzzles": Vec::from_iter(listed.map(name)),
        "place": subject.place,
        "question": puzzle.map(|puzzle| printable(&puzzle.brief().in_full())),
        "grade": study.and_then(|study| study.rating.as_ref()).map(|it| format!("{}: {}", it.grade.name(), it.reason)),
        "steps": study.and_then(|study| study.lesson.as_ref()).map(|lesson| lesson.steps.len()),
        "answer": puzzle.zip(subject.answer()).map(|(puzzle, answer)| told(puzzle.as_ref(), answer)),
        "isSound": puzzle.is_some(),
        "isStudying": subject.studying.as_ref().is_some_and(|studying| !studying.is_done),
        "count": subject.count().and_then(count),
        "countBefore": before.and_then(count).and_then(|it| Some(it.rsplit_once(' ')?.0.to_owned())),
        "hasSeveral": study.is_some_and(|study| study.pair.is_some()),
        "look": match drawn.as_ref().map(|(look, _)| look) {
            Some(Look::Puzzle) | None => "puzzle",
            Some(Look::Solution) => "solution",
            Some(Look::Shared) => "shared",
            Some(Look::Pair) => "pair",
        },
        "pictures": subject.last_good,
        "isStale": drawn.is_none() && picture.is_some(),
        "isTooLarge": is_too_large,
        "tools": site.zip(subject.scene.as_ref()).map(|(site, scene)| gestures::tools(site, scene)).unwrap_or_default(),
        "nextNumber": next_number(subject),
        "diagnostics": Vec::from_iter(subject.diagnostics().map(|found| problem(found, subject, picture))),
        "remedies": offers(&subject.remedies()),
        "source": site.filter(|_| host == Host::Watcher).map(source),
    })
}

pub fn told(puzzle: &dyn Puzzle, answer: &Answer) -> Value {
    let account = puzzle.summary(answer, Asks::default()).and_then(|summary| summary.account);
    json!({
        "verdict": answer.verdict.name(),
        "account": account.or_else(|| puzzle.progress(answer)).map(|account| printable(&account)),
        "gist": printable(&puzzle.gist(answer)),
    })
}

/// The least that is free, where no number may stand twice.
fn next_number(subject: &Subject) -> Option<u32> {
    let (grid, meaning) = (subject.scene.as_ref()?.grid()?, subject.site()?.word(Keyword::Numbers));
    let numbers: Vec<u32> = grid.places_of(Cell::Number).map(|place| grid.label(place)).collect();
    let is_unique = matches!(meaning.and_then(Numbers::from_word), None | Some(Numbers::Order | Numbers::Steps));
    (1..).find(|number| !numbers.contains(number)).filter(|_| is_unique)
}

fn offers(fixes: &[Fix]) -> Vec<Value> {
    fixes.iter().map(|fix| json!({ "id": fix_id(fix), "title": printable(&fix.title) })).collect()
}

fn problem(found: &Diagnostic, subject: &Subject, picture: Option<&Picture>) -> Value {
    let labels = [&found.primary].into_iter().chain(&found.related).take(100);
    let places =
        |(picture, site): (&Picture, Site<'_>)| Vec::from_iter(labels.flat_map(|it| picture.places_in(it.span, site)));
    json!({
        "severity": found.severity.name(),
        "code": found.code.name(),
        "explanation": found.code.entry().explanation,
        "message": printable(&found.message),
        // The page shows what a figure would, and its fixes say the rest.
        "help": found.help.as_ref().filter(|_| found.figure.is_none()).map(|help| printable(help)),
        "line": subject.analysis().source.line_of(found.span().start()) + 1,
        "places": picture.zip(subject.site()).map(places).unwrap_or_default(),
        "fixes": offers(&found.fixes),
    })
}

fn source(site: Site<'_>) -> Value {
    let [first, last] = [site.block.span.start(), site.block.span.end()].map(|offset| site.source.line_of(offset));
    let line = |number| printable(&words::clip(site.text(site.source.line(number)), 1200));
    json!({ "firstLine": first + 1, "lines": Vec::from_iter((first..=last).take(MOST_LINES).map(line)) })
}
