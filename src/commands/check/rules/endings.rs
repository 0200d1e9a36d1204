//! Whether a program knows the ways in which a game ends, apart from a plain win.

use std::sync::LazyLock;

use anyhow::Result;
use pentago_core::game::lines::LINES;
use pentago_core::game::{Ending, Move, Position, Stones, Twist, Verdict};

use super::shrink::smallest;
use super::wins::last_stone_wins;
use crate::commands::check::generator::{LARGE_PENALTY, generate, generate_where};
use crate::commands::check::problem::{Problem, endings, forced_result};
use crate::commands::check::result::{CheckResult, passed};
use crate::commands::check::tested_program::TestedProgram;

const PROBLEMS_PER_SET: usize = 6;
/// How many of the eight twists are made to lose. More than this are very hard to find.
const LOSING_TWIST_COUNT: usize = 6;

/// The last stone, with most twists losing and the others tying.
static LOSING_TWISTS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let positions = generate(1, 1, |position| {
        let [losses, ties] = count(position, [Ending::LosingTwist, Ending::FullBoard]);
        losses.abs_diff(LOSING_TWIST_COUNT) + (8 - losses - ties)
    });
    problems(1, positions)
});

fn problems(plies: u8, positions: impl Iterator<Item = Position>) -> Vec<Problem> {
    positions.take(PROBLEMS_PER_SET).map(|position| Problem::new(position, plies)).collect()
}

/// The moves that end the game in each of these ways.
fn count<const N: usize>(position: &Position, kinds: [Ending; N]) -> [usize; N] {
    let endings = endings(position);
    kinds.map(|kind| endings.iter().filter(|&&ending| ending == Some(kind)).count())
}

/// The double fives that give one side more lines. A program that just adds up lines gets only
/// those wrong, and they are too rare to matter.
fn uneven_doubles(position: &Position) -> usize {
    let lines = |stones: Stones| LINES.iter().filter(|&&line| stones.contains_all(line)).count();
    let boards = position.legal_moves().into_iter().map(|mv| position.after(mv).board());
    let counts = boards.map(|board| (lines(board.mover), lines(board.opponent)));
    counts.filter(|&(a, b)| a > 0 && b > 0 && a != b).count()
}

/// Fails with the first problem in which the move is wrong, or the score of a tie is not a tie's.
fn judge(tested: &mut TestedProgram, problems: &[Problem], fault: &str) -> Result<()> {
    if let Some(problem) = tested.first_unsolved(problems)? {
        return smallest(tested, problem)?.fails(fault);
    }
    for problem in problems.iter().filter(|p| forced_result(&p.position, p.plies) == Verdict::Tie) {
        if tested.claim(problem)?.is_some_and(|claim| claim != Verdict::Tie) {
            return tested.counterexample(problem)?.fails(fault);
        }
    }
    Ok(())
}

pub(crate) fn own_twist(tested: &mut TestedProgram) -> Result<CheckResult> {
    let fault = "It twists the other side into five in a row. After a twist, look for five of both \
                 colours: the side that has them wins, whoever moved.";
    judge(tested, &LOSING_TWISTS, fault)?;
    passed("does not twist the other side into five")
}

pub(crate) fn double_five(tested: &mut TestedProgram) -> Result<CheckResult> {
    // Whether it keeps the first or the last of equal moves, it meets a wrong one there.
    let is_inside = |position: &Position, kind| {
        let endings = endings(position);
        let others =
            |part: &[Option<Ending>]| part.iter().any(|&ending| ending != Some(Ending::FullBoard));
        let at = endings.iter().position(|&ending| ending == Some(kind));
        at.is_some_and(|at| others(&endings[..at]) && others(&endings[at + 1..]))
    };
    let beside_a_win = generate(2, 1, |position| {
        let [wins, doubles, ties] =
            count(position, [Ending::Twist, Ending::DoubleFive, Ending::FullBoard]);
        let flaws = wins.abs_diff(1) + doubles.abs_diff(2) + (8 - wins - doubles - ties);
        flaws + uneven_doubles(position) + usize::from(!is_inside(position, Ending::Twist))
    });
    let among_losses = generate(3, 1, |position| {
        let [losses, doubles] = count(position, [Ending::LosingTwist, Ending::DoubleFive]);
        let flaws = 2 * (8 - losses - doubles) + doubles.abs_diff(1);
        flaws + uneven_doubles(position) + usize::from(!is_inside(position, Ending::DoubleFive))
    });
    let fault = "It does not score five for both sides as a tie. Look for both colours' fives \
                 before naming a winner, and do not return at the first that is found.";
    judge(tested, &[problems(1, beside_a_win), problems(1, among_losses)].concat(), fault)?;
    passed("takes five for both sides as a tie")
}

