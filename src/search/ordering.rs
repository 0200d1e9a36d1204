//! Which moves a node tries, and in what order.

use std::ops::ControlFlow::Continue;

use super::action::Action;
use super::config::{Order, Techniques};
use super::counters::{MAX_DEPTH, Meter};
use super::tree::Tree;
use crate::game::{Board, Cell};
use crate::simd::Node;
use crate::support::memory::bucket_of;
use crate::support::random::Random;

const MOST_CHILDREN: usize = 8 * Cell::COUNT;
/// A node that gets past this many moves will most likely try them all, so picking gives way to
/// one sort, or near the leaves to no order at all.
const PICKED_ONE_BY_ONE: usize = 6;
const HISTORY_LIMIT: i32 = 1 << 20;

/// Actions with their priorities. Of equal priorities the earlier in the list comes first.
pub(super) struct MoveList {
    actions: [Action; MOST_CHILDREN],
    /// The priority above nine bits that count down from the first action.
    keys: [i32; MOST_CHILDREN],
    length: usize,
    taken: usize,
    in_order: bool,
}

impl MoveList {
    #[inline(always)]
    fn push(&mut self, action: Action, priority: i32) {
        self.actions[self.length] = action;
        self.keys[self.length] = priority << 9 | (511 - self.length as i32);
        self.length += 1;
    }

    #[inline(always)]
    pub fn next(&mut self, depth: u8) -> Option<Action> {
        let rest = &mut self.keys[self.taken..self.length];
        let mut key = *rest.first()?;
        if !self.in_order && self.taken < PICKED_ONE_BY_ONE {
            let (first, best) = (key, rest.iter().fold(key, |best, &key| best.max(key)));
            rest.iter_mut().for_each(|key| *key = if *key == best { first } else { *key });
            key = best;
        } else if !self.in_order {
            self.in_order = true;
            if depth > 2 {
                rest.sort_unstable_by(|a, b| b.cmp(a));
                key = rest[0];
            }
        }
        self.taken += 1;
        Some(self.actions[511 - (key & 511) as usize])
    }
}

/// A set of keys that is emptied for each node by changing its stamp.
struct Seen {
    slots: [(u64, u64); 1024],
    stamp: u64,
}

impl Seen {
    /// Whether the key is new.
    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let mut index = bucket_of(key, self.slots.len());
        while self.slots[index].1 == self.stamp {
            if self.slots[index].0 == key {
                return false;
            }
            index = (index + 1) % self.slots.len();
        }
        self.slots[index] = (key, self.stamp);
        true
    }
}

/// What one search has learned about good moves.
pub(super) struct Ordering<'a> {
    techniques: Techniques,
    /// By remaining depth, the two actions that last caused a cutoff.
    killers: [[Action; 2]; MAX_DEPTH as usize + 1],
    /// By side and action, how much cutting off it has done.
    history: [[i32; Action::CODES]; 2],
    seen: Seen,
    random: Random,
    /// Boards that the root may not move to.
    excluded: &'a [Board],
}

impl<'a> Ordering<'a> {
    pub fn new(techniques: Techniques, random: Random, excluded: &'a [Board]) -> Self {
        Ordering {
            techniques,
            killers: [[Action::NONE; 2]; MAX_DEPTH as usize + 1],
            history: [[0; Action::CODES]; 2],
            seen: Seen { slots: [(0, 0); 1024], stamp: 0 },
            random,
            excluded,
        }
    }

    /// Keeps the killers at their distance from the root when the search goes one level deeper.
    pub fn deepen(&mut self) {
        self.killers.rotate_right(1);
    }

    #[inline(always)]
    pub fn first_killer(&self, depth: u8) -> Action {
        self.killers[usize::from(depth)][0]
    }

    /// Whether leaves, after the favourites, come in the natural order.
    #[inline(always)]
    pub fn keeps_leaves_in_order(&self) -> bool {
        self.techniques.order != Order::Random && !self.techniques.history
    }

