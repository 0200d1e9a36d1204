//! Axes that fit any data: one value, zeros on a log scale, or twenty orders of magnitude.

use std::ops::Range;

use super::number;

/// The shortest log axis, which still has two ticks.
const LEAST_DECADES: f64 = 0.4;
const MAX_TICKS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Linear,
    /// Linear, with ticks on whole numbers.
    Whole,
    /// Linear, for fractions of one.
    Percent,
    Log,
    LogSeconds,
    /// Logarithmic, for multiples of something.
    Ratio,
}

impl Scale {
    fn is_log(self) -> bool {
        matches!(self, Scale::Log | Scale::LogSeconds | Scale::Ratio)
    }

    /// Where a value lies along an axis: on a log scale, its power of ten.
    fn linear(self, value: f64) -> f64 {
        if self.is_log() { value.max(0.0).log10() } else { value }
    }

    /// All the ticks of an axis are written alike.
    fn texts(self, ticks: &[f64]) -> Vec<String> {
        let short = |value: f64| format!("{}", (value * 1e6).round() / 1e6 + 0.0);
        let text = |&value: &f64| match self {
            Scale::Percent => format!("{}%", short(100.0 * value)),
            Scale::LogSeconds => {
                let (unit, size) = number::time_unit(value);
                format!("{} {unit}", short(value / size))
            }
            Scale::Ratio => format!("{}×", short(value)),
            Scale::Log if ticks.iter().any(|tick| !(1e-4..1e6).contains(tick)) => as_power(value),
            Scale::Log if value >= 1e3 => number::count(value),
            Scale::Log | Scale::Linear | Scale::Whole => short(value),
        };
        ticks.iter().map(text).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub label: String,
    pub scale: Scale,
}

impl Axis {
    pub fn new(label: &str, scale: Scale) -> Axis {
        Axis { label: label.to_owned(), scale }
    }

    pub(super) fn title(&self) -> String {
        format!("{}{}", self.label, if self.scale.is_log() { " (log scale)" } else { "" })
    }

    /// The axis for these values between two places on a canvas. It has as many ticks as fit, where
    /// each needs the `room` of its text. On a log scale, zero lies on the edge.
    pub(super) fn fit(
        &self,
        values: impl Iterator<Item = f64>,
        ends: (f32, f32),
        room: fn(&str) -> f32,
    ) -> FittedAxis {
        let scale = self.scale;
        let places = values.map(|value| scale.linear(value)).filter(|place| place.is_finite());
        let extent = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extent.unwrap_or((scale.linear(1.0), scale.linear(1.0)));
        let least_span = match scale {
            Scale::Log | Scale::LogSeconds | Scale::Ratio => LEAST_DECADES,
            Scale::Percent => 0.02,
            Scale::Linear | Scale::Whole => 1.0,
        };
        let margin = 0.05 * (high - low) + (least_span - (high - low)).max(0.0) / 2.0;
        let range = low - margin..high + margin;
        let choices = if scale.is_log() { log_ticks(&range) } else { linear_ticks(scale, &range) };
        let mut axis = FittedAxis { scale, ends, range, ticks: Vec::new() };
        for ticks in choices.into_iter().filter(|ticks| (1..=MAX_TICKS).contains(&ticks.len())) {
            axis.ticks = ticks.iter().copied().zip(scale.texts(&ticks)).collect();
            let are_apart = |pair: &[(f64, String)]| {
                let distance = (axis.place(pair[1].0) - axis.place(pair[0].0)).abs();
                distance >= (room(&pair[0].1) + room(&pair[1].1)) / 2.0
            };
            if axis.ticks.windows(2).all(are_apart) {
                break;
            }
        }
        axis
    }
}

/// Sets of round numbers in a range, from the densest down.
fn linear_ticks(scale: Scale, &Range { start, end }: &Range<f64>) -> Vec<Vec<f64>> {
    let power = 10_f64.powf(((end - start) / 10.0).log10().floor());
    let every = |factor: f64| {
        let step = if scale == Scale::Whole { (factor * power).max(1.0) } else { factor * power };
        let indices = (start / step).ceil() as i64..=(end / step).floor() as i64;
        let ticks = indices.map(|index| index as f64 * step);
        ticks.filter(|tick| scale != Scale::Percent || (0.0..1.0001).contains(tick)).collect()
    };
    [1.0, 2.0, 5.0, 10.0, 20.0, 50.0].map(every).into()
}

/// The same for a range of powers of ten.
fn log_ticks(range: &Range<f64>) -> Vec<Vec<f64>> {
    let ticks = |factors: &[f64], stride: i32| {
        let powers = (range.start.floor() as i32..=range.end as i32).filter(|at| at % stride == 0);
        let ticks =
            powers.flat_map(|power| factors.iter().map(move |factor| factor * 10_f64.powi(power)));
        ticks.filter(|tick| range.contains(&tick.log10())).collect()
    };
    let between = [ticks(&[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0], 1), ticks(&[1.0, 2.0, 5.0], 1)];
    between.into_iter().chain([1, 2, 3, 5, 10].map(|stride| ticks(&[1.0], stride))).collect()
}

/// `10⁶` or `2×10⁶`
fn as_power(value: f64) -> String {
    let text = format!("{value:.1e}");
    let (factor, power) = text.split_once('e').unwrap_or_default();
    let raised =
        |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    let power = String::from_iter(power.chars().map(|c| raised(c).unwrap_or('⁻')));
    match factor.trim_end_matches(".0") {
        "1" => format!("10{power}"),
        factor => format!("{factor}×10{power}"),
    }
}

pub(super) struct FittedAxis {
    pub scale: Scale,
    /// Where on the canvas its least and its greatest value are.
    pub ends: (f32, f32),
    /// In powers of ten on a log scale.
    range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

impl FittedAxis {
    pub fn place(&self, value: f64) -> f32 {
        let Range { start, end } = self.range;
        let fraction = (self.scale.linear(value) - start) / (end - start);
        let fraction = if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
        self.ends.0 + fraction as f32 * (self.ends.1 - self.ends.0)
    }
}
