//! A picture with the words above and below it. Lengths are in millimetres.

use super::entry::{Entry, byline};
use super::typesetting::{Align, Block, Flow, Item, Point, Style, Typesetter, Weight};
use crate::draw::Scene;
use crate::draw::svg::{Allotment, Label, Print};

/// The least side of a cell, for a pencil and for an eye.
pub const CELL_TO_SOLVE: f64 = 6.0;
pub const CELL_TO_READ: f64 = 2.4;
/// Less is all caption.
const LEAST_HEIGHT: f64 = 20.0;
/// A picture may shrink to this share of its size on a page of its own, to stay with its words.
pub const SHARE_TO_STAY: f64 = 0.75;
/// Of the line on which an answer is written.
const BLANK: Point = [28.0, 0.25];

pub const TOO_LARGE: &str = "is too large to read on one page";

/// Sets words and pictures for one edition.
#[derive(Clone, Copy)]
pub struct Compositor<'a> {
    pub setter: &'a Typesetter,
    pub is_in_colour: bool,
}

impl Compositor<'_> {
    pub fn picture(self, mut print: Print, title: &str) -> Block {
        let labels = std::mem::take(&mut print.labels);
        let mut block = Block::of(print.size(), Item::Picture(print.into_group(title, self.is_in_colour)));
        for Label { text, at: [middle, baseline], size, is_white } in labels {
            let text = self.setter.line(&text, Style { size, weight: Weight::Regular, align: Align::Centre });
            block.items.push(([middle, baseline - text.ascent()], Item::Label { text, is_white }));
        }
        block
    }

    pub fn remarks(self, author: Option<&str>, notes: &[String], style: Style, width: f64) -> Vec<Block> {
        let paragraphs = author.map(byline).into_iter().chain(notes.iter().cloned());
        paragraphs.flat_map(|text| self.setter.paragraph(&text, style, width)).collect()
    }

    /// Why a puzzle is not ready, if it is not.
    pub fn warning(self, entry: &Entry<'_>, style: Style, width: f64) -> Vec<Block> {
        self.setter.paragraph(&entry.warning().unwrap_or_default(), style.bold(), width)
    }

    /// A line for the answer, where that is a number or a word.
    pub fn blank(self, entry: &Entry<'_>, style: Style, width: f64) -> Block {
        let Some(label) = entry.brief.blank.map(|blank| format!("{blank}:")) else { return Block::default() };
        let taken = self.setter.width(&label, style) + style.size / 2.0;
        let line = Block::rule([BLANK[0].min(width - taken).max(0.0), BLANK[1]]);
        self.setter.block(&label, style, taken).with([taken, 1.1 * style.size], line).centred(width).padded(2.0, 0.0)
    }
}

pub struct Figure<'a> {
    pub above: Vec<Block>,
    pub scene: Option<&'a Scene>,
    pub below: Block,
    /// Of the picture, for those who cannot see it.
    pub title: &'a str,
    pub least_cell: f64,
}

/// As large as it can be, and whether it can be read.
fn print(scene: &Scene, [width, height]: Point) -> (Print, bool) {
    let frame = Allotment { width, height, least_cell: CELL_TO_READ };
    Print::legible(scene, frame).map_or_else(|| (Print::best_effort(scene, frame), false), |print| (print, true))
}

impl Figure<'_> {
    /// What the words leave of a slot.
    fn room(&self, [width, height]: Point) -> Point {
        [width, height - self.above.iter().chain([&self.below]).map(Block::height).sum::<f64>()]
    }

    pub fn fits(&self, slot: Point) -> bool {
        let [width, height] = self.room(slot);
        let frame = Allotment { width, height, least_cell: self.least_cell };
        self.scene.map_or(height >= 0.0, |scene| height > LEAST_HEIGHT && Print::legible(scene, frame).is_some())
    }

    /// How large its picture is in a slot, as a share of its size on a whole page. It is 0 if it cannot be read there.
    pub fn share(&self, slot: Point, page: Point) -> f64 {
        let scale = |slot: Point| {
            let room = Some(self.room(slot)).filter(|room| room[1] > LEAST_HEIGHT)?;
            Some(print(self.scene?, room)).filter(|&(_, is_legible)| is_legible).map(|(print, _)| print.scale)
        };
        scale(slot).zip(scale(page)).map_or(0.0, |(here, there)| here / there)
    }

    /// Whether its words take so much of a page that they must be [poured](Self::pour).
    pub fn is_wordy(&self, page: Point) -> bool {
        self.room(page)[1] < page[1] * 2.0 / 3.0
    }

    /// With whether its picture can be read.
    pub fn into_block(self, slot: Point, compositor: Compositor<'_>) -> (Block, bool) {
        let print = self.scene.map(|scene| print(scene, self.room(slot)));
        let is_legible = print.as_ref().is_none_or(|print| print.1);
        let picture = print.map(|(print, _)| compositor.picture(print, self.title).centred(slot[0]));
        (Block::stack(self.above.into_iter().chain(picture).chain([self.below])), is_legible)
    }

    /// The words run on over as many pages as they need, and the picture follows. Returns whether it can be read.
    pub fn pour(mut self, flow: &mut Flow, compositor: Compositor<'_>) -> bool {
        flow.pour(std::mem::take(&mut self.above));
        let (rest, page) = ([flow.area[0], flow.room()], flow.area);
        let gains_by_turning = self.share(page, page) > 0.0 && self.share(rest, page) < SHARE_TO_STAY;
        if !self.fits(rest) && (gains_by_turning || self.room(rest)[1] <= LEAST_HEIGHT) {
            flow.turn();
        }
        let (block, is_legible) = self.into_block([flow.area[0], flow.room()], compositor);
        flow.pour([block]);
        is_legible
    }
}
