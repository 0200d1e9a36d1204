//! Finds the moves in a line of text, and whatever was meant for one.

use super::other_notations::open_spiel_word;
use super::{Move, ParseMoveError, Twist};

pub struct Mention<'a> {
    /// The text before it, back to the mention before.
    pub label: &'a str,
    pub text: &'a str,
    pub meaning: MentionKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MentionKind {
    Move(Move),
    OpenSpiel(Move),
    /// A twist with no cell before it.
    Twist(Twist),
    Mistyped(ParseMoveError),
}

impl MentionKind {
    pub fn to_move(&self) -> Result<Move, ParseMoveError> {
        match self {
            MentionKind::Move(mv) | MentionKind::OpenSpiel(mv) => Ok(*mv),
            MentionKind::Twist(_) => Err(ParseMoveError::Shape),
            MentionKind::Mistyped(error) => Err(error.clone()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lexeme<'a> {
    Digits(&'a str),
    Letters(&'a str),
    Sign(char),
}
use Lexeme::{Digits, Letters, Sign};

/// The lexemes of a line, which leave out its spaces, and the bytes that each spans.
fn lexemes(line: &str) -> (Vec<Lexeme<'_>>, Vec<std::ops::Range<usize>>) {
    let (mut found, mut rest) = ((Vec::new(), Vec::new()), line.trim_start());
    while let Some(first) = rest.chars().next() {
        let run =
            |is_part: fn(char) -> bool| &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        let (digits, letters) = (run(|c| c.is_ascii_digit()), run(char::is_alphabetic));
        let (lexeme, length) = match (digits.len(), letters.len()) {
            (0, 0) => (Sign(first), first.len_utf8()),
            (0, length) => (Letters(letters), length),
            (length, _) => (Digits(digits), length),
        };
        let start = line.len() - rest.len();
        found.0.push(lexeme);
        found.1.push(start..start + length);
        rest = rest[length..].trim_start();
    }
    found
}

/// `L` or `R`, for a word that names a direction.
fn direction(word: &str) -> Option<char> {
    match word.to_lowercase().as_str() {
        "l" | "left" => Some('L'),
        "r" | "right" => Some('R'),
        _ => None,
    }
}

/// The mentions in a line, and the text after the last.
pub fn mentions(line: &str) -> (Vec<Mention<'_>>, &str) {
    let (lexemes, spans) = lexemes(line);
    let (mut found, mut index, mut label_start) = (Vec::new(), 0, 0);
    while index < lexemes.len() {
        let (before, ahead) = (lexemes[..index].last(), &lexemes[index..]);
        let word = spans.get(index + 2).map_or("", |last| &line[spans[index].start..last.end]);
        let open_spiel = open_spiel_word(word).map(|mv| (3, MentionKind::OpenSpiel(mv)));
        let Some((length, meaning)) =
            open_spiel.or_else(|| cell_and_twist(before, ahead)).or_else(|| twist(before, ahead))
        else {
            index += 1;
            continue;
        };
        let (mut start, end) = (spans[index].start, spans[index + length - 1].end);
        if meaning == MentionKind::Mistyped(ParseMoveError::Shape) {
            // What stands where the cell should is part of the slip.
            let label = &line[label_start..start];
            start = label_start + label.rfind([':', '>', ';']).map_or(0, |at| at + 1);
        }
        found.push(Mention {
            label: &line[label_start..start],
            text: line[start..end].trim(),
            meaning,
        });
        (index, label_start) = (index + length, end);
    }
    (found, &line[label_start..])
}

/// A mention that begins with a cell, and the number of its lexemes.
fn cell_and_twist(before: Option<&Lexeme>, ahead: &[Lexeme]) -> Option<(usize, MentionKind)> {
    let [Digits(block), Sign('/'), Digits(position), rest @ ..] = ahead else { return None };
    let parse = |twist: &str| {
        format!("{block}/{position}{twist}")
            .parse()
            .map_or_else(MentionKind::Mistyped, MentionKind::Move)
    };
    let gap = rest.iter().take(3).take_while(|lexeme| matches!(lexeme, Sign(_))).count();
    if let [Digits(twisted), Letters(way), ..] = rest[gap..]
        && let Some(way) = direction(way)
    {
        return Some((5 + gap, parse(&format!("{twisted}{way}"))));
    }
    match rest {
        [Letters(way), ..] if way.len() == 1 && direction(way).is_some() => Some((4, parse(way))),
        // A date or a fraction.
        [Sign('/'), ..] => None,
        _ if block.len() + position.len() > 2 || before == Some(&Sign('/')) => None,
        // The next move, its number, or a time.
        [Digits(_), Sign('/' | '.' | ':' | ')'), ..] => Some((3, parse(""))),
        [Digits(digit), Letters(way), ..] if digit.len() + way.len() == 2 => Some((5, parse("?"))),
        [Digits(digit)] if digit.len() == 1 => Some((4, parse("?"))),
        _ => Some((3, parse(""))),
    }
}

/// A mention that has no cell to speak of.
fn twist(before: Option<&Lexeme>, ahead: &[Lexeme]) -> Option<(usize, MentionKind)> {
    let [Digits(block), Letters(word), ..] = *ahead else { return None };
    // Not "Player 2 left the game".
    let is_of_a_block = matches!(before, Some(Letters(noun)) if noun.eq_ignore_ascii_case("block"));
    let way = direction(word).filter(|_| word.len() == 1 || is_of_a_block)?;
    Some(match (before, format!("{block}{way}").parse()) {
        (Some(Digits(_)), _) | (_, Err(_)) => (2, MentionKind::Mistyped(ParseMoveError::Shape)),
        (_, Ok(twist)) => (2, MentionKind::Twist(twist)),
    })
}
