//! The server checks the workspace's other files too, and finds their puzzles by name.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};
use url::Url;

use crate::harness::{Folder, column, open_maze, sample};
use crate::lsp::Editor;
use crate::lsp_settings::uri;

fn editing(folder: &Folder, name: &str) -> Editor {
    let capabilities = json!({"textDocument": {"publishDiagnostics": {"codeDescriptionSupport": true}}});
    Editor::launch(&uri(folder, name), json!({"capabilities": capabilities, "rootUri": uri(folder, "")}), |_| {})
}

/// Waits until the files that have diagnostics are exactly these.
fn until_shown(editor: &Editor, shown: &mut BTreeMap<String, Vec<String>>, wanted: &[(&str, &[&str])]) {
    while !shown
        .iter()
        .map(|(name, codes)| (&name[..], Vec::from_iter(codes.iter().map(String::as_str))))
        .eq(wanted.iter().map(|(name, codes)| (*name, codes.to_vec())))
    {
        let params = editor.until(|message| message["method"] == "textDocument/publishDiagnostics")["params"].take();
        let name = params["uri"].as_str().unwrap().rsplit('/').next().unwrap();
        shown.insert(name.into(), column(&params["diagnostics"], "code"));
        shown.retain(|_, codes| !codes.is_empty());
    }
}

#[test]
fn every_file_is_reported_as_check_would_and_followed_on_the_disk() {
    let (folder, mut shown) = (Folder::new(), BTreeMap::new());
    folder.write("a.maze", sample("a", "time 5")).write("b.maze", sample("b", "time 6"));
    folder.write("sub/c.maze", sample("c", "time 5")).write("drafts/d.maze", "maze {").write(".gitignore", "drafts/");
    // It keeps the thread busy, but holds no other file up.
    folder.write("0-slow.maze", open_maze(30, "expect 5 routes")).write("maze.toml", "timeout = 600");
    let mut editor = editing(&folder, "open.maze");
    until_shown(&editor, &mut shown, &[("b.maze", &["unsolvable"]), ("c.maze", &["duplicate-puzzle"])]);
    editor.retype(&sample("open", "time 5"));
    folder.write("open.maze", "").write("new/e.maze", "maze {");
    fs::remove_file(folder.path("b.maze")).unwrap();
    let repeat: &[&str] = &["duplicate-puzzle"];
    let broken = folder.run("check new --output-format json").codes();
    let broken: &[&str] = &Vec::from_iter(broken.iter().map(String::as_str));
    until_shown(&editor, &mut shown, &[("c.maze", repeat), ("e.maze", broken), ("open.maze", repeat)]);
    folder.write("maze.toml", "timeout = 600\nexclude = ['new', 'a.maze']");
    until_shown(&editor, &mut shown, &[("c.maze", repeat)]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri}}));
    until_shown(&editor, &mut shown, &[]);
}

#[test]
fn a_duplicate_comes_and_goes_as_it_is_typed() {
    let (folder, mut shown) = (Folder::new(), BTreeMap::new());
    let mut editor = editing(folder.write("a.maze", "").write("b.maze", sample("b", "time 5")), "a.maze");
    let repeat: &[&str] = &["duplicate-puzzle"];
    let twice = sample("one", "time 7") + &sample("two", "time 7");
    for (text, file) in [(&twice, "a.maze"), (&sample("a", "time 5"), "b.maze"), (&twice, "a.maze")] {
        editor.retype(text);
        until_shown(&editor, &mut shown, &[(file, repeat)]);
    }
}

#[test]
fn a_puzzle_is_found_by_its_name_in_any_file() {
    let folder = Folder::new();
    folder
        .write("a.maze", sample("old-garden", "") + &sample("Garden", ""))
        .write("open.maze", sample("garden-on-disk", ""));
    let mut editor = editing(&folder, "open.maze");
    editor.retype(&(sample("grand-den", "") + &sample("cellar", "")));
    let found = editor.ask("workspace/symbol", json!({"query": "garden"}))["result"].take();
    assert_eq!(column(&found, "name"), ["Garden", "old-garden"]);
    assert_eq!(found[0]["location"]["uri"], uri(&folder, "a.maze"));
    assert_eq!(found[0]["location"]["range"]["start"], json!({"line": 8, "character": 0}));
    assert_eq!(column(&editor.ask("workspace/symbol", json!({"query": "gndd"}))["result"], "name"), ["grand-den"]);
}

#[test]
fn a_code_links_to_its_explanation() {
    let folder = Folder::new();
    let mut editor = editing(&folder, "a.maze");
    editor.retype(&sample("m", "time 6"));
    let link: Value = editor.diagnostics(&["unsolvable"])[0]["codeDescription"]["href"].take();
    let page = fs::read_to_string(Url::parse(link.as_str().unwrap()).unwrap().to_file_path().unwrap()).unwrap();
    let explained = folder.run("explain unsolvable").out;
    assert!(page.contains(explained.lines().nth(2).unwrap()), "{page}");
}

#[test]
fn a_folder_that_is_added_is_checked_and_one_that_is_removed_is_cleared() {
    let (first, second, mut shown) = (Folder::new(), Folder::new(), BTreeMap::new());
    first.write("a.maze", sample("a", "time 6"));
    second.write("b.maze", sample("b", "time 8"));
    let mut editor = editing(&first, "open.maze");
    assert_eq!(editor.offered["workspace"]["workspaceFolders"]["changeNotifications"], true);
    until_shown(&editor, &mut shown, &[("a.maze", &["unsolvable"])]);
    let [first, second] = [&first, &second].map(|folder| json!([{"uri": uri(folder, ""), "name": ""}]));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": second, "removed": []}}));
    until_shown(&editor, &mut shown, &[("a.maze", &["unsolvable"]), ("b.maze", &["unsolvable"])]);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": first}}));
    until_shown(&editor, &mut shown, &[("b.maze", &["unsolvable"])]);
}
