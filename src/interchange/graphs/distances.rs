//! A table of distances, or an adjacency matrix: a row and a column for each node.

use rustc_hash::FxHashSet;

use super::edge_list::{Arrow, EdgeList, ListedEdge};
use super::notation::{FieldRow, is_name};
use super::weights::{is_among, is_number};
use crate::interchange::{Unreadable, unclear};
use crate::words;

const NO_EDGE: [&str; 13] = ["", "-", "–", "—", ".", "x", "∞", "inf", "infinity", "na", "nan", "n/a", "none"];

fn is_zero(entry: &str) -> bool {
    entry.parse() == Ok(0.0)
}

/// The nodes that its columns are for, if its rows are for the same. The corner may be left out.
pub fn labels(rows: &[FieldRow]) -> Option<Vec<&str>> {
    let (top, body) = rows.split_first().filter(|(top, _)| top.arrow.is_none())?;
    let (corner, sides) = (top.field(0), body.iter().map(|row| row.field(0)).collect::<FxHashSet<_>>());
    let labels: Vec<&str> = top.fields().skip(usize::from(!sides.contains(corner))).collect();
    let folded: FxHashSet<String> = sides.iter().map(|side| side.to_lowercase()).collect();
    let shared = labels.iter().filter(|label| is_name(label) && folded.contains(&label.to_lowercase())).count();
    // An empty corner shows a matrix so well that a missing row is a mistake in it.
    let is_square = shared == labels.len() && shared == body.len() || corner.is_empty() && 2 * shared >= labels.len();
    // Three numbers are as likely an edge.
    let is_shown = !is_number(corner) && !sides.contains(corner)
        || top.width() > 3
        || body.iter().any(|row| row.width() > top.width());
    let is_entry =
        |entry: &str| is_among(entry, &NO_EDGE) || entry.starts_with(|it: char| it.is_numeric() || it == '-');
    let has_entries = || body.iter().flat_map(|row| row.fields().skip(1)).all(is_entry);
    (shared > 0 && labels.len() > 1 && is_square && is_shown && has_entries()).then_some(labels)
}

/// Whether it is a square of numbers with zeros down its diagonal.
pub fn is_unlabelled(rows: &[FieldRow]) -> bool {
    let rows = &rows[usize::from(rows.first().is_some_and(|top| top.width() == 1))..];
    let fits = |(nth, row): (usize, &FieldRow)| row.width() == rows.len() && is_zero(row.field(nth));
    rows.len() > 2 && rows.iter().enumerate().all(fits)
}

pub fn read(rows: &[FieldRow], labels: &[&str], is_aligned: bool, list: &mut EdgeList) -> Result<(), Unreadable> {
    list.form = "a table of distances";
    let distance = list.property("distance", list.span)?;
    let columns: Vec<u32> = labels.iter().map(|label| list.node(label, rows[0].span)).collect::<Result<_, _>>()?;
    let sides: FxHashSet<u32> = rows[1..].iter().filter_map(|row| list.find(row.field(0))).collect();
    if [sides.len(), list.names.len(), rows.len() - 1] != [labels.len(); 3] {
        let message = "the rows of this matrix are not for the same nodes as its columns";
        return Err(unclear(rows[0].span, message, "give each node one row and one column, under the same name"));
    }
    let mut has_other_gaps = false;
    for (nth, row) in rows.iter().enumerate().skip(1) {
        // A row may stop at the diagonal or beyond it. Any other that is short may have lost its start.
        let has_diagonal = is_zero(row.field(nth)) || [nth, nth + 1].contains(&row.written_width());
        let is_short =
            if is_aligned { row.width() <= labels.len() } else { row.written_width() <= labels.len() && !has_diagonal };
        if row.width() > labels.len() + 1 || is_short {
            let message = format!("this row of the matrix has not {}", words::count(labels.len(), "distance"));
            return Err(unclear(row.span, message, "give one for each column, with `-` where there is no edge"));
        }
        let from = list.node(row.field(0), row.span)?;
        for (&to, entry) in columns.iter().zip((1..).map(|column| row.field(column))) {
            let is_gap = is_among(entry, &NO_EDGE);
            has_other_gaps |= is_gap && !entry.is_empty() && from != to;
            if !is_gap && !is_zero(entry) {
                let values = vec![(distance, entry.into())];
                list.push(ListedEdge { ends: [from, to], arrow: Arrow::Unshown, values, span: row.span })?;
            }
        }
    }
    // A zero means that there is no edge, unless something else means that.
    let has_zero = |row: &&FieldRow| {
        labels.iter().zip(row.fields().skip(1)).any(|(&to, it)| is_zero(it) && list.find(to) != list.find(row.field(0)))
    };
    match rows[1..].iter().find(has_zero).filter(|_| has_other_gaps) {
        Some(row) => Err(unclear(
            row.span,
            "a `0` in this matrix could be an edge that takes no time, or no edge",
            "write each missing edge alike",
        )),
        None => Ok(()),
    }
}
