//! What is known about the thing under the cursor.

pub mod authored;

use gen_lsp_types as lsp;

use super::markup::Markup;
use super::open::OpenFile;
use crate::diagnostic::Code;
use crate::draw::terminal::Canvas;
use crate::kinds::{self, Asks, Site};
use crate::report::text;
use crate::source::Span;
use crate::syntax::{Keyword, Statement};

pub fn hover(file: &OpenFile, offset: usize, markup: Markup) -> Option<lsp::Hover> {
    let (span, value) = describe(file, offset)?;
    let contents = lsp::Contents::MarkupContent(markup.render(value));
    Some(lsp::Hover { contents, range: Some(file.range(span)) })
}

fn describe(file: &OpenFile, offset: usize) -> Option<(Span, String)> {
    let analysis = file.analysis();
    let place = analysis.puzzle_at(offset);
    let block = analysis.tree.block_at(offset);
    let statements = block.map_or(&analysis.tree.statements, |block| &block.statements);
    let statement = statements.iter().find(|statement| statement.span.touches(offset));
    let about_puzzle = place.and_then(|place| {
        let (site, answer) = (analysis.site(place), file.document.answer(place));
        if site.block.header.touches(offset) {
            return Some((site.block.header, solution(file, place)));
        }
        analysis.puzzle(place)?.describe(statement?, offset, site, answer.as_deref())
    });
    about_puzzle
        .or_else(|| authored::describe(Site { source: file.source(), block: block? }, statement, offset))
        .or_else(|| about_language(statement?, offset, file.source().text()))
}

fn solution(file: &OpenFile, place: usize) -> String {
    let help = kinds::descriptor(file.analysis().tree.blocks[place].kind).help;
    let Some(puzzle) = file.analysis().puzzle(place) else {
        return format!("Not solved until its errors are mended.\n\n{help}");
    };
    let help = crate::words::inert_markdown(&puzzle.brief().in_full());
    let Some(answer) = file.document.answer(place) else { return format!("Solving…\n\n{help}") };
    let account =
        puzzle.summary(&answer, Asks::default()).map(|summary| crate::words::inert_markdown(&summary.after_verdict()));
    // Node names are in the picture, so its fence must be longer than any run of backticks that they can hold.
    let picture = text::picture(puzzle.as_ref(), Some(&answer), Canvas::plain(100, 50)).map(|lines| {
        let fence = "`".repeat(if lines.iter().any(|line| line.contains("```")) { 24 } else { 3 });
        format!("{fence}text\n{}\n{fence}\n\n", lines.join("\n"))
    });
    format!("**{}**{}\n\n{}{help}", answer.verdict.name(), account.unwrap_or_default(), picture.unwrap_or_default())
}

fn about_language(statement: &Statement, offset: usize, text: &str) -> Option<(Span, String)> {
    if statement.word.touches(offset) {
        return Some((statement.word, statement.keyword.help()));
    }
    let name = *statement.names().iter().find(|name| statement.keyword == Keyword::Allow && name.touches(offset))?;
    let entry = Code::from_name(&text[name])?.entry();
    Some((name, format!("**{}**: {}.\n\n{}", entry.name, entry.summary, entry.explanation)))
}
