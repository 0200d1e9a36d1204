//! The `trace` page for a move of the AI's.

use anyhow::Result;
use pentago_core::engine::EngineSpec;
use pentago_core::game::Position;
use pentago_core::limits::Stop;
use pentago_core::text::NoFiles;

use crate::trace::{Trace, View, page};

const MAX_NODES: usize = 100_000;
/// Shown instead of a search that is too large, or of a kind that cannot be traced.
const SUBSTITUTE: &str = "alphabeta:depth=4,width=4,merge=on,order=heuristic";

/// The search is made again on empty tables. The substitute says in its name that it is one.
pub fn page(engine: &EngineSpec, at: &Position, seed: u64, stop: &Stop) -> Result<String> {
    let record = |engine: &EngineSpec| Trace::record(engine, at, seed, MAX_NODES, stop);
    let trace = record(engine).or_else(|_| {
        let name = format!(
            "The AI's own search cannot be shown here, so this smaller one stands in, and may \
             choose another move. {SUBSTITUTE}"
        );
        record(&EngineSpec::parse(SUBSTITUTE, &NoFiles)?.renamed(name))
    })?;
    Ok(page::render(&[trace], View::Max))
}
