//! Clicks and play on puzzles that have an author's clues, regions, corners or pairs.

use serde_json::{Value, json};

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::diagnostic::apply;
use crate::draw::svg::NodeLayout;
use crate::editing::{GridEditor, Reshaping, tidied};
use crate::kinds::{Attempt, Playtest};
use crate::model::Player;
use crate::preview::picture::Picture;
use crate::preview::{gestures, spots, tools};
use crate::source::Source;

/// Lines are parted by `/`.
fn analyse(body: &str) -> Analysis {
    Analysis::new(Source::new(format!("maze {{\n{}\n}}\n", body.replace('/', "\n"))))
}

/// The same form, with single blanks, or else the reason for a refusal.
fn outcome(analysis: &Analysis, edits: crate::editing::Outcome) -> String {
    let written = |edits| {
        let text = apply(analysis.source.text(), &tidied(analysis.site(0), edits));
        let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
        lines[1..lines.len() - 1].join("/")
    };
    edits.map_or_else(|reason| reason, written)
}

fn gestured(body: &str, gesture: Value) -> String {
    let (analysis, gesture) = (analyse(body), serde_json::from_value(gesture).unwrap());
    outcome(&analysis, gestures::edits(&gesture, analysis.site(0), &analysis.scene(0, 400).unwrap()))
}

fn clicked(body: &str, tool: &str, cell: [u16; 2], value: &str) -> String {
    gestured(body, json!({ "tool": tool, "spots": [cell], "value": value }))
}

fn labels(body: &str) -> String {
    let analysis = analyse(body);
    let offered = json!(tools::offered(analysis.site(0), &analysis.scene(0, 400).unwrap()));
    Vec::from_iter(offered.as_array().unwrap().iter().filter_map(|it| it["label"].as_str())).join(", ")
}

fn reshaped(body: &str, reshaping: Reshaping) -> String {
    let analysis = analyse(body);
    let scene = analysis.scene(0, 400).unwrap();
    outcome(&analysis, GridEditor::new(analysis.site(0), scene.grid().unwrap()).reshape(reshaping))
}

fn played(body: &str, places: &[usize]) -> Playtest {
    let (analysis, attempts) = (analyse(body), Vec::from_iter(places.iter().copied().map(Attempt::To)));
    analysis.puzzle(0).unwrap().play(&attempts, Player::Mouse, analysis.site(0), None, &Budget::unlimited()).unwrap()
}

#[test]
fn a_tool_changes_one_layer_of_a_cell_and_only_floor_clears_them_all() {
    let grid = |row: &str| format!("use castle-wall/grid {{/{row}/. . ./}}");
    let click = |tool, column, value| clicked(&grid("o2> S@ X1v"), tool, [0, column], value);
    assert_eq!(click("number", 0, "13"), grid("o13> S@ X1v"));
    assert_eq!(click("number", 2, "1"), grid("o2> S@ Xv"));
    assert_eq!(click("arrow", 1, "^"), grid("o2> S@^ X1v"));
    assert_eq!(click("arrow", 0, ">"), grid("o2 S@ X1v"));
    assert_eq!(click("wall", 2, ""), grid("o2> S@ 1v"));
    assert_eq!(click("start", 0, ""), grid("So2> @ X1v"));
    assert_eq!(click("floor", 0, ""), grid(". S@ X1v"));
    assert!(click("ice", 0, "").starts_with("words about the drawing need a line that goes from side to side"));
    let marked = "mark o o/mark at @/grid {/S . D/}";
    assert_eq!(clicked(marked, "portal", [0, 1], "@"), "`@` is a mark here");
    assert_eq!(clicked(marked, "key", [0, 1], "O"), "`O` is a mark here");
    assert_eq!(click("door", 0, ""), "its genre says where a route ends, so it has no door");
}

#[test]
fn the_tools_are_those_of_the_genre() {
    let tools = |statements: &str| labels(&format!("{statements}/size 3x3"));
    assert_eq!(tools("use masyu"), "Floor, ○ White, ● Black");
    assert_eq!(tools("use slitherlink"), "Floor, Number 0–3");
    assert_eq!(tools("use yajilin"), "Floor, Number 0–9 arrow, ? Unknown");
    assert_eq!(tools("use moon-or-sun"), "Floor, ☾ Moon, ☼ Sun, Region, Extend region");
    assert_eq!(tools("use double-back"), "Floor, Wall, Region, Extend region");
    assert_eq!(tools("use numberlink"), "Floor, Wall, Thin wall, Number");
    assert_eq!(tools("use sokoban"), "Floor, ⊠ Box, ◎ Goal, Wall, Thin wall, Start");
    assert_eq!(tools("use theseus"), "Floor, ☠ Lair, Wall, Thin wall, Start, Door");
    assert_eq!(tools("use hidato"), "Floor, Wall, Thin wall, Start, Door, Knight, Star, Number, Key, Lock");
    assert_eq!(tools("end start/numbers clues/mark b b/each b: turn"), "Floor, b B, Number");
    assert_eq!(labels("use masyu/grid {/. X */. . ./}"), "Floor, ○ White, ● Black, Wall, Star");
}

