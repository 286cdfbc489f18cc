//! Every statement, declared once. The parser, completion, hover, suggestions, the reference page and the editors'
//! grammars all read this table. Which kinds of puzzle take a statement is in each kind's descriptor.

use crate::model::Cell;

/// A shape that a statement's value can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// This very word.
    Word(&'static str),
    /// Some of these words, with commas between.
    Words(&'static [&'static str]),
    Number,
    /// Rows by columns.
    Size,
    /// A number of any size, then this noun or its plural.
    Count(&'static str),
    /// One position, with no negative number.
    Corner,
    Position,
    Positions,
    /// A node's name.
    Name,
    Names,
    /// Diagnostic codes.
    Codes,
    Tags,
    /// A string.
    Text,
    /// Moves, as `U`, `D`, `L`, `R` and `W`.
    Letters,
    /// Characters that stand for themselves.
    Marks,
    /// `{`, with rows on the lines after it.
    Rows,
    /// A fan or a chain, which has no keyword.
    Edges,
    /// The same, perhaps one way, and perhaps with seconds.
    Links,
    /// Names of genres.
    Genres,
    /// A name, a character and perhaps a look.
    Mark,
    /// A name, perhaps with parameters, and its expression.
    Definition,
    /// Which cells, and the expression that holds at them.
    Each,
    /// `move {`, with its lines after it.
    EachMove,
    /// A name and its value.
    Assignment,
    /// A kept value's name, and a mark's.
    Showing,
    Expression,
    /// Items, each of which lists what one cell holds.
    Palette,
}

impl Form {
    pub fn has_expression(self) -> bool {
        matches!(self, Form::Definition | Form::Each | Form::Assignment | Form::Expression)
    }
}

/// What a statement is for, which decides where it may stand and what a mistake in it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The answer depends on it.
    Rule,
    /// It is checked against the answer.
    Claim,
    /// It changes no answer, and may stand in any puzzle or outside them all.
    Remark,
    /// It changes no answer, and stands outside any puzzle.
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    Once,
    Often,
}

pub struct Row {
    pub word: &'static str,
    pub role: Purpose,
    pub times: Times,
    pub forms: &'static [Form],
    pub example: &'static str,
    /// In Markdown.
    pub meaning: &'static str,
}

macro_rules! statements {
    ($($keyword:ident $word:literal $role:ident $times:ident [$($form:expr),*] $example:literal $meaning:literal;)*) => {
        /// A row of the table. Several rows may share a word, if their values tell them apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($keyword,)*
        }

        impl Keyword {
            pub const ALL: &[Keyword] = &[$(Keyword::$keyword,)*];
            /// Every line is looked up here, which is far quicker than going through the rows.
            const WORDS: &[(&str, Keyword)] = &[$(($word, Keyword::$keyword),)*];

            pub fn row(self) -> &'static Row {
                use Form::*;
                match self {
                    $(Keyword::$keyword => &Row {
                        word: $word,
                        role: Purpose::$role,
                        times: Times::$times,
                        forms: &[$($form),*],
                        example: $example,
                        meaning: $meaning,
                    },)*
                }
            }
        }
    };
}

