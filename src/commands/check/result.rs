//! What comes of a check.

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;
use pentago_core::game::{Block, Cell, Position};

pub(crate) enum CheckResult {
    /// With what was seen to work.
    Passed(String),
    Failed(Box<Counterexample>),
    /// It breaks no rule and its search is right, but it could play better.
    Advice(Box<Counterexample>),
    /// It was looked for and not found, as pruning is not in plain minimax. That is no fault.
    NotShown(String),
    /// With the reason why it cannot be told.
    NotTested(String),
}

pub(super) fn passed(what: impl Into<String>) -> Result<CheckResult> {
    Ok(CheckResult::Passed(what.into()))
}

pub(super) fn not_shown(why: impl Into<String>) -> Result<CheckResult> {
    Ok(CheckResult::NotShown(why.into()))
}

pub(super) fn not_tested(why: impl Into<String>) -> Result<CheckResult> {
    Ok(CheckResult::NotTested(why.into()))
}

/// A question to which the program's answer differs from ours.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{got}")]
pub(crate) struct Counterexample {
    /// The position and the depth that the program was given, unless it did not even start.
    pub question: Option<(Position, u8)>,
    pub expected: String,
    pub got: String,
    pub explanation: String,
    /// What the position becomes by the moves that are compared.
    pub figures: Vec<Figure>,
    /// It crashed, stalled or gave no legal move.
    pub is_forfeit: bool,
    /// What it wrote to standard error before it crashed.
    pub errors: Vec<String>,
}

/// A board to draw.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub caption: String,
    pub position: Position,
    pub new_stone: Option<Cell>,
    pub turned: Option<Block>,
}

impl Figure {
    pub fn plain(caption: String, position: Position) -> Figure {
        Figure { caption, position, new_stone: None, turned: None }
    }
}

impl Counterexample {
    pub fn explained(self, explanation: impl Into<String>) -> Counterexample {
        let mut explanation = explanation.into();
        if !self.explanation.is_empty() {
            explanation = format!("{explanation} {}", self.explanation);
        }
        Counterexample { explanation, ..self }
    }

    /// Ends a check with a wrong answer, which an earlier fault of unknown cause could explain.
    pub fn fails<T>(self, explanation: impl Into<String>) -> Result<T> {
        Err(self.explained(explanation).into())
    }

    /// Ends a check with a fault that no other could explain.
    pub fn proves(self, explanation: impl Into<String>) -> Result<CheckResult> {
        Ok(CheckResult::Failed(Box::new(self.explained(explanation))))
    }

    pub fn advises(self, explanation: impl Into<String>) -> Result<CheckResult> {
        Ok(CheckResult::Advice(Box::new(self.explained(explanation))))
    }

    /// The position that was given, and then its figures.
    pub fn boards(&self) -> Vec<Figure> {
        let given = self.question.map(|(position, _)| {
            let caption = format!("{} to move", position.side_to_move().name());
            Figure::plain(caption, position)
        });
        given.into_iter().chain(self.figures.iter().cloned()).collect()
    }
}

/// What is learned about a program that is no fault.
#[derive(Default)]
pub(crate) struct Observations {
    pub conventions: Vec<String>,
    /// Our engine that gives the same counts.
    pub spec_text: Option<String>,
    /// The first node at which its counts part from those of the nearest of our engines.
    pub difference: Option<Counterexample>,
    /// It was shown to search to the depth that it is given.
    pub searches: bool,
    /// It was shown to leave out nodes that minimax visits.
    pub prunes: bool,
}

/// All that was found out about one program.
pub(super) struct CheckReport {
    pub name: String,
    pub checks: Vec<(&'static str, CheckResult)>,
    pub observations: Observations,
}

impl CheckReport {
    pub fn failures(&self) -> impl Iterator<Item = (&'static str, &Counterexample)> {
        self.checks.iter().filter_map(|(name, result)| match result {
            CheckResult::Failed(example) => Some((*name, &**example)),
            _ => None,
        })
    }

    /// Takes the name of a scratch folder out of the program's errors, as it means nothing later.
    pub fn forget_folder(&mut self, folder: &Path) {
        let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
        for (_, result) in &mut self.checks {
            if let CheckResult::Failed(example) = result {
                for line in example.errors.iter_mut().chain([&mut example.got]) {
                    *line = line.replace(&prefix, "");
                }
            }
        }
    }

    pub fn has_passed(&self) -> bool {
        self.failures().next().is_none()
    }

    pub fn advice(&self) -> impl Iterator<Item = (&'static str, &Counterexample)> {
        self.checks.iter().filter_map(|(name, result)| match result {
            CheckResult::Advice(example) => Some((*name, &**example)),
            _ => None,
        })
    }

    /// The checks that were neither passed nor failed, each with the reason.
    pub fn undecided(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.checks.iter().filter_map(|(name, result)| match result {
            CheckResult::NotShown(why) | CheckResult::NotTested(why) => Some((*name, why.as_str())),
            _ => None,
        })
    }
}
