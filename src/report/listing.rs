//! A collection with one line for each puzzle, as a table or as JSON. Each key is a promise.

use anstyle::Style;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::FileReport;
use crate::draw::terminal::Canvas;
use crate::kinds::Verdict;
use crate::words;

const WIDEST_NAME: usize = 40;

#[derive(Serialize)]
pub struct Listing {
    version: u32,
    puzzles: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    file: String,
    line: usize,
    kind: &'static str,
    genre: Option<String>,
    /// `7x7`, or a number of nodes.
    size: Option<String>,
    answer: Verdict,
    grade: Option<&'static str>,
    author: Option<String>,
    tags: Vec<String>,
}

impl Listing {
    pub fn new() -> Self {
        Self { version: 1, puzzles: Vec::new() }
    }

    pub fn add(&mut self, report @ FileReport { analysis, .. }: &FileReport) {
        self.puzzles.extend(report.answered().map(|(place, answer)| {
            let (block, puzzle) = (&analysis.tree.blocks[place], analysis.puzzle(place));
            let puzzle = puzzle.as_deref();
            Row {
                name: analysis.name(place),
                file: report.path.clone(),
                line: analysis.line(place),
                kind: block.kind.name,
                genre: puzzle.map(|puzzle| puzzle.brief().genre),
                size: puzzle.map(|puzzle| match puzzle.size() {
                    Some((height, width)) => format!("{height}x{width}"),
                    None => puzzle.scene(None).names().len().to_string(),
                }),
                answer: answer.verdict,
                grade: puzzle.and_then(|puzzle| puzzle.rating(answer)).map(|rating| rating.grade.name()),
                author: analysis.author(place),
                tags: analysis.tags(place),
            }
        }));
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }

    pub fn to_table(&self, canvas: Canvas) -> String {
        let heads = ["name", "place", "genre", "size", "answer", "grade", "author", "tags"].map(String::from);
        let rows: Vec<[String; 8]> = [heads].into_iter().chain(self.puzzles.iter().map(Row::cells)).collect();
        let widths: [usize; 8] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).fold(0, usize::max));
        let line = |(number, row): (usize, &[String; 8])| {
            let padded =
                row.iter().zip(widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
            let line = padded.collect::<String>().trim_end().to_owned();
            (if number == 0 { canvas.paint(Style::new().bold(), &line) } else { line }) + "\n"
        };
        rows.iter().enumerate().map(line).collect()
    }
}

impl Row {
    fn cells(&self) -> [String; 8] {
        let cells = [
            &*words::clip(&self.name, WIDEST_NAME),
            &format!("{}:{}", self.file, self.line),
            &words::clip(self.genre.as_deref().unwrap_or(self.kind), WIDEST_NAME),
            self.size.as_deref().unwrap_or_default(),
            self.answer.name(),
            self.grade.unwrap_or_default(),
            &words::clip(self.author.as_deref().unwrap_or_default(), WIDEST_NAME),
            &self.tags.join(", "),
        ];
        cells.map(|cell| if cell.is_empty() { "-".into() } else { words::printable(cell) })
    }
}
