//! Two engines on the same positions: the ratio of their costs, and a test of their accuracy.

use std::collections::HashMap;
use std::fmt;

use pentago_core::text::name_key;

use super::groups::{Group, Trial};
use crate::report::number::{self, Z_95, or_dash};

/// The level at which a difference is called more than chance.
const SIGNIFICANT: f64 = 0.05;

/// One total over another. A single pair of figures has no interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ratio {
    pub estimate: f64,
    /// At 95% confidence.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// The sum of the first figures over that of the second. Its error is the jackknife's: how far
    /// the ratio's logarithm moves as each pair in turn is left out.
    pub fn of(pairs: &[[f64; 2]]) -> Option<Ratio> {
        let [top, bottom] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>());
        let estimate = number::ratio(top, bottom).filter(|&ratio| ratio > 0.0)?;
        let size = pairs.len() as f64;
        let without = Vec::from_iter(pairs.iter().map(|[a, b]| ((top - a) / (bottom - b)).ln()));
        let mean = without.iter().sum::<f64>() / size;
        let squares: f64 = without.iter().map(|log| (log - mean).powi(2)).sum();
        // A few large searches can make up most of a total, and then its error rests on those few.
        // Satterthwaite's rule counts them.
        let shares =
            |power: i32| pairs.iter().map(|[a, b]| (a / top + b / bottom).powi(power)).sum::<f64>();
        let freedom = (shares(2).powi(2) / shares(4)).min(size - 1.0);
        let factor = (t_95(freedom) * (squares * (size - 1.0) / size).sqrt()).exp();
        let interval = factor.is_finite().then_some((estimate / factor, estimate * factor));
        Some(Ratio { estimate, interval })
    }

    /// Whether the ratio is shown to be above one, or below it.
    pub fn is_above_one(self) -> Option<bool> {
        const ROUNDING: f64 = 1e-9;
        let (low, high) = self.interval?;
        (low > 1.0 + ROUNDING || high < 1.0 - ROUNDING).then_some(low > 1.0)
    }

    /// The interval in brackets, unless its ends would read the same.
    fn brackets(self, text: fn(f64) -> String) -> String {
        match self.interval.map(|ends| <[f64; 2]>::from(ends).map(text)) {
            Some([low, high]) if low != high => format!(" ({low} to {high})"),
            _ => String::new(),
        }
    }

    /// `4.73 times the work (3.10 to 7.22)`, or for a small ratio `1/41 of the work (1/45 to 1/37)`.
    pub fn in_words(self, noun: &str) -> String {
        let (text, of): (fn(f64) -> String, _) = match self.estimate {
            ..0.1 if self.interval.is_none_or(|(_, high)| high < 0.2) => {
                (|ratio| format!("1/{}", number::count(1.0 / ratio)), "of")
            }
            _ => (number::rounded, "times"),
        };
        format!("{} {of} the {noun}{}", text(self.estimate), self.brackets(text))
    }
}

/// `4.73× (3.10 to 7.22)`
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", number::rounded(self.estimate), self.brackets(number::rounded))
    }
}

pub(super) fn ratio_text(ratio: Option<Ratio>) -> String {
    or_dash(ratio, |ratio| ratio.to_string())
}

/// The 97.5th percentile of Student's t; from five degrees of freedom on, by Fisher's expansion.
fn t_95(freedom: f64) -> f64 {
    let (n, z) = (freedom.round().max(1.0), Z_95);
    [12.706, 4.303, 3.182, 2.776].get(n as usize - 1).copied().unwrap_or_else(|| {
        z + (z.powi(3) + z) / (4.0 * n)
            + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * n * n)
    })
}

/// The positions in which only one of two engines kept the value. No others tell them apart.
#[derive(Clone, Copy)]
pub(super) struct Discordance {
    pub gained: u32,
    pub lost: u32,
}

impl Discordance {
    /// McNemar's exact test: the chance of so uneven a split from a fair coin.
    pub fn p_value(self) -> f64 {
        let tosses = f64::from(self.gained + self.lost);
        let log_factorial = |n: f64| libm::lgamma(n + 1.0);
        let chance = |heads: f64| {
            let ways = log_factorial(tosses) - log_factorial(heads) - log_factorial(tosses - heads);
            (ways - tosses * std::f64::consts::LN_2).exp()
        };
        (2.0 * (0..=self.gained.min(self.lost)).map(f64::from).map(chance).sum::<f64>()).min(1.0)
    }

    pub fn is_significant(self) -> bool {
        self.p_value() < SIGNIFICANT
    }

    /// The positions gained and lost, and p.
    pub fn cells(test: Option<Discordance>) -> [String; 3] {
        let Some(test) = test else { return ["-"; 3].map(String::from) };
        let p = match test.p_value() {
            ..0.001 => "<0.001".to_owned(),
            p => format!("{p:.3}"),
        };
        [test.gained.to_string(), test.lost.to_string(), p]
    }
}

