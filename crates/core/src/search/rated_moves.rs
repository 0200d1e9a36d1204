//! A node's moves in the heuristic's order, made a twist at a time and checked only when taken.

use super::action::Action;
use super::lookahead::MOST_MOVES;
use crate::game::{Board, Cell, Move, Score, Twist};
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

const TAKEN: i32 = i32::MIN;

#[derive(Clone)]
pub(super) struct RatedMoves {
    actions: [Action; MOST_MOVES],
    /// A score above nine bits for the place on the list, so that the larger number is the better move.
    keys: [i32; MOST_MOVES],
    length: usize,
}

/// A move as it comes off the list.
pub(super) struct RatedMove {
    pub action: Action,
    pub score: Score,
    pub child: Node,
    /// The other side can then win, and `score` says so.
    pub loses_at_once: bool,
}

impl RatedMoves {
    pub const EMPTY: RatedMoves =
        RatedMoves { actions: [Action::NONE; MOST_MOVES], keys: [TAKEN; MOST_MOVES], length: 0 };

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Lists the moves of a node whose mover cannot win at once. Of twists that give the same
    /// board, only the first is listed.
    #[inline(always)]
    pub fn fill(&mut self, cpu: impl Cpu, heuristic: impl Evaluate, node: &Node) {
        let (mut length, mut rated) = (0, [None; 8]);
        for twist in Twist::ALL {
            // Twisting first and placing where the stone would land gives the same children.
            let turned = node.turned(cpu, twist);
            if rated.contains(&Some(turned.board)) {
                continue;
            }
            rated[twist.index()] = Some(turned.board);
            let may_end =
                turned.opponent_has_five(cpu) || usize::from(node.stones) + 1 == Cell::COUNT;
            heuristic.rate_placements(
                cpu,
                &turned,
                #[inline(always)]
                |landing, mut score| {
                    if may_end
                        && let Some(end) = turned.placed(cpu, landing).passed().final_score(cpu)
                    {
                        score = -end;
                    }
                    let cell = twist.inverse().carry(landing);
                    self.actions[length] = Action::ply(cell, twist);
                    self.keys[length] = score.points() << 9 | length as i32;
                    length += 1;
                },
            );
        }
        self.length = length;
    }

    /// The best move that is left. `node` is the one that the list was filled from.
    #[inline(always)]
    pub fn take(&mut self, cpu: impl Cpu, node: &Node) -> Option<RatedMove> {
        let best = self.keys[..self.length].iter().fold(TAKEN, |best, &key| best.max(key));
        if best == TAKEN {
            return None;
        }
        let place = best as usize & 511;
        self.keys[place] = TAKEN;
        let action = self.actions[place];
        let child = action.apply(cpu, node);
        let loses_at_once = child.final_score(cpu).is_none() && child.wins_in_one(cpu);
        let score =
            if loses_at_once { -Score::win_at(child.stones + 1) } else { Score::new(best >> 9) };
        Some(RatedMove { action, score, child, loses_at_once })
    }
}

/// The best `most` moves of a board whose mover cannot win at once, with their scores one ply deep,
/// best first. Most repeats of a board are left out.
pub(crate) fn best_moves(
    cpu: impl Cpu,
    heuristic: impl Evaluate,
    board: Board,
    most: usize,
) -> Vec<(Move, Score)> {
    cpu.enter(
        #[inline(always)]
        || {
            let (node, mut moves) = (Node::new(cpu, board), RatedMoves::EMPTY);
            moves.fill(cpu, heuristic, &node);
            let (mut sound, mut losing, mut last_board) = (Vec::new(), Vec::new(), board);
            while sound.len() < most
                && let Some(RatedMove { action, score, child, loses_at_once }) =
                    moves.take(cpu, &node)
            {
                if std::mem::replace(&mut last_board, child.board) != child.board {
                    if loses_at_once { &mut losing } else { &mut sound }
                        .extend(action.to_move().map(|mv| (mv, score)));
                }
            }
            sound.extend(losing.into_iter().take(most - sound.len()));
            sound
        },
    )
}
