//! Small texts that look like two things, each with the one that it is or the flag that chooses.

use crate::interchange::drawings::read;
use crate::interchange::{CellForm, Headers, Hints};
use crate::model::Numbers;
use crate::source::Span;

/// Its rows with `/` between them, or else the message and the help of its refusal.
fn outcome(text: &str, hints: &Hints) -> String {
    match read(text, Span::new(0, text.len()), hints) {
        Ok(reading) => reading.rows().join("/"),
        Err(refusal) => format!("{}: {}", refusal.message, refusal.help.unwrap_or_default()),
    }
}

#[track_caller]
fn assert_read(hints: &Hints, texts: &[&str], rows: &str) {
    texts.iter().for_each(|text| assert_eq!(outcome(text, hints), rows, "{text}"));
}

#[track_caller]
fn assert_refused(hints: &Hints, texts: &[&str], words: &str) {
    texts.iter().for_each(|text| assert!(outcome(text, hints).contains(words), "{text}\n{}", outcome(text, hints)));
}

fn none() -> Hints {
    Hints::default()
}

fn walls(wall: &str) -> Hints {
    Hints { wall: Some(wall.into()), ..none() }
}

/// For three rows of three digits.
fn digits() -> Hints {
    Hints { start: "0,0".parse().ok(), doors: "2,2".parse().into_iter().collect(), ..walls("1") }
}

#[test]
fn an_empty_row_is_floor_only_where_it_can_be_nothing_else() {
    let (margins, floor) = (["S\t#\tE\n\t\t\n", "S\t#\tE\r\n\t\t\r\n\r\n"], Hints { floor: " ".into(), ..none() });
    assert_refused(&none(), &margins, "`--floor ' '`");
    assert_read(&floor, &margins, "SXD/...");
    assert_read(&none(), &["2\t3\t\nS\t#\tE\n\t\t\n"], "SXD/...");
    assert_read(&none(), &["#S#\n   \n#E#\n"], "XSX/.../XDX");
    assert_refused(&none(), &["#S#\n\n#E#\n", "#,S,#\n\n#,E,#\n", "S,,\n\n,,E\n"], "`--floor ' '`");
    assert_read(&floor, &["#S#\n\n#E#\n", "#,S,#\n\n#,E,#\n"], "XSX/.../XDX");
    assert_read(&Hints { floor: " ".into(), ..none() }, &["   \nS#E\n   \n", "3 3\n   \nS#E\n   \n"], ".../SXD/...");
    assert_refused(&none(), &["   \nS#E\n   \n"], "`--floor ' '`");
    assert_read(&none(), &["    \n####\n#SE#\n####\n    \n"], "XXXX/XSDX/XXXX");
    assert_refused(&none(), &["Level one,,\n,,\nS,#,E\n"], "empty row");
    assert_refused(&digits(), &["010\n010\n001\n\n100\n010\n"], "second drawing");
}

#[test]
fn an_empty_column_is_a_margin_or_needs_a_flag() {
    let (order, text) = (Hints { numbers: Some(Numbers::Order), ..none() }, ["1,,2,\n,,,\n3,,,\n"]);
    assert_refused(&order, &text, "`--columns 3`");
    assert_read(&Hints { columns: Some(3), ..order.clone() }, &text, "1.2/.../3..");
    assert_read(&Hints { columns: Some(4), ..order }, &text, "1.2./..../3...");
    assert_read(&none(), &["S,#,\n.,E,\n", ",,,\n,S,#,\n,.,E,\n", "sep=;\nS;#\n;E\n"], "SX/.D");
    assert_read(&none(), &["#,S,#,\n#,,#,\n#,E,#,\n"], "XSX/X.X/XDX");
    assert_read(&none(), &[" S#\n#E \n"], ".SX/XD.");
}

#[test]
fn labels_are_never_floor_and_cells_are_never_labels() {
    let labelled =
        ["x,y,z\nS,.,#\n.,.,E", "S,.,#\n.,.,E\nTotal,2,1", "S . # 1\n. . E 2\n# . . 3", "0 2\n2 2\nS..\n.##\n..E"];
    assert_refused(&walls("#"), &labelled, "seems to be a header or words");
    assert_read(&walls("1"), &["S,0,1\n0,0,0\n1,1,E"], "S.X/.../XXD");
    assert_read(&walls("#"), &["SOO\n###\nOOE"], "S../XXX/..D");
}

