//! The most that a `measure` run may have, as its report holds every row in memory.

use anyhow::{Result, ensure};

use super::row::Measurement;

/// For all the rows that one command reads. `compare` reads two runs.
const MAX_BYTES: usize = 3_000_000_000;
/// The memory that a row takes in a report, apart from its names and lists.
const ROW_BYTES: usize = 720;

pub(crate) const MAX_NEW_SEARCHES: u64 = 1_000_000;
/// A larger run that is already stored is read for as long as its rows fit in [`MAX_BYTES`].
pub(crate) const MAX_STORED_SEARCHES: u64 = (MAX_BYTES / ROW_BYTES) as u64;
pub(super) const MAX_REPEATS: u32 = 10_000;

/// For each list in a row.
const MAX_COUNTS: usize = 256;

/// Estimates the memory of the rows that a reader keeps, and refuses those past the limits.
#[derive(Default)]
pub(crate) struct LogSize(usize);

impl LogSize {
    pub fn add(&mut self, row: &Measurement) -> Result<()> {
        ensure!(row.repeat <= MAX_REPEATS, "the repeats are limited to {MAX_REPEATS}");
        let mut bytes = row.engine.len() + row.algorithm.len() + row.position_id.len();
        if let Some(result) = &row.result {
            bytes += result.best_move.len() + result.value.as_ref().map_or(0, String::len);
            if let Some(counters) = &result.counters {
                let (levels, techniques) = (&counters.nodes_by_depth, &counters.technique_counts);
                ensure!(
                    levels.len().max(techniques.len()) <= MAX_COUNTS,
                    "nodes_by_depth and technique_counts are limited to {MAX_COUNTS} counts each"
                );
                bytes += size_of_val(&levels[..]) + size_of_val(&techniques[..]);
                bytes += techniques.iter().map(|(name, _)| name.len()).sum::<usize>();
            }
        }
        // Names are copied into an index, and lists have spare room.
        self.0 += ROW_BYTES + 2 * bytes;
        ensure!(self.0 <= MAX_BYTES, "the searches would take more than the limit of 3 GB to read");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pentago_core::engine::Engine;
    use pentago_core::game::{Color, Position};

    use super::*;
    use crate::run::Suite;

    #[test]
    fn a_stored_run_is_read_up_to_a_few_million_searches() {
        let mut engine = Engine::new(&"alphabeta:depth=2".parse().unwrap()).unwrap();
        let entry = &Suite::single(Position::start(Color::White))[0];
        let found = engine.search(&entry.position).ok();
        let row = Measurement::new(&engine, entry, Some(2), 1, Duration::ZERO, found);
        let mut size = LogSize::default();
        let rows = (0..MAX_STORED_SEARCHES).take_while(|_| size.add(&row).is_ok()).count() as u64;
        assert!((3 * MAX_NEW_SEARCHES..MAX_STORED_SEARCHES).contains(&rows), "{rows}");
    }
}
