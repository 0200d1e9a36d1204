//! The points at which a technique can take part in a search. It implements those that it needs.

use std::rc::Rc;

use anyhow::Result;

use crate::heuristic::{Evaluate, Evaluator};
use crate::search::action::{Action, Window};
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::rules::Rules;
use crate::search::settings::Settings;
use crate::search::visit::{Depth, Ply, Visit};
use crate::simd::{Cpu, Node};

pub(in crate::search) trait Technique: Clone {
    /// Refuses settings that cannot work, or mends defaults that cannot.
    fn check(_settings: &mut Settings, _heuristic: &Evaluator) -> Result<()> {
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
    fn has_had_enough(&self, _visit: &Visit) -> bool {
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

/// What a technique knows when a search begins.
pub(in crate::search) struct Start<'a> {
    pub settings: &'a Settings,
    pub root: &'a Node,
    /// Whether the algorithm has a window at all.
    pub prunes: bool,
}

impl Start<'_> {
    /// A leaf costs less to score than to rank or merge, unless that decides whether it is searched.
    pub fn least_listed_depth(&self) -> Depth {
        if self.settings.is_on("width") { 1 } else { 2 }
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

/// Makes `TABLE` of the rows, and `Techniques`, which passes each hook on to those that are on.
macro_rules! techniques {
    ($(
        $key:ident: $Type:ty, $values:expr, $defaults:expr, $exactness:expr, $help:literal
        $(, with $constant:ident: $range:expr, $default:literal, $meaning:literal)*;
    )+) => {
        use $crate::heuristic::{Evaluate, Evaluator};
        use $crate::search::settings::{Parameter, Settings, TechniqueRow};
        use $crate::search::{action::Action, action::Window, context::Context, observer::Reason};
        use $crate::search::{rules::Rules, visit::Ply, visit::Visit};
        use $crate::simd::{Cpu, Node};

        pub(crate) static TABLE: &[TechniqueRow] = &[$(TechniqueRow {
            switch: Parameter {
                key: stringify!($key), values: $values, defaults: $defaults, help: $help,
            },
            exactness: $exactness,
            constants: &[$(Parameter {
                key: stringify!($constant), values: $range, defaults: [$default; 2], help: $meaning,
            }),*],
        }),+];

        #[derive(Clone)]
        pub(super) struct Techniques {
            $($key: Option<$Type>),+
        }

        impl Techniques {
            pub fn new(start: &Start) -> Techniques {
                Techniques {$(
                    $key: start.settings.is_on(stringify!($key)).then(|| <$Type>::start(start)).flatten()
                ),+}
            }
        }

        impl Technique for Techniques {
            fn check(settings: &mut Settings, heuristic: &Evaluator) -> anyhow::Result<()> {
                $(<$Type>::check(settings, heuristic)?;)+
                Ok(())
            }

            fn start(start: &Start) -> Option<Techniques> {
                Some(Techniques::new(start))
            }

            #[inline(always)]
            fn bound(&mut self, visit: &mut Visit) -> Option<Reason> {
                $(if let Some(on) = &mut self.$key && let Some(reason) = on.bound(visit) {
                    return Some(reason);
                })+
                None
            }

            #[inline(always)]
            fn open(
                &mut self, visit: &mut Visit, context: &mut Context<impl Cpu, impl Evaluate>,
            ) -> Option<Reason> {
                $(if let Some(on) = &mut self.$key && let Some(reason) = on.open(visit, context) {
                    return Some(reason);
                })+
                None
            }

            fn shown_window(&self, node: &Node, ply: Ply, mut window: Window) -> Window {
                $(if let Some(on) = &self.$key { window = on.shown_window(node, ply, window) })+
                window
            }

            fn sequence(&self) -> Option<std::rc::Rc<[Action]>> {
                None$(.or_else(|| self.$key.as_ref()?.sequence()))+
            }

            #[inline(always)]
            fn has_had_enough(&self, visit: &Visit) -> bool {
                $(if let Some(on) = &self.$key && on.has_had_enough(visit) { return true })+
                false
            }

            #[inline(always)]
            fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
                $(if let Some(on) = &mut self.$key { on.plan_list(visit, listing) })+
            }

            #[inline(always)]
            fn admits(&mut self, child: &Node) -> bool {
                $(if let Some(on) = &mut self.$key && !on.admits(child) { return false })+
                true
            }

            #[inline(always)]
            fn priority(
                &self, ranking: Ranking, action: Action, child: &Node,
                rules: Rules<impl Cpu, impl Evaluate>,
            ) -> i32 {
                let mut sum = 0;
                $(if let Some(on) = &self.$key { sum += on.priority(ranking, action, child, rules) })+
                sum
            }

            #[inline(always)]
            fn learn(
                &mut self, visit: &Visit,
                context: &mut Context<impl Cpu, impl Evaluate>,
            ) {
                $(if let Some(on) = &mut self.$key { on.learn(visit, context) })+
            }
        }
    };
}
pub(super) use techniques;
