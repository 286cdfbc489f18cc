//! Nests lines into puzzles and grids, and recovers from a mistake so that it costs one diagnostic.

use super::continuation::{self, Extent};
use super::graph_limits::GraphSize;
use super::labels::Labels;
use super::line::{self, Failure, Rule, Sort};
use super::misfits::{self, Firsts};
use super::mistakes::{self, Attempt};
use super::statements::{GENRE, Keyword, Kind};
use super::tree::{Block, Statement, Tree, Value};
use super::{expressions, grid, legend, strays, value};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::model::MAX_SIDE;
use crate::source::{self, Source, Span};
use crate::words;

/// The rows of each of a block's grids, with its place among the statements.
type Unread = Vec<(usize, Vec<Span>)>;

/// The tree before any `use` is followed, and the puzzles whose grids must wait for that.
pub fn blocks(source: &Source, kinds: &[&'static Kind], out: &mut Diagnostics) -> (Tree, Vec<(usize, Unread)>) {
    let text = source.text();
    let mut parser = Parser {
        source,
        text,
        kinds,
        out,
        file_firsts: Firsts::default(),
        tree: Tree::default(),
        waiting: Vec::new(),
        open: None,
        grid: None,
        moves: None,
        mood: Mood::Plain,
    };
    let mut lines = source::lines(text).peekable();
    while let Some(whole) = lines.next() {
        let (code, _) = line::split(text, whole, false);
        if !code.is_empty() {
            let first = Extent { code, whole, unclosed: None };
            parser.line(if parser.grid.is_none() { continuation::extend(text, first, &mut lines) } else { first });
        }
    }
    parser.abandon(None);
    (parser.tree, parser.waiting)
}

struct OpenBlock<'a> {
    block: Block,
    /// A mistake already reported may account for a missing `}`.
    excused: bool,
    firsts: Firsts,
    /// What rows mean can depend on a later statement.
    unread: Unread,
    /// `None` once the graph has passed a limit, after which its edges are not read.
    size: Option<GraphSize<'a>>,
}

struct OpenGrid {
    /// `grid` or `regions`.
    keyword: Keyword,
    opener: Span,
    rows: Vec<Span>,
    /// Its first line was sound, and it is the puzzle's only grid.
    sound: bool,
}

/// What the last mistake leads us to expect, and to pass over in silence.
#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Plain,
    /// The last line lacked its `{`.
    AwaitingBrace,
    /// In a stretch of text that is no puzzle.
    Adrift,
}

struct Parser<'a> {
    source: &'a Source,
    text: &'a str,
    kinds: &'a [&'static Kind],
    out: &'a mut Diagnostics,
    file_firsts: Firsts,
    tree: Tree,
    waiting: Vec<(usize, Unread)>,
    open: Option<OpenBlock<'a>>,
    grid: Option<OpenGrid>,
    /// The first line of an `each move` that is open.
    moves: Option<Span>,
    mood: Mood,
}