#[test]
fn numbers_are_never_made_up() {
    let (jumps, seconds) =
        [Numbers::Jumps, Numbers::Seconds].map(|it| Hints { numbers: Some(it), wall: None, ..digits() }).into();
    assert_read(&jumps, &["223\n221\n100"], "223/221/1XD");
    assert_refused(&seconds, &["1,-,3\n4,5,6\n7,9,9", "1,0,3\n4,5,6\n7,9,9"], "no usual meaning");
    assert_refused(&seconds, &["1;1.000;3\n4;5;6\n7;9;9"], "thousands");
}

#[test]
fn stretched_blocks_need_their_form() {
    let stretched = |times: usize| {
        let cell = |it: char| if it == '#' { "#".repeat(times) } else { format!("{it:^times$}") };
        ["#####", "#S# #", "#  E#", "#####"].map(|row| row.chars().map(cell).collect::<String>()).join("\n")
    };
    let corridors =
        "#############\n# S #       #\n#   #   #####\n#           #\n#####   #   #\n#       # E #\n#############";
    assert_refused(&none(), &[&stretched(3), &stretched(4), corridors], "stretched");
    let rows = "XXXXXXXXXXXXXXX/XXX.S.XXX...XXX/XXX.......D.XXX/XXXXXXXXXXXXXXX";
    assert_read(&Hints { cut: Some(CellForm::Characters), ..none() }, &[&stretched(3)], rows);
}

#[test]
fn a_first_line_of_numbers_is_a_size_only_if_it_is_no_row() {
    let order = Hints { numbers: Some(Numbers::Order), ..none() };
    assert_read(&order, &["3,,,\n,,,\n,1,,\n,,,2\n"], "3.../..../.1../...2");
    assert_read(&order, &["1,,3\n,2,\n,,4\n", "3,3,\n1,,3\n,2,\n,,4\n"], "1.3/.2./..4");
    assert_refused(&order, &["2,3,\n1,,\n,,4\n"], "`--headers none`");
    assert_read(&Hints { headers: Some(Headers::None), ..order.clone() }, &["2,3,\n1,,\n,,4\n"], "23./1../..4");
    assert_refused(&order, &["1   3\n  2  \n4    \n", " 1     3\n    2   \n"], "write `.`");
    assert_read(&none(), &["3,3,\nS,#,\n,#,\n,,E\n"], "SX./.X./..D");
    assert_read(&digits(), &["3\n3\n010\n010\n000\n"], "SX./.X./..D");
    let with_more = ["3 3 4\n0 1 0\n0 1 0\n0 0 0\n", "3 3 4\n010\n010\n000\n"];
    assert_refused(&digits(), &with_more, "`--headers row`");
    assert_read(&Hints { headers: Some(Headers::Row), ..digits() }, &with_more, "SX./.X./..D");
}

#[test]
fn one_line_in_a_plain_frame_needs_its_form() {
    let blocks = Hints { cut: Some(CellForm::Characters), ..none() };
    let floating = ["+-----+\n|S    |\n| --- |\n|    E|\n+-----+", "┌─────┐\n│S    │\n│ ─── │\n│    E│\n└─────┘"];
    let joined = ["+-----+\n|S    |\n+---- |\n|E    |\n+-----+", "┌─────┐\n│S    │\n├──── │\n│E    │\n└─────┘"];
    let upright = ["+-----+\n|S | E|\n|  |  |\n|     |\n+-----+"];
    assert_refused(&none(), &[&floating[..], &joined, &upright].concat(), "`--cells lines`");
    assert_read(&blocks, &floating, "XXXXXXX/XS....X/X.XXX.X/X....DX/XXXXXXX");
    assert_read(&blocks, &joined, "XXXXXXX/XS....X/XXXXX.X/XD....X/XXXXXXX");
    let thin = "+---+---+/| S | D |/+   +   +/| .   . |/+---+---+";
    assert_read(&Hints { cut: Some(CellForm::Lines), ..none() }, &upright, thin);
}

#[test]
fn lines_around_every_cell_only_rule_a_table() {
    let tables = [
        "+---+---+\n| S | # |\n+---+---+\n|   | E |\n+---+---+",
        "┌─┬─┐\n│S│#│\n├─┼─┤\n│ │E│\n└─┴─┘",
        "+---+---+\n|   |###|\n| S |###|\n+---+---+\n|   |   |\n|   | E |\n+---+---+",
        "---------\n| S | # |\n---------\n|   | E |\n---------",
        "| S | # |\n|---|:-:|\n| . | E |",
        " S | #\n---+---\n . | E",
        "S|#\n.|E",
        "[S][#]\n[ ][E]",
    ];
    assert_read(&none(), &tables, "SX/.D");
    assert_read(&walls("#"), &tables, "SX/.D");
    let numbered = "+---+---+\n| 1 |   |\n+---+---+\n|   | 3 |\n+---+---+";
    assert_read(&Hints { numbers: Some(Numbers::Steps), ..none() }, &[numbered], "1./.3");
    let bare = "+---+---+\n| S | E |\n+---+---+";
    assert_refused(&none(), &[bare], "`--cells table`");
    assert_read(&Hints { cut: Some(CellForm::Table), ..none() }, &[bare], "SD");
    assert_read(&Hints { cut: Some(CellForm::Lines), ..none() }, &[bare], "+---+---+/| S | D |/+---+---+");
}

