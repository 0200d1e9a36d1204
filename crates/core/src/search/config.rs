//! A tree search as its spec describes it.

use anyhow::{Context, Result, bail};

use super::algorithm::Algorithm;
use super::fixed_order;
use super::move_list::MoveList;
use super::rules::Unit;
use super::technique::{ConfigContext, Exactness, MoveOrder, Settings};
use super::visit::{Depth, Visit};
use crate::heuristic::Evaluator;
use crate::memory::MIB;
use crate::simd::Node;
use crate::spec_text::{Key, SpecText};
use crate::text::Files;

#[derive(Clone)]
pub struct SearchConfig {
    pub algorithm: &'static Algorithm,
    pub unit: Unit,
    /// Its value at a depth is minimax's.
    pub is_exact: bool,
    /// What `order=` listed, or named as a file, in standard form.
    pub listed_order: Option<String>,
    pub(super) settings: Settings,
    /// It is a textbook algorithm with every technique off.
    pub(super) is_plain: bool,
}

impl SearchConfig {
    pub fn keys(algorithm: &Algorithm) -> impl Iterator<Item = Key> {
        let help = "count depth in moves, or in placements and twists";
        let techniques = (algorithm.defaults)().rows().into_iter().flat_map(|row| row.keys);
        [Key::new("unit", "ply|step", "ply", help)].into_iter().chain(techniques)
    }

    pub fn new(
        algorithm: &'static Algorithm,
        given: &SpecText,
        files: &dyn Files,
        heuristic: &Evaluator,
    ) -> Result<SearchConfig> {
        let unit = given.choice("unit", &[("ply", Unit::Ply), ("step", Unit::Step)])?;
        let (unit, style) = (unit.unwrap_or(Unit::Ply), algorithm.style);
        let mut settings = (algorithm.defaults)();
        settings.read(given)?;
        let is_list = |order: &&str| !fixed_order::NAMES.contains(&&*order.to_lowercase());
        let read = |list| fixed_order::read(list, files).with_context(|| format!("order={list}"));
        let listed_order = given.get("order").filter(is_list).map(read).transpose()?;
        settings.order = listed_order.clone().map_or(settings.order, MoveOrder::Listed);
        settings.check(ConfigContext { key: "", given, style, unit, heuristic })?;

        let (on, off): (Vec<_>, Vec<_>) = settings.rows().into_iter().partition(|row| row.is_on);
        for row in off {
            if let Some(constant) = row.keys[1..].iter().find(|key| given.get(key.name).is_some()) {
                let Key { name, default: value, .. } = &row.keys[0];
                bail!("{}= has no effect with {name}={value}", constant.name);
            }
        }
        let is_exact = on.iter().all(|row| row.exactness == Exactness::Exact);
        let is_plain = !style.is_tuned() && on.is_empty();
        Ok(SearchConfig { algorithm, unit, is_exact, listed_order, settings, is_plain })
    }

    /// Whether it is `fastest` with no technique changed, for which there is a search of its own.
    pub(super) fn is_fastest(&self) -> bool {
        let Settings { hash, replace, threads, .. } = self.settings;
        let unchanged = Settings { hash, replace, threads, ..(self.algorithm.defaults)() };
        self.algorithm.name == "fastest" && self.unit == Unit::Ply && self.settings == unchanged
    }

    /// The key of a technique that is on and that a trace cannot show.
    pub fn untraceable_key(&self) -> Option<&'static str> {
        let rows = self.settings.rows();
        rows.iter().find(|row| row.is_on && !row.can_be_traced).map(|row| row.keys[0].name)
    }

    pub fn uses_chance(&self) -> bool {
        let Settings { threads, ties: random_ties, order, .. } = &self.settings;
        *threads > 1 || *random_ties || *order == MoveOrder::Random
    }

    pub fn table_mib(&self) -> usize {
        self.settings.hash
    }

    /// The memory of its table, and of what each level of a search to this depth keeps.
    pub fn bytes(&self, depth: Depth) -> usize {
        let list = if self.is_plain { 0 } else { size_of::<MoveList>() };
        self.table_mib() * MIB + (size_of::<(Node, Visit)>() + list) * (usize::from(depth) + 1)
    }
}
