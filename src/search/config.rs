//! A tree search as its spelling describes it.

use std::path::Path;

use anyhow::Result;

use super::algorithm::{Algorithm, Style};
use super::move_list::MoveList;
use super::rules::Unit;
use super::settings::{Exactness, Settings, TechniqueRow};
use super::technique::{TABLE, Technique, Techniques};
use super::visit::{Depth, Visit};
use crate::heuristic::Evaluator;
use crate::simd::Node;
use crate::support::memory::MIB;
use crate::support::spelling::{Key, Spelling};

#[derive(Clone)]
pub(crate) struct SearchConfig {
    pub algorithm: &'static Algorithm,
    pub unit: Unit,
    pub settings: Settings,
    /// It is a textbook algorithm with every technique off.
    pub(super) is_plain: bool,
}

impl SearchConfig {
    pub fn keys(algorithm: &Algorithm) -> impl Iterator<Item = Key> {
        let unit = Key::new(
            "unit",
            "ply|step",
            "ply",
            "count depth in moves, or in placements and twists",
        );
        let is_tuned = algorithm.style == Style::Tuned;
        let parameters = TABLE.iter().flat_map(TechniqueRow::parameters);
        [unit].into_iter().chain(parameters.map(move |parameter| parameter.as_key(is_tuned)))
    }

    pub fn new(
        algorithm: &'static Algorithm,
        spelling: &Spelling,
        base: Option<&Path>,
        heuristic: &Evaluator,
    ) -> Result<SearchConfig> {
        let unit = spelling.choice("unit", &[("ply", Unit::Ply), ("step", Unit::Step)])?;
        let is_tuned = algorithm.style == Style::Tuned;
        let mut settings = Settings::read(TABLE, spelling, base, is_tuned)?;
        Techniques::check(&mut settings, heuristic)?;
        let is_plain = !is_tuned && !TABLE.iter().any(|row| settings.is_on(row.switch.key));
        Ok(SearchConfig { algorithm, unit: unit.unwrap_or(Unit::Ply), settings, is_plain })
    }

    pub fn is_exact(&self) -> bool {
        TABLE
            .iter()
            .all(|row| row.exactness == Exactness::Exact || !self.settings.is_on(row.switch.key))
    }

    pub fn uses_chance(&self) -> bool {
        TABLE.iter().any(|row| self.settings.word(row.switch.key) == "random")
    }

    pub fn table_mib(&self) -> usize {
        self.settings.number("hash")
    }

    /// The memory of its table, and of what each level of a search to this depth keeps.
    pub fn bytes(&self, depth: Depth) -> usize {
        let list = if self.is_plain { 0 } else { size_of::<MoveList>() };
        self.table_mib() * MIB + (size_of::<(Node, Visit)>() + list) * (usize::from(depth) + 1)
    }
}
