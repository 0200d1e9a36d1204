//! A row of `measurements.csv`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentago_core::engine::{Analysis, Engine};
use pentago_core::game::{Cell, Verdict};
use pentago_core::search::{Counters, Unit};
use pentago_core::text::{name_key, printable};
use serde::{Deserialize, Serialize};

use super::theory;
use crate::files::guard_cell;
use crate::report::number::ratio;
use crate::run::{LogRow, RunKind, Seconds, SuiteEntry, value_text};

/// What a finished search found. An unfinished one has no counts, as they would be read as whole.
pub(crate) struct SearchResult {
    /// Another program need not give its nodes or its value, and has no `counters`.
    pub nodes: Option<u64>,
    pub expanded: Option<u64>,
    pub counters: Option<Counters>,
    pub value: Option<String>,
    pub best_move: String,
    /// Whether the move keeps the exact value, in a won or tied position whose best moves are known.
    pub keeps_value: Option<bool>,
}

pub(crate) struct Measurement {
    pub engine: String,
    pub algorithm: String,
    pub position_id: String,
    pub stones: u8,
    /// The depth that was asked for, or else the depth that was reached, if the engine said.
    pub depth: Option<u8>,
    pub depth_limit: Option<u8>,
    pub unit: Unit,
    pub repeat: u32,
    /// Zero for a search that was not begun, because a shallower one had hit the cap.
    pub seconds: f64,
    pub table_mib: u64,
    pub memory_bytes: Option<u64>,
    pub result: Option<SearchResult>,
}

/// What tells one row from another, even after a spreadsheet has changed its case.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SearchId(String, Option<u8>, String, u32);

impl SearchId {
    pub fn new(engine: &str, depth_limit: Option<u8>, position_id: &str, repeat: u32) -> SearchId {
        SearchId(name_key(engine), depth_limit, name_key(position_id), repeat)
    }
}

impl Measurement {
    pub fn id(&self) -> SearchId {
        SearchId::new(&self.engine, self.depth_limit, &self.position_id, self.repeat)
    }

