//! What crossing one cell does to the half of a frontier that holds it.

use super::half::{self, CLOSE, EMPTY, END, Half, OPEN, Partner};

/// Before, positions `at` and `at + 1` are the links into the cell. After, they are the links out of it.
pub struct CellCrossing {
    pub at: usize,
    /// Whether each of those two can be used.
    pub exits: [bool; 2],
    pub is_start: bool,
    pub is_door: bool,
    /// Whether the start was crossed before.
    pub has_start: bool,
}

/// A change to the other half: the piece that crosses the middle after so many others gets this symbol.
pub type Relabelling = (usize, Half);

pub enum Crossed {
    Skipped(Half),
    Used(Half, Option<Relabelling>),
    /// The route is whole, if the other half is empty.
    Finished,
}

impl CellCrossing {
    /// A piece that can leave either way is given only as leaving by the first. This is the same with the second.
    pub fn twin(&self, half: Half) -> Option<Half> {
        let pair = half >> (2 * self.at) & 15;
        (self.exits == [true; 2] && (1..4).contains(&pair)).then(|| half ^ (pair | pair << 2) << (2 * self.at))
    }

    /// `far_ends` is the number of `END`s in the other half.
    #[inline]
    pub fn follow(&self, half: Half, far_ends: usize, mut emit: impl FnMut(Crossed)) {
        let (at, rest) = (self.at, half & !(15 << (2 * self.at)));
        let (outer, inner) = (half::symbol(half, at), half::symbol(half, at + 1));
        let is_terminal = self.is_start || self.is_door;
        if half == rest && !self.is_start {
            emit(Crossed::Skipped(half));
        }
        // A door can be used only if none has been.
        if self.is_door && half::ends(half) + far_ends != usize::from(self.has_start) {
            return;
        }
        let mut leave = |symbol: Half| {
            let exit = self.exits.iter().position(|&is_open| is_open);
            exit.into_iter().for_each(|exit| emit(Crossed::Used(half::with(rest, at + exit, symbol), None)));
        };
        // The far end of the piece at this position becomes this symbol.
        let (joined, symbol) = match (outer, inner) {
            (EMPTY, EMPTY) if is_terminal => return leave(END),
            (EMPTY, EMPTY) if self.exits == [true; 2] => {
                return emit(Crossed::Used(rest | (OPEN | CLOSE << 2) << (2 * at), None));
            }
            (EMPTY, EMPTY) | (OPEN, CLOSE) => return,
            (symbol, EMPTY) | (EMPTY, symbol) if !is_terminal => return leave(symbol),
            _ if is_terminal && outer != EMPTY && inner != EMPTY => return,
            (END, END | EMPTY) | (EMPTY, END) if rest == 0 && far_ends == 0 => return emit(Crossed::Finished),
            (END, END | EMPTY) | (EMPTY, END) => return,
            (_, EMPTY) => (at, END),
            (EMPTY, _) => (at + 1, END),
            (CLOSE, OPEN) => return emit(Crossed::Used(rest, None)),
            (OPEN, OPEN) | (END, _) => (at + 1, outer),
            _ => (at, inner),
        };
        emit(match half::partner(half, joined) {
            Partner::At(far) => Crossed::Used(half::with(rest, far, symbol), None),
            Partner::Across(nth) => Crossed::Used(rest, Some((nth, half::mirrored(symbol)))),
        });
    }
}
