//! Work for a worker in a browser, to hold against the program's own speed and results.
//! The answers have the fields of `analyze --json` and `solve --json`.

use anyhow::Result;
use pentago_core::engine::{Engine, EngineSpec};
use pentago_core::game::Position;
use pentago_core::limits::Stop;
use pentago_core::memory::MIB;
use pentago_core::simd::CodePath;
use pentago_core::solve::{Solver, SolverConfig};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::Parsed;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Task {
    Analyze {
        position: Parsed<Position>,
        engine: String,
        seed: u64,
    },
    /// Every move, on one thread, within so many MiB.
    Solve {
        position: Parsed<Position>,
        memory: usize,
    },
    CodePath {},
}

pub fn run(task: &Task) -> Result<Json> {
    let stop = &Stop::default();
    Ok(match task {
        Task::Analyze { position, engine, seed } => {
            let mut engine = Engine::start(&engine.parse::<EngineSpec>()?, stop)?;
            engine.new_game(*seed);
            let found = engine.think(&position.0, stop)?;
            json!({
                "value": found.value.to_json(),
                "line": Json::from_iter(found.line.iter().map(ToString::to_string)),
                "nodes_visited": found.counters.nodes_visited,
                "leaves": found.counters.leaves,
                "seconds": found.time.as_secs_f64(),
            })
        }
        Task::Solve { position, memory } => {
            let memory_bytes = memory.saturating_mul(MIB);
            let mut solver = Solver::new(SolverConfig { threads: 1, memory_bytes, time: None })?;
            let moves = solver.solve(&position.0, true, stop, &|_| ())?.moves.into_iter();
            let values = moves.map(|(mv, value)| (mv.to_string(), value.map(|v| v.to_string())));
            json!({ "move_values": Json::from_iter(values) })
        }
        Task::CodePath {} => json!({ "name": CodePath::chosen().to_string() }),
    })
}
