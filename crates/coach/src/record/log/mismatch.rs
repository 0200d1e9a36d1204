//! Compares a drawn board with the moves, and says how they differ.

use pentago_core::game::{Cell, Diagram, Game, Move, Position, Twist};
use pentago_core::words::counted;

pub(super) fn shows(board: Diagram, before: &Position, mv: Move) -> bool {
    Diagram::of(&before.after(mv)) == board
}

/// The cell of the new stone, if the board shows one more and no twist.
pub(super) fn placement(before: &Position, board: Diagram) -> Option<Cell> {
    before.board().empty().cells().find(|&cell| shows(board, before, Move::placement(cell)))
}

/// The moves that lead to a board. Those come last that twist after a placement that has won.
pub(super) fn moves_between(before: &Position, board: Diagram) -> impl Iterator<Item = Move> {
    let is_next = board.stone_count() == before.stone_count() + 1;
    let mut moves = if is_next { before.legal_moves() } else { Vec::new() };
    let wins = moves.iter().filter(|mv| mv.twist.is_none());
    moves.extend(Vec::from_iter(wins.flat_map(|mv| Twist::ALL.map(|to| Move::new(mv.cell, to)))));
    moves.into_iter().filter(move |&mv| shows(board, before, mv))
}

/// Why `board` is not what the move with this number leads to. `was_placed` says that an earlier
/// board has shown the stone on its cell.
pub(super) fn wrong_move(
    number: usize,
    before: &Position,
    mv: Move,
    board: Diagram,
    was_placed: bool,
) -> String {
    let written = format!("move {number} is written as {mv}");
    if !before.board().empty().contains(mv.cell) {
        return format!("{written}, but cell {} is taken", mv.cell);
    }
    let (after, mover) = (before.after(mv), before.side_to_move());
    let shown = Vec::from_iter(moves_between(before, board));
    let is_untwisted = shows(board, before, Move::placement(mv.cell));
    if let Some(other) = shown.iter().find(|other| other.cell == mv.cell) {
        let or_none = if is_untwisted { ", or no twist at all" } else { "" };
        return format!("{written}, but the board shows {other}{or_none}");
    }
    if is_untwisted {
        return format!("{written}, but the board shows no twist");
    }
    if shows(board, &Position::new(before.board().passed(), !mover), mv) {
        let (drawn, due) = ((!mover).name(), mover.name());
        return format!("the board shows move {number} as {drawn}'s, but {due} is to move");
    }
    let differences = Vec::from_iter(Diagram::of(&after).differences(board));
    let bad_twist = mv.twist.filter(|twist| {
        let counts = |board: Diagram| [board.white.count(), board.black.count()];
        counts(board) == counts(Diagram::of(&after))
            && differences.iter().all(|cell| cell.block() == twist.block())
    });
    let bad_twist = bad_twist.map(|twist| format!("block {} twisted wrongly", twist.block()));
    let other = shown.iter().find(|other| other.twist == mv.twist).or(shown.first());
    match (other.filter(|_| !was_placed), bad_twist, differences.first()) {
        (Some(other), Some(twist), _) => {
            format!("{written}, but the board shows either {twist} or {other}")
        }
        (Some(other), None, _) => format!("{written}, but the board shows {other}"),
        (None, Some(twist), _) => format!("{written}, but the board shows {twist}"),
        (None, None, Some(&cell)) => {
            let what = if was_placed { "the twist of move" } else { "move" };
            format!("after {what} {number}, {}", board.disagreement_at(cell, &after))
        }
        (None, None, None) => format!("{written}, which is not a legal move"),
    }
}

/// Why a board does not follow from a game, where no one written move is to blame.
pub(super) fn wrong_board(game: &Game, board: Diagram) -> String {
    let (position, count) = (game.position(), game.moves().len());
    let (drawn, played) = (board.stone_count(), position.stone_count());
    match Diagram::of(&position).differences(board).next() {
        Some(cell) if drawn == played => {
            format!("after move {count}, {}", board.disagreement_at(cell, &position))
        }
        None => format!("the list of moves above this board leaves out some of the {count}"),
        _ if position.outcome().is_some() && drawn > played => {
            format!("the game goes on, though move {count} had ended it")
        }
        _ if drawn == played + 1 => format!(
            "move {} is not written, and no move by {} leads to this board",
            count + 1,
            position.side_to_move().name()
        ),
        _ => format!(
            "the board has {}, but the moves so far leave {played}",
            counted(drawn, "stone")
        ),
    }
}
