//! Tactical playouts: random games between players who see one move ahead.
//!
//! A random player overlooks most wins in one, so its games say little about threats. These players
//! take every such win, and draw a move again if it would hand one over.

use super::playout::random_move;
use crate::game::{Move, Verdict};
use crate::random::Random;
use crate::search::lookahead::{obvious_verdict, play};
use crate::simd::{Cpu, Node};

/// Plays until the result is obvious and adds the moves to `game`. The result is for the side to
/// move there.
#[inline(always)]
pub(super) fn tactical_game(
    cpu: impl Cpu,
    mut node: Node,
    retries: u16,
    game: &mut Vec<Move>,
    random: &mut Random,
) -> Verdict {
    if let Some(verdict) = obvious_verdict(cpu, &node) {
        return verdict;
    }
    let mut retries_left = retries;
    loop {
        let mv = random_move(&node, random);
        let child = play(cpu, &node, mv);
        let for_opponent = obvious_verdict(cpu, &child);
        if for_opponent == Some(Verdict::Win) && retries_left > 0 {
            retries_left -= 1;
            continue;
        }
        game.push(mv);
        if let Some(verdict) = for_opponent {
            return verdict;
        }
        (node, retries_left) = (child, retries);
    }
}
