//! The few pairs of rules that do not compose.

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::kinds::Site;
use crate::model::{Cell, Grid, Ground};
use crate::source::Span;
use crate::syntax::{Keyword, Statement, Value};
use crate::words;

/// One side of a conflict, and where it is written. What is lacking is written nowhere.
#[derive(Clone)]
struct Rule {
    name: String,
    span: Option<Span>,
}

#[derive(Clone, Copy)]
struct Written<'a> {
    site: Site<'a>,
    cells: Cells<'a>,
}

#[derive(Clone, Copy)]
enum Cells<'a> {
    Drawn(&'a Ground),
    /// One that is not there yet, with the statement that would declare it.
    Supposed(Cell),
}

impl Rule {
    const SUPPOSED: Self = Self { name: String::new(), span: None };

    fn is_supposed(&self) -> bool {
        self.name.is_empty()
    }
}

impl<'a> Written<'a> {
    fn of(statement: &Statement) -> Rule {
        let name = match statement.value {
            Value::Word(word) => format!("`{} {word}`", statement.keyword.name()),
            _ if statement.keyword == Keyword::EachMove => "`each move`".into(),
            _ if statement.keyword.is_edges() => "edges".into(),
            _ => format!("`{}`", statement.keyword.name()),
        };
        Rule {
            name,
            span: Some(if matches!(statement.keyword, Keyword::Grid | Keyword::Regions) {
                statement.word
            } else {
                statement.span
            }),
        }
    }

    fn any(self, keyword: Keyword) -> Option<Rule> {
        match (keyword, self.cells) {
            (Keyword::Keys, Cells::Supposed(Cell::Key | Cell::Lock))
            | (Keyword::Portals, Cells::Supposed(Cell::Portal))
            | (Keyword::Numbers, Cells::Supposed(Cell::Number)) => Some(Rule::SUPPOSED),
            // The first door takes the place of `end`.
            (Keyword::End, Cells::Supposed(Cell::Door)) => None,
            _ => self.site.block.all(keyword).find(|it| !it.is_broken()).map(Self::of),
        }
    }

    fn grid(self) -> Option<&'a Grid> {
        if let Cells::Drawn(Ground::Grid(grid)) = self.cells { Some(grid) } else { None }
    }

    fn word(self, keyword: Keyword, word: &str) -> Option<Rule> {
        self.site.block.all(keyword).find(|it| matches!(it.value, Value::Word(said) if said == word)).map(Self::of)
    }

    fn cell(self, is_wanted: impl Fn(Cell) -> bool) -> Option<Rule> {
        if let Cells::Supposed(cell) = self.cells {
            return is_wanted(cell).then_some(Rule::SUPPOSED);
        }
        let grid = self.grid()?;
        let place = grid.cells().iter().position(|&cell| is_wanted(cell))?;
        let cell = grid.cells()[place];
        Some(Rule {
            name: if cell.arrow().is_some() { "an arrow" } else { cell.word() }.into(),
            span: self.site.cell(grid.pos(place)),
        })
    }

    /// That the statement does not say `word`. One that could not be read may have.
    fn lack(self, keyword: Keyword, word: &str) -> Option<Rule> {
        let is_sure = !self.site.block.garbled && !self.site.block.all(keyword).any(Statement::is_broken);
        let unwritten = || Rule { name: format!("`{} {word}`", keyword.name()), span: None };
        (is_sure && self.word(keyword, word).is_none()).then(|| self.any(keyword).unwrap_or_else(unwritten))
    }
}

