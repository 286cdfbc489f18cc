//! Solving in the background, for the watcher and the language server, whose files keep changing.
//!
//! Each version of a file becomes a [`Document`], which lists a [`Job`] for every puzzle whose meaning changed.
//! [`solve`] runs those jobs on threads and sends back each answer as a [`Solved`], which the document accepts.

mod document;
mod job;
#[cfg(test)]
mod tests;
mod threads;
mod worker_pool;

pub use self::document::Document;
pub use self::job::{Job, Solved};
pub use self::threads::{FIRST_TRY, solve};
pub use self::worker_pool::WorkerPool;
