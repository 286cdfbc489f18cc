//! The names that fit a place in an expression. Its line may not parse yet, so only the parts that matter are read.

use gen_lsp_types::CompletionItemKind as ItemKind;

use super::Offer;
use crate::kinds::Site;
use crate::lsp::hover::authored;
use crate::rules::{Declaration, Glossary, Moment, Need, Owner, Type, Word};
use crate::source::{Span, is_blank};
use crate::syntax::{self, Keyword};

/// Past these, a line or a block is no longer something that a person types.
const MOST_TOKENS: usize = 2000;
const MOST_DEFINITIONS: usize = 200;
const CONNECTING: [&str; 7] = ["and", "or", "if", "else", "in", "not", "for"];

/// `value` is the line after its `keyword`, and `typing` the start of a name in it.
pub fn offers(site: Site<'_>, keyword: &str, value: Span, typing: Span) -> Vec<Offer> {
    let (text, glossary) = (site.source.text(), site.block.glossary());
    let tokens = tokens(value, text);
    let cursor = tokens.partition_point(|token| token.end() <= typing.start());
    let line = HalfTyped { text, tokens, cursor, glossary };
    let said = |wanted: Keyword| keyword.eq_ignore_ascii_case(wanted.name());
    let has_passed = |sign: &str| (0..cursor).any(|place| line.word(place) == sign);
    let previous = cursor.checked_sub(1).map_or("", |place| line.word(place));
    let moment = match () {
        _ if said(Keyword::Let) => None,
        _ if said(Keyword::Keep) => Some(Moment::Start),
        _ if Keyword::spelled(keyword).any(Keyword::is_line_of_move) => Some(Moment::Move),
        _ => Some(Moment::End),
    };
    if said(Keyword::Show) || said(Keyword::Set) && cursor == 0 {
        return named_by_statement(site, &line.glossary, cursor, value);
    }
    let is_naming = [Keyword::Let, Keyword::Keep, Keyword::Set].into_iter().any(said) && !has_passed("=");
    if previous == "for" || is_naming || text[typing].starts_with(char::is_numeric) {
        return Vec::new();
    } else if ends_value(previous) {
        let is_variable = cursor.checked_sub(2).is_some_and(|place| line.word(place) == "for");
        let fits = |word: &&str| match *word {
            _ if is_variable => *word == "in",
            "for" => line.opening(cursor).is_some(),
            "else" => has_passed("if"),
            _ => true,
        };
        return CONNECTING.into_iter().filter(fits).map(|word| Offer::value(word, ItemKind::Keyword)).collect();
    }
    let variables = line.variables(said(Keyword::Let));
    let is_about_region = said(Keyword::Each) && line.word(0) == "region" && line.word(1) == ":";
    let has_cell =
        previous == "." || [Keyword::Let, Keyword::Each, Keyword::Shade].into_iter().any(said) && !is_about_region;
    let owners: &[Owner] = match (previous == ".").then(|| line.owner(&variables)) {
        None if has_cell => &[Owner::Alone, Owner::OverLoop, Owner::OfCell],
        None => &[Owner::Alone, Owner::OverLoop],
        Some(Some(Type::Cell)) => &[Owner::OfCell],
        Some(Some(Type::Direction)) => &[Owner::OfDirection],
        Some(Some(_)) => return Vec::new(),
        Some(None) => &[Owner::OfCell, Owner::OfDirection],
    };
    let mut found: Vec<(Offer, Option<Type>)> = Vec::new();
    if previous != "." {
        found.extend(variables.iter().rev().map(|&(name, result)| (Offer::value(name, ItemKind::Variable), result)));
    }
    if owners != [Owner::OfDirection] {
        found.extend(definitions(site, &line.glossary, has_cell, value));
    }
    let starts_rule = said(Keyword::Each) && cursor == 0;
    let each_move = || Offer { snippet: Some("move {\n  $0\n}".into()), ..Offer::value("move", ItemKind::Keyword) };
    found.extend(starts_rule.then(|| (each_move(), Some(Type::Truth))));
    let fits = |word: &&Word| match **word {
        Word::OwnCell if !has_cell => false,
        word if word.moment().zip(moment).is_some_and(|(its, now)| its != now) => false,
        Word::Region if is_about_region && previous != "." => true,
        word => owners.contains(&word.entry().owner) && word.entry().need.is_none_or(|need| may_meet(need, site)),
    };
    found.extend(Word::ALL.iter().filter(fits).map(|&word| (built_in(word), Some(word.entry().result))));
    found.extend((previous != ".").then(|| (Offer::value("not", ItemKind::Keyword), Some(Type::Truth))));
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|(offer, _)| seen.insert(offer.label.clone()));
    // Any value can begin one of the wanted type, as in `arrow.back` or `number > 0`, so the others only come later.
    let wanted = line.wanted().or(starts_rule.then_some(Type::Truth));
    found.sort_by_key(|(offer, result)| {
        let is_subject = starts_rule && ["cell", "region"].contains(&offer.label.as_str());
        !is_subject && wanted.is_some_and(|wanted| result.is_none_or(|result| result.shared_with(wanted).is_none()))
    });
    found.into_iter().map(|it| it.0).collect()
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn ends_value(token: &str) -> bool {
    token.ends_with([')', ']']) || token.ends_with(is_name_part) && !CONNECTING.contains(&token)
}

