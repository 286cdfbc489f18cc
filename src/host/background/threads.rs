//! The threads that solve. Every job gets a brief first try, and those that need longer then get their full time.
//! Details that would keep an answer waiting come last, from a second solve.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::Sender;

use super::job::{Job, Solved};
use super::worker_pool::WorkerPool;
use crate::budget::{Budget, MemoryPool};
use crate::host::{cores, lock};

/// Every puzzle first gets this long, so that quick ones never wait behind slow ones.
pub const FIRST_TRY: Duration = Duration::from_millis(30);
/// A file with this many slow puzzles gets no more first tries.
const MOST_FAILED_TRIES: usize = 8;
/// Each file with slow puzzles gets a thread, even beyond the number of cores, up to this many in all.
const MOST_SLOW_THREADS: usize = 16;
static SLOW_SOLVERS: WorkerPool = WorkerPool::of(MOST_SLOW_THREADS);
/// Each gives the puzzles of one batch their first tries, on every core.
static BATCHES: WorkerPool = WorkerPool::of(4);

/// Solves files that changed together on threads of their own, so that they seldom wait for an earlier batch.
pub fn solve<Id: Clone + Send + Sync + 'static>(
    mut files: Vec<(Id, Vec<Job>)>,
    pool: &MemoryPool,
    done: &Sender<Solved<Id>>,
) {
    files.retain(|(_, jobs)| !jobs.is_empty());
    if files.is_empty() {
        return;
    }
    let (pool, done) = (pool.clone(), done.clone());
    let (ids, jobs): (Vec<Id>, Vec<Vec<Job>>) = files.into_iter().unzip();
    // An attempt gives the job back if `limit` ended it before its own timeout, or if it put off details.
    let attempt = move |file: usize, job: Job, limit: Duration| {
        let budget = Budget::new(limit.min(job.question.timeout), &pool, &job.cancel);
        let budget = if job.is_answered { budget } else { budget.hurried() };
        let is_wanted = || !job.cancel.is_cancelled();
        let solved = is_wanted().then(|| job.solve(ids[file].clone(), &budget))?.filter(|_| is_wanted())?;
        if budget.has_ended() && limit < job.question.timeout {
            return Some(job);
        }
        if !(job.is_answered && budget.has_ended()) {
            let _ = done.send(solved);
        }
        budget.has_put_off_details().then_some(Job { is_answered: true, ..job })
    };
    BATCHES.start(move || {
        let slow = first_tries(jobs, |file, job| attempt(file, job, FIRST_TRY));
        let jobs: usize = slow.iter().map(|(_, queue)| lock(queue).len()).sum();
        let threads = slow.len().max(cores()).min(MOST_SLOW_THREADS).min(jobs);
        // Each thread starts on a file of its own, and then helps with the others.
        for (thread, shared) in std::iter::repeat_n(Arc::new((slow, attempt)), threads).enumerate() {
            SLOW_SOLVERS.start(move || {
                let (slow, attempt) = &*shared;
                for (file, queue) in slow.iter().cycle().skip(thread).take(slow.len()) {
                    while let Some(job) = { lock(queue).pop_front() } {
                        let left = attempt(*file, job, Duration::MAX);
                        lock(queue).extend(left);
                    }
                }
            });
        }
    });
}

/// Tries every file's first job, then every file's second, and so on. Returns the jobs that need longer, by file.
fn first_tries(
    files: Vec<Vec<Job>>,
    attempt: impl Fn(usize, Job) -> Option<Job> + Sync,
) -> Vec<(usize, Mutex<VecDeque<Job>>)> {
    let slow: Vec<_> = (0..files.len()).map(|file| (file, Mutex::new(VecDeque::new()))).collect();
    let ranked =
        |(file, jobs): (usize, Vec<Job>)| jobs.into_iter().enumerate().map(move |(rank, job)| (rank, file, job));
    let mut queue: Vec<_> = files.into_iter().enumerate().flat_map(ranked).collect();
    queue.sort_by_key(|&(rank, file, _)| (rank, file));
    let (jobs, queue, answered) = (queue.len(), Mutex::new(queue.into_iter()), Mutex::new(Vec::new()));
    on_threads(cores().min(jobs), |_| {
        while let Some((_, file, job)) = { lock(&queue).next() } {
            // A lone job keeps no other waiting, so it goes straight to its full time if a thread is free.
            let is_worth_trying =
                (jobs > 1 || !SLOW_SOLVERS.has_room()) && lock(&slow[file].1).len() < MOST_FAILED_TRIES;
            match if is_worth_trying { attempt(file, job) } else { Some(job) } {
                Some(job) if job.is_answered => lock(&answered).push((file, job)),
                left => lock(&slow[file].1).extend(left),
            }
        }
    });
    lock(&answered).drain(..).for_each(|(file, job)| lock(&slow[file].1).push_back(job));
    slow.into_iter().filter(|(_, queue)| !lock(queue).is_empty()).collect()
}

/// Runs `work` on `count` threads, this one among them, and waits for them all. Each is told its number.
fn on_threads(count: usize, work: impl Fn(usize) + Sync) {
    std::thread::scope(|scope| {
        for thread in 1..count {
            let work = &work;
            scope.spawn(move || work(thread));
        }
        work(0);
    });
}
