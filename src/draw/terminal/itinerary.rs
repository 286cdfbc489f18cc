//! A route in words, for one whose order its line cannot show.

use anstyle::Style;

use super::wrapping::{Phrase, wrap};
use super::{Canvas, faces};
use crate::draw::scene::Arrival;
use crate::draw::{GridScene, Role};
use crate::words;

/// As in `left 2 to a, wait 1, right 6, down 2 to D`. What a second route does otherwise is in brackets.
pub(super) fn write(scene: &GridScene, canvas: Canvas) -> Option<Vec<String>> {
    let overlay = &scene.overlay;
    let wait = |index: usize| {
        let waits = overlay.route[index].waits;
        (waits > 0).then(|| (format!("wait {waits}"), overlay.differs(index)))
    };
    let mut parts = Vec::from_iter(wait(0));
    for stretch in scene.stretches() {
        let mut text = format!("{} {}", stretch.direction.word(), stretch.entries.len());
        let last = stretch.entries.end - 1;
        if !matches!(scene.roles[overlay.route[last].place], Role::Floor | Role::Ice) {
            text += &format!(" to {}", faces::symbol(scene, overlay.route[last].place));
        }
        parts.push((text, stretch.entries.clone().any(|index| overlay.differs(index))));
        // After a portal, the walker waits at its twin.
        let hops = overlay.route.get(last + 1).is_some_and(|next| next.arrival == Arrival::Portal);
        parts.extend(wait(last + usize::from(hops)));
    }
    let phrases = parts.iter().enumerate().map(|(nth, (text, differs))| {
        let text = if *differs { format!("({text})") } else { text.clone() };
        Phrase::default().then(canvas, Style::new(), &(text + if nth + 1 < parts.len() { "," } else { "" }))
    });
    wrap(phrases, canvas, |left| format!("… and {}", words::count(left, "more turn")))
}
