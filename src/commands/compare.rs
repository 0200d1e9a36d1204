//! `compare`: what changed between two runs, and whether it is more than noise.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use crate::measure::RunComparison;
use crate::run::{Manifest, RunKind};
use crate::tournament::TournamentComparison;

pub(crate) fn compare(a: &Path, b: &Path, json: bool, output: &mut impl Write) -> Result<()> {
    let (fields, text) = match (Manifest::read(a)?.kind, Manifest::read(b)?.kind) {
        (RunKind::Measure, RunKind::Measure) => {
            RunComparison::of(a, b).map(|found| (found.to_json(), found.to_text()))?
        }
        (RunKind::Selfplay, RunKind::Selfplay) => {
            TournamentComparison::of(a, b).map(|found| (found.to_json(), found.to_text()))?
        }
        _ => bail!(
            "one is a run of measure and the other of selfplay, and compare takes two of a kind. To join them, use report"
        ),
    };
    Ok(if json { writeln!(output, "{fields}") } else { write!(output, "{text}") }?)
}