    /// The actions to try before any list is made; those that do not apply are [`Action::NONE`].
    #[inline(always)]
    pub fn favourites(&self, tree: impl Tree, node: &Node, depth: u8, hint: Action) -> [Action; 3] {
        let [first, second] = self.killers[usize::from(depth)];
        let killer = |action: Action| {
            if action != hint && is_legal(tree, node, action) { action } else { Action::NONE }
        };
        [hint, killer(first), killer(second)]
    }

    #[inline(always)]
    pub fn reward(&mut self, node: &Node, depth: u8, action: Action) {
        let killers = &mut self.killers[usize::from(depth)];
        if self.techniques.killers && killers[0] != action {
            *killers = [action, killers[0]];
        }
        if self.techniques.history {
            let history = &mut self.history[usize::from(node.stones % 2)];
            history[usize::from(action.code())] += i32::from(depth) * i32::from(depth);
            if history[usize::from(action.code())] >= HISTORY_LIMIT {
                history.iter_mut().for_each(|count| *count /= 2);
            }
        }
    }

    /// The node's moves, apart from the `favourites` and from repeats.
    #[inline(always)]
    pub fn list(
        &mut self,
        tree: impl Tree,
        node: &Node,
        depth: u8,
        favourites: [Action; 3],
        meter: &mut Meter,
    ) -> MoveList {
        let Techniques { order, merge, symmetry, random_ties, history, .. } = self.techniques;
        let is_root = meter.is_root(depth);
        let by_symmetry = symmetry && depth > 1 && node.board.is_symmetric();
        let key = |child: &Node| {
            if by_symmetry { child.board.canonical_key().0 } else { child.board.key() }
        };
        // A repeat among leaves costs less to score than to find.
        let merges = (merge || by_symmetry) && depth > 1;
        let shuffles = order == Order::Random || (random_ties && is_root);
        // Ordering leaves by their scores would do all the work that it is meant to save.
        let by_score = order == Order::Heuristic && depth > 1 && !shuffles;
        let history = (history && !shuffles).then(|| &self.history[usize::from(node.stones % 2)]);

        self.seen.stamp += 1;
        for action in favourites {
            if merges && action != Action::NONE {
                self.seen.insert(key(&action.apply(tree.cpu(), node)));
            }
        }
        let in_order = !shuffles && !by_score && history.is_none();
        let mut list = MoveList {
            actions: [Action::NONE; MOST_CHILDREN],
            keys: [0; MOST_CHILDREN],
            length: 0,
            taken: 0,
            in_order,
        };
        tree.for_each_child(
            node,
            #[inline(always)]
            |action, child| {
                let is_excluded = is_root
                    && self.excluded.contains(&if child.twist_pending {
                        child.board.passed()
                    } else {
                        child.board
                    });
                if is_excluded
                    || favourites.contains(&action)
                    || (merges && !self.seen.insert(key(child)))
                {
                    return Continue(());
                }
                let cutoffs = history.map_or(0, |history| history[usize::from(action.code())]);
                let priority = if shuffles {
                    self.random.below(1 << 20) as i32
                } else if by_score {
                    tree.back_up_leaf(action, child).score.points() + history_bonus(cutoffs)
                } else {
                    cutoffs
                };
                list.push(action, priority);
                Continue(())
            },
        );
        if by_score {
            meter.ordered(list.length);
        }
        list
    }
}

/// History in points that can be added to a heuristic's: two for each doubling.
#[inline(always)]
fn history_bonus(cutoffs: i32) -> i32 {
    2 * (i32::BITS - cutoffs.leading_zeros()) as i32
}

/// Whether an action from another node of the same level is one of this node's.
#[inline(always)]
fn is_legal<T: Tree>(tree: T, node: &Node, action: Action) -> bool {
    let Some(cell) = action.cell() else { return node.twist_pending && action != Action::NONE };
    node.board.empty().contains(cell)
        && !node.twist_pending
        && action.twist().is_none()
            == (T::IN_STEPS || node.placed(tree.cpu(), cell).mover_has_five(tree.cpu()))
}
