//! How a file would change, for `fmt` and `check`.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use crate::draw::terminal::Canvas;
use crate::source::Source;
use crate::words::printable;

const LINES_OF_CONTEXT: usize = 3;
/// After this long, a diff is right but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(5);

/// A unified diff. In a pipe it is of the file's very bytes, so that `patch` can apply it whatever the encoding. On a
/// terminal it is of the text, with control characters defused.
pub fn diff(path: &str, old: &Source, new: &Source, canvas: Canvas) -> Vec<u8> {
    if !canvas.colour && !std::io::stdout().is_terminal() {
        return unified(path, &old.bytes(), &new.bytes());
    }
    let diff = unified(path, old.text().as_bytes(), new.text().as_bytes());
    let style = |line: &str| match line.chars().next() {
        Some('+') => AnsiColor::Green.on_default(),
        Some('-') => AnsiColor::Red.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    let paint = |line: &str| canvas.paint(style(line), &printable(line)) + "\n";
    String::from_utf8_lossy(&diff).lines().map(paint).collect::<String>().into()
}

/// To `patch`, only a line feed ends a line, where the library's own lines also end at a carriage return.
fn unified(path: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] = [old, new].map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let (old_lines, new_lines, deadline) = (0..old.len(), 0..new.len(), Some(Instant::now() + PATIENCE));
    let changes = similar::capture_diff_deadline(Algorithm::Myers, &old, old_lines, &new, new_lines, deadline);
    // Without a tab after it, `patch` ends a name at its first blank.
    let name = format!("{path}{}", if path.contains(' ') { "\t" } else { "" });
    let mut out = Vec::new();
    for hunk in similar::group_diff_ops(changes, LINES_OF_CONTEXT) {
        if out.is_empty() {
            out.extend(format!("--- {name}\n+++ {name}\n").bytes());
        }
        out.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|change| change.iter_changes(&old, &new)) {
            out.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            out.extend(change.value());
            if !out.ends_with(b"\n") {
                out.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    out
}
