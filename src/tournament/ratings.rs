//! One rating for each engine, fitted to all pairings at once (the Bradley–Terry model).

use std::collections::BTreeMap;

use pentago_core::matrix::{dot, inverse};

use super::statistics::{HALF_STEP, Sample};
use crate::report::number::Z_95;

pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The pairs of games between two engines, by the half points of the first: 0 to 4.
pub(crate) type Results = ((usize, usize), [u64; 5]);

pub(crate) struct Ratings {
    /// The engine that is rated zero. Without one, the mean is zero.
    pub baseline: Option<usize>,
    pub elo: Vec<f64>,
    /// Half the 95% interval of each.
    pub margins: Vec<f64>,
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
    pub fn fit(engines: usize, results: &[Results], baseline: Option<usize>) -> Ratings {
        let (mut strength, mut inverse_curvature) = (vec![0.0; engines], Vec::new());
        let expected = |strength: &[f64], (a, b): (usize, usize)| {
            1.0 / (1.0 + (strength[b] - strength[a]).exp())
        };
        for _ in 0..200 {
            // Newton's method. The games fix only differences, so the ones hold the mean at zero.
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
            for (strength, change) in strength.iter_mut().zip(step) {
                *strength += change / length.max(1.0);
            }
            if length < 1e-9 {
                break;
            }
        }
        // The errors come from how much the pairs really varied, not from what the model expects.
        let mut spread = vec![vec![0.0; engines]; engines];
        for (pairing, pairs) in results {
            let expected = expected(&strength, *pairing);
            let squares = weighted_scores(pairs).map(|(score, n)| n * (score - expected).powi(2));
            link(&mut spread, *pairing, squares.sum());
        }
        let margin = |row: &Vec<f64>| {
            let weighted = Vec::from_iter(spread.iter().map(|column| dot(row, column)));
            Z_95 * ELO_PER_LOGIT * dot(&weighted, row).max(0.0).sqrt()
        };
        let elo = Vec::from_iter(strength.iter().map(|strength| strength * ELO_PER_LOGIT));
        let of_match = if let [(_, pairs)] = results { match_margin(elo[0], pairs) } else { None };
        let Some(baseline) = baseline else {
            let margins =
                inverse_curvature.iter().map(|row| of_match.unwrap_or_else(|| margin(row)));
            return Ratings { baseline, margins: margins.collect(), elo };
        };
        // The errors of two ratings go together in part, so their difference has one of its own.
        let from_baseline = |(engine, row): (usize, &Vec<f64>)| match of_match {
            Some(margin) if engine != baseline => 2.0 * margin,
            _ => {
                margin(&row.iter().zip(&inverse_curvature[baseline]).map(|(a, b)| a - b).collect())
            }
        };
        Ratings {
            baseline: Some(baseline),
            margins: inverse_curvature.iter().enumerate().map(from_baseline).collect(),
            elo: elo.iter().map(|rating| rating - elo[baseline]).collect(),
        }
    }

    /// The engines from the strongest down. Equals stay in order, whatever the rounding errors.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.elo.len());
        order.sort_by_key(|&engine| (-1000.0 * self.elo[engine]).round() as i64);
        order
    }
}

/// The margin for a match of two engines, chosen so that their intervals overlap unless the match
/// has a leader.
fn match_margin(rating: f64, pairs: &[u64; 5]) -> Option<f64> {
    let sample = Sample::of(pairs)?;
    let least_lead = if rating < 0.0 { sample.mirrored() } else { sample }.elo().low?;
    Some((rating.abs() - least_lead / 2.0).max(0.0))
}

/// Whether `a` scored more than `b`, against it and against the opponents that they share, by more
/// than chance explains. This is Mantel and Haenszel's test: it takes its variance from the two
/// being equal, so it holds for few games too, where the margins of the ratings do not.
pub(super) fn outscores(results: &[Results], a: usize, b: usize) -> bool {
    let by_opponent = |engine: usize| -> BTreeMap<usize, Sample> {
        let as_seen = |&((first, second), pairs): &Results| match engine {
            _ if engine == first => Some((second, Sample::of(&pairs)?)),
            _ if engine == second => Some((first, Sample::of(&pairs)?.mirrored())),
            _ => None,
        };
        results.iter().filter_map(as_seen).collect()
    };
    let (of_b, mut excess, mut variance) = (by_opponent(b), 0.0, 0.0);
    for (opponent, own) in by_opponent(a) {
        if opponent == b {
            excess += own.size * (own.mean - 0.5);
            variance += own.size * (own.variance + (own.mean - 0.5).powi(2));
        } else if let Some(&other) = of_b.get(&opponent) {
            let both = own.pooled_with(other);
            excess += own.size * (own.mean - both.mean);
            variance += own.size * other.size * both.variance / (both.size - 1.0);
        }
    }
    excess - HALF_STEP > Z_95 * f64::sqrt(variance)
}
