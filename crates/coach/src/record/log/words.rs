//! What the words around the moves of a log say.

use std::collections::HashSet;
use std::sync::LazyLock;

use pentago_core::game::Color;

/// Words in a move's label that name nobody.
const FILLER: &str = "a action after and at best choice chooses chose chosen enter game has input \
    is last make move moved moves next number place placed placement places play played plays \
    please ply round s step the to turn was";
pub(super) const WINS: [&str; 4] = ["win", "wins", "won", "winner"];
pub(super) const RESIGNS: [&str; 3] = ["resigns", "resigned", "resignation"];
const REFUSALS: [&str; 9] =
    ["cannot", "error", "failure", "illegal", "incorrect", "invalid", "occupied", "retry", "wrong"];
const REFUSING_PHRASES: [[&str; 2]; 6] = [
    ["try", "again"],
    ["already", "taken"],
    ["is", "taken"],
    ["not", "valid"],
    ["not", "legal"],
    ["not", "empty"],
];
/// After these, `1/3` is a fraction.
const COUNTED: [&str; 12] = [
    "date", "depth", "due", "game", "level", "match", "of", "page", "part", "round", "score",
    "test",
];

/// A label with more names than this is a sentence, and the rest tell nothing more.
const MAX_NAMES: usize = 8;
/// No line of a real log has more.
const MAX_WORDS: usize = 200;

fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLER.split(' ').collect());
    WORDS.contains(word)
}

/// Whether a word can end a name, as in `Agent 2` or `Player B`.
fn is_suffix(word: &str) -> bool {
    matches!(word, "a" | "b") || word.parse::<usize>().is_ok()
}

/// The words of a text, in lower case, with a space between each two.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(String);

impl Words {
    pub fn of(text: &str) -> Words {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Words(Vec::from_iter(words.take(MAX_WORDS)).join(" ").to_lowercase())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Each word with the one after it, which is empty at the end.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().zip(self.iter().skip(1).chain([""]))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, any: &[&str]) -> bool {
        self.iter().any(|word| any.contains(&word))
    }

    fn has_phrase(&self, any: &[[&str; 2]]) -> bool {
        self.pairs().any(|pair| any.contains(&pair.into()))
    }

    fn ends_with(&self, any: &[&str]) -> bool {
        self.0.rsplit(' ').next().is_some_and(|word| any.contains(&word))
    }

    /// The words before and after the first of some others.
    pub fn split_at(&self, any: &[&str]) -> Option<(Words, Words)> {
        let words = Vec::from_iter(self.iter());
        let at = words.iter().position(|word| any.contains(word))?;
        Some((Words(words[..at].join(" ")), Words(words[at + 1..].join(" "))))
    }

    /// Each word that is a number, with the word before it.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, usize)> {
        let before = std::iter::once("").chain(self.iter());
        before.zip(self.iter()).filter_map(|(before, word)| Some((before, word.parse().ok()?)))
    }

    pub fn starts_with_a_number(&self) -> bool {
        self.numbers().next().is_some_and(|(before, _)| before.is_empty())
    }

    /// The colours, each after its word's index. Letters count only if none is written out, and
    /// not beside another letter, as in the pattern `b/p bd`.
    pub fn colors(&self) -> Vec<(usize, Color)> {
        let is_letter =
            |word: &str| matches!(word.as_bytes(), [b'c'..=b'h' | b'j'..=b'r' | b'x'..=b'z']);
        let (has_word, mut before) = (self.has(&["white", "black"]), "");
        let color = |(at, (word, after))| {
            let is_apart = !is_letter(std::mem::replace(&mut before, word)) && !is_letter(after);
            let color = match word {
                "white" | "black" => word,
                "w" | "b" if is_apart && !has_word && after != "bd" => word,
                _ => return None,
            };
            Some((at, color.parse().ok()?))
        };
        self.pairs().enumerate().filter_map(color).collect()
    }

    /// The colour, if just one is named.
    pub fn color(&self) -> Option<Color> {
        let mut colors = self.colors().into_iter().map(|(_, color)| color);
        colors.next().filter(|&first| colors.all(|color| color == first))
    }

    /// The words that could be somebody's name. `is_numbered` says whether a number after a word
    /// is part of it, as it always is in `Player 2`.
    pub fn names(&self, is_numbered: impl Fn(&str) -> bool) -> Vec<String> {
        let (mut names, mut pairs) = (Vec::new(), self.pairs());
        while let Some((word, after)) = pairs.next().filter(|_| names.len() < MAX_NAMES) {
            if is_filler(word) || word.parse::<usize>().is_ok() {
                continue;
            }
            let takes_suffix =
                word == "player" || after.parse::<usize>().is_err() || is_numbered(word);
            if word == "your" {
                names.push("you".to_owned());
            } else if is_suffix(after) && takes_suffix && word.parse::<Color>().is_err() {
                names.push(format!("{word} {after}"));
                pairs.next();
            } else {
                names.push(word.to_owned());
            }
        }
        if names.len() > 1 {
            names.retain(|name| name != "player");
        }
        names
    }

    /// The words that name nobody.
    pub fn without_names(&self) -> Vec<&str> {
        self.iter().filter(|word| is_filler(word)).collect()
    }

    /// Each word's index with the names that could begin there, such as `agent` and `agent 2`.
    pub fn terms(&self) -> impl Iterator<Item = (usize, String)> {
        self.pairs().enumerate().flat_map(|(at, (word, after))| {
            let whole = is_suffix(after).then(|| format!("{word} {after}"));
            let word = if word == "your" { "you" } else { word };
            whole.into_iter().chain([word.to_owned()]).map(move |term| (at, term))
        })
    }

    /// The number in `Move 3:`, or the label itself if it is just a number.
    pub fn move_number(&self) -> Option<usize> {
        let counts =
            |before: &str| matches!(before, "move" | "turn" | "ply") || !self.0.contains(' ');
        self.numbers().find(|(before, _)| counts(before)).map(|(_, number)| number)
    }

    /// The number of a heading such as `Game 2`.
    pub fn game_number(&self) -> Option<usize> {
        self.numbers().find(|(before, _)| *before == "game").map(|(_, number)| number)
    }

    pub fn announces_a_game(&self) -> bool {
        self.has_phrase(&[["new", "game"]])
    }

    pub fn refuses(&self) -> bool {
        self.has(&REFUSALS) || self.has_phrase(&REFUSING_PHRASES)
    }

    pub fn asks_again(&self) -> bool {
        self.has(&["again", "retry"])
    }

    pub fn leads_to_an_example(&self) -> bool {
        self.ends_with(&["example", "eg", "ex", "like", "format", "hint", "suggestion"])
            || self
                .iter()
                .zip(self.iter().skip(1))
                .last()
                .is_some_and(|last| matches!(last, ("e", "g") | ("such", "as")))
    }

    pub fn leads_to_a_fraction(&self) -> bool {
        self.ends_with(&COUNTED)
    }

    /// A line with figures is a tally.
    pub fn says_tie(&self) -> bool {
        let is_tally = self.numbers().any(|(before, _)| !matches!(before, "game" | "after"));
        self.has(&["tie", "tied", "draw"]) && !self.has(&["board"]) && !is_tally
    }

    pub fn ends_a_game(&self) -> bool {
        self.has(&["wins", "won", "winner", "over", "tie", "tied", "draw"])
            || self.has(&RESIGNS)
            || self.has_phrase(&[["you", "win"]])
    }
}
