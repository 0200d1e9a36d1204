//! What `solve` is asked to do.

use std::path::PathBuf;

use pentago_core::solve::SolverConfig;

use crate::run::Shard;

pub(crate) struct SolveOptions {
    pub config: SolverConfig,
    pub all_moves: bool,
    /// Look for the shortest forced win within this many plies.
    pub within: Option<u8>,
    /// Where to write the proof of a lone position.
    pub proof: Option<PathBuf>,
    /// Where to write the suite with its exact values.
    pub label: Option<PathBuf>,
    /// Pass over the positions that already have their value and best moves.
    pub skip_labelled: bool,
    /// Label only this part of the suite.
    pub shard: Option<Shard>,
    pub json: bool,
}
