//! Refuting all eight twists of a placement at once, by a reply that turns the block back.
//!
//! Whichever block the mover twists, the opponent can place a stone and twist it back. All eight
//! moves then lead to one board: the two new stones, with the blocks as they were. If the mover gets no
//! more than alpha from that board, none of the eight is worth a search. Each such reply is a legal
//! move, so this is exact for any heuristic. And as the blocks stay still, the table meets far more
//! transpositions.

use super::hooks::{Searcher, Start, Technique};
use crate::game::{Cell, Score, Stones, Twist};
use crate::heuristic::Evaluate;
use crate::search::action::{Action, Window};
use crate::search::counters::MAX_DEPTH;
use crate::search::observer::{Reason, Shortcut};
use crate::search::rules::Rules;
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

const REFUTED: Shortcut = Shortcut {
    name: "undo_refuted",
    explanation: "Whichever block is twisted after this stone, the last reply can turn it back, so all eight moves are refuted without a search.",
};

#[derive(Clone)]
pub(super) struct Undo {
    replies: usize,
    /// By ply.
    nodes: Vec<Placements>,
}

/// What one node knows of its placements.
#[derive(Clone, Copy, Default)]
struct Placements {
    tested: Stones,
    refuted: Stones,
    /// The reply that refuted last, here or in an earlier node of this ply.
    killer: Option<Cell>,
}

impl Technique for Undo {
    fn start(start: &Start) -> Option<Undo> {
        let nodes = vec![Placements::default(); usize::from(MAX_DEPTH) + 1];
        start.prunes.then_some(Undo { replies: start.settings.undo_replies, nodes })
    }

    #[inline(always)]
    fn refutes<'a, T: Searcher<'a>>(
        tree: &mut T,
        this: impl Fn(&mut T) -> &mut Undo,
        visit: &mut Visit,
        action: Action,
    ) -> bool {
        let (Rules { cpu, unit, .. }, ply) = (tree.context().rules, usize::from(visit.ply));
        let has_room = usize::from(visit.node.stones) + 2 < Cell::COUNT;
        let Some(cell) = action.cell().filter(|_| has_room && visit.depth >= unit.depth_of(3))
        else {
            return false;
        };
        let known = &mut this(tree).nodes[ply];
        // The first move is searched as usual: it is the likeliest to cut off, and it sets alpha.
        if visit.children == 0 {
            (known.tested, known.refuted) = (Stones::NONE, Stones::NONE);
        } else if !known.tested.contains(cell) {
            known.tested = known.tested.with(cell);
            cpu.enter(
                #[inline(always)]
                || test(tree, &this, visit, cell),
            );
        }
        this(tree).nodes[ply].refuted.contains(cell)
    }
}

/// Tries the opponent's most promising cells on a placement, with no twist by either side.
#[inline(always)]
fn test<'a, T: Searcher<'a>>(
    tree: &mut T,
    this: &impl Fn(&mut T) -> &mut Undo,
    visit: &mut Visit,
    cell: Cell,
) {
    let (rules, ply) = (tree.context().rules, usize::from(visit.ply));
    let (cpu, alpha) = (rules.cpu, visit.window.alpha.max(visit.best.score));
    let placed = visit.node.placed(cpu, cell);
    // No reply comes after a move that ends the game.
    let mut bound = -Score::INFINITY;
    for twist in Twist::ALL {
        bound = bound.max(placed.twisted(cpu, twist).final_score(cpu).map_or(bound, |end| -end));
    }
    if bound > alpha || placed.mover_has_five(cpu) {
        return;
    }

    let (node, undo) = (placed.passed(), this(tree));
    let (most, killer) = (undo.replies, undo.nodes[ply].killer);
    let replies = best_replies(rules, &node, killer, most);
    let (depth, window) = (visit.depth - rules.unit.depth_of(1), Window::null(alpha));
    let context = tree.context();
    context.meter.ordered(node.board.empty().count().into());
    context.meter.tally("undo_try", 1);
    context.meter.visited(visit.ply + 1);
    context.meter.expanded(visit.ply + 1, 0);
    context.show_entry(Action::place(cell), node, depth, -window);
    for reply in replies {
        let undone = node.placed(cpu, reply).passed();
        let depth = depth - rules.unit.depth_of(1);
        let score = tree.search_grandchild(visit, Action::place(reply), &undone, depth, window);
        if tree.context().meter.is_stopped() {
            return tree.context().show_exit(node, -alpha, Reason::Stopped, &[]);
        }
        if score <= alpha {
            bound = bound.max(score);
            visit.floor = visit.floor.max(bound);
            let known = &mut this(tree).nodes[ply];
            (known.refuted, known.killer) = (known.refuted.with(cell), Some(reply));
            tree.context().meter.tally(REFUTED.name, 1);
            return tree.context().show_exit(node, -bound, Reason::Technique(&REFUTED), &[]);
        }
    }
    tree.context().show_exit(node, -alpha, Reason::NotRefuted, &[]);
}

/// The cells that the heuristic likes best for the mover, with the killer among the first two.
#[inline(always)]
fn best_replies(
    rules: Rules<impl Cpu, impl Evaluate>,
    node: &Node,
    killer: Option<Cell>,
    most: usize,
) -> Vec<Cell> {
    let Rules { cpu, heuristic, .. } = rules;
    if node.mover_has_four(cpu) {
        let wins = |&cell: &Cell| node.placed(cpu, cell).mover_has_five(cpu);
        return Vec::from_iter(node.board.empty().cells().find(wins));
    }
    let mut rated = Vec::with_capacity(Cell::COUNT);
    heuristic.rate_placements(
        cpu,
        node,
        #[inline(always)]
        |cell, score| rated.push((-score, cell)),
    );
    rated.sort_unstable();
    if let Some(place) = rated.iter().position(|&(_, cell)| Some(cell) == killer) {
        rated[place.min(1)..=place].rotate_right(1);
    }
    rated.into_iter().take(most).map(|(_, cell)| cell).collect()
}
