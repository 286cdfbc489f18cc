//! The one layout. A puzzle with a line that could not be read is left exactly as it is.

use super::outline::{Class, Line, Part, outline};
use super::tree::{Block, Tree};
use crate::source::{Source, is_blank};

impl Block {
    fn is_readable(&self) -> bool {
        !self.broken && self.statements.iter().all(|statement| !statement.is_broken())
    }
}

pub fn format(source: &Source, tree: &Tree) -> String {
    let (text, ending) = (source.text(), source.line_ending());
    let is_readable: Vec<bool> = tree.all_blocks().map(Block::is_readable).collect();
    let mut out = String::with_capacity(text.len());
    // The last line written and whether it was copied as it was, and the blank lines since.
    let (mut last, mut blanks): (Option<(Line<'_>, bool)>, String) = (None, String::new());
    for line in outline(text, tree) {
        if line.whole.trim(text).is_empty() {
            blanks.extend([&text[line.whole], ending]);
            continue;
        }
        let is_copied = matches!(line.part, Part::Unparsed) || line.block.is_some_and(|block| !is_readable[block]);
        match &last {
            Some((last, true)) if is_copied && last.block == line.block => out.push_str(&blanks),
            Some((last, _)) if wants_gap(last, &line, !blanks.is_empty()) => out.push_str(ending),
            _ => {}
        }
        if is_copied {
            out.push_str(&text[line.whole])
        } else {
            write(&line, text, &mut out)
        }
        out.push_str(ending);
        blanks.clear();
        last = Some((line, is_copied));
    }
    out
}

/// One blank line follows each puzzle. Elsewhere the author's are kept, singly, but not in a grid or next to a brace.
fn wants_gap(last: &Line<'_>, line: &Line<'_>, had_gap: bool) -> bool {
    let follows_puzzle = last.block.is_some() && last.block != line.block;
    follows_puzzle
        || had_gap && line.depth < 2 && !matches!(last.part, Part::Header) && !matches!(line.part, Part::Close)
}

fn write(line: &Line<'_>, text: &str, out: &mut String) {
    out.extend(std::iter::repeat_n("  ", line.depth));
    match line.part {
        Part::Close => out.push('}'),
        Part::Row(drawing, row) => drawing.write_row(row, text, out),
        Part::Labels(labels, row) => labels.write_row(row, text, out),
        _ => {}
    }
    let mut is_joined = true;
    for (span, class) in line.tokens(text) {
        let token = &text[span];
        let stands_apart = class != Class::Joint && (class != Class::Punctuation || "([{".contains(token));
        // Two minus signs side by side could make the line an edge.
        out.extend((stands_apart && !is_joined || class == Class::Sign && out.ends_with('-')).then_some(' '));
        match class {
            Class::Keyword | Class::Choice | Class::Joint => out.push_str(&token.to_ascii_lowercase()),
            Class::Moves => {
                let groups: Vec<&str> = token.split(is_blank).filter(|group| !group.is_empty()).collect();
                out.push_str(&groups.join(" ").to_ascii_uppercase());
            }
            _ => out.push_str(token),
        }
        is_joined = matches!((class, token), (Class::Joint | Class::Sign, _) | (Class::Punctuation, "(" | "["));
    }
    out.extend((!line.code.is_empty() && !line.comment.is_empty()).then_some(' '));
    out.push_str(&text[line.comment]);
}
