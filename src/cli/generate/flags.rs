//! The flags of `maze generate`, and the request that they make if they fit the genre and each other.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::cli::arguments;
use crate::compose::Symmetry;
use crate::generate::{self, Generator, Request, Texture, Why};
use crate::model::{MAX_SIDE, Moves};
use crate::reasoning::Grade;
use crate::syntax::MAX_NODES;
use crate::words;

#[derive(Args)]
pub struct Generate {
    /// A built-in genre, or one that maze.toml lists; or `knights`, `maze`, `board` or `graph`
    #[arg(value_name = "GENRE")]
    pub(super) genre: String,
    /// Rows by columns, such as 8x8; for a graph, its nodes. By default, one that suits the genre and the other
    /// flags
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// How many puzzles
    #[arg(long, default_value_t = 1)]
    pub(super) number: usize,
    /// The same seed gives the same puzzles. By default a fresh one is drawn, and printed
    #[arg(long)]
    pub(super) seed: Option<u64>,
    /// Add them to this .maze file, with names, and each new to the file's collection
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// For a maze or a board: exactly one route. The kinds for a book always have one solution
    #[arg(long, conflicts_with_all = ["reason", "bits"])]
    unique: bool,
    /// The grade, by the heuristic that `solve --difficulty` shows; not for a board or a graph
    #[arg(long, conflicts_with = "reason")]
    difficulty: Option<Grade>,
    /// The pattern that the clues stand in. Alone, it is `half-turn`
    #[arg(long, value_name = "PATTERN", num_args = 0..=1, default_missing_value = "half-turn")]
    symmetry: Option<Symmetry>,
    /// For a pencil maze or a dungeon: how it looks. By default it varies
    #[arg(long)]
    texture: Option<Texture>,
    /// The answer that each must have
    #[arg(long)]
    answer: Option<generate::WantedAnswer>,
    /// For a maze: why it has no route
    #[arg(long)]
    reason: Option<Why>,
    /// For a board: a count that does not fit in this many bits
    #[arg(long, value_parser = clap::value_parser!(u64).range(..8000))]
    bits: Option<u64>,
    /// For a graph: a game that lasts more plies than this
    #[arg(long)]
    plies: Option<usize>,
    /// The time allowed for them all
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, default_value = "30")]
    pub(super) timeout: Duration,
    #[command(flatten)]
    pub(super) memory: arguments::Memory,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok()).ok_or("give rows by columns, such as 8x8, or one number")
}

fn is_a_tour(genre: &Generator) -> bool {
    genre.stated().is_some_and(|it| it.is_numbered() && it.recipe.like.moves == Moves::knight())
}

fn misfit_of_size(kind: &Generator, height: usize, width: usize) -> Option<String> {
    let (short, long, most) =
        (height.min(width), height.max(width), if let Generator::Pencil = kind { 500 } else { 100 });
    if short < 3 || long > most {
        return Some(format!("the --size of {} is from 3 to {most} cells a side", words::quote(kind.name())));
    }
    // These are the only such boards with no open tour.
    let has_no_tour = is_a_tour(kind) && [(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long));
    has_no_tour.then(|| format!("no knight can tour a board of {height}x{width}; try 3x4 or 5x5"))
}

impl Generate {
    fn usual_side(&self, kind: &Generator) -> usize {
        let [is_easy, is_hard] = [Grade::Easy, Grade::Hard].map(|grade| self.difficulty == Some(grade));
        match kind {
            Generator::Pencil if is_easy => 9,
            Generator::Pencil => {
                if is_hard {
                    22
                } else {
                    14
                }
            }
            Generator::Dungeon if is_easy => 6,
            Generator::Knights => 6,
            Generator::Maze | Generator::Dungeon => 8,
            Generator::Board => self.bits.map_or(9, |bits| (bits as usize / 2 + 5).max(9)),
            Generator::Graph => self.plies.map_or(10, |plies| (plies / 2).clamp(10, MAX_NODES)),
            Generator::Stated(_) if is_a_tour(kind) => 5,
            Generator::Stated(genre) if genre.is_numbered() => 6,
            // With walls for its only clues, a smaller grid has few that are hard.
            Generator::Stated(genre) if genre.recipe.like.visit.all && !genre.recipe.like.is_authored() => {
                2 * usize::from(is_hard) + if genre.recipe.like.is_loop() { 8 } else { 6 }
            }
            Generator::Stated(_) => 8,
        }
    }

