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
    assert!(folder.run("fmt --diff --color always").out.contains("+  time 5"));
    assert_eq!(["fmt --check", "fmt", "fmt --check"].map(|command| folder.run(command).status), [1, 0, 0]);
    assert_eq!(fs::read(folder.path("a.maze")).unwrap(), utf16(TIDY));
}

/// git is the judge, where it is installed.
#[test]
fn a_diff_applies_whatever_the_encoding_and_the_line_endings() {
    let text = format!("{MESSY}\ngraph {{\n0--1--2\n0--1\n}}");
    let (marked, endings) = (format!("\u{FEFF}{text}"), ["\r", "\r\n"].map(|ending| text.replace('\n', ending).into()));
    for bytes in [marked.into(), utf16(&text)].into_iter().chain(endings) {
        for (preview, change) in [("fmt --diff", "fmt"), ("check --diff", "check --fix")] {
            let [patched, changed] = [Folder::new(), Folder::new()];
            changed.write("a b.maze", &bytes).run(change);
            let diff = patched.write("a b.maze", &bytes).command(preview).output().unwrap().stdout;
            let mut git = std::process::Command::new("git");
            git.args(["-c", "core.autocrlf=false", "apply", "-p0", "diff"]).current_dir(patched.path(""));
            patched.write("diff", diff);
            let Ok(output) = git.output() else { return };
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            assert_eq!(fs::read(patched.path("a b.maze")).unwrap(), fs::read(changed.path("a b.maze")).unwrap());
        }
    }
}

#[test]
fn a_rewrite_reaches_every_hard_link_and_a_program_that_has_the_file_open() {
    let folder = Folder::new();
    let mut appender = fs::File::options().append(true).open(folder.write("a.maze", MESSY).path("a.maze")).unwrap();
    fs::hard_link(folder.path("a.maze"), folder.path("twin.maze")).unwrap();
    assert_eq!(folder.run("fmt").status, 0);
    std::io::Write::write_all(&mut appender, b"// later\n").unwrap();
    for name in ["a.maze", "twin.maze"] {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), format!("{TIDY}// later\n"));
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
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
    use crate::watch::Watcher;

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

    /// A limit on a file's size makes a write fail as on a full disk: first the copy's, and then the file's own.
    #[test]
    fn a_rewrite_that_runs_out_of_room_loses_nothing_and_leaves_nothing() {
        for text in [format!("{MESSY}\n").repeat(200), format!("graph {{\n{}}}\n", "0--1\n".repeat(380))] {
            let folder = Folder::new();
            let path = folder.write("a.maze", &text).path("a.maze");
            let script = ["-c", "ulimit -f 4; exec \"$0\" fmt \"$1\"", env!("CARGO_BIN_EXE_maze")];
            assert_eq!(Command::new("sh").args(script).arg(&path).output().unwrap().status.code(), Some(2));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
        }
    }

    /// The lock holds the rewrite up after it has made its copy.
    #[test]
    fn an_interrupt_lets_the_write_finish_and_a_kill_leaves_the_old_text_in_sight() {
        for (signal, texts) in [("INT", &[TIDY][..]), ("TERM", &[TIDY]), ("KILL", &[MESSY, MESSY])] {
            let folder = Folder::new();
            let file = fs::File::open(folder.write("a.maze", MESSY).path("a.maze")).unwrap();
            file.lock().unwrap();
            let all_texts = || {
                let paths = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
                Vec::from_iter(paths.filter_map(|path| fs::read_to_string(path).ok()))
            };
            let mut child = folder.command("fmt").spawn().unwrap();
            while all_texts() != [MESSY; 2] {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
            drop(file);
            child.wait().unwrap();
            assert_eq!(all_texts(), texts, "{signal}");
        }
    }

    #[test]
    fn no_output_replaces_an_input_by_any_name_or_follows_a_link_to_another_kind_of_file() {
        let (folder, text) = (Folder::new(), sample("a", ""));
        let kept = [("a.maze", &*text), ("self.svg", &text), ("maze.toml", "timeout = 9"), ("notes.txt", "mine")];
        kept.iter().for_each(|(name, text)| _ = folder.write(name, text));
        symlink("a.maze", folder.path("soft.svg")).unwrap();
        symlink("notes.txt", folder.path("notes.html")).unwrap();
        symlink("notes.txt", folder.path("notes.maze")).unwrap();
        fs::hard_link(folder.path("a.maze"), folder.path("hard.svg")).unwrap();
        fs::hard_link(folder.path("maze.toml"), folder.path("settings.svg")).unwrap();
        for arguments in ["soft.svg", "hard.svg", "settings.svg", "notes.html"].map(|it| format!("a.maze -o {it}")) {
            assert_eq!(folder.run(&format!("render {arguments}")).status, 2, "{arguments}");
        }
        for command in ["render self.svg -o ./self.svg", "generate zip -o notes.maze", "generate zip -o notes.txt"] {
            assert_eq!(folder.run(command).status, 2, "{command}");
        }
        let redirected = fs::File::open(folder.path("self.svg")).unwrap();
        assert_eq!(folder.command("render - -o self.svg").stdin(redirected).output().unwrap().status.code(), Some(2));
        Watcher::start(&folder, "a.maze --render hard.svg").says("the same file as the input a.maze");
        kept.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), *text));
    }
}

