//! Sentences for people to read.

use textwrap::{Options, WordSplitter};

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
    // A move such as `1/5-1L`, a flag or a path stays whole.
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    textwrap::fill(&text, options).lines().map(str::to_owned).collect()
}
