//! What is shown of a board and its knights.

use super::Knights;
use super::evidence::{Evidence, Impossibility};
use crate::draw::{GridScene, Role, Scene, terminal};
use crate::kinds::routes::FIGURE;
use crate::model::{Cell, Pos};

/// The board with these knights on it, and with `marked` cells pointed out.
fn board(Knights { grid, .. }: &Knights, knights: &[Pos], marked: &[Pos], shows_attacks: bool) -> Scene {
    let role = |(place, &cell): (usize, &Cell)| match cell {
        Cell::Floor if shows_attacks && grid.is_barred(place) => Role::Attacked,
        _ => Role::drawn(cell),
    };
    let mut roles: Vec<Role> = grid.cells().iter().enumerate().map(role).collect();
    let added = knights.iter().filter_map(|&pos| grid.index(pos)).filter(|&place| grid.cells()[place] == Cell::Floor);
    added.for_each(|place| roles[place] = Role::Placed);
    let mut scene = Scene::Grid(GridScene::chessboard(grid, roles));
    scene.blame(marked.iter().filter_map(|&pos| grid.index(pos)));
    scene
}

pub fn scene(puzzle: &Knights, evidence: Option<&Evidence>) -> Scene {
    match evidence {
        Some(Evidence { placement: Some(knights), .. }) => board(puzzle, knights, &[], false),
        Some(Evidence { reason: Some(Impossibility::Attacking(pairs)), .. }) => {
            board(puzzle, &[], pairs.as_flattened(), false)
        }
        Some(Evidence { reason: Some(Impossibility::TooFew { .. }), .. }) => board(puzzle, &[], &[], true),
        _ => board(puzzle, &[], &[], false),
    }
}

fn fits(Knights { grid, .. }: &Knights) -> bool {
    FIGURE.fits(grid.height(), grid.width())
}

/// Two placements, each with the knights pointed out that the other lacks.
pub fn pair(puzzle: &Knights, [one, other]: [&[Pos]; 2]) -> [Scene; 2] {
    [[one, other], [other, one]].map(|[own, other]| {
        let own_alone: Vec<Pos> = own.iter().copied().filter(|knight| other.binary_search(knight).is_err()).collect();
        board(puzzle, own, &own_alone, false)
    })
}

/// These knights, of which the `open` ones are faint.
pub fn shared(puzzle: &Knights, knights: &[Pos], open: &[Pos]) -> Scene {
    let mut scene = board(puzzle, knights, &[], false);
    scene.fade(open.iter().filter_map(|&pos| puzzle.grid.index(pos)));
    scene
}

/// Two placements, for a diagnostic.
pub fn both(puzzle: &Knights, placements: [&[Pos]; 2]) -> Option<String> {
    let scenes = fits(puzzle).then(|| pair(puzzle, placements))?;
    terminal::compare_grids(&scenes, "! shows a knight that the other placement lacks", FIGURE)
}

/// Cells that each need a knight, for a diagnostic that has no drawing to point at.
pub fn lonely(puzzle: &Knights, cells: &[Pos]) -> Option<String> {
    let scene = fits(puzzle).then(|| board(puzzle, &[], cells, true))?;
    Some(terminal::draw(&scene, FIGURE)?.join("\n") + "\n! shows a cell that needs a knight of its own")
}
