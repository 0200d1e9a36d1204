//! Fits the weights of a sum of terms: logistic regression, by Newton's method.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use super::examples::{Example, mean_loss};
use crate::game::Board;
use crate::heuristic::network::sigmoid;
use crate::heuristic::{Term, Terms};
use crate::lab::run::Progress;
use crate::simd::{CodePath, Cpu, Node, with_cpu};
use crate::support::limits::Stop;
use crate::support::matrix::{dot, inverse};

/// Fitted weights are in thousandths of a logit, fine enough to round.
const POINTS_PER_LOGIT: f64 = 1000.0;
/// Pulls weights towards zero, which settles terms that the examples do not tell apart.
const RIDGE: f64 = 1.0;
const STEPS: u64 = 8;

/// Weights of one term that are fitted as one number.
struct Feature {
    term: &'static Term,
    indices: Vec<usize>,
    counter: Terms,
}

/// Cells that are images of each other share a weight, which keeps the result symmetric.
fn features(terms: &Terms) -> Vec<Feature> {
    let mut features = Vec::new();
    for &(term, _) in terms.weights() {
        let is_fitted = |&index: &usize| term.fixed.is_none_or(|(fixed, _)| fixed != index);
        for index in (0..term.form.weight_count()).filter(is_fitted) {
            let indices = term.form.images(index);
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
    let mut fitted: BTreeMap<&str, Vec<i64>> = BTreeMap::new();
    for (feature, weight) in features.iter().zip(&weights) {
        let Term { key, form, fixed, .. } = *feature.term;
        let unfitted = || vec![fixed.map_or(0, |(_, value)| value); form.weight_count()];
        let list = fitted.entry(key).or_insert_with(unfitted);
        feature
            .indices
            .iter()
            .for_each(|&index| list[index] = (weight * POINTS_PER_LOGIT).round() as i64);
    }
    Ok((
        Terms::new(|term| fitted.get(term.key).cloned())
            .map_err(|reason| anyhow!("the fit is unusable, so give more examples: {reason}"))?,
        loss(&weights),
    ))
}
