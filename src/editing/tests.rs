use fastrand::Rng;

use super::*;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::diagnostic::apply;
use crate::kinds::{self, Asks};
use crate::model::{Cell, Grid, Pos, Side};
use crate::settings::Settings;
use crate::source::Source;
use crate::syntax::{self, Keyword, Style, Table};

fn analyse(text: &str) -> Analysis {
    Analysis::new(Source::new(text))
}

fn grid_of(text: &str) -> Grid {
    let scene = analyse(text).scene(0, usize::MAX).unwrap_or_else(|| panic!("no picture of\n{text}"));
    scene.grid().unwrap().clone()
}

fn edited(text: &str, change: impl FnOnce(&GridEditor<'_>) -> Outcome) -> String {
    let (analysis, grid) = (analyse(text), grid_of(text));
    let edits =
        change(&GridEditor::new(analysis.site(0), &grid)).unwrap_or_else(|problem| panic!("{problem}:\n{text}"));
    apply(text, &tidied(analysis.site(0), edits))
}

fn graph_edited(text: &str, change: impl FnOnce(kinds::Site<'_>) -> Outcome) -> String {
    apply(text, &change(analyse(text).site(0)).unwrap())
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("//")?.1)).collect()
}

/// A sound maze in any style, with comments, either line ending, and a neighbour that must not change.
fn random_maze(random: &mut Rng) -> String {
    let (height, width) = (random.usize(2..5), random.usize(1..5));
    let marks = [".", ".", ".", ".", "X", "#", "*", "a", "A", "7", "120", ">", "v"];
    let marks = &marks[..random.usize(4..=marks.len())];
    let mut table = Table::floor((height, width));
    table.cells.iter_mut().flatten().for_each(|cell| *cell = marks[random.usize(..marks.len())].into());
    (table.cells[0][0], table.cells[height - 1][width - 1]) = ("S".into(), "D".into());
    table.style = [Style::Plain, Style::Spaced, Style::Lined][random.usize(..3)];
    if table.style == Style::Lined {
        table
            .thin_walls
            .insert(Side { cell: Pos::new(random.usize(..height - 1), random.usize(..width)), is_below: true });
        if random.bool() {
            table.cells.iter_mut().flatten().filter(|cell| *cell == ".").for_each(String::clear);
        }
    }
    let line = |(number, line)| {
        format!("    {line}{}\n", if random.bool() { format!(" // é{number}") } else { String::new() })
    };
    let rows: String = table.lines().into_iter().enumerate().map(line).collect();
    let rules = ["", "  turns straight, left\n", "  visit (1, 0) // here\n", "  knight (-2, 3)\n"][random.usize(..4)];
    let text = format!("maze m {{ // head\n  numbers seconds\n  keys a\n{rules}  grid {{\n{rows}  }}\n}}\n{NEIGHBOUR}");
    if random.bool() { text.replace('\n', "\r\n") } else { text }
}

const NEIGHBOUR: &str = "board   b { // odd\n goal (1,1)\n}\n";

fn assert_rest_is_kept(old: &str, new: &str) {
    assert_eq!(comments(old), comments(new), "{new}");
    assert!(new.replace('\r', "").ends_with(NEIGHBOUR), "{new}");
    assert_eq!(new.matches("\r\n").count(), if old.contains('\r') { new.matches('\n').count() } else { 0 }, "{new:?}");
}

fn spelled(grid: &Grid) -> Vec<String> {
    (0..grid.area()).map(|place| grid.spell(place)).collect()
}

#[test]
fn a_click_changes_that_cell_and_nothing_else() {
    let mut random = Rng::with_seed(17);
    let brushes = [(Cell::Number, "3"), (Cell::Number, "45"), (Cell::Key, "a"), (Cell::Lock, "B"), (Cell::Portal, "@")];
    let plain = [Cell::Floor, Cell::Wall, Cell::Knight, Cell::Star, Cell::Ice, Cell::ArrowLeft];
    let brushes = [&brushes[..], &plain.map(|cell| (cell, ""))].concat();
    for _ in 0..3000 {
        let (text, (cell, value)) = (random_maze(&mut random), brushes[random.usize(..brushes.len())]);
        let before = grid_of(&text);
        let place = random.usize(..before.area());
        let new = edited(&text, |editor| editor.paint(&[before.pos(place)], cell, value));
        let (after, mut wanted) = (grid_of(&new), spelled(&before));
        let mark = if value.is_empty() { cell.symbol().to_string() } else { value.into() };
        let is_listed = text.contains("visit") && before.pos(place) == Pos::new(1, 0);
        if wanted[place] == mark {
            wanted[place] = ".".into();
        } else if !is_listed || cell != Cell::Star {
            wanted[place] = mark;
        }
        assert_eq!(spelled(&after), wanted, "{text}\n{new}");
        assert!(after.thin_walls().eq(before.thin_walls()) && after.width() == before.width(), "{text}\n{new}");
        assert_rest_is_kept(&text, &new);
        // Rows lose the padding that only the cell which has gone needed.
        let widest = |grid: &Grid| spelled(grid).iter().map(String::len).max();
        if value.is_empty() && !is_listed && widest(&after) == widest(&before) {
            assert!(text.len() == new.len(), "{text}\n{new}");
            let changed = text.bytes().zip(new.bytes()).filter(|(old, new)| old != new).count();
            assert!(changed <= before.spell(place).len(), "{text}\n{new}");
        }
    }
}

