//! Where one game of a log ends and the next begins.

use super::tokens::Token;
use super::words::Words;

/// The tokens of each game, as far as boards, headings and numbers tell the games apart.
pub(super) fn split<'c, 'a>(tokens: &'c [Token<'a>]) -> Vec<&'c [Token<'a>]> {
    let has_boards = tokens.iter().filter_map(Token::as_board).nth(1).is_some();
    let starts = if has_boards { cleared_boards(tokens) } else { fresh_counts(tokens) };
    let mut cuts = vec![0];
    cuts.extend(starts.into_iter().map(|start| heading_of(tokens, start)).chain([tokens.len()]));
    let games = cuts.windows(2).map(|cut| &tokens[cut[0]..cut[1]]);
    games.filter(|tokens| tokens.iter().any(Token::is_play)).collect()
}

/// Where the lines begin that lead up to a game, given its first move or board.
pub(super) fn heading_of(tokens: &[Token], start: usize) -> usize {
    let after_play = tokens[..start].iter().rposition(Token::is_play).map_or(0, |index| index + 1);
    let mut between = after_play..start;
    let says = |index: usize, test: fn(&Words) -> bool| tokens[index].as_words().is_some_and(test);
    let heading = between
        .clone()
        .find(|&index| says(index, |words| words.game_number().is_some() && !words.ends_a_game()));
    let closing = between.rfind(|&index| says(index, Words::ends_a_game));
    heading.or(closing.map(|index| index + 1)).unwrap_or(after_play)
}

/// A game begins where the board goes back to no stones, or to the one of a first move.
fn cleared_boards(tokens: &[Token]) -> Vec<usize> {
    let (mut starts, mut stones, mut last_move) = (Vec::new(), 0, None);
    for (index, token) in tokens.iter().enumerate() {
        if let Some(board) = token.as_board() {
            match board.stone_count() {
                0 if stones > 0 => starts.push(index),
                1 if stones > 1 => starts.push(last_move.unwrap_or(index)),
                _ => {}
            }
            (stones, last_move) = (board.stone_count(), None);
        } else if token.as_move().is_some() {
            last_move = Some(index);
        }
    }
    starts
}

/// Without boards, a game begins after a heading or a resignation, or where the moves count from 1.
fn fresh_counts(tokens: &[Token]) -> Vec<usize> {
    let (mut starts, mut game_number, mut move_number, mut is_due) = (Vec::new(), None, 0, false);
    for (index, token) in tokens.iter().enumerate() {
        let Some(words) = token.as_words().or(token.as_move().map(|logged| &logged.label)) else {
            continue;
        };
        let number = words.game_number().or(game_number);
        is_due |= std::mem::replace(&mut game_number, number) != number
            || words.announces_a_game()
            || words.resigner().is_some();
        if token.is_play() {
            let number = words.move_number().unwrap_or(move_number);
            let is_first = std::mem::replace(&mut move_number, number) > 1 && number == 1;
            let has_moved = tokens[..index].iter().rev().any(|token| token.as_move().is_some());
            starts
                .extend(((std::mem::take(&mut is_due) || is_first) && has_moved).then_some(index));
        }
    }
    starts
}
