//! `generate` gives new puzzles: on each run, and to the collection that it adds them to.

use std::collections::HashSet;
use std::fs;

use crate::harness::{Folder, column, maze, sample};

#[test]
fn each_run_has_a_fresh_seed_that_repeats_it() {
    let [one, other] = [(); 2].map(|()| maze("generate pencil", ""));
    assert_ne!(one.out, other.out);
    let again = maze(&format!("generate pencil {}", one.err.split('`').nth(1).unwrap()), "");
    assert_eq!((again.out, again.err.as_str()), (one.out, ""));
}

#[test]
fn added_puzzles_are_named_formatted_and_new_to_the_collection() {
    for request in ["zip --size 4x4", "board --size 6x6", "maze --size 4x4", "graph --size 6"] {
        let folder = Folder::new();
        let old = format!("\u{FEFF}{}", sample("mine", "time 5").trim_end()).replace('\n', "\r\n");
        folder.write("maze.toml", "").write("one/a.maze", &old);
        for file in ["one/a.maze", "two/b.maze", "one/a.maze"] {
            let run = folder.run(&format!("generate {request} --seed 1 --number 2 -o {file}"));
            assert_eq!((run.status, run.out.as_str()), (0, ""), "{}", run.err);
        }
        assert!(fs::read_to_string(folder.path("one/a.maze")).unwrap().starts_with(&old));
        assert_eq!([folder.run("check").status, folder.run("fmt --check").status], [0, 0], "{request}");
        let names = column(&folder.run("list --output-format json").json()["puzzles"], "name");
        assert_eq!(HashSet::<&String>::from_iter(names.iter().filter(|name| name.contains(' '))).len(), 6);
    }
}

#[test]
fn runs_that_add_to_one_file_at_once_lose_nothing() {
    let folder = Folder::new();
    let children = [(); 4].map(|()| folder.command("generate pencil --size 5 --seed 1 -o a.maze").spawn().unwrap());
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    let run = folder.run("check --output-format json");
    assert_eq!((run.status, column(&run.json()["puzzles"], "name").len()), (0, 4));
}

#[test]
fn nothing_is_added_to_a_file_that_would_swallow_it() {
    let (folder, text) = (Folder::new(), "maze {\n  grid {\n    S.D\n");
    assert_eq!(folder.write("a.maze", text).run("generate pencil -o a.maze").status, 1);
    assert_eq!(fs::read_to_string(folder.path("a.maze")).unwrap(), text);
}

#[test]
fn two_seeds_share_hardly_any_puzzles_of_a_small_genre() {
    for request in ["loop --difficulty easy", "knights --difficulty medium", "tour --difficulty medium"] {
        let batches =
            [1, 2].map(|seed| maze(&format!("generate {request} --number 30 --seed {seed} --timeout 600"), ""));
        let text = batches.map(|batch| batch.out).concat();
        let run = maze("check - --select duplicate-puzzle --output-format json", text);
        assert!(
            column(&run.json()["puzzles"], "name").len() == 60 && run.codes().len() <= 2,
            "{request}: {:?}",
            run.codes()
        );
    }
}
