use std::fs;

use fastrand::Rng;

use crate::harness::{Folder, column, maze, open_maze, sample};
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
    for (format, text) in [("hdu1010", HDU), ("codevs1010", "1 1 20 20\n"), ("leetcode913", "[[1,3],[0],[3],[0,2]]\n")]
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
        maze("import - --start 2,0 --door 0,0", "height 1\nwidth 3\nmap\n.T.\n"),
        maze("import - --start 1,0 --door 0,2", "#..\n###\n"),
        maze("import -", "height 1\nwidth 3\nmap\n...\n"),
        maze("import - --start 0,0 --door 0,1", "type hex\nheight 1\nwidth 2\nmap\n..\n"),
        maze("import -", "version 1\n0 a.map 2 1 0 0 1 0 1\n"),
    ];
    assert!(runs.iter().all(|run| (run.status, run.out.as_str()) == (1, "")));
    insta::assert_snapshot!(runs.map(|run| run.err).concat());
}

#[test]
fn warnings_do_not_stop_a_conversion() {
    let runs = [
        maze("export - --to hdu1010", sample("long", "time 51")),
        maze("export - --to codevs1010", "board {\n  goal (2, 2)\n}\nboard {\n  goal (3, 3)\n}\n"),
        maze("import - --start 0,0 --door 0,1", "height 1\nwidth 2\nmap\n..\n"),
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
        ("--start 1,1 --door 2,3", "height 4\nwidth 5\nmap\n@@@@@\nT...T\nT.@.T\n@@@@@\n".into()),
        ("--start 1,1 --door 2,3", "type octile-corner\nheight 4\nwidth 5\nmap\n@@@@@\nT...T\nT.@.T\n@@@@@".into()),
    ];
    for (flags, drawing) in drawings {
        let run = maze(&format!("import - {flags}"), &drawing);
        assert_eq!(run.out, wanted, "{drawing:?}: {}", run.err);
    }
}

#[test]
fn export_names_each_rule_that_a_case_breaks() {
    let star = format!(
        "[[{}],{}]\n",
        (1..51).map(|node| node.to_string()).collect::<Vec<_>>().join(","),
        ["[0]"; 50].join(",")
    );
    let cases: [(&str, &str, &[&str]); 12] = [
        ("hdu1010", "2 6 49\nS.....\n.....D\n0 0 0\n", &[]),
        ("hdu1010", "1 2 50\nSD\n0 0 0\n", &["sides are 2 to 6", "time is 1 to 49"]),
        ("codevs1010", "15 1 0 20\n", &[]),
        ("codevs1010", "6 6 0 0\n", &["never on the start"]),
        ("codevs1010", "6 6 6 6\n", &["never on the goal"]),
        ("codevs1010", "0 6 1 1\n", &["start at 1"]),
        ("codevs1010", "6 16 1 1\n", &["15 on CodeVS, though NOIP 2002 allows 20"]),
        ("codevs1010", "21 6 -1 1\n", &["at 20 in NOIP 2002", "knight's coordinates are 0 to 20"]),
        ("leetcode913", "[[1,3],[0],[3],[0,2],[]]\n", &["has a neighbour"]),
        ("leetcode913", "[[],[2],[1]]\n", &["has a neighbour"]),
        ("leetcode913", "[[3],[],[3],[0,2]]\n", &["has a neighbour", "mouse can always move"]),
        ("leetcode913", &star, &["3 to 50 nodes", "cat can always move"]),
    ];
    for (format, text, rules) in cases {
        let run = maze(&format!("export - --to {format}"), maze(&format!("import - --from {format}"), text).out);
        assert_eq!((run.status, run.out.as_str()), (0, text));
        assert_eq!(run.err.matches("judge-limits").count(), rules.len(), "{}", run.err);
        assert!(rules.iter().all(|rule| run.err.contains(rule)), "{}", run.err);
    }
}

#[test]
fn several_cases_for_a_judge_of_one_get_one_warning() {
    for (format, text) in [("codevs1010", "6 6 3 2\n"), ("leetcode913", "[[1,3],[0],[3],[0,2]]\n")] {
        let (folder, puzzle) = (Folder::new(), maze("import -", text).out);
        folder.write("a.maze", &puzzle).write("b.maze", &puzzle).write("c.maze", &puzzle);
        let run = folder.run(&format!("export --to {format}"));
        assert_eq!((run.status, run.out), (0, text.repeat(3)));
        assert!(run.err.matches("one case an input").count() == 1 && run.err.contains("b.maze"), "{}", run.err);
        assert_eq!(
            folder.write("b.maze", format!("allow judge-limits\n{puzzle}")).run(&format!("export --to {format}")).err,
            ""
        );
    }
}

