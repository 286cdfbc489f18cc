//! The rules that compose, through the commands and the language server.

mod editors;
mod genre_files;

use serde_json::json;

use crate::harness::{ROOT, column, maze};
use crate::lsp::Editor;

const ERRANDS: &str = "maze {\n  start home\n  door park\n  home -- shop : 2\n  shop -> park\n}\n";

fn on_grid(statements: &str, rows: &str) -> String {
    format!("maze {{\n  {statements}\n  grid {{\n{rows}\n  }}\n}}\n")
}

#[test]
fn json_gives_letters_where_they_can_spell_the_route_and_a_path_elsewhere() {
    let leap = "maze {\nsize 3x3\nmoves knight\nstart (0, 0)\ndoor (1, 2)\ntime shortest\n}\n";
    let text = [ERRANDS, leap, &on_grid("numbers seconds", "S5D")].concat();
    let found = maze("solve - --output-format json", text).json()["puzzles"].take();
    let keys = |place: usize| json!(["start", "route", "path", "time"].map(|key| &found[place][key]));
    assert_eq!(keys(0), json!(["home", null, ["home", "shop", "park"], 3]));
    assert_eq!(keys(1), json!([[0, 0], null, [[0, 0], [1, 2]], 1]));
    assert_eq!(keys(2), json!([[0, 0], "RR", null, 6]));
}

#[test]
fn each_conflict_is_an_error() {
    let conflicts = [
        ("moves king", "S>D"),
        ("moves knight\nturns left", "S.D"),
        ("end anywhere", "S.D"),
        ("numbers steps\nrevisit yes", "1.3"),
        ("numbers steps", "1~3"),
        ("numbers jumps", "S2~D"),
        ("end start\nkeys a", "Sa\nA."),
        ("revisit yes\ntime longest", "S.D"),
        ("start anywhere\nroute R", "..D"),
        ("revisit yes\nretrace no", "S.D"),
        ("visit edges", "S.D"),
    ];
    let on_edges = ERRANDS.replace("door park", "door park\nmoves king");
    for text in conflicts.map(|(statements, rows)| on_grid(statements, rows)).into_iter().chain([on_edges]) {
        assert_eq!(maze("check - --output-format json", &text).codes(), ["conflicting-rules"], "{text}");
    }
}

#[test]
fn fmt_aligns_grids_and_keeps_the_case_of_keys() {
    let formatted = |statements, rows| maze("fmt -", on_grid(statements, rows)).out;
    assert_eq!(formatted("numbers order", "1 . .\n. 10   2"), on_grid("numbers order", "     1  .  .\n     . 10  2"));
    assert_eq!(formatted("keys a", "saAd"), on_grid("keys a", "    SaAD"));
    assert_eq!(
        formatted("expect yes", "+-+---+\n|s   d|\n+-+---+"),
        on_grid("expect yes", "    +---+---+\n    | S   D |\n    +---+---+")
    );
}

#[test]
fn export_refuses_what_a_judge_cannot_state() {
    let thin_wall = "+-+-+\n|S|D|\n+ + +\n|. .|\n+-+-+";
    for text in
        [on_grid("time 2", "S>D"), on_grid("time 3", thin_wall), on_grid("time 2\nrevisit yes", "S.D"), ERRANDS.into()]
    {
        let run = maze("export - --to hdu1010", &text);
        assert_eq!((run.status, run.out.as_str()), (1, ""), "{text}");
    }
}

#[test]
fn mirror_images_with_the_same_turns_are_no_duplicates() {
    let codes = |second: &str| {
        let text = on_grid("turns straight, right", "S.>.\n#..D") + &on_grid(second, ".<.S\nD..#");
        maze("check - --select duplicate-puzzle --output-format json", text).codes()
    };
    assert_eq!(codes("turns straight, left"), ["duplicate-puzzle"]);
    assert!(codes("turns straight, right").is_empty());
}

#[test]
fn the_server_completes_describes_and_renames_in_a_maze_of_edges() {
    let mut editor = Editor::with(ERRANDS);
    let reply = editor.ask_at("rename", 1, 9, "all");
    assert_eq!(editor.edited(&reply["result"]["changes"][&editor.uri]), ERRANDS.replace("home", "\"all\""));
    assert_eq!(column(&editor.at("completion", 2, 7), "label"), ["home", "park", "shop"]);
    let hover = Editor::with(&on_grid("keys a", "SaAD")).at("hover", 3, 2)["contents"]["value"].to_string();
    assert!(hover.contains("lock"), "{hover}");
}

#[test]
fn a_node_may_have_the_name_of_any_statement() {
    let statements = std::fs::read_to_string(format!("{ROOT}/docs/language.md")).unwrap();
    let first_word = |row: &str| Some(row.strip_prefix("| `")?.split([' ', '`']).next()?.to_owned());
    let is_name = |word: &String| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase());
    let names = Vec::from_iter(statements.lines().filter_map(first_word).filter(is_name));
    assert!(["keys", "portals", "tags", "allow"].iter().all(|name| names.iter().any(|it| it == name)), "{names:?}");
    for link in [" -- ", " -> ", "--", "->"] {
        let puzzle = |name| format!("maze {{\nstart a\ndoor z\na -- {name}\n{name}{link}z\n}}\n");
        let report = maze("solve - --output-format json", String::from_iter(names.iter().map(puzzle))).json();
        assert_eq!(column(&report["puzzles"], "time"), vec!["2"; names.len()], "{link} among {names:?}");
    }
}