/// Names, numbers and single signs, up to any comment.
fn tokens(value: Span, text: &str) -> Vec<Span> {
    let mut tokens: Vec<Span> = Vec::new();
    let code = value.chars(text).take_while(|(span, _)| !text[span.start()..].starts_with("//"));
    for (span, character) in code.filter(|it| !is_blank(it.1)) {
        match tokens.last_mut() {
            Some(last)
                if last.end() == span.start() && is_name_part(character) && text[*last].ends_with(is_name_part) =>
            {
                *last = last.to(span)
            }
            _ => tokens.push(span),
        }
    }
    tokens.truncate(MOST_TOKENS);
    tokens
}

/// A genre's users may give it corners.
fn may_meet(need: Need, site: Site<'_>) -> bool {
    let has_corners = site.block.find(Keyword::Places).is_some();
    match need {
        Need::Corners => has_corners || site.block.is_genre(),
        Need::Links | Need::End => !has_corners,
        Need::Loop => true,
    }
}

fn built_in(word: Word) -> Offer {
    let entry = word.entry();
    let (kind, snippet) = match entry.owner {
        Owner::OverLoop => (ItemKind::Function, Some(format!("{}(${{3}} for ${{1:c}} in ${{2:cells}})", entry.name))),
        _ if !entry.parameters.is_empty() => (ItemKind::Function, Some(format!("{}($1)", entry.name))),
        Owner::Alone => (ItemKind::Value, None),
        Owner::OfCell | Owner::OfDirection => (ItemKind::Property, None),
    };
    Offer { label: entry.name.into(), kind, snippet, help: Some(authored::word(word)) }
}

/// What `set` or `show` takes after so many words: a kept value, and then `as` and a mark.
fn named_by_statement(site: Site<'_>, glossary: &Glossary<'_>, words: usize, line: Span) -> Vec<Offer> {
    let keyword = match words {
        0 => Keyword::Keep,
        1 => return vec![Offer::value("as", ItemKind::Keyword)],
        2 => Keyword::Mark,
        _ => return Vec::new(),
    };
    let names =
        Vec::from_iter(site.block.declarations().filter(|it| it.0.keyword == keyword).filter_map(|it| it.1.name()));
    let offers = definitions(site, glossary, true, line).into_iter().map(|it| it.0);
    offers.filter(|offer| names.iter().any(|name| name.text == offer.label)).collect()
}

/// The marks, `let`s and kept values in force, but not one that the `line` itself defines.
fn definitions(site: Site<'_>, glossary: &Glossary<'_>, has_cell: bool, line: Span) -> Vec<(Offer, Option<Type>)> {
    let others = site.block.declarations().enumerate().filter(|(_, it)| !it.0.span.touches(line.start()));
    let offers = others.filter_map(|(place, (_, declaration))| {
        let label = declaration.name()?.text.clone();
        let (kind, snippet, result) = match declaration {
            Declaration::Let { parameters, .. } if !parameters.is_empty() => {
                (ItemKind::Function, Some(format!("{label}($1)")), None)
            }
            Declaration::Let { body, .. } | Declaration::Keep { body, .. } => {
                (ItemKind::Variable, None, glossary.probe(Some(place), body, &[]).map(|probe| probe.result()))
            }

            _ => has_cell.then_some((ItemKind::EnumMember, None, Some(Type::Truth)))?,
        };
        Some((Offer { label, kind, snippet, help: authored::definition(place, site) }, result))
    });
    offers.take(MOST_DEFINITIONS).collect()
}

