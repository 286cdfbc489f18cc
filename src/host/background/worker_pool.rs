//! A bounded number of threads, which exist only while there is work for them.

use std::sync::Mutex;

use crate::budget::Bug;
use crate::host::lock;

type Task = Box<dyn FnOnce() + Send>;

pub struct WorkerPool {
    most: usize,
    roster: Mutex<Roster>,
}

struct Roster {
    running: usize,
    /// The newest is taken first, since that is what the user has just done.
    waiting: Vec<Task>,
}

impl WorkerPool {
    pub const fn of(most: usize) -> Self {
        Self { most, roster: Mutex::new(Roster { running: 0, waiting: Vec::new() }) }
    }

    pub fn has_room(&self) -> bool {
        lock(&self.roster).running < self.most
    }

    pub fn start(&'static self, task: impl FnOnce() + Send + 'static) {
        let mut roster = lock(&self.roster);
        if roster.running == self.most {
            return roster.waiting.push(Box::new(task));
        }
        roster.running += 1;
        let tasks = std::iter::once(Box::new(task) as Task).chain(std::iter::from_fn(|| self.next_task()));
        // A panic must not cost the pool a thread.
        std::thread::spawn(|| tasks.for_each(|task| _ = Bug::catch(task)));
    }

    /// With none, the caller has left the pool.
    fn next_task(&self) -> Option<Task> {
        let mut roster = lock(&self.roster);
        let task = roster.waiting.pop();
        roster.running -= usize::from(task.is_none());
        task
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn any_number_of_tasks_share_its_threads() {
        static WORKERS: WorkerPool = WorkerPool::of(3);
        let ((gate, opened), (done, results)) = (crossbeam_channel::bounded::<()>(0), crossbeam_channel::unbounded());
        for (opened, done) in std::iter::repeat_n((opened, done), 50) {
            WORKERS.start(move || done.send((opened.recv(), std::thread::current().id())).unwrap());
        }
        assert!(!WORKERS.has_room());
        drop(gate);
        let threads: Vec<_> = results.iter().map(|(_, thread)| thread).collect();
        assert_eq!((threads.len(), HashSet::<_>::from_iter(threads).len()), (50, 3));
    }
}
