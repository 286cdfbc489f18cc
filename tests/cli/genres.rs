//! Generated puzzles, read from their text and solved by a brute force that shares nothing with the product.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use serde_json::Value;

use crate::harness::{column, maze};

type Cell = (i64, i64);

const SIDES: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const GRADES: [&str; 3] = ["easy", "medium", "hard"];

#[derive(Clone)]
struct Puzzle {
    text: String,
    cells: BTreeMap<Cell, String>,
    thin_walls: BTreeSet<[Cell; 2]>,
}

fn generate(genre: &str, size: &str, grade: &str) -> Vec<Puzzle> {
    let run =
        maze(&format!("generate {genre} --size {size} --difficulty {grade} --number 3 --timeout 120 --seed 1"), "");
    assert_eq!(run.status, 0, "{genre} {grade}: {}", run.err);
    assert_eq!(maze("check -", &run.out).status, 0, "{}", run.out);
    assert_eq!(maze("fmt -", &run.out).out, run.out);
    let listed = maze("list - --output-format json", &run.out).json()["puzzles"].take();
    assert_eq!([column(&listed, "genre"), column(&listed, "grade")], [[genre; 3], [grade; 3]]);
    assert_eq!(BTreeSet::from_iter(column(&listed, "name")).len(), 3);
    run.out.split("\n\n").map(Puzzle::read).collect()
}

impl Puzzle {
    fn read(text: &str) -> Self {
        let rows = text.split("grid {\n").nth(1).unwrap().lines().map(str::trim).take_while(|&row| row != "}");
        let (rows, mut cells, mut thin_walls) = (Vec::from_iter(rows), BTreeMap::new(), BTreeSet::new());
        if rows[0].starts_with('+') {
            let pitch = rows[0][1..].find('+').unwrap() + 1;
            for (row, lines) in (0..).zip(rows[1..].chunks(2)) {
                for (column, left) in (0..).zip((0..lines[0].len() - 1).step_by(pitch)) {
                    cells.insert((row, column), lines[0][left + 1..left + pitch].trim().to_owned());
                    thin_walls
                        .extend((&lines[0][left + pitch..][..1] == "|").then_some([(row, column), (row, column + 1)]));
                    thin_walls
                        .extend((&lines[1][left + 1..][..1] == "-").then_some([(row, column), (row + 1, column)]));
                }
            }
        } else {
            for (row, line) in (0..).zip(rows) {
                let words = line.split(if line.contains(' ') { " " } else { "" }).filter(|word| !word.is_empty());
                cells.extend((0..).zip(words).map(|(column, word)| ((row, column), word.to_owned())));
            }
        }
        cells.retain(|_, cell| cell != "X");
        Self { text: text.into(), cells, thin_walls }
    }

    fn find(&self, wanted: &str) -> Option<Cell> {
        self.cells.iter().find(|(_, cell)| *cell == wanted).map(|(&at, _)| at)
    }

    fn step(&self, from: Cell, (down, right): Cell) -> Option<Cell> {
        let to = (from.0 + down, from.1 + right);
        (self.cells.contains_key(&to) && !self.thin_walls.contains(&[from.min(to), from.max(to)])).then_some(to)
    }

    fn neighbours(&self, from: Cell) -> Vec<Cell> {
        let is_knight = self.text.contains("knight") || self.text.contains("use tour");
        let is_king = self.text.contains("use hidato");
        let offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let is_move = |&(down, right): &Cell| match down * down + right * right {
            5 => is_knight,
            2 => is_king,
            square => square == 1 && !is_knight,
        };
        offsets.filter(is_move).filter_map(|offset| self.step(from, offset)).collect()
    }

    /// Every route that enters no cell twice. A loop comes once each way round.
    fn routes(&self) -> Vec<Vec<Cell>> {
        let says = |words| self.text.contains(words);
        let first =
            self.find("S").or(self.find("1")).or(self.cells.keys().copied().next().filter(|_| says("use loop")));
        let index = |cell: Cell| self.cells.keys().position(|&other| other == cell).unwrap();
        let search = Search {
            near: self.cells.keys().map(|&cell| self.neighbours(cell).into_iter().map(index).collect()).collect(),
            numbers: self.cells.values().map(|cell| cell.parse().ok()).collect(),
            door: self.find("D").map(index),
            counts_steps: ["use numbrix", "use hidato", "use tour"].into_iter().any(says),
            is_loop: says("use loop"),
        };
        let mut found = Vec::new();
        first
            .map_or(0..self.cells.len(), |it| index(it)..index(it) + 1)
            .for_each(|it| search.extend(&mut vec![it], &mut found));
        found.iter().map(|path| path.iter().map(|&it| *self.cells.keys().nth(it).unwrap()).collect()).collect()
    }

