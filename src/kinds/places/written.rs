//! Places in the text: where each is written, how it is named, and which one a statement means.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::kinds::Site;
use crate::model::{Cell, Grid, Ground, MAX_SIDE, Place, Pos, Route, Rules, Side};
use crate::source::{Span, Spanned};
use crate::syntax::{self, Keyword, Statement, Value, unquote};
use crate::words;

/// As a statement would give it.
pub fn spell(rules: &Rules, place: Place) -> String {
    match &rules.ground {
        Ground::Grid(grid) => grid.pos(place).to_string(),
        Ground::Graph(graph) => syntax::spell_node(&graph.names()[place]),
    }
}

/// As a message names it.
pub fn name(rules: &Rules, place: Place) -> String {
    rules.graph().map_or_else(|| spell(rules, place), |graph| words::quote(&graph.names()[place]))
}

/// A route in its letters or its places, cut short at about `most` characters.
pub fn spell_route(rules: &Rules, route: &Route, most: usize) -> String {
    let places = || route.places().take(most).map(|place| spell(rules, place)).collect::<Vec<_>>().join(", ");
    let letters = rules.letters(route).map(|letters| match rules.fixed_start() {
        Some(_) if rules.has_pairs() => {
            Vec::from_iter(rules.paired_letters(route).into_iter().map(|path| path.1)).join(", ")
        }
        Some(_) => letters,
        None => format!("{} {letters}", spell(rules, route.start())).trim_end().into(),
    });
    words::clip(&letters.unwrap_or_else(places), most).into_owned()
}

impl<'a> Site<'a> {
    pub(in crate::kinds) fn listed_knights(self) -> impl Iterator<Item = &'a Spanned<Pos>> {
        self.block
            .all(Keyword::Knight)
            .chain(self.block.all(Keyword::Given))
            .flat_map(|statement| statement.positions())
    }

    pub(in crate::kinds) fn knights(self) -> Vec<Pos> {
        self.listed_knights().map(|knight| knight.value).collect()
    }

    pub(in crate::kinds) fn goal(self) -> Option<&'a Spanned<Pos>> {
        self.block.find(Keyword::Goal)?.positions().first()
    }

    /// The drawn grid, if it is sound. Says so if the puzzle has nothing of the kind.
    pub(in crate::kinds) fn grid(self, help: &str, out: &mut Diagnostics) -> Option<Grid> {
        let block = self.block;
        if !block.garbled && block.find(Keyword::Grid).or(block.find(Keyword::Goal)).is_none() {
            let message = format!("this {} has no grid", block.kind.noun);
            out.push(Diagnostic::new(Code::MissingGrid, block.header, message).help(help));
        }
        block.drawing()?.grid(self.knights())
    }

    /// The grid that its `size` gives, if that is sound.
    pub(in crate::kinds) fn open_floor(self, out: &mut Diagnostics) -> Option<Grid> {
        let Spanned { value: &Value::Size(height, width), span } = self.value(Keyword::Size)? else { return None };
        if height.min(width) == 0 {
            out.push(
                Diagnostic::new(Code::Syntax, span, "a grid cannot be 0 cells a side")
                    .help("write it like `size 8x10`"),
            );
        } else if height.max(width) > MAX_SIDE as u64 {
            let message = format!("this grid is {} a side", words::count(height.max(width), "cell"));
            out.push(Diagnostic::new(Code::TooLarge, span, message).help("a grid has at most 4,096 cells a side"));
        } else {
            return Some(Grid::new(width as usize, vec![Cell::Floor; (height * width) as usize], self.knights()));
        }
        None
    }

    /// Where a cell is drawn or, with no drawing, where a statement first gives it.
    pub(in crate::kinds) fn cell(self, pos: Pos) -> Option<Span> {
        if let Some(drawing) = self.block.drawing() {
            return drawing.span_of(pos, self.source.text());
        }
        let statements =
            [Keyword::Goal, Keyword::Start, Keyword::Door, Keyword::Visit].map(|keyword| self.block.all(keyword));
        statements.into_iter().flatten().flat_map(Statement::positions).find(|it| it.value == pos).map(|it| it.span)
    }

    /// A node is where an edge first names it.
    pub(in crate::kinds) fn place(self, rules: &Rules, place: Place) -> Option<Span> {
        match &rules.ground {
            // A corner is not written, so a cell that touches it stands for it.
            Ground::Grid(grid) if grid.is_of_corners() && self.block.drawing().is_some() => {
                let (Pos { row, column }, (height, width)) = (grid.pos(place), grid.size_in_cells());
                self.cell(Pos::new((row as usize).min(height - 1), (column as usize).min(width - 1)))
            }
            Ground::Grid(grid) => self.cell(grid.pos(place)),
            Ground::Graph(graph) => self.mentions(&graph.names()[place]).next(),
        }
    }

    pub(in crate::kinds) fn side(self, side: Side) -> Option<Span> {
        self.block.drawing()?.span_of_side(side, self.source.text())
    }

    /// The `--` or `->` of the edge with this number.
    pub(in crate::kinds) fn edge(self, number: u32) -> Option<Span> {
        let mut edges = self.block.statements.iter().flat_map(|statement| statement.edges(self.source.text()));
        edges.nth(number as usize).map(|(_, link)| link)
    }

    pub(in crate::kinds) fn knight(self, pos: Pos) -> Option<Span> {
        self.listed_knights().find(|knight| knight.value == pos).map(|knight| knight.span).or_else(|| self.cell(pos))
    }
}

