//! Numbers for people to read.

/// The 97.5th percentile of the normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// `1,234,567`
pub(crate) fn count(number: f64) -> String {
    pentago_coach::prose::with_commas(number.round() as usize)
}

/// Three significant digits, or two below one, and no fewer than the whole part has.
pub(crate) fn rounded(number: f64) -> String {
    match number.abs() {
        999.5.. => count(number),
        99.95.. => format!("{number:.0}"),
        9.995.. => format!("{number:.1}"),
        0.0995.. | 0.0 => format!("{number:.2}"),
        size => format!("{number:.*}", (1.0 - (size / 0.995).log10().floor()) as usize),
    }
}

/// The unit that suits a time, and its size in seconds.
pub(super) fn time_unit(seconds: f64) -> (&'static str, f64) {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    units.into_iter().find(|&(_, size)| seconds >= 0.9995 * size).unwrap_or(("ns", 1e-9))
}

/// `12.3 ms`
pub(crate) fn time(seconds: f64) -> String {
    let (unit, size) = time_unit(seconds);
    format!("{} {unit}", rounded(seconds / size))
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
