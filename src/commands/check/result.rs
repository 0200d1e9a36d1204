//! What comes of a check.

use anyhow::Result;
use pentago_core::game::{Move, Position};

pub(crate) enum CheckResult {
    /// With what was seen to work.
    Passed(String),
    Failed(Box<Counterexample>),
    /// With the reason why it cannot be told.
    NotTested(String),
}

pub(super) fn passed(what: impl Into<String>) -> Result<CheckResult> {
    Ok(CheckResult::Passed(what.into()))
}

pub(super) fn not_tested(why: impl Into<String>) -> Result<CheckResult> {
    Ok(CheckResult::NotTested(why.into()))
}

/// A question to which the program's answer differs from ours. A check fails by returning one as
/// its error.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{got}")]
pub(crate) struct Counterexample {
    /// The position and the depth that the program was given, unless it did not even start.
    pub question: Option<(Position, u8)>,
    pub expected: String,
    pub got: String,
    pub explanation: String,
    /// The program's move and the right one, if that is where they differ.
    pub moves: Option<[Move; 2]>,
}

impl Counterexample {
    pub fn explained(self, explanation: impl Into<String>) -> Counterexample {
        Counterexample { explanation: explanation.into(), ..self }
    }

    pub fn fails<T>(self, explanation: impl Into<String>) -> Result<T> {
        Err(self.explained(explanation).into())
    }
}

/// What a program does in a way of its own, which is no fault.
#[derive(Default)]
pub(crate) struct Observations {
    pub conventions: Vec<String>,
    /// Our engine that gives the same counts.
    pub spec_text: Option<String>,
    /// The first node at which its counts part from those of the nearest of our engines.
    pub difference: Option<Counterexample>,
}

/// All that was found out about one program.
pub(super) struct CheckReport {
    pub name: String,
    pub checks: Vec<(&'static str, CheckResult)>,
    pub observations: Observations,
}

impl CheckReport {
    pub fn failure(&self) -> Option<(&'static str, &Counterexample)> {
        self.checks.iter().find_map(|(name, result)| match result {
            CheckResult::Failed(example) => Some((*name, &**example)),
            _ => None,
        })
    }

    pub fn not_tested(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.checks.iter().filter_map(|(name, result)| match result {
            CheckResult::NotTested(why) => Some((*name, why.as_str())),
            _ => None,
        })
    }
}
