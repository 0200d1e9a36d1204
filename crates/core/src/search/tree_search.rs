//! A tree search as others see it: it picks the code for the processor and the heuristic, and runs
//! it on its threads.

use std::sync::Arc;

use super::busy::Busy;
use super::config::SearchConfig;
use super::driver::Driver;
use super::observer::Observer;
use super::rules::Rules;
use super::table::TranspositionTable;
use super::task::{Found, Task};
use crate::heuristic::Evaluator;
use crate::memory::{MIB, OutOfMemory};
use crate::simd::{CodePath, Node, with_cpu};
use crate::threads;

/// A tree search, with the table that it keeps from move to move.
pub(crate) struct TreeSearch {
    config: SearchConfig,
    evaluator: Evaluator,
    path: CodePath,
    table: Option<TranspositionTable>,
}

impl TreeSearch {
    pub fn new(
        config: SearchConfig,
        evaluator: Evaluator,
        path: CodePath,
    ) -> Result<TreeSearch, OutOfMemory> {
        let replacement = config.settings.replace;
        let bytes = config.table_mib() * MIB;
        let table = (bytes > 0).then(|| TranspositionTable::new(bytes, replacement)).transpose()?;
        Ok(TreeSearch { config, evaluator, path, table })
    }

    pub fn clear(&mut self) {
        self.table.iter_mut().for_each(TranspositionTable::clear);
    }

    /// An observer changes nothing but the time.
    pub fn search(&mut self, task: &Task, observer: Option<&mut dyn Observer>) -> Found {
        self.table.iter_mut().for_each(TranspositionTable::start_search);
        let thread_count = self.config.settings.threads;
        if thread_count == 1 {
            return self.search_on_this_thread(task, None, observer);
        }
        let ((budget, done), busy) = (task.budget.share(1.0, 0), Arc::new(Busy::new()));
        let share = Task { budget: budget.split(thread_count), ..*task };
        Found::best_of(threads::each(&mut vec![(); thread_count], |()| {
            let found = self.search_on_this_thread(&share, Some(&busy), None);
            done.request();
            found
        }))
    }

    fn search_on_this_thread(
        &self,
        task: &Task,
        busy: Option<&Arc<Busy>>,
        observer: Option<&mut dyn Observer>,
    ) -> Found {
        let (config, table, unit) = (&self.config, self.table.as_ref(), self.config.unit);
        with_cpu!(self.path, |cpu| {
            let root = Node::new(cpu, task.position.board());
            let sees_wins = config.settings.instant_wins;
            match &self.evaluator {
                &Evaluator::Lines(heuristic) if !sees_wins => {
                    let rules = Rules { cpu, heuristic, unit };
                    Driver { config, table, busy, rules, root, task }.run(observer)
                }
                other => {
                    let mut heuristic = other.rooted_at(task.position);
                    heuristic.sees_wins = sees_wins;
                    let rules = Rules { cpu, heuristic, unit };
                    Driver { config, table, busy, rules, root, task }.run(observer)
                }
            }
        })
    }
}
