//! Taking stones off a position for as long as the program makes the same mistake in it.

use std::time::{Duration, Instant};

use anyhow::Result;
use pentago_coach::check::model::is_five;
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Board, Cell, Ending, Move, Position, Stones};

use crate::commands::check::result::Counterexample;
use crate::commands::check::tested_program::TestedProgram;

/// Each pair of stones that comes off slows down a program that searches to a depth of its own.
const TIME_LIMIT: Duration = Duration::from_secs(4);

/// The smallest position that shows the mistake which the program made in a problem of one ply.
pub(super) fn smallest(tested: &mut TestedProgram, problem: &Problem) -> Result<Counterexample> {
    let (mut problem, started) = (problem.clone(), Instant::now());
    let played = tested.ask(&problem.position, problem.plies)?.mv;
    let (model, answer, mistake) =
        (problem.model, effect(&problem, problem.best), ending(&problem, played));
    let has_same_answer =
        |smaller: &Problem| smaller.right.iter().all(|&mv| effect(smaller, mv) == answer);
    'smaller: while problem.plies == 1 && !problem.accepts(played) {
        let problems =
            without_a_pair(problem.position).map(|position| Problem::new(model, position, 1));
        for smaller in problems.filter(has_same_answer) {
            if started.elapsed() > TIME_LIMIT {
                break;
            }
            match tested.ask(&smaller.position, 1).map(|reply| reply.mv) {
                Ok(mv) if !smaller.accepts(mv) && ending(&smaller, mv) == mistake => {
                    problem = smaller;
                    continue 'smaller;
                }
                Err(error) if !error.is::<Counterexample>() => return Err(error),
                _ => {}
            }
        }
        break;
    }
    tested.counterexample(&problem)
}

/// With a stone of each colour gone, the same side is to move.
fn without_a_pair(position: Position) -> impl Iterator<Item = Position> {
    let Board { mover, opponent } = position.board();
    let without = |stones: Stones, cell: Cell| stones & !Stones::NONE.with(cell);
    mover.cells().flat_map(move |own| {
        opponent.cells().map(move |other| {
            let board = Board { mover: without(mover, own), opponent: without(opponent, other) };
            Position::new(board, position.side_to_move())
        })
    })
}

/// How a move ends the game by making five.
fn ending(problem: &Problem, mv: Move) -> Option<Ending> {
    problem.after(mv).ending(mv).filter(|&ending| is_five(ending))
}

/// The fives that a move makes, and the twist that makes them.
fn effect(problem: &Problem, mv: Move) -> impl PartialEq + use<> {
    let board = problem.after(mv).board();
    ending(problem, mv).map(|_| (board.mover.fives(), board.opponent.fives(), mv.twist))
}
