//! Checks that the shards are all there, once each, and complete.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pentago_core::words::counted;

use crate::run::Shard;

/// The place of each shard, from the first to the last.
pub(super) fn in_order<'a>(
    shards: impl Iterator<Item = (Shard, &'a PathBuf)>,
) -> Result<Vec<&'a Path>> {
    let mut shards = shards.peekable();
    let &(Shard { count, .. }, first) = shards.peek().context("no shards were given")?;
    let mut by_number = BTreeMap::new();
    for (shard, place) in shards {
        let name = place.display();
        ensure!(
            shard.count == count,
            "{name} is a foreign shard, of another run than {}: it is one of {} shards, not of {count}",
            first.display(),
            shard.count
        );
        if let Some(twin) = by_number.insert(shard.number, place.as_path()) {
            bail!("shard {shard} is repeated: it is in {} and in {name}", twin.display());
        }
    }
    let missing = (1..=count).filter(|number| !by_number.contains_key(number));
    let missing = Vec::from_iter(missing.map(|number| Shard { number, count }.to_string()));
    ensure!(missing.is_empty(), "missing shards: {}", missing.join(", "));
    Ok(by_number.into_values().collect())
}

pub(super) fn check_not_a_shard(out: &Path, shards: &[&Path]) -> Result<()> {
    let is_out = |shard: &&Path| shard.canonicalize().ok() == out.canonicalize().ok();
    ensure!(!shards.iter().any(is_out), "--out is one of the shards: choose another name");
    Ok(())
}

/// Fails if a shard lacks any rows, each of which is one `unit`. `flag` would finish it.
pub(super) fn check_complete(
    shards: &[&Path],
    missing: &[u64],
    unit: &str,
    flag: &str,
) -> Result<()> {
    let mut problems = Vec::new();
    for ((number, folder), &missing) in (1..).zip(shards).zip(missing) {
        if missing > 0 {
            let (shard, folder) = (Shard { number, count: shards.len() as u64 }, folder.display());
            problems.push(format!("shard {shard} in {folder} lacks {}", counted(missing, unit)));
        }
    }
    ensure!(problems.is_empty(), "{}: run it again with {flag} to finish it", problems.join("; "));
    Ok(())
}
