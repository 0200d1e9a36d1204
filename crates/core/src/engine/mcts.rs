//! `mcts`: Monte Carlo tree search as a player.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::kind::{Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::limits::Limits;
use crate::search::mcts::{self, GuidedConfig, MctsConfig, Playouts, Prior, guided_mcts, mcts};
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
const BATCH: Constant<usize> = Constant {
    name: "batch",
    needs: "network=",
    range: 1..=65_536,
    default: 16,
    help: "the most positions in one call of the network",
};
const NOISE: Constant<f32> = Constant {
    name: "noise",
    needs: "network=",
    range: 0.0..=1.0,
    default: 0.0,
    help: "the share of the root's priors that is random, for self-play",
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
        NODES.with_default("100000, or 800 with a network"),
        TIME,
        Key::new(
            "exploration",
            "X",
            "0.7, or 3 with a prior or a network",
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
        Key::new(
            "network",
            "FILE.py",
            "",
            "Python that gives priors, and values in place of games",
        ),
        BATCH.key(),
        NOISE.key(),
        Key::new("threads", "N|all", "1", "the threads to search on, each with a tree of its own"),
        NAME,
    ];
    let help = "Monte Carlo tree search (UCT); a node is one random game";
    Kind { name: "mcts", help, keys, plan: Arc::new(plan) }
}

fn plan(source: &Source) -> Result<Plan> {
    let spec_text = source.spec_text;
    let has_network = spec_text.get("network").is_some();
    let guidance = BATCH.read(spec_text, has_network)?.zip(NOISE.read(spec_text, has_network)?);
    let heuristic = spec_text.get("prior").map(|name| source.load(name)).transpose()?;
    let decay = PRIOR_DECAY.read(spec_text, heuristic.is_some())?;
    let doubt = PRIOR_DOUBT.read(spec_text, heuristic.is_some())?;
    let is_tactical = spec_text.choice("playouts", &[("random", false), ("tactical", true)])?;
    let exploration =
        if heuristic.is_some() || has_network { PUCT_EXPLORATION } else { UCT_EXPLORATION };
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
    if let Some((batch, noise)) = guidance {
        return guided_plan(source, &config, batch, noise);
    }
    Ok(Plan {
        default_limits: Limits { nodes: Some(100_000), ..Limits::default() },
        heuristic,
        heuristic_key: "prior",
        memory_bytes: mcts::most_bytes(&config),
        uses_chance: true,
        ..Plan::new(move |_| Ok(MctsPlayer { method: Method::Games(config.clone()), seed: 0 }))
    })
}

fn guided_plan(source: &Source, plain: &MctsConfig, batch: usize, noise: f32) -> Result<Plan> {
    let is_given = |key: &&str| source.spec_text.get(key).is_some();
    if let Some(key) = ["rave", "playouts", "prior", "threads"].into_iter().find(is_given) {
        bail!("{key}= cannot go with network=");
    }
    let script = source.script.context("network= takes a Python function, or a .py file")?;
    let MctsConfig { exploration, solves, .. } = *plain;
    let config = GuidedConfig { network: script.code.clone(), exploration, solves, batch, noise };
    Ok(Plan {
        default_limits: Limits { nodes: Some(800), ..Limits::default() },
        memory_bytes: GuidedConfig::MOST_BYTES,
        uses_chance: true,
        ..Plan::new(move |_| Ok(MctsPlayer { method: Method::Guided(config.clone()), seed: 0 }))
    })
}

enum Method {
    Games(MctsConfig),
    Guided(GuidedConfig),
}

struct MctsPlayer {
    method: Method,
    seed: u64,
}

impl Player for MctsPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let (position, budget) = (request.position, &request.budget());
        let Playouts { line, value, depth, counters, visits } = match &self.method {
            Method::Games(config) => mcts(config, position, budget, self.seed),
            Method::Guided(config) => {
                guided_mcts(config, position, budget, self.seed).map_err(Error)?
            }
        };
        let analysis = Analysis::new(line[0], value, depth, counters);
        Ok(Analysis { line, visits, ..analysis })
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}