#[test]
fn underscores_that_fit_two_widths_need_their_columns() {
    let either = " _____\n|___  |\n|  ___|\n|_____|";
    assert_refused(&digits(), &[either], "`--columns`");
    let wanted = "+---+---+---+/| S   .   . |/+---+---+   +/| .   .   . |/+   +---+---+/| .   .   D |/+---+---+---+";
    assert_read(&Hints { columns: Some(3), wall: None, ..digits() }, &[either], wanted);
    let wanted = "+---+---+---+/| S | .   . |/+   +---+   +/| .   .   . |/+---+---+   +/| .   .   D |/+---+---+---+";
    assert_read(&Hints { wall: None, ..digits() }, &[" _____\n| |_  |\n|___  |\n|_____|"], wanted);
}

#[test]
fn a_list_keeps_its_rows_in_any_language() {
    let lists = [
        "m = [0 1 0;\n 0 1 0;\n 0 0 0];",
        "[0 1 0; 0 1 0; 0 0 0]",
        "int maze[9] = {\n 0,1,0,\n 0,1,0,\n 0,0,0\n};",
        "let m = vec![vec![0,1,0], vec![0,1,0], vec![0,0,0]];",
        "int[][] m = new int[][] {{0,1,0}, {0,1,0}, {0,0,0}};",
        "maze := [][]int{\n{0,1,0}, /* top */\n{0,1,0},\n{0,0,0},\n}",
        "listOf(listOf(0,1,0), listOf(0,1,0), listOf(0,0,0))",
        r#"{"name": "a", "maze": [[0,1,0],[0,1,0],[0,0,0]], "start": [0,0]}"#,
        "maze:\n  - [0, 1, 0]\n  - [0, 1, 0]\n  - [0, 0, 0]",
        "\"010\",\n\"010\",\n\"000\"",
        "String m = \"010\\n\" +\n \"010\\n\" +\n \"000\";",
        "maze = '''010\n010\n000'''",
    ];
    assert_read(&digits(), &lists, "SX./.X./..D");
    let reshaped =
        ["matrix(c(0,1,0,0), nrow=2)", "array([0,1,0,0]).reshape(2,2)", "array([[0,1],[0,0]]).T", "[[0; 3], [1; 3]]"];
    assert_refused(&digits(), &reshaped, "give one list");
}

#[test]
fn what_stands_around_the_cells_is_never_floor() {
    let around =
        |before: &str, after: &str| ["S#.", ".#.", "..E"].map(|row| format!("{before}{row}{after}\n")).concat();
    let wrapped = [around("> ", ""), around("// ", ""), around(" * ", ""), around("- \"", "\"")];
    assert_read(&walls("#"), &wrapped.each_ref().map(String::as_str), "SX./.X./..D");
    assert_read(&walls("#"), &["Maze\n===\nS#.\n.#.\n..E"], "SX./.X./..D");
    assert_refused(&walls("#"), &[&around("", "\\"), "S:#\n.:E", "~~~\nS#.\n..E"], "only fills whole columns or rows");
    assert_refused(&walls("#"), &[&around("", ",")], "does not look like one cell");
    assert_refused(&walls("#"), &["#####\n#S E#\n#####\nLevel"], "words");
    assert_read(&walls("#"), &["S#-\n-#-\n--E"], "SX./.X./..D");
    assert_read(&none(), &["SHF\nFHF\nFFG"], "SX./.X./..D");
}

#[test]
fn a_drawing_in_lines_is_never_steered_to_characters() {
    let posted =
        [":--:--:\n|S    |\n:--:  :\n|E    |\n:--:--:", "#---#---#\n| S     |\n#---#   #\n| E     |\n#---#---#"];
    assert_read(&none(), &posted, "+---+---+/| S   . |/+---+   +/| D   . |/+---+---+");
    let unread = [
        " E\n+  +--+\n|     |\n+--+  +\n     S",
        "  +--+--+\nS       |\n  +--+  +\n  |       E\n  +--+--+",
        "+--+--+\nIS    I\n+--+  +\nIE    I\n+--+--+",
        " -- --\n|S    |\n -\n|E    |\n -- --",
    ];
    assert_refused(&Hints { floor: " ".into(), ..none() }, &unread, "from post to post");
    assert_refused(&none(), &["Exit\n+  +--+\n|     |\n+--+  +\n|     |\n+--+  +"], "first gap is the door");
}

