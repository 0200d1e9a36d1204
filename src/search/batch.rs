//! The last ply in batches: all placements for one twist at a time.
//!
//! Twisting first and then placing where the stone would have landed gives the same board. So each
//! twist is made once, and the heuristic can score all the empty cells in a few vector instructions.

use super::action::{Action, Best};
use super::counters::Meter;
use super::tree::Tree;
use crate::game::{Cell, Score, Twist};
use crate::heuristic::Evaluate;
use crate::simd::Node;

/// The best child of a node one ply above the leaves, or one that reaches `beta`. `killer` is tried
/// alone first, and then its twist.
#[inline(always)]
pub(super) fn last_ply(
    tree: impl Tree,
    node: &Node,
    beta: Score,
    killer: Action,
    meter: &mut Meter,
) -> Best {
    let cpu = tree.cpu();
    let (mut best, mut children) = (Best::NONE, 0);
    if node.mover_has_four(cpu) {
        for cell in node.board.empty().cells() {
            if node.placed(cpu, cell).mover_has_five(cpu) {
                meter.expanded(1, 1);
                return Best { score: Score::win_at(node.stones + 1), action: Action::place(cell) };
            }
        }
    }
    if let (Some(cell), Some(twist)) = (killer.cell(), killer.twist())
        && node.board.empty().contains(cell)
    {
        best = Best {
            score: score_of(tree, &node.placed(cpu, cell).twisted(cpu, twist)),
            action: killer,
        };
        children = 1;
    }
    let first = killer.twist().map_or(0, Twist::index);
    for step in 0..Twist::ALL.len() {
        if best.score >= beta {
            break;
        }
        let twist = Twist::ALL[(first + step) % Twist::ALL.len()];
        let (score, landing) = best_placement(tree, &node.turned(cpu, twist));
        if score > best.score {
            best = Best { score, action: Action::ply(twist.inverse().carry(landing), twist) };
        }
        children += Cell::COUNT - usize::from(node.stones);
    }
    meter.expanded(1, children);
    if best.score >= beta {
        meter.cut_off_after(children);
    }
    best
}

#[inline(always)]
fn best_placement(tree: impl Tree, turned: &Node) -> (Score, Cell) {
    let cpu = tree.cpu();
    let may_end = turned.mover_has_four(cpu)
        || turned.opponent_has_five(cpu)
        || usize::from(turned.stones) + 1 == Cell::COUNT;
    if !may_end && let Some(best) = tree.heuristic().best_placement(cpu, turned) {
        return best;
    }
    let mut best = (Best::NONE.score, Cell::from_index(0));
    for cell in turned.board.empty().cells() {
        let score = score_of(tree, &turned.placed(cpu, cell).passed());
        if score > best.0 {
            best = (score, cell);
        }
    }
    best
}

#[inline(always)]
fn score_of(tree: impl Tree, leaf: &Node) -> Score {
    -tree.leaf_score(leaf, 0).unwrap_or(Score::TIE)
}
