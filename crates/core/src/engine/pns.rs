//! `pns`: proof-number search as a player.

use std::sync::Arc;

use anyhow::Result;

use super::kind::{DEPTH, Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::heuristic::Evaluator;
use crate::limits::Limits;
use crate::memory::MIB;
use crate::search::{PnsTask, pns};
use crate::spec_text::Key;

const DEFAULT_NODES: u64 = 10_000_000;
const DEFAULT_MIB: usize = 256;
/// Its nodes are numbered in 32 bits.
const MOST_MIB: usize = 65_536;

pub(super) fn kind() -> Kind {
    let keys = vec![
        NODES.with_default(DEFAULT_NODES.to_string()),
        TIME,
        DEPTH,
        Key::new("memory", "MiB", "", "the most that its tree may take")
            .with_default(DEFAULT_MIB.to_string()),
        Key::new("heuristic", "H", "lines", "chooses the move where no proof does"),
        NAME,
    ];
    Kind { name: "pns", help: "proof-number search", keys, plan: Arc::new(plan) }
}

fn plan(source: &Source) -> Result<Plan> {
    let heuristic = source.heuristic("lines")?;
    let most_bytes = MIB * source.spec_text.number("memory", 1..=MOST_MIB)?.unwrap_or(DEFAULT_MIB);
    let player = PnsPlayer { most_bytes, heuristic: heuristic.evaluator.clone() };
    Ok(Plan {
        default_limits: Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() },
        heuristic: Some(heuristic),
        memory_bytes: most_bytes,
        ..Plan::new(move |_| Ok(player.clone()))
    })
}

#[derive(Clone)]
struct PnsPlayer {
    most_bytes: usize,
    heuristic: Evaluator,
}

impl Player for PnsPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let found = pns(PnsTask {
            position: request.position,
            depth: request.depth(),
            budget: request.budget(),
            most_bytes: self.most_bytes,
            heuristic: &self.heuristic,
        });
        let analysis = Analysis::new(found.line[0], found.value, found.depth, found.counters);
        let reached_depth = found.finished || request.depth().is_none();
        Ok(Analysis { reached_depth, line: found.line, ..analysis })
    }
}
