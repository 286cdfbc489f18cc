//! Knows what opens a list in a program's source or output.

/// No type or function that makes a list has a longer name.
const LONGEST_NAME: usize = 80;

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.:<>".contains(character)
}

/// The length of what comes before a list's bracket in `vec![`, `&[`, `new int[] {` or `listOf(`. Otherwise 0.
pub fn constructor(text: &str) -> usize {
    // Most of a large list is numbers and strings, which start no name.
    if !text.starts_with(|first: char| first.is_alphabetic() || matches!(first, '&' | '[')) {
        return 0;
    }
    let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
    let named = text.strip_prefix("new ").unwrap_or(text);
    let after_type = named.trim_start_matches(|it| is_in_name(it) || "[],".contains(it));
    let written = &named[..named.len() - after_type.len()];
    let is_type = written.contains(char::is_alphabetic)
        && !written.ends_with([',', ':'])
        && written.contains(['[', '<'])
        && after_type.trim_start().starts_with('{');
    let after_name = named.trim_start_matches(is_in_name);
    let is_named = named.starts_with(char::is_alphabetic) && !named[..named.len() - after_name.len()].ends_with(':');
    let rest = match after_name {
        _ if is_type => after_type.trim_start(),
        _ if text.starts_with("&[") => &text[1..],
        _ if is_named && after_name.starts_with("![") => &after_name[1..],
        _ if is_named && after_name.starts_with('(') => after_name,
        _ => text,
    };
    text.len() - rest.len()
}

/// The offset of a list, past an assignment such as `maze =`.
pub fn opening(line: &str) -> Option<usize> {
    let is_declaration = |before: &str| {
        before.contains(char::is_alphabetic) && before.chars().all(|it| is_in_name(it) || " \t[],;*&$\"".contains(it))
    };
    let assigned =
        ["=", "<-", ":"].into_iter().find_map(|sign| line.split_once(sign).filter(|it| is_declaration(it.0)));
    let values = [Some(line), assigned.map(|(_, value)| value)];
    let opens = |value: &&str| {
        let bracketed = &value[constructor(value)..];
        let is_assigned = value.len() < line.trim_start().len();
        // A wall may be drawn as `[]`, and a title may have a remark in parentheses.
        match bracketed.strip_prefix('(').map(str::trim_start) {
            Some(inside) => {
                inside.is_empty()
                    || inside[constructor(inside)..].starts_with(['[', '{', '(', '"', '\''])
                    || (is_assigned || value.starts_with('(')) && inside.contains(',')
            }
            None if is_assigned && bracketed.starts_with(['"', '\'']) => bracketed.contains("\\n"),
            None => bracketed.starts_with(['[', '{']) && !bracketed.starts_with("[]["),
        }
    };
    values.into_iter().flatten().map(str::trim_start).find(opens).map(|value| line.len() - value.len())
}
