//! What comes of a check.

use crate::game::{Move, Position};

pub(super) enum Standing {
    /// With what was seen to work.
    Passed(String),
    Failed(Box<Counterexample>),
    /// With the reason why it cannot be told.
    NotTested(String),
}

impl Standing {
    pub fn passed(what: impl Into<String>) -> Standing {
        Standing::Passed(what.into())
    }

    pub fn not_tested(why: impl Into<String>) -> Standing {
        Standing::NotTested(why.into())
    }
}

/// A question to which the program's answer differs from ours.
#[derive(Clone, Debug, Default)]
pub(super) struct Counterexample {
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

    pub fn fails(self, explanation: impl Into<String>) -> Standing {
        Standing::Failed(Box::new(self.explained(explanation)))
    }
}

/// What a program does in a way of its own, which is no fault.
#[derive(Default)]
pub(super) struct Habits {
    pub conventions: Vec<String>,
    /// Our engine that gives the same counts.
    pub spelling: Option<String>,
    /// The first node at which its counts part from those of the nearest of our engines.
    pub difference: Option<Counterexample>,
}

/// All that was found out about one program.
pub(super) struct Examination {
    pub name: String,
    pub checks: Vec<(&'static str, Standing)>,
    pub habits: Habits,
}

impl Examination {
    pub fn failure(&self) -> Option<(&'static str, &Counterexample)> {
        self.checks.iter().find_map(|(name, standing)| match standing {
            Standing::Failed(example) => Some((*name, &**example)),
            _ => None,
        })
    }

    pub fn not_tested(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.checks.iter().filter_map(|(name, standing)| match standing {
            Standing::NotTested(why) => Some((*name, why.as_str())),
            _ => None,
        })
    }
}
