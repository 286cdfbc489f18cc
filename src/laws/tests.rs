use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::{drawing, editor_text, judge_input, maze_file};
use crate::routes::brute::seeded;

const PUZZLES: &str = "// note\nmaze a {\n  time 5\n  expect 3 routes\n  knight (0, 5)\n  route DDRRR\n  grid {\n    S.X.\n    ..X. // row\n    ...D\n  }\n}\n\
    board \"b c\" {\n  goal (4, 4)\n  knight (1, 2)\n  expect yes\n}\ngraph {\n  hole 0\n  mouse 1\n  cat 2\n  0 -- 1, 2\n  1 -- 2 -- 3\n  expect mouse\n}\n";
const CASES: [&str; 3] = ["2 3 3\nS.X\n..D\n0 0 0\n", "6 6 3 3\n2 2 0 1\n", "[[1,3],[0],[3],[0,2]]\n"];
const DRAWINGS: [&str; 2] = ["#####\n#A  #\n## B#\n#####\n", "1,0,1\n1,0,E\n1,1,1\n"];
const SLIPS: [&str; 22] = [
    "", "", "", " ", "\t", "\n", "\n\n", "X", "S", "D", "0", "1", "7", "。", "，", "{", "}", "//", "\"", "--", ", 1",
    "x",
];

fn mistyped(sound: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let slip = (any::<prop::sample::Index>(), 0..3usize, prop::sample::select(&SLIPS[..]));
    (prop::sample::select(sound.to_vec()), prop::collection::vec(slip, 0..4)).prop_map(|(sound, slips)| {
        let mut characters: Vec<char> = sound.chars().collect();
        for (at, removed, inserted) in slips {
            let at = at.index(characters.len() - removed);
            characters.splice(at..at + removed, inserted.chars());
        }
        characters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn mistyped_puzzles_keep_the_laws(text in mistyped(&[PUZZLES])) {
        maze_file(text.as_bytes());
    }

    #[test]
    fn mistyped_cases_and_drawings_keep_the_laws(cases in mistyped(&CASES), picture in mistyped(&DRAWINGS)) {
        judge_input(cases.as_bytes());
        drawing(picture.as_bytes());
    }
}

#[test]
fn what_fuzzing_once_found_keeps_the_laws() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/findings");
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        println!("{}", path.display());
        [maze_file, judge_input, drawing, editor_text].iter().for_each(|check| check(&fs::read(&path).unwrap()));
    }
}
