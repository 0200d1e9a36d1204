//! Whether a program sees a win at once: for either colour, on each line and by each twist.
//!
//! A win by a placement tests a line, in a position where no wrong twist could matter. A win by a
//! twist tests both, so a line is first tried again by itself before the twist is blamed.

use std::sync::LazyLock;

use anyhow::Result;
use pentago_core::game::lines::{LINE_CELLS, LINE_COUNT, LINES};
use pentago_core::game::{Block, Board, Color, Move, Position, Stones, Twist, Verdict};

use super::shrink::smallest;
use crate::commands::check::generator::{LARGE_PENALTY, fives_after_any_twist, generate};
use crate::commands::check::problem::Problem;
use crate::commands::check::result::{CheckResult, passed};
use crate::commands::check::scores::ScoreScale;
use crate::commands::check::tested_program::{DepthReading, TestedProgram, failed_quickly};
use crate::report::list;

/// A suspect line or twist gets this many more problems, and is blamed if this many go wrong.
const RETRIES: usize = 8;
const MISSES_TO_BLAME: usize = 3;

/// Each line with white and then with black to move.
static PLACEMENTS: LazyLock<Vec<Problem>> =
    LazyLock::new(|| (0..LINE_COUNT).flat_map(|line| by_placement(line, 3).take(2)).collect());

/// Each twist four times, and then each line by any twist.
static LAST_STONES: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let of_twists = Twist::ALL.into_iter().flat_map(|twist| by_twist(twist, 1).take(4));
    let of_line = |line: usize| {
        let flaws = move |position: &Position| {
            let full = position.board().mover | position.board().empty();
            let missing = |twist| (LINES[line] & !full.twisted(twist)).count();
            match Twist::ALL.into_iter().min_by_key(|&twist| missing(twist)) {
                Some(twist) if missing(twist) == 0 => flaws_as_twist_win(position, twist),
                nearest => LARGE_PENALTY * usize::from(nearest.map_or(5, missing)),
            }
        };
        generate(line, 1, flaws).nth(line % 2).map(|position| Problem::new(position, 1))
    };
    of_twists.chain((0..LINE_COUNT).filter_map(of_line)).collect()
});

/// Positions with one empty cell, in which one twist wins and the others tie.
pub(crate) fn last_stone_wins() -> impl Iterator<Item = &'static Problem> {
    LAST_STONES[..4 * Twist::ALL.len()].iter().step_by(5)
}

/// The only move that wins is the placement that completes `line`.
fn by_placement(line: usize, empty: u8) -> impl Iterator<Item = Problem> {
    let flaws = move |position: &Position| {
        let board @ Board { mover, opponent } = position.board();
        let missing = LINES[line] & !mover;
        match missing.count() - 1 + (missing & opponent).count() {
            0 => {
                let elsewhere = (board.empty() & !missing).cells().map(|cell| mover.with(cell));
                let stray = elsewhere.chain([opponent]).map(|stones| stray_fives(stones, None));
                stray.sum::<usize>() + usize::from((mover | missing).fives() != LINES[line])
            }
            wrong => LARGE_PENALTY * usize::from(wrong),
        }
    };
    only_wins(generate(line, empty, flaws))
}

/// The only move that wins has this twist.
fn by_twist(twist: Twist, empty: u8) -> impl Iterator<Item = Problem> {
    only_wins(generate(twist.index(), empty, move |position| flaws_as_twist_win(position, twist)))
}

fn only_wins(positions: impl Iterator<Item = Position>) -> impl Iterator<Item = Problem> {
    let problems = positions.map(|position| Problem::new(position, 1));
    let mut next = Color::White;
    problems.filter(move |problem| {
        let fits = problem.position.side_to_move() == next && problem.right.len() == 1;
        next = if fits { !next } else { next };
        fits
    })
}

fn flaws_as_twist_win(position: &Position, twist: Twist) -> usize {
    let board = position.board();
    let (mut wins, mut flaws) = (0, stray_fives(board.opponent, None));
    for placed in board.empty().cells().map(|cell| board.mover.with(cell)) {
        let five = placed.twisted(twist).fives();
        wins += usize::from(five != Stones::NONE);
        flaws += usize::from(five.count() > 5 || placed.twisted(twist.inverse()).has_five());
        flaws += stray_fives(placed, Some(twist.block()));
    }
    flaws + wins.abs_diff(1)
}

fn stray_fives(stones: Stones, apart_from: Option<Block>) -> usize {
    let blocks = Block::ALL.into_iter().filter(|&block| Some(block) != apart_from);
    blocks.map(|block| fives_after_any_twist(stones, block)).sum()
}

/// Puts the first questions, and learns from them what depth to ask for and how to read scores.
pub(crate) fn answers(tested: &mut TestedProgram) -> Result<CheckResult> {
    let basics = Vec::from_iter(last_stone_wins().cloned());
    let mut solves_basics = |reading| {
        tested.reading = reading;
        match tested.first_unsolved(&basics) {
            Err(error) if failed_quickly(&error) => Ok(false),
            unsolved => unsolved.map(|problem| problem.is_none()),
        }
    };
    // The program may read depth 1 as half a move, or as none. A later check judges that.
    if !solves_basics(DepthReading::Plies)? && !solves_basics(DepthReading::Short(1))? {
        tested.reading = DepthReading::Plies;
    }
    let mut scores = Vec::new();
    for problem in PLACEMENTS.iter() {
        let reply = tested.ask(&problem.position, 1)?;
        let value = reply.value.filter(|_| problem.accepts(reply.mv));
        scores.extend(value.map(|value| (problem.position.side_to_move(), value)));
    }
    tested.scale = ScoreScale::learn(&scores);
    tested.observations.conventions.extend(tested.scale.map(ScoreScale::describe));
    passed("starts, and plays legal moves")
}

