//! `compare`: what changed between two runs, and whether it is more than noise.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::print;
use crate::run::{Manifest, RunKind};
use crate::{measure, report, tournament};

/// Say what changed between two runs, and whether it is more than noise
#[derive(Args)]
#[command(after_help = "\
Example:
  pentago measure --engine pvs --positions middle-40 --out before
  pentago measure --engine pvs:killers=off --positions middle-40 --out after
  pentago compare before after")]
pub(crate) struct CompareArgs {
    /// The folder of the earlier run, which is the baseline
    #[arg(value_name = "A")]
    before: PathBuf,
    /// The folder of the later run; each ratio is B over A
    #[arg(value_name = "B")]
    after: PathBuf,
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(CompareArgs { before, after, json }: &CompareArgs) -> Result<()> {
    let manifests = [Manifest::read(before)?, Manifest::read(after)?];
    let (fields, sections) = match (manifests[0].kind, manifests[1].kind) {
        (RunKind::Measure, RunKind::Measure) => measure::compare([before, after], manifests)?,
        (RunKind::Selfplay, RunKind::Selfplay) => tournament::compare([before, after], manifests)?,
        _ => bail!(
            "one is a run of measure and the other of selfplay, and compare takes two of a kind. To join them, use report"
        ),
    };
    print(if *json { format!("{fields}\n") } else { report::to_text(&sections) })
}
