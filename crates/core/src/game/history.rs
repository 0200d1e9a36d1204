use super::{Cell, IllegalMove, Move, Position};

/// A start and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    pub fn new(start: Position) -> Game {
        let mut positions = Vec::with_capacity(Cell::COUNT + 1);
        positions.push(start);
        Game { positions, moves: Vec::with_capacity(Cell::COUNT) }
    }

    pub fn start(&self) -> Position {
        self.positions[0]
    }

    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().copied()
    }

    /// Each move, with the position that it was played in.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.positions.iter().copied().zip(self.moves.iter().copied())
    }

    /// Plays a move and returns it as it happened.
    pub fn play(&mut self, mv: Move) -> Result<Move, IllegalMove> {
        let mv = self.position().legalize(mv)?;
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
        Ok(mv)
    }

    /// Replaces the move at `index` with one that leads to the same position. Returns false, and
    /// changes nothing, if `mv` does not.
    pub fn replace_move(&mut self, index: usize, mv: Move) -> bool {
        let before = self.positions[index];
        let same =
            before.legalize(mv).ok().filter(|&mv| before.after(mv) == self.positions[index + 1]);
        same.map(|mv| self.moves[index] = mv).is_some()
    }

    /// Takes back every move after the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.moves.truncate(count);
        self.positions.truncate(count + 1);
    }
}