impl Parser<'_> {
    fn line(&mut self, Extent { code, whole, unclosed }: Extent) {
        let content = &self.text[code];
        if self.mood == Mood::AwaitingBrace {
            self.mood = Mood::Plain;
            if content == "{" {
                return;
            }
        }
        let word = &self.text[line::first_word(self.text, code)];
        // Keys are letters, so a row can spell a keyword. A statement has a blank or a bracket in it.
        let is_packed_row = self.grid.as_ref().is_some_and(|grid| match grid.keyword {
            // A label may be any word.
            Keyword::Regions => !content.ends_with(['{', '｛']),
            _ => !content.contains(|it: char| source::is_blank(it) || matches!(it, '(' | '{' | '｛')),
        });
        if let Some(kind) = self.header_kind(word, content).filter(|_| !is_packed_row) {
            return self.header(kind, code);
        }
        if self.open.is_none() {
            return self.between_puzzles(word, code);
        }
        if content.starts_with(['}', '｝']) {
            return self.close(code);
        }
        if is_packed_row || self.grid.is_some() && !Keyword::is_word(word) {
            return self.row(line::split(self.text, whole, true).0);
        }
        if let Some(grid) = &self.grid {
            let diagnostic = self.unclosed(
                if grid.keyword == Keyword::Grid { "grid" } else { "`regions`" },
                grid.opener,
                Some(code),
                1,
            );
            self.report(diagnostic);
            self.close_grid(self.end_so_far());
        }
        if let Some(opener) = self.moves.filter(|&opener| self.is_past_moves(opener, word, code)) {
            if self.open.as_ref().is_some_and(|open| !open.excused) {
                self.report(self.unclosed("`each move`", opener, Some(code), 1));
            }
            self.close_innermost(self.end_so_far());
        }
        match unclosed.zip(Keyword::spelled(word).next()) {
            Some((bracket, keyword)) => {
                self.out.push(continuation::never_closed(self.text, bracket));
                self.open.iter_mut().for_each(|open| open.block.span = open.block.span.to(code));
                self.add(Statement::new(keyword, code, Value::Broken, self.text));
            }
            None => self.statement(word, code, whole),
        }
    }

    /// Whether a line shows that `each move` lacks its `}`. One that is indented as its lines are is only misplaced.
    fn is_past_moves(&self, opener: Span, word: &str, code: Span) -> bool {
        let indent = |span: Span| self.source.indent_at(span.start()).len();
        // Where nothing is indented, a statement with an expression is the likelier to be meant as one of the lines.
        let is_flat = indent(Span::at(self.end_so_far().end())) <= indent(opener);
        let is_outside =
            |it: Keyword| indent(code) <= indent(opener) && !(is_flat && it.row().forms[0].has_expression());
        Keyword::spelled(word).any(|it| !it.is_line_of_move() && (self.text[code].ends_with('{') || is_outside(it)))
    }

    fn kind_called(&self, word: &str) -> Option<&'static Kind> {
        self.kinds.iter().copied().chain([&GENRE]).find(|kind| kind.name.eq_ignore_ascii_case(word))
    }

    /// The kind of puzzle that this line starts, or was meant to.
    fn header_kind(&self, word: &str, content: &str) -> Option<&'static Kind> {
        let opens = content.ends_with(['{', '｛']);
        let head = content.split_once('{').filter(|_| self.open.is_none()).map_or(content, |(head, _)| head);
        match self.kind_called(word) {
            Some(kind) if opens => Some(kind),
            Some(_)
                if line::has_dashes(head)
                    || line::has_arrow(head)
                    || content[word.len()..].trim_start().starts_with(['=', '(']) =>
            {
                None
            }
            Some(kind) => Some(kind),
            None if opens && self.open.is_none() => {
                words::closest(word, self.kinds.iter().map(|kind| kind.name).chain([GENRE.name]))
                    .and_then(|name| self.kind_called(name))
            }
            None => None,
        }
    }

    fn header(&mut self, kind: &'static Kind, code: Span) {
        self.abandon(Some(code));
        self.mood = Mood::Plain;
        let word = line::first_word(self.text, code);
        let mut block = Block {
            kind,
            name: None,
            header: word,
            span: code,
            statements: Vec::new(),
            move_blocks: Vec::new(),
            inheritance: None,
            lacks_genre: false,
            broken: false,
            garbled: false,
            is_closed: true,
        };
        let mut excused = false;
        let rest = line::after_first_word(self.text, code);
        match self.kind_called(&self.text[word]).map(|_| line::tokens(Rule::header, self.text, rest)) {
            Some(Ok(tokens)) => {
                block.name =
                    tokens.iter().find(|token| token.sort != Sort::Rule(Rule::open_brace)).map(|name| name.span);
                block.header = word.to(block.name.unwrap_or(word));
                if kind.name == GENRE.name && block.name.is_none() {
                    let diagnostic = Diagnostic::new(Code::Syntax, word, "this genre has no name");
                    self.out.push(diagnostic.help("puzzles use it by its name: `genre NAME {`"));
                }
            }
            Some(Err(failure)) => {
                self.explain(failure, Attempt::Header, code);
                block.name = line::tokens(Rule::named, self.text, rest).ok().map(|tokens| tokens[0].span);
                let content = &self.text[code];
                let crowded = content.contains('{') && !content.ends_with('{');
                (block.broken, block.garbled, excused) = (true, crowded, crowded || !content.contains(['{', '｛']));
                self.mood = Mood::AwaitingBrace;
            }
            None => {
                block.broken = true;
                let misspelled = || strays::unknown_header(self.kinds, self.text, code).suggest(kind.name);
                self.out.push(strays::null_character(self.text, code).unwrap_or_else(misspelled));
            }
        }
        self.open = Some(OpenBlock {
            block,
            excused,
            firsts: Firsts::default(),
            unread: Vec::new(),
            size: Some(GraphSize::default()),
        });
    }

    fn between_puzzles(&mut self, word: &str, code: Span) {
        if let Some(keyword) = Keyword::spelled(word).find(|keyword| keyword.may_stand_alone()) {
            match value::read(keyword, self.text, code).map(|value| Statement::new(keyword, code, value, self.text)) {
                Ok(statement) => match self.file_firsts.duplicate("file", &statement, self.text) {
                    Some(duplicate) => self.out.push(duplicate),
                    None => {
                        self.file_firsts.add(&statement);
                        self.tree.statements.push(statement);
                    }
                },
                Err(failure) => self.explain(failure, Attempt::Statement(keyword), code),
            }
        } else if self.mood != Mood::Adrift {
            let diagnostic = if &self.text[code] == "}" {
                Diagnostic::new(Code::Syntax, code, "this `}` closes nothing")
                    .help("every puzzle above it is already closed")
                    .fix([Fix::replace("Remove it", code, "")])
            } else {
                self.mood = Mood::Adrift;
                strays::unknown_header(self.kinds, self.text, code)
            };
            self.out.push(diagnostic);
        }
    }

    fn close(&mut self, code: Span) {
        if &self.text[code] != "}"
            && let Err(failure) = line::tokens(Rule::close, self.text, code)
        {
            self.explain(failure, Attempt::Close, code);
            self.spoil();
        }
        for _ in self.text[code].matches(['}', '｝']) {
            self.close_innermost(code);
        }
    }

    fn close_innermost(&mut self, last: Span) {
        if self.grid.is_some() {
            self.close_grid(last);
        } else if let (Some(opener), Some(open)) = (self.moves.take(), &mut self.open) {
            open.block.move_blocks.push(opener.to(last));
            open.block.span = open.block.span.to(last);
        } else if let Some(OpenBlock { mut block, unread, .. }) = self.open.take() {
            block.span = block.span.to(last);
            block.statements.shrink_to_fit();
            if block.kind.name == GENRE.name {
                return self.tree.genres.push(block);
            } else if block.kind.takes(Keyword::Use) && block.find(Keyword::Use).is_some() {
                self.waiting.push((self.tree.blocks.len(), unread));
            } else {
                grid::read_into(&mut block, unread, self.text, self.out);
            }
            self.tree.blocks.push(block);
        }
    }

    fn row(&mut self, code: Span) {
        let cells = Span::new(code.start(), code.start() + self.text[code].trim_end_matches(['}', ' ']).len());
        if let Some(grid) = &mut self.grid {
            // Past the limit, it is enough to know where it was passed and where the grid ends.
            grid.rows.truncate(2 * MAX_SIDE + 2);
            grid.rows.push(cells.trim(self.text));
        }
        if cells != code {
            let braces = Span::new(cells.end(), code.end()).trim(self.text);
            let moved = format!("{}{}", self.source.line_ending(), &self.text[braces]);
            let diagnostic = Diagnostic::new(Code::Syntax, braces, "expected the end of the row, found `}`")
                .help("`}` stands alone on its line")
                .fix([Fix::replace("Move it to the next line", braces, moved)]);
            self.report(diagnostic);
            for _ in self.text[braces].matches('}') {
                self.close_innermost(braces);
            }
        }
    }

    fn close_grid(&mut self, last: Span) {
        let (Some(grid), Some(open)) = (self.grid.take(), &mut self.open) else { return };
        let value = match grid.keyword {
            Keyword::Regions if grid.sound => Value::Labels(Labels::new(grid.rows, self.text).into()),
            Keyword::Regions => Value::Broken,
            _ => {
                // Under a guessed opener, such as `edges {`, each letter of an edge would be blamed as a cell.
                let is_edge = |&row: &Span| [" -- ", " -> "].iter().any(|link| self.text[row].contains(link));
                if grid.sound || !grid.rows.is_empty() && !grid.rows.iter().any(is_edge) {
                    open.unread.push((open.block.statements.len(), grid.rows));
                }
                if grid.sound { Value::Grid(Box::default()) } else { Value::Broken }
            }
        };
        open.block.statements.push(Statement::new(grid.keyword, grid.opener.to(last), value, self.text));
        open.block.span = open.block.span.to(last);
    }

    fn statement(&mut self, word: &str, code: Span, whole: Span) {
        let Some(open) = &mut self.open else { return };
        let (kind, text) = (open.block.kind, self.text);
        open.block.span = open.block.span.to(code);
        let named = || Keyword::spelled(word);
        let own_edges = kind.keywords().find(|keyword| keyword.is_edges());
        let is_edges = reads_as_edges(word, own_edges, text, code);
        if is_edges && legend::looks_like_row(&text[code]) {
            return self.unknown_statement(kind, code);
        }
        let rows = || named().filter(move |_| !is_edges).chain(is_edges.then(|| own_edges.unwrap_or(Keyword::Links)));
        let meant = || rows().filter(|&row| row != Keyword::Each || !strays::is_each_move(text, code));
        let Some(likeliest) = meant().find(|&row| kind.takes(row)).or_else(|| meant().next()) else {
            return self.unknown_statement(kind, code);
        };
        if open.size.is_none() && (likeliest.is_edges() || likeliest == Keyword::Node) {
            return;
        }
        // Another kind's statement is read too, so that it can be called misplaced rather than mistyped.
        let read = value::read_any(rows().filter(|&row| kind.takes(row)), text, code).or_else(|own| {
            value::read_any(rows().filter(|&row| !kind.takes(row)), text, code).map_err(|other| own.or(other))
        });
        match read.map(|(keyword, value)| Statement::new(keyword, code, value, text)) {
            Ok(statement) if !kind.takes(statement.keyword) => {
                self.out.push(misfits::misplaced(self.kinds, kind, &statement, text));
            }
            Ok(statement) => match open
                .firsts
                .duplicate(kind.noun, &statement, text)
                .or_else(|| misfits::among_moves(&statement, self.moves.is_some()))
                .or_else(|| (kind.name == GENRE.name).then(|| misfits::placed_in_genre(&statement, text))?)
            {
                Some(misfit) => self.out.push(misfit),
                None => {
                    let rule = value::declaring(likeliest.row().forms[0])
                        .filter(|_| likeliest.row().forms[0].has_expression());
                    let value = statement.value_span(text);
                    rule.into_iter()
                        .flat_map(|rule| expressions::floor_divisions(rule, text, value, whole))
                        .for_each(|it| self.out.push(it));
                    return self.add(statement);
                }
            },
            Err(_) if likeliest == Keyword::EachMove => self.out.push(strays::each_move_opener(text, code)),
            Err(failure) => failure.into_iter().for_each(|it| self.explain(it, Attempt::Statement(likeliest), code)),
        }
        self.add(Statement::new(likeliest, code, Value::Broken, text));
    }

    fn unknown_statement(&mut self, kind: &Kind, code: Span) {
        let content = &self.text[code];
        if self.moves.is_some() {
            self.out.push_with(Code::Syntax, || strays::unknown_line_of_move(self.text, code));
            return self.add(Statement::new(Keyword::Set, code, Value::Broken, self.text));
        }
        let has_grid = self.open.as_ref().is_some_and(|open| open.firsts.has(Keyword::Grid));
        if kind.takes(Keyword::Grid) && !has_grid && legend::looks_like_row(content) {
            let diagnostic = Diagnostic::new(Code::Syntax, code, "expected a statement, found a row of cells");
            self.report(diagnostic.help("put `grid {` on a line above the rows, and `}` below them"));
            self.grid = Some(OpenGrid { keyword: Keyword::Grid, opener: code, rows: vec![code], sound: false });
            return self.open.iter_mut().for_each(|open| open.excused = true);
        }
        // Among so many mistakes that this one is only counted, no guess is made at it.
        let mut meant = None;
        self.out.push_with(Code::Syntax, || {
            let (diagnostic, guess) = strays::unknown_statement(kind, self.text, code);
            meant = guess;
            diagnostic
        });
        let opens = kind.takes(Keyword::Grid) && content.ends_with('{');
        match meant.or(opens.then_some(Keyword::Grid)) {
            Some(keyword) => self.add(Statement::new(keyword, code, Value::Broken, self.text)),
            None => self.open.iter_mut().for_each(|open| (open.block.broken, open.block.garbled) = (true, true)),
        }
    }

    fn add(&mut self, statement: Statement) {
        let Some(open) = &mut self.open else { return };
        let (keyword, code) = (statement.keyword, statement.span);
        let (content, sound) = (&self.text[code], !statement.is_broken());
        open.block.broken |= !sound && keyword.shapes_puzzle();
        if sound {
            open.firsts.add(&statement);
        }
        let has_rows = matches!(keyword, Keyword::Grid | Keyword::Regions);
        if has_rows && !content.ends_with('}') {
            let rows = Vec::new();
            self.grid = Some(OpenGrid { keyword, opener: code, rows, sound });
            // Rows may have begun on this line, or the braces may be missing altogether.
            if !content.ends_with(['{', '｛']) {
                (open.excused, self.mood) = (true, Mood::AwaitingBrace);
            }
        } else if keyword == Keyword::EachMove {
            open.block.statements.push(statement);
            let is_on_one_line = content.ends_with('}') || content.split_once(':').is_some_and(|it| !it.1.is_empty());
            self.moves = self.moves.or(Some(code).filter(|_| !is_on_one_line));
            if !is_on_one_line && !content.contains(['{', '｛']) {
                (open.excused, self.mood) = (true, Mood::AwaitingBrace);
            }
        } else {
            open.block.statements.push(statement);
            if let Some(excess) = open.size.as_mut().and_then(|it| it.update(&open.block.statements, self.text)) {
                self.out.push(excess);
                open.block.statements.retain(|statement| !statement.brings_nodes());
                open.unread.clear();
                (open.size, open.block.broken, open.block.garbled) = (None, true, true);
            }
            if !sound && !has_rows && keyword != Keyword::Mark && content.ends_with('}') {
                // If the brace is a slip, it has cut the puzzle short.
                self.spoil();
                self.close_innermost(code);
            }
        }
    }

    /// Closes whatever is open at a new header, or at the end of the file.
    fn abandon(&mut self, next: Option<Span>) {
        let Some(open) = &self.open else { return };
        if !open.excused {
            let depth = 1 + usize::from(self.grid.is_some() || self.moves.is_some());
            let diagnostic = self.unclosed(open.block.kind.noun, open.block.header, next, depth);
            self.report(diagnostic);
        }
        self.open.iter_mut().for_each(|open| open.block.is_closed = open.excused);
        while self.open.is_some() {
            self.close_innermost(self.end_so_far());
        }
    }

    /// The last code that the open puzzle has taken in.
    fn end_so_far(&self) -> Span {
        let row = self.grid.as_ref().and_then(|grid| grid.rows.last().copied());
        row.or(self.open.as_ref().map(|open| open.block.span)).unwrap_or_default()
    }

    fn unclosed(&self, what: &str, opener: Span, next: Option<Span>, depth: usize) -> Diagnostic {
        let end = Span::at(self.source.line(self.source.line_of(self.end_so_far().end())).end());
        let close = |indent: &str| format!("{}{indent}}}", self.source.line_ending());
        let inner = self.grid.as_ref().map(|grid| grid.opener).or(self.moves).filter(|_| depth == 2);
        let inner = inner.into_iter().map(|opener| close(self.source.indent_at(opener.start())));
        let braces: String = inner.chain([close(self.source.indent_at(opener.start()))]).collect();
        let (span, label) = match next {
            Some(next) => (line::first_word(self.text, next), "expected `}` before this"),
            None => (Span::at(self.end_so_far().end()), "expected `}` after this"),
        };
        Diagnostic::new(Code::Syntax, span, format!("this {what} is never closed"))
            .label(label)
            .also(opener, "it opens here")
            .help(match self.moves {
                Some(_) => "`each move` holds only `need`, `set` and `cost`, and ends with `}`, alone on a line",
                None => "a grid and its puzzle each end with `}`, alone on a line",
            })
            .fix([Fix::replace("Add `}`", end, braces)])
    }

    fn explain(&mut self, failure: Failure, attempt: Attempt, code: Span) {
        let reported_as =
            if matches!(failure, Failure::Overflow(_) | Failure::TooDeep(_)) { Code::TooLarge } else { Code::Syntax };
        self.out.push_with(reported_as, || mistakes::explain(failure, attempt, self.text, code));
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.out.push(diagnostic);
        self.spoil();
    }

    fn spoil(&mut self) {
        self.open.iter_mut().for_each(|open| open.block.broken = true);
    }
}

/// No name is reserved, so a line with `--` is edges unless it is a sound statement.
fn reads_as_edges(word: &str, own_edges: Option<Keyword>, text: &str, code: Span) -> bool {
    let has_link = line::has_dashes(&text[code]) || own_edges == Some(Keyword::Links) && line::has_arrow(&text[code]);
    if !has_link {
        return false;
    }
    let Some(keyword) = Keyword::spelled(word).next() else { return true };
    if keyword.is_authored() {
        return line::starts_edge(text, code);
    }
    // These would read the dashes as their value, though no key, portal or tag is written so.
    let is_touching = text[line::first_word(text, code).end()..].starts_with('-');
    let cannot_be_value = is_touching || matches!(keyword, Keyword::Keys | Keyword::Portals);
    own_edges.is_some()
        && (cannot_be_value && line::starts_edge(text, code)
            || value::read_any(Keyword::spelled(word), text, code).is_err())
}
