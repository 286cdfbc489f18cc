//! Reads a plain list of edges, or a table of distances, from its rows of fields.

use rustc_hash::FxHashSet;

use super::edge_list::{Arrow, EdgeList, ListedEdge};
use super::notation::{self, FieldRow, Notation, SAMPLE_LINES, is_comment, is_name};
use super::weights::{is_among, is_number};
use super::{distances, header};
use crate::interchange::{Hints, Unreadable, unclear};
use crate::source::Span;
use crate::words;

/// So much of a longer text shows whether it is a graph.
const SAMPLE_BYTES: usize = 1 << 20;
/// What a column of `yes` and `no` may be called, or a column of directions may hold.
const DIRECTIONS: [(&str, Arrow); 13] = [
    ("directed", Arrow::Forward),
    ("oneway", Arrow::Forward),
    ("forward", Arrow::Forward),
    ("backward", Arrow::Back),
    ("undirected", Arrow::Both),
    ("twoway", Arrow::Both),
    ("bidirectional", Arrow::Both),
    ("both", Arrow::Both),
    ("mutual", Arrow::Both),
    ("reverse", Arrow::Back),
    (">", Arrow::Forward),
    ("<", Arrow::Back),
    ("<>", Arrow::Both),
];
const MOST_TITLES: usize = 3;

/// Whether it is written as edges are, and not as the cells of a grid.
pub fn fits(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let notation = Notation::of(text);
    let mut rows = match notation.cut(text) {
        _ if matches!(notation, Notation::Links | Notation::Hyphens | Notation::Neighbours) => return true,
        Ok(rows) => rows,
        Err(_) => return notation != Notation::Tuples || text.trim_start().starts_with('(') || text.contains("[("),
    };
    // A comment has words in it, where a row that starts with a wall has none.
    rows.retain(|row| !is_comment(&text[row.span]) || !is_title(&text[row.span]) && !text[row.span].starts_with('`'));
    let is_heading = |row: &&FieldRow| row.width() == 1 && (is_number(row.field(0)) || is_title(row.field(0)));
    let rows = &rows[rows.iter().take(MOST_TITLES).take_while(is_heading).count()..];
    let Some((top, rest)) = rows[..rows.len().min(SAMPLE_LINES)].split_first() else { return false };
    // `col1,col2,col3` is a grid's header, and `city1,city2,km` is not.
    let is_named = !header::named_ends(top).is_empty() && !top.fields().any(|name| name.ends_with('3'));
    if is_named && !rest.is_empty() || distances::labels(rows).is_some() {
        return true;
    }
    let is_plain_name = |field: &str| is_name(field) && field.starts_with(|it: char| it.is_alphanumeric() || it == '_');
    let is_cell = |field: &str| field.chars().count() == 1 && !is_number(field);
    let is_edge = |row: &&FieldRow| (0..2).all(|it| is_plain_name(row.field(it))) && !row.fields().skip(2).any(is_cell);
    // The rows of a grid repeat, and edges do not.
    let pairs: FxHashSet<_> = rest.iter().map(|row| (row.field(0), row.field(1))).filter(|it| it.0 != it.1).collect();
    let is_binary = rest.iter().flat_map(FieldRow::fields).all(|field| field == "0" || field == "1");
    let is_wide = rest.iter().all(|row| row.width() > 3 && row.fields().all(is_number));
    match rest {
        [] => is_edge(&top) && (top.width() > 2 || !text.trim_end_matches(['\n', '\r']).contains('\n')),
        _ if is_wide || rest.len() > 1 && (is_binary || 2 * pairs.len() <= rest.len()) => false,
        _ => top.width() > 1 && top.fields().any(is_plain_name) && 2 * rest.iter().filter(is_edge).count() > rest.len(),
    }
}

fn is_title(field: &str) -> bool {
    field
        .split(|it: char| !it.is_alphabetic())
        .any(|word| word.len() > 2 && word != word.to_ascii_uppercase() || !word.is_ascii())
}

