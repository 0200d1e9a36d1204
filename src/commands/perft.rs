//! `perft`: the leaves of the full tree, to hold another program's rules against.

use anyhow::Result;
use pentago_core::game::Position;
use pentago_core::limits::Stop;
use pentago_core::search::{divide, perft};
use serde_json::json;

pub(crate) struct PerftOptions {
    pub position: Position,
    pub depth: u8,
    /// Also give the leaves below each move.
    pub divide: bool,
    pub json: bool,
}

pub(crate) fn count_leaves(options: &PerftOptions, stop: &Stop) -> Result<String> {
    let PerftOptions { position, depth, .. } = *options;
    let moves = match options.divide && depth > 0 {
        true => divide(&position, depth, stop)?,
        false => Vec::new(),
    };
    let leaves = match moves.is_empty() {
        true => perft(&position, depth, stop)?,
        false => moves.iter().map(|&(_, leaves)| leaves).sum(),
    };
    if !options.json {
        let lines: String = moves.iter().map(|(mv, leaves)| format!("{mv}: {leaves}\n")).collect();
        return Ok(format!("{lines}Leaves at depth {depth}: {leaves}\n"));
    }
    let mut fields = json!({ "position": position.to_string(), "depth": depth, "leaves": leaves });
    if options.divide {
        fields["moves"] = moves.iter().map(|(mv, leaves)| (mv.to_string(), *leaves)).collect();
    }
    Ok(format!("{fields}\n"))
}
