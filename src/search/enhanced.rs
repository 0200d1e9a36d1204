//! Minimax, alpha-beta and PVS with a table and the other techniques, each behind its switch.
//!
//! Nothing here changes a score: with every switch off, this walks the tree of the plain searches.

use std::ops::ControlFlow::{Break, Continue};

use super::action::{Action, Best, Window};
use super::config::{Algorithm, SearchConfig, Techniques};
use super::counters::Meter;
use super::ordering::Ordering;
use super::table::{TableEntry, TranspositionTable};
use super::tree::Tree;
use super::{batch, pvs};
use crate::game::{Score, Symmetry};
use crate::simd::{Cpu, Node};

/// Marks the key of a position between a placement and its twist.
const TWIST_PENDING: u64 = 1 << 60;
/// With more stones at the root, a search next to never meets two images of one position.
const MOST_STONES_FOR_SYMMETRY: u8 = 8;

pub(super) struct Enhanced<'a, T> {
    tree: T,
    algorithm: Algorithm,
    techniques: Techniques,
    table: Option<&'a TranspositionTable>,
    shares_images: bool,
    ordering: Ordering<'a>,
    /// The best root action of the depth before.
    root_hint: Action,
    pub meter: Meter,
}

impl<'a, T: Tree> Enhanced<'a, T> {
    pub fn new(
        tree: T,
        root: &Node,
        config: &SearchConfig,
        table: Option<&'a TranspositionTable>,
        ordering: Ordering<'a>,
        meter: Meter,
    ) -> Self {
        let SearchConfig { algorithm, techniques, .. } = *config;
        let shares_images = techniques.symmetry && root.stones <= MOST_STONES_FOR_SYMMETRY;
        Enhanced {
            tree,
            algorithm,
            techniques,
            table,
            shares_images,
            ordering,
            root_hint: Action::NONE,
            meter,
        }
    }

    /// Prepares to search one level deeper than the search that found `best`.
    pub fn deepen(&mut self, best: Best) {
        self.root_hint = own_part::<T>(best.action);
        self.ordering.deepen();
    }

    /// The score of `node`, with the bounds of [`super::alphabeta::alphabeta`].
    #[inline(always)]
    pub fn search(&mut self, node: &Node, depth: u8, mut window: Window) -> Best {
        if let Some(score) = self.tree.leaf_score(node, depth) {
            return Best::leaf(score);
        }
        let is_root = self.meter.is_root(depth);
        if self.algorithm == Algorithm::Minimax {
            window = Window::FULL;
        } else if self.techniques.win_bounds && !node.twist_pending {
            // Nothing beats a win on this very move.
            let soonest_win = Score::win_at(node.stones + 1);
            if window.alpha >= soonest_win {
                return Best::leaf(soonest_win);
            }
            window.beta = window.beta.min(soonest_win);
        }
        if self.techniques.batch && depth == 1 && !T::IN_STEPS && !is_root {
            if self.meter.runs_out() {
                return Best::NONE;
            }
            let best = batch::last_ply(
                self.tree,
                node,
                window.beta,
                self.ordering.first_killer(depth),
                &mut self.meter,
            );
            if best.score > window.alpha {
                self.ordering.reward(node, depth, best.action);
            }
            return best;
        }
        let tree = self.tree;
        tree.cpu().enter(
            #[inline(always)]
            || match self.table {
                _ if self.meter.runs_out() => Best::NONE,
                Some(table) if !is_root => self.through_table(table, node, depth, window),
                _ => self.expand(
                    node,
                    depth,
                    window,
                    if is_root { self.root_hint } else { Action::NONE },
                ),
            },
        )
    }

