//! Where a puzzle is written: reading its statements, and edits that add to them.

use crate::diagnostic::{Edit, Fix};
use crate::model::Numbers;
use crate::source::{Source, Span, Spanned};
use crate::syntax::{Block, Keyword, Statement, Value, unquote};
use crate::words;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub source: &'a Source,
    pub block: &'a Block,
}

impl<'a> Site<'a> {
    pub fn text(self, span: Span) -> &'a str {
        &self.source.text()[span]
    }

    /// The value of the first such statement, if that is sound.
    pub fn value(self, keyword: Keyword) -> Option<Spanned<&'a Value>> {
        let statement = self.block.find(keyword).filter(|statement| !statement.is_broken())?;
        Some(Spanned { value: &statement.value, span: statement.value_span(self.source.text()) })
    }

    /// The fixed word that such a statement has for its value.
    pub fn word(self, keyword: Keyword) -> Option<&'static str> {
        if let Value::Word(word) = self.block.value(keyword)? { Some(word) } else { None }
    }

    /// What its `numbers` statement makes of the numbers in its grid.
    pub fn numbers(self) -> Option<Numbers> {
        self.word(Keyword::Numbers).and_then(Numbers::from_word)
    }

    /// Where its graph's own lines name a node.
    pub fn mentions(self, node: &str) -> impl Iterator<Item = Span> {
        let names = self.block.graph_lines().flat_map(Statement::names).copied();
        names.filter(move |&span| unquote(self.text(span)) == node)
    }

    /// Takes a statement out, with its line if nothing shares that.
    pub fn remove(self, statement: &Statement) -> Edit {
        Edit::new(self.source.line_if_alone(statement.span), "")
    }

    /// Adds statements under the header.
    pub fn prepend(self, statements: &[String]) -> Edit {
        self.insert_after(self.block.header, statements)
    }

    /// Adds a statement after the last one that comes before the grid.
    pub fn append(self, statement: String) -> Edit {
        let before_grid =
            self.block.statements.iter().take_while(|it| !matches!(it.keyword, Keyword::Grid | Keyword::Regions));
        // A mistyped line may close the puzzle too, and what went under it would be outside.
        let closing = self.source.line(self.source.line_of(self.block.span.end()));
        let is_closed_there = self.source.text()[closing].contains('}');
        let inside = before_grid.filter(|it| !is_closed_there || it.span.end() < closing.start());
        let last = inside.last().map_or(self.block.header, |last| last.span);
        let around = self.block.move_blocks.iter().copied().find(|moves| moves.touches(last.start()));
        self.insert_after(around.unwrap_or(last), &[statement])
    }

    /// Adds statements under the line on which `span` ends.
    pub fn insert_after(self, span: Span, statements: &[String]) -> Edit {
        let source = self.source;
        let indent = match self.block.statements.first() {
            Some(first) => source.indent_at(first.span.start()).to_owned(),
            None => format!("{}  ", source.indent_at(self.block.header.start())),
        };
        let lines: String =
            statements.iter().flat_map(|statement| [source.line_ending(), &indent, statement]).collect();
        Edit::new(Span::at(source.line(source.line_of(span.end())).end()), lines)
    }

    /// Gives it `regions` with these rows, under its grid or in place of any that it has.
    pub fn write_regions(self, rows: Vec<String>) -> Edit {
        let rows = rows.into_iter().map(|row| format!("  {row}"));
        let lines = Vec::from_iter(["regions {".into()].into_iter().chain(rows).chain(["}".into()]));
        let span = |keyword| self.block.find(keyword).map(|statement| statement.span);
        match span(Keyword::Regions) {
            Some(old) => Edit::new(
                old,
                lines.join(&format!("{}{}", self.source.line_ending(), self.source.indent_at(old.start()))),
            ),
            None => self.insert_after(span(Keyword::Grid).or(span(Keyword::Size)).unwrap_or(self.block.header), &lines),
        }
    }

    /// Makes the puzzle say `keyword value`, unless it does.
    pub fn state(self, keyword: Keyword, value: &str) -> Option<Fix> {
        let statement = format!("{} {value}", keyword.name());
        let shown = words::quote(&statement);
        match self.block.find(keyword) {
            Some(old) if old.value_text(self.source.text()).eq_ignore_ascii_case(value) => None,
            Some(old) if old.origin.is_none() => Some(Fix::replace(format!("Change to {shown}"), old.span, statement)),
            _ => Some(Fix::new(format!("Insert {shown}"), vec![self.append(statement)])),
        }
    }

    /// Gives a statement another value. One that is a genre's, or is not there, is added to the puzzle.
    pub fn restate(self, keyword: Keyword, value: &str) -> Edit {
        match self.block.find(keyword).filter(|old| old.origin.is_none()) {
            Some(old) => Edit::new(old.value_span(self.source.text()), value),
            None => self.append(format!("{} {value}", keyword.name())),
        }
    }
}
