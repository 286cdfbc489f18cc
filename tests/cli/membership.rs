//! Which files belong to a collection: the search, `--force-exclude`, the hook, the watcher and the server agree.

use std::process::Command;

use serde_json::json;

use crate::harness::{Folder, ROOT, column, sample};
use crate::lsp::Editor;
use crate::watch::Watcher;

/// A repository in a home folder that ignores everything, and each of its puzzles with whether it belongs.
fn tangled() -> (Folder, Vec<(&'static str, bool)>) {
    let folder = Folder::new();
    folder.write(".gitignore", "*\n").write(".ignore", "*\n").write("repo/.git/info/exclude", "mine.maze\n");
    folder.write("repo/.gitignore", "\u{FEFF}build/\r\n!build/kept.maze\r\nnotes{1\r\n[oops\r\n*.tmp.maze\r\n");
    folder.write("repo/sub/.gitignore", "!b.tmp.maze\n").write("repo/.ignore", "quiet/\n");
    folder.write("repo/maze.toml", "exclude = ['drafts/', '!drafts/kept.maze']");
    folder.write("repo/drafts/inner/maze.toml", "timeout = 5").write("repo/nested/.git/HEAD", "");
    let files = vec![
        ("-draft.maze", true),
        (".hidden/a.maze", false),
        ("UPPER.MAZE", true),
        ("a.tmp.maze", false),
        ("build/kept.maze", false),
        ("drafts/inner/a.maze", false),
        ("drafts/kept.maze", false),
        ("mine.maze", false),
        ("nested/a.tmp.maze", true),
        ("quiet/a.maze", false),
        ("sub/a.tmp.maze", false),
        ("sub/b.tmp.maze", true),
    ];
    for (time, (name, _)) in (4..).zip(&files) {
        folder.write(&format!("repo/{name}"), sample("m", &format!("time {}", 2 * time)));
    }
    (folder, files)
}

fn names(report: &serde_json::Value) -> Vec<String> {
    report["files"].as_array().unwrap().iter().map(|file| file.as_str().unwrap().replace('\\', "/")).collect()
}

fn checked(folder: &Folder, within: &str, arguments: &str) -> Vec<String> {
    let mut command = folder.command(&format!("check --output-format json {arguments}"));
    names(&serde_json::from_slice(&command.current_dir(folder.path(within)).output().unwrap().stdout).unwrap())
}

#[test]
fn the_search_the_hook_and_the_watcher_take_the_same_files() {
    let (folder, files) = tangled();
    let members: Vec<&str> = files.iter().filter(|(_, belongs)| *belongs).map(|(name, _)| *name).collect();
    let all: String = files.iter().map(|(name, _)| format!(" {name}")).collect();
    assert_eq!(checked(&folder, "repo", ""), members);
    assert_eq!(checked(&folder, "repo", &format!("--force-exclude --{all}")), members);
    assert_eq!(checked(&folder, "repo", "--force-exclude maze.toml drafts/inner/maze.toml"), members);
    assert_eq!(checked(&folder, "repo", &format!("--{all}")).len(), files.len());
    assert_eq!(checked(&folder, "repo/sub", ""), ["b.tmp.maze"]);
    assert_eq!(checked(&folder, "repo/sub", "--force-exclude ../drafts/inner/a.maze ../UPPER.MAZE"), ["../UPPER.MAZE"]);
    assert_eq!(checked(&folder, "", "repo").len(), members.len());
    assert_eq!(checked(&folder, "", "--force-exclude repo/UPPER.MAZE repo/mine.maze"), ["repo/UPPER.MAZE"]);
    for arguments in ["", "--force-exclude a.maze"] {
        assert_eq!(checked(&folder, "repo/.hidden", arguments), ["a.maze"]);
    }
    let watcher = Watcher::spawn(folder.command("watch --output-format json").current_dir(folder.path("repo")));
    let mut watched = Vec::new();
    while watched.len() < members.len() {
        watched.extend(names(&watcher.next()));
    }
    watched.sort();
    assert_eq!(watched, members);
    folder.write("repo/.git/info/exclude", "mine.maze\nUPPER.MAZE\n");
    watcher.until(|report| report["removed"] == json!(["UPPER.MAZE"]));
}

#[test]
fn the_server_lints_the_same_files_and_says_why_not_the_others() {
    let (folder, files) = tangled();
    let uri = |name: &str| url::Url::from_file_path(folder.path(&format!("repo/{name}"))).unwrap().to_string();
    for (name, belongs) in files {
        let mut editor = Editor::start(&uri(name));
        editor.retype("board {\n?\n}\n");
        let published = editor.until(|message| message["params"]["version"].as_u64() > Some(0));
        assert_eq!(published["params"]["diagnostics"] != json!([]), belongs, "{name}");
        assert_eq!(editor.at("inlayHint", 9, 0).to_string().contains("invalid · not checked: "), !belongs, "{name}");
    }
    let mut editor = Editor::start(&uri("quiet/a.maze"));
    editor.retype(&sample("m", "time 6"));
    editor.at("hover", 0, 0);
    folder.write("repo/.ignore", "");
    editor.diagnostics(&["unsolvable"]);
}

#[test]
fn a_folder_that_is_named_is_searched_even_if_it_is_excluded() {
    let (folder, _) = tangled();
    assert_eq!(checked(&folder, "repo", "drafts build").len(), 3);
    assert_eq!(checked(&folder, "repo", "drafts build --force-exclude"), [""; 0]);
}

#[test]
fn a_path_that_is_skipped_is_named_and_settings_never_exclude_themselves() {
    let folder = Folder::new();
    folder.write("maze.toml", "exclude = ['/*', '!/book']").write("book/a.maze", "?").write("b.maze", "?");
    let run = folder.run("check --force-exclude maze.toml b.maze");
    assert!(run.status == 1 && run.err.contains("skipped b.maze (`b.maze` matches `/*` in "), "{}", run.err);
}

#[test]
fn outside_a_repository_no_gitignore_above_the_working_folder_applies() {
    let folder = Folder::new();
    folder.write(".gitignore", "*\n").write("mine/a.maze", sample("m", "time 6"));
    assert_eq!(checked(&folder, "mine", ""), ["a.maze"]);
    let run = folder.run("check");
    assert!(run.err.contains("no .maze files in . (`mine` is ignored by git"), "{}", run.err);
}

#[test]
fn the_hooks_pass_file_names_after_their_flags() {
    let hooks = std::fs::read_to_string(format!("{ROOT}/.pre-commit-hooks.yaml")).unwrap();
    let values = |key: &'static str| hooks.lines().filter_map(move |line| line.trim().strip_prefix(key));
    let folder = Folder::new();
    folder.write("-draft.maze", sample("m", "TIME 6"));
    let statuses = values("entry: maze ").zip(values("args: ")).map(|(entry, arguments)| {
        folder.run(&format!("{entry} {} -draft.maze", arguments.trim_matches(['[', ']']))).status
    });
    assert_eq!(statuses.collect::<Vec<_>>(), [1, 0]);
    assert_eq!(std::fs::read_to_string(folder.path("-draft.maze")).unwrap(), sample("m", "time 6"));
}

#[test]
fn the_hook_checks_only_tracked_files_when_the_settings_change() {
    let hooks = std::fs::read_to_string(format!("{ROOT}/.pre-commit-hooks.yaml")).unwrap();
    let flags = hooks.lines().find_map(|line| line.trim().strip_prefix("entry: maze check")).unwrap();
    let folder = Folder::new();
    folder.write("maze.toml", "exclude = ['old/']").write("old/a.maze", "?").write("sub/a.maze", sample("a", ""));
    let git = |arguments: [&str; 2]| Command::new("git").args(arguments).current_dir(folder.path("")).output();
    if git(["init", "-q"]).and_then(|_| git(["add", "."])).is_ok() {
        folder.write("sub/untracked.maze", "?");
        assert_eq!(checked(&folder, "", &format!("{flags} -- maze.toml")), ["sub/a.maze"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_is_found_shows_nothing_of_a_file_of_another_kind() {
    let folder = Folder::new();
    folder.write("private.txt", "the  combination").write("shared.maze", sample("a", "")).write("pulled/.keep", "");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("private.txt", "relay.maze");
    link("../private.txt", "pulled/maze.toml");
    link("../shared.maze", "pulled/a.maze");
    link("../private.txt", "pulled/b.maze");
    link("../relay.maze", "pulled/c.maze");
    let commands = ["check", "check --diff", "solve", "list", "fmt", "render -o a.html", "export --to hdu1010"];
    for command in commands.into_iter().chain(["check --force-exclude pulled/b.maze"]) {
        let run = folder.run(&format!("{command} pulled"));
        let said = run.out + &run.err;
        assert!(run.status == 2 && !said.contains("combination"), "{command}: {said}");
        assert!(["b.maze is not read", "c.maze is not read", "maze.toml"].iter().all(|it| said.contains(it)), "{said}");
    }
    assert_eq!(checked(&folder, "pulled", ""), ["a.maze"]);
    Watcher::start(&folder, "pulled").says("b.maze is not read");
}

#[cfg(unix)]
#[test]
fn an_ignore_file_that_is_a_pipe_is_not_waited_for() {
    let folder = Folder::new();
    folder.write("sub/a.maze", sample("a", "")).write("sub/.b.maze", "?").write("sub/in/c.maze", sample("c", "time 7"));
    assert!(Command::new("mkfifo").arg(folder.path("sub/.gitignore")).status().unwrap().success());
    assert_eq!(checked(&folder, "", ""), ["sub/a.maze", "sub/in/c.maze"]);
}

#[test]
fn piped_text_gets_its_name_and_its_settings() {
    let (folder, text) = (Folder::new(), sample("m", "TIME 6"));
    folder.write("sub/maze.toml", "exclude = ['old/']\nlints.unsolvable = 'error'").write("sub/a.maze", "on disk");
    let report = folder.pipe("solve --stdin-filename sub/a.maze --output-format json", &text).json();
    assert_eq!(
        [column(&report["diagnostics"], "file"), column(&report["diagnostics"], "severity")],
        [["sub/a.maze"], ["error"]]
    );
    assert_eq!(folder.pipe("fmt - --stdin-filename sub/a.maze", &text).out, sample("m", "time 6"));
    assert_eq!(std::fs::read_to_string(folder.path("sub/a.maze")).unwrap(), "on disk");
    for filter in ["fmt", "check --fix"] {
        let run = folder.pipe(&format!("{filter} --force-exclude --stdin-filename sub/old/a.maze"), &text);
        assert_eq!((run.status, run.out.as_str()), (0, text.as_str()));
    }
    assert_eq!(folder.run("check sub --stdin-filename a.maze").status, 2);
}

/// git itself is the judge, where it is installed.
#[test]
fn the_search_skips_what_git_ignores() {
    let folder = Folder::new();
    let git = |arguments: &str| Command::new("git").args(arguments.split(' ')).current_dir(folder.path("")).output();
    if git("init -q").is_err() {
        return;
    }
    let files = ["a.maze", "b.maze", "x/a.maze", "x/y/b.maze", "y/{a,b}.maze", "y/x/[a.maze", "n{1/a.maze"];
    files.iter().for_each(|name| _ = folder.write(name, ""));
    let patterns = "* *.maze !*.maze !*/ x/ /x y/ !y/ /a.maze !a.maze \\{a,b\\}.maze x/** **/x/* [ab].maze";
    let (patterns, mut random) = (patterns.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(3));
    for _ in 0..60 {
        let [top, inner] = [4, 2].map(|most| {
            (0..random.usize(..=most)).map(|_| format!("{}\n", random.choice(&patterns).unwrap())).collect::<String>()
        });
        folder.write(".gitignore", &top).write("x/.gitignore", &inner);
        let listed = String::from_utf8(git("-c core.excludesFile= ls-files -o --exclude-standard").unwrap().stdout);
        let wanted: Vec<_> = listed.as_ref().unwrap().lines().filter(|name| name.ends_with(".maze")).collect();
        assert_eq!(checked(&folder, "", ""), wanted, "{top:?} and {inner:?}");
    }
}
