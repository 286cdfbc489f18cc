use std::collections::BTreeMap;
use std::fs;

use crate::harness::{Folder, column, maze, sample};
use crate::watch::Watcher;

fn generated(arguments: &str) -> String {
    let seed = if arguments.contains("--seed") { "" } else { "--seed 1" };
    let run = maze(&format!("generate {arguments} {seed}"), "");
    assert_eq!(run.status, 0, "{arguments}: {}", run.err);
    assert_eq!(maze("check -", &run.out).status, 0, "{}", run.out);
    assert_eq!(maze("fmt -", &run.out).out, run.out);
    run.out
}

fn solved(text: &str, key: &str) -> Vec<String> {
    column(&maze("solve - --difficulty --output-format json", text).json()["puzzles"], key)
}

/// The routes of each time, by trying every one.
fn brute_force(rows: &mut [Vec<u8>], (row, column): (usize, usize), time: usize, counts: &mut BTreeMap<usize, usize>) {
    match rows.get(row).and_then(|cells| cells.get(column)).copied() {
        None | Some(b'X') => {}
        Some(b'D') => *counts.entry(time).or_default() += 1,
        Some(cell) => {
            rows[row][column] = b'X';
            for next in
                [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column), (row, column.wrapping_sub(1))]
            {
                brute_force(rows, next, time + 1, counts);
            }
            rows[row][column] = cell;
        }
    }
}

#[test]
fn unique_mazes_have_one_route_and_other_times_to_mislead() {
    let call = "generate maze --size 6x6 --number 20 --unique --seed 7";
    let text = generated(&call[9..]);
    assert_eq!(Folder::new().command(call).env("RAYON_NUM_THREADS", "5").output().unwrap().stdout, text.as_bytes());
    assert!(maze("check - --select dead-floor,single-corridor --output-format json", &text).codes().is_empty());
    let exported = maze("export - --to hdu1010", &text).out;
    let words: Vec<&str> = exported.split_whitespace().collect();
    assert_eq!(words.len(), 20 * 9 + 3);
    for case in words.chunks_exact(9) {
        let (mut rows, mut counts) =
            (case[3..].iter().map(|row| row.as_bytes().to_vec()).collect::<Vec<_>>(), BTreeMap::new());
        let start = case[3..].concat().find('S').unwrap();
        brute_force(&mut rows, (start / 6, start % 6), 0, &mut counts);
        assert!(counts[&case[2].parse().unwrap()] == 1 && counts.len() > 2, "{case:?}");
    }
}

#[test]
fn each_request_is_met() {
    for reason in ["walled-off", "too-far", "parity", "too-long", "exhausted"] {
        assert_eq!(solved(&generated(&format!("maze --size 6x6 --number 3 --reason {reason}")), "reason"), [reason; 3]);
    }
    for level in ["easy", "medium", "hard"] {
        assert_eq!(solved(&generated(&format!("maze --unique --number 2 --difficulty {level}")), "grade"), [level; 2]);
    }
    assert_eq!(solved(&generated("maze --difficulty hard --number 2"), "grade"), ["hard"; 2]);
    assert_eq!(solved(&generated("graph --size 4 --answer mouse"), "answer"), ["mouse"]);
    for answer in ["mouse", "cat", "draw"] {
        assert_eq!(solved(&generated(&format!("graph --number 3 --answer {answer}")), "answer"), [answer; 3]);
    }
    assert!(
        solved(&generated("board --bits 64 --number 3"), "count")
            .iter()
            .all(|count| count.parse::<u128>().unwrap() >> 64 > 0)
    );
    assert!(solved(&generated("graph --size 14 --plies 28"), "plies")[0].parse::<usize>().unwrap() > 28);
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_relax() {
    let run = maze("generate board --size 4x4 --bits 64 --timeout 0.2", "");
    assert!(run.status == 3 && run.out.is_empty() && run.err.contains("fewer --bits"), "{}", run.err);
    assert_eq!(maze("generate graph --unique", "").status, 2);
}

#[test]
fn the_fixes_for_a_second_route_leave_one() {
    let titles = |statements| {
        column(
            &maze("check - --output-format json", sample("m", statements)).json()["diagnostics"][0]["fixes"],
            "title",
        )
    };
    assert_eq!(
        titles("time 5\nexpect unique")[..2],
        ["Set the time to 7, which has one route", "Add a wall at (1, 1), leaving one route"]
    );
    assert_eq!(titles("time 5\nexpect unique\nroute RDDRR")[0], "Add a wall at (1, 0), leaving only your route");
}

#[test]
fn names_stay_text_in_pictures_and_books() {
    let folder = Folder::new();
    folder.write("a.maze", "graph \"<script>&\" {\n  0 -- 1 -- \"</text><b>\" -- 2\n}\n");
    for name in ["a.svg", "a.html"] {
        assert_eq!(folder.run(&format!("render --solution -o {name}")).status, 0);
        let page = fs::read_to_string(folder.path(name)).unwrap();
        assert!(
            page.contains("&lt;script&gt;&amp;")
                && page.contains("&lt;/text&gt;&lt;b&gt;")
                && !page.contains("<script")
        );
    }
    assert_eq!(folder.write("b.maze", sample("b", "")).run("render -o b.svg").status, 2);
    assert_eq!(folder.write("b.maze", "?").run("render -o b.html").status, 1);
    assert!(!folder.path("b.svg").exists() && !folder.path("b.html").exists());
}

#[test]
fn watch_keeps_a_book_current_without_waking_itself() {
    let folder = Folder::new();
    let watcher = Watcher::start(folder.write("a.maze", sample("first", "")), "--render book.html");
    watcher.solves("first");
    folder.write("a.maze", sample("second", ""));
    assert_eq!(column(&watcher.next()["puzzles"], "name"), ["second"]);
    assert!(fs::read_to_string(folder.path("book.html")).unwrap().contains("1. second"));
}

#[test]
fn a_long_game_can_be_asked_for_on_many_nodes() {
    let run = maze("generate graph --size 900 --plies 10 --seed 1 --timeout 600", "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert!(maze("solve - --output-format json", run.out).json()["puzzles"][0]["plies"].as_u64() > Some(10));
}

#[test]
fn generated_puzzles_keep_to_the_judges_statement() {
    let requests = [
        ("codevs1010", "board --size 16x16 --number 50"),
        ("codevs1010", "board --size 16x16 --answer no --number 2"),
        ("codevs1010", "board --size 4x5 --answer no --number 4"),
        ("codevs1010", "board --size 2x2 --answer no"),
        ("codevs1010", "board --size 2x3 --answer no --number 2"),
        ("codevs1010", "board --size 4x4 --unique"),
        ("leetcode913", "graph --size 3"),
        ("leetcode913", "graph --size 6 --number 40"),
        ("leetcode913", "graph --size 50 --answer draw --number 5"),
        ("leetcode913", "graph --size 12 --plies 12 --number 5"),
        ("hdu1010", "maze --size 2x2 --number 2"),
        ("hdu1010", "maze --size 6x6 --number 30"),
        ("hdu1010", "maze --size 6x6 --answer no --number 30"),
        ("hdu1010", "maze --size 6x6 --reason too-long --number 30"),
        ("hdu1010", "maze --size 3x3 --reason too-far --number 30"),
        ("hdu1010", "maze --size 3x3 --reason walled-off --number 30"),
    ];
    for (format, request) in requests {
        let run = maze(&format!("export - --to {format} -o tests"), generated(request));
        assert!(run.status == 0 && !run.err.contains("judge-limits"), "{request}: {}", run.err);
    }
}
