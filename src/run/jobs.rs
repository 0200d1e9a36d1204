//! Tasks on many threads, with their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use anyhow::{Result, ensure};
use pentago_coach::play::referee::IDLE_BYTES;
use pentago_core::engine::EngineSpec;
use pentago_core::limits::Stop;
use pentago_core::memory::MIB;
use pentago_core::threads;

use super::note;
use crate::machine::memory_limit;
use crate::program;

/// How far the threads may get ahead of a slow task. This bounds the memory, and what a kill loses.
const LEAD_PER_WORKER: usize = 64;

/// As many of the wanted jobs as the limit on open files allows, if each runs `per_job` engines.
pub(crate) fn jobs_within_file_limit(
    engines: &[EngineSpec],
    per_job: usize,
    wanted: usize,
) -> usize {
    let programs = engines.iter().filter(|engine| engine.is_program()).count().min(per_job);
    if programs == 0 {
        return wanted;
    }
    let jobs = (program::most_at_once() / programs).clamp(1, wanted);
    if jobs < wanted {
        note(&format!(
            "using --jobs {jobs}, as more would pass the limit on open files (ulimit -n)"
        ));
    }
    jobs
}

/// As many of the wanted jobs as the memory holds, each with the two largest engines.
pub(crate) fn jobs_within_memory(engines: &[EngineSpec], wanted: usize) -> Result<usize> {
    let Some(limit) = memory_limit() else { return Ok(wanted) };
    let two_largest = |bytes: fn(&EngineSpec) -> usize| {
        let mut sizes = Vec::from_iter(engines.iter().map(bytes));
        sizes.sort_unstable();
        sizes.iter().rev().take(2).sum::<usize>()
    };
    let (tables, limit_mib) = (two_largest(EngineSpec::table_mib), limit / MIB);
    ensure!(
        tables < limit_mib,
        "not enough memory: a game needs tables of {tables} MiB, and the limit is {limit_mib} MiB"
    );
    let jobs = (limit / (two_largest(EngineSpec::memory_bytes) + IDLE_BYTES)).clamp(1, wanted);
    if jobs < wanted {
        note(&format!("playing with --jobs {jobs}, as more might not fit in {limit_mib} MiB"));
    }
    Ok(jobs)
}

struct Queue<I, R, S> {
    tasks: I,
    started: usize,
    delivered: usize,
    finished: BTreeMap<usize, Result<R>>,
    sink: S,
    outcome: Option<Result<()>>,
}

/// Runs `work` on each task and hands the results to `sink` in the order of the tasks, until one of
/// them fails or `sink` breaks. The [`Stop`] that `work` gets tells it when that has happened.
pub(crate) fn run_in_order<W: Send, T, R: Send>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    stop: &Stop,
    work: impl Fn(&mut W, T, &Stop) -> Result<R> + Sync,
    sink: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let (lead, ended, room) = (LEAD_PER_WORKER * workers.len(), stop.child(), Condvar::new());
    let queue = Mutex::new(Queue {
        tasks,
        started: 0,
        delivered: 0,
        finished: BTreeMap::new(),
        sink,
        outcome: None,
    });
    threads::each(workers, |worker| {
        let mut held = threads::lock(&queue);
        loop {
            let is_ahead = |queue: &mut Queue<_, _, _>| {
                queue.outcome.is_none() && queue.started >= queue.delivered + lead
            };
            held = room.wait_while(held, is_ahead).unwrap_or_else(PoisonError::into_inner);
            let Some(task) = (!ended.is_requested()).then(|| held.tasks.next()).flatten() else {
                return;
            };
            let index = held.started;
            held.started += 1;
            drop(held);
            let result = work(worker, task, &ended);
            held = threads::lock(&queue);
            let Queue { started, delivered, finished, sink, outcome, .. } = &mut *held;
            let may_be_waiting = *started >= *delivered + lead;
            finished.insert(index, result);
            while outcome.is_none()
                && let Some(result) = finished.remove(delivered)
            {
                *delivered += 1;
                match result.and_then(&mut *sink) {
                    Ok(ControlFlow::Continue(())) => continue,
                    last => *outcome = Some(last.map(drop)),
                }
                ended.request();
            }
            if may_be_waiting {
                room.notify_all();
            }
        }
    });
    let outcome = queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome;
    outcome.unwrap_or_else(|| Ok(stop.check()?))
}

/// As [`run_in_order`], on `jobs` threads that keep nothing from one task to the next.
pub(crate) fn map_in_order<T, R: Send>(
    jobs: usize,
    tasks: impl Iterator<Item = T> + Send,
    stop: &Stop,
    work: impl Fn(T, &Stop) -> Result<R> + Sync,
    mut sink: impl FnMut(R) + Send,
) -> Result<()> {
    let work = |_: &mut (), task, stop: &Stop| work(task, stop);
    run_in_order(&mut vec![(); jobs], tasks, stop, work, |result| {
        sink(result);
        Ok(ControlFlow::Continue(()))
    })
}
