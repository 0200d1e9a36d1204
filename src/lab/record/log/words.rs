//! What the words around the moves of a log say.

use crate::game::{Color, Outcome};

/// Words in a move's label that name nobody.
const FILLER: [&str; 36] = [
    "a",
    "action",
    "after",
    "and",
    "at",
    "best",
    "choice",
    "chooses",
    "chose",
    "chosen",
    "enter",
    "game",
    "input",
    "is",
    "last",
    "make",
    "move",
    "moved",
    "moves",
    "next",
    "number",
    "place",
    "placed",
    "placement",
    "places",
    "play",
    "played",
    "plays",
    "please",
    "ply",
    "round",
    "s",
    "step",
    "the",
    "turn",
    "was",
];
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

/// The words of a text, in lower case.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(text: &str) -> Words {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Words(words.map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, any: &[&str]) -> bool {
        self.0.iter().any(|word| any.contains(&word.as_str()))
    }

    fn has_phrase(&self, any: &[[&str; 2]]) -> bool {
        self.0.windows(2).any(|pair| any.iter().any(|phrase| pair == phrase))
    }

    fn ends_with(&self, any: &[&str]) -> bool {
        self.0.last().is_some_and(|word| any.contains(&word.as_str()))
    }

    /// Each word that is a number, with the word before it.
    fn numbers(&self) -> impl Iterator<Item = (&str, usize)> {
        let before = std::iter::once("").chain(self.0.iter().map(String::as_str));
        before.zip(&self.0).filter_map(|(before, word)| Some((before, word.parse().ok()?)))
    }

    /// The colour, if just one is named.
    pub fn color(&self) -> Option<Color> {
        let mut colors = self.0.iter().filter_map(|word| word.parse::<Color>().ok());
        colors.next().filter(|&first| colors.all(|color| color == first))
    }

    /// The words that could be somebody's name. `Player 2` is one.
    pub fn names(&self) -> Vec<String> {
        let before = std::iter::once("").chain(self.0.iter().map(String::as_str));
        let name = |(before, word): (&str, &String)| match word.parse::<usize>() {
            Ok(number) => (before == "player").then(|| format!("player {number}")),
            Err(_) if word == "your" => Some("you".to_owned()),
            Err(_) => Some(word.clone()).filter(|word| !FILLER.contains(&word.as_str())),
        };
        let mut names = Vec::from_iter(before.zip(&self.0).filter_map(name));
        if names.len() > 1 {
            names.retain(|name| name != "player");
        }
        names
    }

    /// The number in `Move 3:`, or the label itself if it is just a number.
    pub fn move_number(&self) -> Option<usize> {
        let counts = |before: &str| matches!(before, "move" | "turn" | "ply") || self.0.len() == 1;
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

    pub fn leads_to_an_example(&self) -> bool {
        self.ends_with(&["example", "eg", "ex", "like", "format", "hint", "suggestion"])
            || [["e", "g"], ["such", "as"]]
                .iter()
                .any(|pair| self.0.ends_with(&pair.map(String::from)))
    }

    pub fn leads_to_a_fraction(&self) -> bool {
        self.ends_with(&COUNTED)
    }

    /// The result that a line such as `White wins!` gives. One with figures is a tally or a forecast.
    pub fn result(&self) -> Option<Outcome> {
        if self.numbers().any(|(before, _)| !matches!(before, "player" | "game")) {
            None
        } else if self.has(&["wins", "won", "winner"]) {
            self.color().map(Outcome::Win)
        } else {
            (self.has(&["tie", "tied", "draw"]) && !self.has(&["board"])).then_some(Outcome::Tie)
        }
    }

    pub fn resigner(&self) -> Option<Color> {
        self.color().filter(|_| self.has(&["resigns", "resigned", "resignation"]))
    }

    pub fn ends_a_game(&self) -> bool {
        self.has(&["wins", "won", "winner", "over", "tie", "draw"]) || self.resigner().is_some()
    }
}
