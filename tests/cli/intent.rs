//! What `check` holds a puzzle to, though its author has not spelled it out.

use crate::harness::{column, maze, sample};

fn on_grid(statements: &str, rows: &str) -> String {
    format!("maze {{\n{statements}\ngrid {{\n{}\n}}\n}}\n", rows.replace('/', "\n"))
}

fn codes(text: &str) -> Vec<String> {
    maze("check - --output-format json", text).codes()
}

#[test]
fn numbers_that_guide_a_route_through_everything_should_leave_one() {
    let vague = "1 . ./. . ./. . 9";
    let tours = ["order\nvisit all", "order\ntime full", "order\ntime 8", "steps", "steps\nmoves king\nvisit all"];
    for rules in tours.map(|rules| format!("numbers {rules}")) {
        assert_eq!(codes(&on_grid(&rules, vague)), ["not-unique"], "{rules}");
        for meant in ["expect yes", "allow not-unique"] {
            assert_eq!(codes(&on_grid(&format!("{rules}\n{meant}"), vague)), [""; 0], "{rules}");
        }
    }
    let others = [("numbers order", vague), ("visit all", "S../.../..D"), ("numbers steps", "1 2 ./. . ./. . 9")];
    others.iter().for_each(|(rules, rows)| assert_eq!(codes(&on_grid(rules, rows)), [""; 0], "{rules}"));
}

#[test]
fn a_tour_that_is_numbered_backwards_is_a_duplicate() {
    let pairs = [
        ("numbers steps\nvisit all", "1 . 3 ./. . . 5", "8 . 6 ./. . . 4", true),
        ("numbers steps\nvisit all", "1 . 3 ./. . . 5", "4 . . ./. 6 . 8", true),
        ("numbers steps\nvisit all", "1 . 3 ./. . . 5", "1 . 3 ./. . 6 .", false),
        ("numbers order\nvisit all", "1 2 . ./4 . . 3", "4 3 . ./1 . . 2", true),
        ("numbers order\nvisit all", "1 2 . ./4 . . 3", "10 20 . ./40 . . 30", true),
        ("numbers order\nvisit all", "1 2 > ./4 . . 3", "4 3 > ./1 . . 2", false),
    ];
    for (rules, one, other, is_duplicate) in pairs {
        let found = codes(&(on_grid(rules, one) + &on_grid(rules, other)));
        assert_eq!(found.contains(&"duplicate-puzzle".into()), is_duplicate, "{other}");
    }
}

#[test]
fn open_floor_is_a_duplicate_however_it_is_turned_or_written() {
    let open = |size: &str, door: &str| format!("maze {{\nsize {size}\nstart (0, 0)\ndoor ({door})\n}}\n");
    let drawn = on_grid("", &format!("S.D{}{}", ".".repeat(27), format!("/{}", ".".repeat(30)).repeat(19)));
    let text = [open("20x30", "0, 2"), open("30x20", "2, 0"), open("30x20", "0, 2"), drawn].concat();
    assert_eq!(column(&maze("check - --output-format json", text).json()["diagnostics"], "line"), ["6", "16"]);
}

#[test]
fn a_route_that_does_not_count_is_an_error() {
    for time in ["", "time shortest", "time full"] {
        let with = |route: &str| codes(&on_grid(&format!("revisit yes\nexpect unique\n{time}\n{route}"), "S.D"));
        assert_eq!(with("route RR"), [""; 0], "{time}");
        for route in ["route RLRR", "path (0, 0), (0, 1), (0, 0), (0, 1), (0, 2)"] {
            assert_eq!(with(route), ["illegal-route"], "{time}");
        }
    }
    assert_eq!(codes(&on_grid("revisit yes\ntime 4\nroute RLRR", "S.D")), [""; 0]);
}

#[test]
fn wrong_turns_are_given_only_where_they_decide_the_grade() {
    let run = maze("solve - --difficulty --output-format json", sample("a", "time 7") + &sample("b", ""));
    let puzzles = &run.json()["puzzles"];
    assert!(puzzles[0]["wrong_turns"].is_u64() && puzzles[1]["wrong_turns"].is_null(), "{puzzles}");
    assert_eq!([column(puzzles, "grade"), column(puzzles, "difficulty")], [["easy"; 2], ["null"; 2]]);
}