/// Each file's name and text.
fn listing(folder: &Folder, name: &str) -> Vec<[String; 2]> {
    let entries = fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    let text = |entry: &fs::DirEntry| fs::read_to_string(entry.path()).unwrap_or_default();
    let mut files: Vec<_> = entries.map(|entry| [entry.file_name().into_string().unwrap(), text(&entry)]).collect();
    files.sort();
    files
}

#[test]
fn a_folder_gets_each_case_with_its_answer() {
    let formats = [
        ("hdu1010", ["2 2 2\nS.\n.D\n", "2 2 3\nS.\n.D\n"], "0 0 0\n", ["YES\n", "NO\n"]),
        ("codevs1010", ["6 6 3 2\n", "6 6 3 3\n"], "", ["17\n", "6\n"]),
        ("leetcode913", ["[[1,3],[0],[3],[0,2]]\n", "[[2],[2],[0,1]]\n"], "", ["1\n", "2\n"]),
    ];
    for (format, inputs, ending, answers) in formats {
        let folder = Folder::new();
        let run = folder.pipe(&format!("export - --to {format} -o new/tests"), maze("import -", inputs.concat()).out);
        assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, "", "2 cases written to new/tests\n"));
        let [first, second] = inputs.map(|input| format!("{input}{ending}"));
        let wanted = [["01.in", &first], ["01.out", answers[0]], ["02.in", &second], ["02.out", answers[1]]];
        assert_eq!(listing(&folder, "new/tests")[1..], wanted);
    }
}

#[test]
fn export_replaces_and_removes_its_own_cases_and_no_others() {
    let folder = Folder::new();
    let export = |count| {
        folder.pipe("export - --to codevs1010 --output-dir tests", maze("import -", "6 6 3 2\n".repeat(count)).out)
    };
    let names = || Vec::from_iter(listing(&folder, "tests").into_iter().map(|[name, _]| name));
    folder.write("tests/notes.in", "");
    assert_eq!([export(100).status, export(3).status], [0, 0]);
    folder.write("tests/03.out", "17\r\n");
    assert_eq!(export(2).status, 0);
    assert_eq!(names(), [".maze-export", "01.in", "01.out", "02.in", "02.out", "notes.in"]);
    for name in ["01.in", "02.out", "7.in", ".maze-export"] {
        let before = listing(folder.write(&format!("tests/{name}"), "mine"), "tests");
        let run = export(1);
        assert!(run.status == 2 && run.err.contains(name), "{}", run.err);
        assert_eq!(listing(&folder, "tests"), before);
    }
}

#[test]
fn a_case_whose_claims_are_false_or_undecided_is_not_exported() {
    let claims = ["time 5\nexpect no", "time 6\nexpect yes", "time 5\nexpect unique", "time longest\nroute DDRRR"];
    let undecided = (3, open_maze(30, "time 600\nexpect 5 routes\nallow undecided"));
    for (status, text) in claims.map(|claim| (1, sample("m", claim))).into_iter().chain([undecided]) {
        for output in ["", "-o tests"] {
            let folder = Folder::new();
            let run = folder.pipe(&format!("export - --to hdu1010 --timeout 1 {output}"), &text);
            assert_eq!((run.status, run.out.as_str(), folder.path("tests").exists()), (status, "", false), "{text}");
        }
    }
}

#[test]
fn a_folder_gets_all_of_the_cases_or_none() {
    let good = sample("good", "time 5");
    let failures = [
        (1, "", good.clone() + &sample("untimed", "")),
        (3, "--memory 1M", open_maze(1000, "time 3000")),
        (3, "--memory 1M", open_maze(1000, "time longest\nallow undecided")),
        (2, "", good + &sample("blocked", "time 7")),
    ];
    for (status, flags, text) in failures {
        let folder = Folder::new();
        folder.write("tests/01.in", "old").write("tests/02.out/in-the-way", "");
        let run = folder.pipe(&format!("export - --to hdu1010 -o tests {flags}"), &text);
        assert_eq!(run.status, status, "{}", run.err);
        assert_eq!(listing(&folder, "tests"), [["01.in", "old"], ["02.out", ""]]);
    }
}
