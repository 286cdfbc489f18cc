//! What is said of genres, rules and the names in them, in Markdown.

use crate::kinds::Site;
use crate::lsp::names::{self, Occurrence};
use crate::rules::{Declaration, Owner, Referent, Word};
use crate::source::Span;
use crate::syntax::{Home, Keyword, Statement, Value, unquote};
use crate::words::{self, quote_in_markdown};

const MOST_RULES: usize = 40;

pub fn describe(site: Site<'_>, statement: Option<&Statement>, offset: usize) -> Option<(Span, String)> {
    let block = site.block;
    if block.is_genre() && block.header.touches(offset) {
        return Some((block.header, genre(block.name?, block.in_force(), site)));
    } else if let Some(name) = names::genre_names(block).find(|name| name.touches(offset)) {
        let inherited = block.inheritance.iter().flat_map(|it| &it.statements).filter(|it| it.span == name);
        return (!block.lacks_genre).then(|| (name, genre(name, inherited, site)));
    }
    let statement = statement.filter(|it| !matches!(it.value, Value::Grid(_) | Value::Labels(_)))?;
    let about_name =
        names::occurrence_at(block, site.source.text(), offset).and_then(|it| Some((it.name.span, name(&it, site)?)));
    about_name.or_else(|| {
        let said = statement.words(site.source).map(|_| statement.in_markdown(site.source))?;
        let is_on_keyword = statement.word.touches(offset);
        let is_rule = matches!(statement.value, Value::Declaration(_));
        is_on_keyword
            .then(|| (statement.word, format!("{said}\n\n{}", statement.keyword.help())))
            .or(is_rule.then_some((statement.span, said)))
    })
}

fn genre<'a>(name: Span, statements: impl Iterator<Item = &'a Statement>, site: Site<'_>) -> String {
    let (mut rules, mut others) = (String::new(), Vec::new());
    for statement in statements
        .filter(|it| !matches!(it.keyword, Keyword::Use | Keyword::EachMove) && !it.is_broken())
        .take(MOST_RULES)
    {
        if statement.words(site.source).is_some() || statement.keyword.is_a_demand() {
            rules += &format!("\n- {}", statement.in_markdown(site.source));
        }
        others.extend((!statement.keyword.is_a_demand()).then(|| statement.as_code(site.source)));
    }
    let others = if others.is_empty() { String::new() } else { format!("\n\nIt says {}.", words::list(others, "and")) };
    format!(
        "The genre {}{}{rules}{others}",
        quote_in_markdown(&unquote(site.text(name))),
        if rules.is_empty() { "." } else { ":" }
    )
}

fn name(Occurrence { name, referent, .. }: &Occurrence<'_>, site: Site<'_>) -> Option<String> {
    Some(match *referent {
        Referent::Word(it) => word(it),
        Referent::Definition(place) => definition(place, site)?,
        Referent::Parameter(_) => format!("`{}` is a parameter. It has the type of whatever it is given.", name.text),
        Referent::Variable(_, Some(result)) => {
            format!("`{}` is {}: each member of its loop's set in turn.", name.text, result.phrase())
        }
        Referent::Variable(_, None) => format!("`{}` is each member of its loop's set in turn.", name.text),
        Referent::Unknown if site.block.is_genre() => {
            format!("`{}` is not defined here, so each user of this genre must define it.", name.text)
        }
        Referent::Unknown => return None,
    })
}

pub fn word(word: Word) -> String {
    let entry = word.entry();
    let owner = if entry.owner == Owner::OfCell { ", said of a cell" } else { "" };
    format!("`{}` is {}{owner}.\n\n{}", entry.usage(), entry.result.phrase(), entry.meaning)
}

/// Of the mark, `let` or `keep` at this place among the block's declarations.
pub fn definition(place: usize, site: Site<'_>) -> Option<String> {
    let (statement, declaration) = site.block.declarations().nth(place)?;
    let result = match declaration {
        Declaration::Let { body, parameters, .. } => {
            let probe = parameters.is_empty().then(|| site.block.glossary().probe(Some(place), body, &[])).flatten();
            probe.map(|probe| format!("It is {}.", probe.result().phrase()))
        }
        Declaration::Keep { body, .. } => {
            let probe = site.block.glossary().probe(Some(place), body, &[]);
            probe.map(|probe| format!("It is {} that the walker keeps.", probe.result().phrase()))
        }
        _ => Some("It is a truth: the cell holds this mark.".into()),
    };
    let origin = statement.origin.as_ref().map(|origin| match statement.home() {
        Home::ThisFile => format!("It comes from the genre {}.", quote_in_markdown(&origin.original.genre)),
        Home::BuiltIn => format!("It comes from the built-in genre {}.", quote_in_markdown(&origin.original.genre)),
        Home::Listed(file) => {
            let position = file.describe(declaration.name().map_or(origin.original.value_span, |name| name.span));
            format!(
                "It comes from the genre {}, at {}.",
                quote_in_markdown(&origin.original.genre),
                quote_in_markdown(&position)
            )
        }
    });
    let said = statement.words(site.source).map(|_| statement.in_markdown(site.source));
    let facts = Some(Vec::from_iter(result.into_iter().chain(origin)).join(" ")).filter(|it| !it.is_empty());
    Some(Vec::from_iter([statement.as_code(site.source)].into_iter().chain(said).chain(facts)).join("\n\n"))
}
