//! `mcts`: Monte Carlo tree search as a player.

use std::sync::Arc;

use anyhow::Result;

use super::kind::{Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use crate::game::Value;
use crate::search::mcts::{self, mcts};
use crate::simd::{CodePath, Cpu, with_cpu};
use crate::support::error::Error;
use crate::support::limits::Limits;
use crate::support::random::Random;
use crate::support::spelling::Key;

pub(super) fn kind() -> Kind {
    let exploration = Key::new("exploration", "X", "0.7", "how much less-tried moves are favoured");
    Kind {
        name: "mcts",
        help: "Monte Carlo tree search (UCT); a node is one random game",
        keys: vec![NODES.with_default("100000"), TIME, exploration, NAME],
        plan: Arc::new(plan),
    }
}

fn plan(source: &Source) -> Result<Plan> {
    let exploration = source.spelling.number("exploration", 0.0..=100.0)?.unwrap_or(0.7);
    Ok(Plan {
        default_limits: Limits { nodes: Some(100_000), ..Limits::default() },
        memory_bytes: mcts::MOST_BYTES,
        uses_chance: true,
        ..Plan::new(move |_| Ok(MctsPlayer { exploration, seed: 0 }))
    })
}

struct MctsPlayer {
    exploration: f32,
    seed: u64,
}

impl Player for MctsPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let mut random = Random::for_position(self.seed, request.position);
        let found = with_cpu!(CodePath::chosen(), |cpu| cpu.enter(
            #[inline(always)]
            || mcts(cpu, request.position, self.exploration, request.budget(), &mut random),
        ));
        let value = Value::Estimate(found.score.points());
        let analysis = Analysis::new(found.line[0], value, found.depth, found.counters);
        Ok(Analysis { line: found.line, ..analysis })
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}