    #[inline(always)]
    fn through_table(
        &mut self,
        table: &TranspositionTable,
        node: &Node,
        depth: u8,
        window: Window,
    ) -> Best {
        let (key, symmetry) = if self.shares_images {
            node.board.canonical_key()
        } else {
            (node.board.key(), Symmetry::IDENTITY)
        };
        let key = if node.twist_pending { key | TWIST_PENDING } else { key };
        let mut hint = Action::NONE;
        if let Some(record) = self.meter.probe(table, key) {
            let action = record.best.action.mirrored(symmetry.inverse());
            // A deeper result would be better informed, but no longer minimax's at this depth.
            if record.depth == depth && record.settles(window) {
                self.meter.answered_by_table();
                return Best { action, ..record.best };
            }
            if self.techniques.table_move {
                hint = own_part::<T>(action);
            }
        }
        let best = self.expand(node, depth, window, hint);
        if !self.meter.is_stopped() {
            table.store(
                key,
                TableEntry::new(
                    Best { action: best.action.mirrored(symmetry), ..best },
                    depth,
                    window,
                ),
            );
        }
        best
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, depth: u8, mut window: Window, hint: Action) -> Best {
        let favourites = self.ordering.favourites(self.tree, node, depth, hint);
        let mut untried_favourites =
            favourites.into_iter().filter(|&action| action != Action::NONE);
        let mut list = None;
        let (mut best, mut children) = (Best::NONE, 0);
        while !window.is_closed() {
            // A favourite often cuts off, and then no list is needed.
            let action = match (untried_favourites.next(), &mut list) {
                (Some(action), _) => action,
                (None, None)
                    if depth == 1
                        && self.ordering.keeps_leaves_in_order()
                        && !self.meter.is_root(depth) =>
                {
                    children += score_leaves(self.tree, node, favourites, &mut window, &mut best);
                    break;
                }
                (None, None) => {
                    list = Some(self.ordering.list(
                        self.tree,
                        node,
                        depth,
                        favourites,
                        &mut self.meter,
                    ));
                    continue;
                }
                (None, Some(list)) => match list.next(depth) {
                    Some(action) => action,
                    None => break,
                },
            };
            children += 1;
            let candidate = self.try_action(node, depth, window, action, children == 1);
            if self.meter.is_stopped() {
                break;
            }
            best.consider(candidate);
            window.raise(best.score);
        }
        self.meter.expanded(depth, children);
        if window.is_closed() {
            self.meter.cut_off_after(children);
            self.ordering.reward(node, depth, own_part::<T>(best.action));
        }
        best
    }

    #[inline(always)]
    fn try_action(
        &mut self,
        node: &Node,
        depth: u8,
        window: Window,
        action: Action,
        is_first: bool,
    ) -> Best {
        let tree = self.tree;
        let child = action.apply(tree.cpu(), node);
        // A leaf's score is exact in any window.
        let scouts = self.algorithm == Algorithm::Pvs && !is_first && depth > 1;
        pvs::search_move(
            window,
            scouts,
            #[inline(always)]
            |window, is_repeat| {
                if is_repeat {
                    self.meter.revisited(depth - 1);
                }
                tree.back_up(
                    action,
                    &child,
                    self.search(&child, depth - 1, tree.hand_down(window, &child)),
                )
            },
        )
    }
}

/// Scores the children that are not `favourites` in the natural order, which needs no list, until
/// one cuts off. Returns how many it scored.
#[inline(always)]
fn score_leaves(
    tree: impl Tree,
    node: &Node,
    favourites: [Action; 3],
    window: &mut Window,
    best: &mut Best,
) -> usize {
    let mut skipped = 0;
    let seen = tree.for_each_child(
        node,
        #[inline(always)]
        |action, child| {
            if favourites.contains(&action) {
                skipped += 1;
                return Continue(());
            }
            best.consider(tree.back_up_leaf(action, child));
            window.raise(best.score);
            if window.is_closed() { Break(()) } else { Continue(()) }
        },
    );
    seen - skipped
}

/// In steps, a placement's result carries the twist after it, which is not part of the edge.
#[inline(always)]
fn own_part<T: Tree>(action: Action) -> Action {
    if T::IN_STEPS && action.cell().is_some() { action.with_twist_of(Action::NONE) } else { action }
}
