//! Says in the author's words why a line did not parse. No grammar rule's name leaves this file.

use super::line::{self, END, Failure, Rule, Sort};
use super::statements::{Form, Keyword};
use super::{continuation, expressions, value};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::source::Span;
use crate::words;

/// What a line was taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    Header,
    Close,
    Statement(Keyword),
}

impl Attempt {
    fn parses(self, text: &str) -> bool {
        let code = Span::new(0, text.len());
        match self {
            Attempt::Header => line::tokens(Rule::header, text, line::after_first_word(text, code)).is_ok(),
            Attempt::Close => line::tokens(Rule::close, text, code).is_ok(),
            Attempt::Statement(keyword) => {
                Keyword::spelled(keyword.name()).any(|row| value::each_token(row, text, code, drop).is_ok())
            }
        }
    }

    fn has_form(self, form: Form) -> bool {
        matches!(self, Attempt::Statement(keyword) if keyword.row().forms.contains(&form))
    }
}

/// The diagnostic for `code`, which failed to parse.
pub fn explain(failure: Failure, attempt: Attempt, text: &str, code: Span) -> Diagnostic {
    let (offset, mut wanted) = match failure {
        Failure::Unexpected { offset, wanted } => (offset, wanted),
        Failure::Overflow(span) => {
            return Diagnostic::new(Code::TooLarge, span, "this number is too large")
                .help(format!("a number here is at most {}", words::number(i64::MAX)));
        }
        Failure::TooDeep(span) => {
            let (depth, bytes) = (crate::rules::MOST_DEPTH, words::number(expressions::MOST_BYTES));
            return Diagnostic::new(Code::TooLarge, span, "this expression is too deep or too long")
                .help(format!("one nests at most {depth} deep, in at most {bytes} bytes; name its parts with `let`"));
        }
    };
    wanted.sort_by_key(|&sort| sort == END);
    // Before a value, `not` and `-` are only ways to start it.
    if wanted.contains(&Sort::Rule(Rule::comparison)) {
        wanted.retain(|&sort| sort != Sort::Rule(Rule::not_word));
    }

    let rest = Span::new(offset, code.end());
    let word = line::first_word(text, rest);
    let found = rest.chars(text).next();
    let span = match found {
        Some(_) if !word.is_empty() && !attempt.has_form(Form::Letters) => word,
        Some((span, _)) => span,
        None => Span::at(offset),
    };
    let mut phrases = Vec::from_iter(wanted.iter().map(|&sort| describe(sort, attempt, wanted.len() == 1)));
    phrases.sort_by_key(|phrase| ["an operator", "the end of the line"].iter().position(|last| last == phrase));
    let mut said = std::collections::BTreeSet::new();
    phrases.retain(|phrase| said.insert(phrase.clone()));
    let expected = words::list(phrases, "or");
    let message = match found {
        None => format!("expected {expected} before the end of the line"),
        Some(_) if span == word => format!("expected {expected}, found {}", words::quote(&text[word])),
        Some((_, character)) => format!("expected {expected}, found {}", words::character(character)),
    };
    let label = if wanted.len() == 1 && expected.len() < 12 { format!("expected {expected}") } else { String::new() };
    let diagnostic = Diagnostic::new(Code::Syntax, span, message).label(label);
    advise(diagnostic, attempt, &wanted, text, code)
}

