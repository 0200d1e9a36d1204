//! The engine of `pentago`: the rules, the heuristics, the searches and the
//! solver. It opens no file, starts no program and knows no terminal, so it also runs in a browser.
//!
//! Depend on `pentago`, which exports the part of this that is promised to stay.

/// A `for` loop over a range, for tables that are built at compile time.
macro_rules! const_for {
    ($index:ident in $range:expr => $body:block) => {{
        let range: std::ops::Range<usize> = $range;
        let mut $index = range.start;
        while $index < range.end {
            $body;
            $index += 1;
        }
    }};
}

pub mod engine;
pub mod game;
pub mod heuristic;
pub mod search;
pub mod simd;
pub mod solve;
pub mod train;

mod bits;
mod clock;
pub mod error;
pub mod fingerprint;
pub mod limits;
pub mod matrix;
pub mod memory;
pub mod random;
mod selection;
pub mod spec_text;
pub mod text;
pub mod threads;
pub mod words;

// The examples in the docs are written as a user of `pentago` would write them.
pub use engine::{Analysis, Engine, EngineSpec, Player, Request, register_player};
pub use error::Error;
pub use game::{
    Block, Cell, Color, Direction, Move, Outcome, ParseMoveError, ParsePositionError, Position,
    Twist, Value,
};
pub use heuristic::{Heuristic, register_heuristic};
pub use search::Counters;
