//! The transposition table: a position that is reached again by other moves is not searched again.

use anyhow::{Result, ensure};

use super::hooks::{Start, Technique};
use crate::game::Symmetry;
use crate::heuristic::{Evaluate, Evaluator};
use crate::search::action::Best;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::settings::Settings;
use crate::search::table::TableEntry;
use crate::search::visit::Visit;
use crate::simd::Cpu;

/// Marks the key of a position between a placement and its twist.
const TWIST_PENDING: u64 = 1 << 60;

const REMEMBERED: Shortcut = Shortcut {
    name: "table",
    explanation: "This position was searched to this depth before, and the table's answer settles it.",
};

/// The table itself outlives the search, so it comes with the context.
#[derive(Clone)]
pub(super) struct Hash;

impl Technique for Hash {
    fn check(settings: &mut Settings, _: &Evaluator) -> Result<()> {
        let has_table = settings.is_on("hash");
        ensure!(has_table || !settings.is_given("replace"), "replace= needs a table: add hash=MiB");
        Ok(())
    }

    fn start(_: &Start) -> Option<Hash> {
        Some(Hash)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        let table = context.table.filter(|_| !visit.is_root())?;
        let (board, mark) =
            (visit.node.board, if visit.node.twist_pending { TWIST_PENDING } else { 0 });
        let (key, symmetry) = match visit.image {
            Some(image) => image,
            None => (board.key(), Symmetry::IDENTITY),
        };
        visit.image = Some((key | mark, symmetry));
        let entry = context.meter.probe(table, key | mark)?;
        visit.remembered = entry.best.action.mirrored(symmetry.inverse());
        // A deeper result would be better informed, but no longer minimax's at this depth.
        if entry.depth != visit.depth || !entry.settles(visit.window) {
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