fn advise(diagnostic: Diagnostic, attempt: Attempt, wanted: &[Sort], text: &str, code: Span) -> Diagnostic {
    let span = diagnostic.span();
    let found = &text[span];
    let parses = |mended: &str| attempt.parses(mended);
    let mend = |title: &str, with: &str| {
        let mended = format!("{}{with}{}", &text[code.start()..span.start()], &text[span.end()..code.end()]);
        parses(&mended).then(|| Fix::replace(title, span, with))
    };
    if let Some(mended) = in_ascii(&text[code]).filter(|mended| parses(mended)) {
        // Curly quotes or a dash might have been meant as part of a name; full-width forms have one reading.
        // The comments inside a rule of several lines would change too.
        let has_comment = line::split_lines(text, code).any(|(_, comment)| !comment.is_empty());
        let safe = !text[code].contains(['“', '”', '—', '–']) && !has_comment;
        return diagnostic
            .label("this only looks like ASCII")
            .help(format!("write {}", words::quote(&continuation::on_one_line(&mended))))
            .fix([Fix::replace("Use ASCII punctuation", code, mended).safe_if(safe)]);
    }
    if let Some((mistyped, help, fix)) = expression_habit(attempt, wanted, &text[span.start()..code.end()]) {
        let mut diagnostic = diagnostic.help(help);
        diagnostic.primary.span = Span::new(span.start(), span.start() + mistyped.len());
        let mended = |with: &&str| {
            format!("{}{with}{}", &text[code.start()..span.start()], &text[diagnostic.span().end()..code.end()])
        };
        let fix = fix
            .filter(|with| parses(&mended(with)))
            .map(|with| Fix::replace(format!("Write `{}`", with.trim()), diagnostic.span(), with));
        return diagnostic.fix(fix);
    }
    let spellings: Vec<String> = wanted.iter().filter_map(|&wanted| spelling(wanted)).collect();
    if let Some(word) =
        words::closest(found, spellings.iter().map(String::as_str)).filter(|word| mend("", word).is_some())
    {
        return diagnostic.suggest(word);
    }
    let wants = |rule| wanted.contains(&Sort::Rule(rule));
    let nouns = || wanted.iter().filter_map(|&sort| if let Sort::Noun(noun) = sort { Some(noun) } else { None });
    let names_nodes = matches!(attempt, Attempt::Statement(keyword) if keyword.names_nodes());
    let is_in_seconds = attempt.has_form(Form::Links) && text[code.start()..span.start()].contains(':');
    match found {
        "" if nouns().next().is_some() => {
            let count = line::first_word(text, line::after_first_word(text, code));
            let counted = |noun: &str| format!(" {}", words::plural(noun, &text[count] != "1"));
            let fixes = nouns().filter_map(|noun| mend(&format!("Count {noun}s"), &counted(noun)));
            let mut diagnostic = diagnostic.fix(fixes);
            diagnostic.primary.span = count;
            diagnostic.message = "a bare number does not say what it counts".into();
            let ways = nouns().map(|noun| format!("`expect {}{}`", words::clip(&text[count], 40), counted(noun)));
            diagnostic.label("add a noun").help(format!("write {}", words::list(ways, "or")))
        }
        "" if wants(Rule::close_quote) => diagnostic.help("a string ends on the line where it starts"),
        "" if wants(Rule::open_brace) => diagnostic.help("`{` ends this line").fix(mend("Add `{`", " {")),
        "" if wants(Rule::close_paren) => diagnostic.help("close the position").fix(mend("Add `)`", ")")),
        _ if wants(Rule::escaped) => diagnostic.help("a string has two escapes: `\\\"` and `\\\\`"),
        "}" => diagnostic.help("`}` stands alone on its line"),
        "#" => diagnostic.help("a comment starts with `//`; `#` is a wall").fix(mend("Start a comment", "//")),
        ";" | "," | "." if span.end() == code.end() && wants(Rule::EOI) => {
            diagnostic.help("a statement ends with its line").fix(mend("Remove it", ""))
        }
        ":" | "=" if mend("", " ").is_some() => {
            diagnostic.help("a value follows its keyword after a blank").fix(mend("Remove it", " "))
        }
        "." if is_in_seconds => diagnostic.help("seconds are whole numbers; multiply those of every edge by ten"),
        "s" | "sec" | "secs" | "second" | "seconds" if is_in_seconds => {
            diagnostic.help("an edge's seconds are a bare number, as in `a -- b : 3`").fix(mend("Remove it", ""))
        }
        "," if attempt == Attempt::Statement(Keyword::Visit) && wanted == [END] => {
            diagnostic.help("give each of `all`, `keys` and `edges` a `visit` of its own")
        }
        ";" | "." if wants(Rule::comma) => diagnostic.help("separate them with a comma").fix(mend("Write `,`", ",")),
        "," if nouns().next().is_some() => {
            let fix = Fix::replace("Remove the commas", code, text[code].replace(',', ""));
            diagnostic.help("write the number without commas").fix(parses(&fix.edits[0].text).then_some(fix))
        }
        _ if names_nodes
            && wants(Rule::EOI)
            && found != ","
            && !text[span.start()..].starts_with("--")
            && !text[span.start()..].starts_with("->") =>
        {
            let between = if wants(Rule::comma) { "; a comma goes between names" } else { "" };
            diagnostic
                .help(format!("a name with blanks or punctuation goes in quotes, as in `\"front hall\"`{between}"))
        }
        "," | "-"
            if (attempt.has_form(Form::Edges) && wanted.len() == 2
                || attempt.has_form(Form::Links) && wants(Rule::dashes) != wants(Rule::comma))
                && wants(Rule::EOI) =>
        {
            diagnostic.help("a line is a fan (`a -- b, c`) or a chain (`a -- b -- c`), not both; use two lines")
        }
        _ => diagnostic.help(usage(attempt, wants(Rule::open_brace))),
    }
}

