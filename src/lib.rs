//! Pentago: the rules, fast game-tree searches, an exact solver, and matches between engines.
//!
//! Make a [`Position`], spell an engine as an [`EngineSpec`], and search with an [`Engine`]:
//!
//! ```
//! use pentago::{Engine, Position, Value};
//!
//! let position: Position = ".w..../.w..../....../...wb./..w.../b..bb. b".parse()?;
//! let found = Engine::new(&"alphabeta:depth=3".parse()?)?.search(&position)?;
//! assert_eq!(found.value, Value::WinIn(3));
//!
//! let next = position.play(found.best_move)?;
//! assert_eq!(next.stone_count(), 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Implement [`Heuristic`] to search with an evaluation of your own, and use [`play_match`] to find
//! out whether it is any good.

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

mod cli;
mod commands;
mod engine;
mod game;
mod heuristic;
mod lab;
mod search;
mod simd;
mod solve;
mod support;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Analysis, Engine, EngineSpec};
pub use game::{
    Block, Cell, Color, Direction, IllegalMove, Move, Outcome, ParseColorError, ParseMoveError,
    ParsePositionError, Position, Twist, Value, Verdict,
};
pub use heuristic::Heuristic;
pub use lab::tournament::{MatchResult, play_match};
pub use search::Counters;
pub use support::error::Error;