/// With its type, if that is known.
type Bound<'a> = (&'a str, Option<Type>);

struct HalfTyped<'a> {
    text: &'a str,
    tokens: Vec<Span>,
    /// How many tokens come before the name that is being typed.
    cursor: usize,
    glossary: Glossary<'a>,
}

impl<'a> HalfTyped<'a> {
    fn word(&self, place: usize) -> &'a str {
        self.tokens.get(place).map_or("", |&token| &self.text[token])
    }

    fn nesting(&self, place: usize) -> isize {
        isize::from(matches!(self.word(place), "(" | "[")) - isize::from(matches!(self.word(place), ")" | "]"))
    }

    /// The innermost bracket that is open before this token.
    fn opening(&self, place: usize) -> Option<usize> {
        let mut depth = 0;
        (0..place).rev().find(|&before| {
            depth += self.nesting(before);
            depth > 0
        })
    }

    fn type_of(&self, first: usize, end: usize, variables: &[Bound<'_>]) -> Option<Type> {
        let tokens = self.tokens.get(first..end)?;
        let expression = syntax::expression_in(self.text, tokens.first()?.to(*tokens.last()?))?;
        let typed = Vec::from_iter(variables.iter().filter_map(|&(name, result)| Some((name, result?))));
        Some(self.glossary.probe(None, &expression, &typed)?.result())
    }

    /// The parameters, and the variables of the loops around the cursor, which may come later in the line.
    fn variables(&self, has_parameters: bool) -> Vec<Bound<'a>> {
        let head = (1..self.cursor).take_while(|&place| has_parameters && self.word(place) != "=");
        let mut variables =
            Vec::from_iter(head.map(|place| (self.word(place), None)).filter(|it| syntax::is_name(it.0)));
        let around = Vec::from_iter(std::iter::successors(self.opening(self.cursor), |&inner| self.opening(inner)));
        for &bracket in around.iter().rev() {
            let mut depth = 0;
            let inside = (bracket + 1..=self.tokens.len()).map_while(|place| {
                let before = depth;
                depth += self.nesting(place);
                (before >= 0).then_some((place, before, depth))
            });
            // Each clause ends at the next, at the closing bracket, or with the line.
            let is_boundary = |&(place, before, after): &(usize, isize, isize)| {
                place == self.tokens.len() || before == 0 && (after < 0 || matches!(self.word(place), "for" | "if"))
            };
            let boundaries = Vec::from_iter(inside.filter(is_boundary).map(|it| it.0));
            let is_in_item =
                boundaries.iter().find(|&&it| self.word(it) == "for").is_some_and(|&first| self.cursor <= first);
            for pair in boundaries
                .windows(2)
                .filter(|pair| self.word(pair[0]) == "for" && (is_in_item || pair[1] < self.cursor))
            {
                let member = self.type_of(pair[0] + 3, pair[1], &variables).and_then(Type::member);
                variables.extend(Some((self.word(pair[0] + 1), member)).filter(|it| syntax::is_name(it.0)));
            }
        }
        variables
    }

    /// The type of what stands before the dot at the cursor.
    fn owner(&self, variables: &[Bound<'_>]) -> Option<Type> {
        let mut first = self.cursor - 1;
        while self.word(first) == "." {
            first = first.checked_sub(1)?;
            if self.nesting(first) < 0 {
                first = self.opening(first)?;
                first -= usize::from(first > 0 && syntax::is_name(self.word(first - 1)));
            }
            first -= usize::from(first > 0 && self.word(first - 1) == ".");
        }
        self.type_of(first, self.cursor - 1, variables)
    }

    /// What a set's loop or a built-in word's brackets ask for at the cursor.
    fn wanted(&self) -> Option<Type> {
        match self.word(self.cursor.checked_sub(1)?) {
            "in" => Some(Type::AnySet),
            "not" | "and" | "or" | "if" | ":" => Some(Type::Truth),
            "(" | "," => {
                let bracket = self.opening(self.cursor)?;
                let name = self.word(bracket.checked_sub(1)?);
                let commas =
                    (bracket..self.cursor).filter(|&it| self.word(it) == "," && self.opening(it) == Some(bracket));
                Word::ALL.iter().find(|word| word.entry().name == name)?.entry().parameters.get(commas.count()).copied()
            }
            _ => None,
        }
    }
}
