//! The searches and proofs behind a review.

use std::collections::HashMap;

use anyhow::Result;

use super::judgement::{Assessment, Turn};
use crate::engine::{Engine, EngineSpec};
use crate::game::{Move, Position, Value, Verdict};
use crate::lab::examiner::{Examiner, SWEPT_STONES, adopt};
use crate::lab::hint::UNFORCED_PLIES;
use crate::lab::tactics::Tactician;
use crate::solve::{Goal, Solver, SolverConfig, Undecided};
use crate::support::limits::Stop;
use crate::support::threads::all_cores;

/// A node limit gives the same review on every machine.
const ANALYST: &str = "best:nodes=10000000,solver=off";
/// For the question whether a move keeps a forced win.
const PROOF_NODES: u64 = 5_000_000;
/// A win this short is played out by proofs alone, which is quicker than the analyst.
const SHORT_WIN: u8 = 7;

pub(super) struct Judge<'a> {
    analyst: Engine,
    solver: Solver,
    examiner: Examiner,
    tactician: Tactician,
    /// Each with the play that is expected from it.
    studied: HashMap<Position, (Assessment, Vec<Move>)>,
    stop: &'a Stop,
}

impl<'a> Judge<'a> {
    pub fn new(stop: &'a Stop) -> Result<Judge<'a>> {
        Ok(Judge {
            analyst: Engine::start(&EngineSpec::parse(ANALYST, None)?, stop)?,
            solver: Solver::new(SolverConfig::on_threads(all_cores()))?,
            examiner: Examiner::new()?,
            tactician: Tactician::new(Some(PROOF_NODES), stop)?,
            studied: HashMap::new(),
            stop,
        })
    }

    /// Judges a move, given the assessment of the position that it leads to.
    pub fn turn(&mut self, position: &Position, played: Move, after: Assessment) -> Result<Turn> {
        let mut before = self.assess(position)?;
        if !before.is_proved() && after.value.verdict() == Some(Verdict::Loss) {
            before = Assessment { value: Value::Proved(Verdict::Win), best_move: Some(played) };
        }
        Ok(turn_between(position, played, before, after))
    }

    /// Judges another move by what the review knows of the position.
    pub fn instead(&mut self, position: &Position, original: &Turn, mv: Move) -> Result<Turn> {
        if position.alike_moves(&[mv, original.played]).len() == 1 {
            return Ok(Turn { played: mv, ..*original });
        }
        let best_move = original.alternative.or(Some(original.played));
        let before = Assessment { best_move, ..original.before };
        let mut turn = turn_between(position, mv, before, self.assess(&position.after(mv))?);
        self.follow_up(position, &mut turn, None)?;
        Ok(turn)
    }

    /// Completes a turn with `known`, the value that the turn before ended with. Where a win was
    /// in hand, the analyst may merely have failed to see it after the move, so that is asked outright.
    pub fn follow_up(
        &mut self,
        position: &Position,
        turn: &mut Turn,
        known: Option<Value>,
    ) -> Result<()> {
        turn.inherit(known);
        let Value::WinIn(plies @ 1..) = turn.before.value else { return Ok(()) };
        match turn.after.value {
            Value::LossIn(left) if left >= plies => {}
            Value::Estimate(_) | Value::Proved(Verdict::Loss) => {}
            _ => return Ok(()),
        }
        let mut winner =
            |moves: &[Move]| self.tactician.find(position, moves, Goal::WinWithin(plies));
        match winner(&[turn.played]) {
            Ok(Some(_)) => turn.after.value = Value::LossIn(plies - 1),
            Ok(None) => {
                // An inherited win comes with no move, so the analyst's choice may not be one.
                let better = winner(turn.alternative.as_slice()).ok().flatten();
                let better = better.or_else(|| winner(&position.legal_moves()).ok().flatten());
                (turn.alternative, turn.missed_win) = (better, better.is_some());
            }
            Err(Undecided) => {}
        }
        Ok(self.stop.check()?)
    }

    /// Best play from a position: to the end of the game while a win is proved, and else a few moves.
    pub fn line(&mut self, position: &Position) -> Result<Vec<Move>> {
        let (mut line, mut position) = (Vec::new(), *position);
        loop {
            let (Assessment { value, best_move }, expected) = self.study(&position)?;
            if let Value::WinIn(plies @ 1..=SHORT_WIN) = value
                && let Ok(win) = self.tactician.winning_line(&position, plies)
            {
                return Ok([line, win].concat());
            }
            match (value.verdict(), best_move) {
                (Some(Verdict::Win | Verdict::Loss), Some(mv)) => {
                    line.push(mv);
                    position = position.after(mv);
                }
                _ => return Ok(line.into_iter().chain(expected).collect()),
            }
        }
    }

    pub fn assess(&mut self, position: &Position) -> Result<Assessment> {
        Ok(self.study(position)?.0)
    }

    fn study(&mut self, position: &Position) -> Result<(Assessment, Vec<Move>)> {
        if !self.studied.contains_key(position) {
            let (value, mut line) = self.search(position)?;
            line.truncate(UNFORCED_PLIES);
            let assessment = Assessment { value, best_move: line.first().copied() };
            self.studied.insert(*position, (assessment, line));
        }
        Ok(self.studied[position].clone())
    }

    fn search(&mut self, position: &Position) -> Result<(Value, Vec<Move>)> {
        if let Some(outcome) = position.outcome() {
            return Ok((outcome.value_for(position.side_to_move(), 0), Vec::new()));
        }
        self.analyst.new_game(0);
        let mut found = self.analyst.think(position, self.stop)?;
        if found.value.verdict().is_none() && position.stone_count() >= SWEPT_STONES {
            adopt(&self.solver.solve(position, false, self.stop, &|_| ())?, &mut found);
        }
        self.examiner.settle(position, &mut found, self.stop)?;
        Ok((found.value, found.line))
    }
}

fn turn_between(position: &Position, played: Move, before: Assessment, after: Assessment) -> Turn {
    let alternative =
        before.best_move.filter(|&best| position.alike_moves(&[best, played]).len() > 1);
    Turn { side: position.side_to_move(), played, before, after, alternative, missed_win: false }
}
