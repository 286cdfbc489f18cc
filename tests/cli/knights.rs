//! Knight placements, through the commands and the language server.

use serde_json::json;

use crate::harness::{column, maze};
use crate::lsp::Editor;

fn knights(statements: &str, rows: &str) -> String {
    format!("knights {{\n  {statements}\n  grid {{\n    {}\n  }}\n}}\n", rows.replace(' ', "\n    "))
}

#[test]
fn json_gives_the_placement_its_count_or_the_reason() {
    let text = [
        knights("rule apart\nplace most\nknight (0, 0)", "... ..."),
        knights("rule apart", "K.. ..K"),
        knights("rule cover\nplace 3", "... ..."),
        knights("rule cover\nplace 7", "... ..."),
        knights("rule cover\nplace 0", "K.. ..."),
        knights("rule cover\nplace fewest", "XX"),
    ];
    let found = maze("solve - --count --output-format json", text.concat()).json()["puzzles"].take();
    let keys = |place: usize| json!(["kind", "answer", "reason", "count"].map(|key| &found[place][key]));
    assert_eq!(keys(0), json!(["knights", "yes", null, "2"]));
    assert_eq!([&found[0]["knights"][0], &found[0]["knights"][4]], [&json!([0, 0]), &json!(null)]);
    for (place, reason) in (1..).zip(["attacking", "too-few", "too-many", "too-few"]) {
        assert_eq!(keys(place), json!(["knights", "no", reason, "0"]));
    }
    assert_eq!((keys(5), &found[5]["knights"]), (json!(["knights", "yes", null, "1"]), &json!([])));
}

#[test]
fn a_turned_board_is_a_duplicate_however_its_knights_are_given() {
    let codes = |other: String| maze("check - --output-format json", knights("rule cover", "K.X ...") + &other).codes();
    assert_eq!(codes(knights("rule cover\nknight (2, 1)", ".X .. ..")), ["duplicate-puzzle"]);
    assert!(codes(knights("rule apart", "K.X ...")).is_empty());
    assert!(codes(knights("rule cover", "K.. ..X")).is_empty());
}

#[test]
fn fmt_lays_it_out() {
    let run = maze("fmt -", "KNIGHTS {\nRule APART,cover\nplace   Most\ngrid {\nk.x\n}\n}");
    assert_eq!(run.out, knights("rule apart, cover\n  place most", "K.X"));
}

#[test]
fn its_words_are_still_names_for_nodes() {
    let text = "graph {\nhole rule\nmouse place\ncat knights\nknights -- place\nplace -- rule\nrule -- knights\n}\n";
    assert_eq!(column(&maze("solve - --output-format json", text).json()["puzzles"], "answer"), ["mouse"]);
}

#[test]
fn running_out_is_unknown_and_says_what_was_found() {
    let run =
        maze("solve - --timeout 0.5 --output-format json", "knights {\nsize 30x30\nrule cover\nplace fewest\n}\n");
    assert_eq!((run.status, column(&run.json()["puzzles"], "answer")), (3, vec!["unknown".into()]));
    assert!(run.out.contains("the smallest cover found has"), "{}", run.out);
}

#[test]
fn hover_says_who_attacks_a_cell() {
    let mut editor = Editor::with(&knights("rule cover", "K.X ..."));
    let mut hover = |line, column| editor.at("hover", line, column)["contents"]["value"].to_string();
    assert!(hover(4, 6).contains("attacked by the given knight at (0, 0)"));
    assert!(hover(3, 6).contains("a hole") && hover(4, 4).contains("no knight can ever attack it"));
}
