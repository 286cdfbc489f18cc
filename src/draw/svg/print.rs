//! A scene fitted to a frame on paper, with no text too small to read.

use maud::{Markup, html};

use super::{CELL, Drawing, Format, MARGIN, defuse};
use crate::draw::Scene;

/// A little over 8 points, in millimetres.
const LEAST_TEXT: f64 = 2.85;
const LARGEST_CELL: f64 = 24.0;
/// The millimetres for each unit of a graph, from large letters down to the least that can be read.
const GRAPH_SCALES: [f64; 3] = [0.34, 0.27, 0.22];

/// In millimetres.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    /// For a pencil to follow, or only an eye.
    pub least_cell: f64,
}

pub struct Print {
    drawing: Drawing,
    /// The millimetres for each unit.
    scale: f64,
}

impl Print {
    /// `None` if it would be too small or too crowded to read.
    pub fn legible(scene: &Scene, frame: Frame) -> Option<Self> {
        let print = match scene.grid() {
            Some(_) if grid_scale(scene, frame)? * (CELL as f64) < frame.least_cell => return None,
            Some(_) => Self::best_effort(scene, frame),
            None => {
                GRAPH_SCALES.into_iter().map(|scale| Self::at(scene, frame, scale)).find(|it| it.drawing.is_clear)?
            }
        };
        (print.least_font() * print.scale >= LEAST_TEXT).then_some(print)
    }

    /// As well as the frame allows.
    pub fn best_effort(scene: &Scene, frame: Frame) -> Self {
        Self::at(scene, frame, grid_scale(scene, frame).unwrap_or(GRAPH_SCALES[GRAPH_SCALES.len() - 1]))
    }

    fn at(scene: &Scene, frame: Frame, scale: f64) -> Self {
        let room = [frame.width, frame.height].map(|side| (side / scale - 2.0 * MARGIN as f64).max(0.0));
        Self {
            drawing: Drawing::in_format(
                scene,
                Format { least_font: LEAST_TEXT / scale, room: Some(room), layout: None },
            ),
            scale,
        }
    }

    /// The markup is the one place that knows every size. No user's text in it has a bare quote.
    fn least_font(&self) -> f64 {
        let sizes = self.drawing.shapes.0.split("font-size=\"").skip(1);
        sizes.filter_map(|rest| rest.split('"').next()?.parse().ok()).fold(f64::MAX, f64::min)
    }

    pub fn to_svg(&self, title: &str) -> Markup {
        let [width, height] = [self.drawing.width, self.drawing.height].map(|side| side + 2 * MARGIN);
        let millimetres = |side: usize| format!("{:.2}mm", side as f64 * self.scale);
        defuse(html! {
            svg width=(millimetres(width)) height=(millimetres(height)) role="img"
                viewBox={ "-" (MARGIN) " -" (MARGIN) " " (width) " " (height) }
                font-family="sans-serif" text-anchor="middle" fill=(super::INK) {
                title { (title) }
                (self.drawing.shapes)
            }
        })
    }
}

fn grid_scale(scene: &Scene, frame: Frame) -> Option<f64> {
    let [width, height] =
        scene.grid().map(|grid| [grid.width(), grid.height()])?.map(|side| (side * CELL + 2 * MARGIN) as f64);
    Some((frame.width / width).min(frame.height / height).min(LARGEST_CELL / CELL as f64))
}
