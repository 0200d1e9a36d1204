//! Deepens the selective search, on any number of threads.
//!
//! Every thread searches the whole root. They help each other only through the shared table, and
//! every second one skips a depth so that they do not all do the same work ("lazy SMP").

use super::Selective;
use crate::game::{Move, Position, Score};
use crate::heuristic::Network;
use crate::search::driver::Found;
use crate::search::table::TranspositionTable;
use crate::simd::{CodePath, Cpu, with_cpu};
use crate::support::limits::Budget;
use crate::support::threads;

pub(crate) struct SelectiveTask<'a> {
    pub position: &'a Position,
    /// The moves to choose from: at least one, and none that wins at once. Of equals the first is taken.
    pub moves: &'a [Move],
    pub depth: Option<u8>,
    pub budget: Budget,
    pub threads: usize,
}

pub(crate) fn search_selectively(
    path: CodePath,
    network: &Network,
    table: Option<&TranspositionTable>,
    task: &SelectiveTask,
) -> Found {
    let (budget, done) = task.budget.share(1.0, 0);
    let budget = budget.split(task.threads);
    let results = threads::each(&mut Vec::from_iter(0..task.threads), |&mut thread| {
        let found = with_cpu!(path, |cpu| deepen(
            Selective::new(cpu, network, table, budget.clone()),
            task,
            thread
        ));
        done.request();
        found
    });
    Found::best_of(results)
}

fn deepen(mut search: Selective<impl Cpu>, task: &SelectiveTask, thread: usize) -> Found {
    let board = task.position.board();
    let mut moves = search.rate_moves(board, task.moves);
    let last = task.depth.unwrap_or(u8::MAX).min(board.empty().count());
    let is_settled = |moves: &[(Move, Score)], depth: u8| {
        moves[0].1.is_decisive() || (moves.len() == 1 && depth >= 4)
    };
    let mut depth = 1;
    while depth < last && !is_settled(&moves, depth) {
        let next = last.min(depth + 1 + u8::from(thread % 2 == 1 && depth % 2 == 1));
        search.search_root(board, &mut moves, next);
        if search.is_stopped() {
            break;
        }
        depth = next;
    }
    let (best_move, score) = moves[0];
    Found {
        line: search.line(task.position, best_move, depth),
        score,
        depth,
        finished: !search.is_stopped(),
        counters: search.into_counters(),
    }
}