#[test]
fn a_click_on_a_side_changes_that_thin_wall_and_nothing_else() {
    let mut random = Rng::with_seed(18);
    for _ in 0..1000 {
        let text = random_maze(&mut random);
        let mut wanted = grid_of(&text);
        let side = Side { cell: wanted.pos(random.usize(..wanted.area())), is_below: random.bool() };
        if wanted.index(side.cells()[1]).is_some() {
            let new = edited(&text, |editor| editor.paint_sides(&[side]));
            wanted.set_thin_wall(side, !wanted.has_thin_wall(side));
            let after = grid_of(&new);
            assert!(spelled(&after) == spelled(&wanted) && after.thin_walls().eq(wanted.thin_walls()), "{text}\n{new}");
            assert_rest_is_kept(&text, &new);
        }
    }
}

#[test]
fn a_row_or_column_that_is_added_and_removed_leaves_the_text_as_it_was() {
    let mut random = Rng::with_seed(19);
    for _ in 0..1000 {
        let text = random_maze(&mut random);
        let grid = grid_of(&text);
        let (row, column) = (random.usize(..=grid.height()), random.usize(..=grid.width()));
        for (add, remove, more) in [
            (Reshaping::AddRow(row), Reshaping::RemoveRow(row), grid.width()),
            (Reshaping::AddColumn(column), Reshaping::RemoveColumn(column), grid.height()),
        ] {
            let larger = edited(&text, |editor| editor.reshape(add));
            assert_eq!(grid_of(&larger).area(), grid.area() + more);
            assert_rest_is_kept(&text, &larger);
            assert_eq!(edited(&larger, |editor| editor.reshape(remove)), text, "{add:?}");
        }
    }
}

#[test]
fn turning_mirroring_and_restyling_keep_the_puzzle_and_its_routes() {
    let mut random = Rng::with_seed(20);
    let count = |analysis: &Analysis| {
        let puzzle = &*analysis.puzzle(0).unwrap();
        let answer = kinds::solve(puzzle, Asks { count: true, ..Asks::default() }, &Budget::unlimited());
        (puzzle.count(&answer).cloned().unwrap(), puzzle.assists(&answer, analysis.site(0)).unwrap().pop())
    };
    for _ in 0..500 {
        let text = random_maze(&mut random);
        let (routes, pin) = count(&analyse(&text));
        let text = apply(&text, pin.iter().flat_map(|fix| &fix.edits));
        let turns = [Reshaping::Turn, Reshaping::MirrorLeftRight, Reshaping::MirrorTopBottom, Reshaping::Transpose];
        let turned = turns.map(|turn| edited(&text, |editor| editor.reshape(turn)));
        let styles = [Style::Plain, Style::Spaced, Style::Lined];
        let restyled = styles.map(|style| edited(&text, |editor| Ok(editor.restyle(style).unwrap_or_default())));
        for new in turned.iter().chain(&restyled) {
            let analysis = analyse(new);
            let problems =
                |it: &Analysis| Vec::from_iter(it.cheap_diagnostics(&Settings::default()).iter().map(|it| it.code));
            assert_eq!(
                (count(&analysis).0, problems(&analysis)),
                (routes.clone(), problems(&analyse(&text))),
                "{text}\n{new}"
            );
            assert_rest_is_kept(&text, new);
        }
    }
}

