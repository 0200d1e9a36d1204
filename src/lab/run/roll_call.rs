//! Starting every engine once before a run, to find all that cannot.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{note, run_in_order};
use crate::engine::{Engine, EngineSpec, Fault};
use crate::lab::report::list;
use crate::support::limits::Stop;

/// A program that could not start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Absence {
    pub name: String,
    pub reason: String,
}

/// Tries `jobs` engines at a time, and tells the user of each that fails.
pub(crate) fn roll_call(engines: &[EngineSpec], jobs: usize, stop: &Stop) -> Result<Vec<Absence>> {
    let try_to_start = |_: &mut (), spec: &EngineSpec, stop: &Stop| {
        let Err(error) = Engine::start(spec, stop) else { return Ok(None) };
        Ok(Some(Absence { name: spec.name().to_owned(), reason: error.downcast::<Fault>()?.0 }))
    };
    let mut absent = Vec::new();
    run_in_order(&mut vec![(); jobs], engines.iter(), stop, try_to_start, |absence| {
        absent
            .extend(absence.inspect(|Absence { name, reason }| note(&format!("{name}: {reason}"))));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(absent)
}

/// Fails if anyone is absent. `advice` ends the message.
pub(crate) fn require_all(absent: &[Absence], advice: &str) -> Result<()> {
    let names = Vec::from_iter(absent.iter().map(|absence| &absence.name));
    ensure!(names.is_empty(), "{} cannot start{advice}", list(&names));
    Ok(())
}
