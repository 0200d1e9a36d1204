//! The shards of `solve --label` as one labelled suite.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pentago_core::words::counted;

use super::shards::{check_not_a_shard, in_order};
use crate::run::{MAX_POSITIONS, MAX_SUITE_BYTES, Suite, SuitePart, note, write_labels};

pub(super) fn merge(files: &[PathBuf], out: &Path) -> Result<()> {
    let read = |file: &PathBuf| {
        SuitePart::read(file)?
            .with_context(|| format!("{} is no shard of solve --label", file.display()))
    };
    let parts = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    for (part, file) in parts.iter().zip(files) {
        ensure!(
            part.fingerprint == parts[0].fingerprint,
            "{} is a foreign shard, of another suite than {}",
            file.display(),
            files[0].display()
        );
    }
    let files = in_order(parts.iter().map(|part| part.shard).zip(files))?;
    check_not_a_shard(out, &files)?;
    // The shards have a column more than the whole, whose exact size is checked when it is written.
    let bytes: u64 = files.iter().flat_map(|file| file.metadata()).map(|file| file.len()).sum();
    ensure!(bytes <= 2 * MAX_SUITE_BYTES as u64, "the shards are too large for one suite");
    let (mut suites, mut positions) = (Vec::new(), 0);
    for file in &files {
        let suite = Suite::read(file, None)?;
        positions += suite.len();
        ensure!(positions <= MAX_POSITIONS, "a suite is limited to {MAX_POSITIONS} positions");
        suites.push(suite);
    }

    // The positions were dealt to the shards in turn.
    let round = |index: usize| suites.iter().filter_map(move |suite| suite.get(index).cloned());
    let rounds = suites.iter().map(|suite| suite.len()).max().unwrap_or(0);
    let whole = Suite((0..rounds).flat_map(round).collect());
    ensure!(
        SuitePart::new(parts[0].shard, &whole)? == parts[0],
        "the shards do not add up to their suite: rows have been added, removed or sorted"
    );
    for (suite, file) in suites.iter().zip(files) {
        let open = suite.iter().filter(|entry| entry.is_open()).count() as u64;
        if open > 0 {
            note(&format!("warning: {} leaves {} open", file.display(), counted(open, "position")));
        }
    }
    write_labels(&whole, out)?;
    note(&format!("{} has the {}", out.display(), counted(whole.len(), "position")));
    Ok(())
}
