//! Sharing work between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// The most threads that one search or one run may use.
pub const MAX_THREADS: usize = 1024;

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each worker at once, the first on this thread, and returns the results in order.
///
/// Workers draw their tasks from something shared. So where the system refuses a thread, that
/// worker is left out and the others do its part.
pub fn each<W: Send, R: Send>(workers: &mut [W], work: impl Fn(&mut W) -> R + Sync) -> Vec<R> {
    let Some((first, others)) = workers.split_first_mut() else { return Vec::new() };
    thread::scope(|scope| {
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker)).ok();
        let helpers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
        let mut results = vec![work(first)];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// A worker's panic ends the program or is passed on, so the others need not repeat it.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
