//! The tools that a puzzle has. The page knows only how each is aimed, and nothing of what it means.

use serde::Serialize;

use crate::draw::Scene;
use crate::editing::{PORTALS, Role, Sheet, objection_to};
use crate::kinds::Site;
use crate::model::{Cell, Grid, Numbers};
use crate::syntax::Keyword;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Aim {
    /// A click on a cell or a node.
    Spot,
    /// A click or a drag over cells.
    Cells,
    /// A click or a drag along the sides of cells.
    Sides,
    /// A click on one node and then on another.
    Pair,
    /// Its field alone.
    Nothing,
    /// Its field, for the selected node.
    Selection,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    name: &'static str,
    label: String,
    hint: String,
    aim: Aim,
    field: Option<Field>,
    /// The keys that use it on the selected place, each as its own value. Digits are gathered into a number.
    keys: Vec<String>,
}

/// Where a tool's value is typed or chosen.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Field {
    label: &'static str,
    /// Each value with its name. With none, the value is typed.
    options: Vec<[String; 2]>,
    suggestion: String,
    /// It is a number that goes up with each use.
    counts: bool,
}

impl Tool {
    fn new(name: &'static str, aim: Aim, hint: impl Into<String>) -> Self {
        let label = name[..1].to_uppercase() + &name[1..].replace('-', " ");
        Self { name, label, hint: hint.into(), aim, field: None, keys: Vec::new() }
    }

    fn with(self, field: Field) -> Self {
        Self { field: Some(field), ..self }
    }
}

pub fn offered(site: Site<'_>, scene: &Scene) -> Vec<Tool> {
    let Some(grid) = scene.grid() else { return for_nodes(site) };
    let kind = site.block.kind;
    let alike = kind.cells.chunk_by(|one, other| one.row().name == other.row().name);
    let usable = alike.filter(|cells| objection_to(cells[0], site).is_none());
    let mut tools = Vec::from_iter(usable.map(|cells| for_cells(cells, site, grid)));
    if Sheet::takes_thin_walls(kind) && !grid.is_of_corners() {
        let hint = "Click or drag along the sides of cells. Shift and an arrow key does the same.";
        tools.insert(2, Tool::new("thin-wall", Aim::Sides, hint));
    }
    tools
}

/// The `cells` differ only in their direction, if there are several.
fn for_cells(cells: &[Cell], site: Site<'_>, grid: &Grid) -> Tool {
    let (cell, name) = (cells[0], cells[0].row().name);
    let clicked = |hint: &str| Tool::new(name, Aim::Spot, hint);
    let dragged = |noun: &str| {
        Tool::new(name, Aim::Cells, format!("Click or drag to place {noun}, or start on one to remove them."))
    };
    let typed = |label, suggestion: &str| Field { label, suggestion: suggestion.into(), ..Field::default() };
    let mut tool = match cell {
        Cell::Floor => Tool::new(name, Aim::Cells, "Click or drag to clear cells."),
        // Where nobody walks, a cell that is left out is a hole in the board.
        Cell::Wall if !site.block.kind.cells.contains(&Cell::Start) => {
            Tool { label: "Hole".into(), ..dragged("holes") }
        }
        Cell::Wall | Cell::Star => dragged(&format!("{name}s")),
        Cell::Ice => Tool::new(name, Aim::Cells, "Click or drag to place ice, or start on ice to remove it."),
        Cell::Start => clicked("Click to move the start."),
        Cell::Number => {
            let free = free_number(site, grid);
            let suggestion = free.or_else(|| unpaired_number(site, grid)).unwrap_or(1);
            let field = Field { counts: free.is_some(), ..typed("Number", &suggestion.to_string()) };
            clicked("Click to place the number, or type one on the selected cell.").with(field)
        }
        Cell::Key | Cell::Lock => {
            clicked(&format!("Choose a letter, and click to place its {name}.")).with(typed("Letter", "a"))
        }
        Cell::Portal => clicked("Click two cells to make them twins.").with(portal_marks(grid)),
        _ if cell.arrow().is_some() => {
            let options = cells.iter().filter_map(|it| Some([it.symbol().into(), it.arrow()?.word().into()])).collect();
            dragged("arrows").with(Field { options, ..typed("Direction", ">") })
        }
        _ => clicked(&format!("Click to place {}, or to remove one.", cell.word())),
    };
    tool.keys = match cell {
        Cell::Floor => [".", "Delete", "Backspace"].map(String::from).into(),
        Cell::Number => ('0'..='9').map(String::from).collect(),
        _ => cells.iter().flat_map(|it| it.row().symbols).map(char::to_string).collect(),
    };
    tool
}

