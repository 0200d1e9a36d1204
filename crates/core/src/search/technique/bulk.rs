//! Refuting moves in bulk, two plies above the leaves.
//!
//! Most moves there fall to the same few replies. Fix a twist and a reply, and the boards that are left
//! differ only in where the mover's stone has landed. So make the twist and the reply first, and one
//! pass of the heuristic over the cells tells which placements still get above alpha. Only those are
//! searched, and each that is refuted after all brings a new reply to try on the rest.

use super::hooks::{Start, Technique};
use crate::game::{Cell, Score, Stones, Twist};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::rules::{Rules, Unit};
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

/// How many of the latest replies a node begins with.
const INHERITED_REPLIES: usize = 2;
const REMEMBERED_REPLIES: usize = 8;

#[derive(Clone)]
pub(super) struct Bulk {
    /// The replies that have refuted a move, in a ring, and how many there have been.
    replies: [Action; REMEMBERED_REPLIES],
    reply_count: usize,
    /// For the node being searched: the twists in hand, the last first.
    twists: Vec<OpenTwist>,
    left_out: u64,
}

/// A twist whose placements have not all been refuted or searched.
#[derive(Clone, Copy)]
struct OpenTwist {
    twist: Twist,
    /// The node with the twist made first, and the cells where a stone could still land well.
    turned: Node,
    landings: Stones,
    /// The replies before this one have been tried on it.
    next_reply: usize,
}

impl Technique for Bulk {
    fn start(start: &Start) -> Option<Bulk> {
        let replies = [Action::NONE; REMEMBERED_REPLIES];
        let twists = Vec::with_capacity(Twist::ALL.len());
        start.prunes.then_some(Bulk { replies, reply_count: 0, twists, left_out: 0 })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        let rules = context.rules;
        if visit.depth == 2
            && !visit.is_root()
            && rules.unit == Unit::Ply
            && rules.heuristic.has_fast_placements()
        {
            // A board that the two plies fill is scored as a tie, and a placement may have no twist.
            visit.has_own_picker = usize::from(visit.node.stones) + 2 < Cell::COUNT
                && !visit.node.mover_has_four(rules.cpu);
        }
        None
    }

    /// Puts the twists that give different boards in hand, the most promising last.
    #[inline(always)]
    fn prepare_to_pick(&mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>) {
        let rules = context.rules;
        let next_reply = self.reply_count.saturating_sub(INHERITED_REPLIES);
        let mut promises = [Score::TIE; 8];
        self.twists.clear();
        for twist in Twist::ALL {
            let turned = visit.node.turned(rules.cpu, twist);
            if self.twists.iter().all(|open| open.turned.board != turned.board) {
                promises[twist.index()] = match turned.mover_has_four(rules.cpu) {
                    true => Score::INFINITY,
                    false => rules.heuristic.evaluate(rules.cpu, &turned),
                };
                self.twists.push(OpenTwist {
                    twist,
                    turned,
                    landings: turned.board.empty(),
                    next_reply,
                });
            }
        }
        self.twists.sort_by_key(|open| promises[open.twist.index()]);
    }

    #[inline(always)]
    fn pick(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Action> {
        let (rules, alpha) = (context.rules, visit.window.alpha.max(visit.best.score));
        while let Some(open) = self.twists.last_mut() {
            // Where the move itself may end the game, no reply says anything.
            let may_end =
                open.turned.mover_has_four(rules.cpu) || open.turned.opponent_has_five(rules.cpu);
            let before = open.landings;
            for number in (open.next_reply..self.reply_count).rev().take(REMEMBERED_REPLIES) {
                if may_end || open.landings == Stones::NONE {
                    break;
                }
                let reply = self.replies[number % REMEMBERED_REPLIES];
                open.landings = open.landings & survivors(&open.turned, reply, alpha, rules);
            }
            open.next_reply = self.reply_count;
            if open.landings != before {
                visit.floor = alpha;
                self.left_out += u64::from(before.count() - open.landings.count());
            }
            let Some(first) = open.landings.cells().next() else {
                self.twists.pop();
                continue;
            };
            let best = if may_end {
                None
            } else {
                rules.heuristic.best_placement(rules.cpu, &open.turned, open.landings)
            };
            let landing = best.map_or(first, |(_, cell)| cell);
            open.landings = open.landings.without(landing);
            let action = Action::ply(open.twist.inverse().carry(landing), open.twist);
            if !visit.favourites.contains(action) {
                return Some(action);
            }
        }
        None
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>) {
        let latest = self.replies[self.reply_count.wrapping_sub(1) % REMEMBERED_REPLIES];
        if visit.depth == 1 && visit.has_good_move && visit.best.action != latest {
            self.replies[self.reply_count % REMEMBERED_REPLIES] = visit.best.action;
            self.reply_count += 1;
        } else if visit.is_root() {
            context.meter.tally("refuted_in_bulk", std::mem::take(&mut self.left_out));
        }
    }
}

/// The cells of a turned board on which the mover's stone is not held to `alpha` by this reply.
#[inline(always)]
fn survivors(
    turned: &Node,
    reply: Action,
    alpha: Score,
    rules: Rules<impl Cpu, impl Evaluate>,
) -> Stones {
    let Some(cell) = reply.cell().filter(|&cell| turned.board.empty().contains(cell)) else {
        return Stones::ALL;
    };
    let (cpu, takes_its_cell) = (rules.cpu, Stones::NONE.with(cell));
    let placed = turned.passed().placed(cpu, cell);
    let loses = alpha >= -Score::win_at(turned.stones + 2);
    if placed.mover_has_five(cpu) {
        return if loses { takes_its_cell } else { Stones::ALL };
    }
    let Some(twist) = reply.twist() else { return Stones::ALL };
    let leaf = placed.twisted(cpu, twist);
    if leaf.mover_has_four(cpu) {
        Stones::ALL
    } else if leaf.opponent_has_five(cpu) && loses {
        takes_its_cell
    } else {
        rules.heuristic.placements_above(cpu, &leaf, alpha).twisted(twist.inverse())
            | takes_its_cell
    }
}
