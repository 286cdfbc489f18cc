//! The ways to write a plain list of edges. The first lines settle which it is, and it is then cut into rows of fields.

use csv::StringRecord;

use super::edge_list::{Arrow, MOST_LISTED};
use super::weights::is_number;
use crate::interchange::delimited::{self, stated_delimiter, unquoted};
use crate::interchange::{Unreadable, unclear};
use crate::source::{self, Span, is_blank};
use crate::syntax::{MAX_EDGES, too_many};

pub const SAMPLE_LINES: usize = 20;
/// Each comes before any that it starts with.
const LINKS: [(&str, Arrow); 16] = [
    ("<-->", Arrow::Both),
    ("<->", Arrow::Both),
    ("<=>", Arrow::Both),
    ("↔", Arrow::Both),
    ("-->", Arrow::Forward),
    ("->", Arrow::Forward),
    ("=>", Arrow::Forward),
    ("→", Arrow::Forward),
    ("<--", Arrow::Back),
    ("<-", Arrow::Back),
    ("←", Arrow::Back),
    ("---", Arrow::Both),
    ("--", Arrow::Both),
    (" - ", Arrow::Both),
    (" – ", Arrow::Both),
    ("—", Arrow::Both),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// `a -> b: 3`
    Links,
    /// `a-b 3`
    Hyphens,
    /// `a: b, c`
    Neighbours,
    /// `[(a, b, 3), (b, c, 4)]`
    Tuples,
    /// `a,b,3`
    Delimited(u8),
    /// `a b 3`
    Blanks,
}

pub struct FieldRow {
    fields: StringRecord,
    /// `None` for fields that only stand side by side, which may also be a header's.
    pub arrow: Option<Arrow>,
    /// What NetworkX writes after an edge, as in `{'weight': 3}`.
    pub data: Vec<(String, String)>,
    pub span: Span,
}

impl FieldRow {
    pub fn new<'a>(fields: impl IntoIterator<Item = &'a str>, arrow: Option<Arrow>, span: Span) -> Self {
        Self { fields: fields.into_iter().collect(), arrow, data: Vec::new(), span }
    }

    /// A field that is missing is empty.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", unquoted)
    }

    /// Up to the last that is not empty.
    pub fn width(&self) -> usize {
        (0..self.fields.len()).rfind(|&column| !self.field(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// With the empty ones at its end.
    pub fn written_width(&self) -> usize {
        self.fields.len()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.field(column))
    }
}

pub fn is_name(field: &str) -> bool {
    field.contains(char::is_alphanumeric) && !field.ends_with([':', ',', ';'])
}

/// A line such as `#hall,z` is not known to be one.
pub fn is_comment(line: &str) -> bool {
    let rest = line.trim_start_matches(['#', '%']);
    ["//", "```", "##", "%%"].iter().any(|it| line.starts_with(it))
        || rest.len() < line.len() && rest.chars().next().is_none_or(|next| next == ' ')
}

/// What stands between blanks and any of `between`. A word in quotes may hold them.
pub fn words<'a>(mut text: &'a str, between: &'a str) -> impl Iterator<Item = &'a str> {
    let parts = |it: char| is_blank(it) || between.contains(it);
    std::iter::from_fn(move || {
        text = text.trim_start_matches(parts);
        let first = text.chars().next()?;
        let closed = matches!(first, '"' | '\'').then(|| text[1..].find(first)).flatten().map(|at| at + 2);
        let closed = closed.filter(|&end| text[end..].chars().next().is_none_or(parts));
        let word;
        (word, text) = text.split_at(closed.or_else(|| text.find(parts)).unwrap_or(text.len()));
        Some(word)
    })
}

/// What is before the first link outside quotes, its arrow, and what is after it.
fn split_at_link(line: &str) -> Option<(&str, Arrow, &str)> {
    let quoted = line.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |at| at + 2);
    let found =
        LINKS.iter().filter_map(|&(link, arrow)| Some((quoted + line[quoted..].find(link)?, link.len(), arrow)));
    found.min_by_key(|link| link.0).map(|(at, length, arrow)| (&line[..at], arrow, &line[at + length..]))
}

fn linked(line: &str, span: Span) -> Option<FieldRow> {
    let (from, arrow, to) = split_at_link(line)?;
    let row = FieldRow::new(words(from, "").chain(words(to, ":")), Some(arrow), span);
    let is_one = |name: &str| is_name(name) && (name.starts_with(['"', '\'', '(']) || !name.contains(','));
    let is_edge = words(from, "").count() == 1 && row.fields.iter().take(2).filter(|it| is_one(it)).count() == 2;
    let has_only_weight = row.width() == 2 || row.width() == 3 && is_number(row.field(2));
    (is_edge && has_only_weight && split_at_link(to.trim()).is_none()).then_some(row)
}

