//! What one move did to a game. What is proved is kept apart from what is estimated.

use anyhow::Result;

use crate::engine::{Engine, EngineSpec};
use crate::game::{Color, Move, Outcome, Position, Score, Value, Verdict};
use crate::heuristic::network::expected_score;
use crate::simd::CodePath;
use crate::solve::{Goal, Prover, Solver, SolverConfig, Undecided};
use crate::support::limits::{Budget, Limits, Stop, all_cores};
use crate::support::memory::MIB;

/// A node limit gives the same review on every machine.
const ANALYST: &str = "best:nodes=10000000,solver=off";
/// For the question whether a move keeps a forced win. One thread, so that it too is the same anywhere.
const PROOF_NODES: u64 = 5_000_000;
const PROOF_TABLE_BYTES: usize = 16 * MIB;
/// A move that costs this share of a point, by the estimate, is pointed out.
const DOUBTFUL_LOSS: f32 = 0.15;

/// What a position is worth to its mover, and how to get it.
#[derive(Clone, Copy)]
pub(super) struct Assessment {
    pub value: Value,
    best_move: Option<Move>,
}

impl Assessment {
    /// The share of a point that the mover can expect.
    fn outlook(self) -> f32 {
        match self.value {
            Value::Estimate(points) => expected_score(Score::new(points)),
            proved => proved.verdict().map_or(0.5, Verdict::share),
        }
    }

    pub fn is_proved(self) -> bool {
        self.value.verdict().is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    ThrewAwayWin,
    ThrewAwayTie,
    /// There was a forced win in this many plies, and the move is proved not to win so soon.
    MissedWin(u8),
    /// The move is proved to lose, in a position that was not proved lost.
    AllowedWin,
    /// In a lost position, the move loses at once where another holds out.
    LostAtOnce,
    Doubtful,
}

impl Mark {
    /// Its name in JSON, and in words.
    pub fn texts(self) -> (&'static str, String) {
        match self {
            Mark::ThrewAwayWin => ("threw_away_win", "threw away a win".to_owned()),
            Mark::ThrewAwayTie => ("threw_away_tie", "threw away a tie".to_owned()),
            Mark::MissedWin(plies) => ("missed_forced_win", format!("missed a win in {plies}")),
            Mark::AllowedWin => ("allowed_forced_win", "allowed a forced win".to_owned()),
            Mark::LostAtOnce => ("lost_at_once", "allowed a win at once".to_owned()),
            Mark::Doubtful => ("doubtful", "looks doubtful".to_owned()),
        }
    }
}

/// A move between the assessments of the positions before and after it.
pub(super) struct Turn {
    pub side: Color,
    pub played: Move,
    pub before: Assessment,
    pub after: Assessment,
    /// The analyst's choice, if that leads somewhere else.
    alternative: Option<Move>,
    /// It is proved that the alternative forces the win sooner than the move played can.
    missed_win: bool,
}

impl Turn {
    /// Passes on what is proved before the move: a loss stays one after any move, and a win
    /// after the move that proves it. `known` is what the turn before has passed on.
    fn inherit(&mut self, known: Option<Value>) {
        let follows_the_proof = self.before.is_proved() && self.alternative.is_none();
        self.before.value = known.unwrap_or(self.before.value);
        self.after.value = match self.before.value {
            _ if self.after.is_proved() => self.after.value,
            Value::LossIn(plies @ 1..) => Value::WinIn(plies - 1),
            Value::Proved(Verdict::Loss) => Value::Proved(Verdict::Win),
            Value::WinIn(plies @ 1..) if follows_the_proof => Value::LossIn(plies - 1),
            _ => self.after.value,
        };
    }

    /// The share of a point that the move gave away.
    pub fn cost(&self) -> f32 {
        self.before.outlook() - (1.0 - self.after.outlook())
    }

    pub fn white_outlook(&self) -> f32 {
        if self.side == Color::White { 1.0 - self.after.outlook() } else { self.after.outlook() }
    }

