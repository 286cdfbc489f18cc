//! How a file would change, for `fmt` and `check`.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};

use crate::draw::terminal::Canvas;
use crate::words::printable;

/// A unified diff: exact in a pipe, so that `patch` can apply it, and with control characters defused on a terminal.
pub fn diff(path: &str, old: &str, new: &str, canvas: Canvas) -> String {
    let diff = similar::TextDiff::configure().timeout(std::time::Duration::from_secs(5)).diff_lines(old, new);
    let diff = diff.unified_diff().header(path, path).to_string();
    if !canvas.colour && !std::io::stdout().is_terminal() {
        return diff;
    }
    let style = |line: &str| match line.chars().next() {
        Some('+') => AnsiColor::Green.on_default(),
        Some('-') => AnsiColor::Red.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    diff.lines().map(|line| canvas.paint(style(line), &printable(line)) + "\n").collect()
}
