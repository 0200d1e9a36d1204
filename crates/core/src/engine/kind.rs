//! What a kind of player tells the registry about itself.

use std::sync::Arc;

use anyhow::Result;

use super::player::Player;
use super::script::Script;
use crate::heuristic::{Evaluator, Loaded};
use crate::limits::{Limits, Stop};
use crate::search::{SearchConfig, Unit};
use crate::spec_text::{Key, SpecText};
use crate::text::Files;

pub const DEPTH: Key = Key::new("depth", "N", "", "how far to look ahead");
pub const NODES: Key = Key::new("nodes", "N", "", "the most nodes for a move");
pub const TIME: Key = Key::new("time", "T", "", "the most time for a move, such as 100ms");
pub const NAME: Key = Key::new("name", "TEXT", "", "the name in results");

/// What the word before a spec's colon stands for.
#[derive(Clone)]
pub struct Kind {
    pub name: &'static str,
    pub help: &'static str,
    /// Any other key is refused.
    pub keys: Vec<Key>,
    pub plan: Arc<Planner>,
}

type Planner = dyn Fn(&Source) -> Result<Plan> + Send + Sync;

/// What a [`Plan`] is made from.
pub struct Source<'a> {
    pub spec_text: &'a SpecText,
    pub files: &'a dyn Files,
    /// Takes the place of `heuristic=`.
    pub heuristic: Option<Evaluator>,
    /// The Python code that one of the keys names.
    pub script: Option<&'a Script>,
}

impl Source<'_> {
    pub fn heuristic(&self, default: &str) -> Result<Loaded> {
        self.load(self.spec_text.get("heuristic").unwrap_or(default))
    }

    /// The heuristic that the spec calls `name`.
    pub fn load(&self, name: &str) -> Result<Loaded> {
        let script = self.script.map(|script| Evaluator::Custom(script.code.clone()));
        match self.heuristic.clone().or(script) {
            Some(evaluator) => Ok(Loaded { evaluator, file: None }),
            None => Evaluator::load(name, self.files),
        }
    }
}

type Starter = dyn Fn(&Stop) -> Result<Box<dyn Player>> + Send + Sync;

/// A checked spec: how to start its player, and what commands need to know beforehand.
#[derive(Clone)]
pub struct Plan {
    pub start: Arc<Starter>,
    /// For a search that is given no limit.
    pub default_limits: Limits,
    pub unit: Unit,
    pub heuristic: Option<Loaded>,
    /// The key that names the heuristic.
    pub heuristic_key: &'static str,
    pub table_mib: usize,
    /// What a started player holds, at most.
    pub memory_bytes: usize,
    pub tree: Option<SearchConfig>,
    /// Its value at a depth is minimax's.
    pub is_exact: bool,
    /// It heeds a request's excluded boards.
    pub ranks_moves: bool,
    pub uses_chance: bool,
    /// The program that it runs, and its arguments.
    pub command: Option<Vec<String>>,
}

impl Plan {
    pub fn new<P: Player + 'static>(
        start: impl Fn(&Stop) -> Result<P> + Send + Sync + 'static,
    ) -> Plan {
        Plan {
            start: Arc::new(move |stop| Ok(Box::new(start(stop)?))),
            default_limits: Limits::default(),
            unit: Unit::Ply,
            heuristic: None,
            heuristic_key: "heuristic",
            table_mib: 0,
            memory_bytes: 0,
            tree: None,
            is_exact: false,
            ranks_moves: false,
            uses_chance: false,
            command: None,
        }
    }
}
