//! `mcts`: Monte Carlo tree search as a player.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::kind::{Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::heuristic::Evaluator;
use crate::limits::Limits;
use crate::search::mcts::{self, MctsConfig, Prior, mcts};
use crate::spec_text::{Key, SpecText};

const UCT_EXPLORATION: f32 = 0.7;
/// A prior spreads it over all the moves.
const PUCT_EXPLORATION: f32 = 3.0;

/// A number that tunes one technique.
struct Constant<T> {
    name: &'static str,
    /// What switches the technique on.
    needs: &'static str,
    range: RangeInclusive<T>,
    default: T,
    help: &'static str,
}

const RAVE_GAMES: Constant<f32> = Constant {
    name: "rave_games",
    needs: "rave=on",
    range: 0.0..=1e9,
    default: 1000.0,
    help: "the games after which a move's own results weigh as much as its cell's",
};
const RETRIES: Constant<u16> = Constant {
    name: "retries",
    needs: "playouts=tactical",
    range: 0..=10_000,
    default: 4,
    help: "how often a tactical playout draws again for a move that does not lose at once",
};
const PRIOR_DECAY: Constant<f32> = Constant {
    name: "prior_decay",
    needs: "prior=",
    range: 0.0..=10.0,
    default: 0.5,
    help: "the prior of the nth best move falls as n to the power of minus this",
};
const PRIOR_DOUBT: Constant<f32> = Constant {
    name: "prior_doubt",
    needs: "prior=",
    range: -1.0..=1.0,
    default: 0.2,
    help: "how much of a point an untried move is assumed to give away",
};

impl<T: Copy + Display + FromStr + PartialOrd> Constant<T> {
    fn key(&self) -> Key {
        Key::new(self.name, "X", "", self.help).with_default(self.default.to_string())
    }

    /// Its value, if its technique is on.
    fn read(&self, spec_text: &SpecText, is_on: bool) -> Result<Option<T>> {
        let given = spec_text.number(self.name, self.range.clone())?;
        ensure!(is_on || given.is_none(), "{}= needs {}", self.name, self.needs);
        Ok(is_on.then(|| given.unwrap_or(self.default)))
    }
}

pub(super) fn kind() -> Kind {
    let keys = vec![
        NODES.with_default("100000"),
        TIME,
        Key::new(
            "exploration",
            "X",
            "0.7, or 3 with a prior",
            "how much less-tried moves are favoured",
        ),
        Key::new("solver", "on|off", "off", "prove wins, ties and losses within the tree"),
        Key::new(
            "rave",
            "on|off",
            "off",
            "judge a move at first by all games that filled its cell",
        ),
        RAVE_GAMES.key(),
        Key::new("playouts", "random|tactical", "random", "tactical ones see one move ahead"),
        RETRIES.key(),
        Key::new("prior", "H", "", "a heuristic that says which moves to try first (PUCT)"),
        PRIOR_DECAY.key(),
        PRIOR_DOUBT.key(),
        Key::new("threads", "N|all", "1", "the threads to search on, each with a tree of its own"),
        NAME,
    ];
    let help = "Monte Carlo tree search (UCT); a node is one random game";
    Kind { name: "mcts", help, keys, plan: Arc::new(plan) }
}

fn plan(source: &Source) -> Result<Plan> {
    let spec_text = source.spec_text;
    let heuristic =
        spec_text.get("prior").map(|name| Evaluator::load(name, source.files)).transpose()?;
    let decay = PRIOR_DECAY.read(spec_text, heuristic.is_some())?;
    let doubt = PRIOR_DOUBT.read(spec_text, heuristic.is_some())?;
    let is_tactical = spec_text.choice("playouts", &[("random", false), ("tactical", true)])?;
    let exploration = if heuristic.is_some() { PUCT_EXPLORATION } else { UCT_EXPLORATION };
    let config = MctsConfig {
        exploration: spec_text.number("exploration", 0.0..=100.0)?.unwrap_or(exploration),
        solves: spec_text.switch("solver", false)?,
        rave_equivalence: RAVE_GAMES.read(spec_text, spec_text.switch("rave", false)?)?,
        tactical_retries: RETRIES.read(spec_text, is_tactical == Some(true))?,
        prior: heuristic
            .as_ref()
            .zip(decay.zip(doubt))
            .map(|(loaded, (decay, doubt))| Prior::new(loaded.evaluator.clone(), decay, doubt)),
        threads: spec_text.threads("threads")?.unwrap_or(1),
    };
    Ok(Plan {
        default_limits: Limits { nodes: Some(100_000), ..Limits::default() },
        heuristic,
        heuristic_key: "prior",
        memory_bytes: mcts::most_bytes(&config),
        uses_chance: true,
        ..Plan::new(move |_| Ok(MctsPlayer { config: config.clone(), seed: 0 }))
    })
}

struct MctsPlayer {
    config: MctsConfig,
    seed: u64,
}

impl Player for MctsPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let found = mcts(&self.config, request.position, &request.budget(), self.seed);
        let analysis = Analysis::new(found.line[0], found.value, found.depth, found.counters);
        Ok(Analysis { line: found.line, ..analysis })
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}
