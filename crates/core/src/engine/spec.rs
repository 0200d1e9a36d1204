//! An engine's description: parsed and checked, with its weights loaded, but not yet running.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::kind::{Plan, Source};
use super::registry;
use super::script::{self, Script};
use crate::error::{Error, require};
use crate::fingerprint::digest;
use crate::heuristic::{Evaluator, Heuristic};
use crate::limits::{Limits, parse_time};
use crate::search::{MAX_DEPTH, Unit};
use crate::spec_text::SpecText;
use crate::text::{Files, NoFiles, printable};

/// An engine as `ALGORITHM[:key=value,…]` gives it, in every command and experiment file.
#[derive(Clone)]
pub struct EngineSpec {
    name: String,
    spec_text: SpecText,
    pub(super) plan: Plan,
    script: Option<Arc<Script>>,
    takes_depth: bool,
    /// The limits that the spec gives.
    limits: Limits,
}

impl EngineSpec {
    /// The engine's name in results: `name=`, or else its spec.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same tree search with a heuristic written in Rust, under a new name.
    pub fn with_heuristic(
        mut self,
        name: &str,
        heuristic: impl Heuristic + 'static,
    ) -> Result<EngineSpec, Error> {
        let plan = || {
            ensure!(
                self.plan.tree.is_some(),
                "{} takes no heuristic in Rust: use a tree search, such as alphabeta",
                self.algorithm()
            );
            let heuristic = Some(Evaluator::Custom(Arc::new(heuristic)));
            let spec_text = &self.with_order_listed();
            let source = Source { spec_text, files: &NoFiles, heuristic, script: None };
            (registry::kind(self.algorithm())?.plan)(&source)
        };
        self.plan = plan().map_err(Error)?;
        (self.name, self.script) = (printable(name), None);
        Ok(self)
    }

    pub fn parse(text: &str, files: &dyn Files) -> Result<EngineSpec> {
        EngineSpec::parse_with_keys(text, &[], files)
    }

    /// As [`EngineSpec::parse`], with some keys set as well. The name shows them.
    pub fn parse_with_keys(
        text: &str,
        keys: &[(String, String)],
        files: &dyn Files,
    ) -> Result<EngineSpec> {
        let parse = || {
            let mut spec_text: SpecText = text.parse()?;
            keys.iter().for_each(|(key, value)| spec_text.set(key, value));
            let settings =
                keys.iter().map(|(key, value)| format!(" {key}={value}")).collect::<String>();
            let name = match spec_text.get("name") {
                Some(name) => format!("{name}{settings}"),
                None if keys.is_empty() => text.to_owned(),
                None => spec_text.to_string(),
            };
            ensure!(
                !name.trim().is_empty() || spec_text.algorithm.is_empty(),
                "name= has no value"
            );
            let kind = registry::kind(&spec_text.algorithm)?;
            spec_text.allow_only(&kind.keys)?;
            let script = Script::named_in(&spec_text, files)?.map(Arc::new);
            let source =
                Source { spec_text: &spec_text, files, heuristic: None, script: script.as_deref() };
            let plan = (kind.plan)(&source)?;
            let takes_depth = kind.keys.iter().any(|key| key.name == "depth");
            let limits = Limits {
                depth: spec_text.number("depth", 1..=MAX_DEPTH)?,
                nodes: spec_text.number("nodes", 1..=1_000_000_000_000_000)?,
                time: spec_text.parse_with("time", parse_time)?,
            };
            let deepens = spec_text.switch("deepen", true)?;
            ensure!(
                deepens || limits.depth.is_some() || limits == Limits::default(),
                "deepen=off needs depth="
            );
            let name = printable(name.trim());
            Ok(EngineSpec { name, spec_text, plan, script, takes_depth, limits })
        };
        parse().with_context(|| format!("engine {:?}", text.trim()))
    }

    pub fn renamed(self, name: String) -> EngineSpec {
        EngineSpec { name, ..self }
    }

    /// The limits of a search: the `overrides`, then the spec's, or else the default.
    pub fn limits_with(&self, overrides: Limits) -> Limits {
        let limits = Limits {
            depth: overrides.depth.or(self.limits.depth),
            nodes: overrides.nodes.or(self.limits.nodes),
            time: overrides.time.or(self.limits.time),
        };
        if limits == Limits::default() { self.plan.default_limits } else { limits }
    }

