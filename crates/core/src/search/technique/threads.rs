//! Every thread searches the whole tree, and they share their results through the table.
//!
//! A thread that comes to a move which another is searching puts it off and takes the next. By the
//! time that it returns, the table mostly has the answer (the idea of ABDADA). The first move of a
//! node is never put off, as the others need its score.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::busy::BusyNodes;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::{Depth, Visit};
use crate::simd::Cpu;

/// A shallower node is done before sharing it would pay.
const LEAST_SHARED_DEPTH: Depth = 3;

#[derive(Clone)]
pub(super) struct Threads(Arc<BusyNodes>);

impl Technique for Threads {
    const CAN_BE_TRACED: bool = false;

    fn check(settings: &mut Settings, _: &ConfigContext) -> Result<()> {
        ensure!(settings.hash > 0, "threads= needs a table: add hash=MiB");
        Ok(())
    }

    fn start(start: &Start) -> Option<Threads> {
        start.busy.cloned().map(Threads)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.depth >= LEAST_SHARED_DEPTH {
            self.0.mark(visit.node, visit.depth);
        }
        None
    }

    #[inline(always)]
    fn postpones(&self, visit: &Visit, action: Action, cpu: impl Cpu) -> bool {
        visit.depth > LEAST_SHARED_DEPTH
            && visit.children > 0
            && self.0.is_marked(&action.apply(cpu, visit.node), visit.depth - 1)
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, _: &mut Context<impl Cpu, impl Evaluate>) {
        if visit.depth >= LEAST_SHARED_DEPTH {
            self.0.unmark(visit.node, visit.depth);
        }
    }
}