    pub fn new(
        engine: &Engine,
        entry: &SuiteEntry,
        depth_limit: Option<u8>,
        repeat: u32,
        time: Duration,
        found: Option<Analysis>,
    ) -> Measurement {
        let spec = engine.spec();
        let reached = |found: &Analysis| found.known.depth.then_some(found.depth);
        let depth = depth_limit.or(found.as_ref().map_or(Some(0), reached));
        let judge = |found: &Analysis| {
            let label = entry.label.as_ref().filter(|_| entry.has_best_moves());
            let label = label.filter(|label| label.verdict != Verdict::Loss)?;
            Some(label.optimal_moves.contains(&entry.position.legalize(found.best_move).ok()?))
        };
        Measurement {
            engine: spec.name().to_owned(),
            algorithm: spec.algorithm().to_owned(),
            position_id: entry.id.clone(),
            stones: entry.position.stone_count(),
            depth,
            depth_limit,
            unit: spec.unit(),
            repeat,
            seconds: time.as_secs_f64(),
            table_mib: spec.table_mib() as u64,
            memory_bytes: depth.and_then(|depth| Some(engine.memory_bytes(depth)? as u64)),
            result: found.map(|found| SearchResult {
                keeps_value: judge(&found),
                value: value_text(&found),
                best_move: found.best_move.to_string(),
                nodes: found.known.nodes.then_some(found.counters.nodes_visited),
                expanded: Some(found.counters.nodes_expanded)
                    .filter(|&nodes| nodes > 0 || spec.has_own_counts()),
                counters: spec.has_own_counts().then_some(found.counters),
            }),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct MeasurementColumns {
    engine: String,
    position_id: String,
    depth: Option<u8>,
    depth_unit: String,
    nodes_visited: Option<u64>,
    nodes_expanded: Option<u64>,
    leaves: Option<u64>,
    seconds: Seconds,
    value: Option<String>,
    best_move: Option<String>,
    repeat: u32,
    depth_limit: Option<u8>,
    algorithm: Option<String>,
    stones: u8,
    ordering_evals: Option<u64>,
    cutoffs: Option<u64>,
    first_move_cutoffs: Option<u64>,
    first_move_cutoff_share: Option<String>,
    table_mib: Option<u64>,
    table_probes: Option<u64>,
    table_hits: Option<u64>,
    table_cutoffs: Option<u64>,
    memory_bytes: Option<u64>,
    branching_factor: Option<String>,
    nodes_by_depth: Option<String>,
    keeps_value: Option<bool>,
    finished: bool,
    technique_counts: Option<String>,
}

impl LogRow for Measurement {
    type Columns = MeasurementColumns;
    const FILE: &str = RunKind::Measure.log();
    const REQUIRED: &[&str] =
        &["engine", "position_id", "depth", "depth_unit", "nodes_visited", "seconds", "finished"];
    const FORMER_LAST_COLUMNS: &[&str] = &["finished"];

    fn to_columns(&self) -> MeasurementColumns {
        let result = self.result.as_ref();
        let counters = result.and_then(|result| result.counters.as_ref());
        let nodes = result.and_then(|result| result.nodes);
        let fraction = |value: f64| format!("{value:.4}");
        let share = |all: &Counters| ratio(all.first_move_cutoffs as f64, all.cutoffs as f64);
        let branching = || theory::branching_factor(nodes? as f64, self.depth?);
        let pair = |(name, count): &(String, u64)| format!("{name}={count}");
        MeasurementColumns {
            engine: guard_cell(&self.engine).into(),
            position_id: guard_cell(&self.position_id).into(),
            depth: self.depth,
            depth_unit: self.unit.to_string(),
            nodes_visited: nodes,
            nodes_expanded: result.and_then(|result| result.expanded),
            leaves: counters.map(|all| all.leaves),
            seconds: Seconds(self.seconds),
            value: result.and_then(|result| result.value.clone()),
            best_move: result.map(|result| result.best_move.clone()),
            repeat: self.repeat,
            depth_limit: self.depth_limit,
            algorithm: Some(self.algorithm.clone()),
            stones: self.stones,
            ordering_evals: counters.map(|all| all.ordering_evals),
            cutoffs: counters.map(|all| all.cutoffs),
            first_move_cutoffs: counters.map(|all| all.first_move_cutoffs),
            first_move_cutoff_share: counters.and_then(share).map(fraction),
            table_mib: Some(self.table_mib),
            table_probes: counters.map(|all| all.table_probes),
            table_hits: counters.map(|all| all.table_hits),
            table_cutoffs: counters.map(|all| all.table_cutoffs),
            memory_bytes: self.memory_bytes,
            branching_factor: branching().map(fraction),
            nodes_by_depth: counters.map(|all| spaced(&all.nodes_by_depth, u64::to_string)),
            keeps_value: result.and_then(|result| result.keeps_value),
            finished: result.is_some(),
            technique_counts: counters.map(|all| spaced(&all.technique_counts, pair)),
        }
    }

    fn from_columns(row: MeasurementColumns) -> Result<Measurement> {
        let text = |cell: &Option<String>| printable(cell.as_deref().unwrap_or_default());
        let result = || {
            anyhow::Ok(SearchResult {
                nodes: row.nodes_visited,
                expanded: row.nodes_expanded,
                counters: row.nodes_expanded.and(row.leaves).map(|_| row.counters()).transpose()?,
                value: row.value.as_deref().map(printable),
                best_move: text(&row.best_move),
                keeps_value: row.keeps_value,
            })
        };
        let is_named = |unit: &Unit| unit.to_string().eq_ignore_ascii_case(&row.depth_unit);
        let unit = [Unit::Ply, Unit::Step].into_iter().find(is_named);
        let unit =
            unit.with_context(|| format!("depth_unit {:?}: expected ply or step", row.depth_unit))?;
        let stones = row.stones;
        ensure!(usize::from(stones) < Cell::COUNT, "no search starts from {stones} stones");
        Ok(Measurement {
            engine: printable(&row.engine),
            algorithm: text(&row.algorithm).to_lowercase(),
            position_id: printable(&row.position_id),
            stones,
            depth: row.depth,
            depth_limit: row.depth_limit,
            unit,
            repeat: row.repeat,
            seconds: row.seconds.0,
            table_mib: row.table_mib.unwrap_or(0),
            memory_bytes: row.memory_bytes,
            result: row.finished.then(result).transpose()?,
        })
    }
}

fn spaced<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(text)).join(" ")
}

impl MeasurementColumns {
    fn counters(&self) -> Result<Counters> {
        let levels = self.nodes_by_depth.as_deref().unwrap_or_default();
        let nodes_by_depth = levels.split_whitespace().map(str::parse).collect::<Result<_, _>>();
        let pairs = self.technique_counts.as_deref().unwrap_or_default();
        let pair = |text: &str| {
            let (name, count) = text.split_once('=')?;
            Some((printable(name), count.parse().ok()?))
        };
        let technique_counts = pairs.split_whitespace().map(pair).collect::<Option<_>>();
        let mut counters = Counters::default();
        counters.technique_counts = technique_counts
            .with_context(|| format!("technique_counts {pairs:?}: expected name=count"))?;
        counters.nodes_visited = self.nodes_visited.context("the nodes_visited is missing")?;
        counters.nodes_expanded = self.nodes_expanded.unwrap_or(0);
        counters.leaves = self.leaves.unwrap_or(0);
        counters.ordering_evals = self.ordering_evals.unwrap_or(0);
        counters.cutoffs = self.cutoffs.unwrap_or(0);
        counters.first_move_cutoffs = self.first_move_cutoffs.unwrap_or(0);
        counters.table_probes = self.table_probes.unwrap_or(0);
        counters.table_hits = self.table_hits.unwrap_or(0);
        counters.table_cutoffs = self.table_cutoffs.unwrap_or(0);
        counters.nodes_by_depth =
            nodes_by_depth.with_context(|| format!("nodes_by_depth {levels:?}"))?;
        Ok(counters)
    }
}
