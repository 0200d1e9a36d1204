//! Elo, its error and the likelihood of superiority, from counts of results.

use std::fmt;

use crate::report::number::Z_95;

/// The continuity correction: a total score moves in steps of up to one pair, and this is half.
pub(super) const HALF_STEP: f64 = 0.5;
/// From this many results on, the normal interval that other testers print is sound.
const MANY_RESULTS: f64 = 100.0;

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

/// Where the true score lies, at 95% confidence.
#[derive(Clone, Copy)]
struct Interval {
    middle: f64,
    standard_error: f64,
    correction: f64,
}

/// A difference in Elo, at 95% confidence. A figure is missing where it would be infinite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Elo {
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The likelihood that the difference is above zero.
    pub superiority: f64,
    is_normal: bool,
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
        let variance = average(&|score| (score - mean).powi(2));
        (size > 0.0).then_some(Sample { size, mean, variance })
    }

    /// The results as the other side sees them.
    pub fn mirrored(self) -> Sample {
        Sample { mean: 1.0 - self.mean, ..self }
    }

    pub fn pooled_with(self, other: Sample) -> Sample {
        let size = self.size + other.size;
        let mean = (self.size * self.mean + other.size * other.mean) / size;
        let squares = |part: Sample| part.size * (part.variance + (part.mean - mean).powi(2));
        Sample { size, mean, variance: (squares(self) + squares(other)) / size }
    }

    fn normal_interval(self) -> Interval {
        let standard_error = (self.variance / self.size).sqrt();
        Interval { middle: self.mean, standard_error, correction: 0.0 }
    }

    /// Agresti and Coull's interval, which adds about two wins and two losses, and half a step
    /// more. It holds for any number of results, however alike they are.
    fn adjusted_interval(self) -> Interval {
        let padded = self.pooled_with(Sample { size: Z_95 * Z_95, mean: 0.5, variance: 0.25 });
        Interval { correction: HALF_STEP / padded.size, ..padded.normal_interval() }
    }

    /// The natural logarithm of the odds, and its standard error. Both are finite for any results.
    pub fn log_odds(self) -> (f64, f64) {
        let Interval { middle, standard_error, .. } = self.adjusted_interval();
        ((middle / (1.0 - middle)).ln(), standard_error / (middle * (1.0 - middle)))
    }

    /// The side that is shown to be stronger, 0 or 1, with the results as it sees them.
    pub fn leader(self) -> Option<(usize, Sample)> {
        let side = self.adjusted_interval().leader()?;
        Some((side, [self, self.mirrored()][side]))
    }

    /// Its interval excludes zero just when there is a [`Sample::leader`].
    pub fn elo(self) -> Elo {
        let (normal, adjusted) = (self.normal_interval(), self.adjusted_interval());
        let finite = |score: f64| (0.0 < score && score < 1.0).then(|| elo_of(score));
        let is_normal = self.size >= MANY_RESULTS
            && self.variance > 0.0
            && normal.ends().into_iter().all(|end| finite(end).is_some())
            && normal.leader() == adjusted.leader();
        let interval = if is_normal { normal } else { adjusted };
        let [low, high] = interval.ends().map(finite);
        let estimate = low.and(high).and(finite(self.mean));
        Elo { estimate, low, high, superiority: interval.superiority(), is_normal }
    }
}

impl Interval {
    fn ends(self) -> [f64; 2] {
        let reach = Z_95 * self.standard_error + self.correction;
        [self.middle - reach, self.middle + reach]
    }

    fn leader(self) -> Option<usize> {
        let [low, high] = self.ends();
        [low > 0.5, high < 0.5].into_iter().position(|leads| leads)
    }

    fn superiority(self) -> f64 {
        let lead = self.middle - 0.5;
        let lead = (lead.abs() - self.correction).max(0.0).copysign(lead);
        0.5 * libm::erfc(-lead / self.standard_error / std::f64::consts::SQRT_2)
    }
}

impl Elo {
    /// Half the width of the interval.
    pub fn margin(self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }

    fn excludes_zero(self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }

    /// Whether there is a figure worth stating. "At least −200" says nothing of a 4–0 win.
    pub fn is_informative(self) -> bool {
        self.estimate.is_some() || self.excludes_zero()
    }
}

/// `+12.3 ± 4.5`. The margin never rounds to nothing.
pub(super) fn with_margin(elo: f64, margin: f64) -> String {
    format!("{:+.1} ± {:.1}", (elo * 10.0).round() / 10.0 + 0.0, margin.max(0.1))
}

/// An end of an interval, which never rounds to zero, as its side of zero matters.
fn bound(elo: f64) -> String {
    let decimals = usize::from(elo.abs() < 10.0);
    format!("{:+.decimals$}", elo.abs().max(0.1).copysign(elo))
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.estimate.zip(self.margin()), self.low, self.high) {
            // The interval is not symmetric, so ± is used only where it gives the same conclusion.
            (Some((elo, margin)), ..)
                if self.is_normal
                    && ((elo.abs() * 10.0).round() > (margin * 10.0).round())
                        == self.excludes_zero() =>
            {
                f.write_str(&with_margin(elo, margin))
            }
            (Some((elo, _)), Some(low), Some(high)) => {
                write!(f, "{:+.0} ({} to {})", elo.round() + 0.0, bound(low), bound(high))
            }
            (_, Some(low @ 0.0..), _) => write!(f, "at least {}", bound(low)),
            (_, _, Some(high @ ..0.0)) => write!(f, "at most {}", bound(high)),
            _ => f.write_str("too few games"),
        }
    }
}
