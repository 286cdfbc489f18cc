//! A drawing made for another tool and pasted into a file is one mistake, with a fix that converts it.

use crate::diagnostic::{Code, Diagnostic, Edit, Fix};
use crate::drawings::{self, Hints, Reading};
use crate::kinds::Site;
use crate::model::{Cell, Numbers};
use crate::source::{Source, Span};
use crate::syntax::{Block, Keyword, Tree};
use crate::words;

/// A longer text is left to `maze import`, so that no keystroke has to wait for it.
const MOST_BYTES: usize = 1 << 20;
/// So many mistakes in one grid suggest that it was drawn by other rules.
const MANY_MISTAKES: usize = 6;

/// `found` is in the order of the text, and stays so.
pub fn gather(source: &Source, tree: &Tree, found: &mut Vec<Diagnostic>) {
    let within = |span: Span| {
        found.partition_point(|it| it.span().start() < span.start())
            ..found.partition_point(|it| it.span().start() < span.end())
    };
    let mut replacements = Vec::new();
    for block in tree.blocks.iter().filter(|block| block.broken) {
        let Some(grid) = block.find(Keyword::Grid).filter(|grid| !grid.is_broken()) else { continue };
        let mistakes = within(grid.span);
        replacements
            .extend(in_grid(Site { source, block }, grid.span, &found[mistakes.clone()]).map(|one| (mistakes, one)));
    }
    let mut taken: Vec<Span> =
        tree.blocks.iter().map(|it| it.span).chain(tree.statements.iter().map(|it| it.span)).collect();
    taken.sort_unstable();
    let starts = std::iter::once(0).chain(taken.iter().map(|span| span.end()));
    for (start, end) in starts.zip(taken.iter().map(|span| span.start()).chain([source.text().len()])) {
        let mistakes = within(Span::new(start, end));
        let Some(first) = found[mistakes.clone()].first().filter(|first| first.code == Code::Syntax) else { continue };
        replacements.extend(on_its_own(source, first.span(), end).map(|one| (mistakes, one)));
    }
    if !replacements.is_empty() {
        let mut is_replaced = vec![false; found.len()];
        replacements.iter().for_each(|(mistakes, _)| is_replaced[mistakes.clone()].fill(true));
        let mut is_replaced = is_replaced.into_iter();
        found.retain(|_| is_replaced.next() == Some(false));
        found.extend(replacements.into_iter().map(|(_, one)| one));
        found.sort_by_key(|diagnostic| diagnostic.span().start());
    }
}

/// The ways to read some lines. Nothing says which of 0 and 1 is the wall, so there both are offered.
fn readings(text: &str, lines: Span, numbers: Option<Numbers>) -> Result<Vec<Reading>, drawings::Refusal> {
    let read = |wall: Option<&str>, floor: &str| {
        drawings::read(
            text,
            lines,
            &Hints { wall: wall.map(Into::into), floor: floor.into(), numbers, is_pasted: true, ..Hints::default() },
        )
    };
    let is_binary =
        || text[lines].chars().all(|it| "01SDE".contains(it) || !it.is_alphanumeric() && !"#%*".contains(it));
    read(None, "").map(|reading| vec![reading]).or_else(|refusal| {
        match numbers.is_none() && is_binary() && text[lines].contains('0') && text[lines].contains('1') {
            true => {
                Ok(vec![read(Some("1"), "0").map_err(|_| refusal.clone())?, read(Some("0"), "1").map_err(|_| refusal)?])
            }
            false => Err(refusal),
        }
    })
}

/// `write` makes the new text of the `lines` from a reading's titles and rows.
fn conversion(
    code: Code,
    source: &Source,
    lines: Span,
    readings: &[Reading],
    write: impl Fn(Vec<String>, Vec<String>) -> Vec<String>,
) -> Diagnostic {
    let fix = |(reading, wall): (&Reading, &str)| {
        let titles = reading.titles.iter().map(|&title| format!("// {}", source.text()[title].trim())).collect();
        let title = if readings.len() > 1 {
            format!("Convert the drawing, with `{wall}` as its walls")
        } else {
            "Convert the drawing".into()
        };
        Fix::new(title, vec![Edit::new(lines, write(titles, reading.rows()).join(source.line_ending()))])
    };
    let help = match readings {
        [only] => format!(
            "an editor's fix converts it, as `maze import` would; it reads as {}",
            words::printable(&only.account())
        ),
        _ => "an editor's fix converts it, once you choose which digit is the wall; so does `maze import`".into(),
    };
    let first_line = source.line(source.line_of(lines.trim(source.text()).start())).trim(source.text());
    Diagnostic::new(code, first_line, "this drawing was made for another tool")
        .help(help)
        .fix(readings.iter().zip(["1", "0"]).map(fix))
}

