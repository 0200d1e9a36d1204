//! A recorded game in words and boards. A terminal gets position strings and a winning line too.

use anyhow::Result;
use pentago_coach::record::{Names, Record, transcript};
use pentago_coach::review::{Review, Standing};
use pentago_core::game::{Game, Move, Outcome, Position};
use pentago_core::limits::Stop;

use crate::run::Progress;
use crate::terminal::view::BoardStyle;

pub(super) fn review(game: &Game, stop: &Stop) -> Result<Review> {
    let progress = Progress::new(game.moves().len() as u64, "moves");
    Review::of(game, stop, &|| progress.advance(1))
}

pub(super) fn whole_game(record: &Record, review: Option<&Review>, style: BoardStyle) -> String {
    let Record { game, names, .. } = record;
    let string = |of: Position| if style.is_terminal() { position(&of) } else { String::new() };
    let each_turn = |(number, (before, mv)): (usize, (Position, Move))| {
        turn(number, &before, mv, names, style) + &string(before.after(mv)) + "\n"
    };
    // A review is about the moves, and would scroll out of sight below every board.
    let mut text = match review.is_some() || game.moves().is_empty() {
        true => style.board(&game.position(), game.last_move()) + &string(game.position()),
        false => (1..).zip(game.turns()).map(each_turn).collect(),
    };
    text += &result(record);
    if let Some(review) = review {
        text += &format!("\n{}", super::review::to_text(review, names));
        if style.is_terminal() && review.moves().iter().any(|mv| mv.mistake.is_some()) {
            text.extend(winning_line(review, style));
            text += "Add --step to see each mistake punished, and to try again.\n";
        }
    }
    text
}

pub(super) fn turn(
    number: usize,
    before: &Position,
    mv: Move,
    names: &Names,
    style: BoardStyle,
) -> String {
    let heading = transcript::move_line(number, &names.of(before.side_to_move()), mv);
    style.turn(&heading, before, mv, false)
}

pub(super) fn position(position: &Position) -> String {
    format!("Position: {position}\n")
}

pub(super) fn standing(standing: Standing) -> String {
    format!("{standing}{}", if standing.is_proved { "" } else { " for white" })
}

pub(super) fn result(record: &Record) -> String {
    let next = record.names.of(record.game.position().side_to_move());
    format!("Result: {}\n", record.result().unwrap_or(format!("none yet: {next} is to move.")))
}

/// The first win that a mistake allowed or let go, from the move that lost the game on.
fn winning_line(review: &Review, style: BoardStyle) -> Option<String> {
    let mut moves = (1..).zip(review.moves()).skip(review.losing_move().unwrap_or(0));
    moves.find_map(|(number, mv)| {
        let (mistake, side) = (mv.mistake.as_ref()?, mv.before.side_to_move());
        let punished = [&[mv.played], &mistake.punishment.moves[..]].concat();
        let lines =
            [(!side, "after", &punished), (side, "in place of", &mistake.better_line.moves)];
        let (winner, when, line) = lines.into_iter().find(|&(winner, _, line)| {
            let end = line.iter().fold(mv.before, |position, &mv| position.after(mv));
            end.outcome() == Some(Outcome::Win(winner))
        })?;
        let title = format!("\n{}'s winning line {when} move {number}:", winner.title());
        Some(style.line(&title, number, &mv.before, line))
    })
}
