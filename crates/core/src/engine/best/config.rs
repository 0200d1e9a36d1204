//! What a spec of `best` comes to.

use crate::heuristic::Evaluator;
use crate::memory::MIB;
use crate::search::SearchConfig;
use crate::solve::SweepCost;

pub(super) const PROOF_TABLE_BYTES: usize = 8 * MIB;
/// Sweeps from this many stones get their memory before the first move, as they fit short limits.
const PREPARED_STONES: u8 = 21;

#[derive(Clone)]
pub(super) struct BestConfig {
    pub search: SearchConfig,
    pub evaluator: Evaluator,
    pub threads: usize,
    pub sweep_bytes: usize,
    pub uses_proofs: bool,
    pub uses_solver: bool,
    pub random_ties: bool,
}

impl BestConfig {
    pub fn prepared_sweep(&self) -> Option<SweepCost> {
        SweepCost::of(PREPARED_STONES, self.threads, self.sweep_bytes).filter(|_| self.uses_solver)
    }
}
