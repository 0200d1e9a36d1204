//! One rating for each engine, fitted to all pairings at once (the Bradley–Terry model).

use super::statistics::Z_95;
use crate::support::matrix::{dot, inverse};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The pairs of games between two engines, by the half points of the first: 0 to 4.
pub(crate) type Results = ((usize, usize), [u64; 5]);

pub(crate) struct Ratings {
    /// Their mean is zero.
    pub elo: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

/// Adds to a matrix what one comparison of two engines contributes.
fn link(matrix: &mut [Vec<f64>], (a, b): (usize, usize), weight: f64) {
    for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
        matrix[row][column] += sign * weight;
    }
}

/// Each score with its count. A quarter of a pair won and a quarter lost are added, which keeps
/// the rating of an engine that won everything finite.
fn weighted_scores(pairs: &[u64; 5]) -> impl Iterator<Item = (f64, f64)> {
    pairs.iter().enumerate().map(|(bucket, &count)| {
        (bucket as f64 / 4.0, count as f64 + if bucket % 4 == 0 { 0.25 } else { 0.0 })
    })
}

impl Ratings {
    /// The results must link all the engines.
    pub fn fit(engines: usize, results: &[Results]) -> Ratings {
        let (mut strength, mut inverse_curvature) = (vec![0.0; engines], Vec::new());
        let expected = |strength: &[f64], (a, b): (usize, usize)| {
            1.0 / (1.0 + (strength[b] - strength[a]).exp())
        };
        for _ in 0..200 {
            // The ones pin the mean, which the games leave free.
            let (mut slope, mut curvature) =
                (vec![0.0; engines], vec![vec![1.0; engines]; engines]);
            for (pairing, pairs) in results {
                let expected = expected(&strength, *pairing);
                for (score, count) in weighted_scores(pairs) {
                    slope[pairing.0] += count * (score - expected);
                    slope[pairing.1] -= count * (score - expected);
                    link(&mut curvature, *pairing, count * expected * (1.0 - expected));
                }
            }
            inverse_curvature = inverse(curvature);
            let step: Vec<f64> = inverse_curvature.iter().map(|row| dot(row, &slope)).collect();
            let length = step.iter().fold(0.0, |length: f64, change| length.max(change.abs()));
            strength
                .iter_mut()
                .zip(step)
                .for_each(|(strength, change)| *strength += change / length.max(1.0));
            if length < 1e-9 {
                break;
            }
        }
        // The errors come from how much the pairs really varied, not from what the model expects.
        let mut spread = vec![vec![0.0; engines]; engines];
        for (pairing, pairs) in results {
            let expected = expected(&strength, *pairing);
            link(
                &mut spread,
                *pairing,
                weighted_scores(pairs)
                    .map(|(score, count)| count * (score - expected).powi(2))
                    .sum(),
            );
        }
        let times_transposed = |a: &[Vec<f64>], b: &[Vec<f64>]| -> Vec<Vec<f64>> {
            a.iter().map(|row| b.iter().map(|column| dot(row, column)).collect()).collect()
        };
        let covariance =
            times_transposed(&times_transposed(&inverse_curvature, &spread), &inverse_curvature);
        Ratings {
            elo: strength.iter().map(|strength| strength * ELO_PER_LOGIT).collect(),
            covariance,
        }
    }

    /// Half the 95% interval of one engine's rating.
    pub fn margin(&self, engine: usize) -> f64 {
        margin(self.covariance[engine][engine])
    }

    /// Whether `a` is rated above `b` by more than the 95% margin of their difference.
    pub fn is_above(&self, a: usize, b: usize) -> bool {
        self.elo[a] - self.elo[b]
            > margin(self.covariance[a][a] + self.covariance[b][b] - 2.0 * self.covariance[a][b])
    }

    /// The engines from the strongest down.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.elo.len());
        order.sort_by(|&a, &b| self.elo[b].total_cmp(&self.elo[a]));
        order
    }
}

fn margin(variance: f64) -> f64 {
    Z_95 * ELO_PER_LOGIT * variance.max(0.0).sqrt()
}
