//! The Search tab: traces, node counts and exercises.
//!
//! Anyone's link can ask these questions. So they take only the tree searches, never a program or
//! Python code, and each is bounded in time and memory.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentago_core::engine::kind::{Kind, Source};
use pentago_core::engine::{Engine, EngineSpec, Request, registry};
use pentago_core::game::Position;
use pentago_core::limits::{Limits, Stop};
use pentago_core::spec_text::{Key, SpecText};
use pentago_core::text::NoFiles;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::Parsed;
use crate::page::{EXERCISE, TRACE};
use crate::prose::with_commas;
use crate::trace::exercise::{Exercise, TreeSize};
use crate::trace::{Trace, View, page};

/// Minimax's two plies from the empty board fit.
const MAX_NODES: usize = 100_000;
const MAX_TABLE_MIB: usize = 64;
/// As deep as the assignment's table goes.
const MAX_COUNTED_PLIES: u8 = 4;
const COUNTING_TIME: Duration = Duration::from_secs(10);

/// The tab's files, by their paths in `web/`.
pub const FILES: &[(&str, &str)] = &crate::page::served::built_in![
    "board.js",
    "exercise.js",
    "search/counts.js",
    "search/form.js",
    "search/main.js",
    "search/search.css",
    "search/spec.js",
    "search/wish.js",
    "style.css",
    "trace-model.js",
    "trace-outline.js",
    "trace-pair.js",
    "trace-panel.js",
    "trace-words.js",
    "trace.js",
];

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Question {
    /// Each algorithm, with the keys that a trace of it can have.
    Algorithms {},
    /// One search, or two to compare.
    Trace {
        position: String,
        engines: Vec<String>,
        seed: Parsed<u64>,
    },
    /// A row of the assignment's table, or null if it takes long. Only a button is `patient`.
    Count {
        position: String,
        engine: String,
        plies: u8,
        patient: bool,
    },
    Exercise {
        seed: Parsed<u64>,
        depth: u8,
        width: u8,
    },
}

pub fn answer(question: &Question, stop: &Stop) -> Result<Json> {
    match *question {
        Question::Algorithms {} => Ok(tree_searches().map(|kind| describe(&kind)).collect()),
        Question::Trace { ref position, ref engines, seed } => {
            trace(&read_position(position)?, engines, seed.0, stop)
        }
        Question::Count { ref position, ref engine, plies, patient } => {
            let time = (!patient).then_some(COUNTING_TIME);
            count(&read_position(position)?, &read_spec(engine)?, plies, time, stop)
        }
        Question::Exercise { seed, depth, width } => {
            let exercise = Exercise::new(seed.0, None, TreeSize { depth, width }, stop)?;
            Ok(json!({ "markup": EXERCISE.body, "data": exercise.page_data() }))
        }
    }
}

fn tree_searches() -> impl Iterator<Item = Kind> {
    registry::kinds().into_iter().filter(|kind| kind.keys.iter().any(|key| key.name == "width"))
}

fn read_position(text: &str) -> Result<Position> {
    let position = Position::read(text)?.0;
    ensure!(position.outcome().is_none(), "the game is over in this position");
    Ok(position)
}

fn read_spec(text: &str) -> Result<EngineSpec> {
    let spec_text: SpecText = text.parse()?;
    let names = Vec::from_iter(tree_searches().map(|kind| kind.name));
    ensure!(
        names.contains(&&*spec_text.algorithm),
        "{:?} cannot be traced: choose one of {}",
        spec_text.algorithm,
        names.join(", ")
    );
    ensure!(spec_text.threads("threads")?.unwrap_or(1) == 1, "a search here has one thread");
    let is_name = |name: &str| name.chars().all(char::is_alphanumeric);
    let heuristic = spec_text.get("heuristic").unwrap_or_default();
    ensure!(is_name(heuristic), "heuristic={heuristic}: only the built-in heuristics work here");
    spec_text.number("hash", 0..=MAX_TABLE_MIB)?;
    EngineSpec::parse(text, &NoFiles)
}

/// Leaves out the constants of a technique, and the switches that this algorithm or a trace refuses.
fn describe(kind: &Kind) -> Json {
    let is_constant = |key: &Key| {
        let is_its_technique = |other: &Key| key.name.starts_with(&format!("{}_", other.name));
        kind.keys.iter().any(is_its_technique)
    };
    let can_be_on = |key: &Key| {
        let spec_text = format!("{}:hash=1,{}=on", kind.name, key.name).parse().ok()?;
        let plan = (kind.plan)(&Source {
            spec_text: &spec_text,
            files: &NoFiles,
            heuristic: None,
            script: None,
        });
        Some(plan.ok()?.tree?.untraceable_key().is_none())
    };
    let keys = kind.keys.iter().filter(|key| !is_constant(key));
    let keys = keys.filter(|key| key.values != "on|off" || can_be_on(key) == Some(true)).map(|key| {
        json!({ "name": key.name, "values": key.values, "default": key.default, "help": key.help })
    });
    json!({ "name": kind.name, "help": kind.help, "keys": Json::from_iter(keys) })
}

/// A tree that is too large is no error, as its nodes can still be counted.
fn trace(position: &Position, engines: &[String], seed: u64, stop: &Stop) -> Result<Json> {
    ensure!(matches!(engines.len(), 1 | 2), "a trace shows one engine, or two side by side");
    let mut traces = Vec::new();
    for spec in engines.iter().map(|text| read_spec(text)).collect::<Result<Vec<_>>>()? {
        let Some(trace) = Trace::record_if_small(&spec, position, seed, MAX_NODES, stop)? else {
            let too_large = format!(
                "{} visits more than {} nodes here, too many to step through. Choose a smaller \
                 depth, or fewer moves at each node.",
                spec.algorithm(),
                with_commas(MAX_NODES)
            );
            return Ok(json!({ "position": position.to_string(), "tooLarge": too_large }));
        };
        traces.push(trace);
    }
    Trace::compare(&mut traces);
    // As JSON values, a large trace would take many times the memory of its text.
    let data = serde_json::to_string(&page::data(&traces, View::Max))?;
    Ok(json!({ "position": position.to_string(), "markup": TRACE.body, "data": data }))
}

fn count(
    position: &Position,
    spec: &EngineSpec,
    plies: u8,
    time: Option<Duration>,
    stop: &Stop,
) -> Result<Json> {
    let depth = (1..=MAX_COUNTED_PLIES).contains(&plies).then(|| spec.unit().depth_of(plies));
    let depth = depth.with_context(|| format!("the table has 1 to {MAX_COUNTED_PLIES} plies"))?;
    let limits = Limits { depth: Some(depth), nodes: None, time };
    let found =
        Engine::start(spec, stop)?.run(Request { position, limits, stop, excluded: &[] })?;
    stop.check()?;
    let counters = &found.counters;
    let row = [counters.nodes_expanded, counters.nodes_visited, counters.leaves];
    Ok(json!(found.reached_depth.then_some(row)))
}
