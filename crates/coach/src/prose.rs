//! Numbers and paragraphs for people to read.

use std::borrow::Cow;

/// `1,234,567`
pub fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Three significant digits, or two below one, and no fewer than the whole part has.
pub fn rounded(number: f64) -> String {
    match number.abs() {
        999.5.. => with_commas(number.round() as usize),
        99.95.. => format!("{number:.0}"),
        9.995.. => format!("{number:.1}"),
        0.0995.. | 0.0 => format!("{number:.2}"),
        size => format!("{number:.*}", (1.0 - (size / 0.995).log10().floor()) as usize),
    }
}

/// The unit that suits a time, and its size in seconds.
pub fn time_unit(seconds: f64) -> (&'static str, f64) {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    units.into_iter().find(|&(_, size)| seconds >= 0.9995 * size).unwrap_or(("ns", 1e-9))
}

/// `12.3 ms`
pub fn time(seconds: f64) -> String {
    let (unit, size) = time_unit(seconds);
    format!("{} {unit}", rounded(seconds / size))
}

/// Breaks text into lines at its spaces.
pub fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width).break_words(false);
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