/// A rule, those that cannot go with it, and why.
type Conflict = (Option<Rule>, Vec<Option<Rule>>, &'static str);

impl Written<'_> {
    fn of_authors_rules(self, drawing_word: Option<(&str, Span)>) -> [Conflict; 6] {
        use Keyword as K;
        let any_of = |keywords: &[Keyword]| Vec::from_iter(keywords.iter().map(|&keyword| self.any(keyword)));
        let (revisits, ice) = (self.word(K::Revisit, "yes"), self.cell(|cell| cell == Cell::Ice));
        let authored = K::ALL
            .iter()
            .filter(|it| it.is_authored() && **it != K::Use && !it.is_line_of_move())
            .map(|&keyword| self.any(keyword));
        let drawn = [Cell::Start, Cell::Door].map(|end| self.cell(|cell| cell == end));
        let (arrow, meant_numbers) = (
            self.cell(|cell| cell.arrow().is_some()),
            self.any(K::Numbers).filter(|_| self.word(K::Numbers, "clues").is_none()),
        );
        let thin_wall = self.grid().and_then(|grid| grid.thin_walls().next());
        let thin_wall = thin_wall.map(|side| Rule { name: "a thin wall".into(), span: self.site.side(side) });
        let a_loop = self.word(K::End, "start").filter(|_| self.lack(K::Revisit, "yes").is_some());
        let pairs = self.word(K::Numbers, "pairs");
        let for_pairs =
            [K::Start, K::Door, K::End, K::Moves, K::Turns, K::Portals, K::Keys, K::Places, K::Route, K::Path];
        [
            (self.any(K::Links).or(self.any(K::Node)), authored.collect(), "these are rules of a grid"),
            (
                pairs.clone(),
                [any_of(&for_pairs), drawn.into(), vec![revisits.clone(), ice.clone(), arrow]].concat(),
                "each pair's path goes from side to side between its two numbers, and has no direction",
            ),
            (
                self.any(K::Places),
                [
                    any_of(&[K::Moves, K::Knight]),
                    vec![
                        revisits.clone(),
                        meant_numbers,
                        self.cell(|cell| cell != Cell::Floor && cell != Cell::Number),
                        thin_wall,
                    ],
                ]
                .concat(),
                "a route between corners passes no cell, so the grid holds only floor, marks and clues",
            ),
            (
                drawing_word.map(|(word, span)| Rule { name: format!("the word `{word}`"), span: Some(span) }),
                [any_of(&[K::Moves, K::Portals]), vec![revisits, ice, self.word(K::Numbers, "jumps")]].concat(),
                "words about the drawing need a line that goes from side to side, and passes each cell once",
            ),
            (
                self.any(K::Keep).or(self.any(K::EachMove)),
                vec![a_loop, self.any(K::Places), pairs],
                "rules about moves need one walker, who goes from cell to cell and has a first move",
            ),
            (
                self.word(K::Wait, "yes"),
                vec![self.lack(K::Revisit, "yes")],
                "a walker who waits is in the same cell twice",
            ),
        ]
    }
}

/// The conflicts among the language's own rules, and the one that spoils only a `route`.
fn of_moving(it: Written<'_>) -> (Vec<Conflict>, Conflict) {
    use Keyword as K;
    let (ice, slide) = (it.cell(|cell| cell == Cell::Ice), it.word(K::Moves, "slide"));
    let (leaps, ice) = (it.any(K::Moves).filter(|_| slide.is_none()), slide.or(ice));
    let (steps, jumps) = (it.word(K::Numbers, "steps"), it.word(K::Numbers, "jumps"));
    let (revisits, no_retrace, comes_back) =
        (it.word(K::Revisit, "yes"), it.word(K::Retrace, "no"), it.word(K::End, "start"));
    let (turns, portals, keys) = (it.any(K::Turns), it.any(K::Portals), it.any(K::Keys));
    let (edges, anywhere) = (it.any(K::Links).or(it.any(K::Node)), it.word(K::Start, "anywhere"));
    let a_loop = comes_back.clone().filter(|_| it.lack(K::Revisit, "yes").is_some());
    let has_no_start = it.any(K::Start).is_none()
        && it.cell(|cell| cell == Cell::Start).is_none()
        && it.word(K::Numbers, "order").is_none();
    let free_start = anywhere.clone().or(steps.clone().or(a_loop.clone()).filter(|_| has_no_start));
    let grid = it.any(K::Grid).or(it.any(K::Size));
    let for_grids = [K::Moves, K::Turns, K::Numbers, K::Keys, K::Portals, K::Knight].map(|keyword| it.any(keyword));
    let conflicts = vec![
        (edges.clone(), for_grids.to_vec(), "these are rules of a grid"),
        (
            leaps.clone(),
            vec![it.cell(|cell| cell.arrow().is_some()), ice.clone(), turns.clone()],
            "arrows, ice and `turns` know only up, down, left and right",
        ),
        (
            it.any(K::End),
            vec![it.any(K::Door), it.cell(|cell| cell == Cell::Door)],
            "`end` says that there are no doors",
        ),
        (
            steps.clone(),
            vec![revisits.clone(), ice.clone(), portals.clone()],
            "each move must enter one new cell, for the cells to be counted",
        ),
        (jumps.clone(), vec![ice.clone()], "a jump passes over the cells that a slide would enter"),
        (
            a_loop,
            vec![ice, portals, keys, turns, steps, jumps],
            "a loop is the same from wherever it starts; with `revisit yes` and a fixed start, it need not be",
        ),
        (
            it.word(K::Time, "longest"),
            vec![revisits.clone().filter(|_| it.lack(K::Retrace, "no").is_some())],
            "routes that may go round again are endless",
        ),
        (
            anywhere.filter(|_| comes_back.is_some()),
            vec![revisits],
            "a route that may pass through its start, and must end there, needs a fixed one",
        ),
        (no_retrace, vec![grid, it.lack(K::Revisit, "yes")], "`retrace no` is for a maze of edges with `revisit yes`"),
        (
            it.word(K::Visit, "edges"),
            vec![it.lack(K::Retrace, "no")],
            "`visit edges` is for a maze of edges with `revisit yes` and `retrace no`",
        ),
    ];
    let letters = (
        it.any(K::Route),
        vec![free_start, leaps, edges],
        "letters need a fixed start, and moves up, down, left or right; write `path` instead",
    );
    (conflicts, letters)
}

