//! The pages after the contents: the introduction, the chapters and the answers.

use unicode_width::UnicodeWidthChar;

use super::pagination::{Area, PagePlan, paginate};
use super::styles::{BODY, CAPTION, CHAPTER_TITLE, GAP, SMALL};
use super::{Book, Chapter, Run, opening};
use crate::draw::Scene;
use crate::publish::entry::Entry;
use crate::publish::figure::{CELL_TO_READ, CELL_TO_SOLVE, Compositor, Figure, SHARE_TO_STAY, TOO_LARGE};
use crate::publish::typesetting::{Block, Flow, Point};
use crate::words;

pub const INTRODUCTION: &str = "Introduction";
pub const ANSWERS: &str = "Answers";
const ANSWERS_ON_A_PAGE: usize = 12;

pub(super) struct Press<'a> {
    pub book: &'a Book<'a>,
    pub compositor: Compositor<'a>,
    pub solution: bool,
    pub first_page: usize,
    pub flow: Flow,
    /// The page of each line of the contents.
    pub listed: Vec<usize>,
    pub faults: Vec<(&'a Entry<'a>, &'static str)>,
}

impl<'a> Press<'a> {
    pub fn print(&mut self, left_out: usize) {
        self.book.settings.introduction.iter().for_each(|text| self.introduction(text));
        self.book.chapters.iter().for_each(|chapter| self.chapter(chapter));
        self.answers();
        self.closing_summary(left_out);
    }

    fn page_number(&self) -> usize {
        self.first_page + self.flow.page_index()
    }

    /// Starts a page that the contents name.
    fn start_part(&mut self) {
        self.flow.turn();
        self.listed.push(self.page_number());
    }

    fn heading(&self, title: &str) -> Vec<Block> {
        self.compositor.setter.heading(title, CHAPTER_TITLE, self.flow.area[0])
    }

    /// A blank line ends a paragraph.
    fn introduction(&mut self, text: &str) {
        self.start_part();
        let (lines, mut blocks) = (Vec::from_iter(text.lines().map(str::trim)), self.heading(INTRODUCTION));
        for lines in lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()) {
            blocks.push(Block::default().padded(0.0, 1.5).kept_with_next());
            blocks.extend(self.compositor.setter.paragraph(&unwrapped(lines), BODY, self.flow.area[0]));
        }
        self.flow.pour(blocks);
    }

    fn chapter(&mut self, chapter: &'a Chapter<'a>) {
        self.start_part();
        let mut pages_of_runs = Vec::new();
        for run in &chapter.runs {
            self.flow.turn();
            pages_of_runs.push(self.page_number());
            self.flow.pour(opening::words(chapter, run, pages_of_runs.len() == 1, self.flow.area[0], self.compositor));
            self.run(run, &pages_of_runs);
        }
    }

    /// The example and the puzzles, which begin under the rules if they can.
    fn run(&mut self, run: &'a Run<'a>, pages_of_runs: &[usize]) {
        let (compositor, page @ [width, _], most) =
            (self.compositor, self.flow.area, self.book.settings.puzzles_per_page);
        let scene = |entry: &Entry<'_>| {
            // Stages that need more than a page are left to the answers.
            let whole = entry.scene(self.solution);
            let fits = |stages: &Scene| puzzle(entry, stages, pages_of_runs, width, compositor).fits(page);
            whole.in_stages().filter(fits).unwrap_or(whole)
        };
        let scenes: Vec<Scene> = run.entries.iter().map(scene).collect();
        let figure =
            |index: usize, width: f64| puzzle(&run.entries[index], &scenes[index], pages_of_runs, width, compositor);

        let example = run.example.as_ref().and_then(|example| opening::example(example, width, compositor));
        let height = example.as_ref().map_or(0.0, Block::height);
        self.flow.make_room(height);
        let rest = [width, self.flow.room() - height - opening::divider(width).height()];
        // A page of nothing but a few rules is worse than a smaller picture.
        let least_share = if example.is_none() && rest[1] > page[1] / 2.0 { f64::MIN_POSITIVE } else { SHARE_TO_STAY };
        let fits = |index: usize, slot: Point| {
            let (figure, is_all_the_rest) = (figure(index, slot[0]), (0..2).all(|axis| slot[axis] > rest[axis] - 0.01));
            let can_run_on = figure.is_wordy(page) && slot[1] > page[1] / 4.0;
            figure.fits(slot) || is_all_the_rest && (can_run_on || figure.share(slot, page) >= least_share)
        };
        let first = Area { size: rest, most: most.div_ceil(2) };
        let sheets = paginate(scenes.len(), Some(first), Area { size: page, most }, fits);
        if sheets[0].figures.is_empty() {
            let large = |example| opening::large_example(example, [width, self.flow.room()], compositor);
            self.flow.pour(run.example.as_ref().and_then(large).or(example));
        } else {
            self.flow.pour(example.into_iter().chain([opening::divider(width)]));
        }
        for (sheet, is_the_first) in sheets.into_iter().zip([true].into_iter().chain(std::iter::repeat(false))) {
            if !is_the_first {
                self.flow.turn();
            }
            let entries = &run.entries[sheet.figures.clone()];
            self.listed.extend(std::iter::repeat_n(self.page_number(), entries.len()));
            self.faults.extend(entries.iter().filter_map(|entry| Some((entry, entry.fault()?))));
            self.sheet(&sheet, |index| (&run.entries[index], figure(index, sheet.slot[0])));
        }
    }

    /// Spreads figures over what is left of the page.
    fn sheet<'s>(&mut self, sheet: &PagePlan, figure: impl Fn(usize) -> (&'a Entry<'a>, Figure<'s>)) {
        let ([width, _], mut blocks) = (self.flow.area, Vec::new());
        for (entry, figure) in sheet.figures.clone().map(figure) {
            let is_legible = if sheet.figures.len() == 1 && figure.is_wordy(sheet.slot) && !figure.fits(sheet.slot) {
                figure.pour(&mut self.flow, self.compositor)
            } else {
                let (block, is_legible) = figure.into_block(sheet.slot, self.compositor);
                blocks.push(block);
                is_legible
            };
            self.faults.extend((!is_legible).then_some((entry, TOO_LARGE)));
        }
        let (mut blocks, mut rows) = (blocks.into_iter(), Vec::new());
        while blocks.len() > 0 {
            let beside = |row: Block, (column, block)| row.with([column as f64 * (sheet.slot[0] + GAP), 0.0], block);
            rows.push(blocks.by_ref().take(sheet.columns).enumerate().fold(Block::default(), beside).centred(width));
        }
        let gaps = rows.len().saturating_sub(1) as f64;
        let spare =
            (self.flow.room() - rows.iter().map(Block::height).sum::<f64>() - gaps * GAP).max(0.0) / (gaps + 2.0);
        let space = |row: usize| if row == 0 { spare.min(GAP) } else { spare + GAP };
        self.flow.pour([Block::stack(rows.into_iter().enumerate().map(|(row, block)| block.padded(space(row), 0.0)))]);
    }

    fn answers(&mut self) {
        self.start_part();
        let (compositor, [width, height]) = (self.compositor, self.flow.area);
        let size = [width, height - Block::stack(self.heading(ANSWERS)).height()];
        let parts =
            |entry: &'a Entry<'a>| answer_parts(entry, size, compositor).into_iter().map(move |scene| (entry, scene));
        let parts: Vec<(&'a Entry<'a>, Option<Scene>)> = self.book.entries().flat_map(parts).collect();
        let figure = |index: usize, width: f64| answer(parts[index].0, parts[index].1.as_ref(), width, compositor);
        let fits = |index: usize, slot: Point| figure(index, slot[0]).fits(slot);
        for sheet in paginate(parts.len(), None, Area { size, most: ANSWERS_ON_A_PAGE }, fits) {
            self.flow.turn();
            self.flow.pour(self.heading(ANSWERS));
            self.sheet(&sheet, |index| (parts[index].0, figure(index, sheet.slot[0])));
        }
    }

    fn closing_summary(&mut self, left_out: usize) {
        self.faults.sort_by_key(|&(entry, fault)| (entry.number, fault == TOO_LARGE));
        self.faults.dedup_by_key(|&mut (entry, fault)| (entry.number, fault));
        let lines =
            self.faults.iter().map(|(entry, fault)| format!("Puzzle {} {}.", entry.number, fault.replace('`', "")));
        let absent = (left_out > 0).then(|| format!("Left out for errors: {}.", words::count(left_out, "puzzle")));
        let paragraph = |line: String| self.compositor.setter.paragraph(&line, BODY, self.flow.area[0]);
        let lines: Vec<Block> = lines.chain(absent).flat_map(paragraph).collect();
        if !lines.is_empty() {
            self.flow.turn();
            self.flow.pour(self.heading("Not ready to hand out").into_iter().chain(lines));
        }
    }
}

