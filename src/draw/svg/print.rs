//! A scene fitted to a frame on paper, with no text too small to read.

use maud::{Markup, PreEscaped, html};

use super::grid::{GLINT, ICE};
use super::lettering::{Label, Lettering, Written};
use super::stages::Rows;
use super::{BLUE, CELL, Drawing, Format, INK, MARGIN, ORANGE, PALE_BLUE, PALE_ORANGE, Point};
use crate::draw::Scene;

/// A little over 8 points, in millimetres.
const LEAST_TEXT: f64 = 2.85;
const LARGEST_CELL: f64 = 24.0;
/// Stages are made no smaller than this, though one picture may be, since their numbers and waits must be read.
const LEAST_CELL_OF_STAGES: f64 = 4.5;
/// The millimetres for each unit of a graph, from large letters down to the least that can be read.
const GRAPH_SCALES: [f64; 3] = [0.34, 0.27, 0.22];
/// Each colour, and the tone of black ink that takes its place. A route is grey, so that black clues stand out from it.
const TONES: [[&str; 2]; 7] = [
    [INK, "#000"],
    [BLUE, "#666"],
    [ORANGE, "#777"],
    [PALE_BLUE, "#ccc"],
    [PALE_ORANGE, "#ddd"],
    [ICE, "#eee"],
    [GLINT, "#999"],
];

/// The part of a page that a picture may fill, in millimetres.
#[derive(Clone, Copy)]
pub struct Allotment {
    pub width: f64,
    pub height: f64,
    /// For a pencil to follow, or only an eye.
    pub least_cell: f64,
}

pub struct Print {
    drawing: Drawing,
    /// The millimetres for each unit.
    pub scale: f64,
    /// To be set over it. They are measured as its [`size`](Self::size) is.
    pub labels: Vec<Label>,
}

impl Print {
    /// `None` if it would be too small or too crowded to read.
    pub fn legible(scene: &Scene, frame: Allotment) -> Option<Self> {
        let has_several = matches!(scene, Scene::Stages(stages) if stages.count() > 1);
        let least_cell = if has_several { frame.least_cell.max(LEAST_CELL_OF_STAGES) } else { frame.least_cell };
        let (print, smallest_text) = match grid_scale(scene, frame) {
            Some(scale) if scale * (CELL as f64) < least_cell => return None,
            Some(scale) => Self::at(scene, frame, scale),
            None => {
                GRAPH_SCALES.into_iter().map(|scale| Self::at(scene, frame, scale)).find(|it| it.0.drawing.is_clear)?
            }
        };
        (smallest_text >= LEAST_TEXT).then_some(print)
    }

    /// As well as the frame allows.
    pub fn best_effort(scene: &Scene, frame: Allotment) -> Self {
        Self::at(scene, frame, grid_scale(scene, frame).unwrap_or(GRAPH_SCALES[GRAPH_SCALES.len() - 1])).0
    }

    /// With the size of its smallest text, in millimetres.
    fn at(scene: &Scene, frame: Allotment, scale: f64) -> (Self, f64) {
        // Stages take only its shape, which must be the one that gave their scale.
        let margin = if matches!(scene, Scene::Stages(_)) { 0.0 } else { 2.0 * MARGIN as f64 };
        let room = [frame.width, frame.height].map(|side| (side / scale - margin).max(0.0));
        Self::drawn(scene, Some(room), scale, LEAST_TEXT)
    }

    /// For a screen, with a pixel for each unit.
    pub fn natural(scene: &Scene) -> Self {
        Self::drawn(scene, None, 1.0, 0.0).0
    }

    fn drawn(scene: &Scene, room: Option<Point>, scale: f64, least_text: f64) -> (Self, f64) {
        let written = Written { labels: Some(Default::default()), ..Written::default() };
        let drawing =
            Drawing::in_format(scene, Format { room, layout: None }, Lettering::new(least_text / scale, &written));
        let scaled = |label: Label| Label {
            at: label.at.map(|at| (at + MARGIN as f64) * scale),
            size: label.size * scale,
            ..label
        };
        let labels = written.labels.unwrap_or_default().into_inner().into_iter().map(scaled).collect();
        (Self { drawing, scale, labels }, written.smallest.get().map_or(f64::MAX, |font| font * scale))
    }

    pub fn size(&self) -> Point {
        [self.drawing.width, self.drawing.height].map(|side| (side + 2 * MARGIN) as f64 * self.scale)
    }

    /// One element, of its [`size`](Self::size), with its top left corner at the origin. It is still to be defused.
    pub fn into_group(self, title: &str, is_in_colour: bool) -> Markup {
        let group = html! {
            g role="img" transform=(format!("scale({}) translate({MARGIN} {MARGIN})", (self.scale * 1e5).round() / 1e5))
                font-family="sans-serif" text-anchor="middle" fill=(INK) {
                title { (title) }
                (self.drawing.shapes)
            }
        };
        // Quotes are escaped in users' text, so only attributes match.
        let toned = |markup: String, [colour, tone]: &[&str; 2]| {
            markup.replace(&format!("\"{colour}\""), &format!("\"{tone}\""))
        };
        if is_in_colour { group } else { PreEscaped(TONES.iter().fold(group.0, toned)) }
    }
}

fn grid_scale(scene: &Scene, frame: Allotment) -> Option<f64> {
    let size = match scene {
        Scene::Stages(stages) => Rows::filling(stages, [frame.width, frame.height]).size,
        _ => scene.grid().map(|grid| [grid.width() * CELL, grid.height() * CELL])?,
    };
    let [width, height] = size.map(|side| (side + 2 * MARGIN) as f64);
    Some((frame.width / width).min(frame.height / height).min(LARGEST_CELL / CELL as f64))
}