statements! {
    Grid "grid" Rule Once [Rows] "grid {"
    "Rows of cells, one to a line, until `}`.";

    Goal "goal" Rule Once [Corner] "goal (6, 6)"
    "An empty board from `(0, 0)` to this `(row, column)`, in place of a `grid`.";

    Time "time" Rule Once [Number, Word("shortest"), Word("longest"), Word("full")] "time 5"
    "The route takes exactly this long, or the least or the greatest time that works; `full` visits every cell that is \
     not a wall, barred or a door. With no `time`, any length counts.";

    Size "size" Rule Once [Size] "size 8x10"
    "Open floor of so many rows and columns, in place of a `grid`.";

    Links "--" Rule Often [Links] "a -- b -> c : 3"
    "Edges, in place of a `grid`. `--` goes both ways, and `->` one way. A line is a chain, or a fan such as `a -- b, c`; \
     `: 3` at its end gives each of its edges that many seconds.";

    Start "start" Rule Once [Word("anywhere"), Position, Name] "start (0, 0)"
    "The start, as a cell or a node, where no `S` is drawn. The cell keeps its number, arrow or star. `anywhere` is \
     any place that can be entered first, and is not a door or a portal.";

    Door "door" Rule Often [Positions, Names] "door (7, 9), (7, 0)"
    "Doors, as cells or nodes, besides those drawn.";

    End "end" Rule Once [Word("anywhere"), Word("start")] "end start"
    "There are no doors. The route comes back to its start, as a loop; or it may stop anywhere, even before its first move.";

    Visit "visit" Rule Often [Word("all"), Word("keys"), Word("edges"), Positions, Names] "visit (2, 3), (4, 0)"
    "What the route must visit: these cells or nodes; every place but walls, barred cells and doors; every key; or \
     every edge.";

    Moves "moves" Rule Once [Word("king"), Word("knight"), Word("slide"), Positions] "moves (0, 3), (2, 2)"
    "One of: leaps of these shapes, turned and mirrored every way; the eight neighbours; a knight's eight leaps; or \
     slides, as if every cell were also ice.";

    Turns "turns" Rule Once [Words(&["straight", "left", "right", "back"])] "turns straight, right"
    "What a move may do after the one before.";

    Revisit "revisit" Rule Once [Word("yes"), Word("no")] "revisit yes"
    "Whether a place may be entered again. By default it may not.";

    Retrace "retrace" Rule Once [Word("yes"), Word("no")] "retrace no"
    "With `revisit yes`, whether an edge may be used again. By default it may.";

    Numbers "numbers" Rule Once [Word("order"), Word("steps"), Word("seconds"), Word("jumps"), Word("clues"), Word("pairs")]
    "numbers order"
    "What a number in a cell means. `order`: each must be visited, after all smaller ones. `steps`: each must be \
     visited, `n` as the route's nth cell. `seconds`: a move that ends there takes that long. `jumps`: a move from \
     there goes that many times as far. `clues`: only what your rules say. `pairs`: each stands twice, and a path joins \
     the two.";

    Keys "keys" Rule Once [Marks] "keys abc"
    "Each of these letters is a key in lower case and its lock in upper case, in place of its usual meaning.";

    Portals "portals" Rule Once [Marks] "portals @&"
    "Each of these characters stands in two cells, which are twins. None may be a letter, a digit, or anything else \
     that a grid can hold.";

    Knight "knight" Rule Often [Positions] "knight (1, 2), (4, 4)"
    "Knights at these `(row, column)`s, besides those drawn. Each bars its own cell and the eight that it attacks.";

    Use "use" Rule Often [Genres] "use masyu"
    "Stands for the statements of these genres, ahead of your own.";

    Mark "mark" Rule Often [Mark] "mark white o ring"
    "The character is a mark, in place of its usual meaning, and the name is true of a cell that holds it. A look, \
     such as `ring` or `disc`, says how it is drawn.";

    Let "let" Rule Often [Definition] "let shaded = empty and not visited"
    "A name for an expression. It may have parameters, as in `let far(d) = run(d) > 2`.";

    Each "each" Rule Often [Each] "each white: straight"
    "The second expression holds at every cell where the first is true. `each cell:` is every cell, and \
     `each region:` every region.";

    Require "require" Rule Often [Expression] "require count(c.turn for c in cells) == 8"
    "The expression holds of the whole solution.";

    Keep "keep" Rule Often [Assignment] "keep fuel = 10"
    "A value that travels with the walker, and what it is at the start. It may use `start` and earlier `keep`s.";

    EachMove "each" Rule Often [EachMove] "each move {"
    "Lines of `need`, `set` and `cost`, until `}`. They run in order after each move, and see the kept values, `from`, \
     `to`, `direction` and `seconds`.";

    Need "need" Rule Often [Expression] "need fuel > 0"
    "In `each move`: if this is false, the move cannot be made.";

    Set "set" Rule Often [Assignment] "set fuel = fuel - 1"
    "In `each move`: changes a kept value, for the lines below and for later moves.";

    Cost "cost" Rule Often [Expression] "cost 3 if to.mud else 1"
    "In `each move`: the move takes so many seconds, from 0 to 1,000,000,000.";

    Wait "wait" Rule Once [Word("yes"), Word("no")] "wait yes"
    "With `revisit yes`, whether a move may stay where it is for one second. Its letter is `W`. By default it may not.";

    Show "show" Rule Often [Showing] "show boxes as box"
    "Draws a kept cell, or set of cells, as this mark wherever it has got to. It changes no answer.";

    Palette "palette" Rule Often [Palette] "palette o, @ 1..9 arrow"
    "What a cell may be given when clues are added: marks, `X`, a range of numbers and `arrow`, which one item may \
     list together; or `regions`. It changes no answer.";

    Shade "shade" Rule Often [Expression] "shade empty and not visited"
    "The cells to shade in the picture of a solution. It changes no answer.";

    Arrows "arrows" Rule Once [Word("clues")] "arrows clues"
    "Arrows mean only what your rules say.";

    Places "places" Rule Once [Word("corners")] "places corners"
    "The route runs along the sides of cells, from corner to corner. Positions are corners, from `(0, 0)` at the top left.";

    Regions "regions" Rule Once [Rows] "regions {"
    "A label for each cell, in rows like the grid's. Cells that have one label and are joined side to side are a region.";

    Edges "--" Rule Often [Edges] "a -- b"
    "An edge, which goes both ways. A line may be a fan, `a -- b, c`, or a chain, `a -- b -- c`, but not both.";

    Node "node" Rule Often [Names] "node a, b"
    "Nodes that have no edge.";

    Hole "hole" Rule Once [Names] "hole 0, 7"
    "The nodes where the mouse wins, and the cat may not go.";

    Mouse "mouse" Rule Once [Name] "mouse 1"
    "The node where the mouse starts.";

    Cat "cat" Rule Once [Name] "cat 2"
    "The node where the cat starts, which is not a hole.";

    First "first" Rule Once [Word("mouse"), Word("cat")] "first cat"
    "Who moves first; the mouse by default.";

    KnightsRule "rule" Rule Once [Words(&["apart", "cover"])] "rule apart, cover"
    "`apart`: no knight attacks another. `cover`: every cell but a hole has a knight, or is attacked. Give one or both.";

    Place "place" Rule Once [Number, Word("most"), Word("fewest")] "place 5"
    "How many knights there are, the given ones included. With no `place`, any number counts, even none.";

    Given "knight" Rule Often [Positions] "knight (0, 0), (4, 4)"
    "Given knights at these `(row, column)`s, besides those drawn. They are part of every placement.";

    Route "route" Claim Once [Letters] "route DDRRR"
    "Your own route, in `U`, `D`, `L`, `R` and `W` for a wait, checked move by move. Blanks are ignored.";

    Path "path" Claim Once [Positions, Names] "path (0, 0), (1, 2)"
    "Your own route, as cells or nodes: the start, then where each move ends. It is checked move by move.";

    ExpectRoutes "expect" Claim Once [Count("route"), Word("yes"), Word("no"), Word("unique")] "expect 4 routes"
    "Asserts how many routes there are. `unique` is `1 route`; `no` is `0 routes`, and silences `unsolvable` and \
     `unreachable-door`.";

    ExpectSeconds "expect" Claim Once [Count("second")] "expect 36 seconds"
    "Asserts the time of the answer; with no `time`, the shortest. It may stand beside the other `expect`.";

    ExpectPlacements "expect" Claim Once [Count("placement"), Word("yes"), Word("no"), Word("unique")] "expect 4 placements"
    "Asserts how many placements there are. Turned or mirrored ones are different. `unique` is `1 placement`; `no` is \
     `0 placements`, and silences `unsolvable`.";

    ExpectKnights "expect" Claim Once [Count("knight")] "expect 12 knights"
    "Asserts the number of knights in the answer, which needs `place`. It may stand beside the other `expect`.";

    ExpectWinner "expect" Claim Once [Word("mouse"), Word("cat"), Word("draw")] "expect mouse"
    "Asserts who wins.";

    Allow "allow" Remark Often [Codes] "allow unsolvable"
    "Silences these warnings in the puzzle or, outside any puzzle, in the file.";

    Title "title" Heading Once [Text] "title \"Morning mazes\""
    "The title of this file's chapter in a book, or of a book that it makes alone. It stands outside any puzzle.";

    Instructions "instructions" Heading Often [Text] "instructions \"Help the bee home.\""
    "Your own rules for this file's chapter, in place of those that a book would make. It stands outside any puzzle.";

    Note "note" Remark Often [Text] "note \"Mind the knight.\""
    "Words that are printed with the puzzle or, outside any puzzle, under the file's title.";

    Author "author" Remark Once [Text] "author \"The editors\""
    "Who made the puzzle or, outside any puzzle, each one in the file that does not say.";

    Tags "tags" Remark Once [Tags] "tags easy, zip"
    "Labels for `--tag` to pick by: the puzzle's or, outside any puzzle, those of each one in the file that has none.";
}

