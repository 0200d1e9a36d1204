//! Heuristics that are a weighted sum of terms.

use super::Contribution;
use super::lines::ByteLines;
use super::term::{Form, TERMS, Term, Weighers};
use crate::game::Score;
use crate::simd::{Cpu, Node, Portable};

/// The largest weight that the two-byte line kernel holds.
const WEIGHT_LIMIT: i64 = 30_000;

/// Weights that no position can add up to a win, and the tables that apply them.
#[derive(Clone)]
pub(crate) struct Terms {
    /// In the order of the table of terms.
    weights: Vec<(&'static Term, Vec<i32>)>,
    weighers: Weighers,
}

impl Terms {
    /// `weights_of` gives the weights of each term that has any.
    pub fn new(weights_of: impl Fn(&Term) -> Option<Vec<i64>>) -> Result<Terms, String> {
        let (mut all, mut reach) = (Vec::new(), 0);
        for (term, weights) in TERMS.iter().filter_map(|term| Some((term, weights_of(term)?))) {
            let (key, count) = (term.key, term.form.weight_count());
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
            reach += (term.reach)(&Vec::from_iter(weights.iter().map(|weight| weight.abs())));
            all.push((term, weights.into_iter().map(|weight| weight as i32).collect()));
        }
        if reach > Score::HEURISTIC_LIMIT.into() {
            return Err(format!(
                "these weights could add up to {reach}, and a value beyond {} would be taken for a win: scale them down",
                Score::HEURISTIC_LIMIT
            ));
        }
        Ok(Terms::compile(all))
    }

    pub(super) fn of_lines(weights: [i32; 4]) -> Terms {
        let lines = TERMS.iter().filter(|term| term.key == "lines");
        Terms::compile(lines.map(|term| (term, weights.to_vec())).collect())
    }

    fn compile(weights: Vec<(&'static Term, Vec<i32>)>) -> Terms {
        let weights_of = |key: &str| Some(&weights.iter().find(|(term, _)| term.key == key)?.1[..]);
        Terms { weighers: Weighers::new(weights_of), weights }
    }

    pub fn weights(&self) -> &[(&'static Term, Vec<i32>)] {
        &self.weights
    }

    pub(super) fn as_lines(&self) -> Option<ByteLines> {
        match &self.weights[..] {
            [] => ByteLines::new([0; 4]),
            [(term, weights)] if term.key == "lines" => {
                ByteLines::new(weights[..].try_into().ok()?)
            }
            _ => None,
        }
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.weights.iter().all(|(term, weights)| {
            let agrees = |index| {
                term.form.images(index).iter().all(|&image| weights[image] == weights[index])
            };
            (0..weights.len()).all(agrees)
        })
    }

    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, node: &Node) -> Score {
        Score::new(self.weighers.weigh(cpu, node))
    }

    /// The heuristic that is 1 in these weights of one term and nothing else. Its value is what
    /// those weights multiply.
    pub fn unit(term: &'static Term, indices: &[usize]) -> Terms {
        let weights =
            (0..term.form.weight_count()).map(|index| i32::from(indices.contains(&index)));
        Terms::compile(vec![(term, weights.collect())])
    }

    pub(super) fn explain(&self, node: &Node) -> Vec<Contribution> {
        let mut parts = Vec::new();
        for (term, weights) in &self.weights {
            for (index, &weight) in weights.iter().enumerate() {
                let count = Terms::unit(term, &[index]).evaluate(Portable, node).points();
                if count != 0 || term.form != Form::Board {
                    let (name, count_and_weight) = ((term.label)(index), Some((count, weight)));
                    parts.push(Contribution { name, count_and_weight, points: count * weight });
                }
            }
        }
        parts
    }
}
