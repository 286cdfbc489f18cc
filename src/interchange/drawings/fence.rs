//! Takes off what opens and closes a block of code, a long string or a comment.

use super::line::DrawnLine;

/// `None` if that is all the line has. A long string's quotes may share a line with its first row, and its last.
pub fn remove(line: DrawnLine<'_>) -> Option<DrawnLine<'_>> {
    if line.trimmed().starts_with("```") || ["/*", "/**", "*/"].contains(&line.trimmed()) {
        return None;
    }
    let Some((before, after)) = ["\"\"\"", "'''"].iter().find_map(|quotes| line.text.split_once(quotes)) else {
        return Some(line);
    };
    let opens = before.trim().is_empty() || before.trim_end_matches(['r', ' ']).ends_with(['=', '(']);
    let has_row_after = !after.trim().trim_start_matches(['\\', ')', ';', ',']).is_empty()
        && !after.strip_prefix('.').is_some_and(|call| call.starts_with(char::is_lowercase) && call.contains('('));
    match (opens, has_row_after) {
        (true, true) => Some(line.within(line.text.len() - after.len()..line.text.len())),
        (true, false) => None,
        (false, true) => Some(line),
        (false, false) => Some(line.within(0..before.len())),
    }
}
