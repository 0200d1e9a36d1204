//! The board, the moves, the rules and their notation. Nothing here reads or writes a file.

mod board;
mod cell;
mod chance;
mod color;
mod drawing;
mod history;
pub(crate) mod lines;
mod moves;
mod notation;
mod position;
mod score;
mod stones;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub use cell::{Block, Cell};
pub use color::{Color, ParseColorError};
pub(crate) use drawing::{draw, draw_with};
pub(crate) use history::Game;
pub use moves::{Direction, Move, Twist};
pub use notation::{ParseMoveError, ParsePositionError};
pub(crate) use notation::{is_title, parse_row};
pub(crate) use position::Ending;
pub use position::{IllegalMove, Outcome, Position};
pub(crate) use score::Score;
pub use score::{Value, Verdict};
pub(crate) use stones::{Pattern, Stones};
pub(crate) use symmetry::Symmetry;
