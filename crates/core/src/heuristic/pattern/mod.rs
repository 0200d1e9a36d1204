//! Patterns that the user draws in a weights file.
//!
//! A [`drawing`] is laid on the board in every way that it fits. Each way is a [`placement`], and
//! so is each way that is one twist off. Searches add up their points through [`tables`].

mod drawing;
mod entry;
mod placement;
mod tables;

pub(super) use entry::PatternList;
pub(super) use placement::Placements;
pub(super) use tables::PatternTables;

use crate::game::Twist;
use drawing::{Drawing, Region};

/// One `[[pattern]]` of a weights file.
#[derive(Clone)]
pub(super) struct DrawnPattern {
    name: String,
    region: Region,
    drawing: Drawing,
    sides: Sides,
    /// At least one, in the order of [`MatchOn::ALL`].
    pub weights: Vec<(MatchOn, i32)>,
}

/// Whose matches count: the mover's for it, the opponent's against it, or both.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sides {
    Both,
    Mover,
    Opponent,
}

/// The boards on which matches are counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MatchOn {
    Board,
    /// The eight that are one twist away, all added up.
    TwistedBoards,
}

impl MatchOn {
    const ALL: [MatchOn; 2] = [MatchOn::Board, MatchOn::TwistedBoards];

    fn key(self) -> &'static str {
        ["weight", "twist_weight"][self as usize]
    }
}

impl DrawnPattern {
    /// What one of its weights counts, for `--explain`.
    pub fn label(&self, match_on: MatchOn) -> String {
        self.name.clone() + if match_on == MatchOn::TwistedBoards { " after a twist" } else { "" }
    }

    /// Placements whose points are the count that one of its weights multiplies.
    pub fn counter(&self, match_on: MatchOn) -> Placements {
        let mut signed = Vec::new();
        for placement in self.drawing.placements(self.region) {
            signed.extend((self.sides != Sides::Opponent).then_some((placement, 1)));
            signed.extend((self.sides != Sides::Mover).then_some((placement.passed(), -1)));
        }
        match match_on {
            MatchOn::Board => signed.into_iter().collect(),
            MatchOn::TwistedBoards => signed
                .into_iter()
                .flat_map(|(placement, sign)| {
                    Twist::ALL.map(|twist| (placement.before(twist), sign))
                })
                .collect(),
        }
    }
}

/// The tables that apply every weight of these patterns.
pub(super) fn compile(patterns: &[DrawnPattern]) -> PatternTables {
    let mut weighted = Vec::new();
    for pattern in patterns {
        for &(match_on, weight) in &pattern.weights {
            let counted = pattern.counter(match_on).0.into_iter();
            weighted.extend(counted.map(|(placement, count)| (placement, count * weight)));
        }
    }
    PatternTables::new(weighted.into_iter().collect())
}
