//! A run of a batch command: its engines, suite, jobs, folder, logs and progress.

mod difference;
mod file_hash;
mod folder;
mod grid;
mod jobs;
mod labels;
mod lineup;
mod manifest;
mod mentions;
mod move_log;
mod output;
mod pattern;
mod preflight;
mod program_files;
mod progress;
mod row_log;
mod shard;
mod suite;
mod watch;
mod written_files;

use std::path::Path;

pub(crate) use folder::{Destination, RunFolder, write_report};
pub(crate) use grid::{Entrant, KeyFamily, KeyGrid, THREADS};
pub(crate) use jobs::{jobs_within_file_limit, jobs_within_memory, map_in_order, run_in_order};
pub(crate) use labels::{LabelFile, SuitePart, write_labels};
pub(crate) use lineup::{Grid, MAX_ENGINES, distinct_names, lineup};
pub(crate) use manifest::{Manifest, RunKind};
pub(crate) use move_log::{MoveRow, value_text};
pub use output::{Captured, redirect_notes};
pub(crate) use output::{Output, capture, hand_over, note};
pub(crate) use pentago_coach::record::{Effort, GameEnd, GameRow};
pub(crate) use pentago_coach::table::LogRow;
pub(crate) use preflight::{StartFailure, preflight, require_all};
pub(crate) use progress::Progress;
pub(crate) use row_log::{RowLog, games_file, read_rows, rows_of};
pub(crate) use shard::Shard;
pub(crate) use suite::{Label, MAX_BYTES as MAX_SUITE_BYTES, MAX_POSITIONS, Suite, SuiteEntry};
pub(crate) use watch::FileWatch;
pub(crate) use written_files::WrittenFiles;

/// Writes a file that the user named, and says where any different one that was there is kept.
pub(crate) fn write_result(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let copy = crate::files::write_keeping_earlier(path, bytes)?;
    progress::note_kept(path, copy);
    Ok(())
}
