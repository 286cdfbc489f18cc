//! Turns a use of a tool into edits.

use super::messages::Gesture;
use super::tools::ITEM;
use crate::draw::Scene;
use crate::editing::{self, GridEditor, NodeRole, Outcome, Reshaping};
use crate::kinds::Site;
use crate::model::{Cell, Place, Pos, Side};

pub fn edits(gesture: &Gesture, site: Site<'_>, scene: &Scene) -> Outcome {
    if let Some(grid) = scene.grid() {
        let cells: Vec<Pos> = gesture.spots.iter().map(|spot| spot.cell(grid)).collect::<Result<_, _>>()?;
        return of_cells(gesture, &cells, &GridEditor::new(site, grid));
    }
    let places: Vec<Place> = gesture.spots.iter().map(|spot| spot.place(scene)).collect::<Result<_, _>>()?;
    of_nodes(gesture, &Vec::from_iter(places.iter().map(|&it| scene.names()[it].as_str())), site)
}

fn of_cells(Gesture { tool, value, is_typed, .. }: &Gesture, cells: &[Pos], editor: &GridEditor<'_>) -> Outcome {
    let [row, column] =
        cells.first().map(|pos| [pos.row as usize, pos.column as usize]).ok_or("choose a cell first")?;
    match tool.as_str() {
        "row-above" => editor.reshape(Reshaping::AddRow(row)),
        "row-below" => editor.reshape(Reshaping::AddRow(row + 1)),
        "remove-row" => editor.reshape(Reshaping::RemoveRow(row)),
        "column-left" => editor.reshape(Reshaping::AddColumn(column)),
        "column-right" => editor.reshape(Reshaping::AddColumn(column + 1)),
        "remove-column" => editor.reshape(Reshaping::RemoveColumn(column)),
        "thin-wall" => {
            let sides = cells.as_chunks().0.iter().filter_map(|&[one, other]| Side::between(one, other));
            editor.paint_sides(&Vec::from_iter(sides))
        }
        "region" | "extend-region" => editor.draw_region(cells, tool != "region"),
        name if name.starts_with(ITEM) => {
            let nth = name[ITEM.len()..].parse().map_err(|_| "a grid has no such tool")?;
            if *is_typed { editor.type_in(cells, nth, value) } else { editor.stamp(cells, nth, value) }
        }
        name => {
            let is_meant =
                |it: &&Cell| it.row().name == name && (it.arrow().is_none() || value.starts_with(it.symbol()));
            let cell = *Cell::ALL.iter().find(is_meant).ok_or("a grid has no such tool")?;
            if *is_typed { editor.put(cells, cell, value) } else { editor.paint(cells, cell, value) }
        }
    }
}

fn of_nodes(Gesture { tool, value, .. }: &Gesture, nodes: &[&str], site: Site<'_>) -> Outcome {
    match (tool.as_str(), nodes) {
        ("node", _) => editing::add_node(site, value.trim()),
        ("edge" | "one-way", &[from, to]) => editing::join(site, [from, to], tool == "one-way"),
        ("rename", &[node]) => editing::rename_node(site, node, value.trim()),
        ("remove", &[node]) => editing::remove_node(site, node),
        (name, &[node]) => {
            let role =
                NodeRole::ALL.into_iter().find(|it| it.keyword.name() == name).ok_or("a graph has no such tool")?;
            editing::toggle_role(site, role, node)
        }
        _ => Err("choose a node first".into()),
    }
}
