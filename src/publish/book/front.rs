//! The pages before the puzzles: the cover, the copyright and the contents.

use super::Book;
use super::styles::{BODY, CAPTION, CHAPTER_TITLE, GAP, SMALL};
use crate::draw::svg::{Allotment, Print};
use crate::publish::entry::{DRAFT, Entry};
use crate::publish::figure::{CELL_TO_READ, Compositor};
use crate::publish::output::Bookmark;
use crate::publish::typesetting::{Align, Block, Flow, Item, Point, Style};
use crate::words;

const SUBTITLE: Style = Style::points(13.0).aligned(Align::Centre);
/// In points, for each millimetre of the page's width.
const TITLE_BY_WIDTH: f64 = 0.19;
const LARGEST_PICTURE: f64 = 100.0;
/// The width of the contents' column of page numbers.
const PAGE_NUMBERS: f64 = 11.0;
const INDENT: f64 = 5.0;

impl Book<'_> {
    /// Its length does not depend on the numbers in the `contents`.
    pub(super) fn front(
        &self,
        contents: &[Bookmark],
        area: Point,
        is_draft: bool,
        compositor: Compositor<'_>,
    ) -> Vec<Block> {
        let (mut flow, setter, width) = (Flow::new(area), compositor.setter, area[0]);
        lower(&mut flow, self.cover(area, is_draft, compositor), 0.45);
        lower(&mut flow, setter.paragraph(self.settings.copyright.as_deref().unwrap_or_default(), SMALL, width), 1.0);
        let lines = contents.iter().enumerate().map(|(index, bookmark)| {
            let has_nested = contents.get(index + 1).is_some_and(|next| next.is_nested && !bookmark.is_nested);
            let mut pieces = line_of_contents(bookmark, width, compositor);
            pieces.iter_mut().for_each(|piece| piece.is_kept_with_next = has_nested);
            pieces
        });
        flow.pour(setter.heading("Contents", CHAPTER_TITLE, width).into_iter().chain(lines.flatten()));
        flow.into_pages()
    }

    /// Its picture is an example's, so it gives nothing away.
    fn cover(&self, [width, height]: Point, is_draft: bool, compositor: Compositor<'_>) -> Vec<Block> {
        let setter = compositor.setter;
        let mut blocks = setter.paragraph(
            &self.title,
            Style::points(TITLE_BY_WIDTH * width.min(180.0)).bold().aligned(Align::Centre),
            width,
        );
        blocks.extend(is_draft.then(|| setter.block(DRAFT, SUBTITLE.bold(), width)));
        blocks.extend(compositor.remarks(self.author.as_deref(), &self.notes, SUBTITLE, width));
        let count =
            setter.block(&format!("{}, with answers", words::count(self.entries().count(), "puzzle")), SUBTITLE, width);
        let room = height - blocks.iter().chain([&count]).map(Block::height).sum::<f64>() - 4.0 * GAP;
        let side = LARGEST_PICTURE.min(0.7 * width).min(room);
        let frame = Allotment { width: side, height: side, least_cell: CELL_TO_READ };
        let mut examples =
            self.chapters.iter().flat_map(|chapter| &chapter.runs).filter_map(|run| run.example.as_ref());
        let picture = examples
            .find_map(|it| Print::legible(it.solved.as_ref()?, frame))
            .or_else(|| Print::legible(&self.entries().next().map(Entry::unsolved)?, frame));
        blocks.extend(picture.map(|it| compositor.picture(it, "A puzzle").centred(width).padded(2.0 * GAP, 2.0 * GAP)));
        blocks.push(count);
        blocks
    }
}

/// Gives the blocks a page of their own, with this share of its spare height above them.
fn lower(flow: &mut Flow, blocks: Vec<Block>, share: f64) {
    let spare = flow.room() - blocks.iter().map(Block::height).sum::<f64>();
    flow.pour([Block::default().padded(share * spare.max(0.0), 0.0)].into_iter().chain(blocks));
    flow.turn();
}

fn line_of_contents(bookmark: &Bookmark, width: f64, Compositor { setter, .. }: Compositor<'_>) -> Vec<Block> {
    let (style, indent, above) = if bookmark.is_nested { (CAPTION, INDENT, 0.0) } else { (BODY.bold(), 0.0, 2.5) };
    let grades = setter.width("medium", SMALL) + style.size;
    let mut numbers = Some(setter.block(&bookmark.page.to_string(), style.aligned(Align::Right), width).with(
        [0.0, style.size - SMALL.size],
        setter.block(bookmark.aside, SMALL.aligned(Align::Right), width - PAGE_NUMBERS),
    ));
    let measure = width - indent - PAGE_NUMBERS - if bookmark.is_nested { grades } else { 0.0 };
    let piece = |title: Block| {
        let size = [width, title.height()];
        let line = Block::of(size, Item::Link { size, page: bookmark.page }).with([indent, 0.0], title);
        match numbers.take() {
            Some(numbers) => line.with([0.0; 2], numbers).padded(above, 0.0),
            None => line,
        }
    };
    setter.paragraph(&bookmark.title, style.aligned(Align::Left), measure).into_iter().map(piece).collect()
}