impl Keyword {
    pub fn name(self) -> &'static str {
        self.row().word
    }

    /// The rows that a line which starts with `word` could be.
    pub fn spelled(word: &str) -> impl Iterator<Item = Keyword> {
        Self::WORDS.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, keyword)| keyword)
    }

    pub fn is_word(word: &str) -> bool {
        Self::spelled(word).next().is_some()
    }

    /// Whether one of these leaves no room for `other` in the same puzzle.
    pub fn rules_out(self, other: Keyword) -> bool {
        const GROUNDS: [Keyword; 3] = [Keyword::Goal, Keyword::Grid, Keyword::Size];
        if self == other {
            self.row().times == Times::Once
        } else {
            GROUNDS.contains(&self) && GROUNDS.contains(&other)
        }
    }

    pub fn shapes_puzzle(self) -> bool {
        self.row().role == Purpose::Rule
    }

    /// Whether it is one of those with which authors write rules of their own.
    pub fn is_authored(self) -> bool {
        use Keyword::*;
        matches!(self, Use | Mark | Let | Each | Require | Palette | Shade | Arrows | Places | Regions)
            || self.is_about_moves()
    }

    pub fn is_about_moves(self) -> bool {
        matches!(self, Keyword::Keep | Keyword::EachMove | Keyword::Wait | Keyword::Show) || self.is_line_of_move()
    }

    /// Whether it stands only inside `each move`.
    pub fn is_line_of_move(self) -> bool {
        matches!(self, Keyword::Need | Keyword::Set | Keyword::Cost)
    }

    /// Whether it asks something of a solution, and so is worth telling a reader even without words of its own.
    pub fn is_a_demand(self) -> bool {
        matches!(self, Keyword::Each | Keyword::Require) || self.is_line_of_move()
    }

    pub fn may_stand_alone(self) -> bool {
        matches!(self.row().role, Purpose::Remark | Purpose::Heading)
    }

    pub fn names_nodes(self) -> bool {
        self.row().forms.iter().any(|form| matches!(form, Form::Name | Form::Names | Form::Edges | Form::Links))
    }

    /// Whether it is a line of edges, which has no keyword.
    pub fn is_edges(self) -> bool {
        matches!(self, Keyword::Edges | Keyword::Links)
    }

    /// The fixed words that its value can be.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        let words = self.row().forms.iter().flat_map(|form| match form {
            Form::Word(word) => std::slice::from_ref(word),
            Form::Words(words) => words,
            _ => &[],
        });
        words.copied()
    }

    /// Each value that is one word or a count, in backticks.
    pub fn values(self) -> impl Iterator<Item = String> {
        let counts = self.row().forms.iter().filter_map(|form| match form {
            Form::Count(noun) => Some(format!("`4 {noun}s`")),
            _ => None,
        });
        self.choices().map(|word| format!("`{word}`")).chain(counts)
    }

    /// In Markdown.
    pub fn help(self) -> String {
        let Row { meaning, example, .. } = self.row();
        let detail = match crate::words::list(self.choices().map(|word| format!("`{word}`")), "and") {
            _ if self == Keyword::Grid => format!(" The cells are {}.", basic_cells(Cell::ALL)),
            choices if choices.is_empty() => choices,
            choices => format!(" Its words are {choices}."),
        };
        format!("{meaning}{detail} For example, `{example}`.")
    }
}

