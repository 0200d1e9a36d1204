//! Who makes a log's moves, as their labels show.

use std::collections::{HashMap, HashSet};

use pentago_core::game::Color;

use super::tokens::{Kind, LoggedMove, Token};
use super::words::Words;

/// This many moves are enough to show how a log labels them.
pub(super) const SAMPLE: usize = 2000;
pub(super) const PERSON: [&str; 2] = ["you", "human"];
const MACHINE: [&str; 2] = ["ai", "computer"];

/// Fills in each move's player and colour. What a label means depends on the other labels.
pub(super) fn identify(tokens: &mut [Token]) {
    let sample = || tokens.iter().filter_map(Token::as_move).take(SAMPLE);
    // A number that counts something takes many values. The one in `Agent 2` takes two.
    let mut values: HashMap<String, HashSet<usize>> = HashMap::new();
    for (word, number) in sample().flat_map(|logged| logged.label.numbers().take(8)) {
        values.entry(word.to_owned()).or_default().insert(number);
    }
    for word in sample().flat_map(LoggedMove::measured_words) {
        values.remove(&word);
    }
    let is_numbered = |word: &str| values.get(word).is_some_and(|values| values.len() <= 2);
    // A lone `b` can mean anything, unless other labels have a `w` or there are no others.
    let has_both =
        Color::BOTH.iter().all(|&color| sample().any(|mv| mv.label.color() == Some(color)));
    let is_color = |name: &String| name.parse::<Color>().is_ok();
    let has_names = sample().any(|mv| !mv.label.names(is_numbered).iter().all(is_color));

    let mut refused: Option<Vec<String>> = None;
    for token in tokens.iter_mut().filter(|token| !token.is_remark) {
        let Kind::Move(logged) = &mut token.kind else { continue };
        let names = logged.label.names(is_numbered);
        let is_color_alone =
            matches!(&names[..], [name] if is_color(name) && (name.len() > 1 || !has_names));
        logged.color = logged.label.color().filter(|_| has_both || is_color_alone);
        // Whoever is asked again is the one who was turned down.
        let is_retry = names.is_empty() || logged.label.asks_again() || logged.label.refuses();
        logged.player = refused.take().filter(|_| is_retry).unwrap_or(names);
        refused = logged.was_refused.then(|| logged.player.clone());
    }
}

/// The words that tell the two players apart. Player 0 moves first.
#[derive(Default)]
pub(super) struct Players([HashSet<String>; 2]);

impl Players {
    /// Takes each label's player, the names in it, and whether it is a prompt.
    pub fn new<'a>(labels: impl IntoIterator<Item = (usize, &'a [String], bool)>) -> Players {
        let (mut words, mut is_asked) = (Players::default().0, [false; 2]);
        for (player, names, is_prompt) in labels {
            let stems = names.iter().filter_map(|name| Some(name.split_once(' ')?.0.to_owned()));
            words[player].extend(names.iter().cloned().chain(stems));
            is_asked[player] |= is_prompt;
        }
        let has = |player: usize, any: [&str; 2]| any.iter().any(|&it| words[player].contains(it));
        let is_person = [0, 1].map(|it| is_asked[it] || has(it, PERSON) || has(1 - it, MACHINE));
        if is_person[0] != is_person[1] {
            words[usize::from(is_person[1])].extend(PERSON.map(str::to_owned));
            words[usize::from(is_person[0])].extend(MACHINE.map(str::to_owned));
        }
        let is_name = |word: &&String| *word != "player" && word.parse::<Color>().is_err();
        Players(
            [0, 1]
                .map(|it| words[it].difference(&words[1 - it]).filter(is_name).cloned().collect()),
        )
    }

    /// Makes players of whom only the first has a name.
    pub fn only(name: &str) -> Players {
        let is_name = name != "player" && name.parse::<Color>().is_err();
        Players([HashSet::from_iter(is_name.then(|| name.to_owned())), HashSet::new()])
    }

    /// Learns from a line such as `Player 1 name: Ann` that both names are one player's.
    pub fn learn_numbers(&mut self, heading: &Words) {
        let mut numbers = heading.numbers().filter(|(word, _)| *word == "player");
        if let (Some((_, number)), None) = (numbers.next(), numbers.next())
            && let [(_, player)] = self.named_in(heading)[..]
            && !self.0[1 - player].contains(&format!("player {number}"))
        {
            self.0[player].insert(format!("player {number}"));
        }
    }

    /// The players that some words name, each after the index of its first mention, in order.
    pub fn named_in(&self, words: &Words) -> Vec<(usize, usize)> {
        let first = |player: usize| words.terms().find(|(_, term)| self.0[player].contains(term));
        let mut found = Vec::from_iter((0..2).filter_map(|it| Some((first(it)?.0, it))));
        found.sort_unstable();
        found
    }

    /// The colours in some words, each after its index, without the `B` of `Player B`.
    pub fn colors_in(&self, words: &Words) -> Vec<(usize, Color)> {
        let is_name =
            |term: &String| term.contains(' ') && self.0.iter().any(|it| it.contains(term));
        let in_names: HashSet<usize> =
            words.terms().filter(|(_, term)| is_name(term)).map(|(at, _)| at + 1).collect();
        words.colors().into_iter().filter(|(at, _)| !in_names.contains(at)).collect()
    }
}