pub(crate) fn sides(tested: &mut TestedProgram) -> Result<CheckResult> {
    let missed = missed(tested, PLACEMENTS.iter().cloned(), usize::MAX)?;
    let side = |problem: &Problem| problem.position.side_to_move();
    match missed.first() {
        Some(first) if missed.len() >= 10 && missed.iter().all(|p| side(p) == side(first)) => {
            let (bad, good) = (side(first).name(), (!side(first)).name());
            smallest(tested, first)?.fails(format!(
                "It finds wins as {good}, but not as {bad}. It may always play or score for \
                 {good}: the letter after the position says who is to move."
            ))
        }
        _ => passed("plays as well with either colour"),
    }
}

pub(crate) fn lines(tested: &mut TestedProgram) -> Result<CheckResult> {
    let all = PLACEMENTS.iter().chain(LAST_STONES.iter());
    let suspects = missed(tested, all.cloned(), usize::MAX)?;
    let (mut unknown, mut example) = (Vec::new(), None);
    for line in (0..LINE_COUNT).filter(|&line| suspects.iter().any(|p| five_of(p) == LINES[line])) {
        let missed = missed(tested, by_placement(line, 4).take(RETRIES), MISSES_TO_BLAME)?;
        if missed.len() == MISSES_TO_BLAME {
            unknown.push(line_name(line));
            example = example.or(missed.into_iter().next());
        }
    }
    let explanation = match unknown.len() {
        0 => "It passes over a win by a placement, though it knows that line in other positions. \
              A move may be missing from its list, or not be undone after it was tried."
            .to_owned(),
        count if count > 3 * LINE_COUNT / 4 => {
            "It does not take a win, on nearly any line. It may not look for five in a row, score \
             it for the wrong side, or choose its move by chance."
                .to_owned()
        }
        count => format!(
            "It does not see five in a row on {count} of the 32 lines: {}. Each row and column \
             holds two lines, each long diagonal two, and each of the four diagonals beside them one.",
            list(&unknown)
        ),
    };
    match example.or(suspects.into_iter().find(|problem| problem.best.twist.is_none())) {
        Some(problem) => smallest(tested, &problem)?.fails(explanation),
        None => passed("sees five in a row on each of the 32 lines"),
    }
}

pub(crate) fn twists(tested: &mut TestedProgram) -> Result<CheckResult> {
    let suspects = missed(tested, LAST_STONES.iter().cloned(), usize::MAX)?;
    let (mut wrong, mut evidence) = (Vec::new(), Vec::new());
    let is_suspect = |&twist: &Twist| suspects.iter().any(|p| p.best.twist == Some(twist));
    for twist in Twist::ALL.into_iter().filter(is_suspect) {
        let missed = missed(tested, by_twist(twist, 4).take(RETRIES), MISSES_TO_BLAME)?;
        if missed.len() == MISSES_TO_BLAME {
            wrong.push(twist.to_string());
            evidence.extend(missed);
        }
    }
    let mut is_reversed = true;
    for Problem { position, best, .. } in &evidence {
        let reversed = Move { twist: best.twist.map(Twist::inverse), ..*best };
        is_reversed &= tested.ask(position, 1)?.mv == reversed;
    }
    let wrong = if wrong.len() == 8 { "any twist".to_owned() } else { wrong.join(", ") };
    let cause = match is_reversed {
        true => "It has left and right the wrong way round.",
        false => {
            "It may not try such twists, or move the stones wrongly, or look for five only before the twist."
        }
    };
    let Some(problem) = evidence.first() else {
        return passed("turns each block both ways");
    };
    smallest(tested, problem)?.fails(format!(
        "It misses wins by {wrong}. {cause} R is clockwise: it takes cell 1 of the block to cell \
         3, and 2 to 6. L takes 1 to 7, and 2 to 4."
    ))
}

/// The lines and the twists have passed, so a win that is still missed is due to the full board.
pub(crate) fn last_stone(tested: &mut TestedProgram) -> Result<CheckResult> {
    let Some(problem) = missed(tested, LAST_STONES.iter().cloned(), 1)?.pop() else {
        return passed("wins with the stone that fills the board");
    };
    tested.counterexample(&problem)?.fails(
        "It misses a win when its stone fills the board, though not earlier in the game. Look for \
         five before calling a full board a tie, and score a full board without five as a tie.",
    )
}

/// Up to `most` problems in which the program does not take the win, or takes it without knowing.
fn missed(
    tested: &mut TestedProgram,
    problems: impl Iterator<Item = Problem>,
    most: usize,
) -> Result<Vec<Problem>> {
    let mut missed = Vec::new();
    for problem in problems {
        if !tested.solves(&problem)? || tested.claim(&problem)? == Some(Verdict::Tie) {
            missed.push(problem);
        }
        if missed.len() == most {
            break;
        }
    }
    Ok(missed)
}

fn five_of(problem: &Problem) -> Stones {
    problem.position.after(problem.best).stones(problem.position.side_to_move()).fives()
}

/// `the diagonal from 1/2 to 4/6`
fn line_name(line: usize) -> String {
    let [first, .., last] = LINE_CELLS[line];
    let kind = match (first.row() == last.row(), first.column() == last.column()) {
        (true, _) => "row",
        (_, true) => "column",
        _ => "diagonal",
    };
    format!("the {kind} from {first} to {last}")
}
