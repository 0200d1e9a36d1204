//! Axes that fit any data: one value, zeros on a log scale, or twenty orders of magnitude.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::number;

/// The shortest log axis, which still has two ticks.
const LEAST_DECADES: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Linear,
    /// Linear, with ticks on whole numbers.
    Whole,
    /// Linear, for fractions of one.
    Percent,
    Log,
    LogSeconds,
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub label: String,
    pub scale: Scale,
}

impl Axis {
    pub fn new(label: &str, scale: Scale) -> Axis {
        let mut axis = Axis { label: label.to_owned(), scale };
        if axis.is_log() {
            axis.label += " (log scale)";
        }
        axis
    }

    fn is_log(&self) -> bool {
        matches!(self.scale, Scale::Log | Scale::LogSeconds)
    }

    /// The axis with a range and ticks for these values. On a log scale, zero lies on the edge.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> FittedAxis {
        let usable = values.filter(|value| value.is_finite() && (*value > 0.0 || !self.is_log()));
        let spans = usable
            .map(|value| if self.is_log() { value.log10() } else { value })
            .map(|at| (at, at));
        let fallback = if self.is_log() { (0.0, 0.0) } else { (1.0, 1.0) };
        let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(fallback);
        let least_span = match self.scale {
            Scale::Log | Scale::LogSeconds => LEAST_DECADES,
            Scale::Percent => 0.02,
            Scale::Linear | Scale::Whole => 1.0,
        };
        let margin = 0.05 * (high - low) + (least_span - (high - low)).max(0.0) / 2.0;
        let range = low - margin..high + margin;
        let ticks = if self.is_log() { log_ticks(&range) } else { self.linear_ticks(&range) };
        FittedAxis { axis: self.clone(), ticks, range }
    }

    /// About ten round numbers at most.
    fn linear_ticks(&self, &Range { start, end }: &Range<f64>) -> Vec<f64> {
        let power = 10_f64.powf(((end - start) / 10.0).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = steps.find(|step| (end - start) / step <= 10.0).unwrap_or(10.0 * power);
        let step = if self.scale == Scale::Whole { step.max(1.0) } else { step };
        let indices = (start / step).ceil() as i64..=(end / step).floor() as i64;
        let ticks = indices.map(|index| index as f64 * step);
        ticks.filter(|tick| self.scale != Scale::Percent || (0.0..1.0001).contains(tick)).collect()
    }
}

/// Powers of ten, with as many round numbers between them as a short axis needs.
fn log_ticks(range: &Range<f64>) -> Vec<f64> {
    let decades = range.end - range.start;
    let factors: &[f64] = match decades {
        ..0.9 => &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0],
        ..2.5 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let powers = (range.start.floor() as i32..=range.end as i32).step_by(decades as usize / 10 + 1);
    let ticks =
        powers.flat_map(|power| factors.iter().map(move |factor| factor * 10_f64.powi(power)));
    ticks.filter(|tick| range.contains(&tick.log10())).collect()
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

#[derive(Clone)]
pub(super) struct FittedAxis {
    axis: Axis,
    ticks: Vec<f64>,
    /// In powers of ten on a log scale.
    range: Range<f64>,
}

impl Ranged for FittedAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let place = if self.axis.is_log() { value.max(0.0).log10() } else { *value };
        let fraction =
            ((place - self.range.start) / (self.range.end - self.range.start)).clamp(0.0, 1.0);
        from + (fraction * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.max_num_points() == 0 { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        let value = |place: f64| if self.axis.is_log() { 10_f64.powf(place) } else { place };
        value(self.range.start)..value(self.range.end)
    }
}

impl ValueFormatter<f64> for FittedAxis {
    fn format_ext(&self, &value: &f64) -> String {
        let short = |value: f64| format!("{}", (value * 1e6).round() / 1e6 + 0.0);
        match self.axis.scale {
            Scale::Percent => format!("{}%", short(100.0 * value)),
            Scale::LogSeconds => {
                let (unit, size) = number::time_unit(value);
                format!("{} {unit}", short(value / size))
            }
            // All ticks of an axis are written alike.
            Scale::Log if self.ticks.iter().any(|tick| !(1e-4..1e6).contains(tick)) => {
                as_power(value)
            }
            Scale::Log if value >= 1e3 => number::count(value),
            Scale::Log | Scale::Linear | Scale::Whole => short(value),
        }
    }
}
