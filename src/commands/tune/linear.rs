//! Fits the weights of a sum of terms: logistic regression, by Newton's method.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use super::examples::{Example, mean_loss};
use crate::game::{Board, Cell, Symmetry};
use crate::heuristic::network::sigmoid;
use crate::heuristic::{Term, Terms};
use crate::lab::run::Progress;
use crate::simd::{CodePath, Cpu, Node, with_cpu};
use crate::support::limits::Stop;
use crate::support::matrix::{dot, inverse};

/// Fitted weights are in thousandths of a logit, fine enough to round.
const POINTS_PER_LOGIT: f64 = 1000.0;
/// A win in one is a certainty, so it is set and not fitted.
const WINS_AT_ONCE: i64 = 20_000;
/// Pulls weights towards zero, which settles terms that the examples do not tell apart.
const RIDGE: f64 = 1.0;
const STEPS: u64 = 8;

/// Weights of one term that are fitted as one number.
struct Feature {
    term: Term,
    indices: Vec<usize>,
    counter: Terms,
}

/// Cells that are images of each other share a weight, which keeps the result symmetric.
fn features(terms: &Terms) -> Vec<Feature> {
    let mut features = Vec::new();
    for &term in terms.weights().keys() {
        for index in (0..term.weight_count()).filter(|&index| (term, index) != (Term::Threats, 0)) {
            let images =
                Symmetry::ALL.map(|symmetry| symmetry.cell(Cell::on_grid(index / 6, index % 6)));
            let indices = if term == Term::Cells {
                images.map(|cell| cell.row() * 6 + cell.column()).to_vec()
            } else {
                vec![index]
            };
            if indices.iter().all(|&other| other >= index) {
                features.push(Feature { term, counter: Terms::unit(term, &indices), indices });
            }
        }
    }
    features
}

fn counts(features: &[Feature], board: Board) -> Vec<f64> {
    with_cpu!(CodePath::chosen(), |cpu| cpu.enter(
        #[inline(always)]
        || {
            let node = Node::new(cpu, board);
            let mut counts = Vec::with_capacity(features.len());
            for feature in features {
                counts.push(feature.counter.evaluate(cpu, &node).points().into());
            }
            counts
        }
    ))
}

/// New weights for the terms of `like`, and their loss on the `held_out` examples.
pub(super) fn fit(
    like: &Terms,
    training: &[Example],
    held_out: &[Example],
    stop: &Stop,
) -> Result<(Terms, f64)> {
    let features = features(like);
    let mut weights = vec![0.0; features.len()];
    let loss = |weights: &[f64]| {
        mean_loss(held_out, |board| sigmoid(dot(weights, &counts(&features, board)) as f32))
    };
    let progress = Progress::new(STEPS, "steps");
    for _ in 0..STEPS {
        let mut slope: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
        let mut curvature: Vec<Vec<f64>> = (0..weights.len())
            .map(|row| (0..weights.len()).map(|column| RIDGE * f64::from(row == column)).collect())
            .collect();
        for example in training {
            stop.check()?;
            let counts = counts(&features, example.board);
            let prediction = f64::from(sigmoid(dot(&weights, &counts) as f32));
            for ((slope, row), count) in slope.iter_mut().zip(&mut curvature).zip(&counts) {
                *slope += count * (f64::from(example.target) - prediction);
                row.iter_mut().zip(&counts).for_each(|(entry, other)| {
                    *entry += count * other * prediction * (1.0 - prediction)
                });
            }
        }
        weights
            .iter_mut()
            .zip(inverse(curvature))
            .for_each(|(weight, row)| *weight += dot(&row, &slope));
        progress.describe(&format!("held-out loss {:.4}", loss(&weights)));
        progress.advance(1);
    }

    weights
        .iter_mut()
        .for_each(|weight| *weight = (*weight * POINTS_PER_LOGIT).round() / POINTS_PER_LOGIT);
    let mut fitted: BTreeMap<Term, Vec<i64>> = BTreeMap::new();
    for (feature, weight) in features.iter().zip(&weights) {
        let list = fitted
            .entry(feature.term)
            .or_insert_with(|| vec![WINS_AT_ONCE; feature.term.weight_count()]);
        feature
            .indices
            .iter()
            .for_each(|&index| list[index] = (weight * POINTS_PER_LOGIT).round() as i64);
    }
    Ok((
        Terms::new(fitted)
            .map_err(|reason| anyhow!("the fit is unusable, so give more examples: {reason}"))?,
        loss(&weights),
    ))
}
