//! What a sweep costs, and the memory that it runs in.

use std::time::Duration;

use super::pages::Page;
use super::sweep::{MOST_EMPTY_CELLS, Sweep, level_size, workspace_pages};
use crate::game::{Cell, Move, Position, Verdict};
use crate::simd::{CodePath, with_cpu};
use crate::support::limits::{Budget, all_cores};
use crate::support::memory::{Buffer, OutOfMemory};

/// What a sweep takes. It depends on the number of stones, not on where they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweepCost {
    pub positions: u64,
    pub bytes: usize,
}

impl SweepCost {
    /// `None` where no memory would be enough.
    pub fn of(stones: u8, threads: usize) -> Option<SweepCost> {
        let empty = Cell::COUNT - usize::from(stones);
        (empty <= MOST_EMPTY_CELLS).then(|| SweepCost {
            positions: (1..=empty).map(|level| level_size(empty, level) as u64).sum(),
            bytes: workspace_pages(empty, threads) * size_of::<Page>(),
        })
    }
}

/// Runs sweeps, and keeps its memory from one to the next.
pub(crate) struct Sweeper {
    path: CodePath,
    workspace: Option<Buffer<Page>>,
}

impl Sweeper {
    pub fn new(path: CodePath) -> Sweeper {
        Sweeper { path, workspace: None }
    }

    /// Takes the memory for a sweep now, so that the sweep need not.
    pub fn prepare(&mut self, cost: SweepCost) -> Result<(), OutOfMemory> {
        self.workspace = Some(Buffer::resident(cost.bytes / size_of::<Page>())?);
        Ok(())
    }

    /// A rough guess, on the slow side for a desktop processor.
    pub fn expected_time(&self, cost: SweepCost, threads: usize) -> Duration {
        let nanos_per_position = if matches!(self.path, CodePath::Portable) { 25.0 } else { 13.0 };
        let speedup = (threads.min(all_cores()) as f64).powf(0.75);
        let has_memory =
            self.workspace.as_deref().is_some_and(|workspace| size_of_val(workspace) >= cost.bytes);
        let nanos_for_new_pages = if has_memory { 0.0 } else { 0.3 * cost.bytes as f64 };
        Duration::from_nanos(
            ((cost.positions as f64 * nanos_per_position + nanos_for_new_pages) / speedup) as u64,
        )
    }

    /// The value of every legal move of an unfinished position that has a [`SweepCost`], or `None`
    /// if the time runs out. `progress` hears of each batch of positions done.
    pub fn sweep(
        &mut self,
        position: &Position,
        threads: usize,
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Option<Vec<(Move, Verdict)>>, OutOfMemory> {
        let size = workspace_pages(position.board().empty().count().into(), threads);
        let large_enough = self.workspace.take().filter(|workspace| workspace.len() >= size);
        let workspace =
            self.workspace.insert(large_enough.map_or_else(|| Buffer::zeroed(size), Ok)?);
        Ok(with_cpu!(self.path, |cpu| {
            Sweep::new(cpu, position).run(&mut workspace[..size], threads, budget, progress)
        }))
    }
}
