//! Finds the move that is to blame for a board that no reading fits.

use pentago_core::game::{Diagram, Move};

use super::mismatch::{placement, shows, wrong_board, wrong_move};
use super::reading::{Context, Reading};
use super::tokens::{Kind, Token};
use crate::record::line::LineError;

/// Explains why no reading fits a board, by the reading that comes nearest to it.
pub(super) fn explain_board(readings: &[Reading], board: Diagram, context: Context) -> LineError {
    let distance = |reading: &&Reading| {
        let drawn = Diagram::of(&reading.game.position());
        (
            reading.recap.is_some(),
            drawn.stone_count().abs_diff(board.stone_count()),
            drawn.differences(board).count(),
        )
    };
    let nearest = readings.iter().min_by_key(distance).unwrap_or(&readings[0]);
    let (game, sources, tokens) = (&nearest.game, &nearest.sources, context.tokens);
    let (position, count) = (game.position(), sources.len());
    // The moves below the board may be a list of them all, or begin with the one that it shows.
    let below = tokens[context.index + 1..].iter().take_while(|token| token.as_board().is_none());
    let below = Vec::from_iter(below.filter_map(Token::as_move).take(count + 1));
    let caption = below.get(count).or(below.first()).and_then(|mv| mv.meaning.to_move().ok());
    let above = tokens[..context.index].iter().rev().find_map(Token::as_board);

    // Where the moves stand below their boards, a wrong first one has been taken for the second.
    if let (Some((start, first)), Some(caption)) = (game.turns().next(), caption)
        && count <= 2
        && !sources[0].is_written
        && shows(board, &start.after(first), caption)
        && let Some(token) =
            tokens[sources[0].token..context.index].iter().find(|it| it.as_move().is_some())
        && let Some(Ok(written)) = token.as_move().map(|mv| mv.meaning.to_move())
        && let drawn = Diagram::of(&start.after(first))
        && !shows(drawn, &start, written)
    {
        return token.line.error(wrong_move(1, &start, written, drawn, false));
    }
    if let Some(slip) = &nearest.unanswered_slip {
        return slip.clone();
    }
    let mut reason = match (&sources[..], game.turns().last(), caption) {
        (_, _, Some(mv))
            if sources.iter().any(|source| source.is_below)
                && board.stone_count() == position.stone_count() + 1
                && position.outcome().is_none() =>
        {
            wrong_move(count + 1, &position, mv, board, false)
        }
        ([.., last], Some((before, mv)), _)
            if last.is_written
                && board.stone_count() == position.stone_count()
                && board != Diagram::of(&position) =>
        {
            let was_placed =
                above.is_some_and(|above| shows(above, &before, Move::placement(mv.cell)));
            match placement(&before, board).filter(|_| context.twist_follows(board)) {
                Some(cell) => format!(
                    "move {count} is written as {mv}, but the board shows the stone on {cell}"
                ),
                None => wrong_move(count, &before, mv, board, was_placed),
            }
        }
        _ => wrong_board(game, board),
    };
    let has_side = matches!(tokens[context.index].kind, Kind::Board(_, Some(_)));
    if has_side || above.is_some_and(|above| above.stone_count() > board.stone_count()) {
        reason += "; if a new game begins here, put a heading such as \"Game 2\" above it";
    }
    LineError { line: context.line(), reason }
}
