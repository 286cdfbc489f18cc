//! Standard output and standard error: their size, their colour, and what to do when they close.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use anstyle::AnsiColor;

use crate::diagnostic::Diagnostic;
use crate::draw::terminal::Canvas;
use crate::report::text;
use crate::source::Source;
use crate::words;

#[derive(Clone, Copy)]
pub struct Console {
    choice: clap::ColorChoice,
    /// Standard output is taken by a file's text, so reports go to standard error.
    is_diverted: bool,
    /// A closed pipe is no failure, and what is printed to it is dropped.
    outlives_reader: bool,
}

impl Console {
    pub fn new(choice: clap::ColorChoice) -> Self {
        Self { choice, is_diverted: false, outlives_reader: false }
    }

    pub fn outliving_reader(self) -> Self {
        Self { outlives_reader: true, ..self }
    }

    pub fn diverted(self, is_diverted: bool) -> Self {
        Self { is_diverted: self.is_diverted || is_diverted, ..self }
    }

    fn canvas_of(self, automatic: anstream::ColorChoice, is_terminal: bool) -> Canvas {
        let colour = match self.choice {
            clap::ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        };
        match terminal_size::terminal_size().filter(|_| is_terminal) {
            // A picture may scroll a little, but not fill the history.
            Some((width, height)) => {
                Canvas { columns: width.0.into(), rows: usize::from(height.0).max(40), colour, rulers: false }
            }
            None => Canvas { colour, ..Canvas::plain(120, 60) },
        }
    }

    pub fn canvas(self) -> Canvas {
        if self.is_diverted {
            return self.error_canvas();
        }
        self.canvas_of(AutoStream::choice(&io::stdout()), io::stdout().is_terminal())
    }

    /// The true height of the terminal, where a canvas allows for some scrolling.
    pub fn rows(self) -> usize {
        terminal_size::terminal_size().map_or(usize::MAX, |(_, height)| height.0.into())
    }

    pub fn error_canvas(self) -> Canvas {
        self.canvas_of(AutoStream::choice(&io::stderr()), io::stderr().is_terminal())
    }

    pub fn print(self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let written = if self.is_diverted {
            AutoStream::always(io::stderr().lock()).write_all(text.as_ref())
        } else {
            let mut stdout = AutoStream::always(io::stdout().lock());
            stdout.write_all(text.as_ref()).and_then(|()| stdout.flush())
        };
        match written {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }

    /// Nothing can be done about a standard error that fails.
    pub fn eprint(self, text: &str) {
        let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
    }

    /// For a command whose standard output has no place for diagnostics.
    pub fn complain(self, diagnostics: &[Diagnostic], path: &str, source: &Source) {
        self.eprint(&text::diagnostics(diagnostics, path, source, self.error_canvas()));
    }

    fn announce(self, word: &str, colour: AnsiColor, message: impl Display) {
        let word = self.error_canvas().paint(colour.on_default().bold(), word);
        self.eprint(&format!("{word} {}\n", words::printable(&message.to_string())));
    }

    pub fn error(self, message: impl Display) {
        self.announce("error:", AnsiColor::Red, message);
    }

    pub fn note(self, message: impl Display) {
        self.announce("note:", AnsiColor::Yellow, message);
    }
}

/// An operating system error without its number.
pub fn plain(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
