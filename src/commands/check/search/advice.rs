//! What makes a program play badly, though it breaks no rule and its search is right.

use anyhow::Result;
use pentago_coach::check::generator::LARGE_PENALTY;
use pentago_coach::check::problem::Problem;
use pentago_core::game::lines::LINES;
use pentago_core::game::{Board, Move, Position, Stones, Verdict};

use super::minimax::{Showing, showing};
use super::sets::quiet;
use crate::commands::check::result::{CheckResult, Counterexample, not_tested, passed};
use crate::commands::check::tested_program::{DepthReading, NO_POSITIONS, TestedProgram};

/// How many standard deviations from chance a heuristic's choices must lie.
const CLEARLY_WRONG: f64 = 3.2;
const CLEARLY_RIGHT: f64 = 2.5;

pub(crate) fn sooner_win(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model;
    if !matches!(showing(tested)?, Showing::Sees(3..)) || tested.unavoided_fault.is_some() {
        return not_tested("it was not seen to find wins in 3 plies");
    }
    if model.doubts.game_over || model.doubts.last_stone {
        return not_tested(NO_POSITIONS);
    }
    // One move wins at once, and others before and after it win later.
    let winners = |position: &Position, plies| {
        let wins = |&mv: &Move| model.results_of(position, mv, plies)[0] == Verdict::Win;
        Vec::from_iter(model.moves(position).into_iter().filter(wins))
    };
    let flaws = |position: &Position| match winners(position, 1)[..] {
        [only] => {
            let all = winners(position, 3);
            let at_an_end = all.first() == Some(&only) || all.last() == Some(&only);
            5_usize.saturating_sub(all.len()) + usize::from(at_an_end)
        }
        _ => LARGE_PENALTY,
    };
    let problems = tested.problems(("sooner wins", 0), &|generator| {
        let at_once = |problem: Problem| {
            let right = winners(&problem.position, 1);
            Problem { best: right[0], right, ..problem }
        };
        generator.problems(3, 3, flaws).take(6).map(at_once).collect()
    });
    match tested.first_unsolved(&problems)? {
        None if problems.is_empty() => not_tested(NO_POSITIONS),
        None => passed("takes the sooner of two wins"),
        Some(problem) => tested.counterexample(problem)?.advises(
            "It passes over a win at once for a later one, as it does if all wins have the same \
             score. It still wins. To end the game sooner, add the depth that is left to a win's \
             score.",
        ),
    }
}

/// Any sensible heuristic likes its own stones together in lines, above all in lines that the other
/// side has not entered. This is for the side that has just moved.
fn worth(after: &Position) -> i32 {
    let Board { mover, opponent } = after.board();
    let of_line = |line: Stones| {
        let [own, other] = [opponent, mover].map(|stones| i32::from((line & stones).count()));
        (own * own - other * other) * if own * other == 0 { 2 } else { 1 }
    };
    LINES.into_iter().map(of_line).sum()
}

/// Where the program's move stands among all, from -1 for the worst to 1 for the best.
fn rank(tested: &mut TestedProgram, problem: &Problem, plies: u8) -> Result<f64> {
    let chosen = worth(&problem.after(tested.ask(&problem.position, plies)?.mv));
    let signs = problem.right.iter().map(|&mv| (chosen - worth(&problem.after(mv))).signum());
    Ok(f64::from(signs.sum::<i32>()) / problem.right.len() as f64)
}

pub(crate) fn heuristic(tested: &mut TestedProgram) -> Result<CheckResult> {
    let reading = tested.reading;
    let depths = match reading {
        DepthReading::Ignored if !matches!(showing(tested)?, Showing::Sees(..=2)) => {
            return not_tested(
                "it chooses its own depth, and would take long over an open position",
            );
        }
        DepthReading::Ignored => 1..=1,
        DepthReading::Long => 2..=2,
        // Negamax with the wrong sign is often right at every other depth.
        _ => 1..=2,
    };
    let mut is_right = false;
    for plies in depths {
        let mut ranks = Vec::new();
        for problem in quiet(tested).iter() {
            ranks.push(rank(tested, problem, plies)?);
            // A rank that is chosen by chance has a variance of a third.
            let deviations = ranks.iter().sum::<f64>() / (ranks.len() as f64 / 3.0).sqrt();
            if deviations < -CLEARLY_WRONG {
                return Counterexample::default().advises(format!(
                    "Its heuristic seems to have the wrong sign at depth {}. In {} of {} quiet \
                     positions it chose from the worse half of the moves, those that scatter its \
                     own stones and line up the other side's. See whose side a leaf is scored for.",
                    reading.depth_for(plies),
                    ranks.iter().filter(|&&rank| rank < 0.0).count(),
                    ranks.len()
                ));
            } else if deviations > CLEARLY_RIGHT {
                is_right = true;
                break;
            }
        }
    }
    match is_right {
        true => passed("prefers moves that line up its own stones"),
        false => not_tested("its choices in quiet positions do not show which way it points"),
    }
}
