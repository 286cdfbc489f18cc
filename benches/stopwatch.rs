//! Times solving alone, for `benches/run`: reads `.maze` text on standard input, and prints the seconds that the
//! library took, then its report. With `--count`, counts routes too.

use std::io::{IsTerminal, Read};
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if std::io::stdin().is_terminal() {
        eprintln!("this is one part of the benchmark; run `benches/run`");
        return Ok(());
    }
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text)?;
    let options = mazewatch::Options::default().count(std::env::args().any(|argument| argument == "--count"));
    let began = Instant::now();
    let report = mazewatch::solve(&text, &options);
    println!("{} {}", began.elapsed().as_secs_f64(), serde_json::to_string(&report)?);
    Ok(())
}
