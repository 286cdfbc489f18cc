//! A list of lists or of strings, as programs write one. The rows are the innermost lists, and all lie in the same
//! list; whatever is around that may only wrap it, or be a field with a name of its own.

use super::tokens::{ListItem, ListToken, Tokens};
use crate::interchange::drawings::brackets::opening;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm, too_large};
use crate::interchange::{Unreadable, unclear};
use crate::model::MAX_SIDE;
use crate::source::Span;

const DEEPEST: usize = 8;

pub enum Rows<'a> {
    Cells(Box<CellSheet>),
    /// A string for each row, which is still to be cut.
    Strings(Vec<DrawnLine<'a>>),
}

pub struct Listed<'a> {
    pub rows: Rows<'a>,
    pub has_other_fields: bool,
}

/// Whether they open a list, or are a string each.
pub fn is_list(lines: &[DrawnLine<'_>]) -> bool {
    let is_string = |line: &DrawnLine<'_>| {
        let text = line.trimmed().trim_end_matches([',', ';', '+', ' ']);
        let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
        line.is_blank() || inside('"').or(inside('\'')).is_some()
    };
    opening(&lines[0].text).is_some() || lines.iter().all(is_string)
}

fn refuse<T>(span: Span, message: &str) -> Result<T, Unreadable> {
    Err(unclear(span, message, "give one list, of rows that are lists of cells or strings"))
}

struct BracketedList<'a> {
    span: Span,
    items: Vec<ListItem<'a>>,
    /// How many items came before each semicolon, and before the end of each line.
    semicolons: Vec<usize>,
    line_ends: Vec<usize>,
    is_field: bool,
    is_innermost: bool,
}

impl<'a> BracketedList<'a> {
    fn new(span: Span, is_field: bool) -> Self {
        let (items, semicolons, line_ends) = Default::default();
        Self { span, items, semicolons, line_ends, is_field, is_innermost: true }
    }

    fn is_of_strings(&self) -> bool {
        self.items.iter().all(|item| item.is_string)
    }

    /// Such as `["#S.#"]`.
    fn is_one_string(&self) -> bool {
        matches!(&self.items[..], [only] if only.is_string && only.line.text.chars().nth(2).is_some())
    }

    fn has_rows_as_strings(&self) -> bool {
        let length = |item: &ListItem<'_>| item.line.text.chars().count();
        self.is_of_strings() && self.items.len() > 1 && self.items.iter().all(|item| length(item) > 1)
    }
}

struct ListReader<'a> {
    sheet: CellSheet,
    strings: Vec<DrawnLine<'a>>,
    /// Where the list opens that holds the rows.
    holder: Option<Span>,
    /// The first row, which is the whole grid if no other follows.
    first: Option<BracketedList<'a>>,
    has_other_fields: bool,
}