    /// How many shortest walks there are, where any cell may be entered again.
    fn shortest_walks(&self) -> u64 {
        let (mut front, mut seen) = (BTreeMap::from([((self.find("S").unwrap(), BTreeSet::new()), 1)]), HashSet::new());
        while !front.is_empty() {
            let at_door = front.iter().filter(|((at, _), _)| self.cells[at] == "D").map(|(_, ways)| ways).sum();
            if at_door > 0 {
                return at_door;
            }
            seen.extend(front.keys().cloned());
            for ((at, keys), ways) in std::mem::take(&mut front) {
                for way in SIDES {
                    let slides = |&from: &Cell| {
                        self.step(from, way).filter(|_| self.text.contains("use ice") && self.cells[&from] != "D")
                    };
                    let Some(to) = std::iter::successors(self.step(at, way), slides).last() else { continue };
                    let (cell, mut keys) = (&self.cells[&to], keys.clone());
                    keys.extend("abcef".contains(cell.as_str()).then(|| cell.to_uppercase()));
                    if (keys.contains(cell) || !"ABCEF".contains(cell.as_str())) && !seen.contains(&(to, keys.clone()))
                    {
                        *front.entry((to, keys)).or_default() += ways;
                    }
                }
            }
        }
        0
    }

    fn without(&self, clue: Cell) -> Self {
        let mut other = self.clone();
        other.cells.insert(clue, ".".into());
        other
    }
}

struct Search {
    near: Vec<Vec<usize>>,
    numbers: Vec<Option<usize>>,
    door: Option<usize>,
    counts_steps: bool,
    is_loop: bool,
}

impl Search {
    /// Whether a route that visits everything has left more cells with no way through than it can end in.
    fn has_dead_end(&self, path: &[usize]) -> bool {
        let mut is_left = vec![true; self.near.len()];
        path.iter().for_each(|&cell| is_left[cell] = false);
        let is_open = |&&cell: &&usize| is_left[cell] || path.last() == Some(&cell) || self.is_loop && cell == path[0];
        let is_shut_in = |&cell: &usize| is_left[cell] && self.near[cell].iter().filter(is_open).count() < 2;
        self.door.is_none() && (0..self.near.len()).filter(is_shut_in).count() > usize::from(!self.is_loop)
    }

    fn extend(&self, path: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        let (at, is_full) = (path[path.len() - 1], path.len() == self.near.len());
        let due = if self.counts_steps { path.len() } else { path.iter().filter_map(|&it| self.numbers[it]).count() };
        let is_due_elsewhere = self.counts_steps && self.numbers.contains(&Some(due));
        if self.numbers[at].map_or(is_due_elsewhere, |number| number != due) {
            return;
        }
        let is_last_of_zip =
            !self.counts_steps && self.numbers[at].is_some() && self.numbers[at] == *self.numbers.iter().max().unwrap();
        if self.door.map_or(is_full, |door| at == door) {
            let ends_well = if self.is_loop {
                self.near[at].contains(&path[0])
            } else {
                self.counts_steps || is_last_of_zip || self.numbers.iter().all(Option::is_none)
            };
            found.extend(ends_well.then(|| path.clone()));
        } else if !is_last_of_zip && !self.has_dead_end(path) {
            for &next in &self.near[at] {
                if !path.contains(&next) {
                    path.push(next);
                    self.extend(path, found);
                    path.pop();
                }
            }
        }
    }
}

fn holds(fact: &Value, route: &[Cell], is_loop: bool) -> bool {
    let places: Vec<Cell> = serde_json::from_value(fact["places"].clone()).unwrap();
    let index = |nth: usize| route.iter().position(|&cell| cell == places[nth]).unwrap();
    let is_so = match fact["fact"].as_str().unwrap() {
        "link" => index(0).abs_diff(index(1)) == 1 || is_loop && index(0).abs_diff(index(1)) == route.len() - 1,
        "end" => [0, route.len() - 1].contains(&index(0)),
        _ => fact["number"] == index(0) + 1,
    };
    fact["holds"] == is_so
}

