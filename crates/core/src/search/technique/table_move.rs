//! The move that was best when a position was last searched, at any depth, is most likely best again.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::Visit;
use crate::simd::Cpu;

#[derive(Clone)]
pub(super) struct TableMove;

impl Technique for TableMove {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_table(settings)
    }

    fn start(_: &Start) -> Option<TableMove> {
        Some(TableMove)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.remembered != Action::NONE {
            visit.favourites.put_first(visit.remembered);
        }
        None
    }
}
