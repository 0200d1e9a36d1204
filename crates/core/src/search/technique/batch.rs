//! The last ply in batches: all placements for one twist at a time.
//!
//! Twisting first and then placing where the stone would have landed gives the same board. So each
//! twist is made once, and the heuristic can score all the empty cells in a few vector instructions.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique, rule_out};
use crate::game::{Cell, Score, Twist};
use crate::heuristic::Evaluate;
use crate::search::action::{Action, Best};
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::rules::{Rules, Unit};
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct Batch;

impl Technique for Batch {
    fn start(_: &Start) -> Option<Batch> {
        Some(Batch)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.depth != 1 || visit.is_root() || context.rules.unit == Unit::Step {
            return None;
        }
        let favourite = visit.favourites.0[0];
        let win = winning_placement(context.rules.cpu, visit.node);
        (visit.best, visit.children) = match win {
            Some(win) => (win, 1),
            None => best_child(context.rules, visit.node, visit.window.beta, favourite),
        };
        visit.has_good_move = visit.best.score > visit.window.alpha;
        context.meter.expanded(visit.ply, visit.children);
        context.meter.scored(visit.children);
        let reason = if win.is_some() {
            Reason::Technique(&WINS_BY_PLACEMENT)
        } else if visit.is_cut_off() {
            context.meter.cut_off_after(visit.children);
            Reason::Cutoff
        } else {
            Reason::AllMovesSearched
        };
        if context.is_observed() {
            show(*visit, *visit.node, win.map_or(favourite, |win| win.action), reason, context);
        }
        Some(reason)
    }
}

/// The same after the table has been asked, which pays where the heuristic is costly.
#[derive(Clone)]
pub(super) struct HashedBatch;

impl Technique for HashedBatch {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        rule_out!(settings, context: batch);
        Ok(())
    }

    fn start(_: &Start) -> Option<HashedBatch> {
        Some(HashedBatch)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        let (mut copy, cpu) = (*visit, context.rules.cpu);
        let reason = cpu.enter(
            #[inline(always)]
            || Batch.open(&mut copy, context),
        );
        *visit = copy;
        reason
    }
}

const WINS_BY_PLACEMENT: Shortcut = Shortcut {
    name: "placement_wins",
    explanation: "A placement makes five, and no other move can do better.",
};

#[inline(always)]
fn winning_placement(cpu: impl Cpu, node: &Node) -> Option<Best> {
    if node.mover_has_four(cpu) {
        for cell in node.board.empty().cells() {
            if node.placed(cpu, cell).mover_has_five(cpu) {
                let score = Score::win_at(node.stones + 1);
                return Some(Best { score, action: Action::place(cell) });
            }
        }
    }
    None
}

/// The twists, beginning with the favourite's.
#[inline(always)]
fn nth_twist(favourite: Action, n: usize) -> Twist {
    Twist::ALL[(favourite.twist().map_or(0, Twist::index) + n) % Twist::ALL.len()]
}

/// The best child, or one that reaches `beta`, and how many were scored. The favourite is tried
/// alone first.
#[inline(always)]
fn best_child<H: Evaluate>(
    rules: Rules<impl Cpu, H>,
    node: &Node,
    beta: Score,
    favourite: Action,
) -> (Best, usize) {
    let (cpu, mut best, mut children) = (rules.cpu, Best::NONE, 0);
    if let (Some(cell), Some(twist)) = (favourite.cell(), favourite.twist())
        && node.board.empty().contains(cell)
    {
        let score = rules.score_of_child(&node.placed(cpu, cell).twisted(cpu, twist));
        (best, children) = (Best { score, action: favourite }, 1);
    }
    let mut scored = [None; 8];
    for n in 0..Twist::ALL.len() {
        if best.score >= beta {
            break;
        }
        children += Cell::COUNT - usize::from(node.stones);
        let twist = nth_twist(favourite, n);
        let turned = node.turned(cpu, twist);
        // Two twists that give one board have the same scores, so the second has nothing better.
        if !H::IS_CHEAP && scored.contains(&Some(turned.board)) {
            continue;
        }
        scored[n] = Some(turned.board);
        let (score, landing) = best_placement(rules, &turned);
        if score > best.score {
            best = Best { score, action: Action::ply(twist.inverse().carry(landing), twist) };
        }
    }
    (best, children)
}

#[inline(always)]
fn best_placement(rules: Rules<impl Cpu, impl Evaluate>, turned: &Node) -> (Score, Cell) {
    let cpu = rules.cpu;
    let may_end = turned.mover_has_four(cpu)
        || turned.opponent_has_five(cpu)
        || usize::from(turned.stones) + 1 == Cell::COUNT;
    if !may_end
        && let Some(best) = rules.heuristic.best_placement(cpu, turned, turned.board.empty())
    {
        return best;
    }
    let mut best = (Best::NONE.score, Cell::from_index(0));
    for cell in turned.board.empty().cells() {
        let score = rules.score_of_child(&turned.placed(cpu, cell).passed());
        if score > best.0 {
            best = (score, cell);
        }
    }
    best
}

/// Shows an observer the leaves that were scored, one by one.
#[cold]
#[inline(never)]
fn show(
    visit: Visit,
    node: Node,
    first: Action,
    reason: Reason,
    context: &mut Context<impl Cpu, impl Evaluate>,
) {
    let (rules, node) = (context.rules, &node);
    let batch =
        |n| node.board.empty().cells().map(move |cell| Action::ply(cell, nth_twist(first, n)));
    let alone = Some(first).filter(|&action| rules.allows(node, action));
    let moves = Vec::from_iter(alone.into_iter().chain((0..Twist::ALL.len()).flat_map(batch)));
    let (scored, rest) = moves.split_at(visit.children);
    for &action in scored {
        let leaf = action.apply(rules.cpu, node);
        let window = if leaf.twist_pending { visit.window } else { -visit.window };
        context.show_entry(action, leaf, 0, window);
        context.show_leaf(leaf, rules.leaf_score(&leaf, 0).unwrap_or(Score::TIE));
    }
    let is_spared = |action: &Action| reason == Reason::Cutoff && Some(*action) != alone;
    let skipped = Vec::from_iter(rest.iter().copied().filter(is_spared));
    context.show_exit(*node, visit.best.score, reason, &skipped);
}
