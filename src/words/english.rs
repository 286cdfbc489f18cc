//! Numbers and lists, as English writes them.

use std::fmt::Display;

use super::showing::clip;

/// `1,234,567`. A number too long to read is shortened to its ends and its length.
pub fn number(value: impl Display) -> String {
    let digits = value.to_string();
    if digits.len() > 60 {
        return format!("{}…{} ({} digits)", &digits[..12], &digits[digits.len() - 12..], number(digits.len()));
    }
    let mut grouped = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 route`, `2 routes`.
pub fn count(value: impl Display, noun: &str) -> String {
    let value = number(value);
    format!("{value} {}", plural(noun, value != "1"))
}

/// The same as a statement takes it, with no commas: `9980 routes`.
pub fn plain_count(value: impl Display, noun: &str) -> String {
    let value = value.to_string();
    format!("{value} {}", plural(noun, value != "1"))
}

pub fn plural(noun: &str, is_plural: bool) -> String {
    format!("{noun}{}", if is_plural { "s" } else { "" })
}

pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The phrases that apply.
pub fn those<T>(phrases: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    phrases.into_iter().filter_map(|(applies, phrase)| applies.then_some(phrase)).collect()
}

/// The same for a hint, where a long number is given roughly: `3.75e23 routes`.
pub fn brief_count(value: impl Display, noun: &str) -> String {
    match value.to_string() {
        digits if digits.len() > 15 => format!("{}.{}e{} {noun}s", &digits[..1], &digits[1..3], digits.len() - 1),
        digits => count(digits, noun),
    }
}

/// `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// Ascending times, with each even or odd stretch shortened: `5, 9, 11, …, 41`.
pub fn times(times: &[u64]) -> String {
    let stretches = times.chunk_by(|&a, &b| a + 2 == b).flat_map(|stretch| match stretch {
        [first, second, _, _, .., last] => vec![format!("{first}, {second}, …, {last}")],
        _ => stretch.iter().map(u64::to_string).collect(),
    });
    clip(&stretches.collect::<Vec<_>>().join(", "), 400).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(count(9980, "route"), "9,980 routes");
        assert_eq!(count(1, "route"), "1 route");
        assert_eq!(list([5, 7, 9], "and"), "5, 7 and 9");
        assert_eq!(times(&[3, 7, 9, 11, 13, 15, 19, 21]), "3, 7, 9, …, 15, 19, 21");
    }
}
