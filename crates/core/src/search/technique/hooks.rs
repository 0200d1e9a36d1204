//! The points at which a technique can take part in a search. It implements those that it needs.
//!
//! `check` runs once for an engine, and `start` once for a search. This is when the others run:
//!
//! ```text
//! search(node, depth, window):
//!     if the game is over, or depth = 0 and not extends(node): return its score
//!     if bound(node) or open(node) answers it:                 learn(node), return
//!     for each cheaper search that probe(node) asks for:
//!         if it reaches beta:                                  learn(node), return
//!     moves = the favourites that open() chose, and then
//!         with a picker of its own: prepare_to_pick(node), and pick(node) for each
//!         or else: plan_list(node), and those in sequence() that admits(), by priority()
//!     for each move, until a cutoff or skips_the_rest(node):
//!         if postpones(move): put it last
//!         else if not refutes(move): search(child, depth - 1, -window)
//!     learn(node)
//! ```

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Settings;
use crate::game::Score;
use crate::heuristic::{Evaluate, Evaluator};
use crate::search::action::{Action, Window};
use crate::search::busy::BusyNodes;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::rules::{Rules, Unit};
use crate::search::settings::Style;
use crate::search::visit::{Depth, Ply, Visit};
use crate::simd::{Cpu, Node};
use crate::spec_text::SpecText;

pub(in crate::search) trait Technique: Clone {
    /// Whether a trace can account for every move: each node is a child of the one before, and
    /// a move that is left out has a reason.
    const CAN_BE_TRACED: bool = true;

    /// Given that it is on, refuses settings that cannot work with it, or adjusts such defaults.
    fn check(_settings: &mut Settings, _context: &ConfigContext) -> Result<()> {
        Ok(())
    }

    /// Its state for one search, given that it is on. `None` leaves it out after all.
    fn start(start: &Start) -> Option<Self>;

    /// Narrows or answers a node from what needs no work. An answer goes into `visit.best`, and
    /// the node counts as a leaf.
    #[inline(always)]
    fn bound(&mut self, _visit: &mut Visit) -> Option<Reason> {
        None
    }

    /// Sees a node before its moves. It may add favourites, change the depth, or answer the node
    /// in `visit.best` and count that on the meter.
    #[inline(always)]
    fn open(
        &mut self,
        _visit: &mut Visit,
        _context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        None
    }

    /// Asks for probes of a node that nothing has answered.
    #[inline(always)]
    fn probe(
        &mut self,
        _visit: &Visit,
        _context: &mut Context<impl Cpu, impl Evaluate>,
        _probes: &mut Vec<Probe>,
    ) {
    }

    /// Whether a node with no depth left is searched all the same. `open` must then give it some.
    #[inline(always)]
    fn extends(&self, _leaf: &Node, _ply: Ply, _rules: Rules<impl Cpu, impl Evaluate>) -> bool {
        false
    }

    /// Comes before the first `pick` of a node.
    #[inline(always)]
    fn prepare_to_pick(&mut self, _visit: &Visit, _context: &mut Context<impl Cpu, impl Evaluate>) {
    }

    /// Hands out the node's moves after the favourites, in place of a list, if it has set
    /// `visit.has_own_picker`. It raises `visit.floor` to what those that it leaves out may be worth.
    #[inline(always)]
    fn pick(
        &mut self,
        _visit: &mut Visit,
        _context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Action> {
        None
    }

    /// Whether a move from the list waits until the others have been searched.
    #[inline(always)]
    fn postpones(&self, _visit: &Visit, _action: Action, _cpu: impl Cpu) -> bool {
        false
    }

    /// Whether a move is left out, as searches below it show it to be no better than alpha. It raises
    /// `visit.floor` to what the move may be worth. The technique is part of the tree that runs those
    /// searches, so it is reached through `this`.
    #[inline(always)]
    fn refutes<'a, T: Searcher<'a>>(
        _tree: &mut T,
        _this: impl Fn(&mut T) -> &mut Self,
        _visit: &mut Visit,
        _action: Action,
    ) -> bool {
        false
    }

    /// The window that an observer is to see, if the technique bends the real one.
    fn shown_window(&self, _node: &Node, _ply: Ply, window: Window) -> Window {
        window
    }

    /// An order of all actions that takes the place of the natural one.
    fn sequence(&self) -> Option<Rc<[Action]>> {
        None
    }

    /// Whether the node's remaining moves are left out.
    #[inline(always)]
    fn skips_the_rest(&self, _visit: &Visit) -> bool {
        false
    }

    /// Says whether it filters or ranks the node's list of moves.
    #[inline(always)]
    fn plan_list(&mut self, _visit: &Visit, _listing: &mut Listing) {}

    /// Whether a child goes on a filtered list. The favourites are shown first.
    #[inline(always)]
    fn admits(&mut self, _child: &Node) -> bool {
        true
    }

    /// What it adds to a move's priority on a ranked list. The sum must stay within ±4,000,000.
    #[inline(always)]
    fn priority(
        &self,
        _ranking: Ranking,
        _action: Action,
        _child: &Node,
        _rules: Rules<impl Cpu, impl Evaluate>,
    ) -> i32 {
        0
    }

    /// Sees the result of a node that was not a leaf, unless the search was stopped.
    #[inline(always)]
    fn learn(&mut self, _visit: &Visit, _context: &mut Context<impl Cpu, impl Evaluate>) {}
}

/// The tree, for a technique that runs searches of its own.
pub(in crate::search) trait Searcher<'a> {
    type Cpu: Cpu;
    type Heuristic: Evaluate;

