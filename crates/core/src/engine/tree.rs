//! The tree searches as players.

use std::sync::Arc;

use anyhow::Result;

use super::kind::{DEPTH, Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::game::Value;
use crate::heuristic::Evaluator;
use crate::limits::Limits;
use crate::memory::MIB;
use crate::search::{ALGORITHMS, Algorithm, Observer, SearchConfig, SearchTask, TreeSearch, Unit};
use crate::simd::CodePath;
use crate::spec_text::Key;

pub(super) fn kinds() -> impl Iterator<Item = Kind> {
    ALGORITHMS.iter().map(|algorithm| {
        let depth = DEPTH.with_default(algorithm.default_plies.to_string());
        let heuristic =
            Key::new("heuristic", "H", "lines", "a heuristic's name, or a weights file");
        let keys = [depth, NODES, TIME, heuristic].into_iter().chain(SearchConfig::keys(algorithm));
        Kind {
            name: algorithm.name,
            help: algorithm.help,
            keys: keys.chain([NAME]).collect(),
            plan: Arc::new(move |source| plan(algorithm, source)),
        }
    })
}

fn plan(algorithm: &'static Algorithm, source: &Source) -> Result<Plan> {
    let heuristic = source.heuristic("lines")?;
    let config =
        SearchConfig::new(algorithm, source.spec_text, source.files, &heuristic.evaluator)?;
    let (started, evaluator) = (config.clone(), heuristic.evaluator.clone());
    let depth = Some(config.unit.depth_of(algorithm.default_plies));
    Ok(Plan {
        default_limits: Limits { depth, ..Limits::default() },
        unit: config.unit,
        heuristic: Some(heuristic),
        table_mib: config.table_mib(),
        memory_bytes: config.table_mib() * MIB,
        tree: Some(config.clone()),
        is_exact: config.is_exact,
        ranks_moves: config.unit == Unit::Ply,
        uses_chance: config.uses_chance(),
        ..Plan::new(move |_| TreePlayer::new(&started, &evaluator))
    })
}

pub(super) struct TreePlayer {
    search: TreeSearch,
    is_exact: bool,
    /// Somebody else's heuristic may take any time for a node.
    may_be_slow: bool,
    seed: u64,
}

impl TreePlayer {
    pub fn new(config: &SearchConfig, evaluator: &Evaluator) -> Result<TreePlayer> {
        let search = TreeSearch::new(config.clone(), evaluator.clone(), CodePath::chosen())?;
        let may_be_slow = matches!(evaluator, Evaluator::Custom(_));
        Ok(TreePlayer { search, is_exact: config.is_exact, may_be_slow, seed: 0 })
    }

    pub fn search(&mut self, request: &Request, observer: Option<&mut dyn Observer>) -> Analysis {
        let Request { position, limits, excluded, .. } = *request;
        let budget = if self.may_be_slow { request.budget().watchful() } else { request.budget() };
        let (depth, seed) = (limits.depth, self.seed);
        let task =
            SearchTask { position, depth, budget, excluded, seed, uses_partial_depth: false };
        let found = self.search.search(&task, observer);
        // A win in a tree with moves left out is no proof, so it stays a number.
        let value = match self.is_exact {
            true => found.score.value_at(position.stone_count()),
            false => Value::Estimate(found.score.points()),
        };
        let analysis = Analysis::new(found.line[0], value, found.depth, found.counters);
        let reached_depth = found.finished || depth.is_none();
        Analysis { reached_depth, line: found.line, ..analysis }
    }
}

impl Player for TreePlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        Ok(self.search(request, None))
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.search.clear();
    }
}