#[test]
fn an_item_of_the_palette_is_placed_whole_and_typed_a_part_at_a_time() {
    let using = |genre: &str, old: &str, item: usize, value: &str, is_typed: bool| {
        let before = format!("{genre}/grid {{/{old} ./}}");
        let gesture =
            json!({ "tool": format!("item-{item}"), "spots": [[0, 0]], "value": value, "is_typed": is_typed });
        gestured(&before, gesture).replace(&format!("{genre}/grid {{/"), "").replace(" ./}", "")
    };
    let walled = "end start/numbers clues/palette X 0..4/each numbered: not visited";
    let layered = "end start/numbers clues/mark a a/mark b b/each a: turn";
    for (genre, old, item, value, new) in [
        ("use masyu", "o", 1, "", "@"),
        ("use masyu", "@", 1, "", "."),
        ("use shingoki", "@3", 0, "4", "o4"),
        ("use shingoki", "o4", 0, "", "o"),
        ("use shingoki", ".", 0, "21", "the palette's numbers are from 2 to 20"),
        ("use yajilin", "?", 0, "2>", "2>"),
        ("use yajilin", "2>", 0, "2v", "2v"),
        ("use yajilin", "2>", 0, "2>", "."),
        ("use yajilin", "2>", 1, "", "?"),
        ("use castle-wall", "@3^", 0, ">", "o"),
        ("use sokoban", "o", 0, "", "$o"),
        ("use sokoban", "$o", 0, "", "o"),
        ("use sokoban", "S", 1, "", "So"),
        (walled, ".", 0, "3", "X3"),
        (walled, "X3", 0, "3", "."),
        (layered, "a7", 1, "", "b7"),
        (layered, "a7", 0, "", "7"),
    ] {
        assert_eq!(using(genre, old, item, value, false), new, "{genre}: {item} with {value:?} on {old}");
    }
    for (genre, old, item, value, new) in [
        ("use shingoki", "@3", 0, "12", "@12"),
        ("use shingoki", "@3", 0, "o", "o3"),
        ("use shingoki", ".", 1, "5", "@5"),
        ("use yajilin", "2>", 0, "^", "2^"),
        ("use yajilin", "2>", 0, "0", "0>"),
        ("use yajilin", "?", 0, "1", "1"),
        ("use masyu", "o", 0, "o", "o"),
        ("use slitherlink", "1", 0, "4", "the palette's numbers are from 0 to 3"),
    ] {
        assert_eq!(using(genre, old, item, value, true), new, "{genre}: {value:?} typed on {old}");
    }
}

#[test]
fn a_drag_makes_a_region_or_extends_one_and_joins_no_others() {
    let drag = |body: &str, tool: &str, cells: &[[u16; 2]]| gestured(body, json!({ "tool": tool, "spots": cells }));
    let with = |labels: &str| format!("use double-back/size 2x3/regions {{/{labels}/}}");
    assert_eq!(drag("use double-back/size 2x3", "region", &[[0, 0], [1, 0]]), with("baa/baa"));
    let drawn = "use double-back/grid {/. X/. ./}";
    assert_eq!(drag(drawn, "region", &[[1, 1]]), format!("{drawn}/regions {{/a a/a b/}}"));
    assert_eq!(drag(&with("baa/baa"), "region", &[[0, 0], [0, 1]]), with("cca/baa"));
    assert_eq!(drag(&with("baa/baa"), "extend-region", &[[0, 0], [0, 1]]), with("bba/baa"));
    assert_eq!(drag(&with("aba/ccc"), "extend-region", &[[0, 0], [0, 1]]), with("dda/ccc"));
    assert_eq!(drag(&with("aba/cc"), "region", &[[0, 0]]), "mend `regions` first");
}

