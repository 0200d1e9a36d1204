//! What happens in a game, in words and boards.

use std::path::Path;

use crate::commands::play::session::{PlayedMove, Utility};
use crate::commands::play::setup::Setup;
use crate::engine::{Analysis, EngineSpec};
use crate::game::{Game, Outcome};
use crate::lab::hint::Hint;
use crate::lab::record::transcript;
use crate::lab::report::number;
use crate::lab::view::{Look, move_list, paragraph};
use crate::search::Unit;
use crate::support::shell::quoted;
use crate::support::words::counted;

pub(super) fn turn(played: &PlayedMove, setup: &Setup, look: Look) -> String {
    let side = played.before.side_to_move();
    let heading = transcript::move_line(played.number, &setup.names.of(side), played.mv);
    let boards = look.turn(&heading, &played.before, played.mv, played.was_placed);
    let utility = match played.utility {
        Utility::ForWhite(points) => points.to_string(),
        Utility::Final(Outcome::Tie) => "0".to_owned(),
        Utility::Final(outcome) => outcome.phrase().to_owned(),
    };
    let search = match (&played.search, &setup.engines[side.index()]) {
        (Some(found), Some(engine)) => search(found, engine),
        _ => String::new(),
    };
    // On a terminal, a move, the reply and the prompt fill the 24 lines.
    let gap = if look.is_terminal() { "" } else { "\n" };
    format!("{gap}{boards}Utility (from white's side): {utility}\n{search}")
}

fn search(found: &Analysis, engine: &EngineSpec) -> String {
    let depth = match engine.unit() {
        Unit::Step => counted(found.depth, "step"),
        Unit::Ply => found.depth.to_string(),
    };
    let [visited, expanded] = [found.counters.nodes_visited, found.counters.nodes_expanded]
        .map(|nodes| number::count(nodes as f64));
    let facts = [
        found.known.depth.then(|| format!("depth {depth}")),
        found.known.nodes.then(|| counted(visited, "node") + " visited"),
        (!engine.is_program()).then(|| expanded + " expanded"),
        Some(number::time(found.time.as_secs_f64())),
    ];
    format!("Search: {}\n", Vec::from_iter(facts.into_iter().flatten()).join(", "))
}

/// A pipe and the transcript get the first line alone.
pub(super) fn hint(hint: &Hint, game: &Game, look: Look) -> String {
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

pub(super) fn how_to_resume(transcript: &Path) -> String {
    format!("Stopped. Continue with: pentago play --resume {}", quoted(transcript))
}
