//! Takes off what a quotation, a comment or a list puts before every line.

use super::line::DrawnLine;
use crate::interchange::Hints;

const PREFIXES: [&str; 10] = ["///", "//!", "//", "#", ">", "*", "--", "-", ";;", ";"];

/// Returns whether there was one.
pub fn remove(lines: &mut [DrawnLine<'_>], hints: &Hints) -> bool {
    let Some(prefix) = PREFIXES.into_iter().find(|prefix| is_before_all(prefix, lines, hints)) else { return false };
    for line in lines {
        if let Some(rest) = after(prefix, line) {
            *line = line.within(line.text.len() - rest.len()..line.text.len());
        }
    }
    true
}

fn after<'a>(prefix: &str, line: &'a DrawnLine<'_>) -> Option<&'a str> {
    let rest = line.text.trim_start().strip_prefix(prefix)?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
}

fn is_before_all(prefix: &str, lines: &[DrawnLine<'_>], hints: &Hints) -> bool {
    let rests: Option<Vec<&str>> = lines.iter().filter(|it| !it.is_blank()).map(|it| after(prefix, it)).collect();
    let Some(rests) = rests.filter(|rests| rests.len() > 1) else { return false };
    let are_items = rests.iter().all(|rest| rest.starts_with(['"', '\'', '[']));
    // A wall or a floor down the side of a spaced drawing looks the same.
    let are_spaced = rests.iter().flat_map(|rest| rest.split(' ')).all(|cell| cell.chars().count() < 3);
    let is_elsewhere = hints.names(&prefix[..1]) || rests.iter().any(|rest| rest.contains(prefix));
    // Were the blanks after the prefix floor, a wall beside them would shut them out.
    let is_shut_out = !are_spaced
        && rests[0].chars().take(3).filter(|&it| it != ' ').count() == 3
        && rests.iter().all(|rest| rest.starts_with(|it| "#+|".contains(it) || matches!(it, '─'..='█')));
    match prefix {
        _ if are_items || is_shut_out => true,
        "#" => false,
        "*" | "-" | "--" | ";" => !is_elsewhere && !are_spaced,
        _ => !is_elsewhere,
    }
}
