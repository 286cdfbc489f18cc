//! Each reader takes what is at a limit, and refuses what is past it with one diagnostic.

use std::fs::File;
use std::io::Write;

use crate::harness::{Folder, column, maze, sample};

const MOST_BYTES: usize = 64 << 20;
const READERS: [&str; 6] = ["solve", "check", "fmt --check", "judge hdu1010", "import", "export --to hdu1010"];

/// The line of each `too-large`, if that is all that is wrong.
fn refused_at(text: &str) -> Vec<String> {
    let run = maze("check - --select duplicate-name --timeout 0.01 --output-format json", text);
    assert!(run.codes().iter().all(|code| code == "too-large"), "{:?}", run.codes());
    column(&run.json()["diagnostics"], "line")
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let folder = Folder::new();
    File::create(folder.path("vast.maze")).unwrap().set_len(100 * MOST_BYTES as u64).unwrap();
    for reader in READERS {
        let run = folder.run(&format!("{reader} vast.maze"));
        assert!(run.status == 1 && (run.out + &run.err).contains("larger than 64 MiB"), "{reader}");
    }
}

#[test]
fn a_stream_that_never_ends_is_cut_off() {
    let chunk = "// more\n".repeat(1 << 17);
    for reader in READERS {
        let folder = Folder::new();
        let mut child = folder.command(&format!("{reader} -")).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let taken = std::iter::repeat_with(|| input.write_all(chunk.as_bytes())).take_while(Result::is_ok).count();
        let output = child.wait_with_output().unwrap();
        assert!(taken * chunk.len() <= MOST_BYTES + chunk.len() && output.status.code() == Some(1), "{reader}");
        assert!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("larger than 64 MiB"));
    }
}

#[test]
fn a_grid_has_at_most_4096_cells_a_side() {
    let grid =
        |side: usize, gap: &str| format!("maze {{\ngrid {{\nS{}{gap}D\n}}\n}}\n", format!("{gap}.").repeat(side - 2));
    let board = |side: usize| format!("board {{\ngoal (1, {})\n}}\n", side - 1);
    assert_eq!(refused_at(&(grid(4096, "") + &grid(4096, "\n") + &board(4096))), [""; 0]);
    assert_eq!([grid(4097, ""), grid(9000, "\n"), board(4097)].map(|text| refused_at(&text)), [["3"], ["4099"], ["2"]]);
    for (reader, text) in [
        ("judge hdu1010", "4097 2 1\n".into()),
        ("judge codevs1010", "4096 2 1 1\n".into()),
        ("import", format!("S{}D\n", "#".repeat(4095))),
        ("import", format!("S\n{}D\n", "#\n".repeat(4095))),
    ] {
        let run = maze(reader, text);
        assert!(run.status == 1 && run.out.is_empty() && run.err.starts_with("too-large"), "{reader}: {}", run.err);
    }
}

#[test]
fn a_graph_has_at_most_5000_nodes() {
    let star = |nodes: usize| (1..nodes).map(|node| format!("0 -- {node}\n")).collect::<String>();
    let graph = |edges: String| format!("graph {{\n{edges}hole 0\nmouse 1\ncat 2\n}}\n");
    assert_eq!(refused_at(&graph(star(5000) + &star(5000))), [""; 0]);
    assert_eq!(refused_at(&graph(star(9000))), ["5001"]);
    let run = maze("solve - --output-format json", graph(star(5001)) + &sample("next", ""));
    assert_eq!(column(&run.json()["puzzles"], "answer"), ["invalid", "yes"]);
    let run = maze("fmt -", graph(star(5001)));
    assert_eq!((run.status, run.out), (1, graph(star(5001))));
    assert!(maze("judge leetcode913", format!("[{}]", "[],".repeat(5001))).err.contains("more than 5,000 nodes"));
}

