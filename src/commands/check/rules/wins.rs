//! Problems in which one move wins at once.
//!
//! A win by a placement tests a line, in a position where no wrong twist could matter. A win by a
//! twist tests both, so the lines are settled before a twist is blamed.

use anyhow::Result;
use pentago_coach::check::generator::{Generator, LARGE_PENALTY, Problems};
use pentago_coach::check::model::{Effect, Model};
use pentago_coach::check::problem::Problem;
use pentago_coach::check::turn::{Turn, fives_after_any_turn};
use pentago_core::game::lines::{LINE_COUNT, LINES};
use pentago_core::game::{Block, Board, Ending, Position, Stones, Twist, Verdict};

use crate::commands::check::tested_program::TestedProgram;

pub(super) const FIRST_ROUND: usize = 4;

/// Four on each line, with white and black to move in turn.
pub(super) fn placement_wins(tested: &TestedProgram) -> Vec<Problem> {
    (0..LINE_COUNT).flat_map(|line| by_placement(tested, line, 3, FIRST_ROUND).to_vec()).collect()
}

/// The only move that wins is the placement that completes `line`.
pub(super) fn by_placement(
    tested: &TestedProgram,
    line: usize,
    empty: u8,
    count: usize,
) -> Problems {
    let flaws = move |position: &Position| {
        let board @ Board { mover, opponent } = position.board();
        let missing = LINES[line] & !mover;
        match missing.count() - 1 + (missing & opponent).count() {
            0 => {
                let elsewhere = (board.empty() & !missing).cells().map(|cell| mover.with(cell));
                let stray = elsewhere.chain([opponent]).map(|stones| stray_fives(stones, None));
                // A program that does not see the line must find no other five on that cell.
                let placed = mover | missing;
                let images =
                    Twist::ALL.map(|twist| placed.twisted(twist)).into_iter().chain([placed]);
                let others = images.filter(|image| !LINES[line].contains_all(image.fives()));
                match stray.sum::<usize>() + others.count() {
                    0 => Problem::new(Model::default(), *position, 1).right.len().min(2) - 1,
                    flaws => flaws,
                }
            }
            wrong => LARGE_PENALTY * usize::from(wrong),
        }
    };
    let recipe = |generator: Generator| generator.problems(empty, 1, flaws).take(count).collect();
    tested.problems_in(Model::default(), ("placement wins", count * LINE_COUNT + line), &recipe)
}

/// Two wins by each twist that the program tries, with the stone that fills the board.
pub(super) fn last_stone_wins(tested: &TestedProgram) -> Vec<Problem> {
    Twist::ALL.map(|twist| by_twist(tested, tested.model, twist, 1, 2)).concat()
}

/// One win by each twist that the program tries, with as few empty cells as its faults allow.
pub(crate) fn twist_wins(tested: &TestedProgram) -> Vec<Problem> {
    let empty = 1 + u8::from(tested.model.doubts.last_stone);
    let wins = Twist::ALL.map(|twist| by_twist(tested, tested.model, twist, empty, 1));
    wins.concat()
}

/// The only move that wins in the model has this twist.
pub(super) fn by_twist(
    tested: &TestedProgram,
    model: Model,
    twist: Twist,
    empty: u8,
    count: usize,
) -> Problems {
    let Some(turn) = model.turn(twist) else { return Problems::default() };
    // The five must tell this turn from the right ones, and from the block's other twist.
    let right = Turn::quarter(twist.direction());
    let mut rivals = vec![right, right.inverse()];
    rivals.extend(
        [turn.inverse()]
            .into_iter()
            .chain(model.turn(twist.inverse()))
            .filter(|turn| ![right, right.inverse()].contains(turn)),
    );
    rivals.retain(|&rival| rival != turn);
    let flaws = |position: &Position| {
        let (board, block) = (position.board(), twist.block());
        let (mut wins, mut flaws) = (0, stray_fives(board.opponent, None));
        for placed in board.empty().cells().map(|cell| board.mover.with(cell)) {
            let five = turn.apply(placed, block).fives();
            let wins_too = |rival: &Turn| rival.apply(placed, block).fives() != Stones::NONE;
            wins += usize::from(five != Stones::NONE);
            flaws += usize::from(five.count() > 5 || rivals.iter().any(wins_too));
            flaws += stray_fives(placed, Some(block));
        }
        match flaws + wins.abs_diff(1) {
            0 => usize::from(!model.effects(position).contains(&Effect::Ends(Ending::Twist))),
            flaws => flaws,
        }
    };
    let recipe = |generator: Generator| generator.problems(empty, 1, flaws).take(count).collect();
    let number = (count * 8 + usize::from(empty)) * 8 + twist.index();
    tested.problems_in(model, ("twist wins", number), &recipe)
}

fn stray_fives(stones: Stones, apart_from: Option<Block>) -> usize {
    let blocks = Block::ALL.into_iter().filter(|&block| Some(block) != apart_from);
    blocks.map(|block| fives_after_any_turn(stones, block)).sum()
}

/// The problems in which the program does not take the win, or takes it without knowing.
pub(super) fn missed(tested: &mut TestedProgram, problems: &[Problem]) -> Result<Vec<Problem>> {
    let mut missed = Vec::new();
    for problem in problems {
        if !tested.solves(problem)? || tested.claim(problem)? == Some(Verdict::Tie) {
            missed.push(problem.clone());
        }
    }
    Ok(missed)
}
