//! Fits the weights of a sum of terms and patterns: logistic regression, by Newton's method.

use anyhow::{Result, anyhow};

use super::example::{Example, mean_loss};
use crate::game::Board;
use crate::heuristic::network::sigmoid;
use crate::heuristic::{Terms, Weight};
use crate::limits::Stop;
use crate::matrix::{dot, inverse};
use crate::simd::{CodePath, Cpu, Node, with_cpu};

/// Fitted weights are in thousandths of a logit, fine enough to round.
const POINTS_PER_LOGIT: f64 = 1000.0;
/// Pulls weights towards zero, which settles terms that the examples do not tell apart.
const RIDGE: f64 = 1.0;
pub const STEPS: u64 = 8;
/// Patterns are slow to count one by one, so this many counts are kept from step to step.
const KEPT_COUNTS: usize = 1 << 26;

/// The numbers to fit. Cells that are images of each other share one, which keeps the result
/// symmetric.
struct Features {
    /// Each weight, and the index of its feature unless it is fixed.
    weights: Vec<(Weight, Option<usize>)>,
    count: usize,
}

impl Features {
    fn of(terms: &Terms) -> Features {
        let mut features = Features { weights: Vec::new(), count: 0 };
        for weight in terms.weights() {
            let feature = match features.weights.get(weight.first_symmetric) {
                Some(&(_, shared)) => shared,
                None if weight.fixed.is_some() => None,
                None => {
                    features.count += 1;
                    Some(features.count - 1)
                }
            };
            features.weights.push((weight, feature));
        }
        features
    }

    fn counts(&self, board: Board) -> Vec<i16> {
        with_cpu!(CodePath::chosen(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                let (node, mut counts) = (Node::new(cpu, board), vec![0; self.count]);
                for (weight, feature) in &self.weights {
                    if let &Some(feature) = feature {
                        counts[feature] += weight.count(cpu, &node) as i16;
                    }
                }
                counts
            }
        ))
    }

    /// The value of each weight, given that of each feature in logits.
    fn points(&self, fitted: &[f64]) -> Vec<i64> {
        let points = |feature: usize| (fitted[feature] * POINTS_PER_LOGIT).round() as i64;
        self.weights
            .iter()
            .filter_map(|(weight, feature)| feature.map(points).or(weight.fixed))
            .collect()
    }
}

/// New weights for the terms of `like`, and their loss on the `held_out` examples. `progress` hears
/// that loss after each step.
pub fn fit(
    like: &Terms,
    training: &[Example],
    held_out: &[Example],
    stop: &Stop,
    progress: &dyn Fn(f64),
) -> Result<(Terms, f64)> {
    let features = Features::of(like);
    let mut weights = vec![0.0; features.count];
    let widened = |counts: &[i16]| Vec::from_iter(counts.iter().copied().map(f64::from));
    let mut kept = Vec::new();
    let loss = |weights: &[f64]| {
        mean_loss(held_out, |board| sigmoid(dot(weights, &widened(&features.counts(board))) as f32))
    };
    for _ in 0..STEPS {
        let mut slope: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
        let mut curvature: Vec<Vec<f64>> = (0..weights.len())
            .map(|row| (0..weights.len()).map(|column| RIDGE * f64::from(row == column)).collect())
            .collect();
        for (index, example) in training.iter().enumerate() {
            stop.check()?;
            let place = index * features.count..(index + 1) * features.count;
            if place.start == kept.len() && place.end <= KEPT_COUNTS {
                kept.extend(features.counts(example.board));
            }
            let counts =
                kept.get(place).map_or_else(|| widened(&features.counts(example.board)), widened);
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
        progress(loss(&weights));
    }

    weights
        .iter_mut()
        .for_each(|weight| *weight = (*weight * POINTS_PER_LOGIT).round() / POINTS_PER_LOGIT);
    Ok((
        like.with_weights(&features.points(&weights))
            .map_err(|reason| anyhow!("the fit is unusable, so give more examples: {reason}"))?,
        loss(&weights),
    ))
}
