//! Sentences for people to read.

use console::measure_text_width;

/// `a, b and c`. Of a long list, the first few and the number of the others.
pub(crate) fn list(names: &[impl AsRef<str>]) -> String {
    const MAX_NAMED: usize = 4;
    match &Vec::from_iter(names.iter().map(AsRef::as_ref))[..] {
        all if all.len() > MAX_NAMED + 1 => {
            format!("{} and {} others", all[..MAX_NAMED].join(", "), all.len() - MAX_NAMED)
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        one => one.concat(),
    }
}

/// Breaks a paragraph into lines between words.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if measure_text_width(line) + measure_text_width(word) < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