pub fn read(text: &str, hints: &Hints) -> Result<EdgeList, Unreadable> {
    notation::refuse_dictionary(text)?;
    let notation = Notation::of(text);
    let mut all = notation.cut(text)?;
    let mut list = EdgeList::new("a list of edges", all.first().map_or(Span::at(0), |top| top.span));
    let comments = remove_comments(text, &mut all)?;
    list.passed_over.extend((comments > 0).then(|| words::count(comments, "comment")));
    let is_heading = |row: &&FieldRow| {
        let is_node = || all.iter().any(|other| other.width() > 1 && other.fields().any(|it| it == row.field(0)));
        row.arrow.is_none() && row.width() == 1 && is_title(row.field(0)) && !is_node()
    };
    let titles = all.iter().take(MOST_TITLES).take_while(is_heading).count();
    list.passed_over.extend((titles > 0).then(|| "a title".into()));
    let mut rows = &all[titles..];
    if let Some(labels) = distances::labels(rows) {
        return distances::read(rows, &labels, notation == Notation::Blanks, &mut list).map(|()| list);
    } else if distances::is_unlabelled(rows) {
        let help = "put the nodes' names in a first row and a first column";
        return Err(unclear(rows[0].span, "this is a matrix of distances that does not name its nodes", help));
    }
    let counts = header::counting_rows(rows, hints)?;
    list.passed_over.extend((counts > 0).then(|| "the counts above the edges".into()));
    rows = &rows[counts..];
    let columns = match rows {
        [top, rest @ ..] if counts == 0 && header::names_columns(top, rest, hints)? => {
            list.passed_over.push("a header line".into());
            rows = rest;
            EdgeColumns::under(Some(top), rest, header::end_columns(top, rest)?)
        }
        _ => EdgeColumns::under(None, rows, [0, 1]),
    };
    rows.iter().try_for_each(|row| columns.add(text, row, &mut list))?;
    // With no header, `0 1 2` above `1 3` may as well list each node's neighbours.
    let is_odd = |row: &&FieldRow| row.arrow.is_none() && row.width() > 1 && row.width() != rows[0].width();
    let Some(odd) = rows.iter().find(is_odd).filter(|_| columns.header.is_none() && rows[0].arrow.is_none()) else {
        return Ok(list);
    };
    let help = "give every edge a weight, or none; write a node's neighbours as `a: b, c`";
    Err(unclear(odd.span, "this line is not as long as the first, so one has no weight, or is no edge", help))
}

/// Returns how many there were. One that names the columns just above the first edge becomes their header.
fn remove_comments(text: &str, rows: &mut Vec<FieldRow>) -> Result<usize, Unreadable> {
    let is_marked = |row: &FieldRow| text[row.span].starts_with(['#', '%', '/']) || is_comment(&text[row.span]);
    let unmarked = rows.iter().position(|row| !is_marked(row));
    let width = rows.get(unmarked.unwrap_or(0)).map_or(0, FieldRow::width);
    if let Some(above) = unmarked.and_then(|first| first.checked_sub(1)) {
        let (names, span) = (text[rows[above].span].trim_start_matches(['#', '%', '/']), rows[above].span);
        let header = FieldRow::new(notation::words(names, ",;"), None, Span::new(span.end() - names.len(), span.end()));
        if header.width() == width
            && !header::named_ends(&header).is_empty()
            && header::named_ends(&rows[above + 1]).is_empty()
        {
            rows[above] = header;
        }
    }
    let first_of = |field: &str| field.chars().next();
    let targets = rows.iter().filter(|row| !is_comment(&text[row.span])).filter_map(|row| first_of(row.field(1)));
    let in_names: FxHashSet<char> = targets.collect();
    let is_remark = |row: &FieldRow| {
        is_comment(&text[row.span])
            || is_marked(row)
                && (row.width() != width || first_of(row.field(0)).is_none_or(|it| !in_names.contains(&it)))
    };
    if let Some(row) = rows.iter().find(|row| is_remark(row) && !is_comment(&text[row.span]) && row.width() == width) {
        let help = "put quotes around the name if it is a node, or write `# ` before it if it is a comment";
        return Err(unclear(row.span, "this line could be a comment, or an edge", help));
    }
    let before = rows.len();
    rows.retain(|row| !is_remark(row));
    Ok(before - rows.len())
}

/// What each field of a row is.
struct EdgeColumns<'a> {
    header: Option<&'a FieldRow>,
    /// 1 if the header leaves out the corner above an index column.
    shift: usize,
    ends: [usize; 2],
}

