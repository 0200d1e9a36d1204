//! An engine's description: parsed and checked, with its weights loaded, but not yet running.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use sha2::{Digest, Sha256};

use super::kind::{self, Kind};
use crate::heuristic::{Evaluator, Heuristic, Loaded};
use crate::search::Unit;
use crate::support::error::{Error, require};
use crate::support::input::printable;
use crate::support::limits::Limits;
use crate::support::spelling::Spelling;

/// An engine as `ALGORITHM[:key=value,…]` spells it, in every command and experiment file.
///
/// ```
/// let spec: pentago::EngineSpec = "alphabeta:depth=4,hash=16,name=mine".parse()?;
/// assert_eq!(spec.name(), "mine");
/// assert!("alphabeta:dept=4".parse::<pentago::EngineSpec>().is_err());
/// # Ok::<(), pentago::Error>(())
/// ```
#[derive(Clone)]
pub struct EngineSpec {
    name: String,
    spelling: Spelling,
    pub(super) kind: Kind,
    /// The limits that the spelling gives.
    limits: Limits,
}

impl EngineSpec {
    /// The engine's name in results: `name=`, or else its spelling.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same tree search with a heuristic written in Rust, under a new name.
    pub fn with_heuristic(
        mut self,
        name: &str,
        heuristic: impl Heuristic + 'static,
    ) -> Result<EngineSpec, Error> {
        let Kind::Tree(config, loaded) = &mut self.kind else {
            return Err(Error(anyhow!(
                "{} takes no heuristic in Rust: use minimax, alphabeta, pvs or mtdf",
                self.spelling.algorithm
            )));
        };
        let evaluator = Evaluator::Custom(Arc::new(heuristic));
        config.techniques.symmetry =
            kind::symmetry(&self.spelling, config.techniques.symmetry, &evaluator)
                .map_err(Error)?;
        *loaded = Loaded { evaluator, file: None };
        self.name = printable(name);
        Ok(self)
    }

    /// Files that the spelling names are looked for from `base`.
    pub(crate) fn parse(text: &str, base: Option<&Path>) -> Result<EngineSpec> {
        EngineSpec::parse_with_keys(text, &[], base)
    }

    /// As [`EngineSpec::parse`], with some keys set as well. The name shows them.
    pub(crate) fn parse_with_keys(
        text: &str,
        keys: &[(String, String)],
        base: Option<&Path>,
    ) -> Result<EngineSpec> {
        let parse = || {
            let mut spelling: Spelling = text.parse()?;
            keys.iter().for_each(|(key, value)| spelling.set(key, value));
            let settings =
                keys.iter().map(|(key, value)| format!(" {key}={value}")).collect::<String>();
            let name = match spelling.get("name") {
                Some(name) => format!("{name}{settings}"),
                None if keys.is_empty() => text.to_owned(),
                None => spelling.to_string(),
            };
            ensure!(!name.trim().is_empty() || spelling.algorithm.is_empty(), "name= has no value");
            let (kind, limits) = (Kind::new(&spelling, base)?, kind::limits(&spelling)?);
            let deepens = spelling.switch("deepen", true)?;
            ensure!(
                deepens || limits.depth.is_some() || limits == Limits::default(),
                "deepen=off needs depth="
            );
            Ok(EngineSpec { name: printable(name.trim()), spelling, kind, limits })
        };
        parse().with_context(|| format!("engine {:?}", text.trim()))
    }

    pub(crate) fn renamed(self, name: String) -> EngineSpec {
        EngineSpec { name, ..self }
    }

    /// The limits of a search: the `overrides`, then the spelling's, or else the default.
    pub(crate) fn limits_with(&self, overrides: Limits) -> Limits {
        let limits = Limits {
            depth: overrides.depth.or(self.limits.depth),
            nodes: overrides.nodes.or(self.limits.nodes),
            time: overrides.time.or(self.limits.time),
        };
        if limits == Limits::default() { self.kind.default_limits() } else { limits }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits_with(Limits::default())
    }

    pub(crate) fn has_own_limit(&self) -> bool {
        self.limits != Limits::default()
    }

    pub(crate) fn unit(&self) -> Unit {
        if let Kind::Tree(config, _) = &self.kind { config.unit } else { Unit::Ply }
    }

    pub(crate) fn algorithm(&self) -> &str {
        &self.spelling.algorithm
    }

    /// Whether this is one of the exact tree searches.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.kind, Kind::Tree(..))
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Program(_))
    }

    pub(crate) fn takes_depth(&self) -> bool {
        !matches!(self.kind, Kind::Random | Kind::Mcts { .. })
    }

    /// Whether the engine can search for a second-best move.
    pub(crate) fn ranks_moves(&self) -> bool {
        matches!(self.kind, Kind::Tree(..) | Kind::Best(..)) && self.unit() == Unit::Ply
    }

    pub(crate) fn table_mib(&self) -> usize {
        match &self.kind {
            Kind::Tree(config, _) => config.table_mib,
            Kind::Best(config, _) => config.table_bytes / crate::support::memory::MIB,
            _ => 0,
        }
    }

    /// Whether it plays the same moves in every game from one start.
    pub(crate) fn repeats_itself(&self) -> bool {
        let is_seeded = matches!(self.kind, Kind::Random | Kind::Mcts { .. })
            || ["ties", "order"].iter().any(|key| {
                self.spelling.get(key).is_some_and(|value| value.eq_ignore_ascii_case("random"))
            });
        !is_seeded && self.limits().time.is_none()
    }

    fn loaded(&self) -> Option<&Loaded> {
        match &self.kind {
            Kind::Tree(_, loaded) | Kind::Best(_, loaded) => Some(loaded),
            _ => None,
        }
    }

    pub(crate) fn evaluator(&self) -> Option<&Evaluator> {
        self.loaded().map(|loaded| &loaded.evaluator)
    }

    pub(crate) fn check_can_play(&self) -> Result<()> {
        let stops_at_the_placement = self.unit() == Unit::Step && self.limits().depth == Some(1);
        require!(
            !stops_at_the_placement,
            "{} chooses no twist, so it can be measured but cannot play: use depth=2 or more",
            self.name
        );
        Ok(())
    }

    /// The user's weights in standard form, under a file name that follows from their contents.
    pub(crate) fn weights_file(&self) -> Option<(String, &[u8])> {
        let loaded = self.loaded()?;
        let bytes = loaded.file.as_deref()?;
        let extension =
            if matches!(loaded.evaluator, Evaluator::Network(_)) { "net" } else { "toml" };
        Some((format!("weights-{}.{extension}", digest(bytes)), bytes))
    }

    /// A spelling that says everything: it has the name, and refers to weights by their contents.
    pub(crate) fn full_spelling(&self) -> String {
        let mut spelling = self.spelling.clone();
        if let Some((file, _)) = self.weights_file() {
            spelling.set("heuristic", &file);
        }
        spelling.remove("name");
        spelling.sort();
        if spelling.to_string() != self.name {
            spelling.set("name", &self.name);
        }
        spelling.to_string()
    }
}

/// A short fingerprint of a file's contents.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

impl FromStr for EngineSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<EngineSpec, Error> {
        EngineSpec::parse(text, None).map_err(Error)
    }
}

impl fmt::Display for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.spelling.to_string()))
    }
}

impl fmt::Debug for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("EngineSpec").field(&self.name).finish()
    }
}