/// Whether it is an edge with a link, or is meant as one. In `o--o--o` and `a - 4 5`, the dashes are no links.
fn has_link(line: &str) -> bool {
    let is_meant = |(from, _, _): (&str, _, _)| {
        is_name(from) && !from.contains([',', ';', '\t', '|']) && ["->", "→", " -- "].iter().any(|it| line.contains(it))
    };
    linked(line, Span::at(0)).is_some() || split_at_link(line).is_some_and(is_meant)
}

fn has_neighbours(line: &str) -> bool {
    let is_head = |head: &str| is_name(head) && words(head, ",;").count() == 1;
    neighbours(line, Span::at(0)).is_some() || line.split_once(": ").is_some_and(|it| is_head(it.0))
}

fn hyphenated(line: &str, span: Span) -> Option<FieldRow> {
    let (from, to) = line.split_once('-').filter(|(from, to)| !from.contains(is_blank) && !to.contains('-'))?;
    linked(&format!("{from}--{to}"), span)
}

fn neighbours(line: &str, span: Span) -> Option<Vec<FieldRow>> {
    let (head, rest) = line.split_once(':').filter(|(head, _)| words(head, ",;").count() == 1 && is_name(head))?;
    let near: Vec<&str> = words(rest, ",[]").collect();
    // Anything else, such as `b(3)` or `b 3, c 4`, has weights among the names.
    let is_plain =
        |name: &&str| is_name(name) && !name.contains(['(', '{', ':', '=']) && (is_number(head) || !is_number(name));
    let are_parted_alike = !rest.contains(',') || rest.split(',').count() == near.len();
    let row = |to: &&str| FieldRow::new([head, to], Some(Arrow::Unshown), span);
    let alone = near.is_empty().then(|| FieldRow::new([head], Some(Arrow::Unshown), span));
    (near.iter().all(is_plain) && are_parted_alike).then(|| near.iter().map(row).chain(alone).collect())
}

fn split_off_data(line: &str) -> (&str, &str) {
    line.strip_suffix('}').and_then(|it| it.split_once(" {")).unwrap_or((line, ""))
}

/// Fields side by side, with perhaps a dictionary or a comment after them.
fn with_data(line: &str, between: &str, arrow: Option<Arrow>, span: Span) -> FieldRow {
    let (fields, data) = split_off_data(line);
    let entry =
        |entry: &str| entry.split_once(':').map(|(name, value)| (unquoted(name).into(), unquoted(value).into()));
    let fields = words(fields, between).take_while(|word| !["#", "//"].contains(word));
    FieldRow { data: data.split(',').filter_map(entry).collect(), ..FieldRow::new(fields, arrow, span) }
}

/// Where a tuple or a list of them opens, perhaps after `edges =`.
fn tuples_start(line: &str) -> Option<usize> {
    let value =
        line.split_once('=').filter(|(name, _)| words(name, "").count() == 1).map_or(line, |it| it.1).trim_start();
    value.starts_with(['(', '[']).then(|| line.len() - value.len())
}

fn tuples(text: &str, lines: impl Iterator<Item = Span>, rows: &mut Vec<FieldRow>) -> Result<(), Unreadable> {
    let (mut depth, mut start, mut quote) = (0, None, None);
    for (nth, line) in lines.enumerate() {
        let skipped = if nth == 0 { tuples_start(&text[line]).unwrap_or(0) } else { 0 };
        let rows_before = rows.len();
        for (at, character) in Span::new(line.start() + skipped, line.end()).non_blanks(text) {
            match character {
                _ if quote.is_some() => quote = quote.filter(|&quote| quote != character),
                '"' | '\'' if start.is_some() => quote = Some(character),
                '(' | '[' if depth < 2 && (depth > 0 || rows.len() == rows_before) => {
                    (depth, start) = (depth + 1, Some(at.end()));
                }
                ')' | ']' if depth > 0 && rows.len() <= MOST_LISTED => {
                    let inside = start.take().map(|start| Span::new(start, at.start()));
                    rows.extend(inside.map(|span| with_data(&text[span], ",", Some(Arrow::Unshown), span)));
                    depth -= 1;
                }
                ',' | ';' => {}
                _ if start.is_some() && !"([".contains(character) => {}
                _ => {
                    let help = "write one list of edges, or an edge to a line, as `(a, b)` or `(a, b, 3)`";
                    return Err(unclear(at, "this is not part of a list of edges", help));
                }
            }
        }
    }
    if depth > 0 {
        Err(unclear(Span::at(text.trim_end().len()), "this list is never closed", "it may be cut short"))
    } else {
        Ok(())
    }
}

/// Its lines could pass for edges, between nodes with braces in their names.
pub fn refuse_dictionary(text: &str) -> Result<(), Unreadable> {
    let Some(first) = filled_lines(text).find(|&line| !is_comment(&text[line])) else { return Ok(()) };
    let value = text[first].split_once('=').map_or(&text[first], |it| it.1).trim_start();
    if value.starts_with('{') && text.contains(':') && without_ending(text.trim_end()).ends_with('}') {
        let help = "write a line for each node, as `a: b, c`, or for each edge, as `a,b,3`";
        return Err(unclear(first, "this is a dictionary, which `maze import` does not read as a graph", help));
    }
    Ok(())
}

