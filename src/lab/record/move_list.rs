//! Moves one a line or joined by `;`, with or without their numbers and colours.

use anyhow::{Result, ensure};

use super::line::Line;
use crate::game::{Color, Game, is_title};

/// Plays the listed moves. With `may_have_title`, words above the first move are passed over.
pub(super) fn read(lines: &[Line], mut game: Game, may_have_title: bool) -> Result<Game> {
    let is_above_the_moves = |line: &&Line| {
        let starts_with_a_cell = matches!(bare(&line.text).1.as_bytes(), [b'0'..=b'9', b'/', ..]);
        may_have_title && !starts_with_a_cell && is_title(&line.text)
    };
    for line in
        lines.iter().filter(|line| !line.text.starts_with('#')).skip_while(is_above_the_moves)
    {
        let without_comment = line.text.split('#').next().unwrap_or_default();
        // A twist's letter ends a move, so several may share a line.
        let pieces = without_comment.split(';').flat_map(split_after_twists);
        for (color, text) in pieces.map(bare).filter(|(_, text)| !text.is_empty()) {
            let due = game.position().side_to_move();
            ensure!(
                color.is_none_or(|color| color == due),
                "{}: {text} is given to {}, but {} is to move; --first says who began",
                line.place,
                (!due).name(),
                due.name()
            );
            line.play(&mut game, text)?;
        }
    }
    Ok(game)
}

fn split_after_twists(text: &str) -> impl Iterator<Item = &str> {
    let ends_a_move = move |&(at, _): &(usize, &str)| {
        text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].starts_with([' ', '\t', ','])
    };
    let ends = text.match_indices(['L', 'R', 'l', 'r']).filter(ends_a_move).map(|(at, _)| at + 1);
    ends.chain([text.len()])
        .scan(0, move |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// A move without its number, its colour, or the quotation marks and commas of a spreadsheet.
fn bare(text: &str) -> (Option<Color>, &str) {
    let is_punctuation = |c: char| c.is_whitespace() || matches!(c, '.' | ')' | ':' | ',' | '"');
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ','));
    let mut rest = text;
    let mut color = None;
    // The labels end where the cell begins: at the word before the slash.
    while let Some((word, tail)) = rest.split_once(is_punctuation)
        && tail.contains('/')
        && !tail.trim_start().starts_with('/')
    {
        match word.parse() {
            Ok(named) => color = Some(named),
            Err(_)
                if word.eq_ignore_ascii_case("move")
                    || word.bytes().all(|byte| byte.is_ascii_digit()) => {}
            Err(_) => break,
        }
        rest = tail;
    }
    (color, rest)
}
