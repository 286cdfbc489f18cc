//! The pieces of route that have been laid, each known by its two ends.

/// A vertex's place in the order of the sweep.
pub type SweepRank = u32;

/// In place of a vertex, for the end of a piece that is the route's own. Both sort after every vertex.
pub const FROM_START: SweepRank = SweepRank::MAX - 1;
pub const TO_SINK: SweepRank = SweepRank::MAX - 2;

pub const MOST_PIECES: usize = 12;

/// Each end as its distance in the order from a vertex before them all. It is zero past the last piece.
pub type PackedPieces = [[u16; 2]; MOST_PIECES];

const KEY_OF_SINK: u16 = u16::MAX - 1;

/// Sorted, and so is each piece.
#[derive(Clone, Default)]
pub struct Pieces {
    pieces: [[SweepRank; 2]; MOST_PIECES],
    count: usize,
}

impl Pieces {
    pub fn of(key: &PackedPieces, base: SweepRank) -> Self {
        let end = |code: u16| {
            if code >= KEY_OF_SINK {
                TO_SINK + SweepRank::from(code - KEY_OF_SINK)
            } else {
                base + SweepRank::from(code)
            }
        };
        let mut pieces = Self::default();
        for piece in key.iter().take_while(|piece| piece[1] != 0) {
            pieces.pieces[pieces.count] = piece.map(end);
            pieces.count += 1;
        }
        pieces
    }

    /// `None` if an end is too far on.
    pub fn key(&self, base: SweepRank) -> Option<PackedPieces> {
        let code = |end: SweepRank| match end.checked_sub(TO_SINK) {
            Some(label) => Some(KEY_OF_SINK + label as u16),
            None => u16::try_from(end - base).ok().filter(|&code| code < KEY_OF_SINK),
        };
        let mut key = PackedPieces::default();
        for (codes, piece) in key.iter_mut().zip(self.all()) {
            *codes = [code(piece[0])?, code(piece[1])?];
        }
        Some(key)
    }

    pub fn all(&self) -> &[[SweepRank; 2]] {
        &self.pieces[..self.count]
    }

    /// Those that are vertices.
    pub fn ends(&self) -> impl Iterator<Item = SweepRank> {
        self.all().as_flattened().iter().copied().filter(|&end| end < TO_SINK)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn first_end(&self) -> SweepRank {
        self.pieces[0][0]
    }

    /// The others, and the far ends of those that end at `vertex`, which no end comes before.
    pub fn without_those_at(&self, vertex: SweepRank) -> (Self, [Option<SweepRank>; 2]) {
        let far_ends = [0, 1].map(|nth| self.all().get(nth).filter(|piece| piece[0] == vertex).map(|piece| piece[1]));
        let (mut rest, taken) = (self.clone(), far_ends.iter().flatten().count());
        rest.pieces.copy_within(taken..self.count, 0);
        rest.count -= taken;
        (rest, far_ends)
    }

    /// Whether one more would close no loop, and give no vertex a third edge, nor the sink a second.
    pub fn admits(&self, [one, other]: [SweepRank; 2]) -> bool {
        let has_room = |end: SweepRank| {
            self.all().as_flattened().iter().filter(|&&it| it == end).count() < if end == TO_SINK { 1 } else { 2 }
        };
        one != other && has_room(one) && has_room(other)
    }

    /// `None` if there are too many.
    pub fn with(&self, [one, other]: [SweepRank; 2]) -> Option<Self> {
        let (mut more, piece) = (self.clone(), [one.min(other), one.max(other)]);
        let place = self.all().partition_point(|&it| it < piece);
        more.pieces.get_mut(place..=self.count)?.rotate_right(1);
        (more.pieces[place], more.count) = (piece, self.count + 1);
        Some(more)
    }
}