/// What `rest` starts with if that is another language's way, with the help and what to write in its place.
fn expression_habit<'a>(
    attempt: Attempt,
    wanted: &[Sort],
    rest: &'a str,
) -> Option<(&'a str, &'static str, Option<&'static str>)> {
    let Attempt::Statement(keyword) = attempt else { return None };
    let wants = |rule| wanted.contains(&Sort::Rule(rule));
    let habits = [
        ("+=", "write the whole value, as in `set n = n + 1`", None),
        ("-=", "write the whole value, as in `set n = n - 1`", None),
        ("&&", "write `and`", Some(" and ")),
        ("&", "write `and`", Some(" and ")),
        ("||", "write `or`", Some(" or ")),
        ("|", "write `or`", Some(" or ")),
        ("AND", "words in an expression are in lower case", Some("and")),
        ("OR", "words in an expression are in lower case", Some("or")),
        (
            "==",
            if wants(Rule::is) { "`=` defines, and `==` compares" } else { "compare two values, as in `a == b`" },
            Some("="),
        ),
        ("=>", "write `b if a else true`, or `not a or b`", None),
        ("->", "write `b if a else true`, or `not a or b`", None),
        ("=", "`==` compares, and `=` only defines", Some("==")),
        ("!=", "compare two values, as in `a != b`", None),
        ("!", "write `not`", Some("not ")),
        ("≠", "write `!=`", Some("!=")),
        ("≤", "write `<=`", Some("<=")),
        ("≥", "write `>=`", Some(">=")),
        ("is ", "write `==`", Some("== ")),
        ("?", "write `a if test else b`", None),
        ("for ", "a loop stands in brackets, as in `any(c.turn for c in linked)`", None),
    ];
    let habit = habits.into_iter().find(|habit| rest.starts_with(habit.0));
    let unfinished = || match () {
        _ if wants(Rule::else_word) => Some(("", "an `if` needs its other choice: `a if test else b`", None)),
        _ if wants(Rule::close_paren) => Some(("", "close the bracket", Some(")"))),
        _ if wants(Rule::close_square) => Some(("", "close the bracket", Some("]"))),
        _ if wants(Rule::colon) => Some(("", "say which cells, and what holds there: `each white: straight`", None)),
        _ => None,
    };
    habit.or_else(|| unfinished().filter(|_| rest.is_empty())).filter(|_| keyword.row().forms[0].has_expression())
}

fn usage(attempt: Attempt, before_brace: bool) -> String {
    match attempt {
        Attempt::Header if before_brace => {
            "a name with blanks or punctuation goes in quotes: `maze \"My maze\" {`".into()
        }
        Attempt::Header => "`{` ends its line; statements follow, one to a line".into(),
        Attempt::Close => "`}` stands alone on its line".into(),
        Attempt::Statement(Keyword::Grid) => "`grid {` stands alone; rows follow, one to a line".into(),
        Attempt::Statement(Keyword::Regions) => "`regions {` stands alone; rows follow, one to a line".into(),
        Attempt::Statement(Keyword::Edges) => "write `a -- b`; a name with blanks or punctuation goes in quotes".into(),
        Attempt::Statement(Keyword::Links) => {
            "write `a -- b`, or `a -> b` for one way; `: 3` ends the line with its seconds".into()
        }
        Attempt::Statement(keyword) => format!("write it like `{}`", keyword.row().example),
    }
}

