//! Which column or attribute gives the edges' seconds.

use super::edge_list::{EdgeList, ListedEdge};
use crate::interchange::{Unreadable, unclear};
use crate::model::MAX_NUMBER;
use crate::words;

const WEIGHTS: [&str; 18] = [
    "weight", "w", "cost", "length", "len", "distance", "dist", "time", "duration", "seconds", "minutes", "hours",
    "km", "miles", "metres", "meters", "mins", "secs",
];
/// After one of those, such a word shows that the column is something else, as in `weight limit`.
const NO_AMOUNTS: [&str; 11] =
    ["zone", "stamp", "day", "limit", "code", "id", "type", "class", "rank", "center", "centre"];
/// Such an attribute may be named as the weight, but mostly says how Graphviz draws an edge.
const LOOKS: [&str; 2] = ["minlen", "penwidth"];
/// A number that is shown beside an edge is what a reader takes it to cost.
const LABELS: [&str; 4] = ["label", "xlabel", "headlabel", "taillabel"];
/// Such a column only numbers the rows.
pub const INDEXES: [&str; 7] = ["", "id", "index", "key", "edge", "edge_id", "Unnamed: 0"];
const OR_NONE: &str = "or pass `--weight none` for a second each";

pub fn is_number(field: &str) -> bool {
    field.ends_with(|last: char| last.is_ascii_digit() || last == '.') && field.parse::<f64>().is_ok()
}

pub fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// Whether it has a number that is no part of a word, as `5 min` has and `e5` has not.
fn has_number(value: &str) -> bool {
    value.split(|it: char| !it.is_alphanumeric()).any(|word| word.starts_with(char::is_numeric))
}

/// Whether it is a number, perhaps with a comma, a unit or a currency, or a time such as `1:30`. A date is not.
fn is_amount(value: &str) -> bool {
    let value = value.trim_start_matches(|it: char| !it.is_alphanumeric() && it != '#').replace([',', ':'], "");
    let runs = value.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty());
    value.starts_with(|it: char| it.is_ascii_digit()) && runs.count() <= 2
}

/// The property that is the weight, if any is. `told` is what `--weight` says.
pub fn choose(list: &EdgeList, told: Option<&str>) -> Result<Option<usize>, Unreadable> {
    let values = |property: usize| list.edges.iter().filter_map(move |edge| edge.value(property));
    let all = || (0..list.properties.len()).filter(|&property| values(property).next().is_some());
    let quoted = |properties: &[usize], conjunction| {
        words::list(properties.iter().map(|&it| words::quote(&list.properties[it])), conjunction)
    };
    if let Some(name) = told {
        let found = all().find(|&it| list.properties[it].eq_ignore_ascii_case(name));
        let help = format!("give {}", words::list(all().map(|it| quoted(&[it], "")).chain(["`none`".into()]), "or"));
        return match found {
            None if name != "none" => Err(unclear(list.span, format!("no edge has a {}", words::quote(name)), help)),
            _ => Ok(found),
        };
    }
    let is_weight = |&property: &usize| {
        let name = &list.properties[property];
        let mut words = name.split(|it: char| !it.is_alphabetic()).skip_while(|it| is_among(it, &["edge", "travel"]));
        words.next().is_some_and(|word| is_among(word, &WEIGHTS)) && !words.any(|word| is_among(word, &NO_AMOUNTS))
            || is_number(name)
            || is_among(name, &LABELS) && values(property).any(has_number)
    };
    let is_measure = |&property: &usize| {
        !is_among(&list.properties[property], &INDEXES)
            && !is_among(&list.properties[property], &LOOKS)
            && 2 * values(property).filter(|it| is_amount(it)).count() >= values(property).count()
    };
    let number = |edge: &ListedEdge, property| edge.value(property).map(|value| value.parse::<f64>().ok());
    let mut weights: Vec<usize> = all().filter(is_weight).collect();
    weights.dedup_by(|one, other| list.edges.iter().all(|edge| number(edge, *one) == number(edge, *other)));
    let doubtful = match weights[..] {
        [only] => return Ok(Some(only)),
        [] => all().filter(is_measure).collect(),
        _ => weights,
    };
    let Some(&first) = doubtful.first() else { return Ok(None) };
    let noun = if is_number(&list.properties[first]) { "column " } else { "" };
    let message = format!("{noun}{} could be the weight of the edges", quoted(&doubtful, "or"));
    let help = format!(
        "name the weight with `--weight`, as in {}; {OR_NONE}",
        words::quote(&format!("--weight {}", list.properties[first]))
    );
    Err(unclear(list.edges.iter().find(|it| it.value(first).is_some()).map_or(list.span, |it| it.span), message, help))
}

/// Each edge's seconds. One with no weight takes `default`, if the format has one.
pub fn seconds(list: &EdgeList, weight: usize, default: Option<u32>) -> Result<Vec<u32>, Unreadable> {
    let has_bare_numbers = list.edges.iter().filter_map(|edge| edge.value(weight)).any(|value| !value.contains('.'));
    let of_edge = |edge: &ListedEdge| {
        let Some(value) = edge.value(weight) else {
            let help = format!("give every edge one, {OR_NONE}");
            return default.ok_or_else(|| unclear(edge.span, "this edge has no weight, though others have", help));
        };
        let refuse = |why: &str| {
            let message = format!("an edge cannot take {} seconds", words::quote(value));
            Err(unclear(edge.span, message, format!("{why}, {OR_NONE}")))
        };
        match value.parse::<f64>() {
            Ok(_) if has_bare_numbers && value.ends_with(".000") => {
                refuse("the point could be a decimal one, or mark thousands; write the weight in digits alone")
            }
            Ok(number) if number.fract() == 0.0 && (1.0..=MAX_NUMBER.into()).contains(&number) => Ok(number as u32),
            Ok(_) => refuse("a weight is a whole number from 1 to 1,000,000,000; scale every weight alike"),
            Err(_) => refuse("write each weight in digits alone, with no unit or comma"),
        }
    };
    list.edges.iter().map(of_edge).collect()
}
