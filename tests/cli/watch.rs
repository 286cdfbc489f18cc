use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::time::Duration;

use crossbeam_channel::Receiver;
use serde_json::{Value, json};

use crate::harness::{Folder, column, open_maze, sample};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Watcher {
    pub child: Child,
    pub reports: Receiver<String>,
    pub notes: Receiver<String>,
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = crossbeam_channel::unbounded();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

impl Watcher {
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.command(&format!("watch --output-format json {arguments}")).spawn().unwrap();
        let (reports, notes) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Self { child, reports, notes }
    }

    pub fn next(&self) -> Value {
        serde_json::from_str(&self.reports.recv_timeout(PATIENCE).expect("a report")).unwrap()
    }

    pub fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next()).find(holds).unwrap()
    }

    pub fn solves(&self, name: &str) -> Value {
        self.until(|report| column(&report["puzzles"], "name").iter().any(|solved| solved == name))
    }

    pub fn says(&self, words: &str) {
        while !self.notes.recv_timeout(PATIENCE).expect("a note").contains(words) {}
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn every_way_of_saving_is_seen() {
    for arguments in [".", "a.maze", ". --poll"] {
        let folder = Folder::new();
        let path = folder.write("a.maze", sample("first", "")).path("a.maze");
        let watcher = Watcher::start(&folder, arguments);
        watcher.solves("first");

        folder.write("a.maze", sample("in-place", ""));
        watcher.solves("in-place");

        fs::rename(folder.write("a.tmp", sample("renamed", "")).path("a.tmp"), &path).unwrap();
        watcher.solves("renamed");

        fs::rename(&path, folder.path("a.maze~")).unwrap();
        folder.write("a.maze", sample("backed-up", "").replace("S.X", "S?X"));
        assert_eq!(column(&watcher.solves("backed-up")["diagnostics"], "code"), ["unknown-cell"]);

        fs::remove_file(&path).unwrap();
        watcher.until(|report| report["removed"] == json!(["a.maze"]));
        folder.write("a.maze", sample("back", ""));
        watcher.solves("back");
    }
}

#[test]
fn a_save_that_changes_nothing_says_nothing() {
    let folder = Folder::new();
    let watcher = Watcher::start(folder.write("a.maze", sample("a", "")), ".");
    watcher.solves("a");
    folder.write("a.maze", sample("a", "")).write("notes.txt", "").write("b.maze", sample("b", ""));
    assert_eq!(watcher.next()["files"], json!(["b.maze"]));
}

#[test]
fn it_waits_for_a_path_that_is_not_there_yet() {
    let folder = Folder::new();
    let watcher = Watcher::start(&folder, "deep/down/a.maze");
    watcher.says("waiting for deep/down/a.maze");
    folder.write("deep/down/a.maze", sample("arrived", ""));
    watcher.solves("arrived");
}

#[test]
fn a_slow_puzzle_delays_no_other_file_and_gives_way_to_a_newer_save() {
    let folder = Folder::new();
    let slow: String = (30..38).map(|side| open_maze(side, "expect 2 routes")).collect();
    let watcher = Watcher::start(folder.write("a.maze", slow).write("b.maze", sample("quick", "")), ". --timeout 3600");
    watcher.solves("quick");
    folder.write("a.maze", sample("replaced", ""));
    watcher.solves("replaced");
}
