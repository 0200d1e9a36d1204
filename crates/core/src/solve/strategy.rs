//! Expands a proved win into a strategy, move by move. The solvers share work between rotations of
//! the blocks, and the checker does not, so the strategy is far larger than what they searched.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};

use super::Solver;
use crate::game::{Color, Move, Position, Proof, Verdict};
use crate::limits::Stop;

impl Solver {
    /// The proof of a win that [`Solver::solve`] has found.
    pub fn proof(&mut self, start: &Position, winner: Color, stop: &Stop) -> Result<Proof> {
        let (mut moves, mut lost) = (HashMap::new(), HashSet::new());
        let mut waiting = vec![*start];
        while let Some(position) = waiting.pop() {
            if position.side_to_move() != winner {
                let replies = position.legal_moves().into_iter().map(|mv| position.after(mv));
                waiting.extend(replies.filter(needs_a_move));
                lost.insert(position);
            } else if !moves.contains_key(&position) && needs_a_move(&position) {
                // A move to a position that the strategy already covers adds nothing to its size.
                let known = position
                    .legal_moves()
                    .into_iter()
                    .find(|&mv| lost.contains(&position.after(mv)));
                let mv = known.map_or_else(|| self.winning_move(&position, stop), Ok)?;
                waiting.extend(known.is_none().then(|| position.after(mv)));
                moves.insert(position, mv);
                ensure!(
                    moves.len() <= Proof::MOST_MOVES,
                    "the proof has more than the limit of {} moves",
                    Proof::MOST_MOVES
                );
            }
        }
        Ok(Proof { start: *start, winner, moves })
    }

    fn winning_move(&mut self, position: &Position, stop: &Stop) -> Result<Move> {
        let solution = self.solve(position, false, stop, &|_| ())?;
        let mv = solution.best_move.filter(|_| solution.verdict == Some(Verdict::Win));
        mv.with_context(|| {
            format!("time ran out while proving the win in {position}: give it more time")
        })
    }
}

fn needs_a_move(position: &Position) -> bool {
    position.outcome().is_none() && !position.can_win_at_once()
}
