//! Our own engines, as the reference for a program's values and counts.

use anyhow::Result;
use pentago_coach::check::generator::Problems;
use pentago_core::engine::{Analysis, Engine, EngineSpec, Request};
use pentago_core::game::{Ending, Position, Value, Verdict};
use pentago_core::limits::{Limits, Stop};
use pentago_core::spec_text::SpecText;

use super::tested_program::TestedProgram;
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

/// Positions in which the heuristic decides. No placement wins in their trees, as programs list
/// such a move either once or eight times.
pub(super) fn open_positions(tested: &TestedProgram) -> Problems {
    tested.problems(("open", 0), &|generator| {
        let model = generator.model;
        let open = |empty, plies| {
            let differs = |ending| matches!(ending, Ending::Placement | Ending::DoubleFive);
            generator.problems(empty, plies, move |position| {
                match (1..=plies).find(|&plies| model.can_end(position, plies, &differs)) {
                    Some(first) => usize::from(2 + plies - first),
                    None => usize::from(model.result(position, plies) != Some(Verdict::Tie)),
                }
            })
        };
        open(9, 2).take(4).chain(open(5, 3).take(2)).collect()
    })
}
