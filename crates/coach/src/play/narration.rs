//! What happens in a game, in words and boards: the transcript, and what a terminal shows.

use pentago_core::engine::{Analysis, EngineSpec};
use pentago_core::game::{Cell, Game, Move, Outcome, Position, draw};
use pentago_core::search::Unit;
use pentago_core::words::counted;

use super::session::{Awaiting, GameEvent, PlayedMove, Session};
use super::setup::Setup;
use crate::hint::Hint;
use crate::prose::{time, with_commas};
use crate::record::transcript;

/// How the boards are drawn among the words.
pub trait Layout: Copy {
    fn board(self, position: &Position, last: Option<Move>) -> String;
    fn placement(self, before: &Position, cell: Cell) -> String;
    fn turn(self, heading: &str, played: &PlayedMove) -> String;
    /// What follows a hint's first line.
    fn hint_details(self, hint: &Hint, game: &Game) -> String;
}

/// The transcript's layout: one board under another, each with a caption.
#[derive(Clone, Copy)]
pub struct Plain;

impl Layout for Plain {
    fn board(self, position: &Position, _: Option<Move>) -> String {
        format!("The board:\n{}\n", draw(position))
    }

    fn placement(self, before: &Position, cell: Cell) -> String {
        format!("After the placement {cell}:\n{}\n", draw(&before.after(Move::placement(cell))))
    }

    fn turn(
        self,
        heading: &str,
        &PlayedMove { before, mv, was_placed, .. }: &PlayedMove,
    ) -> String {
        let mut text = format!("\n{heading}\n");
        text.extend((!was_placed).then(|| self.placement(&before, mv.cell)));
        let after = draw(&before.after(mv));
        text.extend(mv.twist.map(|twist| format!("After the twist {twist}:\n{after}\n")));
        text
    }

    fn hint_details(self, _: &Hint, _: &Game) -> String {
        String::new()
    }
}

/// The transcript's header, and the board that the game starts from.
pub fn opening(setup: &Setup, layout: impl Layout) -> String {
    let start = setup.game.start();
    transcript::header(&setup.names, &setup.engines, setup.seed, &start)
        + &layout.board(&start, None)
}

/// A change to the game, or a hint. Other events have no text here.
pub fn event(event: &GameEvent, session: &Session, layout: impl Layout) -> String {
    match event {
        GameEvent::Placed | GameEvent::PlacementUndone => board(session, layout),
        GameEvent::Moved(played) => turn(played, &session.setup, layout),
        GameEvent::Undone { moves_left } => {
            format!("{}\n{}", transcript::undo_line(*moves_left), board(session, layout))
        }
        GameEvent::Resigned(side) => transcript::resignation_line(*side) + "\n",
        GameEvent::Hinted(hint) => {
            let details = layout.hint_details(hint, session.game());
            format!("Hint: {}. {}\n{details}", hint.mv, hint.outlook)
        }
        GameEvent::HintRequested(_) | GameEvent::Refused(_) => String::new(),
    }
}

pub fn board(session: &Session, layout: impl Layout) -> String {
    let game = session.game();
    match session.awaiting() {
        Awaiting::Twist(cell) => layout.placement(&game.position(), cell),
        _ => layout.board(&game.position(), game.last_move()),
    }
}

fn turn(played: &PlayedMove, setup: &Setup, layout: impl Layout) -> String {
    let side = played.before.side_to_move();
    let heading = transcript::move_line(played.number, &setup.names.of(side), played.mv);
    let utility = match played.before.after(played.mv).outcome() {
        Some(win @ Outcome::Win(_)) => win.phrase().to_owned(),
        _ => played.utility.unwrap_or(0).to_string(),
    };
    let search = match (&played.search, &setup.engines[side.index()]) {
        (Some(found), Some(engine)) => format!("Search: {}\n", effort(found, engine, None)),
        _ => String::new(),
    };
    format!("{}Utility (from white's side): {utility}\n{search}", layout.turn(&heading, played))
}

/// What a search took, as far as the engine says.
pub fn effort(found: &Analysis, engine: &EngineSpec, leaves: Option<u64>) -> String {
    let depth = match engine.unit() {
        Unit::Step => counted(found.depth, "step"),
        Unit::Ply if found.is_partial => format!("{} and part of {}", found.depth, found.depth + 1),
        Unit::Ply => found.depth.to_string(),
    };
    let (count, is_ours) = (|nodes: u64| with_commas(nodes as usize), engine.has_own_counts());
    let visited = counted(count(found.counters.nodes_visited), "node");
    let facts = [
        found.known.depth.then(|| format!("depth {depth}")),
        found.known.nodes.then(|| visited + " visited"),
        found.nodes_expanded(engine).map(|nodes| count(nodes) + " expanded"),
        leaves.filter(|_| is_ours).map(|leaves| counted(count(leaves), "leaf")),
        Some(time(found.time.as_secs_f64())),
    ];
    Vec::from_iter(facts.into_iter().flatten()).join(", ")
}
