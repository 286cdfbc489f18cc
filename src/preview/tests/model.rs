//! Random gestures, saves, renames and undos, held against a model of what the author sees.

use std::collections::HashMap;
use std::sync::Arc;

use crossbeam_channel::select;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::analysis::Analysis;
use crate::budget::{Budget, MemoryPool};
use crate::diagnostic::apply;
use crate::kinds::{self, Asks};
use crate::preview::{Command, Host, Preview, Snapshot};
use crate::source::Source;

type Cells = Vec<Vec<char>>;

const BRUSHES: [(&str, char); 3] = [("floor", '.'), ("wall", 'X'), ("star", '*')];
const MOST_SIDE: usize = 3;

#[derive(Clone)]
struct Puzzle {
    id: usize,
    /// No two puzzles of a file have the same, and a copy keeps it.
    note: usize,
    name: Option<String>,
    comments: usize,
    cells: Cells,
    /// What it last was, other than what it is.
    cells_before: Option<Cells>,
    /// For each edit by the page, the text that it left and the cells before it.
    edits: Vec<(String, Cells)>,
}

impl Puzzle {
    fn text(&self) -> String {
        let name = self.name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
        let rows: String = self.cells.iter().map(|row| format!("    {}\n", String::from_iter(row))).collect();
        format!(
            "maze {name}{{\n  note \"{}\"\n  start anywhere\n  end anywhere\n  grid {{\n{rows}  }}\n}}\n",
            self.note
        )
    }

    fn redraw(&mut self, cells: Cells) {
        if cells != self.cells {
            self.cells_before = Some(std::mem::replace(&mut self.cells, cells));
        }
    }

    /// In digits, from a solve of this puzzle alone.
    fn count(&self, cells: &Cells) -> String {
        let Snapshot { analysis, answers, .. } = snapshot("", Self { cells: cells.clone(), ..self.clone() }.text());
        analysis.puzzle(0).unwrap().count(answers[0].as_ref().unwrap()).unwrap().to_string()
    }
}

#[derive(Clone)]
struct File {
    name: String,
    /// It changes with the text or the name, and no two are alike.
    revision: usize,
    puzzles: Vec<Puzzle>,
}

impl File {
    fn text(&self) -> String {
        self.puzzles.iter().map(|puzzle| "// A comment.\n".repeat(puzzle.comments) + &puzzle.text()).collect()
    }
}

fn snapshot(file: &str, text: String) -> Snapshot {
    let analysis = Arc::new(Analysis::new(Source::new(text)));
    let asks = Asks { count: true, ..Asks::default() };
    let solve = |place| Some(kinds::solve(analysis.puzzle(place)?.as_ref(), asks, &Budget::unlimited()).into());
    let answers = (0..analysis.puzzles.len()).map(solve).collect();
    Snapshot { file: file.into(), name: file.into(), analysis, answers, settings: Arc::default(), duplicates: None }
}

#[derive(Default)]
struct Tab {
    choice: Value,
    followed: Option<u64>,
    /// The last view's target, with the puzzle and the revision that it stood for.
    seen: (Value, usize, usize),
    /// The puzzle that its next view must be of, if that still exists.
    expected: Option<usize>,
}

struct World {
    random: Rng,
    preview: Preview,
    files: Vec<File>,
    tabs: [Tab; 2],
    /// The preview's number for each puzzle.
    numbers: HashMap<usize, u64>,
    last_id: usize,
    /// How many edits were made, undone and refused as outdated, and how many earlier counts were shown.
    tally: [usize; 4],
}

impl World {
    fn new(seed: u64) -> Self {
        let (random, preview) = (Rng::with_seed(seed), Preview::start(Host::Watcher, MemoryPool::default()));
        let tabs = [Tab { followed: Some(0), ..Tab::default() }, Tab::default()];
        let mut world =
            Self { random, preview, files: Vec::new(), tabs, numbers: HashMap::new(), last_id: 0, tally: [0; 4] };
        for name in ["a", "b"] {
            let file = File { name: name.into(), revision: world.id(), puzzles: vec![world.puzzle(), world.puzzle()] };
            world.files.push(file);
        }
        world.preview.update(world.files.iter().map(|file| snapshot(&file.name, file.text())).collect(), Vec::new());
        (0..2).for_each(|tab| world.look(tab));
        world
    }

    fn id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    fn puzzle(&mut self) -> Puzzle {
        let (id, cells) = (self.id(), vec![vec!['.'; self.random.usize(1..=MOST_SIDE)]; 2]);
        let name = self.random.bool().then(|| format!("p{id}"));
        Puzzle { id, note: id, name, comments: 0, cells, cells_before: None, edits: Vec::new() }
    }

