//! Heuristics that are a weighted sum of terms.

use std::collections::BTreeMap;

use super::cells::{self, CellWeights};
use super::lines::{ByteLines, WideLines};
use super::{Contribution, runs, twists};
use crate::game::{Cell, Score};
use crate::simd::{Cpu, Node, Portable};

/// The largest weight that the two-byte line kernel holds.
const WEIGHT_LIMIT: i64 = 30_000;

/// Something to count in a position, with a list of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Term {
    Lines,
    TwistLines,
    Threats,
    Runs,
    Tempo,
    Cells,
}

impl Term {
    pub const ALL: [Term; 6] =
        [Term::Lines, Term::TwistLines, Term::Threats, Term::Runs, Term::Tempo, Term::Cells];

    /// Its key in a weights file.
    pub fn key(self) -> &'static str {
        ["lines", "twist_lines", "threats", "runs", "tempo", "cells"][self as usize]
    }

    pub fn weight_count(self) -> usize {
        [4, 4, 2, 4, 1, Cell::COUNT][self as usize]
    }

    /// The most that these weights could add up to.
    fn reach(self, weights: &[i64]) -> i64 {
        let largest = weights.iter().map(|weight| weight.abs()).max().unwrap_or(0);
        match self {
            Term::Lines => 32 * largest,
            Term::TwistLines => 8 * 32 * largest,
            Term::Threats | Term::Tempo => largest,
            Term::Runs => 2 * largest,
            Term::Cells => weights.iter().map(|weight| weight.abs()).sum(),
        }
    }

    fn label(self, index: usize) -> String {
        match self {
            Term::Lines => format!("open lines of {}", index + 1),
            Term::TwistLines => format!("open lines of {} after a twist", index + 1),
            Term::Threats => ["can win at once", "is threatened"][index].to_owned(),
            Term::Runs => format!("longest run of {}", index + 1),
            Term::Tempo => "has the move".to_owned(),
            Term::Cells => format!("cell {}", Cell::on_grid(index / 6, index % 6)),
        }
    }
}

/// Weights that no position can add up to a win, and the tables that apply them.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    weights: BTreeMap<Term, Vec<i32>>,
    lines: Option<WideLines>,
    twist_lines: Option<WideLines>,
    threats: Option<[i32; 2]>,
    runs: Option<[i32; 4]>,
    tempo: i32,
    cells: Option<CellWeights>,
}

impl Terms {
    pub fn new(weights: BTreeMap<Term, Vec<i64>>) -> Result<Terms, String> {
        for (term, weights) in &weights {
            let (key, count) = (term.key(), term.weight_count());
            if weights.len() != count {
                return Err(format!("{key} takes {count} weights, not {}", weights.len()));
            }
            if let Some(weight) =
                weights.iter().find(|weight| weight.unsigned_abs() > WEIGHT_LIMIT as u64)
            {
                return Err(format!(
                    "{key} has the weight {weight}, which would overflow: the limit is ±{WEIGHT_LIMIT}"
                ));
            }
        }
        let reach: i64 = weights.iter().map(|(term, weights)| term.reach(weights)).sum();
        if reach > Score::HEURISTIC_LIMIT.into() {
            return Err(format!(
                "these weights could add up to {reach}, and a value beyond {} would be taken for a win: scale them down",
                Score::HEURISTIC_LIMIT
            ));
        }
        let narrow = |(term, weights): (Term, Vec<i64>)| {
            (term, weights.into_iter().map(|w| w as i32).collect())
        };
        Ok(Terms::compile(weights.into_iter().map(narrow).collect()))
    }

    pub(super) fn of_lines(weights: [i32; 4]) -> Terms {
        Terms::compile([(Term::Lines, weights.to_vec())].into())
    }

    fn compile(weights: BTreeMap<Term, Vec<i32>>) -> Terms {
        fn array<const N: usize>(weights: Option<&Vec<i32>>) -> Option<[i32; N]> {
            weights?.as_slice().try_into().ok()
        }
        Terms {
            lines: array(weights.get(&Term::Lines)).map(WideLines::new),
            twist_lines: array(weights.get(&Term::TwistLines)).map(WideLines::new),
            threats: array(weights.get(&Term::Threats)),
            runs: array(weights.get(&Term::Runs)),
            tempo: array(weights.get(&Term::Tempo)).map_or(0, |[tempo]| tempo),
            cells: weights.get(&Term::Cells).map(|weights| CellWeights::new(weights)),
            weights,
        }
    }

    pub fn weights(&self) -> &BTreeMap<Term, Vec<i32>> {
        &self.weights
    }

    pub(super) fn as_lines(&self) -> Option<ByteLines> {
        match self.weights.iter().collect::<Vec<_>>()[..] {
            [] => ByteLines::new([0; 4]),
            [(Term::Lines, weights)] => ByteLines::new(weights.as_slice().try_into().ok()?),
            _ => None,
        }
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.weights.get(&Term::Cells).is_none_or(|weights| cells::is_symmetric(weights))
    }

    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, node: &Node) -> Score {
        let mut total = self.tempo;
        if let Some(lines) = &self.lines {
            total += lines.weigh(cpu, node.counts);
        }
        if let Some(weights) = &self.twist_lines {
            total += twists::weigh_lines(weights, cpu, node);
        }
        if let Some(weights) = &self.threats {
            total += twists::weigh_threats(weights, cpu, node);
        }
        if let Some(weights) = &self.runs {
            total += runs::weigh(weights, node.board);
        }
        if let Some(cells) = &self.cells {
            total += cells.weigh(node.board);
        }
        Score::new(total)
    }

    /// The heuristic that is 1 in these weights of one term and nothing else. Its value is what
    /// those weights multiply.
    pub fn unit(term: Term, indices: &[usize]) -> Terms {
        let weights = (0..term.weight_count()).map(|index| i32::from(indices.contains(&index)));
        Terms::compile([(term, weights.collect())].into())
    }

    pub(super) fn explain(&self, node: &Node) -> Vec<Contribution> {
        let mut parts = Vec::new();
        for (&term, weights) in &self.weights {
            for (index, &weight) in weights.iter().enumerate() {
                let count = Terms::unit(term, &[index]).evaluate(Portable, node).points();
                if count != 0 || term != Term::Cells {
                    let count_and_weight = Some((count, weight));
                    parts.push(Contribution {
                        name: term.label(index),
                        count_and_weight,
                        points: count * weight,
                    });
                }
            }
        }
        parts
    }
}
