//! `merge`: joins the shards of a run, or of a labelled suite.

mod games;
mod labels;
mod searches;
mod shards;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pentago_core::limits::Stop;

pub(crate) use labels::merge_labels;

use crate::report::Report;
use crate::run::{Destination, Manifest, RunKind, Shard};

/// Writes the rows of all shards, in order, as the run that they are parts of.
pub(crate) fn merge_runs(
    folders: &[PathBuf],
    destination: &Destination,
    stop: &Stop,
) -> Result<Report> {
    let (manifest, shards) = read_manifests(folders)?;
    destination.folder.iter().try_for_each(|out| shards::check_not_a_shard(out, &shards))?;
    match manifest.kind {
        RunKind::Measure => searches::merge(manifest, &shards, destination),
        RunKind::Selfplay => games::merge(manifest, &shards, destination, stop),
    }
}

/// The manifest of the whole run, and the folder of each shard in order.
fn read_manifests(folders: &[PathBuf]) -> Result<(Manifest, Vec<&Path>)> {
    let (mut whole, mut shards) = (None::<Manifest>, Vec::new());
    for folder in folders {
        let (mut manifest, name) = (Manifest::read(folder)?, folder.display());
        let shard = manifest.identity.insert("shard".to_owned(), serde_json::Value::Null);
        let shard: Option<Shard> = serde_json::from_value(shard.unwrap_or_default())
            .with_context(|| format!("{name}: run.json is damaged"))?;
        shards.push(shard.with_context(|| format!("{name} is a whole run, not a shard"))?);
        if let Some(earlier) = &whole {
            if let Some(difference) = manifest.difference(earlier) {
                bail!(
                    "{name} is a foreign shard, of another run than {}: {difference}",
                    folders[0].display()
                );
            }
            manifest.continue_from(earlier);
        }
        whole = Some(manifest);
    }
    Ok((whole.context("no shards were given")?, shards::in_order(shards.into_iter().zip(folders))?))
}
