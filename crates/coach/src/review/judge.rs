//! The searches and proofs behind a review.

use std::collections::HashMap;

use anyhow::Result;
use pentago_core::engine::{Analysis, Engine, Request};
use pentago_core::game::{Move, Outcome, Position, Value, Verdict};
use pentago_core::limits::Stop;
use pentago_core::solve::{Goal, Solver, SolverConfig, Undecided};
use pentago_core::threads::all_cores;

use super::judgement::{Assessment, Turn};
use crate::bounded_solver::{BoundedSolver, MIN_SWEEP_STONES, apply_solution};
use crate::hint::UNFORCED_PLIES;
use crate::play::level::built_in_engine;
use crate::tactics::{SHORT_WIN, TacticsSolver, value_after};

/// A node limit gives the same review on every machine.
const ENGINE: &str = "best:nodes=10000000,solver=off";
/// The limit for the question whether a move keeps a forced win.
const PROOF_NODES: u64 = 5_000_000;
/// The limit for the few proofs that a conclusion or a line depends on. They take seconds.
const LONG_PROOF_NODES: u64 = 60_000_000;
/// The search for a move that does not lose ends after this many that are proved to.
const MAX_REFUTED_MOVES: usize = 4;

/// Best play from a position. A proved win runs to the winner's five unless it is cut short.
#[derive(Clone, Debug)]
pub struct Line {
    pub moves: Vec<Move>,
    /// A win is proved, but the line stops before the five, as no next move was proved to keep it.
    pub is_cut_short: bool,
}

pub(super) struct Judge<'a> {
    engine: Engine,
    solver: Solver,
    bounded_solver: BoundedSolver,
    tactics: TacticsSolver,
    long_tactics: TacticsSolver,
    /// Each position's value, and the play that is expected from it.
    cache: HashMap<Position, (Value, Vec<Move>)>,
    stop: &'a Stop,
}

