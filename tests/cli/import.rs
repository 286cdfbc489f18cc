//! Graphs, tables of numbers, and drawings that could be taken for something else.

use crate::harness::{column, maze};

fn imported(flags: &str, text: &str) -> String {
    let run = maze(&format!("import - {flags}"), text);
    assert!(run.status == 0 && run.err.contains("read as"), "{text}: {}", run.err);
    run.out
}

fn refusal(flags: &str, text: impl AsRef<[u8]>) -> String {
    let run = maze(&format!("import - {flags}"), text.as_ref());
    assert_eq!((run.status, run.out.as_str()), (1, ""), "{}", run.err);
    run.err.split_whitespace().collect::<Vec<_>>().join(" ")
}

const GAPPED: &str = "+  +--+--+\n|  |     |\n+  +  +  +\n|     |   \n+--+--+--+\n";
const LINED: &str = "    +---+---+---+\n    | S | .   . |\n    +   +   +   +\n    | .   . | D |\n    +---+---+---+\n";

#[test]
fn the_gaps_in_a_frame_are_its_ends_and_the_reading_is_told() {
    let run = maze("import -", GAPPED);
    assert_eq!(run.out, format!("maze {{\n  grid {{\n{LINED}  }}\n}}\n"));
    assert!(
        run.err.contains("walls drawn as lines, 2×3: 2 thin walls; floor blank; start at (0, 0); door at (1, 2)"),
        "{}",
        run.err
    );
}

#[test]
fn the_advice_for_half_blocks_leads_to_the_maze_that_was_drawn() {
    let drawing = "█▀▀▀█\n  ▀▀█\n▀▀▀ ▀\n";
    let advice = refusal("", drawing);
    assert!(advice.contains("5 by 5 cells") && !advice.contains("--wall"), "{advice}");
    let rows = "    XXXXX\n    X..DX\n    .SXXX\n    ....X\n    XXX.X\n";
    assert_eq!(imported("--start 2,1 --door 1,3", drawing), format!("maze {{\n  grid {{\n{rows}  }}\n}}\n"));
}

#[test]
fn a_table_of_numbers_becomes_its_puzzle() {
    let time =
        |flags, text| column(&maze("solve - --output-format json", imported(flags, text)).json()["puzzles"], "time");
    assert_eq!(time("--numbers steps", "1 0 0 0\n0 0 0 5\n9 0 0 12\n"), ["11"]);
    assert_eq!(time("--numbers order", ",A,B,C\n1,1,,\n2,2,,\n"), ["5"]);
    assert_eq!(time("--numbers seconds --start 0,0 --door 1,2", "191\n112\n"), ["4"]);
    assert_eq!(time("--numbers jumps --start 0,0 --door 0", "[[2, 1, 1, 0]]"), ["2"]);
    assert!(refusal("--numbers steps", "1 _ .\n_ 3 .\n").contains("`--wall`"));
    assert!(refusal("--numbers steps", "1 5 5\n7 3 9\n").contains("no puzzle of those `--numbers`"));
}

#[test]
fn graphs_come_in_from_dot_and_from_lists() {
    let chase = "graph {\n  0 -- 1\n  1 -- 2\n  1 -- 3\n}\n";
    let texts = [
        "0 1\n1 2\n1 3\n",
        "# A comment\n4 4\n0 1\n1 0\n1 2\n1 3\n",
        "Source,Target\n0,1\n1,2\n1,3\n",
        "0 1 {}\n1 2 {}\n1 3 {}\n",
        "/* a chase */ strict Graph g {\r\n  node [shape=box];\r\n  0 -- 1 -- {2 3};\r\n}\r\n",
    ];
    texts.iter().for_each(|text| assert_eq!(imported("", text), chase, "{text}"));
    let errands = "maze {\n  start café\n  door \"far-end\"\n  café -> 01 : 3\n  01 -- \"far-end\"\n}\n";
    let dot = "digraph { café -> 01 [weight=3]; 01 -> \"far-end\" [dir=both] }";
    assert_eq!(imported("--start café --door far-end", dot), errands);
    assert!(refusal("", dot).contains("`--start` and `--door`"));
    assert!(refusal("--start a --door b --edges one-way", "a b 1.5\n").contains("cannot take `1.5` seconds"));
    assert!(refusal("", "graph g {\n  hole a\n  mouse b\n  cat c\n  a -- b -- c;\n}\n").contains("already"));
}

#[test]
fn a_header_is_never_an_edge() {
    let chase = "graph {\n  0 -- 1\n  1 -- 2\n}\n";
    let headers = ["u,v", "id_1,id_2", "Node A,Node B", "first,second"];
    headers.iter().for_each(|header| assert_eq!(imported("", &format!("{header}\n0,1\n1,2\n")), chase, "{header}"));
    let texts =
        ["target,source\n1,0\n2,1\n", ",source,target\n0,0,1\n1,1,2\n", "(0, 1)\n(1, 2)\n", "0: 1\n1: 0, 2\n2: 1\n"];
    texts.iter().for_each(|text| assert_eq!(imported("", text), chase, "{text}"));
    let ends = "--start a --door c";
    let maze = |edges: &str| format!("maze {{\n  start a\n  door c\n{edges}}}\n");
    for text in ["city1,city2,km\na,b,3\nb,c,4\n", "a-b 3\nb-c 4\n", "graph { a -- b [len=3]; b -- c [len=4] }"] {
        assert_eq!(imported(&format!("{ends} --edges two-way"), text), maze("  a -- b : 3\n  b -- c : 4\n"), "{text}");
    }
    for text in ["a --> b\nb --> c\n", "Source,Target,Type\na,b,Directed\nb,c,Directed\n"] {
        assert_eq!(imported(ends, text), maze("  a -> b\n  b -> c\n"), "{text}");
    }
    assert!(refusal(ends, "x y\na b\nb c\n").contains("`--headers`"));
    assert!(refusal("", "3 2\n0 1\n1 2\n0 2\n").contains("followed by 3 lines"));
    assert!(refusal("", "0 -> 1 -> 2\n").contains("not an edge"));
}

