//! The shards of `measure` as one run.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::shards::check_complete;
use crate::measure::{
    Experiment, ExperimentFile, LogSize, MAX_STORED_SEARCHES, Measurement, SearchId, report,
};
use crate::report::Report;
use crate::run::{Destination, LogRow, Manifest, RunFolder, read_rows};

pub(super) fn merge(
    manifest: Manifest,
    shards: &[&Path],
    destination: &Destination,
) -> Result<Report> {
    let read = |&shard| {
        let file = Path::join(shard, RunFolder::EXPERIMENT);
        Ok((Experiment::new(Some(&file), ExperimentFile::default(), None)?, shard))
    };
    let experiments = shards.iter().map(read).collect::<Result<Vec<_>>>()?;
    let most_repeated = experiments.into_iter().max_by_key(|(experiment, _)| experiment.repeats);
    let (experiment, record) = most_repeated.context("no shards were given")?;
    experiment.check_size(MAX_STORED_SEARCHES)?;
    let rows = rows_in_order(&experiment, shards)?;

    let (mut folder, mut earlier) = (RunFolder::claim(destination, manifest)?, 0);
    drop(folder.open_log(|row: Measurement| {
        earlier = earlier.max(row.repeat);
        Ok(())
    })?);
    ensure!(
        earlier <= experiment.repeats,
        "{} has more repeats than the shards. Choose another --out, or add --force to replace it",
        folder.path().display()
    );
    folder.copy_record(record)?;
    folder.replace_log(|write| rows.iter().try_for_each(write))?;
    drop(rows);
    folder.publish(report(folder.path(), folder.manifest())?)
}

/// The rows as a single run writes them, once every shard is seen to have all of its own.
fn rows_in_order(experiment: &Experiment, shards: &[&Path]) -> Result<Vec<Measurement>> {
    let (mut found, mut size) = (HashMap::new(), LogSize::default());
    for shard in shards {
        read_rows(&shard.join(Measurement::FILE), |row: Measurement| {
            size.add(&row)?;
            ensure!(found.insert(row.id(), row).is_none(), "this search is there twice");
            Ok(())
        })?;
    }
    let (mut rows, mut missing) = (Vec::new(), vec![0; shards.len()]);
    for (engine, spec) in experiment.engines.iter().enumerate() {
        for depth in experiment.depths_for(spec) {
            for (position, entry) in experiment.suite.iter().enumerate() {
                for repeat in 1..=experiment.repeats {
                    let id = SearchId::new(spec.name(), depth, &entry.id, repeat);
                    let Some(row) = found.remove(&id) else {
                        let shard = experiment.shard_of(engine, position, shards.len() as u64);
                        missing[shard.number as usize - 1] += 1;
                        continue;
                    };
                    // A search that hit the cap is not repeated.
                    let is_last = row.result.is_none();
                    rows.push(row);
                    if is_last {
                        break;
                    }
                }
            }
        }
    }
    check_complete(shards, &missing, "search", &format!("--repeats {}", experiment.repeats))?;
    Ok(rows)
}
