//! Half of a frontier: which of its positions a piece of route crosses, and how those pair up.
//!
//! A half is read from the edge of the maze to the middle. So an `OPEN` that it leaves unmatched pairs with one in the
//! other half, the outermost with the outermost, and the two halves follow the same rules.

/// Two bits a position, the outermost lowest.
pub type Half = u32;

pub const POSITIONS: usize = 16;

pub const EMPTY: Half = 0;
/// The outer and inner ends of one piece of route.
pub const OPEN: Half = 1;
pub const CLOSE: Half = 2;
/// A piece whose other end is the start or a door.
pub const END: Half = 3;

const LOW_BITS: Half = 0x5555_5555;

pub fn symbol(half: Half, at: usize) -> Half {
    half >> (2 * at) & 3
}

pub fn with(half: Half, at: usize, symbol: Half) -> Half {
    half & !(3 << (2 * at)) | symbol << (2 * at)
}

/// The same end, as the other half would read it.
pub fn mirrored(symbol: Half) -> Half {
    (symbol & 1) << 1 | symbol >> 1
}

pub fn ends(half: Half) -> usize {
    (half & half >> 1 & LOW_BITS).count_ones() as usize
}

/// How many of its pieces cross the middle.
pub fn depth(half: Half) -> usize {
    ((half & LOW_BITS).count_ones() - (half & !LOW_BITS).count_ones()) as usize
}

/// The other end of the piece at `at`, which is no `END`.
pub enum Partner {
    At(usize),
    /// It is the piece that crosses the middle after so many others.
    Across(usize),
}

pub fn partner(half: Half, at: usize) -> Partner {
    let (own, mut unmatched) = (symbol(half, at), 1);
    let is_match = |&other: &usize| {
        unmatched += i32::from(symbol(half, other) == own) - i32::from(symbol(half, other) == mirrored(own));
        unmatched == 0
    };
    let found = if own == OPEN { (at + 1..POSITIONS).find(is_match) } else { (0..at).rev().find(is_match) };
    found.map_or_else(|| Partner::Across(depth(half & ((1 << (2 * at)) - 1))), Partner::At)
}

/// Where the piece is that crosses the middle after `nth` others.
pub fn crossing(half: Half, nth: usize) -> usize {
    let is_it = |&at: &usize| symbol(half, at) == OPEN && depth(half & ((1 << (2 * at)) - 1)) == nth;
    (0..POSITIONS).rfind(is_it).expect("both halves have as many pieces across")
}