#[test]
fn among_corners_a_click_edits_a_cell_and_play_has_the_corners() {
    let body = "use slitherlink/start (1, 2)/grid {/3 . ./. . 2/}";
    assert_eq!(clicked(body, "number", [1, 0], "0"), body.replace("/. . 2", "/0 . 2"));
    assert_eq!(clicked(body, "floor", [1, 2], ""), body.replace(". . 2", ". . ."));
    assert_eq!(clicked(body, "floor", [2, 3], ""), "there is no such cell");
    let analysis = analyse(body);
    let (site, scene) = (analysis.site(0), analysis.scene(0, 400).unwrap());
    let size = |picture: Value| ["rows", "columns"].map(|key| picture["grid"][key].as_u64().unwrap());
    let picture = json!(Picture::of(&scene, &NodeLayout::of(&scene, None)));
    assert_eq!((&picture["grid"]["cells"], &picture["width"]), (&json!(["3", ".", ".", ".", ".", "2"]), &json!(120)));
    assert_eq!(
        [picture, json!(Picture::of(&played(body, &[]).scene, &NodeLayout::of(&scene, None)))].map(size),
        [[2, 3], [3, 4]]
    );
    let two = site.block.drawing().unwrap().spans_in(1, site.source.text())[2];
    assert_eq!(json!(spots::within(two, &scene, site)), json!([[1, 2]]));
}

#[test]
fn regions_arrows_and_corners_follow_a_change_of_shape() {
    let body = "use yajilin/grid {/2> . ./. . X0v/}/regions {/aab/cbb/}";
    let with = |grid: &str, regions: &str| format!("use yajilin/grid {{/{grid}/}}/regions {{/{regions}/}}");
    assert_eq!(reshaped(body, Reshaping::Turn), with(". 2v/. ./X0< .", "ca/ba/bb"));
    assert_eq!(reshaped(body, Reshaping::MirrorLeftRight), with(". . 2</X0v . .", "baa/bbc"));
    assert_eq!(reshaped(body, Reshaping::AddRow(0)), with(". . ./2> . ./. . X0v", "aab/aab/cbb"));
    assert_eq!(reshaped(body, Reshaping::AddColumn(2)), with("2> . . ./. . . X0v", "aaab/cbbb"));
    assert_eq!(reshaped(body, Reshaping::RemoveRow(0)), with(". . X0v", "cbb"));
    let corners = |size: &str, start: &str| format!("use slitherlink/size {size}/start {start}");
    assert_eq!(reshaped(&corners("2x3", "(2, 3)"), Reshaping::Turn), corners("3x2", "(3, 0)"));
    assert_eq!(reshaped(&corners("2x3", "(2, 3)"), Reshaping::RemoveRow(1)), corners("1x3", "(1, 3)"));
    assert_eq!(reshaped(&corners("2x3", "(2, 3)"), Reshaping::AddRow(2)), corners("3x3", "(2, 3)"));
}

#[test]
fn a_change_of_shape_that_would_alter_the_puzzle_unseen_is_refused() {
    let parted = "end start/size 2x3/regions {/aba/ccc/}";
    assert!(
        reshaped(parted, Reshaping::RemoveColumn(1)).starts_with("two regions with the label `a` would become one")
    );
    assert_eq!(reshaped(&parted.replace("ccc", "cc"), Reshaping::Turn), "mend `regions` first");
    let upright = "end start/size 2x3/each visited: goes(up) or goes(down)";
    assert_eq!(
        reshaped(upright, Reshaping::Turn),
        "its rules name directions or positions, which would not turn with it"
    );
    assert_eq!(reshaped(upright, Reshaping::MirrorLeftRight), upright);
}

#[test]
fn a_loop_is_solved_only_if_it_keeps_every_rule() {
    let masyu = "use masyu/grid {/@ . ./. . ./. . ./}";
    let short = played(masyu, &[0, 1, 4, 3, 0]);
    let words =
        "Not solved: a rule is broken at (0, 0). Turn on a black pearl, and go straight just before and after it.";
    assert_eq!((short.status.as_str(), short.keep.is_some()), (words, false));
    let right = played(masyu, &[0, 1, 2, 5, 8, 7, 6, 3, 0]);
    assert_eq!((right.status.as_str(), right.keep.is_some()), ("Solved, in 8 seconds.", true));
    let slitherlink = "use slitherlink/grid {/. 3/}";
    assert!(
        played(slitherlink, &[1, 2, 5, 4, 1]).status.starts_with("Not solved: a rule is broken at (0, 1). A number")
    );
    assert_eq!(played(slitherlink, &[0, 1, 2, 5, 4, 3, 0]).status, "Solved, in 6 seconds.");
    let open = played("end anywhere/mark w w/each w: visited/grid {/S . w/}", &[1]);
    assert_eq!(open.status, "At (0, 1), after 1 second; a rule is broken at (0, 2). `each w: visited`");
}