/// Whether its statements give meanings to characters that the reader of drawings knows nothing of.
fn has_own_cells(block: &Block) -> bool {
    !block.kind.cells.contains(&Cell::Start)
        || [Keyword::Keys, Keyword::Portals].iter().any(|&it| block.find(it).is_some())
}

fn in_grid(site @ Site { source, block }: Site<'_>, grid: Span, mistakes: &[Diagnostic]) -> Option<Diagnostic> {
    let (text, [first, last]) = (source.text(), [grid.start(), grid.end()].map(|offset| source.line_of(offset)));
    let is_in_rows =
        |mistake: &&Diagnostic| matches!(mistake.code, Code::UnknownCell | Code::BrokenLines | Code::RaggedRow);
    // A slip has a better diagnostic of its own, and so has whatever `--fix` can mend.
    let code = mistakes
        .iter()
        .filter(is_in_rows)
        .find(|it| !it.fixes.iter().any(|fix| fix.safe))
        .filter(|_| mistakes.len() > 1)?
        .code;
    if last < first + 2
        || text[source.line(last)].trim() != "}"
        || has_own_cells(block)
        || grid.range().len() > MOST_BYTES
    {
        return None;
    }
    let lines = source.line(first + 1).to(source.line(last - 1));
    let is_many = mistakes.iter().filter(is_in_rows).count() >= MANY_MISTAKES;
    let has_own_marks = text[lines].contains("//") || text[lines].contains(['*', '~']) && text[lines].contains('.');
    match readings(text, lines, site.word(Keyword::Numbers).and_then(Numbers::from_word)) {
        _ if has_own_marks => None,
        // A few mistyped cells in a grid of ours are not another tool's drawing, and nor is a bent line.
        Ok(readings) if is_many || !readings[0].is_plain() || !text[lines].contains('.') => {
            let indent = format!("{}  ", source.indent_at(grid.start()));
            let write = |titles: Vec<String>, rows| {
                titles.into_iter().chain(rows).map(|line| format!("{indent}{line}")).collect()
            };
            Some(conversion(code, source, lines, &readings, write))
        }
        Err(refusal) if is_many && drawings::is_cut_otherwise(text, lines) => {
            let message = format!("this drawing was made for another tool, and {}", refusal.message);
            let help = "save it as a file of its own, and convert that with `maze import`, whose flags can say what is unclear";
            Some(Diagnostic::new(code, refusal.span(), message).help(help))
        }
        _ => None,
    }
}

/// For the text between two puzzles, from its `first` mistake to the `end` of it or to a comment.
fn on_its_own(source: &Source, first: Span, end: usize) -> Option<Diagnostic> {
    let text = source.text();
    let start = source.line(source.line_of(first.start())).start();
    let stretch = Span::new(start, text[start..end].find("//").map_or(end, |comment| start + comment));
    let lines = Span::new(start, source.line(source.line_of(stretch.trim(text).end())).end().min(stretch.end()));
    if lines.range().len() > MOST_BYTES || !text[lines].contains(['\n', '\r', '[']) {
        return None;
    }
    let write = |titles: Vec<String>, rows: Vec<String>| {
        let rows = rows.into_iter().map(|row| format!("    {row}"));
        titles
            .into_iter()
            .chain(["maze {".into(), "  grid {".into()])
            .chain(rows)
            .chain(["  }".into(), "}".into()])
            .collect()
    };
    let diagnostic = conversion(Code::Syntax, source, lines, &readings(text, lines, None).ok()?, write);
    Some(Diagnostic { message: "expected a puzzle, found a drawing".into(), ..diagnostic })
}
