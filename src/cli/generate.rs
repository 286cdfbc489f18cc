//! `maze generate`. Each try has a seed of its own and the first to succeed are kept, so any number of cores agree.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::destination::{Destination, Taken};
use super::progress::Progress;
use super::{Failure, Outcome, Status, arguments, ordered};
use crate::budget::{Budget, Bug, Cancel, Stop};
use crate::generate::{self, Genre, Made, Request, Texture, Why};
use crate::host::console::Console;
use crate::interchange::write;
use crate::model::MAX_SIDE;
use crate::reasoning::Grade;
use crate::syntax::MAX_NODES;
use crate::words;

/// A try that takes more than a few seconds' steps is given up for another.
const STEPS_PER_TRY: u64 = 1_000_000_000;
/// A try has as many steps again for each this many cells.
const CELLS_PER_TRY: usize = 150;

#[derive(Args)]
pub struct Generate {
    /// The kind of puzzle
    kind: Genre,
    /// Rows by columns, such as 8x8; for a graph, its nodes. By default, one that suits the kind and the other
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

fn misfit_of_size(kind: Genre, height: usize, width: usize) -> Option<String> {
    let (short, long, most) = (height.min(width), height.max(width), if kind == Genre::Pencil { 500 } else { 100 });
    if short < 3 || long > most {
        return Some(format!("the --size of `{}` is from 3 to {most} cells a side", kind.name()));
    }
    // These are the only such boards with no open tour.
    let has_no_tour = kind == Genre::Tour && [(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long));
    has_no_tour.then(|| format!("no knight can tour a board of {height}x{width}; try 3x4 or 5x5"))
}

impl Generate {
    fn request(&self) -> Result<Request, String> {
        use generate::Outcome::{Draw, No, Yes};
        let &Self { unique, difficulty, texture, answer, reason, bits, plies, .. } = self;
        let kind = self.kind;
        let side = match kind {
            Genre::Pencil => match difficulty {
                Some(Grade::Easy) => 9,
                Some(Grade::Hard) => 22,
                _ => 14,
            },
            Genre::Dungeon if difficulty == Some(Grade::Easy) => 6,
            // A smaller grid has few of these.
            Genre::Loop if difficulty == Some(Grade::Hard) => 10,
            Genre::Fill if difficulty == Some(Grade::Hard) => 8,
            Genre::Tour => 5,
            Genre::Zip | Genre::Numbrix | Genre::Hidato | Genre::Fill | Genre::Knights => 6,
            Genre::Maze | Genre::Loop | Genre::Dungeon | Genre::Ice => 8,
            Genre::Board => bits.map_or(9, |bits| (bits as usize / 2 + 5).max(9)),
            Genre::Graph => plies.map_or(10, |plies| (plies / 2).clamp(10, MAX_NODES)),
        };
        let (height, width) = self.size.unwrap_or((side, side));
        let misfits = [
            (unique && kind == Genre::Graph, "--unique"),
            (difficulty.is_some() && matches!(kind, Genre::Board | Genre::Graph), "--difficulty"),
            (texture.is_some() && !matches!(kind, Genre::Pencil | Genre::Dungeon), "--texture"),
            (answer.is_some() && kind.is_for_a_book(), "--answer"),
            (reason.is_some() && kind != Genre::Maze, "--reason"),
            (bits.is_some() && kind != Genre::Board, "--bits"),
            (plies.is_some() && kind != Genre::Graph, "--plies"),
        ];
        let clashes = [
            (answer == Some(No) && unique, "no", "--unique"),
            (answer == Some(No) && difficulty.is_some(), "no", "--difficulty"),
            (answer == Some(No) && bits.is_some(), "no", "--bits"),
            (answer == Some(Yes) && reason.is_some(), "yes", "--reason"),
            (answer == Some(Draw) && plies.is_some(), "draw", "--plies"),
        ];
        if let Some((_, flag)) = misfits.iter().find(|(is_misfit, _)| *is_misfit) {
            Err(format!("{flag} is not for `{}`", kind.name()))
        } else if answer.is_some_and(|answer| matches!(answer, Yes | No) == (kind == Genre::Graph)) {
            let values = if kind == Genre::Graph { "mouse, cat or draw" } else { "yes or no" };
            Err(format!("a {}'s --answer is {values}", kind.kind().name))
        } else if let Some((_, answer, flag)) = clashes.iter().find(|(is_clash, ..)| *is_clash) {
            Err(format!("--answer {answer} contradicts {flag}"))
        } else if kind == Genre::Graph && (height != width || !(3..=MAX_NODES).contains(&height)) {
            Err("a graph's --size is one number of nodes, from 3 to 5,000".into())
        } else if let Some(fault) = kind.is_for_a_book().then(|| misfit_of_size(kind, height, width)).flatten() {
            Err(fault)
        } else if kind != Genre::Graph && (height.max(width) > MAX_SIDE || height * width < 2) {
            Err("--size is at least 2 cells, and at most 4,096 a side".into())
        } else {
            Ok(Request { genre: kind, size: (height, width), unique, difficulty, texture, answer, reason, bits, plies })
        }
    }

