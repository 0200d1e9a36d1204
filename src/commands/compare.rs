//! `compare`: what changed between two runs, and whether it is more than noise.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::lab::measurements::RunComparison;

pub(crate) fn compare(a: &Path, b: &Path, json: bool, output: &mut impl Write) -> Result<()> {
    let comparison = RunComparison::of(a, b)?;
    let text = if json { format!("{}\n", comparison.to_json()) } else { comparison.to_text() };
    Ok(output.write_all(text.as_bytes())?)
}
