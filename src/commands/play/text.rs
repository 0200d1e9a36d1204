//! What happens in a game, in words and boards.

use std::path::Path;

use pentago_coach::hint::Hint;
use pentago_coach::play::session::{Awaiting, GameEvent, PlayedMove, Session, Utility};
use pentago_coach::play::setup::Setup;
use pentago_coach::record::transcript;
use pentago_core::game::{Game, Outcome};

use crate::commands::findings::effort;
use crate::shell::quoted;
use crate::terminal::view::{BoardStyle, move_list, paragraph};

/// The transcript's header, and the board that the game starts from.
pub(super) fn opening(setup: &Setup, look: BoardStyle) -> String {
    let start = setup.game.start();
    transcript::header(&setup.names, setup.engine_specs(), setup.seed, &start)
        + &look.board(&start, None)
}

/// A change to the game. Other events have no text here.
pub(super) fn event(
    event: &GameEvent,
    session: &Session,
    setup: &Setup,
    look: BoardStyle,
) -> String {
    match event {
        GameEvent::Placed | GameEvent::PlacementUndone => board(session, look),
        GameEvent::Moved(played) => turn(played, setup, look),
        GameEvent::Undone { moves_left } => {
            format!("{}\n{}", transcript::undo_line(*moves_left), board(session, look))
        }
        GameEvent::Resigned(side) => transcript::resignation_line(*side) + "\n",
        GameEvent::HintRequested(_) | GameEvent::Hinted(_) | GameEvent::Refused(_) => String::new(),
    }
}

pub(super) fn board(session: &Session, look: BoardStyle) -> String {
    let game = session.game();
    match session.awaiting() {
        Awaiting::Twist(cell) => look.placement(&game.position(), cell),
        _ => look.board(&game.position(), game.last_move()),
    }
}

fn turn(played: &PlayedMove, setup: &Setup, look: BoardStyle) -> String {
    let side = played.before.side_to_move();
    let heading = transcript::move_line(played.number, &setup.names.of(side), played.mv);
    let boards = look.turn(&heading, &played.before, played.mv, played.was_placed);
    let utility = match played.utility {
        Utility::ForWhite(points) => points.to_string(),
        Utility::Final(Outcome::Tie) => "0".to_owned(),
        Utility::Final(outcome) => outcome.phrase().to_owned(),
    };
    let search = match (&played.search, &setup.engines[side.index()]) {
        (Some(found), Some(engine)) => format!("Search: {}\n", effort(found, engine, None)),
        _ => String::new(),
    };
    // On a terminal, a move, the reply and the prompt fill the 24 lines.
    let gap = if look.is_terminal() { "" } else { "\n" };
    format!("{gap}{boards}Utility (from white's side): {utility}\n{search}")
}

/// A pipe and the transcript get the first line alone.
pub(super) fn hint(hint: &Hint, game: &Game, look: BoardStyle) -> String {
    let mut text = format!("Hint: {}. {}\n", hint.mv, hint.outlook);
    if look.is_terminal() {
        text += &paragraph(&hint.reason);
    }
    if look.is_terminal() && hint.line.len() > 1 {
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

pub(super) fn how_to_resume(transcript: Option<&Path>) -> String {
    match transcript {
        Some(path) => format!("Stopped. Continue with: pentago play --resume {}", quoted(path)),
        None => "Stopped.".to_owned(),
    }
}
