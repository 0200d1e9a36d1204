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
//! Implement [`Heuristic`] or [`Player`] for an evaluation or a search of your own. Give it a name
//! with [`register_heuristic`] or [`register_player`], and [`run_command_line`] is then the whole
//! `pentago` program with yours in it. [`play_match`] plays a match without any files.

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

pub use cli::main as run_command_line;
pub use engine::{Analysis, Engine, EngineSpec, Keys, Player, Request, register_player};
pub use game::{
    Block, Cell, Color, Direction, IllegalMove, Move, Outcome, ParseColorError, ParseMoveError,
    ParsePositionError, Position, Twist, Value, Verdict,
};
pub use heuristic::{Heuristic, register_heuristic};
pub use lab::tournament::{MatchResult, play_match};
pub use search::Counters;
pub use support::error::Error;