/// Finds the places that statements name.
pub struct Finder<'a> {
    site: Site<'a>,
    ground: &'a Ground,
    nodes: FxHashMap<&'a str, Place>,
    /// Each suggestion compares every node, so only the first few unknown ones get one.
    suggestions_left: usize,
}

impl<'a> Finder<'a> {
    pub fn new(site: Site<'a>, ground: &'a Ground) -> Self {
        let names = if let Ground::Graph(graph) = ground { graph.names() } else { &[] };
        Self { site, ground, nodes: names.iter().map(String::as_str).zip(0..).collect(), suggestions_left: 20 }
    }

    /// `None` if any is not there, which is then reported.
    pub fn places(&mut self, statement: &Statement, out: &mut Diagnostics) -> Option<Vec<Spanned<Place>>> {
        let cells: Vec<_> = statement.positions().iter().map(|&pos| self.cell(pos, out)).collect();
        let nodes: Vec<_> = statement.names().iter().map(|&span| self.node(statement.keyword, span, out)).collect();
        cells.into_iter().chain(nodes).collect()
    }

    fn cell(&self, Spanned { value: pos, span }: Spanned<Pos>, out: &mut Diagnostics) -> Option<Spanned<Place>> {
        let noun = if matches!(self.ground, Ground::Grid(grid) if grid.is_of_corners()) { "corner" } else { "cell" };
        let help = match self.ground {
            Ground::Grid(grid) => match grid.index(pos) {
                Some(value) => return Some(Spanned { value, span }),
                None => format!("a position is (row, column), from (0, 0) to {}", grid.pos(grid.area() - 1)),
            },
            Ground::Graph(_) => "this maze is made of edges, so give a node's name".into(),
        };
        out.push_with(Code::BadPlace, || {
            Diagnostic::new(Code::BadPlace, span, format!("there is no {noun} {pos}")).help(help)
        });
        None
    }

    fn node(&mut self, keyword: Keyword, span: Span, out: &mut Diagnostics) -> Option<Spanned<Place>> {
        let name = unquote(self.site.text(span));
        if let Some(&value) = self.nodes.get(&*name) {
            return Some(Spanned { value, span });
        }
        let (code, names, help) = match self.ground {
            Ground::Grid(_) => (Code::BadPlace, &[][..], "on a grid a place is a position, such as (0, 0)"),
            Ground::Graph(graph) => {
                (Code::UnknownNode, graph.names(), "join it to the others with an edge, or list it after `node`")
            }
        };
        self.suggestions_left = self.suggestions_left.saturating_sub(1);
        out.push_with(code, || {
            let diagnostic = Diagnostic::new(code, span, format!("there is no place {}", words::quote(&name)));
            let node = || words::closest(&name, names.iter().map(String::as_str).filter(|_| self.suggestions_left > 0));
            match words::closest(&name, keyword.choices()).map(String::from).or_else(|| node().map(syntax::spell_node))
            {
                Some(near) => diagnostic.suggest(&near),
                None => diagnostic.help(help),
            }
        });
        None
    }
}
