//! `maze generate`. Each try has a seed of its own and the first to succeed are kept, so any number of cores agree.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::destination::{Destination, Taken};
use super::progress::Progress;
use super::{Failure, Outcome, Status, arguments, ordered};
use crate::budget::{Budget, Bug, Cancel};
use crate::compose::{Attempt, Shortfall, Symmetry};
use crate::generate::{self, Genre, Made, Request, Texture, Why};
use crate::host::config::Configs;
use crate::host::console::Console;
use crate::host::files;
use crate::interchange::write;
use crate::model::{MAX_SIDE, Moves};
use crate::reasoning::Grade;
use crate::report::text;
use crate::syntax::MAX_NODES;
use crate::words;

/// A try that takes more than a few seconds' steps is given up for another.
const STEPS_PER_TRY: u64 = 1_000_000_000;
/// A try has as many steps again for each this many cells.
const CELLS_PER_TRY: usize = 150;
/// When so many tries have not even left one solution, the genre lacks something.
const HOPELESS: usize = 60;

#[derive(Args)]
pub struct Generate {
    /// A built-in genre, or one that maze.toml lists; or `knights`, `maze`, `board` or `graph`
    #[arg(value_name = "GENRE")]
    genre: String,
    /// Rows by columns, such as 8x8; for a graph, its nodes. By default, one that suits the genre and the other
    /// flags
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// How many puzzles
    #[arg(long, default_value_t = 1)]
    number: usize,
    /// The same seed gives the same puzzles. By default a fresh one is drawn, and printed
    #[arg(long)]
    seed: Option<u64>,
    /// Add them to this .maze file, with names, and each new to the file's collection
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
    answer: Option<generate::Outcome>,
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
    timeout: Duration,
    #[command(flatten)]
    memory: arguments::Memory,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok()).ok_or("give rows by columns, such as 8x8, or one number")
}

fn is_a_tour(genre: &Genre) -> bool {
    genre.stated().is_some_and(|it| it.is_numbered() && it.recipe.like.moves == Moves::knight())
}

fn misfit_of_size(kind: &Genre, height: usize, width: usize) -> Option<String> {
    let (short, long, most) = (height.min(width), height.max(width), if let Genre::Pencil = kind { 500 } else { 100 });
    if short < 3 || long > most {
        return Some(format!("the --size of {} is from 3 to {most} cells a side", words::quote(kind.name())));
    }
    // These are the only such boards with no open tour.
    let has_no_tour = is_a_tour(kind) && [(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long));
    has_no_tour.then(|| format!("no knight can tour a board of {height}x{width}; try 3x4 or 5x5"))
}

impl Generate {
    fn usual_side(&self, kind: &Genre) -> usize {
        let [is_easy, is_hard] = [Grade::Easy, Grade::Hard].map(|grade| self.difficulty == Some(grade));
        match kind {
            Genre::Pencil if is_easy => 9,
            Genre::Pencil => {
                if is_hard {
                    22
                } else {
                    14
                }
            }
            Genre::Dungeon if is_easy => 6,
            Genre::Knights => 6,
            Genre::Maze | Genre::Dungeon => 8,
            Genre::Board => self.bits.map_or(9, |bits| (bits as usize / 2 + 5).max(9)),
            Genre::Graph => self.plies.map_or(10, |plies| (plies / 2).clamp(10, MAX_NODES)),
            Genre::Stated(_) if is_a_tour(kind) => 5,
            Genre::Stated(genre) if genre.is_numbered() => 6,
            // With walls for its only clues, a smaller grid has few that are hard.
            Genre::Stated(genre) if genre.recipe.like.visit.all && !genre.recipe.like.is_authored() => {
                2 * usize::from(is_hard) + if genre.recipe.like.is_loop() { 8 } else { 6 }
            }
            Genre::Stated(_) => 8,
        }
    }