/// The searches of two groups, for each position that both finished. Ratios are first over second.
pub(super) struct Paired<'a>(pub Vec<[&'a Trial; 2]>);

impl<'a> Paired<'a> {
    pub fn of(first: &'a Group, second: &'a Group) -> Paired<'a> {
        let finished = |group: &'a Group| {
            let trials = group.trials.iter().filter(|trial| trial.row.result.is_some());
            trials.map(|trial| (name_key(&trial.row.position_id), trial))
        };
        let others = HashMap::<_, _>::from_iter(finished(second));
        Paired(finished(first).filter_map(|(id, own)| Some([own, *others.get(&id)?])).collect())
    }

    pub fn ratio(&self, cost: impl Fn(&Trial) -> Option<f64>) -> Option<Ratio> {
        let pairs = self.0.iter().map(|[first, second]| Some([cost(first)?, cost(second)?]));
        Ratio::of(&pairs.collect::<Option<Vec<_>>>()?)
    }

    /// With one position, the interval comes from its repeats.
    pub fn time_ratio(&self) -> Option<Ratio> {
        let ratio = self.ratio(|trial| Some(trial.median_seconds()))?;
        let [[first, second]] = self.0[..] else { return Some(ratio) };
        let repeats =
            Ratio::of(&Vec::from_iter(first.times().zip(second.times()).map(<[f64; 2]>::from)))?;
        let shift = ratio.estimate / repeats.estimate;
        let interval = repeats.interval.map(|(low, high)| (low * shift, high * shift));
        Some(Ratio { interval, ..ratio })
    }

    /// What the first gained and lost against the second, if any position was judged for both.
    pub fn discordance(&self) -> Option<Discordance> {
        let keeps = |trial: &Trial| trial.row.result.as_ref()?.keeps_value;
        let judged = Vec::from_iter(self.0.iter().filter_map(|[a, b]| keeps(a).zip(keeps(b))));
        let count = |wanted| judged.iter().filter(|&&pair| pair == wanted).count() as u32;
        (!judged.is_empty())
            .then(|| Discordance { gained: count((true, false)), lost: count((false, true)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pentago_core::random::Random;

    /// A factor with a mean of one, whose logarithm is close to normal with this deviation.
    fn factor(random: &mut Random, deviation: f64) -> f64 {
        let normal = (0..12).map(|_| f64::from(random.fraction())).sum::<f64>() - 6.0;
        (deviation * normal - deviation * deviation / 2.0).exp()
    }

    #[test]
    fn intervals_cover_the_true_ratio_about_95_times_in_100() {
        let mut random = Random::new(1, 0);
        for positions in [5, 40, 140] {
            for (among_positions, between_engines) in [(0.5, 0.3), (1.0, 0.5)] {
                let covers = |_: &u32| {
                    let pair = |_| {
                        let size = factor(&mut random, among_positions);
                        [7.5 * size * factor(&mut random, between_engines), size]
                    };
                    let ratio = Ratio::of(&Vec::from_iter((0..positions).map(pair))).unwrap();
                    ratio.interval.is_some_and(|(low, high)| (low..=high).contains(&7.5))
                };
                let covered = (0..4000).filter(covers).count();
                assert!(
                    (3720..=3880).contains(&covered),
                    "{covered} of 4000 at {positions} positions"
                );
            }
        }
    }

    #[test]
    fn pairing_removes_the_differences_among_positions() {
        let text = |pairs: &[[f64; 2]]| ratio_text(Ratio::of(pairs));
        assert_eq!(text(&[[2.0, 1.0], [2000.0, 1000.0], [50.0, 25.0]]), "2.00×");
        assert!(Ratio::of(&[[3.0, 1.0]]).unwrap().interval.is_none());
        assert_eq!([text(&[]), text(&[[1.0, 0.0]]), text(&[[0.0, 1.0]])], ["-"; 3]);
    }

    #[test]
    fn a_small_ratio_keeps_its_digits_and_its_direction() {
        let ratio = Ratio { estimate: 1.0 / 499.0, interval: Some((1.0 / 600.0, 0.01)) };
        assert_eq!(ratio.to_string(), "0.0020× (0.0017 to 0.010)");
        assert_eq!(ratio.in_words("work"), "1/499 of the work (1/600 to 1/100)");
    }

    #[test]
    fn mcnemars_test_gives_the_binomial_tails() {
        for (gained, lost, p) in
            [(0, 0, 1.0), (6, 0, 2.0 / 64.0), (1, 9, 22.0 / 1024.0), (900, 900, 1.0)]
        {
            assert!((Discordance { gained, lost }.p_value() - p).abs() < 1e-9);
        }
    }
}
