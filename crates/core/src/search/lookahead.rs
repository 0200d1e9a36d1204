//! One move ahead: the rules as the searches that keep their tree in memory need them.

use crate::game::{Board, Move, Score, Twist, Verdict};
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

/// No position has more moves than this.
pub(super) const MOST_MOVES: usize = 288;

/// The node after a move. A placement that wins is not followed by its twist.
#[inline(always)]
pub fn play(cpu: impl Cpu, node: &Node, mv: Move) -> Node {
    let placed = node.placed(cpu, mv.cell);
    match mv.twist {
        Some(twist) if !placed.mover_has_five(cpu) => placed.twisted(cpu, twist),
        _ => placed.passed(),
    }
}

/// Visits the legal moves in the natural order, less the twists that repeat a board for one cell.
#[inline(always)]
pub(super) fn for_each_move(cpu: impl Cpu, node: &Node, mut visit: impl FnMut(Move, &Node)) {
    for cell in node.board.empty().cells() {
        let placed = node.placed(cpu, cell);
        if placed.mover_has_five(cpu) {
            visit(Move::placement(cell), &placed.passed());
            continue;
        }
        let (mut previous, mut has_stood_still) = (Board::default(), false);
        for twist in Twist::ALL {
            let turned = placed.turned(cpu, twist);
            let stands_still = turned.board == placed.board;
            if turned.board != previous && !(stands_still && has_stood_still) {
                visit(Move::new(cell, twist), &turned.passed());
            }
            (previous, has_stood_still) = (turned.board, has_stood_still || stands_still);
        }
    }
}

/// The mover's result, if the game is over.
#[inline(always)]
pub(super) fn final_verdict(cpu: impl Cpu, node: &Node) -> Option<Verdict> {
    node.final_score(cpu).map(|score| match score.points() {
        ..0 => Verdict::Loss,
        0 => Verdict::Tie,
        1.. => Verdict::Win,
    })
}

/// The mover's result, if the game is over or it can win at once.
#[inline(always)]
pub(super) fn obvious_verdict(cpu: impl Cpu, node: &Node) -> Option<Verdict> {
    match final_verdict(cpu, node) {
        None if node.wins_in_one(cpu) => Some(Verdict::Win),
        verdict => verdict,
    }
}

/// What a move is worth to the side that made it, by the heuristic alone.
#[inline(always)]
pub(super) fn rating(cpu: impl Cpu, heuristic: impl Evaluate, child: &Node) -> Score {
    match child.final_score(cpu) {
        Some(score) => -score,
        None => -heuristic.evaluate(cpu, child),
    }
}
