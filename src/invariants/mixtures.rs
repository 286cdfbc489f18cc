//! Random mixtures of the rules, as text: it means what was written, however it is turned, and its fixes do what they say.

use serde_json::Value;

use crate::analysis::Analysis;
use crate::api::{Options, solve};
use crate::diagnostic::{self, Code};
use crate::model::{Cell, End, Graph, Grid, Ground, Moves, Numbers, Place, Pos, Revisit, Rules, Start, Turn};
use crate::solve::mixtures::{Oracle, rules};
use crate::source::Source;

/// So many quarter turns clockwise, after a mirror from 4 on.
#[derive(Clone, Copy)]
struct View(u64);

impl View {
    fn is_mirrored(self) -> bool {
        self.0 >= 4
    }

    fn rows(self, grid: &Grid) -> Vec<Vec<Place>> {
        let places = Vec::from_iter(0..grid.area());
        let mut rows: Vec<Vec<Place>> = places.chunks(grid.width()).map(Vec::from).collect();
        rows.iter_mut().filter(|_| self.is_mirrored()).for_each(|row| row.reverse());
        (0..self.0 % 4).fold(rows, |rows, _| {
            (0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row[column]).collect()).collect()
        })
    }

    fn cell(self, grid: &Grid, place: Place) -> String {
        const CLOCKWISE: [&str; 4] = ["^", ">", "v", "<"];
        let spelled = grid.spell(place);
        let Some(arrow) = CLOCKWISE.iter().position(|&it| it == spelled) else { return spelled };
        CLOCKWISE[(if self.is_mirrored() { 4 - arrow } else { arrow } + self.0 as usize) % 4].into()
    }

    fn place(self, rules: &Rules, place: Place) -> String {
        let Some(rows) = rules.grid().map(|grid| self.rows(grid)) else { return format!("n{place}") };
        let index = rows.concat().iter().position(|&it| it == place).unwrap();
        Pos::new(index / rows[0].len(), index % rows[0].len()).to_string()
    }

    fn turn(self, turn: Turn) -> &'static str {
        match turn {
            Turn::Left if self.is_mirrored() => "right",
            Turn::Right if self.is_mirrored() => "left",
            _ => turn.word(),
        }
    }

    fn grid(self, grid: &Grid) -> String {
        let rows = self.rows(grid);
        if !grid.has_thin_walls() {
            let row = |row: &Vec<Place>| Vec::from_iter(row.iter().map(|&it| self.cell(grid, it))).join(" ") + "\n";
            return format!("grid {{\n{}}}", String::from_iter(rows.iter().map(row)));
        }
        let is_shut =
            |place: Place, next: Option<&Place>| next.is_none_or(|&it| grid.parts(grid.pos(place), grid.pos(it)));
        let mut text = format!("grid {{\n+{}\n", "---+".repeat(rows[0].len()));
        for (index, row) in rows.iter().enumerate() {
            let (mut cells, mut posts) = (String::from("|"), String::from("+"));
            for (column, &place) in row.iter().enumerate() {
                cells += &format!(
                    " {} {}",
                    self.cell(grid, place),
                    if is_shut(place, row.get(column + 1)) { '|' } else { ' ' }
                );
                posts += if is_shut(place, rows.get(index + 1).map(|below| &below[column])) { "---+" } else { "   +" };
            }
            text += &format!("{cells}\n{posts}\n");
        }
        text + "}"
    }

    /// A graph has no turns, so its edges come in another order.
    fn edges(self, graph: &Graph) -> String {
        let lines = graph.edges().iter().map(|edge| {
            format!("n{} {} n{} : {}\n", edge.from, if edge.is_one_way { "->" } else { "--" }, edge.to, edge.seconds)
        });
        let mut lines = Vec::from_iter(lines);
        lines.rotate_left(self.0 as usize % graph.edges().len());
        format!("{}node {}", lines.concat(), graph.names().join(", "))
    }
}