#[test]
fn ends_and_knights_are_listed_where_that_is_the_lesser_edit() {
    let paint =
        |text: &str, cell, row, column| edited(text, |editor| editor.paint(&[Pos::new(row, column)], cell, "1"));
    let open = paint(&paint("maze {\n  size 2x2\n}\n", Cell::Door, 1, 1), Cell::Start, 0, 0);
    assert_eq!(open, "maze {\n  start (0, 0)\n  door (1, 1)\n  size 2x2\n}\n");
    assert_eq!(paint(&open, Cell::Start, 1, 1), "maze {\n  start (1, 1)\n  size 2x2\n}\n");
    assert_eq!(paint(&open, Cell::Wall, 1, 1), "maze {\n  start (0, 0)\n  grid {\n    ..\n    .X\n  }\n}\n");
    let drawn = "maze {\n  grid {\n    S*\n    .D\n  }\n}\n";
    assert_eq!(paint(drawn, Cell::Start, 1, 0), drawn.replace("S*", ".*").replace(".D", "SD"));
    assert_eq!(paint(drawn, Cell::Start, 0, 1), drawn.replace("S*", ".*").replace("  grid", "  start (0, 1)\n  grid"));
    assert_eq!(
        paint(drawn, Cell::Number, 1, 0),
        drawn.replace(".D", "1D").replace("  grid", "  numbers order\n  grid")
    );
    let board = paint("board {\n  goal (1, 2)\n}\n", Cell::Knight, 0, 1);
    assert_eq!(board, "board {\n  knight (0, 1)\n  goal (1, 2)\n}\n");
    assert_eq!(paint(&board, Cell::Wall, 0, 1), "board {\n  grid {\n    SX.\n    ..D\n  }\n}\n");
}

#[test]
fn joining_two_nodes_twice_takes_out_only_their_edge() {
    let toggle = |line: &str, from, to| {
        let new = graph_edited(&format!("maze {{\n  {line} // c\n}}\n"), |site| join(site, [from, to], false));
        new["maze {\n  ".len()..new.len() - "\n}\n".len()].to_owned()
    };
    assert_eq!(toggle("a -- b -> c -- d : 3", "c", "b"), "a -- b : 3\n  c -- d : 3 // c");
    assert_eq!(toggle("a -- b -- c", "a", "b"), "b -- c\n  node a // c");
    assert_eq!(toggle("a -- b, c, d", "a", "b"), "a -- c, d\n  node b // c");
    assert_eq!(toggle("a -- b, c : 2", "c", "a"), "a -- b : 2\n  node c // c");
    assert_eq!(toggle("a -- b -- \"c d\"", "c d", "a"), "a -- b -- \"c d\" // c\n  \"c d\" -- a");
}

#[test]
fn an_edge_that_goes_both_ways_is_made_one_way_before_it_is_taken_out() {
    let maze = |lines: &str| format!("maze {{\n{lines}\n}}\n");
    let one_way = |lines, from, to| graph_edited(&maze(lines), |site| join(site, [from, to], true));
    assert_eq!(one_way("a -- b", "b", "a"), maze("b -> a"));
    assert_eq!(one_way("a -- b -- c : 3", "a", "b"), maze("b -- c : 3\na -> b : 3"));
    assert_eq!(one_way("a -- b, c", "a", "c"), maze("a -- b\na -> c"));
    assert_eq!(one_way("a -> b", "a", "b"), maze("node a, b"));
}

#[test]
fn the_authors_route_crosses_a_new_row_or_column_and_is_as_it_was_once_that_goes() {
    let grid = "  grid {\n    S..\n    ...\n    ..D\n  }\n";
    for statements in [
        format!("  route rr dll DRR\n{grid}"),
        format!("  path (0,0), (1,0), (1,1), (0,1), (0,2), (1,2), (2,2)\n{grid}"),
        "  size 3x3\n  start (2, 2)\n  door (0, 0)\n  route LUUL\n".into(),
        "  numbers order\n  route ULLDD\n  grid {\n    . . .\n    . . 2\n    7 . .\n  }\n".into(),
    ] {
        let text = format!("maze {{\n{statements}}}\n");
        for line in 0..=3 {
            for [add, remove] in [
                [Reshaping::AddRow(line), Reshaping::RemoveRow(line)],
                [Reshaping::AddColumn(line), Reshaping::RemoveColumn(line)],
            ] {
                let larger = edited(&text, |editor| editor.reshape(add));
                assert!(analyse(&larger).cheap_diagnostics(&Settings::default()).is_empty(), "{larger}");
                let restored = edited(&larger, |editor| editor.reshape(remove));
                assert_eq!(restored.replace(' ', ""), text.replace(' ', ""));
            }
        }
    }
    let turning =
        edited(&format!("maze {{\n  route RDDR\n{grid}}}\n"), |editor| editor.reshape(Reshaping::RemoveColumn(1)));
    assert!(turning.contains("route RDDR"), "{turning}");
}