/// Linux shows a file's ACL as an extended attribute.
#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::ffi::OsString;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::Command;

    use super::*;

    const NOBODY: u32 = 65534;
    const REWRITES: [(&str, &str); 3] =
        [("fmt", "a.maze"), ("check --fix", "a.maze"), ("render --draft -o a.svg", "a.svg")];

    fn untidy_folder() -> Folder {
        let folder = Folder::new();
        folder.write("a.maze", "graph {\n0--1--2\n0--1\n}\n").write("a.svg", "old");
        folder
    }

    /// The owner and user 1234 may read and write, and nobody else may do either.
    fn acl() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] = [(1, 6, !0), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
        let bytes = entries
            .map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        [2u32.to_le_bytes().to_vec(), bytes.concat()].concat()
    }

    fn identity(path: &Path) -> ([u32; 3], BTreeMap<OsString, Option<Vec<u8>>>) {
        let metadata = fs::metadata(path).unwrap();
        let attributes = xattr::list(path).unwrap().map(|name| (name.clone(), xattr::get(path, name).unwrap()));
        ([metadata.uid(), metadata.gid(), metadata.mode()], attributes.collect())
    }

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    fn is_root() -> bool {
        fs::metadata(Folder::new().path("")).unwrap().uid() == 0
    }

    fn assert_rewrites_keep_identity(prepare: impl Fn(&Path)) {
        for (command, name) in REWRITES {
            let folder = untidy_folder();
            let path = folder.path(name);
            prepare(&path);
            let (before, text) = (identity(&path), fs::read(&path).unwrap());
            let run = folder.run(command);
            assert_eq!(run.status, 0, "{}", run.err);
            assert_ne!(fs::read(&path).unwrap(), text);
            assert_eq!(identity(&path), before, "{command}");
        }
    }

    /// Root may do anything, so its commands run as another user.
    fn assert_rewrites_are_refused(why: &str, prepare: impl Fn(&Path)) {
        let tools = Folder::new();
        set_mode(&tools.path(""), 0o755);
        // A copy made by this process could still be open in another test's child, and so refuse to run.
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_maze")).arg(tools.path("maze")).status().unwrap().success());
        for (arguments, name) in REWRITES {
            let folder = untidy_folder();
            let path = folder.path(name);
            set_mode(&folder.path(""), 0o777);
            prepare(&path);
            let before = (identity(&path), fs::read(&path).unwrap());
            let mut command = Command::new(tools.path("maze"));
            if is_root() {
                command.uid(NOBODY).gid(NOBODY);
            }
            let output = command.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
            let err = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(2) && err.contains(why), "{arguments}: {err}");
            assert_eq!((identity(&path), fs::read(&path).unwrap()), before);
            assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
            set_mode(&folder.path(""), 0o700);
        }
    }

    #[test]
    fn a_rewrite_keeps_the_owner_the_acl_and_the_attributes() {
        assert_rewrites_keep_identity(|path| {
            if is_root() {
                chown(path, Some(4321), Some(8765)).unwrap();
            }
            xattr::set(path, "user.tag", b"hard").unwrap();
            xattr::set(path, "system.posix_acl_access", &acl()).unwrap();
            set_mode(path, 0o660);
        });
    }

    #[test]
    fn a_rewrite_gains_no_acl_from_its_folder() {
        assert_rewrites_keep_identity(|path| {
            set_mode(path, 0o640);
            xattr::set(path.parent().unwrap(), "system.posix_acl_default", &acl()).unwrap();
        });
    }

    #[test]
    fn a_file_that_the_user_may_not_write_is_left_alone() {
        assert_rewrites_are_refused("permission denied", |path| set_mode(path, 0o464));
    }

    #[test]
    fn a_file_of_which_no_copy_can_be_made_is_left_alone() {
        assert_rewrites_are_refused("no copy can be made in its folder", |path| {
            set_mode(path, 0o666);
            set_mode(path.parent().unwrap(), 0o555);
        });
    }
}
