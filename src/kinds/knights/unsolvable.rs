//! The warning for a knights puzzle that has no placement.

use super::evidence::Impossibility;
use super::review::Review;
use super::{picture, wording};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix};
use crate::model::{Cell, Pos};
use crate::source::Span;
use crate::syntax::Keyword;
use crate::words;

/// Past this many cells, a picture says more than labels do.
const MOST_LABELS: usize = 6;

impl Review<'_> {
    pub fn unsolvable(&self, reason: &Impossibility) -> Diagnostic {
        let (site, message) = (self.site, wording::because(self.puzzle, reason));
        if let Impossibility::Attacking(pairs) = reason {
            return self.attacking(pairs, message);
        }
        let number = site.value(Keyword::Place).map_or(site.block.header, |place| place.span);
        let nearest = || self.evidence.nearest.into_iter().flatten();
        let help = match (self.evidence.nearest, reason) {
            ([Some(below), Some(above)], _) => format!("`place {below}` and `place {above}` work"),
            ([Some(most), None], Impossibility::TooMany { .. }) => format!("`place {most}` is the most that works"),
            ([None, Some(fewest)], Impossibility::TooFew { .. }) => {
                format!("`place {fewest}` is the fewest that works")
            }
            ([Some(near), None] | [None, Some(near)], _) => format!("`place {near}` works"),
            _ => "`place fewest` and `place most` find numbers that work".into(),
        };
        let fixes = nearest().filter_map(|near| {
            let Fix { title, mut edits, .. } = site.state(Keyword::Place, &near.to_string())?;
            edits.extend(
                site.value(Keyword::ExpectKnights).map(|it| Edit::new(it.span, words::plain_count(near, "knight"))),
            );
            Some(Fix::new(title, edits))
        });
        let diagnostic = Diagnostic::new(Code::Unsolvable, number, message).help(help).fix(fixes);
        match reason {
            Impossibility::TooFew { lonely, spare } if !lonely.is_empty() => self.uncovered(diagnostic, lonely, *spare),
            Impossibility::TooMany { .. } => diagnostic.label("too many"),
            Impossibility::Exhausted => diagnostic.label("no placement has this number"),
            _ => diagnostic.label("too few"),
        }
    }

    fn attacking(&self, pairs: &[[Pos; 2]], message: String) -> Diagnostic {
        let span = |knight: Pos| self.site.knight(knight).unwrap_or(self.site.block.header);
        let [first, second] = pairs[0];
        let mut diagnostic = Diagnostic::new(Code::Unsolvable, span(second), message)
            .label(format!("this attacks the knight at {first}"))
            .also(span(first), "and is attacked by this")
            .help("under `rule apart` no knight attacks another; move or remove one")
            .fix(
                [second, first].map(|knight| Fix::new(format!("Remove the knight at {knight}"), self.without(knight))),
            );
        for &[other, knight] in &pairs[1..] {
            if knight != second && diagnostic.related.iter().all(|label| label.span != span(knight)) {
                diagnostic = diagnostic.also(span(knight), format!("this attacks the knight at {other}"));
            }
        }
        diagnostic
    }

    /// Takes a knight out of the drawing, and out of every list.
    fn without(&self, knight: Pos) -> Vec<Edit> {
        let site = self.site;
        let drawn = site
            .cell(knight)
            .filter(|&span| site.text(span).chars().all(|it| Cell::from_char(it) == Some(Cell::Knight)));
        let lists = site.block.all(Keyword::Given).filter(|list| list.positions().iter().any(|it| it.value == knight));
        let lists = lists.map(|list| {
            let kept: Vec<&str> =
                list.positions().iter().filter(|it| it.value != knight).map(|it| site.text(it.span)).collect();
            match kept.is_empty() {
                true => site.remove(list),
                false => Edit::new(list.value_span(site.source.text()), kept.join(", ")),
            }
        });
        lists.chain(drawn.map(|span| Edit::new(span, Cell::Floor.symbol()))).collect()
    }

    /// Points at cells that need more knights between them than the `spare` ones that may be added.
    fn uncovered(&self, diagnostic: Diagnostic, lonely: &[Pos], spare: usize) -> Diagnostic {
        let label = match spare {
            0 => format!("this leaves no knight to cover {}", lonely[0]),
            _ => format!("no knight can cover two of the {}", words::count(lonely.len(), "marked cell")),
        };
        let cells = lonely.iter().filter(|_| lonely.len() <= MOST_LABELS);
        let spans: Vec<Span> = cells.filter_map(|&cell| self.site.cell(cell)).collect();
        let figure = spans.is_empty().then(|| picture::lonely(self.puzzle, lonely)).flatten();
        if spans.is_empty() && figure.is_none() && spare > 0 {
            return diagnostic.label(format!("no knight can cover two of {}", wording::spell(lonely, 60)));
        }
        let text = if spare == 0 { "no given knight covers this" } else { "this needs a knight of its own" };
        Diagnostic { figure, ..diagnostic.label(label) }.also_each(spans, text)
    }
}
