//! Holds what `expect` says about routes against the answer.

use super::evidence::Routes;
use super::rivals;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::{Site, Verdict};
use crate::model::Rules;
use crate::solve::Reason;
use crate::source::{Span, Spanned};
use crate::syntax::{Keyword, Value};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect<'a> {
    Yes,
    No,
    Unique,
    /// Two or more, in decimal.
    Count(&'a str),
}

impl Expect<'_> {
    /// What it asks for, where a solution is called this.
    pub fn phrase(self, solution: &str) -> String {
        match self {
            Expect::No => format!("no {solution}"),
            Expect::Unique => format!("exactly one {solution}"),
            Expect::Count(count) => words::count(count, solution),
            Expect::Yes => format!("a {solution}"),
        }
    }
}

impl<'a> Site<'a> {
    pub(in crate::kinds) fn expect(self) -> Option<Spanned<Expect<'a>>> {
        let Spanned { value, span } = self.value(Keyword::ExpectRoutes).or(self.value(Keyword::ExpectPlacements))?;
        let value = match value {
            Value::Word("no") => Expect::No,
            Value::Word("unique") => Expect::Unique,
            Value::Count(count) if count == "0" => Expect::No,
            Value::Count(count) if count == "1" => Expect::Unique,
            Value::Count(count) => Expect::Count(count),
            _ => Expect::Yes,
        };
        Some(Spanned { value, span })
    }

    /// A fix that leaves one solution also mends an `expect` that counts more.
    pub(in crate::kinds) fn leaving_one(self, fix: Fix) -> Fix {
        if !self.expect().is_some_and(|expect| matches!(expect.value, Expect::Count(_))) {
            return fix;
        }
        let keyword = self.block.find(Keyword::ExpectRoutes).map_or(Keyword::ExpectPlacements, |it| it.keyword);
        let edits = [fix.edits, vec![self.restate(keyword, "unique")]].concat();
        Fix::new(format!("{}, and write `expect unique`", fix.title), edits)
    }
}

/// A maze's or a board's answer, to be held against what the author wrote.
pub struct Review<'a> {
    pub rules: &'a Rules,
    pub routes: &'a Routes,
    pub site: Site<'a>,
}

