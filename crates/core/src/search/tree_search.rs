//! A tree search as others see it: it picks the code for the processor and the heuristic, and runs
//! it on its threads.

use std::sync::Arc;

use super::busy::BusyNodes;
use super::config::SearchConfig;
use super::driver::Driver;
use super::fastest;
use super::observer::Observer;
use super::rules::Rules;
use super::table::TranspositionTable;
use super::task::{SearchResult, SearchTask};
use crate::heuristic::{Evaluate, Evaluator};
use crate::memory::{MIB, OutOfMemory};
use crate::simd::{CodePath, Node, with_cpu};
use crate::threads;

/// A tree search, with the table that it keeps from move to move.
pub struct TreeSearch {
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

    /// An observer changes nothing but the time, except that `fastest` then runs as `pvs`.
    pub fn search(
        &mut self,
        task: &SearchTask,
        observer: Option<&mut dyn Observer>,
    ) -> SearchResult {
        self.table.iter_mut().for_each(TranspositionTable::start_search);
        let thread_count = self.config.settings.threads;
        if thread_count == 1 {
            return self.search_on_this_thread(task, None, observer);
        }
        let ((budget, done), busy) = (task.budget.share(1.0, 0), Arc::new(BusyNodes::new()));
        let share = SearchTask { budget: budget.split(thread_count), ..*task };
        SearchResult::best_of(threads::each(&mut vec![(); thread_count], |()| {
            let found = self.search_on_this_thread(&share, Some(&busy), None);
            done.request();
            found
        }))
    }

    fn search_on_this_thread(
        &self,
        task: &SearchTask,
        busy: Option<&Arc<BusyNodes>>,
        observer: Option<&mut dyn Observer>,
    ) -> SearchResult {
        let (config, table, unit) = (&self.config, self.table.as_ref(), self.config.unit);
        if let (&Evaluator::Lines(lines), Some(table), None) = (&self.evaluator, table, &observer)
            && config.is_fastest()
            && lines.has_fast_placements()
            && task.excluded.is_empty()
        {
            let busy = busy.map(Arc::as_ref);
            return with_cpu!(self.path, |cpu| fastest::search(cpu, lines, table, busy, task));
        }
        with_cpu!(self.path, |cpu| {
            let root = Node::new(cpu, task.position.board());
            let detects_wins = config.settings.instant_wins;
            match &self.evaluator {
                &Evaluator::Lines(heuristic) if !detects_wins => {
                    let rules = Rules { cpu, heuristic, unit };
                    Driver { config, table, busy, rules, root, task }.run(observer)
                }
                other => {
                    let mut heuristic = other.rooted_at(task.position);
                    heuristic.detects_wins = detects_wins;
                    let rules = Rules { cpu, heuristic, unit };
                    Driver { config, table, busy, rules, root, task }.run(observer)
                }
            }
        })
    }
}