    fn find(&self, id: usize) -> Option<[usize; 2]> {
        let within = |(nth, file): (usize, &File)| Some([nth, file.puzzles.iter().position(|it| it.id == id)?]);
        self.files.iter().enumerate().find_map(within)
    }

    fn publish(&mut self, file: usize, gone: Vec<String>) {
        self.files[file].revision = self.id();
        self.preview.update(vec![snapshot(&self.files[file].name, self.files[file].text())], gone);
    }

    /// It is the host too. `edited` is the one file that may be edited, to the text that the model has for it.
    fn ask(&mut self, message: Value, edited: Option<usize>) -> Value {
        let (sender, replies) = crossbeam_channel::bounded(1);
        self.preview.ask(message, Box::new(move |reply| sender.send(reply).unwrap()));
        loop {
            select! {
                recv(replies) -> reply => return reply.unwrap(),
                recv(self.preview.commands) -> command => {
                    let Ok(Command::Edit { file, analysis, edits }) = command else { panic!("only edits are asked for") };
                    let nth = edited.expect("no edit is made");
                    let wanted = (self.files[nth].name.clone(), self.files[nth].text());
                    assert_eq!((file, apply(analysis.source.text(), &edits)), wanted);
                    self.publish(nth, Vec::new());
                }
            }
        }
    }

    /// Each view is wholly of one puzzle as it is now, and that is the puzzle which the author would expect.
    fn look(&mut self, tab: usize) {
        let Tab { choice, followed, .. } = &self.tabs[tab];
        let wish = json!({ "ask": "view", "tab": tab, "look": "solution", "choice": choice, "followed": followed });
        let reply = self.ask(wish, None);
        let (view, target) = (&reply["view"], &reply["view"]["target"]);
        let file = self.files.iter().find(|file| target["file"] == file.name).expect("the file exists");
        let (puzzle, number) =
            (&file.puzzles[view["place"].as_u64().unwrap() as usize], target["puzzle"].as_u64().unwrap());
        if let Some(expected) = self.tabs[tab].expected.filter(|&id| self.find(id).is_some()) {
            assert_eq!(puzzle.id, expected);
        }
        assert_eq!(*self.numbers.entry(puzzle.id).or_insert(number), number, "a puzzle keeps its number");
        assert_eq!(self.numbers.values().filter(|&&other| other == number).count(), 1, "no other has had it");
        assert_eq!(view["pictures"][0]["grid"]["cells"], json!(puzzle.cells.concat()));
        assert_eq!(view["source"]["lines"], json!(Vec::from_iter(puzzle.text().lines())));
        assert_eq!(view["count"].as_str().unwrap().split(' ').next().unwrap(), puzzle.count(&puzzle.cells));
        if let Some(before) = view["countBefore"].as_str() {
            assert_eq!(before, puzzle.count(puzzle.cells_before.as_ref().expect("it has been edited")));
            self.tally[3] += 1;
        }
        assert_eq!(view["canUndo"], puzzle.edits.iter().any(|(left, _)| *left == puzzle.text()));
        self.tabs[tab] = Tab {
            choice: json!({ "file": file.name, "puzzle": number, "place": view["place"] }),
            followed: self.tabs[tab].followed.and(reply["focus"].as_u64()),
            seen: (target.clone(), puzzle.id, file.revision),
            expected: Some(puzzle.id),
        };
    }

    fn choose(&mut self, tab: usize) {
        self.look(tab);
        let file = &self.files[self.random.usize(..self.files.len())];
        let place = self.random.usize(..file.puzzles.len());
        (self.tabs[tab].choice, self.tabs[tab].expected) =
            (json!({ "file": file.name, "place": place }), Some(file.puzzles[place].id));
        self.look(tab);
    }

    /// An action, and the cells that it should leave.
    fn gesture(&mut self, mut cells: Cells) -> (Value, Cells) {
        let (height, width) = (cells.len(), cells[0].len());
        let (row, column, (brush, mark)) =
            (self.random.usize(..height), self.random.usize(..width), BRUSHES[self.random.usize(..BRUSHES.len())]);
        let (is_after, mut tool) = (self.random.usize(..2), brush);
        match self.random.usize(..8) {
            0 if height < MOST_SIDE => {
                tool = ["row-above", "row-below"][is_after];
                cells.insert(row + is_after, vec!['.'; width]);
            }
            1 if width < MOST_SIDE => {
                tool = ["column-left", "column-right"][is_after];
                cells.iter_mut().for_each(|cells| cells.insert(column + is_after, '.'));
            }
            2 if height > 1 => (tool, _) = ("remove-row", cells.remove(row)),
            3 if width > 1 => {
                (tool, ()) = ("remove-column", cells.iter_mut().for_each(|cells| _ = cells.remove(column)))
            }
            _ => cells[row][column] = if cells[row][column] == mark { '.' } else { mark },
        }
        (json!({ "action": "edit", "tool": tool, "spots": [[row, column]] }), cells)
    }

