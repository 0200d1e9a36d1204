//! The sequential probability ratio test, which stops a match as soon as it has an answer.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Both error rates, α and β.
const ERROR_RATE: f64 = 0.05;
/// What an empty bucket counts as, so that every hypothesis can be fitted.
const EMPTY_BUCKET: f64 = 0.001;

/// Is the first engine stronger by `elo1`, or by no more than `elo0`? Written `ELO0,ELO1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

impl TryFrom<[f64; 2]> for Sprt {
    type Error = &'static str;

    fn try_from([elo0, elo1]: [f64; 2]) -> Result<Sprt, &'static str> {
        let is_valid = -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0;
        is_valid
            .then_some(Sprt { elo0, elo1 })
            .ok_or("an SPRT needs ELO0 below ELO1, both within ±1000")
    }
}

impl From<Sprt> for [f64; 2] {
    fn from(sprt: Sprt) -> [f64; 2] {
        [sprt.elo0, sprt.elo1]
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, &'static str> {
        let numbers = text
            .split_once(',')
            .and_then(|(elo0, elo1)| Some([elo0.trim().parse().ok()?, elo1.trim().parse().ok()?]));
        numbers.ok_or("expected two numbers, as in 0,20")?.try_into()
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of counts in buckets whose scores are evenly spaced from 0 to 1.
    pub fn llr(self, counts: &[u64]) -> f64 {
        let counts: Vec<f64> =
            counts.iter().map(|&count| (count as f64).max(EMPTY_BUCKET)).collect();
        // The log-likelihood of the most likely distribution with this mean, less a shared constant.
        let best_fit = |elo: f64| {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            let buckets = || {
                counts.iter().enumerate().map(|(bucket, count)| {
                    (count, bucket as f64 / (counts.len() - 1) as f64 - expected)
                })
            };
            let is_too_low = |x: f64| {
                buckets().map(|(count, gap)| count * gap / (1.0 + x * gap)).sum::<f64>() > 0.0
            };
            let x = bisect(-1.0 / (1.0 - expected), 1.0 / expected, is_too_low);
            -buckets().map(|(count, gap)| count * (x * gap).ln_1p()).sum::<f64>()
        };
        best_fit(self.elo1) - best_fit(self.elo0)
    }

    pub fn decide(self, counts: &[u64]) -> Option<Hypothesis> {
        let llr = self.llr(counts);
        let likelier = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        (llr.abs() >= Sprt::bound()).then_some(likelier)
    }
}

/// The point between `low` and `high` at which `is_too_low` stops being true.
fn bisect(mut low: f64, mut high: f64, is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if is_too_low(middle) { low = middle } else { high = middle }
    }
    (low + high) / 2.0
}
