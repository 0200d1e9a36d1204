//! The board, the moves, the rules and their notation. Nothing here reads or writes a file.

mod board;
mod cell;
mod color;
mod diagram;
mod drawing;
mod history;
pub mod lines;
mod mentions;
mod moves;
mod notation;
mod other_notations;
mod position;
mod position_text;
mod proof;
mod random;
mod score;
mod stones;
mod symmetry;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use cell::{Block, Cell};
pub use color::{Color, ParseColorError};
pub use diagram::{Diagram, ParseDiagramError, Section, parse_row, sections};
pub use drawing::{draw, draw_with};
pub use history::Game;
pub use mentions::{MentionKind, mentions};
pub use moves::{Direction, Move, Twist};
pub use notation::ParseMoveError;
pub use other_notations::{Notation, NumericGame};
pub use position::Ending;
pub use position::{IllegalMove, Outcome, Position};
pub use position_text::ParsePositionError;
pub use position_text::is_title;
pub use proof::Proof;
pub use score::Score;
pub use score::{Value, Verdict};
pub(crate) use stones::Pattern;
pub use stones::Stones;
pub use symmetry::Symmetry;