#[test]
fn a_graph_has_at_most_a_million_edges() {
    let far: Vec<String> = (1000..2000).map(|node| node.to_string()).collect();
    let edges: String = (0..1000).map(|node| format!("{node} -- {}\n", far.join(","))).collect();
    assert_eq!(refused_at(&format!("graph {{\n{edges}1000 -- 0\n0 -- 1\n}}\n")), ["1003"]);
}

#[test]
fn each_way_to_be_vast_ends_as_an_answer_or_as_unknown() {
    const LONGEST: i64 = i64::MAX;
    let letters = "abcdefghijklmnopqrstuvwxyz";
    let cells = format!(".{letters}{}{}{}", "*....".repeat(60), letters.to_uppercase(), ".".repeat(47));
    let rows = Vec::from_iter((0..20).map(|row| &cells[20 * row..][..20])).join("\n");
    let weights = Vec::from_iter((0..12).map(|row| format!("{} ", 1_000_000_000 - 7 * row).repeat(12))).join("\n");
    let mazes = [
        "size 4096x4096\ndoor (4095, 4094)\nmoves (1, 2), (3, 7)\ntime longest".into(),
        "size 4096x4096\nend start\nmoves knight\nvisit all".into(),
        format!("revisit yes\nkeys {letters}\ndoor (19, 19)\ngrid {{\n{rows}\n}}"),
        format!("size 30x30\ndoor (29, 28)\nrevisit yes\ntime {LONGEST}"),
        format!("numbers seconds\ndoor (11, 11)\nrevisit yes\ntime {LONGEST}\ngrid {{\n{weights}\n}}"),
    ];
    for statements in mazes {
        let flags = "--count --explain --timeout 0.2 --memory 64M --output-format json";
        let run = maze(&format!("solve - {flags}"), format!("maze {{\nstart (0, 0)\n{statements}\n}}\n"));
        let is_sound = run.codes().iter().all(|code| code == "undecided" || code == "unsolvable");
        assert!([0, 3].contains(&run.status) && is_sound, "{statements}: {:?}", run.codes());
    }
}

/// Each has two million bytes of cells.
fn vast_puzzles(count: usize) -> String {
    (1..=count).map(|door| format!("maze {{\nsize 1000x1000\nstart (0, 0)\ndoor (0, {door})\n}}\n")).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn the_puzzles_of_a_short_text_are_not_all_held_at_once() {
    let folder = Folder::new();
    let watcher = crate::watch::Watcher::start(folder.write("a.maze", vast_puzzles(100)), "--memory 1M");
    assert_eq!(column(&watcher.solves("maze-100")["puzzles"], "answer"), ["unknown"; 100]);
    let status = std::fs::read_to_string(format!("/proc/{}/status", watcher.child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<usize>().unwrap() < 100_000, "{peak} kB");
}

#[test]
fn answers_cases_and_pictures_count_against_the_memory_allowed() {
    let boards = "board {\ngoal (0, 4000)\n}\n".repeat(40);
    let answers = |flags: &str| {
        column(&maze(&format!("solve - --output-format json {flags}"), &boards).json()["puzzles"], "answer")
    };
    assert_eq!(answers(""), ["yes"; 40]);
    assert!(["yes", "unknown"].iter().all(|&answer| answers("--memory 1M").contains(&answer.into())));
    let run = maze("export - --to hdu1010 --memory 8M", vast_puzzles(4).replace("size", "time 5\nsize"));
    assert_eq!((run.status, run.out.as_str()), (3, ""), "{}", run.err);
    let run = maze("render - --draft -o a.html --memory 1M", vast_puzzles(1));
    assert!(run.status == 2 && run.err.contains("too large to draw in the memory allowed"), "{}", run.err);
}

#[test]
fn the_server_keeps_to_the_memory_allowed() {
    let initialize = serde_json::json!({"capabilities": {}});
    let mut editor = crate::lsp::Editor::launch("untitled:1", initialize, |it| _ = it.args(["--memory", "1M"]));
    editor.retype(&vast_puzzles(1));
    assert!(editor.diagnostics(&["undecided"]).to_string().contains("memory"));
}
