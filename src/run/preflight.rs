//! Starting every engine once before a run, to find all that cannot.

use anyhow::{Result, ensure};
use pentago_core::engine::{Engine, EngineSpec, Fault};
use pentago_core::limits::Stop;
use serde::{Deserialize, Serialize};

use super::{map_in_order, note};
use crate::report::list;

/// A program that could not start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StartFailure {
    pub name: String,
    pub reason: String,
}

/// Tries `jobs` engines at a time, and tells the user of each that fails.
pub(crate) fn preflight(
    engines: &[EngineSpec],
    jobs: usize,
    stop: &Stop,
) -> Result<Vec<StartFailure>> {
    let try_to_start = |spec: &EngineSpec, stop: &Stop| {
        let Err(error) = Engine::start(spec, stop) else { return Ok(None) };
        let Fault(reason) = error.downcast()?;
        let reason = reason.lines().next().unwrap_or_default().to_owned();
        Ok(Some(StartFailure { name: spec.name().to_owned(), reason }))
    };
    let mut left_out = Vec::new();
    map_in_order(jobs, engines.iter(), stop, try_to_start, |failure| {
        if let Some(failure) = failure {
            note(&format!("{}: {}", failure.name, failure.reason));
            left_out.push(failure);
        }
    })?;
    Ok(left_out)
}

/// Fails if any program could not start. `advice` ends the message.
pub(crate) fn require_all(left_out: &[StartFailure], advice: &str) -> Result<()> {
    let names = Vec::from_iter(left_out.iter().map(|failure| &failure.name));
    ensure!(names.is_empty(), "{} cannot start{advice}", list(&names));
    Ok(())
}