impl Review<'_> {
    /// `unsolvable` is the warning for a door that can be reached, but not at the puzzle's time.
    /// `remedies` would leave one route.
    pub fn run(&self, unsolvable: Option<Diagnostic>, remedies: Vec<Fix>, out: &mut Diagnostics) {
        let (routes, site) = (self.routes, self.site);
        let stated = site.block.has_expect();
        let expects_none = site.expect().is_some_and(|expect| expect.value == Expect::No);
        // A garbled `expect` may well have been `expect no`.
        let silenced =
            expects_none || (stated && (self.expect().is_none() || routes.reason == Some(Reason::WalledOff)));
        if !silenced {
            for blockage in &routes.blockages {
                out.push_with(Code::UnreachableDoor, || blockage.diagnostic(self.rules, site));
            }
        }
        let diagnostic = if stated { self.unmet(unsolvable, remedies) } else { unsolvable };
        diagnostic.into_iter().chain(self.unmet_time()).for_each(|diagnostic| out.push(diagnostic));
    }

    fn unmet(&self, unsolvable: Option<Diagnostic>, remedies: Vec<Fix>) -> Option<Diagnostic> {
        let (routes, expect) = (self.routes, self.expect()?);
        let expected = expect.value.phrase("route");
        let unmet = |found: &str| not_met(expect.span, &expected, found);
        let update = |value: &str| match self
            .site
            .block
            .find(Keyword::ExpectRoutes)
            .or(self.site.block.find(Keyword::ExpectSeconds))
        {
            Some(stated) if stated.origin.is_some() => self.site.state(Keyword::ExpectRoutes, value),
            _ => Some(expect_instead(expect.span, value)),
        };
        let count = routes.count.as_ref().map(ToString::to_string);
        let diagnostic = match (routes.verdict(), expect.value, count.as_deref()) {
            (Verdict::No, Expect::No, _) | (Verdict::Yes, Expect::Yes, _) | (Verdict::Unknown, ..) => return None,
            (Verdict::No, ..) => self.why_not(unsolvable, unmet)?,
            (_, Expect::No, _) => {
                return Some(
                    unmet("there is one")
                        .help(format!("{} works", rivals::quoted(self.rules, routes.route.as_ref()?)))
                        .fix(update("yes")),
                );
            }
            (_, Expect::Unique, _) if routes.rival.is_some() => {
                let found = count
                    .as_ref()
                    .map_or("there is another".into(), |count| format!("there are {}", words::number(count)));
                let mut diagnostic = self.show_both(unmet(&found))?;
                let ways: Vec<String> = remedies.iter().map(Fix::as_clause).collect();
                if let Some(help) = diagnostic.help.as_mut().filter(|_| !ways.is_empty()) {
                    *help += &format!(". You could {}", ways.join("; or "));
                }
                diagnostic.fix(remedies)
            }
            (_, Expect::Unique, Some(count)) if count != "1" => {
                unmet(&format!("there are {}", words::number(count))).help("mend the puzzle, or update the expectation")
            }
            (_, Expect::Count(wanted), Some(count)) if wanted != count => {
                let found = if count == "1" {
                    "there is only one".into()
                } else {
                    format!("there are {}", words::number(count))
                };
                unmet(&found).help("mend the puzzle, or update the expectation")
            }
            (_, Expect::Count(_), None) if routes.are_endless => unmet("there are endlessly many")
                .help("a route can go round moves that cost nothing; give those a `cost`, or update the expectation"),
            _ => return None,
        };
        Some(diagnostic.fix(update(&routes.expectation()?)))
    }

    /// The error carries the reason that a warning would otherwise have given.
    fn why_not(&self, unsolvable: Option<Diagnostic>, unmet: impl Fn(&str) -> Diagnostic) -> Option<Diagnostic> {
        let Some(warning) = unsolvable else {
            let mut diagnostic = unmet("no route reaches a door");
            let nearest = self.routes.blockages.iter().min_by_key(|blockage| {
                blockage.obstacles.as_ref().map(Vec::len).filter(|&count| count > 0).unwrap_or(usize::MAX)
            });
            if let Some(blockage) = nearest {
                diagnostic = diagnostic.also(
                    self.site.place(self.rules, blockage.target).unwrap_or(self.site.block.header),
                    "this cannot be reached",
                );
                diagnostic = blockage.explain(diagnostic, self.rules, self.site);
            }
            return Some(diagnostic);
        };
        Some(despite(warning, unmet))
    }

    /// For a puzzle that should have one solution, and has more, though no `expect` says so. `remedies` would leave one.
    pub fn warn_of_others(&self, remedies: &[Fix], out: &mut Diagnostics) {
        let (site, count) = (self.site, self.routes.count.as_ref());
        let solutions = count.map_or("more than one solution".into(), |count| words::brief_count(count, "solution"));
        let diagnostic = Diagnostic::new(Code::NotUnique, site.block.header, format!("this puzzle has {solutions}"));
        let Some(mut diagnostic) = self.show_both(diagnostic.label("a reader will expect one")) else { return };
        diagnostic.help.iter_mut().for_each(|help| *help += ". Add a clue or, if you mean it, `expect yes`");
        out.push(diagnostic.fix(remedies.iter().cloned().chain(site.state(Keyword::ExpectRoutes, "yes"))));
    }

    /// Adds the two routes that the answer has, and where they part.
    pub fn show_both(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let routes = [self.routes.route.as_ref()?, self.routes.rival.as_ref()?];
        Some(rivals::show_both(diagnostic, self.rules, routes, self.site))
    }

    /// `expect 12 seconds` alone also expects a route.
    fn expect(&self) -> Option<Spanned<Expect<'_>>> {
        let seconds =
            || self.site.value(Keyword::ExpectSeconds).map(|it| Spanned { value: Expect::Yes, span: it.span });
        if self.site.block.find(Keyword::ExpectRoutes).is_some() { self.site.expect() } else { seconds() }
    }

    fn unmet_time(&self) -> Option<Diagnostic> {
        let Spanned { value: Value::Count(wanted), span } = self.site.value(Keyword::ExpectSeconds)? else {
            return None;
        };
        if self.routes.verdict() == Verdict::No && self.expect()?.value == Expect::No {
            let diagnostic = not_met(span, &words::count(wanted, "second"), "there is no route");
            return Some(diagnostic.help("this and `expect no` cannot both hold; remove one"));
        }
        let route = self.routes.route.as_ref()?;
        let taken = words::count(route.seconds(), "second");
        (route.seconds().to_string() != *wanted).then(|| {
            let value = words::plain_count(route.seconds(), "second");
            not_met(span, &words::count(wanted, "second"), &format!("the answer takes {taken}"))
                .help(format!("{} works", rivals::quoted(self.rules, route)))
                .fix([Fix::new(
                    format!("Change to `expect {value}`"),
                    vec![self.site.restate(Keyword::ExpectSeconds, &value)],
                )])
        })
    }
}

pub fn not_met(span: Span, expected: &str, found: &str) -> Diagnostic {
    Diagnostic::new(Code::UnmetExpectation, span, format!("expected {expected}, but {found}")).label("not met")
}

/// The error for an `expect` that is not met, with all that the warning of no solution would have said.
pub fn despite(warning: Diagnostic, unmet: impl Fn(&str) -> Diagnostic) -> Diagnostic {
    let related = [warning.primary].into_iter().chain(warning.related).collect();
    Diagnostic { related, help: warning.help, figure: warning.figure, fixes: warning.fixes, ..unmet(&warning.message) }
}

pub fn expect_instead(span: Span, value: &str) -> Fix {
    Fix::replace(format!("Change to {}", words::quote(&format!("expect {value}"))), span, value)
}
