//! The transposition table: a position that is reached again by other moves is not searched again.

use super::hooks::{Start, Technique};
use crate::game::Symmetry;
use crate::heuristic::Evaluate;
use crate::search::action::Best;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::table::TableEntry;
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

/// Marks the key of a position between a placement and its twist.
const TWIST_PENDING: u64 = 1 << 60;

const REMEMBERED: Shortcut = Shortcut {
    name: "table",
    explanation: "This position was searched to this depth before, and the table's answer settles it.",
};

/// A node's key, given the image of its board that stands for it, if one does.
#[inline(always)]
pub(super) fn key_of(node: &Node, image: Option<(u64, Symmetry)>) -> (u64, Symmetry) {
    let (key, symmetry) = match image {
        Some(image) => image,
        None => (node.board.key(), Symmetry::IDENTITY),
    };
    (if node.twist_pending { key | TWIST_PENDING } else { key }, symmetry)
}

/// The table itself outlives the search, so it comes with the context.
#[derive(Clone)]
pub(super) struct Hash {
    takes_deeper: bool,
}

impl Technique for Hash {
    fn start(start: &Start) -> Option<Hash> {
        Some(Hash { takes_deeper: start.settings.deeper_hits })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        let table = context.table.filter(|_| !visit.is_root())?;
        let (key, symmetry) = key_of(visit.node, visit.image);
        visit.image = Some((key, symmetry));
        let entry = context.meter.probe(table, key)?;
        visit.remembered = entry.best.action.mirrored(symmetry.inverse());
        let suits = entry.depth == visit.depth || (self.takes_deeper && entry.depth > visit.depth);
        if !suits || !entry.settles(visit.window) {
            return None;
        }
        context.meter.answered_by_table();
        (visit.best, visit.image) = (Best { action: visit.remembered, ..entry.best }, None);
        Some(Reason::Technique(&REMEMBERED))
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>) {
        if let (Some((key, symmetry)), Some(table)) = (visit.image, context.table)
            && context.may_store
            && !visit.is_root()
        {
            let best = Best { action: visit.best.action.mirrored(symmetry), ..visit.best };
            table.store(key, TableEntry::new(best, visit.depth, visit.window));
        }
    }
}
