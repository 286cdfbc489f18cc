//! What tells solutions apart: the links that all of them share, and those where two differ.

use maud::{Markup, html};

use super::shapes::{Point, through};
use super::{BLUE, PALE_ORANGE};
use crate::draw::scene::{Arrival, Marks};
use crate::model::Place;

/// Bold where every solution has the link, and faint where only some may.
pub(super) fn shared(marks: &Marks, thickness: usize, centre: impl Fn(Place) -> Point) -> Markup {
    let path = |is_shared: bool| {
        let links = marks.links.iter().filter(|&(_, &is_in_all)| is_in_all == is_shared);
        links.map(|(link, _)| through(&link.map(&centre))).collect::<String>()
    };
    html! {
        @if !marks.links.is_empty() {
            g stroke=(BLUE) stroke-linecap="round" {
                path class="open" d=(path(false)) stroke-width="3" stroke-dasharray="2 6" opacity="0.55" {}
                path class="shared" d=(path(true)) stroke-width=(thickness) {}
            }
        }
    }
}

/// A broad band beneath each move that a second route does not make.
pub(super) fn differences(marks: &Marks, centre: impl Fn(Place) -> Point) -> Markup {
    let moves = marks.route.windows(2).zip(1..);
    let differing = moves.filter(|&(pair, index)| marks.differs(index) && pair[1].arrival != Arrival::Portal);
    let path: String = differing.map(|(pair, _)| through(&[centre(pair[0].place), centre(pair[1].place)])).collect();
    html! {
        @if !path.is_empty() {
            path class="differs" d=(path) stroke=(PALE_ORANGE) stroke-width="26" stroke-linecap="round" {}
        }
    }
}
