// Solves a puzzle from Rust: `cargo run --example library`.

use mazewatch::{Options, Verdict};

const TEXT: &str = "
maze tempter {
  time 6
  grid {
    S.X.
    ..X.
    ...D
  }
}";

fn main() {
    let report = mazewatch::solve(TEXT, &Options::default().times(true));

    for puzzle in &report.puzzles {
        let times = puzzle.times.as_deref().unwrap_or_default();
        println!("{}: {:?}; the times that work are {times:?}", puzzle.name, puzzle.answer);
    }
    for found in &report.diagnostics {
        println!("line {}: {} ({})", found.place.line, found.message, found.code);
    }
    assert_eq!(report.puzzles[0].answer, Verdict::No);
    assert_eq!(report.puzzles[0].times, Some(vec![5, 7]));
}