pub fn read<'a>(text: &'a str, lines: &[DrawnLine<'a>]) -> Result<Listed<'a>, Unreadable> {
    let (sheet, mut tokens) = (CellSheet::new(SheetForm::List), Tokens::new(text, lines));
    let mut reader = ListReader { sheet, strings: Vec::new(), holder: None, first: None, has_other_fields: false };
    let (mut outer, mut list) = (Vec::new(), BracketedList::new(Span::at(lines[0].span.start()), false));
    let mut key: Option<ListItem<'_>> = None;
    while let Some((token, span)) = tokens.next()? {
        match token {
            ListToken::LineEnd => list.line_ends.push(list.items.len()),
            ListToken::Semicolon if list.semicolons.len() > 4 * MAX_SIDE => return Err(too_large(span)),
            ListToken::Semicolon => list.semicolons.push(list.items.len()),
            ListToken::Key(name) => key = Some(name),
            ListToken::Item(_) if key.is_some() => {
                reader.has_other_fields |= key.take().is_some_and(|key| key.line.text != "dtype");
            }
            ListToken::Item(item) => match &*item.line.text {
                "..." if !item.is_string => return refuse(span, "the array was printed with rows or cells left out"),
                "+" if !item.is_string && list.items.last().is_some_and(|it| it.is_string) => {}
                _ if list.items.len() > 64 * MAX_SIDE => return Err(too_large(span)),
                _ => list.items.push(item),
            },
            ListToken::Open if outer.len() == DEEPEST => {
                return refuse(span, "this list is nested too deeply for a grid");
            }
            ListToken::Open => {
                list.is_innermost = false;
                outer.push(std::mem::replace(&mut list, BracketedList::new(span, key.take().is_some())));
            }
            ListToken::Close => {
                let Some(holder) = outer.pop() else { return refuse(span, "this closes nothing") };
                let closed = std::mem::replace(&mut list, holder);
                reader.close(BracketedList { span: closed.span.to(span), ..closed }, list.span)?;
            }
        }
    }
    if !outer.is_empty() {
        return refuse(list.span, "this list is never closed");
    }
    let whole = list.span;
    reader.close(list, whole)?;
    reader.finish(whole)
}

/// One string may hold several rows, with an escaped line break after each.
fn split_at_breaks(string: DrawnLine<'_>) -> Vec<DrawnLine<'_>> {
    match string.text.contains('\n') {
        true => string.text.lines().map(|row| DrawnLine { text: row.to_owned().into(), span: string.span }).collect(),
        false => vec![string],
    }
}

impl<'a> ListReader<'a> {
    fn close(&mut self, list: BracketedList<'a>, holder: Span) -> Result<(), Unreadable> {
        // A field is a whole value, so it shares its rows with nothing around it.
        let holder = if list.is_field { list.span } else { holder };
        match list.items.first() {
            Some(stray) if !list.is_innermost => refuse(stray.line.span, "this is in no row"),
            _ if !list.is_innermost => Ok(()),
            _ if list.is_field && !list.has_rows_as_strings() => {
                self.has_other_fields = true;
                Ok(())
            }
            _ if *self.holder.get_or_insert(holder) != holder => {
                refuse(list.span, "this is not in the same list as the first row")
            }
            _ if self.first.is_none() && self.sheet.rows.is_empty() && self.strings.is_empty() => {
                self.first = Some(list);
                Ok(())
            }
            _ => self.first.take().into_iter().chain([list]).try_for_each(|row| self.add(row)),
        }
    }

    fn add(&mut self, row: BracketedList<'a>) -> Result<(), Unreadable> {
        if !row.semicolons.is_empty() {
            refuse(row.span, "this row has a semicolon in it")
        } else if row.is_one_string() {
            self.strings.extend(row.items.into_iter().map(|item| item.line));
            Ok(())
        } else {
            self.push(row.span, &row.items)
        }
    }

    fn push(&mut self, span: Span, items: &[ListItem<'_>]) -> Result<(), Unreadable> {
        self.sheet.push(span, items.iter().map(|item| (item.line.span.start(), &*item.line.text)))
    }

    /// A list on its own has a string for each row, or else semicolons or lines part its rows.
    fn add_whole(&mut self, list: BracketedList<'a>) -> Result<(), Unreadable> {
        let mut ends = if list.semicolons.is_empty() { list.line_ends.clone() } else { list.semicolons.clone() };
        ends.insert(0, 0);
        ends.push(list.items.len());
        ends.dedup();
        let is_parted = ends.len() > 2 && ends.len() <= list.items.len();
        if list.is_of_strings() && (list.has_rows_as_strings() || !is_parted) {
            self.strings.extend(list.items.into_iter().map(|item| item.line));
            return Ok(());
        } else if self.has_other_fields {
            return refuse(list.span, "this list is flat, and what is around it may give it another shape");
        }
        ends.windows(2).try_for_each(|pair| {
            let row = &list.items[pair[0]..pair[1]];
            self.push(row[0].line.span.to(row[row.len() - 1].line.span), row)
        })
    }

    fn finish(mut self, start: Span) -> Result<Listed<'a>, Unreadable> {
        self.first.take().map_or(Ok(()), |only| self.add_whole(only))?;
        let rows = match (self.strings.is_empty(), self.sheet.rows.is_empty()) {
            (false, true) => Rows::Strings(self.strings.into_iter().flat_map(split_at_breaks).collect()),
            (true, false) => Rows::Cells(self.sheet.into()),
            (true, true) => return refuse(start, "there is no list of rows here"),
            (false, false) => return refuse(self.strings[0].span, "this list is not made of rows of one sort"),
        };
        Ok(Listed { rows, has_other_fields: self.has_other_fields })
    }
}
