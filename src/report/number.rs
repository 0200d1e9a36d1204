//! Numbers for people to read.

pub(crate) use pentago_coach::prose::{rounded, time, time_unit};

/// The 97.5th percentile of the normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// `1,234,567`
pub(crate) fn count(number: f64) -> String {
    pentago_coach::prose::with_commas(number.round() as usize)
}

/// `12.3%`, from a fraction.
pub(crate) fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

/// `1.5 KiB`
pub(crate) fn bytes(number: u64) -> String {
    indicatif::HumanBytes(number).to_string()
}

/// `a / b`, unless `b` is zero.
pub(crate) fn ratio(a: f64, b: f64) -> Option<f64> {
    (b > 0.0).then(|| a / b)
}

/// The figure in a `format`, or a dash if it is not known.
pub(crate) fn or_dash<T>(figure: Option<T>, format: impl FnOnce(T) -> String) -> String {
    figure.map_or_else(|| "-".to_owned(), format)
}
