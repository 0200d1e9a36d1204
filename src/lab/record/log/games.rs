//! Where one game of a log ends and the next begins.

use super::clues::Clue;
use super::words::Words;

/// The clues of each game, as far as boards, headings and numbers tell the games apart.
pub(super) fn split<'c, 'a>(clues: &'c [Clue<'a>]) -> Vec<&'c [Clue<'a>]> {
    let has_boards = clues.iter().filter_map(Clue::as_board).nth(1).is_some();
    let starts = if has_boards { cleared_boards(clues) } else { fresh_counts(clues) };
    let mut cuts = vec![0];
    cuts.extend(starts.into_iter().map(|start| heading_of(clues, start)).chain([clues.len()]));
    let games = cuts.windows(2).map(|cut| &clues[cut[0]..cut[1]]);
    games.filter(|clues| clues.iter().any(Clue::is_play)).collect()
}

/// Where the lines begin that lead up to a game, given its first move or board.
pub(super) fn heading_of(clues: &[Clue], start: usize) -> usize {
    let after_play = clues[..start].iter().rposition(Clue::is_play).map_or(0, |index| index + 1);
    let mut between = after_play..start;
    let says = |index: usize, test: fn(&Words) -> bool| clues[index].as_words().is_some_and(test);
    let heading = between
        .clone()
        .find(|&index| says(index, |words| words.game_number().is_some() && !words.ends_a_game()));
    let closing = between.rfind(|&index| says(index, Words::ends_a_game));
    heading.or(closing.map(|index| index + 1)).unwrap_or(after_play)
}

/// A game begins where the board goes back to no stones, or to the one of a first move.
fn cleared_boards(clues: &[Clue]) -> Vec<usize> {
    let (mut starts, mut stones, mut last_move) = (Vec::new(), 0, None);
    for (index, clue) in clues.iter().enumerate() {
        if let Some(board) = clue.as_board() {
            match board.stone_count() {
                0 if stones > 0 => starts.push(index),
                1 if stones > 1 => starts.push(last_move.unwrap_or(index)),
                _ => {}
            }
            (stones, last_move) = (board.stone_count(), None);
        } else if clue.as_move().is_some() {
            last_move = Some(index);
        }
    }
    starts
}

/// Without boards, a game begins after a heading or a resignation, or where the moves count from 1.
fn fresh_counts(clues: &[Clue]) -> Vec<usize> {
    let (mut starts, mut game_number, mut move_number, mut is_due) = (Vec::new(), None, 0, false);
    for (index, clue) in clues.iter().enumerate() {
        let Some(words) = clue.as_words().or(clue.as_move().map(|logged| &logged.label)) else {
            continue;
        };
        let number = words.game_number().or(game_number);
        is_due |= std::mem::replace(&mut game_number, number) != number
            || words.announces_a_game()
            || words.resigner().is_some();
        if clue.is_play() {
            let number = words.move_number().unwrap_or(move_number);
            let is_first = std::mem::replace(&mut move_number, number) > 1 && number == 1;
            let has_moved = clues[..index].iter().rev().any(|clue| clue.as_move().is_some());
            starts
                .extend(((std::mem::take(&mut is_due) || is_first) && has_moved).then_some(index));
        }
    }
    starts
}
