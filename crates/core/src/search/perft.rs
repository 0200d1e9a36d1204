//! Counting the leaves of the full tree, which checks a program's rules without any heuristic.

use super::visit::Depth;
use crate::game::{Move, Position, Twist};
use crate::limits::{Interrupted, Stop};
use crate::simd::{CodePath, Cpu, Node, with_cpu};

/// The leaves that plain minimax reaches: positions `depth` plies away, and games that end sooner.
pub fn perft(position: &Position, depth: Depth, stop: &Stop) -> Result<u64, Interrupted> {
    let leaves = with_cpu!(CodePath::chosen(), |cpu| {
        count(cpu, &Node::new(cpu, position.board()), depth, stop)
    });
    stop.check().map(|()| leaves)
}

/// The leaves below each move, for a depth of 1 or more.
pub fn divide(
    position: &Position,
    depth: Depth,
    stop: &Stop,
) -> Result<Vec<(Move, u64)>, Interrupted> {
    let below = |mv| Ok((mv, perft(&position.after(mv), depth - 1, stop)?));
    position.legal_moves().into_iter().map(below).collect()
}

#[inline(always)]
fn count(cpu: impl Cpu, node: &Node, depth: Depth, stop: &Stop) -> u64 {
    if depth == 0 || node.final_score(cpu).is_some() {
        return 1;
    }
    if depth == 1 && !node.mover_has_four(cpu) {
        return 8 * u64::from(node.board.empty().count());
    }
    cpu.enter(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for cell in node.board.empty().cells() {
                let placed = node.placed(cpu, cell);
                if placed.mover_has_five(cpu) || (depth > 2 && stop.is_requested()) {
                    leaves += 1;
                    continue;
                }
                for twist in Twist::ALL {
                    leaves += count(cpu, &placed.twisted(cpu, twist), depth - 1, stop);
                }
            }
            leaves
        },
    )
}
