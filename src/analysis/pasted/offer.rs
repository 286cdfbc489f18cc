//! Reads a pasted drawing, and offers its conversion.

use crate::diagnostic::{Code, Diagnostic, Edit, Fix};
use crate::interchange::drawings::{self, Reading};
use crate::interchange::{Hints, Unreadable};
use crate::kinds::Site;
use crate::model::Cell;
use crate::source::{Source, Span};
use crate::syntax::Keyword;
use crate::words;

/// A longer text is left to `maze import`, so that no keystroke has to wait for it.
pub const MOST_BYTES: usize = 1 << 20;

/// What a puzzle's statements say about its drawing. `None` if they give meanings to characters that the reader of
/// drawings knows nothing of.
pub fn hints(site @ Site { block, .. }: Site<'_>) -> Option<Hints> {
    let has_any = |keywords: &[Keyword]| keywords.iter().any(|&it| block.find(it).is_some());
    let has_clues = matches!(site.word(Keyword::Numbers), Some("clues" | "pairs"));
    (block.kind.cells.contains(&Cell::Start)
        && !has_clues
        && !block.lacks_genre
        && !has_any(&[Keyword::Keys, Keyword::Portals, Keyword::Places, Keyword::Mark, Keyword::Arrows]))
    .then(|| Hints {
        numbers: site.numbers(),
        is_pasted: true,
        has_stated_ends: has_any(&[Keyword::Start, Keyword::Door, Keyword::End]),
        ..Hints::default()
    })
}

/// The ways to read some lines. Nothing says which of 0 and 1 is the wall, so there both are offered.
pub fn readings(text: &str, lines: Span, hints: &Hints) -> Result<Vec<Reading>, Unreadable> {
    let in_digits = |[wall, floor]: [&str; 2]| {
        let hints = Hints { wall: Some(wall.into()), floor: floor.into(), ..hints.clone() };
        drawings::read(text, lines, &hints).ok().filter(Reading::has_one_floor)
    };
    let may_be_binary = hints.numbers.is_none() && text[lines].contains('0') && text[lines].contains('1');
    drawings::read(text, lines, hints).map(|reading| vec![reading]).or_else(|refusal| {
        let both = || [["1", "0"], ["0", "1"]].into_iter().map(in_digits).collect();
        may_be_binary.then(both).flatten().ok_or(refusal)
    })
}

/// `write` makes the new text of the `lines` from a reading's titles and rows.
pub fn conversion(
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
            "an editor's fix converts it, as does `maze import` on a file of the drawing alone; it reads as {}",
            words::printable(&only.account())
        ),
        _ => "an editor's fix converts it, once you choose which digit is the wall; so does `maze import` on a file of the drawing alone".into(),
    };
    let first_line = source.line(source.line_of(lines.trim(source.text()).start())).trim(source.text());
    Diagnostic::new(code, first_line, "this drawing was made for another tool")
        .help(help)
        .fix(readings.iter().zip(["1", "0"]).map(fix))
}
