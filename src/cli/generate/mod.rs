//! `maze generate`. Each try has a seed of its own and the first to succeed are kept, so any number of cores agree.

mod destination;
mod flags;

use std::time::Instant;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use self::destination::{Destination, Taken};
pub use self::flags::Generate;
use super::progress::Progress;
use super::{Failure, Outcome, Status, ordered};
use crate::budget::{Budget, Bug, Cancel};
use crate::compose::{Shortfall, Tried};
use crate::generate::{self, Generator, Made, Request};
use crate::host::config::Configs;
use crate::host::console::Console;
use crate::host::files;
use crate::interchange::write;
use crate::report::text;
use crate::words;

/// A try that takes more than a few seconds' steps is given up for another.
const STEPS_PER_TRY: u64 = 1_000_000_000;
/// A try has as many steps again for each this many cells.
const CELLS_PER_TRY: usize = 150;
/// When so many tries have not even left one solution, the genre lacks something.
const HOPELESS: usize = 60;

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

fn attempt(request: &Request, seed: u64, serial: usize, budget: &Budget) -> Tried<Made> {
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
    let request = arguments.request(Generator::named(&arguments.genre, library)?)?;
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
