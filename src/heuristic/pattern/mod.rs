//! Patterns that a weights file draws for itself.
//!
//! A [`drawing`] is laid on the board in every way that it fits. Each way is a [`placement`], and so
//! is each way that is one twist off. Searches add up their points through [`tables`].

mod drawing;
mod entry;
mod placement;
mod tables;

pub(super) use entry::PatternList;
pub(super) use placement::Placements;
pub(super) use tables::PatternTables;

use crate::game::Twist;
use drawing::{Region, Sketch};

/// One `[[pattern]]` of a weights file.
#[derive(Clone)]
pub(super) struct DrawnPattern {
    name: String,
    region: Region,
    sketch: Sketch,
    owners: Owners,
    /// At least one, in the order of [`Lie::ALL`].
    pub weights: Vec<(Lie, i32)>,
}

/// Whose matches count: the mover's for it, the opponent's against it, or both.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owners {
    Both,
    Mover,
    Opponent,
}

/// The boards on which matches are counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lie {
    AsItIs,
    /// The eight that are one twist away, all added up.
    Twisted,
}

impl Lie {
    const ALL: [Lie; 2] = [Lie::AsItIs, Lie::Twisted];

    fn key(self) -> &'static str {
        ["weight", "twist_weight"][self as usize]
    }
}

impl DrawnPattern {
    /// What one of its weights counts, for `--explain`.
    pub fn label(&self, lie: Lie) -> String {
        self.name.clone() + if lie == Lie::Twisted { " after a twist" } else { "" }
    }

    /// Placements whose points are the count that one of its weights multiplies.
    pub fn counter(&self, lie: Lie) -> Placements {
        let mut signed = Vec::new();
        for placement in self.sketch.placements(self.region) {
            signed.extend((self.owners != Owners::Opponent).then_some((placement, 1)));
            signed.extend((self.owners != Owners::Mover).then_some((placement.passed(), -1)));
        }
        match lie {
            Lie::AsItIs => signed.into_iter().collect(),
            Lie::Twisted => signed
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
        for &(lie, weight) in &pattern.weights {
            let counted = pattern.counter(lie).0.into_iter();
            weighted.extend(counted.map(|(placement, count)| (placement, count * weight)));
        }
    }
    PatternTables::new(weighted.into_iter().collect())
}