impl<'a> Judge<'a> {
    pub fn new(stop: &'a Stop) -> Result<Judge<'a>> {
        Ok(Judge {
            engine: Engine::start(&built_in_engine(ENGINE)?, stop)?,
            solver: Solver::new(SolverConfig::on_threads(all_cores()))?,
            bounded_solver: BoundedSolver::new()?,
            tactics: TacticsSolver::new(Some(PROOF_NODES), stop)?,
            long_tactics: TacticsSolver::new(Some(LONG_PROOF_NODES), stop)?,
            cache: HashMap::new(),
            stop,
        })
    }

    /// Judges a move of the game. The moves after it have been judged already.
    pub fn turn(&mut self, position: &Position, played: Move) -> Result<Turn> {
        let after = self.assess(&position.after(played))?;
        let turn = Turn::new(position, played, self.assess(position)?, after);
        let closer_look = match after.value.verdict() {
            _ if turn.before.is_proved() => return Ok(turn),
            Some(Verdict::Loss) => (Value::Proved(Verdict::Win), vec![played]),
            // A move is not blamed for a loss before a real try to prove that all moves lose.
            Some(Verdict::Win) => match self.long_proof(position)? {
                Some((value, mv)) => (value, vec![mv.unwrap_or(played)]),
                None => self.unrefuted_line(position)?,
            },
            _ if turn.mark().is_some() => self.unrefuted_line(position)?,
            _ => return Ok(turn),
        };
        self.cache.insert(*position, closer_look);
        Ok(Turn::new(position, played, self.assess(position)?, after))
    }

    /// Judges another move by what the review knows of the position.
    pub fn instead(&mut self, position: &Position, original: &Turn, mv: Move) -> Result<Turn> {
        if position.group_equivalent_moves(&[mv, original.played]).len() == 1 {
            return Ok(Turn { played: mv, ..*original });
        }
        let mut turn = Turn::new(position, mv, original.before, self.assess(&position.after(mv))?);
        self.follow_up(position, &mut turn, original.before.value)?;
        Ok(turn)
    }

    /// Completes a turn with `known`, the value that the turn before ended with. Where a win was
    /// in hand, the engine may merely have failed to see it after the move, so that is asked outright.
    pub fn follow_up(&mut self, position: &Position, turn: &mut Turn, known: Value) -> Result<()> {
        if !turn.before.is_proved() && known.verdict().is_some() {
            // The move that went with the estimate need not keep the proved value.
            let best_move = self.keeping_move(position, known)?;
            *turn = Turn::new(
                position,
                turn.played,
                Assessment { value: known, best_move },
                turn.after,
            );
        }
        turn.inherit(known);
        let Value::WinIn(plies @ 1..) = turn.before.value else { return Ok(()) };
        match turn.after.value {
            Value::LossIn(left) if left >= plies => {}
            Value::Estimate(_) | Value::Proved(Verdict::Loss) => {}
            _ => return Ok(()),
        }
        match self.tactics.reaches(position, turn.played, Goal::WinWithin(plies)) {
            Ok(true) => turn.after.value = Value::LossIn(plies - 1),
            Ok(false) => turn.missed_win = turn.alternative.is_some(),
            Err(Undecided) => {}
        }
        Ok(self.stop.check()?)
    }

    /// Best play after `mv`, which leads to a position of this `value`. A proved win is played out
    /// with moves that are each proved to keep it, and within its length if it has one.
    pub fn line(&mut self, before: &Position, mv: Move, mut value: Value) -> Result<Line> {
        let (mut moves, mut position) = (Vec::new(), before.after(mv));
        if !matches!(value.verdict(), Some(Verdict::Win | Verdict::Loss)) {
            return Ok(Line { moves: self.expected_line(&position, value)?, is_cut_short: false });
        }
        // The engine keeps its table along the line, and so recalls the proof that it began with.
        self.engine.new_game(0);
        if let Value::WinIn(SHORT_WIN..) | Value::LossIn(SHORT_WIN..) = self.assess(before)?.value {
            self.engine.think(before, self.stop)?;
        }
        while position.outcome().is_none()
            && let Some(mv) = self.keeping_move(&position, value)?
        {
            moves.push(mv);
            (position, value) = (position.after(mv), value_after(value));
        }
        Ok(Line { moves, is_cut_short: position.outcome().is_none() })
    }

    pub fn assess(&mut self, position: &Position) -> Result<Assessment> {
        let (value, line) = self.value_and_line(position)?;
        Ok(Assessment { value: *value, best_move: line.first().copied() })
    }

    /// The move that holds a proved tie, or a few moves of the play behind an estimate.
    fn expected_line(&mut self, position: &Position, value: Value) -> Result<Vec<Move>> {
        let (own_value, mut line) = self.value_and_line(position)?.clone();
        line.truncate(match value {
            Value::Estimate(_) => UNFORCED_PLIES,
            tie => usize::from(own_value == tie),
        });
        // A five that is not forced would read as a proof.
        let end = line.iter().fold(*position, |position, &mv| position.after(mv));
        if let Some(Outcome::Win(_)) = end.outcome() {
            line.pop();
        }
        Ok(line)
    }

    /// A move that is proved to keep a proved value. In a lost position, it is the best defence found.
    fn keeping_move(&mut self, position: &Position, value: Value) -> Result<Option<Move>> {
        if let Some(mv) = self.tactics.short_win_move(position, value) {
            return Ok(Some(mv));
        }
        let keeps =
            |found: Value| found.verdict().is_some() && found.sort_key() >= value.sort_key();
        let found = self.engine.think(position, self.stop)?;
        if value.verdict() == Some(Verdict::Loss) || keeps(found.value) {
            return Ok(Some(found.best_move));
        }
        let assessed = self.assess(position)?;
        let mv = match value {
            _ if keeps(assessed.value) => assessed.best_move,
            Value::WinIn(_) => self.long_tactics.keeping_move(position, value, None),
            _ => self.long_proof(position)?.and_then(|(_, mv)| mv),
        };
        self.stop.check()?;
        Ok(mv)
    }

    /// The exact value and, unless that is a loss, a move that keeps it.
    fn long_proof(&mut self, position: &Position) -> Result<Option<(Value, Option<Move>)>> {
        let solution = self.bounded_solver.prove_within(position, LONG_PROOF_NODES, self.stop)?;
        Ok(solution.verdict.map(|verdict| {
            (Value::Proved(verdict), solution.best_move.filter(|_| verdict != Verdict::Loss))
        }))
    }

    /// Like [`Judge::value_and_line`], but it passes over the moves that a search of their own
    /// proves to lose. The line is empty if it finds no other.
    fn unrefuted_line(&mut self, position: &Position) -> Result<(Value, Vec<Move>)> {
        let (mut value, mut line) = self.value_and_line(position)?.clone();
        let (mut open, mut excluded) =
            (position.group_equivalent_moves(&position.legal_moves()), Vec::new());
        for _ in 0..MAX_REFUTED_MOVES {
            let mv = line[0];
            match self.assess(&position.after(mv))?.value.verdict() {
                Some(Verdict::Win) => {}
                Some(Verdict::Loss) => return Ok((Value::Proved(Verdict::Win), vec![mv])),
                _ => return Ok((value, line)),
            }
            let refuted = open.extract_if(.., |alike| alike.contains(&mv)).flatten();
            excluded.extend(refuted.map(|mv| position.after(mv).board()));
            if open.is_empty() {
                return Ok((Value::Proved(Verdict::Loss), vec![mv]));
            }
            self.engine.new_game(0);
            let (limits, stop) = (self.engine.spec().limits(), self.stop);
            Analysis { value, line, .. } =
                self.engine.run(Request { position, limits, stop, excluded: &excluded })?;
            stop.check()?;
            match value.verdict() {
                // The moves that were left out may lose more slowly, so the length is not known.
                Some(Verdict::Loss) => return Ok((Value::Proved(Verdict::Loss), vec![mv])),
                Some(_) => return Ok((value, line)),
                None => {}
            }
        }
        Ok((value, Vec::new()))
    }

    fn value_and_line(&mut self, position: &Position) -> Result<&(Value, Vec<Move>)> {
        if !self.cache.contains_key(position) {
            let found = self.search(position)?;
            self.cache.insert(*position, found);
        }
        Ok(&self.cache[position])
    }

    fn search(&mut self, position: &Position) -> Result<(Value, Vec<Move>)> {
        if let Some(outcome) = position.outcome() {
            return Ok((outcome.value_for(position.side_to_move(), 0), Vec::new()));
        }
        self.engine.new_game(0);
        let mut found = self.engine.think(position, self.stop)?;
        if found.value.verdict().is_none()
            && position.stone_count() >= MIN_SWEEP_STONES
            && self.solver.affordable_sweep(position).is_some()
        {
            apply_solution(&self.solver.solve(position, false, self.stop, &|_| ())?, &mut found);
        }
        self.bounded_solver.try_to_prove(position, &mut found, self.stop)?;
        Ok((found.value, found.line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Attempt, Grade, Puzzle, Theme};

    #[test]
    fn a_proved_line_stops_and_says_so_where_no_move_is_proved_to_keep_the_win() {
        let stop = Stop::default();
        let puzzle = Puzzle::from_seed(Theme::Win, Grade::ALL[3], 3, &stop).unwrap();
        let solution = Attempt::new(puzzle).solution(&stop).unwrap();
        let (before, defence) = (puzzle.position.after(solution[0]), solution[1]);

        let mut judge = Judge::new(&stop).unwrap();
        let line = judge.line(&before, defence, Value::WinIn(5)).unwrap();
        assert_eq!((line.moves.len(), line.is_cut_short), (5, false));

        // Now every search gives up before it sees the win.
        judge.engine = Engine::new(&"alphabeta:depth=1".parse().unwrap()).unwrap();
        judge.tactics = TacticsSolver::new(Some(1), &stop).unwrap();
        judge.long_tactics = TacticsSolver::new(Some(1), &stop).unwrap();
        judge.cache.insert(before.after(defence), (Value::Estimate(0), vec![solution[2]]));
        let line = judge.line(&before, defence, Value::WinIn(5)).unwrap();
        assert_eq!((line.moves.len(), line.is_cut_short), (0, true));
    }
}