/// Why the puzzle's rules would conflict with such a cell, if they would.
pub fn with_cell(site: Site<'_>, cell: Cell, drawing_word: Option<(&str, Span)>) -> Option<&'static str> {
    let it = Written { site, cells: Cells::Supposed(cell) };
    it.of_authors_rules(drawing_word).into_iter().chain(of_moving(it).0).find_map(|(rule, others, why)| {
        let (rule, mut others) = (rule?, others.into_iter().flatten());
        others.any(|other| rule.is_supposed() != other.is_supposed()).then_some(why)
    })
}

/// Reports each conflict. Returns whether the puzzle can be solved all the same.
pub fn check(site: Site<'_>, ground: &Ground, drawing_word: Option<(&str, Span)>, out: &mut Diagnostics) -> bool {
    use Keyword as K;
    let it = Written { site, cells: Cells::Drawn(ground) };
    // Each conflict has a side among these, so a plain maze is spared the passes over its cells.
    let sides = [K::Moves, K::End, K::Numbers, K::Revisit, K::Retrace, K::Visit, K::Start, K::Links, K::Node];
    if !site.block.in_force().any(|it| sides.contains(&it.keyword) || it.keyword.is_authored()) {
        return true;
    }
    let (conflicts, letters) = of_moving(it);
    let mut found: Vec<Diagnostic> = conflicts.into_iter().filter_map(conflict).collect();
    // One mistake often makes several of these at once.
    if found.is_empty() {
        found.extend(it.of_authors_rules(drawing_word).into_iter().find_map(conflict));
    }
    let is_sound = found.is_empty();
    found.into_iter().chain(conflict(letters)).for_each(|diagnostic| out.push(diagnostic));
    is_sound
}

fn conflict((rule, others, why): Conflict) -> Option<Diagnostic> {
    let (rule, others): (Rule, Vec<Rule>) = (rule?, others.into_iter().flatten().collect());
    others.first()?;
    let (written, lacking): (Vec<Rule>, Vec<Rule>) = others.into_iter().partition(|other| other.span.is_some());
    let clause = |verb: &str, rules: &[Rule], conjunction: &str| {
        (!rules.is_empty()).then(|| format!("{verb} {}", words::list(rules.iter().map(|it| &it.name), conjunction)))
    };
    let clauses = [clause("cannot go with", &written, "or"), clause("needs", &lacking, "and")];
    let message = format!("{} {}", rule.name, words::list(clauses.into_iter().flatten(), "and"));
    let label = if written.is_empty() { "" } else { "this rule…" };
    let diagnostic = Diagnostic::new(Code::ConflictingRules, rule.span?, message).label(label).help(why);
    Some(diagnostic.also_each(written.iter().filter_map(|other| other.span), "…cannot go with this"))
}
