//! What rules can see of a puzzle before it is solved.

/// Rows down, and columns to the right.
pub type Offset = (i64, i64);

/// A cell is its number in reading order.
pub trait Sheet {
    /// Rows, then columns.
    fn size(&self) -> (usize, usize);
    fn has_mark(&self, cell: usize, mark: usize) -> bool;
    fn number(&self, cell: usize) -> Option<u32>;
    fn arrow(&self, cell: usize) -> Option<Offset>;
    fn is_empty(&self, cell: usize) -> bool;
    fn is_wall(&self, cell: usize) -> bool;
    fn is_door(&self, cell: usize) -> bool;
    /// The first cell of its region.
    fn region(&self, cell: usize) -> usize;
    /// Ascending.
    fn cells_with(&self, mark: usize) -> Vec<usize>;
    /// For each cell, a bit for each of [`COMPASS`] in which the next cell is no wall, and no thin wall is between.
    fn exits(&self) -> Vec<u8>;
}

/// As values, directions count clockwise from up, and `none` comes after them.
pub const COMPASS: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
