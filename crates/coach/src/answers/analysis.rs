//! The value of every move of a position: first roughly, then better, and proved where that can be.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, ensure};
use pentago_core::engine::{Engine, Request};
use pentago_core::game::{Cell, Move, Position, Score, Value, Verdict};
use pentago_core::heuristic::network::expected_score;
use pentago_core::limits::{Limits, Stop};
use pentago_core::solve::{Solver, SolverConfig, Undecided};
use pentago_core::threads::all_cores;
use serde_json::{Value as Json, json};

use super::frames;
use crate::bounded_solver::memory_note;
use crate::play::level::built_in_engine;
use crate::tactics::TacticsSolver;

const ENGINE: &str = "best:solver=off";
const LINES_SHOWN: usize = 3;
const PROOF_TIME_LIMIT: Duration = Duration::from_secs(5);

enum Stage {
    /// Searches this many of the best moves, each with this many nodes.
    Search {
        moves: usize,
        nodes: u64,
    },
    Prove(Duration),
}

const STAGES: [Stage; 5] = [
    Stage::Search { moves: usize::MAX, nodes: 3_000 },
    Stage::Prove(Duration::from_millis(250)),
    Stage::Search { moves: usize::MAX, nodes: 100_000 },
    Stage::Prove(PROOF_TIME_LIMIT),
    Stage::Search { moves: 2 * LINES_SHOWN, nodes: 3_000_000 },
];

/// The moves that lead to one board, or to its turned and mirrored images.
struct Candidate {
    moves: Vec<Move>,
    /// For the side that makes the move.
    value: Value,
    /// Begins with the first of `moves`.
    line: Vec<Move>,
}

pub(super) fn analyse(position: &Position, stop: &Stop, show: &dyn Fn(Json)) -> Result<Json> {
    ensure!(position.outcome().is_none(), "the game is over");
    let mut engine = Engine::start(&built_in_engine(ENGINE)?, stop)?;
    let mut candidates = candidates(position);
    for stage in STAGES {
        match stage {
            Stage::Search { moves, nodes } => {
                for candidate in candidates.iter_mut().take(moves) {
                    candidate.search(position, &mut engine, nodes, stop)?;
                }
            }
            Stage::Prove(time) => prove(position, &mut candidates, time, stop)?,
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.value.sort_key()));
        show(to_json(position, &candidates));
    }
    candidates[0].solve_line(position, stop)?;
    let mut tactics = TacticsSolver::new(None, &stop.after(PROOF_TIME_LIMIT))?;
    for candidate in candidates.iter_mut().take(LINES_SHOWN) {
        // Where time runs out, the line stays at its first move.
        let _ = candidate.prove_line(position, &mut tactics);
    }
    Ok(to_json(position, &candidates))
}

fn candidates(position: &Position) -> Vec<Candidate> {
    let candidate = |moves: Vec<Move>| {
        let value = match position.after(moves[0]).outcome() {
            Some(outcome) => outcome.value_for(position.side_to_move(), 1),
            None => Value::Estimate(0),
        };
        Candidate { line: vec![moves[0]], moves, value }
    };
    position.group_equivalent_moves(&position.legal_moves()).into_iter().map(candidate).collect()
}

impl Candidate {
    /// Improves an estimate, or finds the length of a win or loss that was proved without one.
    fn search(
        &mut self,
        before: &Position,
        engine: &mut Engine,
        nodes: u64,
        stop: &Stop,
    ) -> Result<()> {
        if !matches!(self.value, Value::Estimate(_) | Value::Proved(Verdict::Win | Verdict::Loss)) {
            return Ok(());
        }
        let position = &before.after(self.moves[0]);
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let reply = engine.run(Request { position, limits, stop, excluded: &[] })?;
        stop.check()?;
        let value = match reply.value {
            Value::Estimate(points) => Value::Estimate(-points),
            Value::WinIn(plies) => Value::LossIn(plies + 1),
            Value::LossIn(plies) => Value::WinIn(plies + 1),
            Value::Proved(verdict) => Value::Proved(-verdict),
        };
        if self.value.verdict().is_none() || self.value.verdict() == value.verdict() {
            // The search's line need not keep a value that it has proved.
            let expected = if value.verdict().is_none() { &reply.line[..] } else { &[] };
            (self.value, self.line) = (value, [&self.moves[..1], expected].concat());
        }
        Ok(())
    }

