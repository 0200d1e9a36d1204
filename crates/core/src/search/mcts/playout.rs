//! Random games.

use crate::game::{Cell, Move, Twist, Verdict};
use crate::random::Random;
use crate::search::lookahead::{final_verdict, play};
use crate::simd::{Cpu, Node};

/// The node's moves, with eight twists for every empty cell.
#[inline(always)]
pub(super) fn move_count(node: &Node) -> usize {
    8 * usize::from(node.board.empty().count())
}

#[inline(always)]
pub(super) fn nth_move(node: &Node, index: usize) -> Move {
    let cell = node.board.empty().cells().nth(index / 8).unwrap_or(Cell::from_index(0));
    Move::new(cell, Twist::ALL[index % 8])
}

#[inline(always)]
pub(super) fn random_move(node: &Node, random: &mut Random) -> Move {
    nth_move(node, random.below(move_count(node)))
}

/// Plays to the end and adds the moves to `game`. The result is for the side to move there.
#[inline(always)]
pub(super) fn random_game(
    cpu: impl Cpu,
    mut node: Node,
    game: &mut Vec<Move>,
    random: &mut Random,
) -> Verdict {
    loop {
        if let Some(verdict) = final_verdict(cpu, &node) {
            return verdict;
        }
        let mv = random_move(&node, random);
        game.push(mv);
        node = play(cpu, &node, mv);
    }
}