impl<'a> EdgeColumns<'a> {
    fn under(header: Option<&'a FieldRow>, rows: &[FieldRow], ends: [usize; 2]) -> Self {
        let counts_up =
            |(nth, row): (usize, &FieldRow)| row.field(0).parse().is_ok_and(|it: usize| it == nth || it == nth + 1);
        let is_wider = |row: &FieldRow| header.is_some_and(|header| row.width() == header.width() + 1);
        let shift = usize::from(rows.len() > 1 && rows.iter().all(is_wider) && rows.iter().enumerate().all(counts_up));
        Self { header, shift, ends: ends.map(|column| column + shift) }
    }

    fn add(&self, text: &str, row: &FieldRow, list: &mut EdgeList) -> Result<(), Unreadable> {
        let refuse = |message: &str, help: &str| Err(unclear(row.span, message, help));
        let quotes = "put quotes around a name that has a blank or a comma in it";
        let is_remark = |field: &str| [": ", " # ", " // "].iter().any(|it| field.contains(it));
        let is_node = |field: &str| field.is_empty() || is_name(field) || !field.is_ascii();
        let is_quoted = text[row.span].contains(['"', '\'']);
        let is_weight = |field: &str| field.chars().next().is_none_or(|it| it.is_numeric() || "-+.".contains(it));
        match self.header {
            None if row.width() == 1 && row.arrow.is_some() => return list.node(row.field(0), row.span).map(drop),
            _ if row.width() == 1 => {
                let help = "remove it, or part its fields as the other lines do";
                return refuse("this line has one field, where an edge has two nodes", help);
            }
            Some(header) if row.fields().eq(header.fields()) => {
                return refuse("the header is repeated here", "remove it");
            }
            Some(header) if row.width() > header.width() + self.shift => {
                let help = format!("name every column, and {quotes}");
                return refuse("this row has more fields than the header has columns", &help);
            }
            None if row.fields().any(is_remark) && !is_quoted => {
                return refuse(
                    "this line could be an edge, or have a remark in it",
                    "remove the remark, or put quotes around the name",
                );
            }
            None if !row.fields().take(2).all(is_node) || !row.fields().skip(2).all(is_weight) => {
                let help = format!(
                    "{quotes}; name any other columns in a header; write neighbours as `a: b, c`; give a matrix only its names and numbers"
                );
                return refuse("this line is not an edge, which is two nodes and perhaps a weight", &help);
            }
            _ => {}
        }
        let ends = [list.node(row.field(self.ends[0]), row.span)?, list.node(row.field(self.ends[1]), row.span)?];
        let mut edge =
            ListedEdge { ends, arrow: row.arrow.unwrap_or(Arrow::Unshown), values: Vec::new(), span: row.span };
        let name =
            |column: usize| self.header.map_or((column + 1).to_string(), |it| it.field(column - self.shift).into());
        let others = (self.shift..row.width()).filter(|it| !self.ends.contains(it)).map(|it| (name(it), row.field(it)));
        for (mut name, value) in others.chain(row.data.iter().map(|(name, value)| (name.clone(), &**value))) {
            if let Some(arrow) = arrow_of(&name, value, row.span)? {
                edge.arrow = arrow;
                continue;
            }
            // Two columns may have one name.
            while edge.values.iter().any(|(property, _)| list.properties[*property] == name) {
                name += " again";
            }
            edge.values.push((list.property(&name, row.span)?, value.into()));
        }
        list.push(edge)
    }
}

/// `None` unless the column gives each edge's direction, as those of Gephi and OpenStreetMap do.
fn arrow_of(column: &str, value: &str, span: Span) -> Result<Option<Arrow>, Unreadable> {
    let letters = |text: &str| text.replace(['-', '_', ' '], "");
    let (name, word) = (letters(column), letters(value));
    let meaning = |word: &str| DIRECTIONS.iter().find(|it| word.eq_ignore_ascii_case(it.0)).map(|it| it.1);
    if is_among(&name, &["type", "direction", "dir"]) {
        return Ok(meaning(&word));
    }
    let Some(yes) = meaning(name.strip_prefix("is").unwrap_or(&name)) else { return Ok(None) };
    let no = if yes == Arrow::Both { Arrow::Forward } else { Arrow::Both };
    match value {
        "" => Ok(Some(Arrow::Unshown)),
        _ if is_among(value, &["yes", "y", "true", "t", "1"]) => Ok(Some(yes)),
        _ if is_among(value, &["no", "n", "false", "f", "0"]) => Ok(Some(no)),
        _ => {
            let message =
                format!("{} in the column {} is no known direction", words::quote(value), words::quote(column));
            Err(unclear(span, message, "write `yes` or `no`"))
        }
    }
}
