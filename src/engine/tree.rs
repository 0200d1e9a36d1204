//! The tree searches as players.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::kind::{Kind, Plan, Source};
use super::player::{Analysis, Player, Request};
use crate::heuristic::Evaluator;
use crate::search::{
    Algorithm, MAX_TABLE_MIB, Order, Replacement, SearchConfig, Task, Techniques, TreeSearch, Unit,
};
use crate::simd::CodePath;
use crate::support::error::Error;
use crate::support::limits::Limits;
use crate::support::memory::MIB;
use crate::support::spelling::{Key, Spelling};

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
const DEFAULT_TABLE_MIB: usize = 32;

pub(super) fn kinds() -> impl Iterator<Item = Kind> {
    let algorithms = [
        ("minimax", Algorithm::Minimax, 3),
        ("alphabeta", Algorithm::AlphaBeta, 4),
        ("pvs", Algorithm::Pvs, 5),
        ("mtdf", Algorithm::Mtdf, 5),
    ];
    algorithms.into_iter().map(|(name, algorithm, plies)| Kind {
        name,
        help: "an exact tree search",
        keys: TREE_KEYS.map(|key| Key::new(key, "VALUE", "", "")).to_vec(),
        plan: Arc::new(move |source| plan(algorithm, plies, source)),
    })
}

fn plan(algorithm: Algorithm, plies: u8, source: &Source) -> Result<Plan> {
    let heuristic = source.heuristic("lines")?;
    let evaluator = heuristic.evaluator.clone();
    let config = search_config(algorithm, source.spelling, &evaluator)?;
    let start = move |_: &_| {
        let search = TreeSearch::new(config, evaluator.clone(), CodePath::chosen())?;
        Ok(TreePlayer { search, seed: 0 })
    };
    Ok(Plan {
        default_limits: Limits { depth: Some(config.unit.depth_of(plies)), ..Limits::default() },
        unit: config.unit,
        heuristic: Some(heuristic),
        table_mib: config.table_mib,
        memory_bytes: config.table_mib * MIB,
        search_bytes: Some(config.bytes()),
        is_exact: true,
        ranks_moves: config.unit == Unit::Ply,
        uses_chance: config.techniques.random_ties || config.techniques.order == Order::Random,
        ..Plan::new(start)
    })
}

struct TreePlayer {
    search: TreeSearch,
    seed: u64,
}

impl Player for TreePlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let Request { position, limits, excluded, .. } = *request;
        let task = Task {
            position,
            depth: limits.depth,
            budget: request.budget(),
            excluded,
            seed: self.seed,
        };
        let found = self.search.search(&task);
        let value = found.score.value_at(position.stone_count());
        Ok(Analysis {
            reached_depth: found.finished || limits.depth.is_none(),
            ..Analysis::new(found.best_move, value, found.depth, found.counters)
        })
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.search.clear();
    }
}

fn random_ties(spelling: &Spelling) -> Result<bool> {
    Ok(spelling.choice("ties", &[("first", false), ("random", true)])?.unwrap_or(false))
}

/// Whether to use symmetry, given whether it is wanted where the heuristic allows it.
fn symmetry(spelling: &Spelling, by_default: bool, evaluator: &Evaluator) -> Result<bool> {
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
