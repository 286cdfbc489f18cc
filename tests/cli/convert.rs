use fastrand::Rng;

use crate::harness::{column, maze, sample};
use crate::judge::HDU;

fn random_maze(random: &mut Rng) -> String {
    let (height, width) = (random.usize(1..6), random.usize(3..6));
    let mut cells: Vec<char> = ['S', 'D']
        .into_iter()
        .chain(std::iter::repeat_with(|| if random.u8(..5) == 0 { '#' } else { '.' }))
        .take(height * width)
        .collect();
    random.shuffle(&mut cells);
    let rows: String = cells.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect();
    let time = random.choice(["shortest", "longest", "full", "3", "6", "9"]).unwrap();
    format!("maze {{\ntime {time}\nknight (-2, {})\ngrid {{\n{rows}}}\n}}\n", random.i32(-1..12))
}

fn random_board(random: &mut Rng) -> String {
    let knights: String =
        (0..random.u8(..3)).map(|_| format!("knight ({}, {})\n", random.i32(-3..15), random.i32(-3..15))).collect();
    format!("board {{\ngoal ({}, {})\n{knights}}}\n", random.u8(..10), random.u8(..10))
}

fn random_graph(random: &mut Rng) -> String {
    let mut names = ["a", "b", "\"c d\"", "0", "1", "2", "7"];
    random.shuffle(&mut names);
    let edges: String = (0..random.u8(4..10))
        .map(|_| format!("{} -- {}\n", names[random.usize(..7)], names[random.usize(..7)]))
        .collect();
    format!("graph {{\nhole {}\nmouse {}\ncat {}\nnode {}\n{edges}}}\n", names[0], names[1], names[2], names.join(", "))
}

#[test]
fn export_then_import_keeps_every_answer() {
    type Maker = fn(&mut Rng) -> String;
    let makers: [(&str, Maker); 3] =
        [("hdu1010", random_maze), ("codevs1010", random_board), ("leetcode913", random_graph)];
    for (format, make) in makers {
        let mut random = Rng::with_seed(5);
        let export = |text: &str| maze(&format!("export - --to {format}"), text);
        let puzzles: Vec<String> =
            (0..100).map(|_| make(&mut random)).filter(|text| export(text).status == 0).collect();
        assert!(puzzles.len() > 60);
        let answers = |text: &str| {
            let found = maze("solve - --count --output-format json", text).json()["puzzles"].clone();
            ["answer", "count", "plies", "time"].map(|key| column(&found, key))
        };
        let back = maze("import -", export(&puzzles.concat()).out).out;
        assert_eq!(answers(&back), answers(&puzzles.concat()));
        assert_eq!(maze("fmt -", &back).out, back);
    }
}

#[test]
fn a_judges_input_comes_back_byte_for_byte() {
    for (format, text) in
        [("hdu1010", HDU), ("codevs1010", "6 6 3 2\n1 1 20 20\n"), ("leetcode913", "[[1,3],[0],[3],[0,2],[]]\n")]
    {
        let run = maze(&format!("export - --to {format}"), maze("import -", text).out);
        assert_eq!((run.out.as_str(), run.err.as_str()), (text, ""));
    }
}

#[test]
fn what_cannot_be_converted_says_why() {
    let runs = [
        maze("export - --to hdu1010", sample("good", "time 5") + &sample("untimed", "")),
        maze("export - --to codevs1010", "board {\n  goal (6, 6)\n  knight (3, 3), (1, 5)\n}\n"),
        maze("export - --to leetcode913", "graph {\n  first cat\n  0 -- 1 -- 2\n}\n"),
        maze("import -", "0 1 0 0\n0 1 1 0\n"),
        maze("import -", "Sample Input\n6 6 3 2\n"),
        maze("import -", "#####\n#S X#\n#####\n"),
        maze("import -", "#.###\n#.>.#\n###.#\n"),
        maze("import - --floor >", "#.###\n#.>.#\n###.#\n"),
        maze("import -", "#####\nA #\n#  B#\n"),
        maze("import -", "  A #\n  # B\n"),
        maze("import - --start 0,0 --door 0,1", "type octile\nheight 1\nwidth 2\nmap\n.T\n"),
    ];
    assert!(runs.iter().all(|run| (run.status, run.out.as_str()) == (1, "")));
    insta::assert_snapshot!(runs.map(|run| run.err).concat());
}

#[test]
fn warnings_do_not_stop_a_conversion() {
    let runs = [
        maze("export - --to hdu1010", sample("long", "time 51")),
        maze("import -", format!("1 2 1\nSD\n0 0 0\n{HDU}")),
    ];
    assert!(runs.iter().all(|run| run.status == 0 && !run.out.is_empty()));
    insta::assert_snapshot!(runs.map(|run| run.err).concat());
}

#[test]
fn drawings_come_in_however_they_were_saved() {
    let wanted = "maze {\n  grid {\n    XXXXX\n    XS..X\n    X.XDX\n    XXXXX\n  }\n}\n";
    let plain = "#####\n#A  #\n# #B#\n#####\n";
    let drawings = [
        ("", plain.to_owned()),
        ("", format!("\u{FEFF}\r\n{}", plain.replace('\n', "  \r\n"))),
        ("", plain.replace('\n', "\n\n").replace(' ', "\u{A0}").to_lowercase()),
        ("", plain.lines().flat_map(|row| ["    ", row, "\r"]).collect()),
        ("", plain.replace('#', "%").replace('A', "P").replace('B', ".")),
        ("", "# # # # #\n# S . . #\n# . # E #\n# # # # #".into()),
        ("--wall 1 --start 1,1 --door (2,3)", "1,1,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,1,1,1,1\n".into()),
        ("--wall # --start @ --door $", "#####\n#@>v#\n#.#$#\n#####\n".into()),
        (
            "--start 1,1 --door 2,3",
            "type octile\r\nheight 4\r\nwidth 5\r\nmap\r\n@@@@@\r\nT.GSW\r\nT.O.W\r\n@@@@@\r\n".into(),
        ),
    ];
    for (flags, drawing) in drawings {
        let run = maze(&format!("import - {flags}"), &drawing);
        assert_eq!(run.out, wanted, "{drawing:?}: {}", run.err);
    }
}
