//! Turns what the page's tools do into edits, and says which tools a puzzle has.

use super::messages::Gesture;
use crate::draw::Scene;
use crate::editing::{self, Outcome, Reshaping, Role, Sheet};
use crate::kinds::Site;
use crate::model::{Cell, Pos, Side};
use crate::syntax::Keyword;

pub fn tools(site: Site<'_>, scene: &Scene) -> Vec<&'static str> {
    let kind = site.block.kind;
    if scene.grid().is_none() {
        let roles = Role::ALL.iter().filter(|role| kind.takes(role.keyword)).map(|role| role.keyword.name());
        return ["node", "edge"]
            .into_iter()
            .chain(kind.takes(Keyword::Links).then_some("one-way"))
            .chain(roles)
            .collect();
    }
    let mut tools: Vec<&str> = kind.cells.iter().map(|cell| cell.row().name).collect();
    tools.dedup();
    if Sheet::takes_thin_walls(kind) {
        tools.insert(2, "thin-wall");
    }
    tools
}

pub fn edits(gesture: Gesture, site: Site<'_>, scene: &Scene) -> Outcome {
    let sheet = || scene.grid().map(|grid| Sheet::new(site, grid)).ok_or("this puzzle has no cells");
    let known = |name: &String| scene.names().contains(name).then_some(()).ok_or("there is no such node");
    let pos = |[row, column]: [u16; 2]| Pos::new(row.into(), column.into());
    match gesture {
        Gesture::Paint { cells, cell, value } => {
            let is_meant =
                |it: &&Cell| it.row().name == cell && (it.arrow().is_none() || value.starts_with(it.symbol()));
            let cell = Cell::ALL.iter().find(is_meant).ok_or("there is no such cell")?;
            sheet()?.paint(&Vec::from_iter(cells.into_iter().map(pos)), *cell, &value)
        }
        Gesture::ThinWalls { sides } => {
            let sides = sides.into_iter().filter_map(|[one, other]| Side::between(pos(one), pos(other)));
            sheet()?.paint_sides(&Vec::from_iter(sides))
        }
        Gesture::AddRow { at } => sheet()?.reshape(Reshaping::AddRow(at)),
        Gesture::AddColumn { at } => sheet()?.reshape(Reshaping::AddColumn(at)),
        Gesture::RemoveRow { at } => sheet()?.reshape(Reshaping::RemoveRow(at)),
        Gesture::RemoveColumn { at } => sheet()?.reshape(Reshaping::RemoveColumn(at)),
        Gesture::AddNode { .. } if scene.grid().is_some() => Err("this puzzle has no nodes".into()),
        Gesture::AddNode { name } => editing::add_node(site, name.trim()),
        Gesture::Join { from, to, is_one_way } => {
            known(&from).and(known(&to))?;
            editing::join(site, [&from, &to], is_one_way)
        }
        Gesture::Role { role, node } => {
            known(&node)?;
            let role = Role::ALL.into_iter().find(|it| it.keyword.name() == role).ok_or("there is no such role")?;
            editing::toggle_role(site, role, &node)
        }
    }
}