    /// Plays a win or loss of known length to its end, against the longest defence.
    fn prove_line(
        &mut self,
        before: &Position,
        tactics: &mut TacticsSolver,
    ) -> Result<(), Undecided> {
        let (mut line, mut position) = (vec![self.moves[0]], before.after(self.moves[0]));
        let left = match self.value {
            Value::LossIn(plies @ 2..) => plies - 1,
            Value::WinIn(plies @ 2..) => {
                line.push(tactics.longest_defence(&position, plies - 1)?);
                position = position.after(line[1]);
                plies - 2
            }
            _ => return Ok(()),
        };
        self.line = [line, tactics.winning_line(&position, left)?].concat();
        Ok(())
    }

    /// Gives a value that a sweep has proved its line. Each further sweep is smaller than the last.
    fn solve_line(&mut self, before: &Position, stop: &Stop) -> Result<()> {
        let (mut solver, mut position) = (solver(PROOF_TIME_LIMIT)?, before.after(self.moves[0]));
        while matches!(self.value, Value::Proved(_))
            && position.outcome().is_none()
            && solver.affordable_sweep(&position).is_some()
            && let Some(mv) = solver.solve(&position, false, stop, &|_| ())?.best_move
        {
            self.line.push(mv);
            position = position.after(mv);
        }
        Ok(())
    }
}

fn solver(time: Duration) -> Result<Solver> {
    Solver::new(SolverConfig { time: Some(time), ..SolverConfig::on_threads(all_cores()) })
}

fn prove(position: &Position, all: &mut [Candidate], time: Duration, stop: &Stop) -> Result<()> {
    let is_open = |candidate: &Candidate| candidate.value.verdict().is_none();
    if !all.iter().any(is_open) {
        return Ok(());
    }
    for (mv, verdict) in solver(time)?.solve(position, true, stop, &|_| ())?.moves {
        let candidate = all.iter_mut().find(|one| is_open(one) && one.moves.contains(&mv));
        if let Some((candidate, verdict)) = candidate.zip(verdict) {
            // The line that was expected rests on an estimate, and may not keep this value.
            candidate.value = Value::Proved(verdict);
            candidate.line.truncate(1);
        }
    }
    Ok(())
}

/// The value of a choice among moves. A tie is not proved while another move might win.
fn best_of(values: impl Iterator<Item = Value> + Clone) -> Option<Value> {
    let is_open = values.clone().any(|value| value.verdict().is_none());
    values.max_by_key(|value| value.sort_key()).map(|best| match best {
        Value::Proved(Verdict::Tie) if is_open => Value::Estimate(0),
        best => best,
    })
}

fn rating(value: Value) -> Json {
    match value {
        Value::Estimate(points) => json!({ "share": expected_score(Score::new(points)) }),
        Value::WinIn(plies) => json!({ "verdict": "win", "plies": plies }),
        Value::LossIn(plies) => json!({ "verdict": "loss", "plies": plies }),
        Value::Proved(verdict) => json!({ "verdict": verdict.to_string() }),
    }
}

/// The candidates are in order, the best first.
fn to_json(position: &Position, candidates: &[Candidate]) -> Json {
    let moves = candidates.iter().flat_map(|one| one.moves.iter().map(|&mv| (mv, one.value)));
    let of_cell = |cell: Cell| {
        let values = moves.clone().filter(|(mv, _)| mv.cell == cell).map(|(_, value)| value);
        Some((cell.to_string(), rating(best_of(values)?)))
    };
    let line = |one: &Candidate| json!({ "rating": rating(one.value), "frames": frames::after_each(position, &one.line) });
    let of_moves = moves.clone().map(|(mv, value)| (mv.to_string(), rating(value)));
    let is_proved = candidates.iter().all(|one| one.value.verdict().is_some());
    json!({
        "memoryNote": memory_note().filter(|_| !is_proved),
        "rating": best_of(candidates.iter().map(|one| one.value)).map(rating),
        "ratings": Json::from_iter(Cell::all().filter_map(of_cell).chain(of_moves)),
        "lines": Json::from_iter(candidates.iter().take(LINES_SHOWN).map(line)),
    })
}
