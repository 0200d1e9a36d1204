//! Random moves and positions.

use super::{Cell, Color, Move, Position, Twist};
use crate::random::Random;

impl Random {
    /// A generator that depends only on the seed and the board, so that a resumed game goes on as
    /// it would have.
    pub fn for_position(seed: u64, position: &Position) -> Random {
        Random::new(seed, position.board().key())
    }

    /// A random empty cell and a random twist, unless the game is over.
    pub fn legal_move(&mut self, position: &Position) -> Option<Move> {
        let empty = position.board().empty();
        let choice = self.below(8 * usize::from(empty.count()));
        let cell: Cell = empty.cells().nth(choice / 8)?;
        position.legalize(Move::new(cell, Twist::ALL[choice % 8])).ok()
    }

    /// An unfinished position after `stones` (below 36) random moves, of which white made the
    /// first.
    pub fn position(&mut self, stones: u8) -> Position {
        let mut position = Position::start(Color::White);
        while position.stone_count() < stones || position.outcome().is_some() {
            position = match self.legal_move(&position) {
                Some(mv) => position.after(mv),
                None => Position::start(Color::White),
            };
        }
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored runs are continued from their seeds, so this may never change.
    #[test]
    fn seeded_output_is_pinned() {
        let mut random = Random::new(1, 2);
        let mut order = [0, 1, 2, 3, 4];
        random.shuffle(&mut order);
        assert_eq!(
            format!("{order:?} {}", random.position(6)),
            "[0, 3, 1, 2, 4] ....../b...../.b..w./....../...b../w....w w"
        );
    }
}
