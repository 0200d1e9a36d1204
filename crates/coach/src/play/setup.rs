//! Who plays a game, and where it starts.

use pentago_core::engine::EngineSpec;
use pentago_core::game::{Color, Game};
use pentago_core::text::printable;

use crate::record::Names;

const NAME_LIMIT: usize = 24;

pub struct Setup {
    /// The start, and the moves that a resumed game already has.
    pub game: Game,
    pub names: Names,
    /// By colour; `None` is a person.
    pub engines: [Option<EngineSpec>; 2],
    pub seed: u64,
}

impl Setup {
    /// Whether engines play both sides.
    pub fn is_watched(&self) -> bool {
        self.engines.iter().all(Option::is_some)
    }

    pub(crate) fn is_person(&self, side: Color) -> bool {
        self.engines[side.index()].is_none()
    }
}

/// A player's name as it is shown, unless it is blank.
pub fn display_name(name: &str) -> Option<String> {
    let name: String = printable(name.trim()).chars().take(NAME_LIMIT).collect();
    (!name.is_empty()).then_some(name)
}