    fn context(&mut self) -> &mut Context<'a, Self::Cpu, Self::Heuristic>;

    /// Searches a node two moves below `visit`, in a window for the side to move in both.
    fn search_grandchild(
        &mut self,
        visit: &Visit,
        last: Action,
        node: &Node,
        depth: Depth,
        window: Window,
    ) -> Score;
}

/// The rest of an engine, which a technique may have to suit.
#[derive(Clone, Copy)]
pub(in crate::search) struct ConfigContext<'a> {
    /// The key of the technique that is being checked.
    pub key: &'static str,
    pub given: &'a SpecText,
    pub style: Style,
    pub unit: Unit,
    pub heuristic: &'a Evaluator,
}

impl ConfigContext<'_> {
    /// Whether the user wrote this key. A default may be adjusted, but the user's word may not.
    pub fn is_given(&self, key: &str) -> bool {
        self.given.get(key).is_some()
    }

    pub fn require_plies(&self) -> Result<()> {
        ensure!(self.unit == Unit::Ply, "{}=on needs unit=ply", self.key);
        Ok(())
    }

    pub fn require_pruning_in_plies(&self) -> Result<()> {
        let suits = self.unit == Unit::Ply && self.style != Style::Unpruned;
        ensure!(suits, "{}=on needs unit=ply and an algorithm that cuts off", self.key);
        Ok(())
    }

    /// For a switch that does nothing without a table.
    pub fn require_table(&self, settings: &Settings) -> Result<()> {
        let suits = settings.hash > 0 || !self.is_given(self.key);
        ensure!(suits, "{}=on needs a table: add hash=MiB", self.key);
        Ok(())
    }
}

/// In `check`, switches off techniques that cannot work beside this one, unless they were asked for.
macro_rules! rule_out {
    ($settings:ident, $context:ident: $($key:ident),+) => {$(
        let is_asked_for = $settings.$key && $context.is_given(stringify!($key));
        anyhow::ensure!(!is_asked_for, "{}=on cannot go with {}=", stringify!($key), $context.key);
        $settings.$key = false;
    )+};
}
pub(super) use rule_out;

/// A cheaper search that stands for a node's own, if it reaches beta.
#[derive(Clone, Copy)]
pub(in crate::search) struct Probe {
    /// The other side is to move in it.
    pub passes: bool,
    pub depth: Depth,
    /// Its name also counts the probes that succeed.
    pub shortcut: &'static Shortcut,
}

/// What a technique knows when a search begins.
pub(in crate::search) struct Start<'a> {
    pub settings: &'a Settings,
    pub root: &'a Node,
    /// Whether the algorithm has a window at all.
    pub prunes: bool,
    /// What the threads of this search are working on, if there are several.
    pub busy: Option<&'a Arc<BusyNodes>>,
}

impl Start<'_> {
    /// A leaf costs less to score than to rank or merge, unless that decides whether it is searched.
    pub fn least_listed_depth(&self) -> Depth {
        if self.settings.width > 0 { 1 } else { 2 }
    }
}

/// How a node's list of moves is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct Listing {
    pub is_filtered: bool,
    pub ranking: Ranking,
}

impl Listing {
    pub const NATURAL: Listing = Listing { is_filtered: false, ranking: Ranking::None };
}

/// What the priorities on a list are measured in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Ranking {
    None,
    Cutoffs,
    /// The heuristic's. Each move then counts as an ordering evaluation.
    Points,
    /// The picker shuffles the list.
    Chance,
}
