//! `allow` statements: what they silence, and those that silence nothing.

use rustc_hash::FxHashSet;

use super::{Analysis, Answers};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Verdict;
use crate::settings::Settings;
use crate::source::Span;
use crate::syntax::{Keyword, Statement};
use crate::words;

/// A puzzle, or `None` for the whole file.
type Scope = Option<usize>;

/// These depend on the machine or on which files are checked together, so their absence proves nothing.
const UNPREDICTABLE: [Code; 4] = [Code::Undecided, Code::DuplicatePuzzle, Code::JudgeLimits, Code::UnusedAllow];

/// Drops the diagnostics that are allowed, and adds those about `allow` itself.
pub fn apply(analysis: &Analysis, answers: &Answers, settings: &Settings, diagnostics: &mut Vec<Diagnostic>) {
    let in_blocks = analysis
        .tree
        .blocks
        .iter()
        .enumerate()
        .flat_map(|(place, block)| block.all(Keyword::Allow).map(move |it| (Some(place), it)));
    let statements: Vec<(Scope, &Statement)> = analysis
        .tree
        .statements
        .iter()
        .filter(|it| it.keyword == Keyword::Allow)
        .map(|it| (None, it))
        .chain(in_blocks)
        .collect();
    if statements.is_empty() {
        return;
    }
    let text = analysis.source.text();
    let entries = || {
        statements
            .iter()
            .flat_map(|&(scope, statement)| (0..statement.names().len()).map(move |place| (scope, statement, place)))
    };
    // A genre's `allow` is for whichever of its puzzles need it.
    let own_entries = || entries().filter(|entry| entry.1.origin.is_none());
    let code_of = |statement: &Statement, place: usize| Code::from_name(statement.item(place, text));
    let allowed: FxHashSet<(Scope, Code)> =
        entries().filter_map(|(scope, statement, place)| Some((scope, code_of(statement, place)?))).collect();
    let mut used = FxHashSet::default();
    let silence = |diagnostics: &mut Vec<Diagnostic>, used: &mut FxHashSet<(Scope, Code)>| {
        diagnostics.retain(|found| {
            let keys = [None, analysis.puzzle_at(found.span().start())].map(|scope| (scope, found.code));
            let allowing = keys.into_iter().filter(|key| found.code.is_lint() && allowed.contains(key));
            allowing.map(|key| used.insert(key)).count() == 0
        });
    };

    let mut out = Diagnostics::default();
    for (_, statement, place) in own_entries().filter(|&(_, statement, place)| code_of(statement, place).is_none()) {
        out.push_with(Code::UnknownAllow, || unknown(statement.names()[place], text));
    }
    diagnostics.extend(out.into_sorted());
    silence(diagnostics, &mut used);

    let is_settled = |place: usize| {
        answers[place]
            .as_ref()
            .is_some_and(|it| !matches!(it.verdict, Verdict::Invalid | Verdict::Unknown) && it.undecided.is_none())
    };
    let all_settled = (0..answers.len()).all(is_settled);
    let mut out = Diagnostics::default();
    for (scope, statement, place) in own_entries() {
        let Some(code) =
            code_of(statement, place).filter(|code| !UNPREDICTABLE.contains(code) && !used.contains(&(scope, *code)))
        else {
            continue;
        };
        if !code.is_lint() || (settings.is_on(code) && scope.map_or(all_settled, is_settled)) {
            out.push_with(Code::UnusedAllow, || unused(analysis, statement, place, code));
        }
    }
    let mut unused = out.into_sorted();
    silence(&mut unused, &mut used);
    diagnostics.extend(unused);
}

fn unknown(name: Span, text: &str) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(Code::UnknownAllow, name, format!("there is no code {}", words::quote(&text[name])));
    match Code::closest(&text[name]) {
        Some(near) => diagnostic.suggest(near),
        None => diagnostic.help("`maze explain` lists the codes"),
    }
}

fn unused(analysis: &Analysis, statement: &Statement, place: usize, code: Code) -> Diagnostic {
    let names = statement.names();
    let removed = match place {
        _ if names.len() == 1 => analysis.source.line_if_alone(statement.span),
        0 => Span::new(names[0].start(), names[1].start()),
        _ => Span::new(names[place - 1].end(), names[place].end()),
    };
    let why = if code.is_lint() { "nothing here has this code" } else { "an error cannot be silenced" };
    Diagnostic::new(Code::UnusedAllow, names[place], format!("`allow {}` silences nothing", code.name()))
        .label(why)
        .help("remove it, so that it cannot hide a later mistake")
        .fix([Fix::replace("Remove it", removed, "").safe_if(true)])
}