/// Scripts of wide characters have no spaces between their words.
fn unwrapped(lines: &[&str]) -> String {
    let is_wide = |character: char| character.width() == Some(2);
    lines.iter().fold(String::new(), |text, line| {
        let needs_a_space = !(text.is_empty() || text.ends_with(is_wide) && line.starts_with(is_wide));
        text + if needs_a_space { " " } else { "" } + line
    })
}

/// `pages_of_runs` says where each set of its chapter's rules is.
fn puzzle<'s>(
    entry: &'s Entry<'_>,
    scene: &'s Scene,
    pages_of_runs: &[usize],
    width: f64,
    compositor: Compositor<'_>,
) -> Figure<'s> {
    let pointer = entry.rules_in.map(|run| format!(" The rules are on page {}.", pages_of_runs[run]));
    let question = format!("{}{}", entry.brief.question, pointer.unwrap_or_default());
    let mut above = compositor.setter.row((&entry.label(), CAPTION), (entry.grade_name(), SMALL), width);
    above.extend(compositor.warning(entry, CAPTION, width));
    above.extend(compositor.setter.paragraph(&question, CAPTION, width));
    above.extend(compositor.remarks(entry.author.as_deref(), &entry.notes, CAPTION, width));
    let below = compositor.blank(entry, CAPTION, width);
    Figure { above, scene: Some(scene), below, title: entry.title(), least_cell: CELL_TO_SOLVE }
}

fn answer<'s>(entry: &'s Entry<'_>, scene: Option<&'s Scene>, width: f64, compositor: Compositor<'_>) -> Figure<'s> {
    let mut above = compositor.setter.heading(&entry.label(), SMALL, width);
    above.extend(compositor.setter.paragraph(&entry.key(), SMALL, width));
    Figure { above, scene, below: Block::default(), title: entry.title(), least_cell: CELL_TO_READ }
}

/// One, unless its stages need more than a page.
fn answer_parts(entry: &Entry<'_>, page: Point, compositor: Compositor<'_>) -> Vec<Option<Scene>> {
    let whole = entry.solved();
    match whole.as_ref().and_then(Scene::in_stages) {
        Some(Scene::Stages(stages)) => {
            let parts = |pages: usize| stages.split(pages).map(|part| Some(Scene::Stages(part)));
            let fits =
                |&pages: &usize| parts(pages).all(|part| answer(entry, part.as_ref(), page[0], compositor).fits(page));
            parts((1..stages.count()).find(fits).unwrap_or(stages.count())).collect()
        }
        single => vec![single.or(whole)],
    }
}
