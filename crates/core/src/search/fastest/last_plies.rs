//! The last two plies, where the kernels score all the cells of a board at once.
//!
//! Twisting first and then placing where the stone would have landed gives the same board. So a move
//! is a twist and a *landing* here, and each twist is made once for all its landings.

use super::threshold::ThresholdSearch;
use crate::game::{Board, Cell, Score, Stones, Twist};
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

/// The undoing replies that are tried on all placements at once.
const UNDOING_REPLIES: usize = 2;
const REMEMBERED_REPLIES: usize = 16;

/// Twists that give different boards: each is its board's score above three bits for its number.
pub(super) struct TwistQueue([i32; 8]);

impl TwistQueue {
    const TAKEN: i32 = i32::MIN;

    #[inline(always)]
    pub fn take(&mut self) -> Option<Twist> {
        let mut best = TwistQueue::TAKEN;
        for key in self.0 {
            best = best.max(key);
        }
        self.0[best as usize & 7] = TwistQueue::TAKEN;
        (best != TwistQueue::TAKEN).then_some(Twist::ALL[best as usize & 7])
    }
}

impl<C: Cpu> ThresholdSearch<'_, C> {
    #[inline(always)]
    pub fn twists_by_promise(&self, node: &Node) -> TwistQueue {
        let (mut keys, mut before) = ([TwistQueue::TAKEN; 8], Board::default());
        let mut has_idle_twist = false;
        for twist in Twist::ALL {
            let turned = node.turned(self.cpu, twist);
            // Only the two twists of a block, or two that change nothing, can give one board.
            let is_idle = turned.board == node.board;
            if (twist.index() == 0 || turned.board != before) && !(is_idle && has_idle_twist) {
                let score = self.lines.evaluate(self.cpu, &turned);
                keys[twist.index()] = score.points() << 3 | twist.index() as i32;
            }
            (before, has_idle_twist) = (turned.board, has_idle_twist | is_idle);
        }
        TwistQueue(keys)
    }

    /// The empty cells on which one more stone, that makes no five, reaches the target.
    #[inline(always)]
    fn landings_that_reach(&self, node: &Node, target: Score) -> Stones {
        self.lines.placements_above(self.cpu, node, target - 1)
    }

    #[inline(always)]
    pub fn last_ply(&mut self, node: &Node, target: Score) -> bool {
        let cpu = self.cpu;
        let may_win = target <= Score::win_at(node.stones + 1);
        let (mut is_reached, mut twists) = (may_win && node.mover_has_four(cpu), 0);
        while may_win && !is_reached && twists < Twist::ALL.len() {
            let index = (self.last_twist + twists) % Twist::ALL.len();
            let turned = node.turned(cpu, Twist::ALL[index]);
            is_reached = match turned.opponent_has_five(cpu) {
                true => turned.mover_has_four(cpu) && target <= Score::TIE,
                false => {
                    turned.mover_has_four(cpu)
                        || self.landings_that_reach(&turned, target) != Stones::NONE
                }
            };
            if is_reached {
                self.last_twist = index;
            }
            twists += 1;
        }
        self.count_leaves(node, twists);
        is_reached
    }

    #[inline(always)]
    fn count_leaves(&mut self, node: &Node, twists: usize) {
        let leaves = twists * (Cell::COUNT - usize::from(node.stones));
        self.meter.expanded(self.ply(node), leaves);
        self.meter.scored(leaves);
    }

    /// The score, twist and landing of the best move one ply deep, where the mover can make no five.
    #[inline(always)]
    pub fn best_last_move(&self, node: &Node) -> (Score, Twist, Cell) {
        let any_cell = self.lines.best_gain(self.cpu, node, node.board.empty()).1;
        let mut best =
            (-Score::win_at(node.stones + 1), Twist::ALL[0], Twist::ALL[0].carry(any_cell));
        for twist in Twist::ALL {
            let turned = node.turned(self.cpu, twist);
            let (gain, landing) = self.lines.best_gain(self.cpu, &turned, turned.board.empty());
            let score = self.lines.evaluate(self.cpu, &turned) + gain;
            if score > best.0 && !turned.opponent_has_five(self.cpu) {
                best = (score, twist, landing);
            }
        }
        best
    }

    /// Most moves fall to the same few replies, and a reply is tried on all landings at once.
    /// No move may end the game well enough.
    #[inline(always)]
    pub fn last_two_plies(&mut self, node: &Node, target: Score) -> bool {
        let (cpu, passed) = (self.cpu, node.passed());
        self.meter.expanded(self.ply(node), 0);
        let (mut cells, mut replies) = (node.board.empty(), node.board.empty());
        for _ in 0..UNDOING_REPLIES {
            let reply = self.lines.best_gain(cpu, &passed, replies).1;
            replies = replies.without(reply);
            let undone = passed.placed(cpu, reply).passed();
            cells = cells & self.landings_that_reach(&undone, target).with(reply);
            if cells == Stones::NONE {
                return false;
            }
        }

        let (mut known, mut count) = ([self.last_reply; REMEMBERED_REPLIES], 1);
        let mut twists = self.twists_by_promise(node);
        while let Some(twist) = twists.take() {
            let turned = node.turned(cpu, twist);
            let mut landings =
                if turned.opponent_has_five(cpu) { Stones::NONE } else { cells.twisted(twist) };
            for &reply in known[..count].iter().rev() {
                if landings == Stones::NONE {
                    break;
                }
                landings = landings & self.survivors(&turned, reply, target);
            }
            while landings != Stones::NONE && !self.meter.runs_out() {
                let landing = self.lines.best_gain(cpu, &turned, landings).1;
                landings = landings.without(landing);
                let child = turned.placed(cpu, landing).passed();
                self.meter.visited(self.ply(&child));
                self.count_leaves(&child, Twist::ALL.len());
                if self.answer_at_once(&child, -target + 1) == Some(true) {
                    continue;
                }
                let (score, twist, landing) = self.best_last_move(&child);
                if -score >= target {
                    return true;
                }
                self.last_reply = (twist, landing);
                landings = landings & self.survivors(&turned, self.last_reply, target);
                count = (count + 1).min(REMEMBERED_REPLIES);
                known[count - 1] = self.last_reply;
            }
        }
        false
    }

    /// The landings on a turned board that this reply does not keep below the target.
    #[inline(always)]
    fn survivors(&self, turned: &Node, (twist, landing): (Twist, Cell), target: Score) -> Stones {
        let (cpu, twice) = (self.cpu, turned.turned(self.cpu, twist));
        if !twice.board.empty().contains(landing) {
            return Stones::ALL;
        }
        let leaf = twice.passed().placed(cpu, landing).passed();
        let reaching = match (leaf.mover_has_four(cpu), leaf.opponent_has_five(cpu)) {
            (true, _) => Stones::ALL,
            (false, true) => Stones::NONE,
            (false, false) => self.landings_that_reach(&leaf, target),
        };
        // The reply cannot be played where the mover's stone has taken its cell.
        reaching.with(landing).twisted(twist.inverse())
    }
}