#[test]
fn any_number_of_blanks_may_part_the_cells() {
    let apart = |between: &str| {
        let rows = ["#####", "#S  #", "#####", "#E  #", "#####"];
        rows.map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(between)).join("\n")
    };
    assert_read(&none(), &[&apart("  "), &apart("   "), &apart("       ")], "XXXXX/XS..X/XXXXX/XD..X/XXXXX");
    assert_refused(&none(), &[&apart("  ").replace("S ", " S"), &apart("   ").replace("S  ", "S #")], "between two");
    assert_read(&none(), &["S         \n#  #  #  #\nE         "], "S.../XXXX/D...");
    let spaced = Hints { cut: Some(CellForm::Spaced), ..none() };
    assert_read(&none(), &["## ## ##\n#S    E#\n## ## ##"], "XX.XX.XX/XS....DX/XX.XX.XX");
    let sparse = "S     #\n#      \n   #  E";
    assert_refused(&none(), &[sparse, "S  #\n#  E"], "`--cells`");
    assert_read(&spaced, &[sparse], "S.X/X../.XD");
    assert_read(&spaced, &["S #  \n  # E"], "SX./.XD");
    let either = "S   #\n#   E";
    assert_refused(&spaced, &[either], "`--columns`");
    assert_read(&Hints { columns: Some(2), ..spaced.clone() }, &[either], "SX/XD");
    assert_read(&Hints { columns: Some(3), ..spaced }, &[either], "S.X/X.D");
}

#[test]
fn blanks_at_even_steps_or_down_a_side_are_not_guessed_at() {
    assert_refused(&none(), &["S    \n# #  \n    E", "B     **\nA       \n    **  "], "`--cells`");
    assert_refused(&none(), &["  E # # #\n  # # S #", "# E #    \n#   S    \n# # #    "], "padding or floor");
}

#[test]
fn lines_that_fit_several_sizes_of_cell_need_their_columns() {
    let ends = Hints { start: "0,0".parse().ok(), doors: "1,1".parse().into_iter().collect(), ..none() };
    let wide = ["-----------------\n|               |\n|       --------|\n|               |\n-----------------"];
    assert_refused(&ends, &wide, "`--cells lines`");
    assert_refused(&Hints { cut: Some(CellForm::Lines), ..ends.clone() }, &wide, "`--columns`");
    assert_read(&Hints { columns: Some(2), ..ends }, &wide, "+---+---+/| S   . |/+   +---+/| .   D |/+---+---+");
}

#[test]
fn lines_need_no_posts_of_their_own() {
    let barred = ["|---|---|\n| S     |\n|---|   |\n| E     |\n|---|---|", " -- --\n|S    |\n --\n|E    |\n -- --"];
    assert_read(&none(), &barred, "+---+---+/| S   . |/+---+   +/| D   . |/+---+---+");
    let framed = |frame: &str, middle: &str| format!("{frame}\n| S     |   |\n{middle}\n|         E |\n{frame}");
    for frame in ["-------------", "+-----------+", "|-----------|", "=============", "|---|---|---|"] {
        for middle in ["|   -----   |", "|    ---    |", "|   ----|   |", "-   -----   -"] {
            let wanted = "+---+---+---+/| S   . | . |/+   +---+   +/| .   .   D |/+---+---+---+";
            assert_read(&none(), &[&framed(frame, middle)], wanted);
        }
        assert_refused(&none(), &[&framed(frame, "|   ---     |")], "from post to post");
    }
}

#[test]
fn lines_that_fit_as_blocks_too_need_their_form() {
    let either = "---------\n|S  |   |\n| --- | |\n|     |E|\n---------";
    assert_refused(&none(), &[either, "-------\n|S    |\n|---  |\n|   E |\n-------"], "`--cells lines`");
    let thin = "+---+---+---+---+/| S   . | .   . |/+   +---+   +   +/| .   .   . | D |/+---+---+---+---+";
    assert_read(&Hints { cut: Some(CellForm::Lines), ..none() }, &[either], thin);
    let blocks = "XXXXXXXXX/XS..X...X/X.XXX.X.X/X.....XDX/XXXXXXXXX";
    assert_read(&Hints { cut: Some(CellForm::Characters), ..none() }, &[either], blocks);
    let rooms = ["------\n|S|  |\n| -- |\n|   E|\n------", "------\n|S|..|\n|.--.|\n|...E|\n------"];
    assert_read(&none(), &rooms, "XXXXXX/XSX..X/X.XX.X/X...DX/XXXXXX");
}

