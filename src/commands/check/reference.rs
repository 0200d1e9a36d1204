//! Our own engines, as the reference for a program's values and counts.

use std::sync::LazyLock;

use anyhow::Result;
use pentago_core::engine::{Analysis, Engine, EngineSpec, Request};
use pentago_core::game::{Ending, Position, Value, Verdict};
use pentago_core::limits::{Limits, Stop};
use pentago_core::spec_text::SpecText;

use super::generator::generate_where;
use super::problem::{endings, forced_result};
use crate::engines;

pub(super) struct Reference(Engine);

impl Reference {
    pub fn new(algorithm: &str, keys: &[(&str, &str)]) -> Result<Reference> {
        let mut spec_text: SpecText = algorithm.parse()?;
        keys.iter().for_each(|(key, value)| spec_text.set(key, value));
        let spec = engines::parse(&spec_text.to_string())?;
        Ok(Reference(Engine::start(&spec, &Stop::default())?))
    }

    pub fn spec(&self) -> &EngineSpec {
        self.0.spec()
    }

    pub fn search(&mut self, position: &Position, limits: Limits) -> Result<Analysis> {
        self.0.new_game(1);
        self.0.run(Request { position, limits, stop: &Stop::default(), excluded: &[] })
    }

    pub fn value(&mut self, position: &Position, plies: u8) -> Result<Value> {
        Ok(self.search(position, Limits { depth: Some(plies), ..Limits::default() })?.value)
    }
}

/// Whether the game can end in one of these ways within `plies`.
pub(super) fn can_end(position: &Position, plies: u8, ways: &[Ending]) -> bool {
    let further = |mv| can_end(&position.after(mv), plies - 1, ways);
    endings(position).iter().flatten().any(|ending| ways.contains(ending))
        || (plies > 1 && position.legal_moves().into_iter().any(further))
}

/// Positions in which the heuristic decides, each with the plies to search it to. No placement
/// wins in their trees, as programs list such a move either once or eight times.
pub(super) fn open_positions() -> &'static [(Position, u8)] {
    static OPEN: LazyLock<Vec<(Position, u8)>> = LazyLock::new(|| {
        let open = |empty, plies, count| {
            let is_open = move |position: &Position| {
                forced_result(position, plies) == Verdict::Tie
                    && !can_end(position, plies, &[Ending::Placement, Ending::DoubleFive])
            };
            generate_where(9, empty, is_open).take(count).map(move |position| (position, plies))
        };
        open(9, 2, 4).chain(open(5, 3, 2)).collect()
    });
    &OPEN
}