pub(crate) fn placement(tested: &mut TestedProgram) -> Result<CheckResult> {
    let spoiled_by_any_twist = generate(4, 4, |position| {
        let [placements, twists] = count(position, [Ending::Placement, Ending::Twist]);
        let keeps_the_win = |&mv: &Move| position.after(mv).ending(mv) == Some(Ending::Twist);
        let winning = position.legal_moves().into_iter().filter(|mv| mv.twist.is_none());
        let twisted = winning.flat_map(|mv| Twist::ALL.map(|twist| Move::new(mv.cell, twist)));
        let flaws = 8 * placements.abs_diff(1) + twists + twisted.filter(keeps_the_win).count();
        if flaws > 0 { 1 + flaws } else { uneven_doubles(position).min(1) }
    });
    let sharp =
        spoiled_by_any_twist.filter(|&position| Problem::new(position, 1).excess_answers() == 0);
    let problems = problems(1, sharp);
    for problem in &problems {
        if !tested.solves(problem)? || tested.claim(problem)?.is_some_and(|c| c != Verdict::Win) {
            return tested.counterexample(problem)?.fails(
                "It looks for five only after the twist. A placement that makes five wins there \
                 and then; here every twist would spoil it, or give the other side five too.",
            );
        }
    }
    passed("wins by a placement, before any twist")
}

pub(crate) fn full_board(tested: &mut TestedProgram) -> Result<CheckResult> {
    let last_stones = last_stone_wins().chain(LOSING_TWISTS.iter());
    let problems = Vec::from_iter(last_stones.map(|problem| Problem::new(problem.position, 2)));
    let fault = "It does not score a full board as a tie when there is depth left. A loop over no \
                 moves returns the score that it began with, so test for a full board before it.";
    judge(tested, &problems, fault)?;
    // Any one number may stand for a tie, and from either side, but it is always the same.
    let mut sizes = Vec::new();
    for problem in LOSING_TWISTS.iter() {
        let (value, side) =
            (tested.ask(&problem.position, 1)?.value, problem.position.side_to_move());
        let score = tested.scale.zip(value).map(|(scale, value)| scale.for_mover(side, value));
        sizes.extend(score.map(|score| (score.abs(), problem)));
    }
    sizes.sort_by_key(|&(size, _)| size);
    sizes.dedup_by_key(|&mut (size, _)| size);
    match sizes[..] {
        [_, _, .., (_, problem)] => tested.counterexample(problem)?.fails(
            "It scores a full board with its heuristic, so one tie seems better than another. A \
             full board without five is a tie, and worth 0.",
        ),
        _ => passed("takes a full board as a tie"),
    }
}

pub(crate) fn game_over(tested: &mut TestedProgram) -> Result<CheckResult> {
    // Nothing else makes five in two plies, so no other fault of a search can spoil the answer.
    let only_five = generate(5, 3, |position| {
        if count(position, [Ending::Placement]) != [1] {
            return LARGE_PENALTY;
        }
        let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
        let replies = children.flat_map(|child| endings(&child));
        match endings(position).into_iter().chain(replies).flatten().count() - 1 {
            0 => Problem::new(*position, 2).right.len() - 1,
            others => 1 + others,
        }
    });
    let fault = "It sees this win one ply ahead, but not when it searches deeper. Five in a row \
                 ends the game: test for it at every node, and not only when the depth runs out.";
    judge(tested, &problems(2, only_five), fault)?;
    passed("stops searching at five in a row")
}

/// Any legal move will do.
pub(crate) fn lost_position(tested: &mut TestedProgram) -> Result<CheckResult> {
    let at_once = generate(6, 1, |position| 8 - count(position, [Ending::LosingTwist])[0]);
    let to_the_reply = generate_where(6, 2, |position| forced_result(position, 2) == Verdict::Loss);
    for position in at_once.take(2) {
        tested.ask(&position, 1)?;
    }
    for position in to_the_reply.take(2) {
        tested.ask(&position, 2)?;
    }
    passed("still moves when every move loses")
}