fn filled_lines(text: &str) -> impl Iterator<Item = Span> {
    source::lines(text).map(|line| line.trim(text)).filter(|line| !line.is_empty())
}

/// A first line such as `sep=;`, and its delimiter.
fn stated_line(text: &str) -> Option<(Span, u8)> {
    filled_lines(text).next().and_then(|line| Some((line, stated_delimiter(&text[line.start()..])?)))
}

fn without_ending(line: &str) -> &str {
    line.trim_end_matches([';', ','])
}

impl Notation {
    pub fn of(text: &str) -> Self {
        let lines = filled_lines(text).map(|line| without_ending(&text[line]));
        let sample: Vec<&str> = lines.filter(|it| !it.is_empty() && !is_comment(it)).take(SAMPLE_LINES).collect();
        // The first line may be a title.
        let body = &sample[usize::from(sample.len() > 2)..];
        let most = |fits: &dyn Fn(&str) -> bool| 2 * body.iter().filter(|line| fits(line)).count() > body.len();
        let is_delimiter = |&it: &u8| most(&|line| split_off_data(line).0.contains(char::from(it)));
        match stated_line(text) {
            Some((_, delimiter)) => Self::Delimited(delimiter),
            None if most(&has_link) => Self::Links,
            None if sample.first().is_some_and(|first| tuples_start(first).is_some()) => Self::Tuples,
            None if most(&has_neighbours) => Self::Neighbours,
            None if most(&|line| hyphenated(line, Span::at(0)).is_some()) => Self::Hyphens,
            None => b"\t;,|".iter().copied().find(is_delimiter).map_or(Self::Blanks, Self::Delimited),
        }
    }

    /// Every row that is not empty, with the comments among them.
    pub fn cut(self, text: &str) -> Result<Vec<FieldRow>, Unreadable> {
        let mut rows = Vec::new();
        let lines = filled_lines(text);
        match self {
            Self::Tuples => tuples(text, lines.filter(|&line| !is_comment(&text[line])), &mut rows)?,
            Self::Delimited(delimiter) => {
                // A program may end each line as a statement.
                let has_endings = delimiter != b';' && filled_lines(text).all(|line| text[line].ends_with(';'));
                for record in delimited::records(text, stated_line(text).map_or(0, |it| it.0.end()), delimiter)
                    .take(MOST_LISTED + SAMPLE_LINES)
                {
                    let (mut fields, span) = record?;
                    if has_endings {
                        fields = fields.iter().map(without_ending).collect();
                    }
                    // The bar before a row of Markdown parts no fields.
                    if delimiter == b'|' && text[span].trim_start().starts_with('|') {
                        fields = fields.iter().skip(1).collect();
                    }
                    let is_rule = delimiter == b'|' && text[span].chars().all(|it| "|-: ".contains(it));
                    rows.extend((!is_rule).then_some(FieldRow { fields, arrow: None, data: Vec::new(), span }));
                }
            }
            _ => {
                let has_commas = self == Self::Neighbours
                    && filled_lines(text)
                        .any(|line| !is_comment(&text[line]) && without_ending(&text[line]).contains(','));
                for span in lines {
                    let before = rows.len();
                    rows.extend(self.cut_line(without_ending(&text[span]), span)?);
                    if has_commas && rows.len() > before + 1 && !text[span].contains(',') {
                        let help = "part its neighbours with commas too, or put quotes around the name";
                        return Err(unclear(
                            span,
                            "this could be several neighbours, or one with a blank in its name",
                            help,
                        ));
                    } else if rows.len() >= MOST_LISTED + SAMPLE_LINES {
                        break;
                    }
                }
            }
        }
        if rows.len() >= MOST_LISTED + SAMPLE_LINES {
            return Err(too_many(rows[rows.len() - 1].span, MAX_EDGES, "edge").into());
        }
        rows.retain(|row| row.width() > 0 || is_comment(&text[row.span]));
        Ok(rows)
    }

    fn cut_line(self, line: &str, span: Span) -> Result<Vec<FieldRow>, Unreadable> {
        let (rows, form) = match self {
            Self::Links if !is_comment(line) && split_at_link(line).is_some() => {
                (linked(line, span).map(|row| vec![row]), "`a -> b` or `a -> b: 3`")
            }
            Self::Hyphens if !is_comment(line) => (hyphenated(line, span).map(|row| vec![row]), "`a-b` or `a-b 3`"),
            Self::Neighbours if !is_comment(line) && !is_number(line) => {
                (neighbours(line, span), "`a: b, c`, with no weights")
            }
            _ => return Ok(vec![with_data(line, "", None, span)]),
        };
        let help = || format!("write each line as {form}, and put quotes around a name that has a blank in it");
        rows.ok_or_else(|| unclear(span, "this line is not an edge like the others", help()))
    }
}
