//! Rules about moves: their answers, their mistakes, and what is said where they stop a walker.

use serde_json::json;

use crate::authors::{pointed_at, puzzle, solved};
use crate::harness::{Folder, maze};

const FIRE: &str = "revisit yes\nmark fire F\nlet fires = [c for c in cells if c.fire]\nkeep t = 0\neach move {\nset t = t + 1\n\
    /// Stay ahead of the fire.\nneed t < distance(to, fires)\n}";

fn said(text: &str) -> String {
    maze("check - --output-format json", text).json()["diagnostics"].to_string()
}

#[test]
fn mechanics_give_the_times_that_were_worked_out_for_them() {
    let cart = "revisit yes\nkeep heading = right\neach move {\ncost 1 if direction == heading else 11\nset heading = direction\n}";
    let bombs = |bombs: u8| {
        format!(
            "revisit yes\nmark rock %\nkeep b = {bombs}\neach move {{\nset b = b - 1 if to.rock else b\nneed b >= 0\n}}"
        )
    };
    let lent = "revisit yes\nend anywhere\nmark box $\nmark goal o\nkeep boxes = [c for c in cells if c.box]\nlet has(s, c) = c in s\n\
        each move {\nset boxes = boxes - [to] + [to.next(direction)] if has(boxes, to) else boxes\n}\nrequire all(c.goal for c in boxes)";
    // The two counts are written alike, but are of different cells.
    let alike = "revisit yes\nmark white o\neach move {\nneed count(c.white for c in from.neighbours) == 0\n\
        cost (10 if to.row == 0 else 1) + 50 - 50 * min(1, max(count(d.white for c in from.neighbours) for d in cells))\n}";
    let cases = [
        (lent, "...\no$.\nS..", json!(["yes", 4, "1"])),
        (alike, "S...D\n.....\nXXXXX\n..o..", json!(["yes", 15, "1"])),
        (FIRE, "S..D\n.XX.\n.XX.\n.XX.\n..F.", json!(["yes", 3, "1"])),
        (cart, "S..\n...\n..D", json!(["yes", 14, "1"])),
        (&bombs(0), "S%%D\n.%..\n....", json!(["yes", 7, "2"])),
        (&bombs(1), "S%%D\n.%..\n....", json!(["yes", 5, "1"])),
        (&bombs(2), "S%%D\n.%..\n....", json!(["yes", 3, "1"])),
        ("use sokoban", "S $ . o", json!(["yes", 2, "1"])),
        ("use sokoban", "S $ $ o o", json!(["no", null, "0"])),
        ("revisit yes\nwait yes\ntime 3", "S.D", json!(["yes", 3, "2"])),
        ("revisit yes\nwait yes\nend start", "S.", json!(["yes", 2, "1"])),
        ("revisit yes\neach move {\ncost 1 if to.door else 0\n}", "S.D", json!(["yes", 1, null])),
        ("start anywhere\nend anywhere\nvisit all\nkeep n = 0", "...", json!(["yes", 2, "2"])),
        // A wait is another route than a step through a portal that ends where it began.
        (
            "revisit yes\nwait yes\nportals &\ntime 3\neach move {\nneed to.column > 0\n}",
            "S&&D",
            json!(["yes", 3, "2"]),
        ),
        // A king's step to the side has a direction, and a listed shape has none.
        ("moves king\neach move {\nneed direction == right\n}", "S.D", json!(["yes", 2, "1"])),
        ("moves (0, 1), (1, 1)\neach move {\nneed direction == right\n}", "S.D", json!(["no", null, "0"])),
    ];
    for (statements, rows, wanted) in cases {
        let found = solved(&puzzle(statements, rows));
        assert_eq!(json!([found["answer"], found["time"], found["count"]]), wanted, "{statements}");
    }
}

#[test]
fn a_fault_is_an_error_only_if_a_move_meets_it_before_the_answer() {
    let answer = |limit: u8| {
        let lines = format!("revisit yes\nkeep n = {limit}\neach move {{\nset n = n - 1\nneed 6 / n >= 0\n}}");
        solved(&puzzle(&lines, "S..D"))["answer"].take()
    };
    assert_eq!([answer(3), answer(4)], ["invalid", "yes"]);
}