/// What the parser needs to know of a kind of puzzle.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    /// As a sentence names one, after "a".
    pub noun: &'static str,
    /// Its own statements. Every kind also takes the remarks.
    pub statements: &'static [Keyword],
    /// What its grids may hold. They need a start and a door if they may have them.
    pub cells: &'static [Cell],
}

/// A genre is no puzzle, but is written like one.
pub static GENRE: Kind = Kind {
    name: "genre",
    noun: "genre",
    statements: {
        use Keyword::*;
        &[
            Use,
            Start,
            End,
            Visit,
            Moves,
            Turns,
            Revisit,
            Retrace,
            Numbers,
            Arrows,
            Places,
            Keys,
            Portals,
            Mark,
            Let,
            Each,
            Require,
            Keep,
            EachMove,
            Need,
            Set,
            Cost,
            Wait,
            Show,
            Shade,
            Palette,
            Time,
            ExpectRoutes,
            ExpectSeconds,
        ]
    },
    cells: &[],
};

impl Kind {
    pub fn keywords(&self) -> impl Iterator<Item = Keyword> {
        let remarks = Keyword::ALL.iter().filter(|keyword| keyword.row().role == Purpose::Remark);
        self.statements.iter().chain(remarks).copied()
    }

    pub fn takes(&self, keyword: Keyword) -> bool {
        keyword.row().role == Purpose::Remark || self.statements.contains(&keyword)
    }
}

/// The basic ones of these: `` `.` floor, `X` or `#` wall `` and so on.
pub fn basic_cells(cells: &[Cell]) -> String {
    let entry = |cell: &Cell| {
        format!(
            "{} {}",
            crate::words::list(cell.row().symbols.iter().map(|symbol| format!("`{symbol}`")), "or"),
            cell.row().name
        )
    };
    crate::words::list(cells.iter().filter(|cell| cell.is_basic()).map(entry), "and")
}