    pub(super) fn request(&self, genre: Generator) -> Result<Request, String> {
        use generate::WantedAnswer::{Draw, No, Yes};
        let &Self { unique, difficulty, texture, answer, reason, bits, plies, .. } = self;
        let (kind, side, symmetry) = (&genre, self.usual_side(&genre), self.symmetry.unwrap_or_default());
        let is_graph = matches!(kind, Generator::Graph);
        let (height, width) = self.size.unwrap_or((side, side));
        let misfits = [
            (unique && is_graph, "--unique"),
            (difficulty.is_some() && matches!(kind, Generator::Board | Generator::Graph), "--difficulty"),
            (symmetry != Symmetry::None && kind.stated().is_none_or(|it| it.recipe.like.has_pairs()), "--symmetry"),
            (texture.is_some() && !matches!(kind, Generator::Pencil | Generator::Dungeon), "--texture"),
            (answer.is_some() && kind.is_for_a_book(), "--answer"),
            (reason.is_some() && !matches!(kind, Generator::Maze), "--reason"),
            (bits.is_some() && !matches!(kind, Generator::Board), "--bits"),
            (plies.is_some() && !is_graph, "--plies"),
        ];
        let clashes = [
            (answer == Some(No) && unique, "no", "--unique"),
            (answer == Some(No) && difficulty.is_some(), "no", "--difficulty"),
            (answer == Some(No) && bits.is_some(), "no", "--bits"),
            (answer == Some(Yes) && reason.is_some(), "yes", "--reason"),
            (answer == Some(Draw) && plies.is_some(), "draw", "--plies"),
        ];
        if let Some((_, flag)) = misfits.iter().find(|(is_misfit, _)| *is_misfit) {
            Err(format!("{flag} is not for {}", words::quote(kind.name())))
        } else if answer.is_some_and(|answer| matches!(answer, Yes | No) == is_graph) {
            let values = if is_graph { "mouse, cat or draw" } else { "yes or no" };
            Err(format!("a {}'s --answer is {values}", kind.kind().name))
        } else if let Some((_, answer, flag)) = clashes.iter().find(|(is_clash, ..)| *is_clash) {
            Err(format!("--answer {answer} contradicts {flag}"))
        } else if is_graph && (height != width || !(3..=MAX_NODES).contains(&height)) {
            Err("a graph's --size is one number of nodes, from 3 to 5,000".into())
        } else if let Some(fault) = kind.is_for_a_book().then(|| misfit_of_size(kind, height, width)).flatten() {
            Err(fault)
        } else if !is_graph && (height.max(width) > MAX_SIDE || height * width < 2) {
            Err("--size is at least 2 cells, and at most 4,096 a side".into())
        } else if symmetry.needs_square() && height != width {
            Err("this --symmetry needs as many rows as columns".into())
        } else {
            Ok(Request {
                genre,
                size: (height, width),
                unique,
                difficulty,
                symmetry,
                texture,
                answer,
                reason,
                bits,
                plies,
            })
        }
    }

    /// The flags whose change would make a puzzle easier to find.
    pub(super) fn to_relax(&self) -> String {
        let asked = [
            (self.difficulty.is_some(), "another --difficulty"),
            (self.reason.is_some(), "another --reason"),
            (self.bits.is_some(), "fewer --bits"),
            (self.plies.is_some(), "fewer --plies"),
            (self.unique, "no --unique"),
            (self.symmetry.is_some_and(|it| it != Symmetry::None), "no --symmetry"),
            (self.number > 1, "a smaller --number"),
            (true, "another --size"),
            (true, "a longer --timeout"),
        ];
        words::list(words::those(asked), "or")
    }
}