    /// The tab acts on what it last saw, which may be out of date.
    fn act(&mut self, tab: usize, is_undo: bool) {
        let (target, id, revision) = self.tabs[tab].seen.clone();
        let request = |action: Value| json!({ "ask": "act", "target": target, "action": action });
        let undo = json!({ "action": "undo" });
        let Some([file, place]) = self.find(id).filter(|&[file, _]| self.files[file].revision == revision) else {
            let action = if is_undo { undo } else { self.gesture(vec![vec!['.']]).0 };
            assert!(self.ask(request(action), None)["error"].as_str().unwrap().contains("has just changed"));
            return self.tally[2] += 1;
        };
        let before = self.files[file].puzzles[place].cells.clone();
        let (mut action, cells) = self.gesture(before.clone());
        let puzzle = &mut self.files[file].puzzles[place];
        if is_undo {
            let Some(last) = puzzle.edits.iter().rposition(|(left, _)| *left == puzzle.text()) else {
                return assert!(self.ask(request(undo), None)["error"].is_string());
            };
            let (_, cells) = puzzle.edits.drain(last..).next().unwrap();
            puzzle.redraw(cells);
            action = undo;
        } else if cells != before {
            puzzle.redraw(cells);
            puzzle.edits.push((puzzle.text(), before.clone()));
        }
        let is_changed = puzzle.cells != before;
        let reply = self.ask(request(action), Some(file));
        assert!(reply["version"].is_u64() && (reply["version"] != target["version"]) == is_changed, "{reply}");
        self.tally[usize::from(is_undo)] += 1;
    }

    fn save(&mut self) {
        let nth = self.random.usize(..self.files.len());
        let (place, fresh) = (self.random.usize(..self.files[nth].puzzles.len()), self.puzzle());
        let (_, cells) = self.gesture(self.files[nth].puzzles[place].cells.clone());
        let puzzles = &mut self.files[nth].puzzles;
        let texts_before = Vec::from_iter(puzzles.iter().map(Puzzle::text));
        match self.random.usize(..6) {
            0 if puzzles.len() < 4 => puzzles.insert(place, fresh),
            1 if puzzles.len() > 1 => drop(puzzles.remove(place)),
            2 if place > 0 => puzzles.swap(0, place),
            3 => puzzles[place].name = Some(format!("q{}", fresh.id)),
            4 if cells != puzzles[place].cells => puzzles[place].redraw(cells),
            _ => puzzles[place].comments += 1,
        }
        let changed = puzzles.iter().find(|puzzle| !texts_before.contains(&puzzle.text())).map(|puzzle| puzzle.id);
        // A save that changes no puzzle turns the page to its file, but to no other puzzle within it.
        let kept = self.tabs[0].expected.filter(|&id| self.find(id).is_some_and(|[file, _]| file == nth));
        self.tabs[0].expected = changed.or(kept);
        self.publish(nth, Vec::new());
    }

    fn rename_or_copy(&mut self) {
        let ([from, onto], name) = ([(); 2].map(|()| self.random.usize(..self.files.len())), format!("f{}", self.id()));
        if self.files.len() < 3 && self.random.bool() {
            let mut copy = File { name, ..self.files[from].clone() };
            for puzzle in &mut copy.puzzles {
                (puzzle.id, puzzle.cells_before, puzzle.edits) = (self.id(), None, Vec::new());
            }
            self.tabs[0].expected = Some(copy.puzzles[0].id);
            self.files.push(copy);
            return self.publish(self.files.len() - 1, Vec::new());
        }
        let replaced = (self.files[from].text() != self.files[onto].text()).then_some(onto);
        let name = replaced.map_or(name, |onto| self.files[onto].name.clone());
        let gone = std::mem::replace(&mut self.files[from].name, name);
        self.publish(from, vec![gone]);
        replaced.into_iter().for_each(|onto| drop(self.files.remove(onto)));
    }
}

#[test]
fn each_edit_changes_only_its_target_and_each_view_is_of_its_own_puzzle_and_version() {
    let mut tally = [0; 4];
    for seed in 0..24 {
        let mut world = World::new(seed);
        for _ in 0..120 {
            let tab = world.random.usize(..2);
            match world.random.usize(..16) {
                0 => world.choose(tab),
                1 => world.rename_or_copy(),
                2..5 => world.save(),
                5..7 => world.look(tab),
                roll => {
                    if world.random.usize(..4) > 0 {
                        world.look(tab);
                    }
                    world.act(tab, roll < 10);
                }
            }
        }
        tally = std::array::from_fn(|nth| tally[nth] + world.tally[nth]);
    }
    assert!(tally.iter().all(|&times| times > 50), "too little was tried: {tally:?}");
}
