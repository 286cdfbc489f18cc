//! Edits of the statements that list places.

use crate::diagnostic::Edit;
use crate::kinds::Site;
use crate::model::Pos;
use crate::source::Span;
use crate::syntax::{Keyword, Statement};

/// Gives each item its new text, or with `None` takes it out. A statement that is left with none goes.
pub fn relist(site: Site<'_>, statement: &Statement, items: &[(Span, Option<String>)]) -> Vec<Edit> {
    let text = site.source.text();
    let kept: Vec<&str> = items.iter().filter_map(|(_, new)| new.as_deref()).collect();
    if kept.len() == items.len() {
        items.iter().zip(kept).filter_map(|((span, _), new)| Edit::least(text, *span, new)).collect()
    } else if kept.is_empty() {
        vec![site.remove(statement)]
    } else {
        Vec::from_iter(Edit::least(text, statement.value_span(text), &kept.join(", ")))
    }
}

/// Moves or drops the positions that these statements list.
pub fn move_positions(site: Site<'_>, keywords: &[Keyword], moved: impl Fn(Pos) -> Option<Pos>) -> Vec<Edit> {
    let edits = |statement: &Statement| {
        let spelled =
            |old: Pos, span| moved(old).map(|new| if new == old { site.text(span).into() } else { new.to_string() });
        relist(
            site,
            statement,
            &Vec::from_iter(statement.positions().iter().map(|it| (it.span, spelled(it.value, it.span)))),
        )
    };
    site.block.statements.iter().filter(|it| keywords.contains(&it.keyword)).flat_map(edits).collect()
}

/// Adds an item to the last such statement, or else makes one.
pub fn list(site: Site<'_>, keyword: Keyword, item: &str) -> Edit {
    match site.block.statements.iter().rfind(|it| it.keyword == keyword) {
        Some(statement) => Edit::new(Span::at(statement.span.end()), format!(", {item}")),
        None => site.prepend(&[format!("{} {item}", keyword.name())]),
    }
}

/// Makes this the one value of the statement.
pub fn set(site: Site<'_>, keyword: Keyword, value: &str) -> Edit {
    match site.block.find(keyword) {
        Some(_) => site.restate(keyword, value),
        None => site.prepend(&[format!("{} {value}", keyword.name())]),
    }
}
