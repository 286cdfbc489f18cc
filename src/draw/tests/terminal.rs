use insta::assert_snapshot;

use super::*;
use crate::draw::terminal::{Canvas, compare, draw};

const CANVAS: Canvas = Canvas::plain(72, 40);

fn within(scene: &Scene, columns: usize, rows: usize) -> String {
    draw(scene, Canvas::plain(columns, rows)).map_or("too big".into(), |lines| lines.join("\n"))
}

fn picture(scene: &Scene) -> String {
    within(scene, CANVAS.columns, CANVAS.rows)
}

fn both(rules: &Rules, routes: [Route; 2]) -> String {
    compare(rules, routes.each_ref(), CANVAS).unwrap()
}

#[test]
fn a_plain_maze_takes_two_columns_for_a_cell() {
    assert_snapshot!(picture(&by_letters(&maze("S . X / X . . / . X D"), "RDRD")), @r"
    S─╮ ██
    ██╰─╮
    · ██D
    ");
}

#[test]
fn a_pencil_maze_is_open_at_its_ends_and_narrows_to_fit() {
    let scene = by_letters(&maze("S_ . .| . / . .|_ ._ . / . ._ . D"), "RRDRD");
    assert_snapshot!(picture(&scene), @r"
    ║   ════════╦═══╗
    ║ S───────╮ ║   ║
    ╠════   ║ │ ║   ║
    ║       ║ ╰───╮ ║
    ║   ════╩════ │ ║
    ║             D ║
    ╚════════════   ║
    ");
    assert_snapshot!(within(&scene, 9, 7), @r"
    ║ ════╦═╗
    ║S───╮║ ║
    ╠══ ║│║ ║
    ║   ║╰─╮║
    ║ ══╩══│║
    ║      D║
    ╚══════ ║
    ");
    assert_eq!(within(&scene, 9, 6), "║S───╮║ ║\n╠══ ║│║ ║\n║   ║╰─╮║\n║ ══╩══│║\n║      D║");
    assert_eq!([within(&scene, 8, 7), within(&scene, 9, 4)], ["too big"; 2]);
}

#[test]
fn numbers_in_order_need_no_start_or_door() {
    assert_snapshot!(picture(&by_letters(&zip(), "RRDDLLUR")), @r"
    ╔═══════════╗
    ║ 1───────╮ ║
    ╠════   ║ │ ║
    ║ ╭──12 ║ │ ║
    ║ │     ║ │ ║
    ║ 2───────╯ ║
    ╚═══════════╝
    ");
}

#[test]
fn steps_are_numbered_and_the_clues_stand_out() {
    assert_snapshot!(picture(&by_places(&hidato(), &[0, 1, 2, 6, 3, 7, 11, 10, 9, 4, 8])), @r"
     [1]   2    3   [5]

     10  ████   4    6

    [11]   9    8   [7]
    ");
}

#[test]
fn leaps_are_numbered() {
    let rules = Rules { moves: Moves::knight(), ..maze("S . . . / . . . . / . D . .") };
    assert_snapshot!(picture(&by_places(&rules, &[0, 6, 8, 1, 10, 4, 2, 9])), @r"
    S   3   6   ·

    5   ·   1   ·

    2   D⁷  4   ·
    ");
}

#[test]
fn jumps_keep_their_own_numbers() {
    assert_snapshot!(picture(&by_letters(&number_maze(), "RDD")), @r"
    S2   1   1¹

     1   2   1²

     1   2   D³
    ");
}

#[test]
fn a_route_that_comes_back_is_also_told_in_words() {
    assert_snapshot!(picture(&by_letters(&dungeon(), "LLRRRRRRLLLDD")), @r"
     a─⇄───⇄─S───┬─⇄[A]⇄───⇄─b
                 ▾
    ███████████ [B] ███████████
    ███████████  │  ███████████
    ███████████  D  ███████████
    left 2 to a, right 6 to b, left 3, down 2 to D
    ");
}

#[test]
fn a_slide_is_followed_through_wide_portals() {
    let rules = Rules { moves: Moves::Slides, ..maze("S . * 門 / X X X X / D < . 門") };
    assert_snapshot!(picture(&by_letters(&rules, "RL")), @r"
     S─▸─────*──門

    ███████████████

     D───←─────◂門
    ");
}

#[test]
fn a_loop_has_no_ends_and_a_free_line_has_two() {
    let rules = maze(". . . / . . X");
    assert_snapshot!(picture(&by_places(&rules, &[0, 3, 4, 1, 2])), @r"
    ●   ╭───●
    │   │
    ╰───╯  ███
    ");
    assert_snapshot!(picture(&by_places(&Rules { end: End::Start, ..rules }, &[0, 3, 4, 1, 0])), @r"
    ╭───╮   ·
    │   │
    ╰───╯  ███
    ");
}

#[test]
fn a_cell_keeps_what_it_holds_when_it_is_an_end_or_listed() {
    let numbers = Some(Numbers::Seconds);
    let mut rules = Rules { numbers, start: Start::At(0), end: End::Doors(vec![4]), ..maze("> . 1000 a *") };
    rules.visit.places = vec![1, 3];
    assert_snapshot!(picture(&Scene::of(&rules)), @" S→     *   1000s   a*   D*");
}

#[test]
fn blame_falls_on_any_cell_or_side() {
    let mut scene = Scene::of(&maze("S A a| . / . X X D"));
    scene.grey_out(vec![false, true, true, true, false, true, true, true]);
    scene.blame([1, 4, 5]);
    scene.blame_sides([Side { cell: Pos::new(0, 2), is_below: false }]);
    assert_snapshot!(picture(&scene), @r"
    ║    ══════════╦════╗
    ║ S   [A]! ░a░░▒░░░░║
    ║              ║    ║
    ║ ·!  ▒▒▒▒█████ ░D░░║
    ╚═══════════════    ║
    ");
}

#[test]
fn a_portal_cannot_act_on_the_terminal_or_upset_the_columns() {
    assert_snapshot!(picture(&Scene::of(&maze("S \u{1B} \u{301} * / D \u{301} \u{1B} *"))), @r"
    S   ␛   ◌́   *

    D   ◌́   ␛   *
    ");
}

#[test]
fn edges_are_listed_until_there_is_a_route() {
    let (rules, mut scene) = (errands(), Scene::of(&errands()));
    scene.blame([1]);
    assert_snapshot!(within(&scene, 50, 9), @r"
    home(S) ─2s── shop!    shop! ─2s── 公園
    公園 ─5s─→ home(S)     home(S) ─1s─→ 公園
    ");
    let scene = by_places(&rules, &[0, 1, 2, 0]);
    assert_snapshot!(within(&scene, 30, 9), @r"
    home ─2s─→ shop ─2s─→ 公園
    ─5s─→ home
    ");
    assert_snapshot!(within(&scene, 18, 2), @r"
    home ─2s─→ shop
    … and 2 more moves
    ");
}

#[test]
fn two_lines_are_heavy_where_they_differ() {
    let rules = maze("S . . . / X . X . / X . . . / X X D X");
    assert_snapshot!(both(&rules, ["RRRDDLD", "RDDRD"].map(|letters| spelled(&rules, letters))), @r"
    S─━━━━┓     S─┓ · ·
    ██· ██┃     ██┃ ██·
    ██· ┏━┛     ██┗━┓ ·
    ████D ██    ████D ██
    heavy lines show where the routes differ
    ");
}

#[test]
fn two_numberings_have_brackets_where_they_differ() {
    let (rules, paths) = (hidato(), [[0, 1, 2, 6, 3, 7, 11, 10, 9, 4, 8], [0, 1, 6, 2, 3, 7, 11, 10, 9, 4, 8]]);
    assert_snapshot!(both(&rules, paths.map(|path| rules.follow(path).unwrap())), @r"
     [1]   2   (3)  [5]     [1]   2   (4)  [5]

     10  ████  (4)   6      10  ████  (3)   6

    [11]   9    8   [7]    [11]   9    8   [7]
    (brackets) show where the routes differ
    ");
}

#[test]
fn two_routes_over_the_same_ground_differ_in_their_order() {
    let rules = Rules { revisit: Revisit::Anything, ..maze("* S * / X D X") };
    assert_snapshot!(both(&rules, ["LRRLD", "RLLRD"].map(|letters| spelled(&rules, letters))), @r"
     *━⇄━S━⇄━*                         *━⇄━S━⇄━*
         ▾                                 ▾
    ███  D  ███                       ███  D  ███
    (left 1 to *), (right 2 to *),    (right 1 to *), (left 2 to *),
    left 1 to S, down 1 to D          right 1 to S, down 1 to D
    heavy lines and (brackets) show where the routes differ
    ");
}

#[test]
fn two_chains_stand_one_above_the_other() {
    let rules = errands();
    assert_snapshot!(both(&rules, [[0, 1, 2, 0], [0, 2, 1, 0]].map(|path| rules.follow(path).unwrap())), @r"
    home ━2s━▶ shop ━2s━▶ 公園 ─5s─→ home

    home ━1s━▶ 公園 ━2s━▶ shop ─2s─→ home
    heavy arrows show where the routes differ
    ");
}

#[test]
fn wide_grids_are_compared_one_above_the_other() {
    let rules = maze("S . . . . . . . . . . . . . . . . . . . / X X X X X X X X X X X X X X X X X X . D");
    let routes = ["RD", "DR"].map(|end| spelled(&rules, &("R".repeat(18) + end)));
    assert_snapshot!(both(&rules, routes.clone()), @r"
    S───────────────────────────────────━━┓
    ████████████████████████████████████· D

    S───────────────────────────────────┓ ·
    ████████████████████████████████████┗━D
    heavy lines show where the routes differ
    ");
    assert_eq!(compare(&rules, routes.each_ref(), Canvas::plain(72, 5)), None);
}
