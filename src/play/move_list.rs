//! Moves one a line or joined by `;`, numbered or not.

use anyhow::Result;

use super::record::Line;
use crate::game::Game;
use crate::input::is_title;

/// Plays the listed moves. With `may_have_title`, words above the first move are passed over.
pub(super) fn read(lines: &[Line], mut game: Game, may_have_title: bool) -> Result<Game> {
    for line in lines
        .iter()
        .skip_while(|line| may_have_title && (is_title(&line.text) || line.text.starts_with('#')))
    {
        let without_comment = line.text.split('#').next().unwrap_or_default();
        for text in without_comment.split(';').map(bare).filter(|text| !text.is_empty()) {
            line.play(&mut game, text)?;
        }
    }
    Ok(game)
}

/// A move without its number, or the quotation marks and commas that a spreadsheet adds.
fn bare(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ','));
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_number = after_digits.trim_start_matches(|c: char| {
        c.is_whitespace() || matches!(c, '.' | ')' | ':' | ',' | '"')
    });
    // In `3 / 8` the first digit is the block.
    let is_numbered = after_digits.len() < text.len()
        && after_number.len() < after_digits.len()
        && !after_number.starts_with('/');
    if is_numbered { after_number } else { text }
}
