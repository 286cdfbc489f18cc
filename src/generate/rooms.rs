//! A maze with one route through every open cell, from a start to a door. A large one is a chain of rooms, each of
//! which is such a maze, since the work of making one grows much faster than its size.

use std::ops::Range;

use fastrand::Rng;

use super::paths;
use super::request::Request;
use crate::budget::{Budget, Stop};
use crate::compose::{self, Order, Recipe, Symmetry};
use crate::model::{Cell, End, Grid, Moves, Pos, Start};
use crate::reasoning::Grade;

const LONGEST_ROOM: usize = 16;
const TRIES_FOR_A_ROOM: usize = 40;

/// Its rows, and its columns.
type Room = [Range<usize>; 2];

/// The rooms along one side, with a line of wall after each but the last.
fn spans(side: usize) -> Vec<Range<usize>> {
    let count = side.div_ceil(LONGEST_ROOM);
    (0..count).map(|nth| nth * (side + 1) / count..(nth + 1) * (side + 1) / count - 1).collect()
}

fn any_cell(room: &Room, random: &mut Rng) -> [usize; 2] {
    room.clone().map(|span| random.usize(span))
}

/// The last cell in one room, the gap in the wall, and the first cell in the next.
fn doorway(from: &Room, to: &Room, random: &mut Rng) -> [[usize; 2]; 3] {
    let (cell, axis) = (any_cell(from, random), usize::from(from[0] == to[0]));
    let wall = from[axis].end.min(to[axis].end);
    let lines = if from[axis].start < to[axis].start { [wall - 1, wall, wall + 1] } else { [wall + 1, wall, wall - 1] };
    lines.map(|line| if axis == 0 { [line, cell[1]] } else { [cell[0], line] })
}

/// One room, with walls that leave one route between these ends.
fn walled(
    size: (usize, usize),
    [start, door]: [usize; 2],
    grade: Grade,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Grid>, Stop> {
    let mut floor = Grid::floor(size);
    [(start, Cell::Start), (door, Cell::Door)].into_iter().for_each(|(end, cell)| floor.set(end, cell, 0));
    let like = paths::visiting_all(floor, Moves::Sides, Start::At(start), End::Doors(vec![door]));
    let recipe = Recipe { like, fillings: Vec::new(), has_regions: false, wants_shortest: false };
    let made =
        compose::puzzle_on(&recipe.like, &recipe, Order { size, grade, symmetry: Symmetry::None }, random, budget)?;
    Ok(made.ok().and_then(|draft| draft.rules.grid().cloned()))
}

pub fn unique(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Grid>, Stop> {
    let (mut grid, mut rooms) = (Grid::floor(request.size), Vec::<Room>::new());
    for (nth, rows) in spans(grid.height()).into_iter().enumerate() {
        let across = spans(grid.width()).into_iter().map(|columns| [rows.clone(), columns]);
        rooms.extend(if nth % 2 == 0 { Vec::from_iter(across) } else { across.rev().collect() });
    }
    (0..grid.area()).for_each(|place| grid.set(place, Cell::Wall, 0));
    let mut set = |[row, column]: [usize; 2], cell| grid.set(row * request.size.1 + column, cell, 0);
    let (start, mut exit) = (any_cell(&rooms[0], random), [0; 2]);
    let mut entry = start;
    for (nth, room @ [rows, columns]) in rooms.iter().enumerate() {
        let within = |[row, column]: [usize; 2]| (row - rows.start) * columns.len() + column - columns.start;
        let mut made = None;
        for _ in 0..if rooms.len() > 1 { TRIES_FOR_A_ROOM } else { 1 } {
            let way_on = rooms.get(nth + 1).map(|next| doorway(room, next, random));
            exit = way_on.map_or_else(|| any_cell(room, random), |[exit, ..]| exit);
            let (size, ends) = ((rows.len(), columns.len()), [within(entry), within(exit)]);
            if exit != entry
                && let Some(inside) = walled(size, ends, request.aim(), random, budget)?
            {
                made = Some((inside, way_on));
                break;
            }
        }
        let Some((inside, way_on)) = made else { return Ok(None) };
        for Pos { row, column } in
            (0..inside.area()).filter(|&it| inside.cells()[it] != Cell::Wall).map(|it| inside.pos(it))
        {
            set([rows.start + row as usize, columns.start + column as usize], Cell::Floor);
        }
        if let Some([_, gap, next_entry]) = way_on {
            set(gap, Cell::Floor);
            entry = next_entry;
        }
    }
    set(start, Cell::Start);
    set(exit, Cell::Door);
    Ok(Some(grid).filter(|grid| 3 * grid.places_of(Cell::Wall).count() <= grid.area()))
}
