//! What happens in a game, in words and boards.

use pentago_coach::hint::Hint;
use pentago_coach::play::session::{Awaiting, GameEvent, PlayedMove, Session};
use pentago_coach::play::setup::Setup;
use pentago_coach::record::transcript;
use pentago_core::game::{Game, Outcome};

use crate::commands::findings::effort;
use crate::terminal::view::{BoardStyle, move_list, paragraph};

/// The transcript's header, and the board that the game starts from.
pub(super) fn opening(setup: &Setup, style: BoardStyle) -> String {
    let start = setup.game.start();
    transcript::header(&setup.names, &setup.engines, setup.seed, &start)
        + &style.board(&start, None)
}

/// A change to the game, or a hint. Other events have no text here.
pub(super) fn event(event: &GameEvent, session: &Session, style: BoardStyle) -> String {
    match event {
        GameEvent::Placed | GameEvent::PlacementUndone => board(session, style),
        GameEvent::Moved(played) => turn(played, &session.setup, style),
        GameEvent::Undone { moves_left } => {
            format!("{}\n{}", transcript::undo_line(*moves_left), board(session, style))
        }
        GameEvent::Resigned(side) => transcript::resignation_line(*side) + "\n",
        GameEvent::Hinted(found) => hint(found, session.game(), style),
        GameEvent::HintRequested(_) | GameEvent::Refused(_) => String::new(),
    }
}

pub(super) fn board(session: &Session, style: BoardStyle) -> String {
    let game = session.game();
    match session.awaiting() {
        Awaiting::Twist(cell) => style.placement(&game.position(), cell),
        _ => style.board(&game.position(), game.last_move()),
    }
}

fn turn(played: &PlayedMove, setup: &Setup, style: BoardStyle) -> String {
    let side = played.before.side_to_move();
    let heading = transcript::move_line(played.number, &setup.names.of(side), played.mv);
    let boards = style.turn(&heading, &played.before, played.mv, played.was_placed);
    let utility = match played.before.after(played.mv).outcome() {
        Some(win @ Outcome::Win(_)) => win.phrase().to_owned(),
        _ => played.utility.unwrap_or(0).to_string(),
    };
    let search = match (&played.search, &setup.engines[side.index()]) {
        (Some(found), Some(engine)) => format!("Search: {}\n", effort(found, engine, None)),
        _ => String::new(),
    };
    // On a terminal, a move, the reply and the prompt fill the 24 lines.
    let gap = if style.is_terminal() { "" } else { "\n" };
    format!("{gap}{boards}Utility (from white's side): {utility}\n{search}")
}

/// A pipe and the transcript get the first line alone.
fn hint(hint: &Hint, game: &Game, style: BoardStyle) -> String {
    let mut text = format!("Hint: {}. {}\n", hint.mv, hint.outlook);
    if style.is_terminal() {
        text += &paragraph(&hint.reason);
    }
    if style.is_terminal() && hint.line.len() > 1 {
        text += &move_list(game.moves().len() + 1, &game.position(), &hint.line);
    }
    text
}

pub(super) fn moves(game: &Game) -> String {
    match game.moves() {
        [] => "No moves yet.\n".to_owned(),
        moves => move_list(1, &game.start(), moves),
    }
}