/// The least that is free, where no number may stand twice.
fn free_number(site: Site<'_>, grid: &Grid) -> Option<u32> {
    let meaning = site.word(Keyword::Numbers).and_then(Numbers::from_word);
    let mut numbers: Vec<u32> = grid.places_of(Cell::Number).map(|place| grid.label(place)).collect();
    numbers.sort_unstable();
    let is_unique = site.word(Keyword::Numbers).is_none() || matches!(meaning, Some(Numbers::Order | Numbers::Steps));
    (1..).find(|number| numbers.binary_search(number).is_err()).filter(|_| is_unique)
}

/// With `numbers pairs`, a number that lacks its twin, or else a new one.
fn unpaired_number(site: Site<'_>, grid: &Grid) -> Option<u32> {
    let mut alike = grid.numbered().chunk_by(|&one, &other| grid.label(one) == grid.label(other));
    let lone = alike.find(|cells| cells.len() == 1).map(|cells| grid.label(cells[0]));
    let next = lone.or_else(|| Some(grid.label(*grid.numbered().last()?) + 1));
    next.filter(|_| site.word(Keyword::Numbers) == Some("pairs"))
}

/// It suggests a mark that lacks its twin, or else a new one.
fn portal_marks(grid: &Grid) -> Field {
    let uses = |mark: &char| grid.places_of(Cell::Portal).filter(|&place| grid.spell(place).starts_with(*mark)).count();
    let is_free = |&portal: &char| grid.clues().is_none_or(|clues| clues.marks.iter().all(|it| it.character != portal));
    let portals = || PORTALS.chars().filter(is_free);
    let next = [1, 0].into_iter().find_map(|times| portals().find(|mark| uses(mark) == times));
    let options = portals().map(|mark| [mark.into(), mark.into()]).collect();
    Field { label: "Mark", options, suggestion: next.map(String::from).unwrap_or_default(), counts: false }
}

fn for_nodes(site: Site<'_>) -> Vec<Tool> {
    let (kind, name) = (site.block.kind, || Field { label: "Name", ..Field::default() });
    let mut tools = vec![
        Tool::new("node", Aim::Nothing, "Type a name and press Enter to add a node.").with(name()),
        Tool::new("edge", Aim::Pair, "Click two nodes to join them, or to take their edge out."),
    ];
    if kind.takes(Keyword::Links) {
        tools.push(Tool::new("one-way", Aim::Pair, "Click where the edge starts, then where it leads."));
    }
    for role in Role::ALL.iter().filter(|role| kind.takes(role.keyword)) {
        let hint = match (role.keyword.name(), role.is_list) {
            (name, true) => format!("Click a node to make it a {name}, or an ordinary node again."),
            (name, false) => format!("Click the node for the {name}."),
        };
        tools.push(Tool::new(role.keyword.name(), Aim::Spot, hint));
    }
    tools.push(Tool::new("rename", Aim::Selection, "Click a node, type its new name and press Enter.").with(name()));
    let remove = Tool::new("remove", Aim::Spot, "Click a node to remove it, with its edges.");
    tools.push(Tool { keys: ["Delete", "Backspace"].map(String::from).into(), ..remove });
    tools
}