#[test]
fn each_route_is_the_only_one_and_each_explained_step_is_true_of_it() {
    for (genre, size) in
        [("zip", "5x6"), ("numbrix", "6x6"), ("hidato", "4x5"), ("tour", "5x5"), ("loop", "8x8"), ("fill", "6x6")]
    {
        for grade in GRADES {
            // A smaller fill hardly ever needs a what-if.
            let size = if (genre, grade) == ("fill", "hard") { "8x8" } else { size };
            let mut solutions = BTreeSet::new();
            for puzzle in generate(genre, size, grade) {
                let (routes, is_loop) = (puzzle.routes(), genre == "loop");
                assert_eq!(routes.len(), if is_loop { 2 } else { 1 }, "{}", puzzle.text);
                assert!(solutions.insert(routes[0].clone()));
                let steps =
                    maze("solve - --explain --output-format json", &puzzle.text).json()["puzzles"][0]["steps"].take();
                let mut facts = steps.as_array().unwrap().iter().flat_map(|step| step["facts"].as_array().unwrap());
                assert!(
                    facts.clone().count() > 5 && facts.all(|fact| holds(fact, &routes[0], is_loop)),
                    "{}",
                    puzzle.text
                );
                let names = BTreeSet::from_iter(column(&steps, "name"));
                assert_eq!(
                    names.contains("what if") || names.contains("colour count"),
                    grade == "hard",
                    "{}",
                    puzzle.text
                );
            }
        }
    }
}

#[test]
fn a_number_that_is_taken_away_costs_the_puzzle_its_uniqueness_or_its_grade() {
    for grade in GRADES {
        let text = generate("hidato", "4x5", grade).remove(0).text;
        let (head, rows) = text.split_once("grid").unwrap();
        let numbers = rows.split_whitespace().filter(|word| word.parse::<u8>().is_ok());
        let fewer = numbers
            .map(|number| format!("{head}grid{}\n", rows.replace('\n', " \n").replace(&format!(" {number} "), " . ")));
        let solved =
            maze("solve - --difficulty --count --output-format json", fewer.collect::<String>()).json()["puzzles"]
                .take();
        let results = Vec::from_iter(column(&solved, "count").into_iter().zip(column(&solved, "grade")));
        assert!(results.len() > 2 && !results.contains(&("1".into(), grade.into())), "{text}");
    }
}

#[test]
fn pencil_mazes_have_one_way_at_any_size_and_texture() {
    for (size, grade) in
        [("10x10", "easy"), ("10x12", "medium"), ("10x10", "hard"), ("21x24", "easy"), ("30x30", "medium")]
    {
        generate("pencil", size, grade).iter().for_each(|puzzle| assert_eq!(puzzle.routes().len(), 1));
    }
    let dead_ends = |texture| {
        let puzzle = Puzzle::read(&maze(&format!("generate pencil --size 20 --texture {texture} --seed 1"), "").out);
        puzzle.cells.keys().filter(|&&cell| puzzle.neighbours(cell).len() == 1).count()
    };
    assert!(dead_ends("branching") > dead_ends("winding") * 5 / 4);
}

#[test]
fn dungeons_and_caves_have_one_shortest_walk_and_every_key_is_needed() {
    for grade in GRADES {
        generate("ice", "8x8", grade)
            .iter()
            .for_each(|puzzle| assert_eq!(puzzle.shortest_walks(), 1, "{}", puzzle.text));
        for puzzle in generate("dungeon", "7x7", grade) {
            let keys = Vec::from_iter(["a", "b", "c", "e", "f"].into_iter().filter_map(|key| puzzle.find(key)));
            assert!(puzzle.shortest_walks() == 1 && !keys.is_empty(), "{}", puzzle.text);
            assert!(keys.iter().all(|&key| puzzle.without(key).shortest_walks() == 0), "{}", puzzle.text);
        }
    }
}