    /// Whether a mark on this move rests on proofs alone.
    pub fn is_proved(&self) -> bool {
        self.missed_win || (self.before.is_proved() && self.after.is_proved())
    }

    pub fn leaves_lost(&self, side: Color) -> bool {
        self.after.value.verdict()
            == Some(if self.side == side { Verdict::Win } else { Verdict::Loss })
    }

    /// What was wrong with the move, and a better one.
    pub fn mark(&self) -> Option<(Mark, Move)> {
        let (before, after) = (self.before.value, self.after.value);
        let mark = match (before, before.verdict(), after.verdict().map(|verdict| -verdict)) {
            (_, Some(Verdict::Win), Some(Verdict::Tie | Verdict::Loss)) => Some(Mark::ThrewAwayWin),
            (_, Some(Verdict::Tie), Some(Verdict::Loss)) => Some(Mark::ThrewAwayTie),
            (Value::WinIn(plies), ..) => self.missed_win.then_some(Mark::MissedWin(plies)),
            (Value::LossIn(3..), ..) => {
                matches!(after, Value::WinIn(0 | 1)).then_some(Mark::LostAtOnce)
            }
            (_, None, Some(Verdict::Loss)) => Some(Mark::AllowedWin),
            (_, None, _) => (self.cost() >= DOUBTFUL_LOSS).then_some(Mark::Doubtful),
            _ => None,
        };
        mark.zip(self.alternative)
    }
}

pub(super) struct Judge<'a> {
    analyst: Engine,
    solver: Solver,
    prover: Prover,
    stop: &'a Stop,
}

impl<'a> Judge<'a> {
    pub fn new(stop: &'a Stop) -> Result<Judge<'a>> {
        let analyst = Engine::start(&EngineSpec::parse(ANALYST, None)?, stop)?;
        let prover = Prover::new(CodePath::chosen(), 1, PROOF_TABLE_BYTES)?;
        Ok(Judge {
            analyst,
            prover,
            solver: Solver::new(SolverConfig::on_threads(all_cores()))?,
            stop,
        })
    }

    /// Judges a move, given the assessment of the position that it leads to.
    pub fn turn(&mut self, position: &Position, played: Move, after: Assessment) -> Result<Turn> {
        let mut before = self.assess(position)?;
        if !before.is_proved() && after.value.verdict() == Some(Verdict::Loss) {
            before = Assessment { value: Value::Proved(Verdict::Win), best_move: Some(played) };
        }
        let image = |mv: Move| position.after(mv).board().canonical_key().0;
        let alternative = before.best_move.filter(|&best| image(best) != image(played));
        Ok(Turn {
            side: position.side_to_move(),
            played,
            before,
            after,
            alternative,
            missed_win: false,
        })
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
            Value::Estimate(_) => {}
            _ => return Ok(()),
        }
        self.prover.clear();
        let budget =
            Budget::new(&Limits { nodes: Some(PROOF_NODES), ..Limits::default() }, self.stop);
        let mut winner =
            |moves: &[Move]| self.prover.find(position, moves, Goal::WinWithin(plies), &budget);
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

    pub fn assess(&mut self, position: &Position) -> Result<Assessment> {
        if let Some(outcome) = position.outcome() {
            let value = match outcome {
                Outcome::Win(winner) if winner == position.side_to_move() => Value::WinIn(0),
                Outcome::Win(_) => Value::LossIn(0),
                Outcome::Tie => Value::Proved(Verdict::Tie),
            };
            return Ok(Assessment { value, best_move: None });
        }
        self.analyst.new_game(0);
        let found = self.analyst.think(position, self.stop)?;
        let estimate = Assessment { value: found.value, best_move: Some(found.best_move) };
        if estimate.is_proved() || self.solver.affordable_sweep(position).is_none() {
            return Ok(estimate);
        }
        let solution = self.solver.solve(position, false, self.stop, &|_| ())?;
        let proved =
            |verdict| Assessment { value: Value::Proved(verdict), best_move: solution.best_move };
        Ok(solution.verdict.map_or(estimate, proved))
    }
}
