//! The algorithms, the keys that each takes, and their defaults.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::best::BestConfig;
use super::program::ProgramConfig;
use crate::heuristic::{Evaluator, Loaded};
use crate::search::{Algorithm, MAX_DEPTH, Order, Replacement, SearchConfig, Techniques, Unit};
use crate::support::limits::{Limits, MAX_THREADS, all_cores, parse_time};
use crate::support::memory::MIB;
use crate::support::spelling::Spelling;

const ALGORITHMS: &str = "minimax, alphabeta, pvs, mtdf, mcts, random, best, ugi";
const TREE_KEYS: [&str; 18] = [
    "depth",
    "nodes",
    "time",
    "unit",
    "heuristic",
    "hash",
    "replace",
    "order",
    "killers",
    "history",
    "table_move",
    "deepen",
    "merge",
    "symmetry",
    "win_bounds",
    "batch",
    "ties",
    "name",
];
const MAX_TABLE_MIB: usize = 65_536;
const DEFAULT_TABLE_MIB: usize = 32;

#[derive(Clone)]
pub(super) enum Kind {
    Random,
    Tree(SearchConfig, Loaded),
    Mcts { exploration: f32 },
    Best(BestConfig, Loaded),
    Program(ProgramConfig),
}

impl Kind {
    /// Files that the spelling names are looked for from `base`.
    pub fn new(spelling: &Spelling, base: Option<&Path>) -> Result<Kind> {
        let heuristic =
            |default: &str| Evaluator::load(spelling.get("heuristic").unwrap_or(default), base);
        let tree = |algorithm| {
            spelling.allow_only(&TREE_KEYS)?;
            let loaded = heuristic("lines")?;
            Ok(Kind::Tree(search_config(algorithm, spelling, &loaded.evaluator)?, loaded))
        };
        match spelling.algorithm.as_str() {
            "minimax" => tree(Algorithm::Minimax),
            "alphabeta" => tree(Algorithm::AlphaBeta),
            "pvs" => tree(Algorithm::Pvs),
            "mtdf" => tree(Algorithm::Mtdf),
            "random" => spelling.allow_only(&["name"]).map(|()| Kind::Random),
            "mcts" => {
                spelling.allow_only(&["nodes", "time", "exploration", "name"])?;
                Ok(Kind::Mcts {
                    exploration: spelling.number("exploration", 0.0..=100.0)?.unwrap_or(0.7),
                })
            }
            "best" => {
                spelling.allow_only(&[
                    "time",
                    "nodes",
                    "depth",
                    "threads",
                    "hash",
                    "memory",
                    "heuristic",
                    "proofs",
                    "solver",
                    "ties",
                    "name",
                ])?;
                let loaded = heuristic("learned")?;
                Ok(Kind::Best(best_config(spelling, &loaded.evaluator)?, loaded))
            }
            "ugi" => {
                spelling.allow_only(&["cmd", "depth", "nodes", "time", "timeout", "name"])?;
                let command = spelling
                    .parse_with("cmd", shell_words::split)?
                    .filter(|words| !words.is_empty());
                let command =
                    command.context("ugi needs a command, as in ugi:cmd=\"python3 player.py\"")?;
                Ok(Kind::Program(ProgramConfig {
                    command,
                    timeout: spelling.parse_with("timeout", parse_time)?,
                }))
            }
            unknown => bail!("unknown algorithm {unknown:?}: the known ones are {ALGORITHMS}"),
        }
    }

    /// For a search that is given no limit. Each answers within about a second.
    pub fn default_limits(&self) -> Limits {
        let none = Limits::default();
        match self {
            Kind::Random => none,
            Kind::Tree(config, _) => {
                let plies = match config.algorithm {
                    Algorithm::Minimax => 3,
                    Algorithm::AlphaBeta => 4,
                    Algorithm::Pvs | Algorithm::Mtdf => 5,
                };
                Limits { depth: Some(config.unit.depth_of(plies)), ..none }
            }
            Kind::Mcts { .. } => Limits { nodes: Some(100_000), ..none },
            Kind::Best(..) | Kind::Program(_) => {
                Limits { time: Some(Duration::from_secs(1)), ..none }
            }
        }
    }
}