    pub fn limits(&self) -> Limits {
        self.limits_with(Limits::default())
    }

    pub fn has_own_limit(&self) -> bool {
        self.limits != Limits::default()
    }

    pub fn unit(&self) -> Unit {
        self.plan.unit
    }

    pub fn algorithm(&self) -> &str {
        &self.spec_text.algorithm
    }

    /// For the two engines that may improve. It goes up with each change to their moves or counts.
    pub fn revision(&self) -> Option<u32> {
        match self.algorithm() {
            "best" => Some(4),
            "fastest" => Some(2),
            _ => None,
        }
    }

    pub fn key(&self, key: &str) -> Option<&str> {
        self.spec_text.get(key)
    }

    /// Whether its value at a depth is minimax's.
    pub fn is_exact(&self) -> bool {
        self.plan.is_exact
    }

    pub fn is_program(&self) -> bool {
        self.plan.command.is_some()
    }

    pub fn calls_python(&self) -> bool {
        self.script.is_some()
    }

    /// Whether the search is ours, so that it has all of its counters.
    pub fn has_own_counts(&self) -> bool {
        !self.is_program() && self.algorithm() != script::ALGORITHM
    }

    /// The program that it runs and its arguments, or nothing for an engine of ours.
    pub fn command(&self) -> &[String] {
        self.plan.command.as_deref().unwrap_or_default()
    }

    pub fn takes_depth(&self) -> bool {
        self.takes_depth
    }

    /// Whether the engine can search for a second-best move.
    pub fn ranks_moves(&self) -> bool {
        self.plan.ranks_moves
    }

    pub fn table_mib(&self) -> usize {
        self.plan.table_mib
    }

    /// What a started engine holds in this process, apart from the larger sweeps of `best`.
    pub fn memory_bytes(&self) -> usize {
        self.plan.memory_bytes
    }

    /// Whether it plays the same moves in every game from one start.
    pub fn repeats_itself(&self) -> bool {
        !self.plan.uses_chance && self.limits().time.is_none()
    }

    pub fn evaluator(&self) -> Option<&Evaluator> {
        self.plan.heuristic.as_ref().map(|loaded| &loaded.evaluator)
    }

    pub fn check_can_play(&self) -> Result<()> {
        let stops_at_the_placement = self.unit() == Unit::Step && self.limits().depth == Some(1);
        require!(
            !stops_at_the_placement,
            "{} chooses no twist, so it can be measured but cannot play: use depth=2 or more",
            self.name
        );
        Ok(())
    }

    /// The user's weights in standard form, or Python file, under a name that follows from the contents.
    pub fn weights_file(&self) -> Option<(String, &[u8])> {
        if let Some(script) = &self.script {
            return script.file().map(|text| (script.recorded_name().to_owned(), text));
        }
        let loaded = self.plan.heuristic.as_ref()?;
        let bytes = loaded.file.as_deref()?;
        let extension =
            if matches!(loaded.evaluator, Evaluator::Network(_)) { "net" } else { "toml" };
        Some((format!("weights-{}.{extension}", digest(bytes)), bytes))
    }

    /// The spec with the contents of an order file in place of its name.
    fn with_order_listed(&self) -> SpecText {
        let mut spec_text = self.spec_text.clone();
        if let Some(list) = self.plan.tree.as_ref().and_then(|tree| tree.listed_order.as_ref()) {
            spec_text.set("order", list);
        }
        spec_text
    }

    /// A spec that says everything: it has the name, and refers to weights and code by their contents.
    pub fn full_spec(&self) -> String {
        let mut spec_text = self.with_order_listed();
        if let Some(script) = &self.script {
            spec_text.set(script.key, script.recorded_name());
        } else if let Some((file, _)) = self.weights_file() {
            spec_text.set(self.plan.heuristic_key, &file);
        }
        spec_text.remove("name");
        spec_text.remove("log");
        spec_text.sort();
        if spec_text.to_string() != self.name {
            spec_text.set("name", &self.name);
        }
        spec_text.to_string()
    }
}

/// With the built-in heuristics alone.
impl FromStr for EngineSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<EngineSpec, Error> {
        EngineSpec::parse(text, &NoFiles).map_err(Error)
    }
}

impl fmt::Display for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.spec_text.to_string()))
    }
}

impl fmt::Debug for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("EngineSpec").field(&self.name).finish()
    }
}
