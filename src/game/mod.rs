//! The board, the moves, the rules and their notation. Nothing here reads or writes a file.

mod board;
mod cell;
mod color;
mod diagram;
mod drawing;
mod foreign;
mod history;
pub(crate) mod lines;
mod mentions;
mod moves;
mod notation;
mod position;
mod position_text;
mod proof;
mod random;
mod score;
mod stones;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub use cell::{Block, Cell};
pub use color::{Color, ParseColorError};
pub(crate) use diagram::{BadDrawing, Diagram, Passage, parse_row, passages};
pub(crate) use drawing::{draw, draw_with};
pub(crate) use foreign::{Foreign, Numerals};
pub(crate) use history::Game;
pub(crate) use mentions::{Meaning, mentions};
pub use moves::{Direction, Move, Twist};
pub use notation::ParseMoveError;
pub(crate) use position::Ending;
pub use position::{IllegalMove, Outcome, Position};
pub use position_text::ParsePositionError;
pub(crate) use position_text::is_title;
pub(crate) use proof::Proof;
pub(crate) use score::Score;
pub use score::{Value, Verdict};
pub(crate) use stones::{Pattern, Stones};
pub(crate) use symmetry::Symmetry;
