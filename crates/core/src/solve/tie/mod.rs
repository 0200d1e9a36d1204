//! Proofs that one side, the *defender*, *holds*: it does not lose. A proof for each side proves a
//! tie.
//!
//! A defender that undoes every twist keeps the blocks still, and the small game that is left is
//! quick to search. That is seldom enough from the start, so the defender may first make some *free
//! replies*, with any twist. The idea is Geoffrey Irving's. Every move of the attacker is searched
//! and only some of the defender's, so a proof may be missed, but none is false.

mod cell_queue;
mod near_fives;
mod replies;
mod reply_list;
mod table;
#[cfg(test)]
mod tests;
mod undo;

use replies::ReplySearch;
use table::{HoldTable, MOST_REPLIES};

use super::Undecided;
use crate::game::{Move, Outcome, Position};
use crate::limits::Budget;
use crate::memory::OutOfMemory;
use crate::simd::{CodePath, with_cpu};

/// Each search runs on the calling thread, and any number of threads may call at once. The tables
/// are kept between calls, so a call with a new budget resumes the search.
pub(crate) struct TieProver {
    path: CodePath,
    real_game: HoldTable,
    undo_game: HoldTable,
}

impl TieProver {
    pub fn new(path: CodePath, table_bytes: usize) -> Result<TieProver, OutOfMemory> {
        let table = || HoldTable::new(table_bytes / 2);
        Ok(TieProver { path, real_game: table()?, undo_game: table()? })
    }

    /// A move that does not lose, in an unfinished position. `None` proves nothing.
    pub fn mover_holds(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Move>, Undecided> {
        let ends_well = |&mv: &Move| {
            position
                .after(mv)
                .outcome()
                .is_some_and(|end| end != Outcome::Win(!position.side_to_move()))
        };
        if let Some(mv) = position.legal_moves().into_iter().find(ends_well) {
            return Ok(Some(mv));
        }
        with_cpu!(self.path, |cpu| {
            let mut search = ReplySearch::new(cpu, &self.real_game, &self.undo_game, budget);
            let found =
                (1..=MOST_REPLIES).find_map(|replies| search.safe_move(position.board(), replies));
            if found.is_none() && search.is_spent() { Err(Undecided) } else { Ok(found) }
        })
    }

    /// Whether the side to move in an unfinished position cannot win. `false` proves nothing.
    pub fn opponent_holds(&self, position: &Position, budget: &Budget) -> Result<bool, Undecided> {
        with_cpu!(self.path, |cpu| {
            let mut search = ReplySearch::new(cpu, &self.real_game, &self.undo_game, budget);
            let holds = (0..=MOST_REPLIES).any(|replies| search.holds(position.board(), replies));
            if !holds && search.is_spent() { Err(Undecided) } else { Ok(holds) }
        })
    }
}
