//! The most that a `measure` run may have. Its report holds every row in memory, and `compare`
//! holds two runs.

use anyhow::{Result, ensure};
use pentago_core::memory::MIB;

use super::row::Measurement;

pub(super) const MAX_SEARCHES: u64 = 1_000_000;
pub(super) const MAX_REPEATS: u32 = 10_000;
pub(super) const MAX_ENGINES: usize = 256;
/// For the names and lists in all rows together.
const MAX_BYTES: usize = 512 * MIB;
/// For each list in a row.
const MAX_COUNTS: usize = 256;

/// Counts the rows that a reader keeps, and refuses those past the limits.
#[derive(Default)]
pub(crate) struct LogSize {
    rows: u64,
    bytes: usize,
}

impl LogSize {
    pub fn add(&mut self, row: &Measurement) -> Result<()> {
        ensure!(row.repeat <= MAX_REPEATS, "the repeats are limited to {MAX_REPEATS}");
        self.rows += 1;
        self.bytes += row.engine.len() + row.algorithm.len() + row.position_id.len();
        if let Some(result) = &row.result {
            self.bytes += result.best_move.len() + result.value.as_ref().map_or(0, String::len);
            if let Some(counters) = &result.counters {
                let (levels, techniques) = (&counters.nodes_by_depth, &counters.technique_counts);
                ensure!(
                    levels.len().max(techniques.len()) <= MAX_COUNTS,
                    "nodes_by_depth and technique_counts are limited to {MAX_COUNTS} counts each"
                );
                self.bytes += size_of_val(&levels[..]) + size_of_val(&techniques[..]);
                self.bytes += techniques.iter().map(|(name, _)| name.len()).sum::<usize>();
            }
        }
        ensure!(self.rows <= MAX_SEARCHES, "a run is limited to {MAX_SEARCHES} searches");
        ensure!(
            self.bytes <= MAX_BYTES,
            "the names and counts of a run are limited to {} MiB",
            MAX_BYTES / MIB
        );
        Ok(())
    }
}
