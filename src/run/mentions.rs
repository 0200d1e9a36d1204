//! The names by which a command or a file may refer to other files, in any language.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::program::is_code;

#[derive(Default)]
pub(super) struct Mentions {
    /// Any of them may be the name of a module, a class or a package.
    words: HashSet<String>,
    /// The letters with which a string or a part of a path begins, as in `f"book{n}.txt"`.
    quoted: HashSet<String>,
    /// All that looks like a file's name. In compiled code, strings may run into each other.
    file_names: Vec<u8>,
    /// All that looks like a path.
    pub paths: BTreeSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn tokens<'a>(text: &'a str, marks: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(|c: char| !c.is_alphanumeric() && !marks.contains(c))
}

fn first_letters(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

impl Mentions {
    pub fn in_source(text: &str) -> Mentions {
        let quoted = text.split(['"', '\'', '`', '/', '\\']).map(first_letters);
        let is_path = |token: &&str| {
            *token == ".."
                || (token.contains(['/', '\\']) && token.ends_with(char::is_alphanumeric))
        };
        Mentions {
            words: words(text).map(str::to_owned).collect(),
            quoted: quoted.filter(|word| !word.is_empty()).map(str::to_owned).collect(),
            paths: tokens(text, "_-./\\:").filter(is_path).map(str::to_owned).collect(),
            ..Mentions::in_data(text.as_bytes())
        }
    }

    /// Data and machine code are full of stray words, so only whole file names count.
    pub fn in_data(bytes: &[u8]) -> Mentions {
        let is_break =
            |byte: &u8| matches!(byte, ..b'-' | b'/' | b':'..=b'@' | b'['..=b'^' | b'{'..=b'~');
        let (mut names, mut rest) = (Vec::new(), bytes);
        while let Some(dot) = memchr::memchr(b'.', rest) {
            let start = rest[..dot].iter().rposition(is_break).map_or(0, |before| before + 1);
            let end = rest[dot..].iter().position(is_break).map_or(rest.len(), |after| dot + after);
            names.push(&rest[start..end]);
            rest = &rest[end..];
        }
        Mentions { file_names: names.join(&b' '), ..Mentions::default() }
    }

    /// Whether a module or a package of this name may be meant.
    pub fn has_module(&self, name: &str) -> bool {
        // Java's inner classes, such as `Player$1.class`, go with their outer one.
        let stem = name.split(['.', '$']).next().unwrap_or_default();
        words(stem).next().is_some() && words(stem).all(|word| self.words.contains(word))
    }

    pub fn has_quoted(&self, name: &str) -> bool {
        self.quoted.contains(first_letters(name))
    }

    fn in_file_names(&self, part: &str) -> bool {
        memchr::memmem::find(&self.file_names, part.as_bytes()).is_some()
    }

    pub fn has_file(&self, name: &str) -> bool {
        let Some((_, extension)) = name.rsplit_once('.') else { return self.has_module(name) };
        tokens(name, "_-.").all(|part| self.in_file_names(part) || self.words.contains(part))
            || match is_code(Path::new(name)) {
                true => self.has_module(name),
                false => self.has_quoted(name) && self.in_file_names(&format!(".{extension}")),
            }
    }
}
