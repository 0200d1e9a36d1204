//! The proof of a win, and its checker. It knows the rules, and nothing of how a proof is found.

use std::collections::{HashMap, HashSet};

use super::{Color, IllegalMove, Move, Outcome, Position};
use crate::limits::Stop;

/// A strategy: the winner's move in each position that the other side can bring about, except those
/// in which the winner can win at once.
pub struct Proof {
    pub start: Position,
    pub winner: Color,
    pub moves: HashMap<Position, Move>,
}

#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    #[error("it has no move for {0}, and none wins at once there")]
    NoMove(Position),
    #[error("its move {1} cannot be played in {0}: {2}")]
    Illegal(Position, Move, IllegalMove),
    #[error("a game that follows it ends in {0}: {ending}", ending = .1.phrase())]
    NoWin(Position, Outcome),
    #[error("the check was interrupted")]
    Interrupted,
}

impl Proof {
    /// This limit keeps a proof within memory.
    pub const MOST_MOVES: usize = 4_000_000;

    /// Plays the strategy against every defence. Returns the number of defences that it met.
    pub fn check(&self, stop: &Stop) -> Result<u64, ProofError> {
        let mut checker = Checker {
            proof: self,
            checked: HashSet::new(),
            winning_moves: Vec::new(),
            defences: 0,
            stop,
        };
        checker.check(self.start).map(|()| checker.defences)
    }
}

struct Checker<'a> {
    proof: &'a Proof,
    checked: HashSet<Position>,
    /// The moves that have won at once, the latest first. They often win in the next position too.
    winning_moves: Vec<Move>,
    defences: u64,
    stop: &'a Stop,
}

impl Checker<'_> {
    fn check(&mut self, position: Position) -> Result<(), ProofError> {
        match position.outcome() {
            Some(outcome) if outcome == Outcome::Win(self.proof.winner) => Ok(()),
            Some(outcome) => Err(ProofError::NoWin(position, outcome)),
            None if position.side_to_move() == self.proof.winner => self.attack(position),
            None => self.defend(position),
        }
    }

    fn attack(&mut self, position: Position) -> Result<(), ProofError> {
        if let Some(&mv) = self.proof.moves.get(&position) {
            return self
                .check(position.play(mv).map_err(|why| ProofError::Illegal(position, mv, why))?);
        }
        let wins = |&mv: &Move| position.legalize(mv).is_ok_and(|mv| position.is_won_by(mv));
        match self.winning_moves.iter().position(wins) {
            Some(place) => self.winning_moves[..=place].rotate_right(1),
            None => self
                .winning_moves
                .insert(0, position.winning_move().ok_or(ProofError::NoMove(position))?),
        }
        Ok(())
    }

    fn defend(&mut self, position: Position) -> Result<(), ProofError> {
        self.stop.check().map_err(|_| ProofError::Interrupted)?;
        if self.checked.insert(position) {
            for mv in position.legal_moves() {
                self.defences += 1;
                self.check(position.after(mv))?;
            }
        }
        Ok(())
    }
}
