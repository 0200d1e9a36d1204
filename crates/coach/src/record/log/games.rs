//! Where one game of a log ends and the next begins.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::words::{RESIGNS, Words};

/// The tokens of each game, as far as boards, headings and numbers tell the games apart.
pub(super) fn split(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut cuts = vec![0];
    cuts.extend(starts(tokens).into_iter().map(|start| heading_of(tokens, start)));
    cuts.push(tokens.len());
    let games = cuts.windows(2).map(|cut| cut[0]..cut[1]);
    games.filter(|range| tokens[range.clone()].iter().any(Token::is_play)).collect()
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

#[derive(Default)]
struct GameSoFar {
    has_moves: bool,
    boards: usize,
    /// The number of stones on the last board.
    stones: u8,
    /// The index of the last move, if no board has followed it.
    last_move: Option<usize>,
    move_number: usize,
    /// The line of the last move or board.
    line: usize,
    /// Since the last move or board, the game's number has changed.
    has_next_number: bool,
    /// Since the last move or board, a line has spoken of a new game or a resignation.
    is_given_up: bool,
    /// Since the last move or board, a line has spoken of a result.
    has_result: bool,
}

/// The index of the first move or board of each game after the first.
fn starts(tokens: &[Token]) -> Vec<usize> {
    let has_boards = tokens.iter().filter_map(Token::as_board).nth(1).is_some();
    let (mut starts, mut game, mut game_number) = (Vec::new(), GameSoFar::default(), None);
    for (index, token) in tokens.iter().enumerate() {
        let label = token.as_move().map(|logged| &logged.label);
        if let Some(words) = token.as_words().or(label) {
            if let Some(number) = words.game_number() {
                game.has_next_number |= game_number
                    .replace(number)
                    .map_or(number > 1 || !has_boards, |last| last != number)
                    && !words.ends_a_game();
            }
            game.is_given_up |= words.announces_a_game() || words.has(&RESIGNS);
            game.has_result |= words.ends_a_game();
        }
        if !token.is_play() {
            continue;
        }
        let is_under_way = game.has_moves || game.boards > 1;
        let stones = token.as_board().map(|board| board.stone_count());
        let side = if let Kind::Board(_, side) = token.kind { side } else { None };
        let number = label.and_then(Words::move_number);
        let start = match stones {
            _ if game.has_next_number && is_under_way => Some(index),
            // The board goes back to no stones, or to the one of a first move.
            Some(0) if game.stones > 0 => Some(index),
            Some(1) if game.stones > 1 && side.is_none() => game.last_move.or(Some(index)),
            Some(1) if game.stones > 1 => Some(index),
            Some(stones) => {
                let is_last = tokens[index + 1..].iter().all(|token| !token.is_play());
                let is_new =
                    stones < game.stones || (game.boards <= 1 && side.is_some() && !is_last);
                ((game.is_given_up || game.has_result) && is_under_way && is_new).then_some(index)
            }
            None => {
                // Labels that go 1, 2, 1, 2 are two players.
                let is_bare = label.is_some_and(Words::starts_with_a_number)
                    && token.line.number <= game.line + 1;
                let counts_anew = number == Some(1) && game.move_number > 1 + usize::from(is_bare);
                (!has_boards && is_under_way && (game.is_given_up || counts_anew)).then_some(index)
            }
        };
        if start.is_some() {
            game = GameSoFar::default();
        }
        starts.extend(start);
        game = GameSoFar {
            has_moves: game.has_moves || label.is_some(),
            boards: game.boards + usize::from(stones.is_some()),
            stones: stones.unwrap_or(game.stones),
            last_move: label.map(|_| index),
            move_number: number.unwrap_or(game.move_number),
            line: token.line.number,
            ..GameSoFar::default()
        };
    }
    starts
}
