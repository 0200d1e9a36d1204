//! Runs the passes of a sweep, in memory that it keeps.

use std::time::Duration;

use super::level::SweepQuestion;
use super::pages::Page;
use super::rotation::rotation_after;
use super::sweep::{Pass, Sweep, Unfinished};
use super::sweep_cost::{Passes, SweepCost};
use crate::game::{Cell, Move, Position, Verdict};
use crate::limits::Budget;
use crate::memory::{Buffer, OutOfMemory};
use crate::simd::rotations::Half;
use crate::simd::{CodePath, with_cpu};
use crate::threads::all_cores;

/// Runs sweeps, and keeps its memory from one to the next.
pub struct Sweeper {
    path: CodePath,
    workspace: Option<Buffer<Page>>,
}

impl Sweeper {
    pub fn new(path: CodePath) -> Sweeper {
        Sweeper { path, workspace: None }
    }

    /// Takes the memory for a sweep now, so that the sweep need not.
    pub fn prepare(&mut self, cost: SweepCost) -> Result<(), OutOfMemory> {
        self.workspace = Some(Buffer::resident(cost.pages)?);
        Ok(())
    }

    /// A rough estimate, on the slow side for a desktop processor.
    pub fn expected_time(&self, cost: SweepCost) -> Duration {
        let is_slow = matches!(self.path, CodePath::Portable) || cfg!(target_family = "wasm");
        let one_pass_nanos = if is_slow { 25.0 } else { 13.0 };
        let nanos_per_position = match cost.passes {
            Passes::One => one_pass_nanos,
            Passes::ByQuestion | Passes::ByFirstStone => 2.5 * one_pass_nanos,
        };
        let speedup = (cost.threads(cost.passes).min(all_cores()) as f64).powf(0.75);
        let has_memory = self.workspace.as_deref().is_some_and(|pages| pages.len() >= cost.pages);
        let nanos_for_new_pages = if has_memory { 0.0 } else { 0.3 * cost.bytes as f64 };
        Duration::from_nanos(
            ((cost.positions as f64 * nanos_per_position + nanos_for_new_pages) / speedup) as u64,
        )
    }

    /// The value of every legal move of an unfinished position with the stones that `cost` is for,
    /// or `None` if the time runs out. It calls `progress` with the size of each finished batch of
    /// positions.
    pub fn sweep(
        &mut self,
        position: &Position,
        cost: SweepCost,
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Option<Vec<(Move, Verdict)>>, OutOfMemory> {
        // Several passes have larger tables, which leave no memory for pages to spare.
        let suits = |pages: usize| {
            pages == cost.pages || (pages > cost.pages && cost.passes == Passes::One)
        };
        let kept = self.workspace.take().filter(|workspace| suits(workspace.len()));
        let workspace = self.workspace.insert(kept.map_or_else(|| Buffer::zeroed(cost.pages), Ok)?);
        let mut run = |passes| {
            let passes = list_passes(position, passes, cost.threads(passes));
            run_passes(self.path, position, &passes, &mut workspace[..cost.pages], budget, progress)
        };
        let mut result = run(cost.passes);
        if result == Err(Unfinished::OutOfPages) {
            result = run(Passes::ByFirstStone);
        }
        assert!(
            result != Err(Unfinished::OutOfPages),
            "the workspace is sized for this last resort"
        );
        Ok(result.ok())
    }
}

fn list_passes(position: &Position, passes: Passes, threads: usize) -> Vec<Pass> {
    let by_question = |first_cell| {
        SweepQuestion::BOTH.map(|question| Pass { first_cell, question: Some(question), threads })
    };
    match passes {
        Passes::One => vec![Pass { first_cell: None, question: None, threads }],
        Passes::ByQuestion => by_question(None).to_vec(),
        Passes::ByFirstStone => {
            position.board().empty().cells().map(Some).flat_map(by_question).collect()
        }
    }
}

fn run_passes(
    path: CodePath,
    position: &Position,
    passes: &[Pass],
    workspace: &mut [Page],
    budget: &Budget,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<(Move, Verdict)>, Unfinished> {
    let progress = |positions| progress(positions / passes.len() as u64);
    let mut answers = [[Half::default(); 2]; Cell::COUNT];
    for &pass in passes {
        let values = with_cpu!(path, |cpu| {
            Sweep::new(cpu, position.board(), pass).run(workspace, budget, &progress)
        });
        for (cell, question, rotations) in values? {
            answers[cell.index()][question as usize] = rotations;
        }
    }
    let verdict = |mv: Move| {
        let Some(twist) = mv.twist else { return Verdict::Win };
        let rotation = rotation_after(twist).half();
        let holds =
            |rotations: Half| (rotations[0] & rotation[0]) | (rotations[1] & rotation[1]) != 0;
        match answers[mv.cell.index()].map(holds) {
            [_, true] => Verdict::Win,
            [true, false] => Verdict::Tie,
            [false, false] => Verdict::Loss,
        }
    };
    Ok(position.legal_moves().into_iter().map(|mv| (mv, verdict(mv))).collect())
}
