//! One line through pest: its comment, its header, or its statement's value.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use super::tree::{Expect, Keyword, Player, Time, Value};
use crate::grid::Pos;
use crate::source::{Span, Spanned};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/maze.pest"]
struct Grammar;

/// Where a line stopped making sense.
pub enum Failure {
    Unexpected { offset: usize, wanted: Vec<Rule> },
    Overflow(Span),
}

#[derive(Clone, Copy)]
pub struct Token {
    pub rule: Rule,
    pub span: Span,
}

/// The tokens of `code` when read as `rule`. A statement's keyword is not among them.
pub fn tokens(rule: Rule, text: &str, code: Span) -> Result<Vec<Token>, Failure> {
    let token = |pair: Pair<'_, Rule>| {
        let span = pair.as_span();
        Token { rule: pair.as_rule(), span: Span::new(code.start() + span.start(), code.start() + span.end()) }
    };
    match Grammar::parse(rule, &text[code]) {
        Ok(pairs) => Ok(pairs.flat_map(Pair::into_inner).map(token).filter(|token| token.rule != Rule::EOI).collect()),
        Err(error) => {
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            let wanted = match error.variant {
                ErrorVariant::ParsingError { positives, .. } => positives,
                ErrorVariant::CustomError { .. } => Vec::new(),
            };
            Err(Failure::Unexpected { offset: code.start() + offset, wanted })
        }
    }
}

/// A line's code and its comment, each trimmed and perhaps empty.
pub fn split(text: &str, line: Span, is_row: bool) -> (Span, Span) {
    let line = line.trim(text);
    // Most lines are all code or all comment, and need no parse to tell.
    let end = match text[line].find("//") {
        None => line.end(),
        Some(0) => line.start(),
        Some(_) => {
            let parts = tokens(if is_row { Rule::row } else { Rule::line }, text, line);
            parts.ok().and_then(|parts| parts.first().map(|code| code.span.end())).unwrap_or(line.end())
        }
    };
    (Span::new(line.start(), end).trim(text), Span::new(end, line.end()))
}

/// The letters, digits and underscores that start `code`.
pub fn first_word(text: &str, code: Span) -> Span {
    let mut characters = code.chars(text);
    let end = characters.find(|&(_, character)| !character.is_alphanumeric() && character != '_');
    Span::new(code.start(), end.map_or(code.end(), |(span, _)| span.start()))
}

/// Whether `--` stands outside any string.
pub fn has_dashes(code: &str) -> bool {
    let (mut in_string, mut previous) = (false, ' ');
    code.chars().any(|character| {
        let escaped = in_string && previous == '\\';
        in_string ^= character == '"' && !escaped;
        let found = !in_string && previous == '-' && character == '-';
        previous = if escaped { ' ' } else { character };
        found
    })
}

/// `name` as source text: bare if `rule` allows, otherwise quoted.
pub fn spell(rule: Rule, name: &str) -> String {
    let bare = Grammar::parse(rule, name).is_ok_and(|pairs| pairs.as_str() == name);
    if bare { name.into() } else { format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")) }
}

pub fn rule_of(keyword: Keyword) -> Rule {
    match keyword {
        Keyword::Grid => Rule::grid,
        Keyword::Time => Rule::time,
        Keyword::Goal => Rule::goal,
        Keyword::Knight => Rule::knight,
        Keyword::Route => Rule::route,
        Keyword::Expect => Rule::expect,
        Keyword::Allow => Rule::allow,
        Keyword::Node => Rule::node,
        Keyword::Hole => Rule::hole,
        Keyword::Mouse => Rule::mouse,
        Keyword::Cat => Rule::cat,
        Keyword::First => Rule::first,
        Keyword::Edges => Rule::edges,
    }
}

pub fn value(keyword: Keyword, text: &str, code: Span) -> Result<Value, Failure> {
    let tokens = tokens(rule_of(keyword), text, code)?;
    let integer = |token: &Token| text[token.span].parse::<i64>().map_err(|_| Failure::Overflow(token.span));
    let span = tokens.first().zip(tokens.last()).map_or(Span::at(code.end()), |(first, last)| first.span.to(last.span));
    let player = |rule| if rule == Rule::cat_side { Player::Cat } else { Player::Mouse };
    Ok(match keyword {
        Keyword::Grid => Value::Grid(Box::default()),
        Keyword::Route => Value::Moves(span),
        Keyword::First => Value::First(player(tokens[0].rule)),
        Keyword::Time => {
            let value = match tokens[0].rule {
                Rule::shortest => Time::Shortest,
                Rule::longest => Time::Longest,
                Rule::full => Time::Full,
                _ => Time::Exactly(integer(&tokens[0])?.unsigned_abs()),
            };
            Value::Time(Spanned { value, span })
        }
        Keyword::Expect => {
            let value = match tokens[0].rule {
                Rule::yes => Expect::Yes,
                Rule::no => Expect::Routes("0".into()),
                Rule::unique => Expect::Routes("1".into()),
                Rule::number => Expect::Routes(format!("{:0>1}", text[tokens[0].span].trim_start_matches('0'))),
                Rule::draw => Expect::Winner(None),
                side => Expect::Winner(Some(player(side))),
            };
            Value::Expect(Spanned { value, span })
        }
        Keyword::Goal | Keyword::Knight => {
            // `(`, row, `,`, column, `)`, and the comma before the next position.
            let positions = tokens.chunks(6).map(|parts| {
                let value = Pos { row: integer(&parts[1])?, column: integer(&parts[3])? };
                Ok(Spanned { value, span: parts[0].span.to(parts[4].span) })
            });
            Value::Positions(positions.collect::<Result<_, _>>()?)
        }
        Keyword::Allow | Keyword::Node | Keyword::Hole | Keyword::Mouse | Keyword::Cat | Keyword::Edges => {
            let names = tokens.iter().step_by(2).map(|token| token.span).collect();
            let is_chain = tokens.get(3).is_some_and(|token| token.rule == Rule::dashes);
            if is_chain { Value::Chain(names) } else { Value::Names(names) }
        }
    })
}
