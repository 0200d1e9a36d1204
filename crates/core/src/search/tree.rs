//! What an algorithm sees of the game tree, and the two macros that keep the plumbing out of it.
//!
//! There are two trees. [`PlainTree`](super::plain::PlainTree) does nothing but count, and
//! [`EnhancedTree`](super::enhanced::EnhancedTree) adds the techniques and an observer.
//!
//! In steps, one side acts twice in a row: it places, and then it twists. An algorithm negates at
//! every level all the same, so a tree shows it each node that waits for its twist from the other
//! side: see [`as_algorithms_see`].

use std::ops::{ControlFlow, Deref, Neg};

use super::action::Window;
use super::counters::Meter;
use super::pv::PvTable;
pub(super) use super::visit::Depth;
use super::visit::Visit;
use crate::game::Score;
use crate::simd::Node;

pub(super) const INFINITY: Score = Score::INFINITY;

pub(super) trait Tree: Sized {
    const IS_PLAIN: bool;

    /// Comes first on every visit to a node.
    fn enter(&mut self, node: &Node, depth: Depth, window: Window);

    /// The node's score, if the game is over or no depth is left.
    fn leaf_score(&mut self, node: &Node, depth: Depth) -> Option<Score>;

    /// The score of any other node: by `search`, which loops over its children, unless the tree has
    /// the answer already.
    fn expand(
        &mut self,
        node: &Node,
        depth: Depth,
        window: Window,
        search: impl FnOnce(&mut Self, &mut Visit) -> Score,
    ) -> Score;

    /// Calls `body` on the children in turn, until it breaks or the search is stopped.
    fn for_each_child(
        &mut self,
        visit: &mut Visit,
        body: impl FnMut(&mut Self, &mut Child) -> ControlFlow<()>,
    );

    /// Once this is true, the scores that come back mean nothing.
    fn is_stopped(&self) -> bool;

    /// What it has recorded, for the driver.
    fn records(&mut self) -> (&mut Meter, &mut PvTable);
}

/// A node in its parent's loop.
pub(super) struct Child<'a> {
    node: &'a Node,
    is_first: bool,
    best_score: Option<Score>,
}

impl<'a> Child<'a> {
    #[inline(always)]
    pub fn new(node: &'a Node, parent: &Visit) -> Child<'a> {
        Child { node, is_first: parent.children == 0, best_score: None }
    }

    #[inline(always)]
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// Puts the move to this child on the parent's best line.
    #[inline(always)]
    pub fn mark_as_best(&mut self, score: Score) {
        self.best_score = Some(score);
    }

    #[inline(always)]
    pub fn score_if_best(&self) -> Option<Score> {
        self.best_score
    }
}

impl Deref for Child<'_> {
    type Target = Node;

    #[inline(always)]
    fn deref(&self) -> &Node {
        self.node
    }
}

/// Turns a score or a window for the node's mover into the one for the side that did not act last,
/// and back. The two differ only between a placement and its twist.
#[inline(always)]
pub(super) fn as_algorithms_see<T: Neg<Output = T>>(node: &Node, value: T) -> T {
    if node.twist_pending { -value } else { value }
}

/// Defines a recursive search, which must begin with its test for a leaf. It cuts the function in
/// two after that test:
///
/// ```text
/// tree.enter(node, depth, window);                  // counts the visit
/// if let Some(score) = tree.leaf_score(node, depth) { return score }
/// tree.expand(node, depth, window, |tree, node| { the rest })
/// ```
///
/// The tree need not run the rest: it may know the score already, or score all the children itself
/// where they are leaves. If it does run it, `node` is now the node's [`Visit`], and `depth`, `alpha`
/// and `beta` are as the techniques have left them.
///
/// Nearly all nodes are leaves, so the first part is inlined into the parent's loop, and only the
/// rest costs a call.
macro_rules! search {
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident(
            $tree:ident: $Tree:ty, $node:ident: $Node:ty, $depth:ident: $Depth:ty
            $(, mut $alpha:ident: $Alpha:ty, $beta:ident: $Beta:ty,)?
        ) -> $Score:ty {
            if let Some($score:ident) = $asked:ident.leaf_score($($argument:ident),+) $answer:block
            $($rest:tt)+
        }
    ) => {
        $(#[$attribute])*
        #[inline(always)]
        $visibility fn $name(
            $tree: $Tree, $node: $Node, $depth: $Depth $(, $alpha: $Alpha, $beta: $Beta)?
        ) -> $Score {
            use $crate::search::action::Window;
            let [.., window] = [Window::FULL $(, Window { alpha: $alpha, beta: $beta })?];
            $tree.enter($node, $depth, window);
            if let Some($score) = $asked.leaf_score($($argument),+) $answer
            $tree.expand($node, $depth, window, #[inline(always)] |$tree, $node| {
                let $depth = $node.depth;
                $(let Window { alpha: mut $alpha, beta: $beta } = $node.window;)?
                $($rest)+
            })
        }
    };
}
pub(super) use search;

/// `for child in node.children()`, as a callback, so that a tree can unroll the loop.
macro_rules! for_each_child {
    ($child:ident in $tree:ident, $node:ident => $body:block) => {
        $tree.for_each_child(
            $node,
            #[inline(always)]
            |$tree, $child| {
                #[allow(clippy::never_loop, reason = "the loop is there for the body's `break`")]
                for _once in [()] {
                    $body;
                    return std::ops::ControlFlow::Continue(());
                }
                std::ops::ControlFlow::Break(())
            },
        )
    };
}
pub(super) use for_each_child;