    fn request(&self, genre: Genre) -> Result<Request, String> {
        use generate::Outcome::{Draw, No, Yes};
        let &Self { unique, difficulty, texture, answer, reason, bits, plies, .. } = self;
        let (kind, side, symmetry) = (&genre, self.usual_side(&genre), self.symmetry.unwrap_or_default());
        let is_graph = matches!(kind, Genre::Graph);
        let (height, width) = self.size.unwrap_or((side, side));
        let misfits = [
            (unique && is_graph, "--unique"),
            (difficulty.is_some() && matches!(kind, Genre::Board | Genre::Graph), "--difficulty"),
            (symmetry != Symmetry::None && kind.stated().is_none_or(|it| it.recipe.like.has_pairs()), "--symmetry"),
            (texture.is_some() && !matches!(kind, Genre::Pencil | Genre::Dungeon), "--texture"),
            (answer.is_some() && kind.is_for_a_book(), "--answer"),
            (reason.is_some() && !matches!(kind, Genre::Maze), "--reason"),
            (bits.is_some() && !matches!(kind, Genre::Board), "--bits"),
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

    fn to_relax(&self) -> String {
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

/// What to say of a genre whose tries have all got no further than this.
fn lack(shortfall: Shortfall) -> Option<&'static str> {
    Some(match shortfall {
        Shortfall::NoSolution => {
            "no grid from its palette had a solution; add to the `palette` what its rules need, or try another --size"
        }
        Shortfall::Cramped => {
            "its solutions leave much of the grid unused; add a rule or a mark that lets them spread, or try a smaller --size"
        }
        Shortfall::Ambiguous => {
            "its clues did not settle one solution; add a clue that says more about the route, a rule such as \
             `visit all`, or `X` to the `palette`; or try a harder --difficulty or a smaller --size"
        }
        Shortfall::Unfit => return None,
    })
}

fn attempt(request: &Request, seed: u64, serial: usize, budget: &Budget) -> Attempt<Made> {
    let mut random = Rng::with_seed(seed ^ serial as u64).fork();
    let steps = STEPS_PER_TRY * (1 + (request.size.0 * request.size.1 / CELLS_PER_TRY) as u64);
    Ok(budget.within(steps, || request.attempt(serial, &mut random, budget))?.unwrap_or(Err(Shortfall::Ambiguous)))
}

/// Batches of different genres, sizes or grades are unrelated, though they have one seed.
fn mixed_seed(request: &Request, seed: u64) -> u64 {
    let grade = request.difficulty.map_or(0, |grade| grade as usize + 1);
    let salts = [request.size.0, request.size.1, grade].map(|salt| salt as u64);
    let salts = [xxhash_rust::xxh3::xxh3_64(request.genre.name().as_bytes())].into_iter().chain(salts);
    let salts = salts.filter(|_| request.genre.is_for_a_book());
    salts.fold(Rng::with_seed(seed).u64(..), |seed, salt| Rng::with_seed(seed ^ salt).u64(..))
}

pub fn run(arguments: &Generate, console: Console) -> Outcome {
    let (configs, began) = (Configs::default(), Instant::now());
    let folder = files::working_folder()?;
    let library = configs.library(&folder.join("new.maze"));
    let faulty = configs.problems(&folder);
    if !faulty.is_empty() {
        faulty.iter().for_each(|(_, report)| console.eprint(&text::answers(report, console.error_canvas())));
        return Ok(Status::BadUsage);
    }
    let request = arguments.request(Genre::named(&arguments.genre, library)?)?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = getrandom::u32().unwrap_or_else(|_| fastrand::u32(..));
        console.note(format!("to repeat this run, add `--seed {seed}`"));
        seed.into()
    });
    let run = Run { arguments, seed: mixed_seed(&request, seed), request, began };
    let (found, furthest) = match &arguments.output {
        None => {
            let mut gap = "";
            run.make(Taken::default(), |block| {
                Ok(console.print(format!("{}{block}", std::mem::replace(&mut gap, "\n")))?)
            })?
        }
        // If another program changes the file meanwhile, what is new to it may have changed too.
        Some(path) => loop {
            let Some((destination, taken)) = Destination::open(path, console)? else { return Ok(Status::BadInput) };
            let mut blocks = Vec::new();
            let made = run.make(taken, |block| {
                blocks.push(block);
                Ok(())
            })?;
            if blocks.is_empty() || destination.add(&blocks)? {
                let shown = words::printable(&path.to_string_lossy());
                console.eprint(&format!("{} added to {shown}\n", words::count(blocks.len(), "puzzle")));
                break made;
            }
        },
    };
    if let Some(lack) = furthest.and_then(lack).filter(|_| found == 0 && run.request.genre.stated().is_some()) {
        let (name, (height, width)) = (words::quote(run.request.genre.name()), run.request.size);
        let more = if began.elapsed() < arguments.timeout { "" } else { " in the time allowed" };
        console.error(format!("found no puzzle of {name} at {height}x{width}{more}: {lack}"));
        return Ok(Status::Undecided);
    } else if found < arguments.number {
        let wanted = arguments.number;
        console.error(format!("found {found} of {wanted} in the time allowed; try {}", arguments.to_relax()));
        return Ok(Status::Undecided);
    }
    Ok(Status::Done)
}

struct Run<'a> {
    arguments: &'a Generate,
    request: Request,
    seed: u64,
    began: Instant,
}

