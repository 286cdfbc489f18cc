//! Finds the lines that are links. The parser saw only their `https:`, since `//` starts a comment.

use super::{Replacement, within};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::interchange::links::{self, LinkSite, Linked};
use crate::interchange::write;
use crate::kinds::maze;
use crate::source::{self, Source, Span};
use crate::syntax::{Block, Keyword, Statement, Tree};

/// A longer list is left to `maze import`, so that no keystroke has to wait for it.
const MOST_LINKS: usize = 100;

pub fn replacements(source: &Source, tree: &Tree, found: &[Diagnostic]) -> Vec<Replacement> {
    let text = source.text();
    let is_link = |line: &Span| LinkSite::of(&text[*line]).is_some_and(|site| site != LinkSite::Other);
    let lines = source::lines(text).map(|line| line.trim(text)).filter(|&line| text[line].contains('/'));
    let links = Vec::from_iter(lines.filter(is_link).take(MOST_LINKS));
    let replacement = |&line: &Span| {
        let holds = |block: &Block, line: Span| block.span.touches(line.start());
        let block = tree.all_blocks().find(|block| holds(block, line));
        let is_only_link = |block: &&Block| links.iter().filter(|&&other| holds(block, other)).count() == 1;
        let room = block.filter(is_only_link).and_then(|block| Some((block, room_in(block, line, source)?)));
        let spoiled = room.map_or(line, |(block, _)| block.span.to(Span::at(block.span.end().max(line.end()))));
        let url = without_comment(text, line);
        let to_comment = Fix::replace("Make it a comment", Span::at(line.start()), "// ");
        let diagnostic = match (links::read(text, url), block, room) {
            (Err(refusal), ..) => Diagnostic { code: Code::Syntax, ..*refusal }.fix([to_comment]),
            (Ok(linked), None, _) => {
                let puzzle = write::block(&maze::KIND.syntax, None, linked.statements.clone());
                conversion(url, &linked, url, puzzle.lines(), source)
            }
            (Ok(linked), _, Some((block, room))) => {
                let is_said = |line: &str| block.statements.iter().any(|it| text[it.span] == *line);
                let is_new = |line: &&str| !(line.starts_with("use ") && is_said(line));
                let room = if room == line { url } else { room };
                conversion(url, &linked, room, linked.statements.iter().map(String::as_str).filter(is_new), source)
            }
            (Ok(_), Some(_), None) => Diagnostic::new(Code::Syntax, url, "this puzz.link URL is a puzzle of its own")
                .help("paste it between puzzles, where an editor's fix converts it")
                .fix([to_comment]),
        };
        (within(found, spoiled), diagnostic)
    };
    links.iter().map(replacement).collect()
}

fn without_comment(text: &str, line: Span) -> Span {
    let url = text[line].split_once(char::is_whitespace).filter(|(_, rest)| rest.trim_start().starts_with("//"));
    url.map_or(line, |(url, _)| Span::new(line.start(), line.start() + url.len()))
}

/// What the link's statements replace in a maze that has no other ground: its line, or a `grid` with no other row.
fn room_in(block: &Block, line: Span, source: &Source) -> Option<Span> {
    let is_ground = |it: &&Statement| it.keyword.rules_out(Keyword::Grid) || it.brings_nodes();
    let mut grounds = block.statements.iter().filter(is_ground).filter(|it| !line.touches(it.span.start()));
    let has_no_other_row = |grid: Span| {
        let rows =
            (source.line_of(grid.start())..=source.line_of(grid.end())).map(|it| source.line(it).trim(source.text()));
        rows.filter(|row| !row.is_empty())
            .skip(1)
            .take(3)
            .map(|row| &source.text()[row])
            .eq([&source.text()[line], "}"])
    };
    match (grounds.next(), grounds.next()) {
        _ if !block.kind.takes(Keyword::Use) || !block.kind.takes(Keyword::Grid) => None,
        (None, _) => Some(line),
        (Some(grid), None) => Some(grid.span).filter(|&grid| has_no_other_row(grid)),
        _ => None,
    }
}

fn conversion<'a>(
    url: Span,
    linked: &Linked,
    room: Span,
    lines: impl Iterator<Item = &'a str>,
    source: &Source,
) -> Diagnostic {
    let Linked { genre, size: (height, width), .. } = linked;
    let gap = format!("{}{}", source.line_ending(), source.indent_at(room.start()));
    Diagnostic::new(Code::Syntax, url, "expected a puzzle, found a puzz.link URL")
        .label(format!("{genre}, {height}×{width}"))
        .help("an editor's fix converts it, as does `maze import` on a file of links alone")
        .fix([Fix::replace("Convert the link", room, Vec::from_iter(lines).join(&gap))])
}
