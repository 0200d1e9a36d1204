//! The table may also answer from a deeper search. That is better informed, but it is no longer
//! minimax's value at the depth that was asked for. [`Hash`](super::hash::Hash) does the work.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};

#[derive(Clone)]
pub(super) struct DeeperHits;

impl Technique for DeeperHits {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_table(settings)
    }

    fn start(_: &Start) -> Option<DeeperHits> {
        None
    }
}
