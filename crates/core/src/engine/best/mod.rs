//! `best`: proofs narrow the moves down to those that are not known to be worse, and a selective
//! search with the network chooses among them.

mod choice;
mod config;
mod player;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::kind::{DEPTH, Kind, NAME, NODES, Plan, Source, TIME};
use crate::heuristic::Evaluator;
use crate::limits::Limits;
use crate::memory::MIB;
use crate::search::{MAX_TABLE_MIB, SELECTIVE, SearchConfig};
use crate::simd::CodePath;
use crate::spec_text::Key;
use config::{BestConfig, PROOF_TABLE_BYTES};
use player::BestPlayer;

const SWEEP_MIB: usize = 1100;
const NETWORK: &str = "seasoned";

pub(super) fn kind() -> Kind {
    let own = [
        TIME.with_default("1s"),
        NODES,
        DEPTH,
        Key::new("heuristic", "H", NETWORK, "any network from tune"),
        Key::new("solver", "on|off", "on", "solve the position where a sweep fits the limits"),
        Key::new("memory", "MiB", "", "the most that a sweep may take")
            .with_default(SWEEP_MIB.to_string()),
        Key::new("proofs", "on|off", "on", "look for forced wins and losses first"),
    ];
    // It plays whole moves, and calls the wins that its search finds proved.
    let search =
        SearchConfig::keys(&SELECTIVE).filter(|key| !["unit", "width"].contains(&key.name));
    let keys = own.into_iter().chain(search).chain([NAME]).collect();
    Kind { name: "best", help: "the strongest player", keys, plan: Arc::new(plan) }
}

fn plan(source: &Source) -> Result<Plan> {
    let (spec_text, heuristic) = (source.spec_text, source.heuristic(NETWORK)?);
    let Evaluator::Network(_) = &heuristic.evaluator else {
        bail!(
            "best needs a network as its heuristic: `seasoned`, `learned`, or a file from `pentago tune --heuristic learned`. Use pvs for other heuristics"
        )
    };
    let threads = spec_text.threads("threads")?.unwrap_or(1);
    let mut of_search = spec_text.clone();
    // It breaks ties itself, as its search must take the moves in the network's order.
    of_search.remove("ties");
    if spec_text.number("hash", 0..=MAX_TABLE_MIB)? == Some(0) {
        of_search.remove("threads");
    }
    let config = BestConfig {
        search: SearchConfig::new(&SELECTIVE, &of_search, source.files, &heuristic.evaluator)?,
        evaluator: heuristic.evaluator.clone(),
        threads,
        sweep_bytes: MIB * spec_text.number("memory", 0..=MAX_TABLE_MIB)?.unwrap_or(SWEEP_MIB),
        uses_proofs: spec_text.switch("proofs", true)?,
        uses_solver: spec_text.switch("solver", true)?,
        random_ties: spec_text.choice("ties", &[("first", false), ("random", true)])? == Some(true),
    };
    Ok(Plan {
        default_limits: Limits { time: Some(Duration::from_secs(1)), ..Limits::default() },
        heuristic: Some(heuristic),
        table_mib: config.search.table_mib(),
        memory_bytes: config.search.table_mib() * MIB
            + PROOF_TABLE_BYTES * threads
            + config.prepared_sweep().map_or(0, |cost| cost.bytes),
        ranks_moves: true,
        uses_chance: config.random_ties || config.search.uses_chance(),
        ..Plan::new(move |_| Ok(BestPlayer::new(config.clone(), CodePath::chosen())?))
    })
}
