//! Semantic tokens. Cells have standard types, which every theme colours, and modifiers that say what they are.

use gen_lsp_types as lsp;
use rustc_hash::FxHashMap;

use super::open::OpenFile;
use super::{names, positions};
use crate::draw::{Role, Scene};
use crate::kinds::Verdict;
use crate::model::Cell;
use crate::rules::{Declaration, Owner, Referent};
use crate::source::Span;
use crate::syntax::{self, Block, Class, Keyword, Part};

pub const TYPES: [&str; 12] = [
    "keyword",
    "number",
    "comment",
    "variable",
    "class",
    "string",
    "enumMember",
    "operator",
    "function",
    "type",
    "parameter",
    "property",
];
pub const MODIFIERS: [&str; 16] = [
    "wall",
    "start",
    "door",
    "knight",
    "attacked",
    "route",
    "star",
    "arrow",
    "ice",
    "number",
    "key",
    "lock",
    "portal",
    "mark",
    "region",
    "documentation",
];

/// A type, and perhaps a modifier.
type Paint = (&'static str, Option<&'static str>);

const ROUTE: Paint = ("string", Some("route"));

const MARK: Paint = ("enumMember", Some("mark"));
/// The labels of regions take these in turn.
const REGIONS: [&str; 6] = ["string", "function", "type", "number", "keyword", "variable"];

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

/// What the author's own statements add to the colours of one puzzle or genre.
#[derive(Default)]
struct Colouring<'a> {
    /// The paint of each name in its own expressions.
    names: FxHashMap<Span, Paint>,
    /// In lower case.
    marks: String,
    has_clues: bool,
    width: usize,
    /// The number of each label so far.
    regions: FxHashMap<&'a str, usize>,
}

impl Colouring<'_> {
    fn of(block: &Block, text: &str) -> Self {
        let declarations = Vec::from_iter(block.declarations().map(|it| it.1));
        let paint = |referent: Referent| match referent {
            Referent::Definition(place) => match declarations[place] {
                Declaration::Mark { .. } => MARK,
                _ => ("function", None),
            },
            Referent::Parameter(_) | Referent::Variable(..) => ("parameter", None),
            Referent::Word(word) if !word.entry().parameters.is_empty() => ("function", None),
            Referent::Word(word) if word.entry().owner == Owner::Alone => ("enumMember", None),
            Referent::Word(_) => ("property", None),
            Referent::Unknown => ("variable", None),
        };
        let has_names = block.statements.iter().any(|it| it.keyword.is_authored() && it.keyword != Keyword::Use);
        let own = has_names
            .then(|| names::occurrences(block, text))
            .into_iter()
            .flatten()
            .filter(|it| it.statement.origin.is_none());
        let marks = declarations.iter().filter_map(|it| match it {
            Declaration::Mark { character, .. } => Some(character.to_lowercase()),
            _ => None,
        });
        Self {
            names: own.map(|it| (it.name.span, paint(it.referent))).collect(),
            marks: marks.flatten().collect(),
            has_clues: [Keyword::Mark, Keyword::Arrows, Keyword::Places].iter().any(|&it| block.find(it).is_some())
                || matches!(block.value(Keyword::Numbers), Some(syntax::Value::Word("clues"))),
            width: block.drawing().map_or(0, |drawing| drawing.width),
            regions: FxHashMap::default(),
        }
    }

    /// A cell may hold several clues, and each has its own paint.
    fn of_clue(&self, character: char) -> Option<Paint> {
        match Cell::from_char(character) {
            _ if !self.has_clues => None,
            _ if character.to_lowercase().all(|lower| self.marks.contains(lower)) => Some(MARK),
            _ if character.is_ascii_digit() => of_role(Role::Number),
            cell => cell.filter(|cell| cell.arrow().is_some()).map(Role::drawn).and_then(of_role),
        }
    }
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
    let mut coloured = (None, Colouring::default());
    let is_wanted =
        |line: Span| within.is_none_or(|within| line.start() <= within.end() && within.start() <= line.end());
    for line in syntax::outline(text, &file.analysis().tree).filter(|line| is_wanted(line.whole)) {
        if coloured.0 != line.block {
            let block = line.block.and_then(|place| file.analysis().tree.all_blocks().nth(place));
            coloured = (line.block, block.map(|block| Colouring::of(block, text)).unwrap_or_default());
        }
        let colouring = &mut coloured.1;
        let paint = |(span, class)| Some((span, colouring.names.get(&span).copied().or_else(|| of_class(class))?));
        painted.extend(line.tokens(text).into_iter().filter_map(paint));
        if let Part::Labels(labels, row) = line.part {
            // The rows above count too, so that a range of the file is coloured as the whole is.
            for above in if colouring.regions.is_empty() { 0 } else { row }..=row {
                for label in labels.spans_in(above, colouring.width, text) {
                    let next = colouring.regions.len();
                    let kind = REGIONS[*colouring.regions.entry(&text[label]).or_insert(next) % REGIONS.len()];
                    painted.extend((above == row).then_some((label, (kind, Some("region")))));
                }
            }
        }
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
                match (painted.last_mut(), colouring.of_clue(character).or(paint)) {
                    (Some((run, last)), Some(paint)) if *last == paint && run.end() == span.start() => {
                        *run = run.to(span)
                    }
                    (_, paint) => painted.extend(paint.map(|paint| (span, paint))),
                }
            }
        }
        let is_words =
            line.code.is_empty() && text[line.comment].strip_prefix("///").is_some_and(|it| !it.starts_with('/'));
        painted.extend(
            (!line.comment.is_empty()).then_some((line.comment, ("comment", is_words.then_some("documentation")))),
        );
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
