//! Diagnostics as plain data: a code, labels, help and fixes. Knows nothing of how they are shown.

mod codes;
mod fixing;

use std::path::PathBuf;
use std::sync::Arc;

use enum_map::EnumMap;

pub use codes::{Code, Severity};
pub use fixing::{apply, safe_edits};

use crate::budget::Bug;
use crate::source::{Flaw, Source, Span, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub primary: Label,
    pub related: Vec<Label>,
    pub help: Option<String>,
    /// A picture for a fixed-width display.
    pub figure: Option<String>,
    pub fixes: Vec<Fix>,
    /// How many more with this code were counted but not kept.
    pub omitted: usize,
    /// If it only points to a mistake in a file of genres.
    pub elsewhere: Option<Box<Elsewhere>>,
}

/// A file that `genres` lists.
#[derive(Debug, PartialEq)]
pub struct ListedFile {
    /// With links resolved.
    pub path: PathBuf,
    pub source: Source,
}

impl ListedFile {
    /// Its name, a line and a column.
    pub fn describe(&self, span: Span) -> String {
        let (line, column) = self.source.locate(span.start(), Unit::Char);
        format!("{}:{}:{}", self.path.file_name().unwrap_or_default().display(), line + 1, column + 1)
    }
}

/// Mistakes, as they stand in another file.
#[derive(Clone, Debug, PartialEq)]
pub struct Elsewhere {
    pub file: Arc<ListedFile>,
    pub mistakes: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// In order, and apart.
    pub edits: Vec<Edit>,
    /// It cannot change what the author meant.
    pub safe: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// The least edit that makes `span` of `text` into `new`, unless it is that already.
    pub fn least(text: &str, span: Span, new: &str) -> Option<Self> {
        fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(same, _)| same.len_utf8()).sum()
        }
        let old = &text[span];
        let head = shared(old.chars().zip(new.chars()));
        let tail = shared(old[head..].chars().rev().zip(new[head..].chars().rev()));
        (old != new).then(|| Self::new(Span::new(span.start() + head, span.end() - tail), &new[head..new.len() - tail]))
    }
}

impl Fix {
    pub fn new(title: impl Into<String>, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| edit.span);
        Self { title: title.into(), edits, safe: false }
    }

    pub fn replace(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self::new(title, vec![Edit::new(span, text)])
    }

    /// Its title, to stand inside a sentence.
    pub fn as_clause(&self) -> String {
        self.title[..1].to_lowercase() + &self.title[1..]
    }

    pub fn safe_if(self, safe: bool) -> Self {
        Self { safe, ..self }
    }
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: message.into(),
            primary: Label { span, text: String::new() },
            related: Vec::new(),
            help: None,
            figure: None,
            fixes: Vec::new(),
            omitted: 0,
            elsewhere: None,
        }
    }

    pub fn span(&self) -> Span {
        self.primary.span
    }

    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.primary.text = text.into();
        self
    }

    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { span, text: text.into() });
        self
    }

    /// The same label on each of these, of which there may be none.
    pub fn also_each(self, spans: impl IntoIterator<Item = Span>, text: &str) -> Self {
        self.also_all(spans.into_iter().map(|span| (span, text)))
    }

    pub fn also_all(mut self, labels: impl IntoIterator<Item = (Span, impl Into<String>)>) -> Self {
        self.related.extend(labels.into_iter().map(|(span, text)| Label { span, text: text.into() }));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    pub fn fix(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Offers `word` in place of the text that this points at.
    pub fn suggest(self, word: &str) -> Self {
        let fix = Fix::replace(format!("Write `{word}`"), self.span(), word);
        self.help(format!("did you mean `{word}`?")).fix([fix])
    }

    /// All that it says of its own place, for an output that cannot draw labels.
    pub fn in_words(&self, separator: &str) -> String {
        // A label of a few words, such as "the door", only names what it points at.
        let label =
            Some(&self.primary.text).filter(|label| label.split(' ').count() > 3 && !self.message.contains(*label));
        let parts = [self.message.clone()]
            .into_iter()
            .chain(label.cloned())
            .chain(self.help.iter().map(|help| format!("help: {help}")));
        parts.collect::<Vec<_>>().join(separator)
    }

    /// What went wrong in decoding `source`, if anything did.
    pub fn of_decoding(source: &Source) -> Option<Self> {
        Some(match source.flaw()? {
            Flaw::TooLarge => Self::new(Code::TooLarge, Span::at(0), "this input is larger than 64 MiB")
                .help("split it into smaller files"),
            Flaw::BadBytes { offset } => {
                let span = Span::of_char(offset, char::REPLACEMENT_CHARACTER);
                Self::new(Code::Encoding, span, format!("this file is not {}", source.encoding_name()))
                    .label("the first bytes that cannot be read")
                    .help("save the file as UTF-8")
            }
        })
    }

    /// For the puzzle at `span`, whose solver panicked.
    pub fn of_bug(Bug(cause): &Bug, span: Span) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        Self::new(Code::InternalError, span, format!("the solver failed on this puzzle: {cause}"))
            .help(format!("this is a bug in maze {version}; please report it, with the puzzle's text and this message"))
    }
}

/// Collects one file's diagnostics, and only counts those past a number that nobody would read.
#[derive(Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// For each code: how many are kept, and where the last is.
    tallies: EnumMap<Code, (usize, usize)>,
}

impl Diagnostics {
    pub const MOST_OF_A_CODE: usize = 20_000;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.code, || diagnostic);
    }

    /// For mistakes that can repeat a million times: `make` runs only if its result is kept.
    pub fn push_with(&mut self, code: Code, make: impl FnOnce() -> Diagnostic) {
        let (kept, last) = &mut self.tallies[code];
        if *kept == Self::MOST_OF_A_CODE {
            self.kept[*last].omitted += 1;
        } else {
            (*kept, *last) = (*kept + 1, self.kept.len());
            self.kept.push(make());
        }
    }

    /// In the order of the text.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|diagnostic| diagnostic.span().start());
        self.kept
    }
}
