//! The tools that a puzzle has. The page knows only how each is aimed, and nothing of what it means.

use serde::Serialize;

use crate::draw::{Scene, glyph};
use crate::editing::{GridEditor, NodeRole, PORTALS};
use crate::kinds::Site;
use crate::kinds::maze::Item;
use crate::model::{Cell, Clue, Clues, Grid, Numbers};
use crate::syntax::Keyword;
use crate::words;

/// With a number after it, the name of the tool for that item of the palette.
pub const ITEM: &str = "item-";
/// A longer range of numbers is typed, and not chosen from a menu.
const MOST_OPTIONS: u32 = 30;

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
    name: String,
    label: String,
    hint: String,
    aim: Aim,
    /// Its value is theirs, one after another.
    fields: Vec<Field>,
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
    fn new(name: &str, aim: Aim, hint: impl Into<String>) -> Self {
        let label = words::capitalised(&name.replace(['-', '_'], " "));
        Self { name: name.into(), label, hint: hint.into(), aim, fields: Vec::new(), keys: Vec::new() }
    }

    fn with(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }
}

pub fn offered(site: Site<'_>, scene: &Scene) -> Vec<Tool> {
    let Some(grid) = scene.grid() else { return for_nodes(site) };
    let editor = GridEditor::new(site, grid);
    let toolbox = editor.toolbox();
    let alike = toolbox.cells.chunk_by(|one, other| one.row().name == other.row().name);
    let mut tools = Vec::from_iter(alike.map(|cells| for_cells(cells, site, grid)));
    tools.iter_mut().for_each(|tool| tool.keys.retain(|key| !key.parse().is_ok_and(|it| editor.is_a_mark(it))));
    if toolbox.has_thin_walls {
        let hint = "Click or drag along the sides of cells. Shift and an arrow key does the same.";
        tools.insert(tools.len().min(2), Tool::new("thin-wall", Aim::Sides, hint));
    }
    if let Some(clues) = grid.clues() {
        tools.splice(1..1, toolbox.items.iter().enumerate().map(|(nth, item)| for_item(nth, item, clues)));
    }
    if toolbox.has_regions {
        tools.push(Tool::new("region", Aim::Cells, "Drag over cells to make them a region of their own."));
        tools.push(Tool::new("extend-region", Aim::Cells, "Drag out of a region to add cells to it."));
    }
    tools
}

fn for_item(nth: usize, item: &Item, clues: &Clues) -> Tool {
    let marks = Vec::from_iter(clues.marks_of(Clue { marks: item.marks, ..Clue::default() }));
    let names = Vec::from_iter(marks.iter().map(|it| it.name.as_str()).chain(item.is_wall.then_some("wall")));
    let name = if names.is_empty() && item.numbers.is_some() { "number".into() } else { names.join(" ") };
    let range = item.numbers.as_ref().map(|it| match (it.start(), it.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}–{most}"),
    });
    let parts = [name, range.unwrap_or_default(), if item.has_arrow { "arrow" } else { "" }.into()];
    let hint = "Click or drag to place it, or start on the same clue to remove it.";
    let mut tool =
        Tool::new(Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" ").as_str(), Aim::Cells, hint);
    tool.name = format!("{ITEM}{nth}");
    tool.label = format!("{} {}", String::from_iter(marks.iter().copied().map(glyph)), tool.label).trim().into();
    tool.keys.extend(marks.first().filter(|_| marks.len() == 1).map(|mark| mark.character.to_string()));
    if let Some(range) = item.numbers.clone() {
        let mut field = Field { label: "Number", suggestion: range.start().to_string(), ..Field::default() };
        if range.end() - range.start() < MOST_OPTIONS {
            let none = (!names.is_empty()).then(|| [String::new(), "none".into()]);
            field.options = range.map(|it| [it.to_string(), it.to_string()]).chain(none).collect();
        }
        tool.keys.extend(('0'..='9').map(String::from));
        tool.fields.push(field);
    }
    if item.has_arrow {
        let field = directions();
        tool.keys.extend(field.options.iter().map(|[symbol, _]| symbol.clone()));
        tool.fields.push(field);
    }
    tool
}

fn directions() -> Field {
    let options = Cell::ALL.iter().filter_map(|it| it.arrow().map(|way| [it.symbol().into(), way.word().into()]));
    Field { label: "Direction", options: options.collect(), suggestion: ">".into(), counts: false }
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
        _ if cell.arrow().is_some() => dragged("arrows").with(directions()),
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
    let meaning = site.numbers();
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
    for role in NodeRole::ALL.iter().filter(|role| kind.takes(role.keyword)) {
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