#[test]
fn giving_one_role_keeps_the_default_ones() {
    let role = |keyword| NodeRole::ALL.into_iter().find(|role| role.keyword == keyword).unwrap();
    let text = graph_edited("graph {\n  0 -- 1 -- 2 -- 3\n}\n", |site| toggle_role(site, role(Keyword::Hole), "3"));
    assert_eq!(text, "graph {\n  hole 0, 3\n  mouse 1\n  cat 2\n  0 -- 1 -- 2 -- 3\n}\n");
    assert_eq!(graph_edited(&text, |site| toggle_role(site, role(Keyword::Hole), "0")), text.replace("0, 3", "3"));
}

#[test]
fn the_floor_that_a_typed_cell_displaced_is_the_one_removed() {
    for (typed, other, wanted) in [
        ("S.X‸...D", "......", "S.X..D"),
        ("S..X‸D", "....", "S.XD"),
        ("S . X‸. . D", ". . . . .", "S . X . D"),
        ("X ‸. S . D", ". . . .", "X S . D"),
        ("S X X ‸. . D", ". . . .", "S X X D"),
    ] {
        let text = format!("maze {{\ngrid {{\n{other}\n{other}\n{typed}\n}}\n}}\n");
        let (offset, text) = (text.find('‸').unwrap(), text.replace('‸', ""));
        let analysis = analyse(&text);
        let fix = syntax::remove_displaced_floor(analysis.tree.blocks[0].drawing().unwrap(), offset, &text).unwrap();
        assert_eq!(apply(&text, &fix.edits).lines().nth(4), Some(wanted));
        for fix in analysis.cheap_diagnostics(&Settings::default()).iter().flat_map(|it| &it.fixes) {
            assert!(apply(&text, &fix.edits).contains('D'), "{}", fix.title);
        }
    }
}

#[test]
fn a_statement_of_the_genre_is_never_edited_on_the_use_line() {
    let paint = |genre: &str, cell, value| {
        let text = format!("maze {{\n  use {genre}\n  grid {{\n    S...\n  }}\n}}\n");
        edited(&text, |editor| editor.paint(&[Pos::new(0, 2)], cell, value))
    };
    assert!(paint("dungeon", Cell::Key, "g").contains("use dungeon\n  keys abcefg\n"));
    assert!(paint("dungeon", Cell::Key, "a").contains("use dungeon\n  grid"));
    let fill = analyse("maze {\n  use fill\n  size 1x4\n}\n");
    assert_eq!(
        super::clues::objection_to(Cell::Door, fill.site(0)),
        Some("its genre says where a route ends, so it has no door")
    );
}

#[test]
fn a_portal_that_is_placed_and_taken_away_leaves_no_trace() {
    let text = "maze {\n  grid {\n    S..D\n  }\n}\n";
    let click = |text: String, column| edited(&text, |editor| editor.paint(&[Pos::new(0, column)], Cell::Portal, "@"));
    assert_eq!([1, 2, 1, 2].into_iter().fold(text.to_owned(), click), text);
}

#[test]
fn a_cell_typed_beside_spaced_floor_takes_its_place() {
    for row in [". .X . D", ". X. . D"] {
        let text = format!("maze {{\ngrid {{\nS . . .\n. . . .\n{row}\n}}\n}}\n");
        let fix = analyse(&text).cheap_diagnostics(&Settings::default()).remove(0).fixes.remove(0);
        assert_eq!(apply(&text, &fix.edits), text.replace(row, ". X . D"));
    }
}

#[test]
fn a_node_is_removed_with_its_edges_and_roles_and_its_neighbours_stay() {
    let remove = |lines: &str| graph_edited(&format!("maze {{\n{lines}\n}}\n"), |site| remove_node(site, "x"));
    assert_eq!(remove("a -- x -- b -- c // kept"), "maze {\nb -- c\nnode a // kept\n}\n");
    assert_eq!(remove("start x\nvisit a, x\nx -- a, b\npath x, a"), "maze {\nvisit a\nnode b\nnode a\n}\n");
    let game = graph_edited("graph {\n  0 -- 1 -- 2\n}\n", |site| remove_node(site, "2"));
    assert_eq!(game, "graph {\n  hole 0\n  mouse 1\n  0 -- 1\n}\n");
}

#[test]
fn a_first_door_takes_the_place_of_end() {
    let placed =
        edited("maze {\n  end anywhere\n  grid {\n    S.\n  }\n}\n", |it| it.paint(&[Pos::new(0, 1)], Cell::Door, ""));
    assert_eq!(placed, "maze {\n  grid {\n    SD\n  }\n}\n");
}
