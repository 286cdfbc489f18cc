//! The one adapter between our diagnostics and miette.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles};

use super::excerpt::Excerpt;
use crate::diagnostic::{Diagnostic, Severity};
use crate::draw::terminal::Canvas;
use crate::source::Source;
use crate::words::printable;

pub fn render(diagnostic: &Diagnostic, path: &str, source: &Source, canvas: Canvas) -> String {
    let spans: Vec<_> = [&diagnostic.primary].into_iter().chain(&diagnostic.related).map(|label| label.span).collect();
    let adapter = Adapter { diagnostic, excerpt: Excerpt::new(path, source, &spans) };
    let styles = if canvas.colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_width(canvas.columns.max(40))
        .with_links(false)
        .with_break_words(false);
    let mut text = String::new();
    if handler.render_report(&mut text, &adapter).is_err() {
        text = format!("{}: {adapter}\n", diagnostic.code.name());
    }
    if let Some(figure) = &diagnostic.figure {
        text.push('\n');
        text.extend(figure.lines().map(|line| format!("        {line}\n")));
    }
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Adapter<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Excerpt,
}

impl fmt::Display for Adapter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.diagnostic.message))
    }
}

impl fmt::Debug for Adapter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(formatter)
    }
}

impl std::error::Error for Adapter<'_> {}

impl miette::Diagnostic for Adapter<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.diagnostic.code.name()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Advice => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(printable(self.diagnostic.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let labels = [&self.diagnostic.primary].into_iter().chain(&self.diagnostic.related).enumerate();
        Some(Box::new(labels.map(|(place, label)| {
            let (text, span) = (Some(printable(&label.text)).filter(|text| !text.is_empty()), self.excerpt.span(place));
            if place == 0 {
                LabeledSpan::new_primary_with_span(text, span)
            } else {
                LabeledSpan::new_with_span(text, span)
            }
        })))
    }
}