pub(super) fn limits(spelling: &Spelling) -> Result<Limits> {
    Ok(Limits {
        depth: spelling.number("depth", 1..=MAX_DEPTH)?,
        nodes: spelling.number("nodes", 1..=1_000_000_000_000_000)?,
        time: spelling.parse_with("time", parse_time)?,
    })
}

fn random_ties(spelling: &Spelling) -> Result<bool> {
    Ok(spelling.choice("ties", &[("first", false), ("random", true)])?.unwrap_or(false))
}

/// Whether to use symmetry, given whether it is wanted where the heuristic allows it.
pub(super) fn symmetry(
    spelling: &Spelling,
    by_default: bool,
    evaluator: &Evaluator,
) -> Result<bool> {
    let is_on = spelling.switch("symmetry", by_default && evaluator.is_symmetric())?;
    ensure!(
        !is_on || evaluator.is_symmetric(),
        "symmetry=on needs a heuristic that values all eight images of a board alike, and this one does not"
    );
    Ok(is_on)
}

fn search_config(
    algorithm: Algorithm,
    spelling: &Spelling,
    evaluator: &Evaluator,
) -> Result<SearchConfig> {
    let all_on = matches!(algorithm, Algorithm::Pvs | Algorithm::Mtdf);
    let defaults = if all_on { Techniques::ALL } else { Techniques::NONE };
    let orders =
        [("natural", Order::Natural), ("random", Order::Random), ("heuristic", Order::Heuristic)];
    let policies = [
        ("always", Replacement::Always),
        ("depth", Replacement::Depth),
        ("two-tier", Replacement::TwoTier),
    ];
    let config = SearchConfig {
        algorithm,
        unit: spelling
            .choice("unit", &[("ply", Unit::Ply), ("step", Unit::Step)])?
            .unwrap_or(Unit::Ply),
        techniques: Techniques {
            order: spelling.choice("order", &orders)?.unwrap_or(defaults.order),
            killers: spelling.switch("killers", defaults.killers)?,
            history: spelling.switch("history", defaults.history)?,
            table_move: spelling.switch("table_move", defaults.table_move)?,
            merge: spelling.switch("merge", defaults.merge)?,
            symmetry: symmetry(spelling, defaults.symmetry, evaluator)?,
            win_bounds: spelling.switch("win_bounds", defaults.win_bounds)?,
            batch: spelling.switch("batch", defaults.batch)?,
            random_ties: random_ties(spelling)?,
        },
        deepen: spelling.switch("deepen", all_on)?,
        table_mib: spelling.number("hash", 0..=MAX_TABLE_MIB)?.unwrap_or(if all_on {
            DEFAULT_TABLE_MIB
        } else {
            0
        }),
        replacement: spelling.choice("replace", &policies)?.unwrap_or(Replacement::TwoTier),
    };
    let has_table = config.table_mib > 0;
    ensure!(
        has_table || !spelling.switch("table_move", false)?,
        "table_move=on needs a table: add hash=MiB"
    );
    ensure!(has_table || spelling.get("replace").is_none(), "replace= needs a table: add hash=MiB");
    Ok(config)
}

fn best_config(spelling: &Spelling, evaluator: &Evaluator) -> Result<BestConfig> {
    let Evaluator::Network(network) = evaluator else {
        bail!(
            "best needs a network as its heuristic: `learned`, or a file from `pentago tune --heuristic learned`. Use pvs for other heuristics"
        )
    };
    let threads = match spelling.get("threads") {
        Some(all) if all.eq_ignore_ascii_case("all") => all_cores(),
        _ => spelling.number("threads", 1..=MAX_THREADS)?.unwrap_or(1),
    };
    Ok(BestConfig {
        network: Arc::clone(network),
        threads,
        table_bytes: MIB * spelling.number("hash", 0..=MAX_TABLE_MIB)?.unwrap_or(DEFAULT_TABLE_MIB),
        sweep_bytes: MIB * spelling.number("memory", 0..=MAX_TABLE_MIB)?.unwrap_or(1100),
        uses_proofs: spelling.switch("proofs", true)?,
        uses_solver: spelling.switch("solver", true)?,
        random_ties: random_ties(spelling)?,
    })
}