#[test]
fn a_half_block_is_two_cells() {
    let ends = Hints { start: "1,1".parse().ok(), doors: "1,3".parse().into_iter().collect(), ..none() };
    let drawings = ["█▀█▀█\n█ ▀ █\n▀▀▀▀▀", "▄▄▄▄▄\n█ █ █\n█▄▄▄█"];
    for wall in [None, Some("█"), Some("█▀▄")] {
        let hints = Hints { wall: wall.map(String::from), ..ends.clone() };
        assert_read(&hints, &drawings, "XXXXX/XSXDX/X.X.X/X...X/XXXXX");
    }
    assert_refused(&walls("█▀"), &["█▀▀▀█\n█S E█\n▀▀▀▀▀"], "could be in either");
    assert_refused(&none(), &["▛▀▀▜\n▌▗▖▐\n▙▄▄▟"], "not read");
    assert_refused(&ends, &["█▀█▀█\n▀   ▀"], "padding or floor");
    assert_read(&walls("▄"), &["▄▄▄▄\n▄SE▄\n▄▄▄▄"], "XXXX/XSDX/XXXX");
}

#[test]
fn naming_the_walls_makes_no_floor_of_a_doubtful_cell() {
    let with = |cell: &str| format!("0,1,0\n0,{cell},0\n0,0,0\n");
    assert_refused(&digits(), &[&with("nan"), &with(""), "[[0,1,0],[0,null,0],[0,0,0]]"], "a missing value");
    assert_read(&Hints { floor: " ".into(), ..digits() }, &[&with("")], "SX./.../..D");
    assert_read(&Hints { floor: "nan".into(), ..digits() }, &[&with("nan")], "SX./.../..D");
    assert_read(&digits(), &[&with("7")], "SX./.../..D");
    assert_read(&digits(), &[",1,7\n,7,\n1,,\n"], "SX./.../X.D");
    assert_refused(&digits(), &[&with("01")], "another spelling");
    assert_refused(&walls("X"), &["S,x\nX,E", "S,XX\nX,E"], "another spelling");
    let seconds = Hints { numbers: Some(Numbers::Seconds), wall: Some("x".into()), ..digits() };
    assert_refused(&seconds, &["1,x,3\n1,2a,1\n1,1,1"], "a mistyped number");
}

#[test]
fn what_parts_the_cells_is_never_a_cell() {
    let named = |wall: &str| Hints { wall: Some(wall.into()), ..digits() };
    assert_read(&named("1,2"), &["0,2,0\n0,1,0\n0,0,0", "020\n010\n000"], "SX./.X./..D");
    assert_read(&named("10, 20, 30"), &["0,20,0\n0,10,0\n0,0,0"], "SX./.X./..D");
    assert_read(&named("255"), &["0 255 0\n0 255 0\n0   0 0"], "SX./.X./..D");
    assert_read(&Hints { floor: ".,~".into(), ..none() }, &["S,#\n,,~\n.,E"], "S.X/.../..D");
    assert_refused(&digits(), &["0 1 ... 0\n0 1 ... 0\n0 0 ... 0", "0 1 nan\n0 1 nan\n0 0 nan"], "`--cells`");
    let words = ["open wall open\nopen wall open\nopen open open"];
    assert_refused(&named("wall"), &words, "`--cells`");
    assert_read(&Hints { cut: Some(CellForm::Spaced), ..named("wall") }, &words, "SX./.X./..D");
}

#[test]
fn a_tiny_drawing_with_blank_floor_is_not_guessed_at() {
    assert_refused(&none(), &["# S E", "S #\n# E", "E # S\n  # #\n#   #"], "`--cells`");
    assert_refused(&none(), &["#E## \n S # \n  ## ", " #S\n #E", "S#E\n###\n   \n"], "padding or floor");
}

#[test]
fn a_mark_at_the_side_of_a_wide_cell_does_not_halve_it() {
    let text = ["-----------------\n| S             |\n|       --------|\n|         E     |\n-----------------"];
    assert_refused(&none(), &text, "`--cells lines`");
    assert_read(&Hints { columns: Some(2), ..none() }, &text, "+---+---+/| S   . |/+   +---+/| .   D |/+---+---+");
}
