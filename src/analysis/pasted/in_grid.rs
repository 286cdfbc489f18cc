//! A drawing between `grid {` and the `}` that its author meant to close it.

use rustc_hash::FxHashSet;

use super::offer::{self, MOST_BYTES, conversion, readings};
use super::statements::is_statement;
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::drawings;
use crate::kinds::Site;
use crate::source::{Source, Span};

/// So many mistakes in one grid suggest that it was drawn by other rules.
const MANY_MISTAKES: usize = 6;

pub struct InGrid {
    lines: Span,
    /// Where it causes mistakes.
    pub spoiled: Span,
    /// Braces or words of its own made the parser end the grid elsewhere.
    has_misled: bool,
}

impl InGrid {
    /// It ends before `limit`.
    pub fn find(source: &Source, grid: Span, limit: usize) -> Option<Self> {
        let (text, first) = (source.text(), source.line_of(grid.start()) + 1);
        let is_near = |line: &Span| line.end() <= limit.min(grid.start() + MOST_BYTES);
        let mut depth = 0usize;
        let closes = |line: &Span| {
            let is_close = depth == 0 && text[*line].trim() == "}";
            depth = (depth + text[*line].matches('{').count()).saturating_sub(text[*line].matches('}').count());
            is_close
        };
        let mut closes = (first..source.line_count()).map(|line| source.line(line)).take_while(is_near).filter(closes);
        let last = source.line_of(closes.next()?.start()).checked_sub(1).filter(|&last| last >= first)?;
        let has_misled = source.line_of(grid.end()) != last + 1;
        let end = if has_misled { closes.next()? } else { grid };
        Some(Self { lines: source.line(first).to(source.line(last)), spoiled: grid.to(end), has_misled })
    }

    pub fn diagnostic(&self, site @ Site { source, .. }: Site<'_>, mistakes: &[Diagnostic]) -> Option<Diagnostic> {
        let (text, lines) = (source.text(), self.lines);
        let in_rows =
            || mistakes.iter().filter(|it| matches!(it.code, Code::UnknownCell | Code::BrokenLines | Code::RaggedRow));
        // A slip has a better diagnostic of its own, and so has whatever `--fix` can mend.
        let unmended = in_rows().find(|it| !it.fixes.iter().any(|fix| fix.safe)).map(|it| it.code);
        let code = unmended.or(self.has_misled.then_some(Code::Syntax)).filter(|_| mistakes.len() > 1)?;
        let hints = offer::hints(site)?;
        let has_own_marks = text[lines].contains("//") || text[lines].contains(['*', '~']) && text[lines].contains('.');
        if (has_own_marks || self.has_misled) && !drawings::is_list(text, lines)
            || text[lines].lines().any(is_statement)
        {
            return None;
        }
        let is_many = self.has_misled || in_rows().count() >= MANY_MISTAKES;
        match readings(text, lines, &hints) {
            // A few mistyped cells in a grid of ours are not another tool's drawing, and nor is a bent line.
            Ok(readings) if is_many || !readings[0].is_plain() || !text[lines].contains('.') => {
                let indent = format!("{}  ", source.indent_at(self.spoiled.start()));
                let write = |titles: Vec<String>, rows| {
                    titles.into_iter().chain(rows).map(|line| format!("{indent}{line}")).collect()
                };
                Some(conversion(code, source, lines, &readings, write))
            }
            Err(refusal) if is_many && (self.is_foreign(text, mistakes) || drawings::is_cut_otherwise(text, lines)) => {
                let message = format!("this drawing was made for another tool, and {}", refusal.message);
                let help = "save it as a file of its own, and convert that with `maze import`, whose flags can say what is unclear";
                Some(Diagnostic::new(code, refusal.span(), message).help(help))
            }
            _ => None,
        }
    }

    /// Whether it has no floor of ours, and most of it is several characters that are neither cells nor numbers.
    fn is_foreign(&self, text: &str, mistakes: &[Diagnostic]) -> bool {
        let unknown = mistakes.iter().filter(|it| it.code == Code::UnknownCell);
        let foreign: FxHashSet<char> =
            unknown.flat_map(|it| text[it.span()].chars()).filter(|it| !it.is_ascii_digit()).collect();
        let count = text[self.lines].matches(|it| foreign.contains(&it)).count();
        foreign.len() > 1 && !text[self.lines].contains('.') && 2 * count > self.lines.non_blanks(text).count()
    }
}