#[test]
fn an_attribute_that_is_not_the_weight_is_named() {
    let run = maze("import - --start a --door b --weight weight", "graph { a -- b [weight=2, len=3] }");
    assert!(run.out.contains("a -- b : 2") && run.err.contains("passed over the edges' `len`"), "{}", run.err);
}

#[test]
fn rows_that_start_with_a_wall_are_no_comments() {
    for heading in ["Level one", "3 4"] {
        let text = format!("{heading}\n# # # #\n# S E #\n# # # #\n");
        assert_eq!(imported("", &text), "maze {\n  grid {\n    XXXX\n    XSDX\n    XXXX\n  }\n}\n");
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_a_mistake() {
    for flags in ["--wall 1 --edges one-way", "--from ascii --edges one-way", "--from dot --wall 1", "--weight cost"] {
        assert_eq!(maze(&format!("import - {flags}"), "0 1\n1 2\n").status, 2, "{flags}");
    }
}

#[test]
fn a_grid_of_digits_is_not_offered_as_boards_or_edges() {
    for text in ["0 1 0 0\n0 1 1 0\n", "0 1 1\n1 0 1\n1 1 0\n", "0 1\n0 1\n0 0\n"] {
        assert!(!refusal("", text).contains("--from"), "{}", refusal("", text));
    }
    assert!(refusal("", "1 3 1 2\n1 5 1 1\n4 2 1 7\n").contains("`--numbers`"));
}

#[test]
fn what_has_two_readings_or_is_no_maze_is_refused() {
    let refusals: [(&str, &[u8], &str); 10] = [
        ("", b"1,1,1,1\n2,0,0,3\n1,1,1,1\n", "`--wall`"),
        ("", b"4 3\n1 2\n2 3\n3 4\n", "`--headers`"),
        ("", b"S X\nX D\n", "`--from`"),
        ("", b"S   #\n#   D\n", "`--cells`"),
        ("", b"4 5\n#####\n#S.D#\n#####\n", "says 4 by 5"),
        ("--wall X", b"#####\n#S.D#\n#####\n", "no cell is what `--wall` names"),
        ("--wall # --start @ --door .", b"#####\n#@$.#\n#####\n", "Sokoban"),
        ("", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image"),
        ("", b"<svg xmlns='http://www.w3.org/2000/svg'/>", "image"),
        ("--wall 1", b"[[1 1 ... 1 1]\n [1 0 ... 0 1]]", "left out"),
    ];
    for (flags, text, words) in refusals {
        assert!(refusal(flags, text).contains(words), "{}", refusal(flags, text));
    }
}

/// The text after the first fix of its one diagnostic, which replaces `pasted`.
fn converted(before: &str, pasted: &str, after: &str) -> String {
    let found = maze("check - --output-format json", format!("{before}{pasted}{after}")).json()["diagnostics"].take();
    assert_eq!(found.as_array().map(Vec::len), Some(1), "{pasted}: {found}");
    format!("{before}{}\n{after}", found[0]["fixes"][0]["edits"][0]["text"].as_str().unwrap())
}

#[test]
fn a_pasted_drawing_is_one_mistake_that_an_editor_converts() {
    let (open, close) = ("maze {\n  grid {\n", "  }\n}\n");
    assert_eq!(converted("", GAPPED, ""), format!("{open}{LINED}{close}"));
    assert_eq!(converted(open, GAPPED, close), format!("{open}{LINED}{close}"));
    let drawings = [
        "{{'S',1,0},\n {0,1,0},\n {0,0,'E'}}\n",
        "int maze[3][3] = {\n  {'S',1,0}, // the top\n  {0,1,0},\n  {0,0,'E'}\n};\n",
        "grid = [\n ['S',1,0], # the top\n [0,1,0],\n [0,0,'E'],\n]\n",
        "| S | # | . |\n|---|---|---|\n| . | # | . |\n| . | . | E |\n",
        "SHF\nFHF\nFFG\n",
    ];
    for drawing in drawings {
        assert_eq!(converted(open, drawing, close), format!("{open}    SX.\n    .X.\n    ..D\n{close}"));
    }
}

#[test]
fn converting_a_pasted_drawing_keeps_to_the_statements() {
    let wanted = "// Level one\nmaze {\n  time 2\n  expect yes\n  grid {\n    SX\n    .D\n  }\n}\n";
    assert_eq!(converted("", "Level one\ntime 2\nS#\n.E\nexpect yes\n", ""), wanted);
    let (open, close) = ("maze {\n  start (0, 1)\n  door (1, 0)\n  grid {\n", "  }\n}\n");
    assert_eq!(converted(open, GAPPED, close), format!("{open}{}{close}", LINED.replace(['S', 'D'], ".")));
}
