//! Methods that need a plain four-way grid. Each relies on its chessboard colours, its unit squares or its rows, and
//! would prove wrong things about any other maze, so the only way in is a [`PlainGrid`].

mod count;
mod engine;
mod flow_bound;
mod grid_methods;
mod grid_network;
mod improve;
mod length_residues;
mod plain_grid;
mod plain_maze;
mod routes;
mod search;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use self::engine::Engine;
pub use self::plain_grid::PlainGrid;
pub use self::plain_maze::PlainMaze;
pub use self::survey::{usable_cells, wrong_turns};