/// `code` with the look-alikes outside its strings made ASCII, if it has any.
fn in_ascii(code: &str) -> Option<String> {
    let (mut mended, mut in_string, mut escaped) = (String::new(), false, false);
    let is_edges = line::has_dashes(code);
    for character in code.replace("——", "—").chars() {
        in_string ^= character == '"' && !escaped;
        escaped = in_string && character == '\\' && !escaped;
        match character {
            _ if in_string => mended.push(character),
            '—' | '–' => mended.push_str("--"),
            // A full-width letter is a letter, and may be part of a name.
            _ if character.is_alphabetic() => mended.push(character),
            _ if character.is_numeric() && is_edges => mended.push(character),
            _ => mended.push(words::ascii_twin(character).unwrap_or(character)),
        }
    }
    (mended != code).then_some(mended)
}

fn spelling(wanted: Sort) -> Option<String> {
    let fixed = match wanted {
        Sort::Word(word) => word,
        Sort::Noun(noun) => return Some(format!("{noun}s")),
        Sort::Rule(Rule::open_brace) => "{",
        Sort::Rule(Rule::close_brace) => "}",
        Sort::Rule(Rule::open_paren) => "(",
        Sort::Rule(Rule::close_paren) => ")",
        Sort::Rule(Rule::comma) => ",",
        Sort::Rule(Rule::dashes) => "--",
        Sort::Rule(Rule::arrow) => "->",
        Sort::Rule(Rule::colon) => ":",
        Sort::Rule(Rule::by) => "x",
        Sort::Rule(Rule::close_square) => "]",
        Sort::Rule(Rule::is) => "=",
        Sort::Rule(Rule::as_word) => "as",
        Sort::Rule(Rule::move_word) => "move",
        Sort::Rule(Rule::else_word) => "else",
        Sort::Rule(Rule::for_word | Rule::each_of) => "for",
        _ => return None,
    };
    Some(fixed.into())
}

/// `is_alone` if nothing else would do.
fn describe(wanted: Sort, within: Attempt, is_alone: bool) -> String {
    let is_expression = matches!(within, Attempt::Statement(keyword) if keyword.row().forms[0].has_expression());
    let phrase = match wanted {
        Sort::NumberOf(noun) => return format!("a number of {noun}s"),
        Sort::Rule(Rule::number) => "a number from 0 up",
        Sort::Rule(Rule::integer) => "a number",
        Sort::Rule(Rule::moves) => "a move (`U`, `D`, `L`, `R` or `W`)",
        Sort::Rule(Rule::seconds) => "a number of seconds",
        Sort::Rule(Rule::marks) => "its characters",
        Sort::Rule(Rule::lint) => "a diagnostic code",
        Sort::Rule(Rule::tag) => "a tag",
        Sort::Rule(Rule::title) if within.has_form(Form::Genres) => "a genre's name",
        Sort::Rule(Rule::title) => "the puzzle's name",
        Sort::Rule(Rule::identifier) => "a name",
        Sort::Rule(Rule::glyph) => "one character",
        Sort::Rule(Rule::look) => "a look, such as `ring`",
        Sort::Rule(Rule::thing) => "a mark, `X`, a range of numbers, `arrow` or `regions`",
        Sort::Rule(Rule::expression | Rule::disjunction | Rule::conjunction | Rule::negation | Rule::comparison) => {
            "a value"
        }
        Sort::Rule(Rule::sum | Rule::product | Rule::factor | Rule::whole | Rule::usage | Rule::set | Rule::minus) => {
            "a value"
        }
        Sort::Rule(Rule::open_paren | Rule::open_square) if is_expression => "a value",
        Sort::Rule(Rule::open_call) if !within.has_form(Form::Definition) => "an operator",
        Sort::Rule(Rule::open_call) => "`(`",
        Sort::Rule(Rule::relation | Rule::sign | Rule::scaling | Rule::dot | Rule::only_if) => "an operator",
        Sort::Rule(Rule::if_word | Rule::or_word | Rule::and_word | Rule::not_word) => "an operator",
        Sort::Rule(Rule::in_word) if is_alone => "`in`",
        Sort::Rule(Rule::in_word) => "an operator",
        Sort::Rule(Rule::word) => "a node's name",
        Sort::Rule(Rule::string) if within.has_form(Form::Text) => "text in quotes",
        Sort::Rule(Rule::string) => "a name in quotes",
        Sort::Rule(Rule::escaped) => "`\"` or `\\` after the backslash",
        Sort::Rule(Rule::close_quote) => "a closing `\"`",
        END => "the end of the line",
        _ => return spelling(wanted).map_or("something else".into(), |word| format!("`{word}`")),
    };
    phrase.into()
}
