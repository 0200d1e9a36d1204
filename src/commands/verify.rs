//! `verify`: plays a proof against every defence.

use std::path::Path;

use anyhow::{Context, Result};
use pentago_core::limits::Stop;
use pentago_core::words::counted;

use crate::proof_file;

pub(crate) fn verify(path: &Path, stop: &Stop) -> Result<String> {
    let proof = proof_file::read(path)?;
    let checked = proof.check(stop);
    stop.check()?;
    let defences = checked.with_context(|| format!("{} proves nothing", path.display()))?;
    Ok(format!(
        "The proof holds: {} wins {}\nIt has {} and meets {}.\n",
        proof.winner.name(),
        proof.start,
        counted(proof.moves.len() as u64, "move"),
        counted(defences, "defence"),
    ))
}
