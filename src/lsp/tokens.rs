//! Semantic tokens. Cells have standard types, which every theme colours, and modifiers that say what they are.

use gen_lsp_types as lsp;

use super::open::OpenFile;
use super::positions;
use crate::draw::{Role, Scene};
use crate::kinds::Verdict;
use crate::model::Cell;
use crate::source::Span;
use crate::syntax::{self, Class, Part};

pub const TYPES: [&str; 10] =
    ["keyword", "number", "comment", "variable", "class", "string", "enumMember", "operator", "function", "type"];
pub const MODIFIERS: [&str; 13] =
    ["wall", "start", "door", "knight", "attacked", "route", "star", "arrow", "ice", "number", "key", "lock", "portal"];

/// A type, and perhaps a modifier.
type Paint = (&'static str, Option<&'static str>);

const ROUTE: Paint = ("string", Some("route"));

fn of_role(role: Role) -> Option<Paint> {
    let (kind, modifier) = match role {
        Role::Floor => return None,
        Role::Wall => ("comment", "wall"),
        Role::Start => ("function", "start"),
        Role::Door => ("function", "door"),
        Role::Knight => ("type", "knight"),
        Role::Placed => return Some(ROUTE),
        Role::Attacked => ("type", "attacked"),
        Role::Star => ("enumMember", "star"),
        Role::Arrow(_) => ("operator", "arrow"),
        Role::Ice => ("variable", "ice"),
        Role::Number => ("number", "number"),
        Role::Key => ("enumMember", "key"),
        Role::Lock => ("keyword", "lock"),
        Role::Portal => ("class", "portal"),
    };
    Some((kind, Some(modifier)))
}

fn of_class(class: Class) -> Option<Paint> {
    let kind = match class {
        Class::Keyword => "keyword",
        Class::Title => "class",
        Class::Node | Class::Name => "variable",
        Class::Number => "number",
        Class::Choice => "enumMember",
        Class::Moves | Class::Text => "string",
        Class::Dashes | Class::Joint | Class::Operator | Class::Sign => "operator",
        Class::Punctuation => return None,
    };
    Some((kind, None))
}

/// The paint of each cell of a puzzle that is sound.
fn cells(file: &OpenFile, place: usize) -> Option<Vec<Option<Paint>>> {
    let answer = file.document.answer(place).filter(|answer| answer.verdict == Verdict::Yes);
    let Scene::Grid(scene) = file.analysis().puzzle(place)?.scene(answer.as_deref()) else { return None };
    if scene.is_of_corners() {
        // The route runs between the cells that are written.
        return Some(vec![None; scene.roles.len()]);
    }
    let mut paints: Vec<_> = scene.roles.iter().copied().map(of_role).collect();
    scene.route_cells().for_each(|place| _ = paints[place].get_or_insert(ROUTE));
    Some(paints)
}

pub fn tokens(file: &OpenFile, within: Option<Span>) -> lsp::SemanticTokens {
    let (source, text) = (file.source(), file.source().text());
    let (mut painted, mut grid) = (Vec::<(Span, Paint)>::new(), (None, None));
    let is_wanted =
        |line: Span| within.is_none_or(|within| line.start() <= within.end() && within.start() <= line.end());
    for line in syntax::outline(text, &file.analysis().tree).filter(|line| is_wanted(line.whole)) {
        painted.extend(line.tokens(text).into_iter().filter_map(|(span, class)| Some((span, of_class(class)?))));
        if let Part::Row(drawing, row) = line.part {
            if grid.0 != line.block {
                grid = (line.block, line.block.and_then(|place| cells(file, place)));
            }
            // In a sound grid, all that is no cell is a post or a thin wall.
            let row = drawing.row_on(row).filter(|_| grid.1.is_some());
            let cells = row.map(|row| drawing.spans_in(row, text)).unwrap_or_default();
            let mut column = 0;
            for (span, character) in line.code.chars(text) {
                column += usize::from(cells.get(column).is_some_and(|cell| cell.end() <= span.start()));
                let is_in_cell = cells.get(column).is_some_and(|cell| cell.start() <= span.start());
                let paint = match (&grid.1, row.filter(|_| is_in_cell)) {
                    (Some(paints), Some(row)) => paints[row * drawing.width + column],
                    _ if drawing.is_lined() && "+-|".contains(character) => of_role(Role::Wall),
                    _ => Cell::from_char(character).map(Role::drawn).and_then(of_role),
                };
                match (painted.last_mut(), paint) {
                    (Some((run, last)), Some(paint)) if *last == paint && run.end() == span.start() => {
                        *run = run.to(span)
                    }
                    _ => painted.extend(paint.map(|paint| (span, paint))),
                }
            }
        }
        painted.extend((!line.comment.is_empty()).then_some((line.comment, ("comment", None))));
    }
    let mut last = lsp::Position::default();
    let encode = |(span, (kind, modifier)): (Span, Paint)| {
        let lsp::Range { start, end } = positions::range(source, span);
        let before = std::mem::replace(&mut last, start);
        lsp::SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type: TYPES.iter().position(|&name| name == kind).unwrap_or(0) as u32,
            token_modifiers_bitset: MODIFIERS
                .iter()
                .position(|&name| Some(name) == modifier)
                .map_or(0, |place| 1 << place),
        }
    };
    lsp::SemanticTokens { result_id: None, data: painted.into_iter().map(encode).collect() }
}
