//! `merge`: joins the shards of a run, or of a labelled suite.

mod games;
mod labels;
mod searches;
mod shards;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pentago_core::limits::Stop;

use super::batch::show;
use crate::run::{Destination, Manifest, RunKind, Shard};

/// Join the shards of measure, selfplay or solve --label
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago merge results/shard-1 results/shard-2 --out results/whole
  pentago merge labels-1.csv labels-2.csv --out labels.csv")]
pub(crate) struct MergeArgs {
    /// The folder of each shard, or its file of labels
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run, or the file for all the labels
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Replace a different run in that folder
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(MergeArgs { shards, out, force }: &MergeArgs, stop: &Stop) -> Result<()> {
    if shards.iter().all(|shard| shard.is_file()) {
        return labels::merge(shards, out);
    }
    let (manifest, shards) = read_manifests(shards)?;
    shards::check_not_a_shard(out, &shards)?;
    let destination = Destination { folder: Some(out.clone()), force: *force, inputs: Vec::new() };
    let report = match manifest.kind {
        RunKind::Measure => searches::merge(manifest, &shards, &destination),
        RunKind::Selfplay => games::merge(manifest, &shards, &destination, stop),
    };
    show(&report?, out)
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
                let first = folders[0].display();
                bail!("{name} is a foreign shard, of another run than {first}: {difference}");
            }
            manifest.continue_from(earlier);
        }
        whole = Some(manifest);
    }
    Ok((whole.context("no shards were given")?, shards::in_order(shards.into_iter().zip(folders))?))
}
