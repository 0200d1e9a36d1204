//! Pentago: the rules, fast game-tree searches, an exact solver, and matches between engines.
//!
//! Make a [`Position`], parse an [`EngineSpec`], and search with an [`Engine`]:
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
//! `pentago` program with yours in it. [`play_match`] plays a match without any files, and a
//! [`Solver`] gives exact values. [`Engine::search_within`] takes [`Limits`] for one search, and a
//! [`Stop`] to end it from another thread.
//!
//! The searches are many times slower without optimisation, and your crate does not inherit
//! our profiles. Build with `--release`, or put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.pentago-core]
//! opt-level = 3
//! debug-assertions = false
//! overflow-checks = false
//! ```

#![warn(missing_docs)]

mod cli;
mod commands;
#[doc(hidden)]
pub mod embed;
mod engines;
mod files;
mod library;
mod machine;
mod measure;
mod program;
mod proof_file;
mod record_files;
mod report;
mod run;
mod server;
mod shell;
mod terminal;
mod tournament;

pub use cli::main as run_command_line;
pub use library::{Engine, EngineSpec, Solution, Solver};
pub use pentago_core::engine::{Analysis, Keys, Player, Request, register_player};
pub use pentago_core::error::Error;
pub use pentago_core::game::{
    Block, Cell, Color, Direction, IllegalMove, Move, Outcome, ParseColorError, ParseMoveError,
    ParsePositionError, Position, Twist, Value, Verdict,
};
pub use pentago_core::heuristic::{Heuristic, register_heuristic};
pub use pentago_core::limits::{Limits, Stop};
pub use pentago_core::search::Counters;
pub use tournament::{MatchResult, play_match};
