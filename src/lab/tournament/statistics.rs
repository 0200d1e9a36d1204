//! Elo, its error and the likelihood of superiority, from counts of results.

use std::fmt;

/// The 97.5th percentile of the normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// With fewer samples the normal interval is too narrow to name a winner by.
const FEW_SAMPLES: f64 = 10.0;

pub(super) fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Results in buckets whose scores are evenly spaced from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub size: f64,
    pub mean: f64,
    pub variance: f64,
}

/// A difference in Elo, at 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Elo {
    Between {
        elo: f64,
        margin: f64,
        low: f64,
        high: f64,
    },
    /// The results are too one-sided to bound from above.
    AtLeast(f64),
    AtMost(f64),
}

impl Sample {
    /// `None` if there are no results.
    pub fn of(counts: &[u64]) -> Option<Sample> {
        let size = counts.iter().sum::<u64>() as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            let terms = counts.iter().enumerate().map(|(bucket, &count)| {
                count as f64 * of(bucket as f64 / (counts.len() - 1) as f64)
            });
            terms.sum::<f64>() / size
        };
        let mean = average(&|score| score);
        (size > 0.0).then(|| Sample {
            size,
            mean,
            variance: average(&|score| (score - mean).powi(2)),
        })
    }

    pub fn is_small(self) -> bool {
        self.size < FEW_SAMPLES
    }

    fn mirrored(self) -> Sample {
        Sample { mean: 1.0 - self.mean, ..self }
    }

    fn standard_error(self) -> f64 {
        (self.variance / self.size).sqrt()
    }

    /// The score that the true one is above, but for this `risk`, whatever the distribution
    /// (Chernoff's bound). For nothing but wins it is the exact binomial bound.
    fn safe_lower_bound(self, risk: f64) -> f64 {
        let term =
            |seen: f64, truth: f64| if seen > 0.0 { seen * (seen / truth).ln() } else { 0.0 };
        let surprise =
            |truth: f64| self.size * (term(self.mean, truth) + term(1.0 - self.mean, 1.0 - truth));
        bisect(0.0, self.mean, |truth| surprise(truth) > -risk.ln())
    }

    pub fn elo(self) -> Elo {
        let (low, high) = if self.variance > 0.0 {
            (self.mean - Z_95 * self.standard_error(), self.mean + Z_95 * self.standard_error())
        } else {
            // Every result was the same, yet this share of others could have gone unseen.
            let unseen = 1.0 - 0.025_f64.powf(1.0 / self.size);
            (self.mean - unseen * self.mean, self.mean + unseen * (1.0 - self.mean))
        };
        if low > 0.0 && high < 1.0 {
            let (low, high) = (elo_of(low), elo_of(high));
            Elo::Between { elo: elo_of(self.mean), margin: (high - low) / 2.0, low, high }
        } else if self.mean >= 0.5 {
            Elo::AtLeast(elo_of(self.safe_lower_bound(0.05)))
        } else {
            Elo::AtMost(-elo_of(self.mirrored().safe_lower_bound(0.05)))
        }
    }

    /// The likelihood of superiority: how probable it is that the true score is above one half.
    pub fn superiority(self) -> f64 {
        if self.variance > 0.0 {
            return 0.5
                * libm::erfc((0.5 - self.mean) / self.standard_error() / std::f64::consts::SQRT_2);
        }
        // With no spread there is only the sign of each result to go by.
        let lead = if self.mean == 0.5 { 0.0 } else { (self.mean - 0.5).signum() };
        0.5 + lead * (0.5 - 0.5_f64.powf(self.size + 1.0))
    }

    /// Whether the first side is shown to be stronger.
    pub fn is_ahead(self) -> bool {
        let is_above_zero =
            matches!(self.elo(), Elo::Between { low, .. } | Elo::AtLeast(low) if low > 0.0);
        is_above_zero && (!self.is_small() || self.safe_lower_bound(0.025) > 0.5)
    }

    /// The side that is shown to be stronger, 0 or 1, with the results as it sees them.
    pub fn leader(self) -> Option<(usize, Sample)> {
        [self, self.mirrored()].into_iter().enumerate().find(|(_, sample)| sample.is_ahead())
    }
}

/// The point between `low` and `high` at which `is_too_low` stops being true.
pub(super) fn bisect(mut low: f64, mut high: f64, is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        if is_too_low(middle) { low = middle } else { high = middle }
    }
    (low + high) / 2.0
}

/// `+12.3 ± 4.5`. The margin never rounds to nothing.
pub(super) fn with_margin(elo: f64, margin: f64) -> String {
    format!("{:+.1} ± {:.1}", (elo * 10.0).round() / 10.0 + 0.0, margin.max(0.1))
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Elo::Between { elo, margin, .. } => f.write_str(&with_margin(elo, margin)),
            Elo::AtLeast(bound) => write!(f, "at least {bound:+.0}"),
            Elo::AtMost(bound) => write!(f, "at most {bound:+.0}"),
        }
    }
}
