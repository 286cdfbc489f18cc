//! The server finds each file's `maze.toml`, and follows it with no word from the editor.

use std::fs;

use serde_json::json;
use url::Url;

use crate::harness::{Folder, sample};
use crate::lsp::Editor;
use crate::watch::STRATEGIES;

const STRICT: &str = "lints.unsolvable = 'error'";
const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub fn uri(folder: &Folder, name: &str) -> String {
    Url::from_file_path(folder.path(name)).unwrap().into()
}

/// With an unsolvable maze open, in a workspace that is the whole folder.
fn editing(folder: &Folder, file: &str, strategy: &str) -> Editor {
    let params = json!({"capabilities": {}, "rootUri": uri(folder, "")});
    let mut editor = Editor::launch(file, params, |command| _ = command.env("MAZE_WATCH", strategy));
    editor.retype(&sample("m", "time 6"));
    editor
}

fn until_severity(editor: &Editor, severity: u8) {
    while editor.diagnostics(&["unsolvable"])[0]["severity"] != severity {}
}

#[test]
fn every_spelling_of_a_uri_finds_the_settings_and_is_echoed() {
    let folder = Folder::new();
    let usual = uri(folder.write("迷 [1]/maze.toml", STRICT), "迷 [1]/a.maze");
    for start in ["file:///", "file:/", "file://localhost/"] {
        let spelled = usual.replace("file:///", start).replace("%E8", "%e8");
        until_severity(&editing(&folder, &spelled, ""), ERROR);
    }
}

#[test]
fn faulty_settings_are_shown_in_their_own_file_until_nothing_open_uses_them() {
    let folder = Folder::new();
    let file = uri(folder.write("100% #1/maze.toml", "lints = 5"), "100% #1/a.maze");
    let settings = Url::from_file_path(folder.path("100% #1/maze.toml").canonicalize().unwrap()).unwrap();
    let mut editor = editing(&folder, &file, "");
    editor.uri = settings.into();
    editor.diagnostics(&["bad-setting"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": file}}));
    editor.diagnostics(&[]);
}

#[test]
fn settings_are_followed_in_a_folder_that_is_made_again() {
    for strategy in STRATEGIES {
        let folder = Folder::new();
        let editor = editing(&folder, &uri(folder.write("book/one/maze.toml", STRICT), "book/one/a.maze"), strategy);
        until_severity(&editor, ERROR);
        for is_moved in [false, true, false] {
            let book = folder.path("book");
            if is_moved { fs::rename(book, folder.path("old")) } else { fs::remove_dir_all(book) }.unwrap();
            until_severity(&editor, WARNING);
            for (settings, severity) in [(STRICT, ERROR), ("", WARNING), (STRICT, ERROR)] {
                folder.write("book/one/maze.toml", settings);
                until_severity(&editor, severity);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn settings_are_followed_through_a_link_that_leaves_the_workspace() {
    for strategy in STRATEGIES {
        let (folder, away) = (Folder::new(), Folder::new());
        std::os::unix::fs::symlink(away.write("style.toml", "").path("style.toml"), folder.path("maze.toml")).unwrap();
        let editor = editing(&folder, &uri(&folder, "a.maze"), strategy);
        until_severity(&editor, WARNING);
        away.write("style.toml", STRICT);
        until_severity(&editor, ERROR);
    }
}

#[test]
fn a_server_that_cannot_watch_says_so_and_reads_the_settings_on_a_save() {
    let folder = Folder::new();
    let mut editor = editing(&folder, &uri(&folder, "a.maze"), "sideways");
    editor.until(|message| message["params"]["message"].as_str().is_some_and(|it| it.contains("not `sideways`")));
    until_severity(&editor, WARNING);
    folder.write("maze.toml", STRICT);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri}}));
    until_severity(&editor, ERROR);
}

#[cfg(target_os = "linux")]
#[test]
fn outside_the_workspace_a_folder_is_watched_only_while_a_file_in_it_is_open() {
    use std::os::unix::fs::MetadataExt;

    let folder = Folder::new();
    folder.write("one/a.maze", "").write("two/a.maze", "");
    let [one, two] = ["one/a.maze", "two/a.maze"].map(|name| uri(&folder, name));
    let mut editor =
        Editor::launch(&one, json!({"capabilities": {}}), |command| _ = command.env("MAZE_WATCH", "folders"));
    let descriptors = format!("/proc/{}/fdinfo", editor.child.id());
    let until_watched = |expected: [bool; 2]| {
        let watched = || {
            let listed = fs::read_dir(&descriptors).unwrap().filter_map(|it| fs::read_to_string(it.ok()?.path()).ok());
            let listed: String = listed.collect();
            ["one", "two"]
                .map(|name| listed.contains(&format!(" ino:{:x} ", folder.path(name).metadata().unwrap().ino())))
        };
        let mut looks = (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        assert!(looks.any(|_| watched() == expected), "{:?} is not {expected:?}", watched());
    };
    editor.notify(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": two, "languageId": "maze", "version": 0, "text": ""}}),
    );
    until_watched([true, true]);
    for (file, left) in [(one, [false, true]), (two, [false, false])] {
        editor.notify("textDocument/didClose", json!({"textDocument": {"uri": file}}));
        until_watched(left);
    }
}
