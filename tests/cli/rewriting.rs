use std::fs;

use crate::harness::{Folder, maze, sample};

const MESSY: &str = "\n// top\nMAZE  a{ // why\n\nTIME\t5\nknight(-5,9) ,( 7,7 )\n\n\nroute dd  rrr\nGrid{\n\ns . # .\n// middle\n.  . x .\n. . . d// last\n}\n\n}\ngraph\"b c\"{\n0--1,2\n}";
const TIDY: &str = "// top\nmaze a { // why\n  time 5\n  knight (-5, 9), (7, 7)\n\n  route DD RRR\n  grid {\n    S . # .\n    // middle\n    . . X .\n    . . . D // last\n  }\n}\n\ngraph \"b c\" {\n  0 -- 1, 2\n}\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn fmt_gives_the_one_layout() {
    let run = maze("fmt -", MESSY);
    assert_eq!((run.status, run.out.as_str()), (0, TIDY));
}

#[test]
fn fmt_leaves_a_puzzle_that_it_cannot_read_and_formats_the_rest() {
    let broken = "maze  b {\n\n\n tiem   5\n grid {\n S..\n   .D\n}\n}\n";
    let run = maze("fmt -", format!("{broken}{MESSY}"));
    assert_eq!((run.status, run.out), (1, format!("{broken}\n{TIDY}")));
    assert!(run.err.contains("did you mean `time`"));
}

#[test]
fn fmt_keeps_the_encoding_and_line_endings_and_check_writes_nothing() {
    let folder = Folder::new();
    folder.write("a.maze", utf16(MESSY));
    assert_eq!(folder.run("fmt --check").out, "would reformat a.maze\n");
    assert!(folder.run("fmt --diff").out.contains("+  time 5"));
    assert_eq!(["fmt --check", "fmt", "fmt --check"].map(|command| folder.run(command).status), [1, 0, 0]);
    assert_eq!(fs::read(folder.path("a.maze")).unwrap(), utf16(TIDY));
}

#[test]
fn a_file_in_another_encoding_is_never_rewritten() {
    let bytes = [b"// caf\xE9\n".as_slice(), "graph {\n0--1--2\n0--1\n}".as_bytes()].concat();
    let folder = Folder::new();
    folder.write("a.maze", &bytes);
    assert_eq!(["fmt", "check --fix"].map(|command| folder.run(command).status), [1, 1]);
    assert_eq!(fs::read(folder.path("a.maze")).unwrap(), bytes);
}

#[test]
fn fix_makes_only_the_safe_changes() {
    let text = sample("a", "knight （0，5）").replace("S.X.", "Ｓ。X0") + "graph {\n  0 -- 1 -- 2\n  1 -- 0 -- 1\n}\n";
    let fixed = sample("a", "knight (0,5)").replace("S.X.", "S.X0") + "graph {\n  0 -- 1 -- 2\n}\n";
    let folder = Folder::new();
    let run = folder.write("a.maze", &text).run("check --diff");
    assert!(run.status == 1 && run.out.contains("+    S.X0"), "{}", run.out);
    assert_eq!(fs::read_to_string(folder.path("a.maze")).unwrap(), text);
    assert_eq!(folder.run("check --fix --output-format json").codes(), ["unknown-cell"]);
    assert_eq!(fs::read_to_string(folder.path("a.maze")).unwrap(), fixed);
    assert_eq!(maze("check --fix -", &text).out, fixed);
}

#[test]
fn a_removal_leaves_the_comment_on_its_line_in_place() {
    let fixed = maze("check --fix -", "graph {\n  0 -- 1 -- 2\n  1 -- 0 // mine\n}\n").out;
    assert_eq!(fixed, "graph {\n  0 -- 1 -- 2\n  // mine\n}\n");
}

#[test]
fn a_line_of_invisible_characters_is_one_mistake_and_no_row() {
    let text = "maze {\n  grid {\n\u{200B}\n    S.D\n  }\n}\n";
    assert_eq!(maze("check - --output-format json", text).codes(), ["unknown-cell"]);
    assert_eq!(maze("check --fix -", text).out, text.replace('\u{200B}', ""));
}

#[test]
fn a_rewrite_never_makes_a_file_too_large_to_read() {
    let padding = format!("//{}\n", "-".repeat((64 << 20) - 3 - MESSY.len()));
    let folder = Folder::new();
    let run = folder.write("a.maze", padding.clone() + MESSY).run("fmt");
    assert!(run.status == 2 && run.err.contains("would grow past 64 MiB"), "{}", run.err);
    assert!(fs::read_to_string(folder.path("a.maze")).unwrap() == padding + MESSY);
}

#[test]
fn a_file_whose_text_is_larger_than_its_bytes_is_fixed_whole() {
    let text = |cell| format!("// {}\n{}", "迷".repeat(23 << 20), sample("a", "").replace("S.", cell));
    let folder = Folder::new();
    assert_eq!(folder.write("a.maze", utf16(&text("S。"))).run("check --fix").status, 0);
    assert!(fs::read(folder.path("a.maze")).unwrap() == utf16(&text("S.")));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_rewrite_keeps_the_link_and_the_mode() {
        let folder = Folder::new();
        let real = folder.write("real/a.maze", MESSY).path("real/a.maze");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, folder.path("link.maze")).unwrap();
        assert_eq!(folder.run("fmt link.maze").status, 0);
        assert!(folder.path("link.maze").is_symlink());
        assert_eq!(
            (fs::read_to_string(&real).unwrap().as_str(), fs::metadata(&real).unwrap().permissions().mode() & 0o777),
            (TIDY, 0o640)
        );
    }

    /// A limit on file size kills the writer part-way; with its signal ignored, the write fails as on a full disk.
    #[test]
    fn a_rewrite_that_is_killed_or_runs_out_of_room_loses_nothing() {
        let text = format!("{MESSY}\n").repeat(200);
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
            let folder = Folder::new();
            let path = folder.write("a.maze", &text).path("a.maze");
            let script = format!("ulimit -c 0; ulimit -f 4; {trap} exec \"$0\" fmt \"$1\"");
            let output =
                Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_maze")]).arg(&path).output().unwrap();
            assert_eq!(output.status.code(), status);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            assert_eq!(folder.run("fmt --check").out, "would reformat a.maze\n");
        }
    }
}
