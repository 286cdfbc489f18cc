//! What tells solutions apart: the links that all of them share, and those where two differ.

use maud::{Markup, html};

use super::shapes::{Point, through};
use super::{BLUE, ORANGE, PALE_ORANGE};
use crate::draw::scene::{Arrival, Overlay};
use crate::model::Place;

/// Bold where every solution has the link, and faint where only some may.
pub(super) fn shared(overlay: &Overlay, thickness: usize, centre: impl Fn(Place) -> Point) -> Markup {
    let path = |is_shared: bool| {
        let links = overlay.links.iter().filter(|&(_, &is_in_all)| is_in_all == is_shared);
        links.map(|(link, _)| through(&link.map(&centre))).collect::<String>()
    };
    html! {
        @if !overlay.links.is_empty() {
            g stroke=(BLUE) stroke-linecap="round" {
                path class="open" d=(path(false)) stroke-width="3" stroke-dasharray="2 6" opacity="0.55" {}
                path class="shared" d=(path(true)) stroke-width=(thickness) {}
            }
        }
    }
}

/// A cross on each link that is ruled out, and a dot on each place that is only known to be passed.
pub(super) fn pencilled(overlay: &Overlay, centre: impl Fn(Place) -> Point) -> Markup {
    let cross = |link: &[Place; 2]| {
        let [one, other] = link.map(&centre);
        format!("M{} {}m-4-4l8 8m0-8l-8 8", (one[0] + other[0]) / 2.0, (one[1] + other[1]) / 2.0)
    };
    html! {
        @if !overlay.crossed_out.is_empty() {
            path d=(overlay.crossed_out.iter().map(cross).collect::<String>()) stroke=(ORANGE) stroke-width="2.5" {}
        }
        @for [x, y] in overlay.dotted.iter().map(|&place| centre(place)) {
            circle class="passed" cx=(x) cy=(y) r="4" fill=(BLUE) {}
        }
    }
}

/// A broad band beneath each move that a second route does not make.
pub(super) fn differences(overlay: &Overlay, centre: impl Fn(Place) -> Point) -> Markup {
    let moves = overlay.route.windows(2).zip(1..);
    let differing = moves.filter(|&(pair, index)| overlay.differs(index) && pair[1].arrival != Arrival::Portal);
    let path: String = differing.map(|(pair, _)| through(&[centre(pair[0].place), centre(pair[1].place)])).collect();
    html! {
        @if !path.is_empty() {
            path class="differs" d=(path) stroke=(PALE_ORANGE) stroke-width="26" stroke-linecap="round" {}
        }
    }
}
