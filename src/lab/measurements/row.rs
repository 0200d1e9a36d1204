//! A row of `measurements.csv`.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::theory;
use crate::engine::{Analysis, Engine};
use crate::game::{Cell, Verdict};
use crate::lab::report::number::ratio;
use crate::lab::run::{LogRow, SuiteEntry};
use crate::search::{Counters, Unit};
use crate::support::input::{Row, guard_cell, printable};

/// What a finished search found. An unfinished one has no counts, as they would be read as whole.
pub(crate) struct SearchResult {
    pub counters: Counters,
    pub value: String,
    pub best_move: String,
    /// Whether the move keeps the exact value, in a won or tied position whose best moves are known.
    pub keeps_value: Option<bool>,
}

pub(crate) struct Measurement {
    pub engine: String,
    pub algorithm: String,
    pub position_id: String,
    pub stones: u8,
    /// The depth that was asked for, or else the depth that was reached.
    pub depth: u8,
    pub depth_limit: Option<u8>,
    pub unit: Unit,
    pub repeat: u32,
    /// Zero for a search that was not begun, because a shallower one had hit the cap.
    pub seconds: f64,
    pub table_mib: u64,
    pub memory_bytes: Option<u64>,
    pub result: Option<SearchResult>,
}

impl Measurement {
    pub fn new(
        engine: &Engine,
        entry: &SuiteEntry,
        depth_limit: Option<u8>,
        repeat: u32,
        time: Duration,
        found: Option<Analysis>,
    ) -> Measurement {
        let spec = engine.spec();
        let depth = depth_limit.or(found.as_ref().map(|found| found.depth)).unwrap_or(0);
        let judge = |found: &Analysis| {
            let label = entry.label.as_ref().filter(|label| {
                label.verdict != Verdict::Loss && !label.optimal_moves.is_empty()
            })?;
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
            memory_bytes: engine.memory_bytes(depth).map(|bytes| bytes as u64),
            result: found.map(|found| SearchResult {
                keeps_value: judge(&found),
                value: found.value.to_string(),
                best_move: found.best_move.to_string(),
                counters: found.counters,
            }),
        }
    }
}

impl LogRow for Measurement {
    const FILE: &str = "measurements.csv";
    const COLUMNS: &[&str] = &[
        "engine",
        "position_id",
        "depth",
        "depth_unit",
        "nodes_visited",
        "nodes_expanded",
        "leaves",
        "seconds",
        "value",
        "best_move",
        "repeat",
        "depth_limit",
        "algorithm",
        "stones",
        "ordering_evals",
        "cutoffs",
        "first_move_cutoffs",
        "first_move_cutoff_share",
        "table_mib",
        "table_probes",
        "table_hits",
        "table_cutoffs",
        "memory_bytes",
        "branching_factor",
        "nodes_by_depth",
        "keeps_value",
        "finished",
    ];
    const REQUIRED: &[&str] =
        &["engine", "position_id", "depth", "depth_unit", "nodes_visited", "seconds", "finished"];

    fn cells(&self) -> Vec<String> {
        fn optional(value: Option<impl ToString>) -> String {
            value.map_or_else(String::new, |value| value.to_string())
        }
        let result = self.result.as_ref();
        let counters = result.map(|result| &result.counters);
        let count = |field: fn(&Counters) -> u64| optional(counters.map(field));
        let fraction = |value: Option<f64>| optional(value.map(|value| format!("{value:.4}")));
        vec![
            guard_cell(&self.engine).into(),
            guard_cell(&self.position_id).into(),
            self.depth.to_string(),
            self.unit.to_string(),
            count(|counters| counters.nodes_visited),
            count(|counters| counters.nodes_expanded),
            count(|counters| counters.leaves),
            format!("{:.9}", self.seconds),
            optional(result.map(|result| &result.value)),
            optional(result.map(|result| &result.best_move)),
            self.repeat.to_string(),
            optional(self.depth_limit),
            self.algorithm.clone(),
            self.stones.to_string(),
            count(|counters| counters.ordering_evals),
            count(|counters| counters.cutoffs),
            count(|counters| counters.first_move_cutoffs),
            fraction(counters.and_then(|counters| {
                ratio(counters.first_move_cutoffs as f64, counters.cutoffs as f64)
            })),
            self.table_mib.to_string(),
            count(|counters| counters.table_probes),
            count(|counters| counters.table_hits),
            count(|counters| counters.table_cutoffs),
            optional(self.memory_bytes),
            fraction(counters.and_then(|counters| {
                theory::branching_factor(counters.nodes_visited as f64, self.depth)
            })),
            optional(counters.map(|counters| {
                counters.nodes_by_depth.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            })),
            optional(result.and_then(|result| result.keeps_value)),
            result.is_some().to_string(),
        ]
    }

    fn parse(row: &Row) -> Result<Measurement> {
        let count = |column| anyhow::Ok(row.optional(column, Row::count)?.unwrap_or(0));
        let text = |column| printable(row.get(column).unwrap_or_default());
        let levels = |row: &Row, column: &str| {
            row.parse_with(column, |text| {
                text.split_whitespace().map(str::parse).collect::<Result<_, _>>()
            })
        };
        let result = || {
            let counters = Counters {
                nodes_visited: row.count("nodes_visited")?,
                nodes_expanded: count("nodes_expanded")?,
                leaves: count("leaves")?,
                ordering_evals: count("ordering_evals")?,
                cutoffs: count("cutoffs")?,
                first_move_cutoffs: count("first_move_cutoffs")?,
                table_probes: count("table_probes")?,
                table_hits: count("table_hits")?,
                table_cutoffs: count("table_cutoffs")?,
                nodes_by_depth: row.optional("nodes_by_depth", levels)?.unwrap_or_default(),
            };
            anyhow::Ok(SearchResult {
                counters,
                value: text("value"),
                best_move: text("best_move"),
                keeps_value: row.optional("keeps_value", Row::flag)?,
            })
        };
        let stones = row.count("stones")?;
        ensure!(
            usize::from(stones) < Cell::COUNT,
            "{}: no search starts from {stones} stones",
            row.place()
        );
        Ok(Measurement {
            engine: printable(row.text("engine")?),
            algorithm: text("algorithm").to_lowercase(),
            position_id: printable(row.text("position_id")?),
            stones,
            depth: row.count("depth")?,
            depth_limit: row.optional("depth_limit", Row::count)?,
            unit: row.parse_with("depth_unit", |text| {
                [Unit::Ply, Unit::Step]
                    .into_iter()
                    .find(|unit| unit.to_string().eq_ignore_ascii_case(text))
                    .ok_or("expected ply or step")
            })?,
            repeat: row.count("repeat")?,
            seconds: row.amount("seconds")?,
            table_mib: count("table_mib")?,
            memory_bytes: row.optional("memory_bytes", Row::count)?,
            result: row.flag("finished")?.then(result).transpose()?,
        })
    }
}