impl Run<'_> {
    /// Hands the text of each new puzzle to `keep`, until it has enough or gives up. Returns how many there were, and how
    /// far the best of the other tries got.
    fn make(
        &self,
        taken: Taken,
        mut keep: impl FnMut(String) -> Result<(), Failure>,
    ) -> Result<(usize, Option<Shortfall>), Failure> {
        let (&Self { arguments, ref request, seed, began }, Taken { mut forms, names }) = (self, taken);
        let (pool, cancel) = (arguments.memory.pool(), Cancel::default());
        let progress = Progress::new(arguments.number, "puzzles");
        let has_names = request.genre.is_for_a_book() || arguments.output.is_some();
        let all_names = generate::names(request.difficulty, Rng::with_seed(seed)).take_while(|_| has_names);
        let mut free_names = all_names.filter(|name| !names.contains(name));
        let (mut solutions, mut found, mut furthest, mut failures) = (FxHashSet::default(), 0, None, 0);
        let work = |serial: usize| {
            let budget = Budget::new(arguments.timeout.saturating_sub(began.elapsed()), &pool, &cancel);
            budget.run_isolated(|| attempt(request, seed, serial, &budget))
        };
        let tries = if arguments.number == 0 { 0 } else { usize::MAX };
        let outcome = ordered::each(tries, &cancel, work, |result| {
            let failed = |Bug(cause)| format!("internal error: {cause}; please report it, with this command");
            match result.transpose().map_err(failed)? {
                Some(Ok(Ok(Made { statements, form, solution })))
                    if !forms.contains(&form) && solution.as_ref().is_none_or(|it| !solutions.contains(it)) =>
                {
                    let block = write::block(request.genre.kind(), free_names.next().as_deref(), statements);
                    progress.suspend(|| keep(block))?;
                    solutions.extend(solution);
                    forms.insert(form);
                    found += 1;
                }
                Some(Err(_)) => return Ok(false),
                Some(Ok(tried)) => {
                    (furthest, failures) = (furthest.max(Some(tried.err().unwrap_or(Shortfall::Unfit))), failures + 1)
                }
                None => progress.show(found),
            }
            let is_hopeless = found == 0 && failures >= HOPELESS && furthest < Some(Shortfall::Unfit);
            Ok(found < arguments.number && !(is_hopeless && request.genre.stated().is_some()))
        });
        progress.finish();
        outcome.map(|()| (found, furthest))
    }
}