fn written(rules: &Rules, view: View, claims: &str) -> String {
    let mut lines = vec![claims.to_string()];
    let mut say = |is_so: bool, line: &str| lines.extend(is_so.then(|| line.to_string()));
    match rules.start {
        Start::At(start) => say(rules.cell(start) != Cell::Start, &format!("start {}", view.place(rules, start))),
        Start::Anywhere => say(true, "start anywhere"),
    }
    for &door in rules.doors() {
        say(rules.cell(door) != Cell::Door, &format!("door {}", view.place(rules, door)));
    }
    rules.visit.places.iter().for_each(|&place| say(true, &format!("visit {}", view.place(rules, place))));
    say(rules.end == End::Anywhere, "end anywhere");
    say(rules.end == End::Start, "end start");
    say(rules.visit.all, "visit all");
    say(rules.visit.keys, "visit keys");
    say(rules.visit.edges, "visit edges");
    say(rules.revisit != Revisit::Nothing, "revisit yes");
    say(rules.revisit == Revisit::Places, "retrace no");
    say(rules.moves == Moves::Slides, "moves slide");
    if let Moves::Leaps(offsets) = &rules.moves {
        let shapes =
            offsets.iter().filter(|(down, right)| (0..=*right).contains(down)).map(|shape| format!("{shape:?}"));
        say(true, &format!("moves {}", Vec::from_iter(shapes).join(", ")));
    }
    if let Some(turns) = &rules.turns {
        say(true, &format!("turns {}", Vec::from_iter(turns.iter().map(|&it| view.turn(it))).join(", ")));
    }
    Numbers::ALL.iter().for_each(|&it| say(rules.numbers == Some(it), &format!("numbers {}", it.word())));
    say(rules.has_cell(|cell| cell == Cell::Key), "keys ab");
    say(rules.has_cell(|cell| cell == Cell::Portal), "portals @");
    match &rules.ground {
        Ground::Grid(grid) => say(true, &view.grid(grid)),
        Ground::Graph(graph) => say(true, &view.edges(graph)),
    }
    format!("maze {{\n{}\n}}\n", lines.join("\n"))
}

/// The language has no way to allow no turn at all.
fn writable(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Rules)> {
    seeds.map(|seed| (seed, rules(seed))).filter(|(_, rules)| rules.turns.as_ref().is_none_or(|it| !it.is_empty()))
}

fn answer(text: &str) -> Value {
    serde_json::to_value(solve(text, &Options::default().count(true))).unwrap()["puzzles"][0].take()
}

#[test]
fn text_has_the_oracles_count_however_it_is_turned_and_is_its_own_duplicate() {
    let mut checked = 0;
    for (seed, rules) in writable(0..700) {
        let oracle = Oracle::new(&rules);
        let expected = match rules.revisit {
            Revisit::Anything if !oracle.has_walk() => Some(0),
            Revisit::Anything => oracle.walks_by_time(16).and_then(|counts| counts.into_values().next()),
            _ => oracle.routes_by_time().map(|counts| counts.values().sum()),
        };
        let Some(expected) = expected else { continue };
        let texts = [0, 1 + seed % 7].map(|view| written(&rules, View(view), ""));
        for text in &texts {
            assert_eq!(answer(text)["count"], expected.to_string(), "in\n{text}");
        }
        let forms = texts.each_ref().map(|text| Analysis::new(Source::new(text.as_str())).canonical_forms());
        assert!(forms[0] == forms[1], "these are no duplicates:\n{}{}", texts[0], texts[1]);
        checked += 1;
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn each_fix_of_a_mixture_does_what_it_says() {
    let (mut made_unique, mut opened) = (0, 0);
    for (seed, rules) in writable(1000..1500) {
        let text = written(&rules, View(seed % 8), "expect unique");
        for found in super::solved(Source::new(text.as_str())).diagnostics {
            for fix in &found.fixes {
                let mended = diagnostic::apply(&text, &fix.edits);
                let after = answer(&mended);
                assert_ne!(after["answer"], "invalid", "{:?} breaks\n{text}", fix.title);
                if fix.title.ends_with("one route") || found.code == Code::SpareClue {
                    assert_eq!(after["count"], "1", "{:?} in\n{text}", fix.title);
                    made_unique += 1;
                } else if fix.title.ends_with("leaves a route") {
                    assert_eq!(after["answer"], "yes", "{:?} in\n{text}", fix.title);
                    opened += 1;
                }
            }
        }
    }
    assert!(made_unique > 30 && opened > 30, "{made_unique} and {opened}");
}

#[test]
fn every_mixture_keeps_the_invariants_of_any_file() {
    for (seed, rules) in writable(2000..2200) {
        super::maze_file(
            written(&rules, View(seed % 8), ["", "expect unique", "time 4"][seed as usize % 3]).as_bytes(),
        );
    }
}