#[test]
fn a_mistake_about_moves_gets_one_diagnostic_on_its_own_text() {
    let mistakes = [
        ("need n > 0", "misplaced-statement", "need"),
        ("each move {\n  require n > 0\n}", "misplaced-statement", "require"),
        ("each move {\nrequire n > 0\n}", "misplaced-statement", "require"),
        ("each move: need true", "syntax", ": need true"),
        ("each move {\nn = 2\n}", "syntax", "n"),
        ("each move {\nset n -= 1\n}", "syntax", "-="),
        ("each move { need true }", "syntax", "{ need true }"),
        ("each move {\nneed true", "syntax", "grid"),
        ("each move {\nset m = 1\n}", "unknown-name", "m"),
        ("each move {\nset n = true\n}", "wrong-type", "true"),
        ("each move {\nneed to.visited\n}", "bad-rule", "visited"),
        ("each move {\nneed here.door\n}", "bad-rule", "here"),
        ("each move {\ncost -1\n}", "bad-rule", "cost -1"),
        ("require to.door", "bad-rule", "to"),
        ("require 4 / n == 1", "bad-rule", "n"),
        ("keep a = b\nkeep b = 0", "bad-definition", "b"),
        ("mark box $\nshow n as box", "wrong-type", "n"),
        ("wait yes", "conflicting-rules", "wait yes"),
        ("route W", "illegal-route", "W"),
    ];
    for (statements, code, text) in mistakes {
        let found = pointed_at(&puzzle(&format!("keep n = 4\n{statements}"), "S.D"), "");
        assert_eq!(found, [(code.into(), text.into())], "{statements}");
    }
}

#[test]
fn a_refusal_has_the_words_of_its_line_and_the_values_then() {
    let text = puzzle(&format!("{FIRE}\nroute RRR"), "S...F\nXXX.D");
    assert_eq!(pointed_at(&text, ""), [("illegal-route".into(), "R".into()), ("unreachable-door".into(), "D".into())]);
    let said = said(&text);
    for part in [
        "move 2 is refused",
        "Stay ahead of the fire. Here `to` is (0, 2) and `t` is 2.",
        "this always stops the walker",
        "4 moves short",
    ] {
        assert!(said.contains(part), "{part} in {said}");
    }
    let locked =
        puzzle("revisit yes\nkeys a\nkeep fuel = 3\neach move {\nneed fuel > 0\nset fuel = fuel - 1\n}", "a..SAD");
    assert!(self::said(&locked).contains("this always stops the walker: `need fuel > 0`"));
    assert_eq!(pointed_at(&puzzle("use sokoban", "$ . .\nS $ o\n. . o"), ""), [("unsolvable".into(), "$".into())]);
}

#[test]
fn moves_that_cost_nothing_can_make_routes_endless() {
    for claim in ["expect unique", "expect 2 routes"] {
        let text = puzzle(&format!("revisit yes\n{claim}\neach move {{\ncost 0\n}}"), "S.D");
        assert_eq!(pointed_at(&text, "")[0].0, "unmet-expectation", "{claim}");
    }
}

#[test]
fn the_lines_of_each_move_are_indented_and_an_insertion_stays_out_of_them() {
    let formatted = maze("fmt -", puzzle("keep n=0\nEACH  MOVE{\n// Why.\nset n=(n\n+1)\n}", "S.D")).out;
    assert!(
        formatted.contains("  keep n = 0\n  each move {\n    // Why.\n    set n = (n\n      + 1)\n  }\n"),
        "{formatted}"
    );
    let text = puzzle("use theseus\nmark pit p\neach move {\nneed not to.pit\n}", "S . D\nX X X\nM . p");
    let fixed = maze("check - --output-format json", text.replace("use theseus", "use theseus\nroute WRR")).json();
    assert_eq!(fixed["diagnostics"][0]["fixes"][0]["title"], "Insert `time 3`", "{fixed}");
    assert_eq!(fixed["diagnostics"][0]["fixes"][0]["edits"][0]["line"], 7, "{fixed}");
}

#[test]
fn readers_are_not_shown_the_bookkeeping_of_moves_that_have_words() {
    let printed = |rules: &str| {
        let folder = Folder::new();
        folder.write("a.maze", puzzle(rules, "S . D\nX X X\nF . .")).run("render a.maze -o a.svg");
        std::fs::read_to_string(folder.path("a.svg")).unwrap()
    };
    let (worded, bare) = (printed(FIRE), printed(&FIRE.replace("///", "//")));
    assert!(worded.contains("ahead") && !worded.contains("`set"), "{worded}");
    assert!(bare.contains("`set") && bare.contains("`need"), "{bare}");
}