#[test]
fn knights_have_one_best_placement() {
    for puzzle in GRADES.into_iter().flat_map(|grade| generate("knights", "4x5", grade)) {
        let mask = |cells: &[Cell]| {
            puzzle.cells.keys().zip(0..).filter(|it| cells.contains(it.0)).map(|it| 1u32 << it.1).sum()
        };
        let attacks: Vec<u32> = puzzle.cells.keys().map(|&cell| mask(&puzzle.neighbours(cell))).collect();
        let given: u32 = mask(&Vec::from_iter(puzzle.cells.keys().copied().filter(|cell| puzzle.cells[cell] == "K")));
        let (all, is_cover, mut counts) =
            ((1u32 << attacks.len()) - 1, puzzle.text.contains("rule cover"), BTreeMap::new());
        for knights in (0..=all).filter(|knights| knights & given == given) {
            let attacked =
                (0..attacks.len()).filter(|it| knights >> it & 1 == 1).fold(0, |so_far, it| so_far | attacks[it]);
            if if is_cover { knights | attacked == all } else { knights & attacked == 0 } {
                *counts.entry(knights.count_ones()).or_insert(0) += 1;
            }
        }
        assert_eq!(if is_cover { counts.values().next() } else { counts.values().last() }, Some(&1), "{}", puzzle.text);
    }
}

#[test]
fn a_mouse_never_wins_by_walking_straight_to_the_hole() {
    let text = maze("generate graph --answer mouse --number 6 --timeout 120 --seed 1", "").out;
    let plies = column(&maze("solve - --output-format json", &text).json()["puzzles"], "plies");
    assert_eq!(plies.len(), 6);
    for (game, plies) in text.split("\n\n").zip(plies) {
        let graph: Vec<Vec<usize>> = serde_json::from_str(&maze("export - --to leetcode913", game).out).unwrap();
        let mut waiting = VecDeque::from([(1, 0)]);
        while let Some((node @ 1.., moves)) = waiting.front().copied() {
            waiting.pop_front();
            waiting.extend(graph[node].iter().map(|&next| (next, moves + 1)));
        }
        assert!(plies.parse::<usize>().unwrap() > 2 * waiting[0].1, "{game}");
    }
}

#[test]
fn large_unique_mazes_are_made_of_rooms() {
    let text = maze("generate maze --unique --size 18x20 --difficulty easy --timeout 120 --seed 1", "").out;
    let solved = maze("solve - --difficulty --count --output-format json", text).json()["puzzles"].take();
    assert_eq!([column(&solved, "count"), column(&solved, "grade")], [["1"], ["easy"]]);
}

#[test]
fn many_solutions_are_not_hard_and_a_large_pencil_maze_is_not_easy() {
    let grade =
        |text: &str| column(&maze("solve - --difficulty --output-format json", text).json()["puzzles"], "grade");
    assert_eq!(grade("maze {\nsize 7x7\nstart (0, 0)\ndoor (6, 6)\ntime full\n}\n"), ["easy"]);
    let lined = Puzzle::read(&maze("generate pencil --size 20 --texture winding --seed 1", "").out);
    let mut blocks = vec![vec!["X"; 41]; 41];
    for (&(row, column), cell) in &lined.cells {
        let open = lined.neighbours((row, column)).into_iter().map(|to| (row + to.0, column + to.1, "."));
        for (row, column, cell) in open.chain([(2 * row, 2 * column, cell.as_str())]) {
            blocks[row as usize + 1][column as usize + 1] = cell;
        }
    }
    let rows = Vec::from_iter(blocks.iter().map(|row| row.concat())).join("\n");
    assert_eq!(grade(&format!("maze {{\ngrid {{\n{rows}\n}}\n}}\n")), ["hard"]);
}

#[test]
fn a_size_that_cannot_work_is_refused_at_once() {
    for (request, cause) in [
        ("tour --size 4", "no knight can tour"),
        ("zip --size 2x9", "from 3 to 100"),
        ("zip --texture winding", "not for `zip`"),
    ] {
        let run = maze(&format!("generate {request}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_long_step_is_not_wrapped_inside_a_position() {
    let steps = maze("solve - --explain", maze("generate slitherlink --size 12 --seed 1", "").out).out;
    let ends_in_a_row = |line: &str| line.rsplit(' ').next().is_some_and(|it| it.starts_with('(') && it.ends_with(','));
    assert!(
        steps.lines().filter(|line| line.chars().count() > 70).count() > 20 && !steps.lines().any(ends_in_a_row),
        "{steps}"
    );
}