    fn to_relax(&self) -> String {
        let asked = [
            (self.difficulty.is_some(), "another --difficulty"),
            (self.reason.is_some(), "another --reason"),
            (self.bits.is_some(), "fewer --bits"),
            (self.plies.is_some(), "fewer --plies"),
            (self.unique, "no --unique"),
            (self.number > 1, "a smaller --number"),
            (true, "another --size"),
            (true, "a longer --timeout"),
        ];
        words::list(asked.iter().filter(|(is_asked, _)| *is_asked).map(|(_, remedy)| remedy), "or")
    }
}

/// `None` if this seed gives no puzzle that is as asked.
fn attempt(request: &Request, seed: u64, serial: usize, budget: &Budget) -> Result<Option<Made>, Stop> {
    let mut random = Rng::with_seed(seed ^ serial as u64).fork();
    let steps = STEPS_PER_TRY * (1 + (request.size.0 * request.size.1 / CELLS_PER_TRY) as u64);
    Ok(budget.within(steps, || request.attempt(serial, &mut random, budget))?.flatten())
}

/// Batches of different genres, sizes or grades are unrelated, though they have one seed.
fn mixed_seed(request: &Request, seed: u64) -> u64 {
    let grade = request.difficulty.map_or(0, |grade| grade as usize + 1);
    let salts = [request.genre as usize, request.size.0, request.size.1, grade].map(|salt| salt as u64);
    let salts = salts.into_iter().filter(|_| request.genre.is_for_a_book());
    salts.fold(Rng::with_seed(seed).u64(..), |seed, salt| Rng::with_seed(seed ^ salt).u64(..))
}

pub fn run(arguments: &Generate, console: Console) -> Outcome {
    let (request, began) = (arguments.request()?, Instant::now());
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = getrandom::u32().unwrap_or_else(|_| fastrand::u32(..));
        console.note(format!("to repeat this run, add `--seed {seed}`"));
        seed.into()
    });
    let run = Run { arguments, seed: mixed_seed(&request, seed), request, began };
    let found = match &arguments.output {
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
            run.make(taken, |block| {
                blocks.push(block);
                Ok(())
            })?;
            if blocks.is_empty() || destination.add(&blocks)? {
                let shown = words::printable(&path.to_string_lossy());
                console.eprint(&format!("{} added to {shown}\n", words::count(blocks.len(), "puzzle")));
                break blocks.len();
            }
        },
    };
    if found < arguments.number {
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
    /// Hands the text of each new puzzle to `keep`, and returns how many there were when it had enough or time ran out.
    fn make(&self, taken: Taken, mut keep: impl FnMut(String) -> Result<(), Failure>) -> Result<usize, Failure> {
        let (&Self { arguments, ref request, seed, began }, Taken { mut forms, names }) = (self, taken);
        let (pool, cancel) = (arguments.memory.pool(), Cancel::default());
        let progress = Progress::new(arguments.number, "puzzles");
        let has_names = request.genre.is_for_a_book() || arguments.output.is_some();
        let all_names = generate::names(request.difficulty, Rng::with_seed(seed)).take_while(|_| has_names);
        let mut free_names = all_names.filter(|name| !names.contains(name));
        let (mut solutions, mut found) = (FxHashSet::default(), 0);
        let work = |serial: usize| {
            let budget = Budget::new(arguments.timeout.saturating_sub(began.elapsed()), &pool, &cancel);
            budget.run_isolated(|| attempt(request, seed, serial, &budget))
        };
        let tries = if arguments.number == 0 { 0 } else { usize::MAX };
        let outcome = ordered::each(tries, &cancel, work, |result| {
            let failed = |Bug(cause)| format!("internal error: {cause}; please report it, with this command");
            match result.transpose().map_err(failed)? {
                Some(Ok(Some(Made { statements, form, solution })))
                    if !forms.contains(&form) && solution.as_ref().is_none_or(|it| !solutions.contains(it)) =>
                {
                    let block = write::block(request.genre.kind(), free_names.next().as_deref(), statements);
                    progress.suspend(|| keep(block))?;
                    solutions.extend(solution);
                    forms.insert(form);
                    found += 1;
                }
                Some(Err(_)) => return Ok(false),
                Some(Ok(_)) => {}
                None => progress.show(found),
            }
            Ok(found < arguments.number)
        });
        progress.finish();
        outcome.map(|()| found)
    }
}
