//! A row of `measurements.csv`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pentago_coach::table::{Column, or_empty, seconds};
use pentago_core::engine::{Analysis, Engine};
use pentago_core::game::{Cell, Verdict};
use pentago_core::search::{Counters, Unit};
use pentago_core::text::{name_key, printable};

use super::theory;
use crate::files::{Row, guard_cell};
use crate::report::number::ratio;
use crate::run::{LogRow, RunKind, SuiteEntry, value_text};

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

    fn result_cell<T: ToString>(&self, of: fn(&SearchResult) -> Option<T>) -> String {
        or_empty(self.result.as_ref().and_then(of))
    }

    fn counter_cell<T: ToString>(&self, of: fn(&Counters) -> T) -> String {
        or_empty(self.result.as_ref().and_then(|found| found.counters.as_ref()).map(of))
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
                expanded: found.nodes_expanded(spec),
                counters: spec.has_own_counts().then_some(found.counters),
            }),
        }
    }
}

impl LogRow for Measurement {
    const FILE: &str = RunKind::Measure.log();
    const COLUMNS: &[Column<Measurement>] = &[
        ("engine", |row| guard_cell(&row.engine).into()),
        ("position_id", |row| guard_cell(&row.position_id).into()),
        ("depth", |row| or_empty(row.depth)),
        ("depth_unit", |row| row.unit.to_string()),
        ("nodes_visited", |row| row.result_cell(|found| found.nodes)),
        ("nodes_expanded", |row| row.result_cell(|found| found.expanded)),
        ("leaves", |row| row.counter_cell(|all| all.leaves)),
        ("seconds", |row| seconds(row.seconds)),
        ("value", |row| row.result_cell(|found| found.value.clone())),
        ("best_move", |row| row.result_cell(|found| Some(found.best_move.clone()))),
        ("repeat", |row| row.repeat.to_string()),
        ("depth_limit", |row| or_empty(row.depth_limit)),
        ("algorithm", |row| row.algorithm.clone()),
        ("stones", |row| row.stones.to_string()),
        ("ordering_evals", |row| row.counter_cell(|all| all.ordering_evals)),
        ("cutoffs", |row| row.counter_cell(|all| all.cutoffs)),
        ("first_move_cutoffs", |row| row.counter_cell(|all| all.first_move_cutoffs)),
        ("first_move_cutoff_share", |row| {
            row.counter_cell(|all| {
                fraction(ratio(all.first_move_cutoffs as f64, all.cutoffs as f64))
            })
        }),
        ("table_mib", |row| row.table_mib.to_string()),
        ("table_probes", |row| row.counter_cell(|all| all.table_probes)),
        ("table_hits", |row| row.counter_cell(|all| all.table_hits)),
        ("table_cutoffs", |row| row.counter_cell(|all| all.table_cutoffs)),
        ("memory_bytes", |row| or_empty(row.memory_bytes)),
        ("branching_factor", |row| {
            let nodes = row.result.as_ref().and_then(|found| found.nodes).zip(row.depth);
            fraction(nodes.and_then(|(nodes, depth)| theory::branching_factor(nodes as f64, depth)))
        }),
        ("nodes_by_depth", |row| {
            row.counter_cell(|all| spaced(&all.nodes_by_depth, u64::to_string))
        }),
        ("keeps_value", |row| row.result_cell(|found| found.keeps_value)),
        ("finished", |row| row.result.is_some().to_string()),
        ("technique_counts", |row| {
            row.counter_cell(|all| {
                spaced(&all.technique_counts, |(name, count)| format!("{name}={count}"))
            })
        }),
    ];
    const REQUIRED: &[&str] =
        &["engine", "position_id", "depth", "depth_unit", "nodes_visited", "seconds", "finished"];
    const FORMER_LAST_COLUMNS: &[&str] = &["finished"];

    fn read(row: &Row) -> Result<Measurement> {
        let (nodes, expanded) = (row.optional("nodes_visited")?, row.optional("nodes_expanded")?);
        let counters = Some(counters(row)?).filter(|_| expanded.and(row.get("leaves")).is_some());
        ensure!(nodes.is_some() || counters.is_none(), "the nodes_visited is missing");
        let result = SearchResult {
            nodes,
            expanded,
            counters,
            value: row.optional("value")?,
            best_move: row.optional("best_move")?.unwrap_or_default(),
            keeps_value: row.optional("keeps_value")?,
        };
        let (unit, stones): (String, u8) = (row.required("depth_unit")?, row.required("stones")?);
        let unit = match unit.to_lowercase().as_str() {
            "ply" => Unit::Ply,
            "step" => Unit::Step,
            _ => bail!("depth_unit {unit:?}: expected ply or step"),
        };
        ensure!(usize::from(stones) < Cell::COUNT, "no search starts from {stones} stones");
        Ok(Measurement {
            engine: row.required("engine")?,
            algorithm: row.optional::<String>("algorithm")?.unwrap_or_default().to_lowercase(),
            position_id: row.required("position_id")?,
            stones,
            depth: row.optional("depth")?,
            depth_limit: row.optional("depth_limit")?,
            unit,
            repeat: row.required("repeat")?,
            seconds: row.required("seconds")?,
            table_mib: row.optional("table_mib")?.unwrap_or(0),
            memory_bytes: row.optional("memory_bytes")?,
            result: row.required::<bool>("finished")?.then_some(result),
        })
    }
}

fn fraction(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| format!("{value:.4}"))
}

fn spaced<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(text)).join(" ")
}

fn counters(row: &Row) -> Result<Counters> {
    let levels = row.get("nodes_by_depth").unwrap_or_default();
    let nodes_by_depth = levels.split_whitespace().map(str::parse).collect::<Result<_, _>>();
    let pairs = row.get("technique_counts").unwrap_or_default();
    let pair = |text: &str| {
        let (name, count) = text.split_once('=')?;
        Some((printable(name), count.parse().ok()?))
    };
    let technique_counts = pairs.split_whitespace().map(pair).collect::<Option<_>>();
    let count = |column| row.optional(column).map(|count| count.unwrap_or(0));
    let mut counters = Counters::default();
    counters.technique_counts = technique_counts
        .with_context(|| format!("technique_counts {pairs:?}: expected name=count"))?;
    counters.nodes_visited = count("nodes_visited")?;
    counters.nodes_expanded = count("nodes_expanded")?;
    counters.leaves = count("leaves")?;
    counters.ordering_evals = count("ordering_evals")?;
    counters.cutoffs = count("cutoffs")?;
    counters.first_move_cutoffs = count("first_move_cutoffs")?;
    counters.table_probes = count("table_probes")?;
    counters.table_hits = count("table_hits")?;
    counters.table_cutoffs = count("table_cutoffs")?;
    counters.nodes_by_depth =
        nodes_by_depth.with_context(|| format!("nodes_by_depth {levels:?}"))?;
    Ok(counters)
}
