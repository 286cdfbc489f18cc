//! Holds what `expect` says about placements against the answer.

use super::evidence::Evidence;
use super::{Knights, picture, wording};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Site;
use crate::kinds::routes::{Expect, despite, expect_instead, not_met};
use crate::model::{Cell, Pos};
use crate::settings::Settings;
use crate::source::Spanned;
use crate::syntax::{Keyword, Redrawing, Value};
use crate::words;

pub struct Review<'a> {
    pub puzzle: &'a Knights,
    pub evidence: &'a Evidence,
    pub site: Site<'a>,
}

impl Review<'_> {
    /// `unsolvable` is the warning that there is no placement, if there is none.
    pub fn run(&self, unsolvable: Option<Diagnostic>, settings: &Settings, out: &mut Diagnostics) {
        let site = self.site;
        // `expect 12 knights` alone also expects a placement. A garbled `expect` may well have been `expect no`.
        let implied = site.value(Keyword::ExpectKnights).map(|it| Spanned { value: Expect::Yes, span: it.span });
        let expect = if site.block.find(Keyword::ExpectPlacements).is_some() { site.expect() } else { implied };
        let verdict = match expect {
            Some(expect) => self.unmet(expect, unsolvable),
            None => unsolvable.filter(|_| !site.block.has_expect()),
        };
        let is_counted = expect.is_some_and(|expect| expect.value != Expect::Yes);
        let many = (settings.is_on(Code::ManyRoutes) && !is_counted).then(|| {
            self.show_both(Diagnostic::new(
                Code::ManyRoutes,
                site.block.header,
                "this puzzle has more than one solution",
            ))
        });
        [verdict, self.unmet_number(), many.flatten()]
            .into_iter()
            .flatten()
            .for_each(|diagnostic| out.push(diagnostic));
    }

    fn unmet(&self, expect: Spanned<Expect<'_>>, unsolvable: Option<Diagnostic>) -> Option<Diagnostic> {
        let Evidence { placement, rival, count, .. } = self.evidence;
        let expected = expect.value.phrase("placement");
        let unmet = |found: &str| not_met(expect.span, &expected, found);
        let found = match count.as_ref().map(words::number) {
            Some(count) if count == "1" => "there is only one".into(),
            Some(count) => format!("there are {count}"),
            None => "there is another".into(),
        };
        let diagnostic = match (expect.value, unsolvable) {
            (Expect::No, Some(_)) => return None,
            (_, Some(warning)) => despite(warning, unmet),
            (Expect::No, _) => unmet("there is one").help(format!("{} works", quoted(placement.as_ref()?))),
            (Expect::Unique, _) if rival.is_some() => self.offer_clues(self.show_both(unmet(&found))?),
            (Expect::Count(wanted), _) if count.as_ref()?.to_string() != wanted => {
                unmet(&found).help("mend the puzzle, or update the expectation")
            }
            _ => return None,
        };
        Some(diagnostic.fix([expect_instead(expect.span, &self.evidence.expectation()?)]))
    }

    fn show_both(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let both @ [one, other] = [&self.evidence.placement.as_ref()?[..], self.evidence.rival.as_ref()?];
        let only_in =
            |own: &[Pos], other: &[Pos]| own.iter().copied().find(|knight| other.binary_search(knight).is_err());
        let cell = only_in(one, other).or_else(|| only_in(other, one))?;
        let figure = picture::both(self.puzzle, both);
        let both =
            if figure.is_some() { "the two below".into() } else { format!("{} and {}", quoted(one), quoted(other)) };
        let diagnostic =
            Diagnostic { figure, ..diagnostic.help(format!("{both} both work; only one has a knight at {cell}")) };
        Some(diagnostic.also_each(self.site.cell(cell), "only one of two placements has a knight here"))
    }

    fn offer_clues(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some(fix) = giving(&self.evidence.clues, self.site) else { return diagnostic };
        diagnostic.help.iter_mut().for_each(|help| *help += &format!(". You could {}", fix.as_clause()));
        diagnostic.fix([fix])
    }

    fn unmet_number(&self) -> Option<Diagnostic> {
        let Spanned { value: Value::Count(wanted), span } = self.site.value(Keyword::ExpectKnights)? else {
            return None;
        };
        let unmet = |found: &str| not_met(span, &words::count(wanted, "knight"), found);
        if self.evidence.reason.is_some() && self.site.expect()?.value == Expect::No {
            return Some(unmet("there is no placement").help("this and `expect no` cannot both hold; remove one"));
        }
        let placement = self.evidence.placement.as_ref().filter(|_| self.puzzle.number.is_some())?;
        let value = words::plain_count(placement.len(), "knight");
        (placement.len().to_string() != *wanted).then(|| {
            unmet(&format!("the answer has {}", words::number(placement.len())))
                .help(format!("{} works", quoted(placement)))
                .fix([Fix::replace(format!("Change to `expect {value}`"), span, value)])
        })
    }
}

/// Gives these knights, if there are any.
pub fn giving(clues: &[Pos], site: Site<'_>) -> Option<Fix> {
    let knights = match clues.len() {
        0 => return None,
        1 => format!("a knight at {}", clues[0]),
        number => format!("{}: {}", words::count(number, "knight"), wording::spell(clues, 60)),
    };
    let edits = match site.block.drawing() {
        Some(drawing) => {
            let cells = clues.iter().map(|&pos| (pos, Cell::Knight.symbol().into())).collect();
            Redrawing { cells, ..Redrawing::default() }.of_drawing(drawing, site.source)
        }
        None => vec![site.append(format!("knight {}", wording::spell(clues, usize::MAX)))],
    };
    Some(site.leaving_one(Fix::new(format!("Give {knights}"), edits)))
}

fn quoted(placement: &[Pos]) -> String {
    if placement.is_empty() { "the empty board".into() } else { format!("`{}`", wording::spell(placement, 120)) }
}
