//! Knows the line that opens a list in a program's source or output.

/// The offset of the first bracket, past an assignment such as `maze =` and a call such as `np.array(`.
pub fn opening(line: &str) -> Option<usize> {
    let is_name = |it: char| it.is_alphanumeric() || "_.:".contains(it);
    let is_declaration = |before: &str| {
        before.contains(char::is_alphabetic) && before.chars().all(|it| is_name(it) || " \t[]<>,;*&".contains(it))
    };
    let value =
        line.split_once('=').filter(|(before, _)| is_declaration(before)).map_or(line, |(_, value)| value).trim_start();
    let called = value.trim_start_matches(is_name).strip_prefix('(').filter(|_| value.starts_with(char::is_alphabetic));
    let value = called.map_or(value, str::trim_start);
    // A wall may be drawn as `[]`.
    let is_list = value.starts_with(['[', '{']) && !value.starts_with("[][")
        || value.starts_with('(') && (value.len() < line.trim_start().len() || value.starts_with("(("));
    is_list.then(|| line.len() - value.len())
}
