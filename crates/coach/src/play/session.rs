//! One game, apart from any screen: commands go in and events come out.
//!
//! No call here reads, writes or waits. When an engine is to think, the session hands out a
//! [`SearchRequest`]; the front end runs that search, and brings the result back as a command.

use std::sync::Arc;

use anyhow::Result;
use pentago_core::engine::{Analysis, EngineSpec};
use pentago_core::game::{Cell, Color, Game, IllegalMove, Move, Position};
use pentago_core::heuristic::Evaluator;
use pentago_core::text::NoFiles;

use super::setup::Setup;
use crate::hint::Hint;

#[derive(Clone, Debug)]
pub enum Command {
    /// A person's move. A stone alone that does not win is put down to wait for its twist.
    Play(Move),
    /// Takes back a stone that waits or a resignation, or else goes back to the last turn of a person.
    Undo,
    Hint,
    Resign,
    /// The results of searches. Each is ignored if the game has left its position meanwhile.
    FoundMove(Position, Box<Analysis>),
    FoundHint(Position, Hint),
}

#[derive(Clone, Debug)]
pub enum GameEvent {
    /// A stone is down, and waits for its twist.
    Placed,
    PlacementUndone,
    Moved(PlayedMove),
    Undone {
        moves_left: usize,
    },
    Resigned(Color),
    /// A hint needs this search first.
    HintRequested(SearchRequest),
    Hinted(Hint),
    Refused(Refusal),
}

#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// From 1.
    pub number: usize,
    pub before: Position,
    pub mv: Move,
    /// The stone was put down first, and the twist chosen afterwards.
    pub was_placed: bool,
    /// What the board is worth to white after the move, unless the game is over.
    pub utility: Option<i32>,
    /// The search behind an engine's move.
    pub search: Option<Analysis>,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(IllegalMove),
    #[error("it is the engine's turn")]
    EngineToMove,
    #[error("there is no move of yours to take back")]
    NothingToUndo,
}

/// What the game needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Move(Color),
    /// The twist after a stone on this cell.
    Twist(Cell),
    Engine(SearchRequest),
    Nothing,
}

/// A search that the session wants made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchRequest {
    Move(Position),
    Hint(Position),
}

pub struct Session {
    pub setup: Arc<Setup>,
    game: Game,
    /// Gives the utility. It is the AI's own heuristic, if the AI is a tree search.
    evaluator: Evaluator,
    /// A stone that is on the board and waits for its twist.
    placed: Option<Cell>,
    resigned: Option<Color>,
}

impl Session {
    /// The events are the moves that a resumed game already has.
    pub fn start(setup: Setup) -> Result<(Session, Vec<GameEvent>)> {
        let setup = Arc::new(setup);
        let exact_engines = setup.engines.iter().flatten().filter(|spec| spec.is_exact());
        let evaluator = match exact_engines.filter_map(EngineSpec::evaluator).next() {
            Some(own) => own.clone(),
            None => Evaluator::load("lines", &NoFiles)?.evaluator,
        };
        let mut session = Session {
            game: Game::new(setup.game.start()),
            setup: Arc::clone(&setup),
            evaluator,
            placed: None,
            resigned: None,
        };
        let events = setup.game.moves().iter().map(|&mv| session.play(mv, None)).collect();
        Ok((session, events))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn resigned(&self) -> Option<Color> {
        self.resigned
    }

    pub fn awaiting(&self) -> Awaiting {
        let position = self.game.position();
        let side = position.side_to_move();
        if position.outcome().is_some() || self.resigned.is_some() {
            Awaiting::Nothing
        } else if self.setup.is_person(side) {
            self.placed.map_or(Awaiting::Move(side), Awaiting::Twist)
        } else {
            Awaiting::Engine(SearchRequest::Move(position))
        }
    }

    /// Who won and why, once the game is over.
    pub fn result(&self) -> Option<String> {
        self.setup.names.result(&self.game, self.resigned.map(|loser| (loser, "resigns")))
    }

    pub fn handle(&mut self, command: Command) -> Option<GameEvent> {
        let position = self.game.position();
        Some(match (command, self.awaiting()) {
            (Command::FoundMove(at, found), Awaiting::Engine(_)) if at == position => {
                self.play(found.best_move, Some(*found))
            }
            (Command::FoundHint(at, hint), _) if at == position => GameEvent::Hinted(hint),
            (Command::FoundMove(..) | Command::FoundHint(..), _) => return None,
            (Command::Undo, _) => self.undo(),
            (_, Awaiting::Nothing) => GameEvent::Refused(Refusal::Illegal(IllegalMove::GameOver)),
            (_, Awaiting::Engine(_)) => GameEvent::Refused(Refusal::EngineToMove),
            (Command::Play(mv), _) => match position.legalize(mv) {
                Err(IllegalMove::MissingTwist(cell)) => {
                    self.placed = Some(cell);
                    GameEvent::Placed
                }
                _ => self.play(mv, None),
            },
            (Command::Hint, _) => GameEvent::HintRequested(SearchRequest::Hint(position)),
            (Command::Resign, _) => {
                GameEvent::Resigned(*self.resigned.insert(position.side_to_move()))
            }
        })
    }

    fn play(&mut self, mv: Move, search: Option<Analysis>) -> GameEvent {
        let before = self.game.position();
        match self.game.play(mv) {
            Ok(mv) => GameEvent::Moved(PlayedMove {
                number: self.game.moves().len(),
                before,
                mv,
                was_placed: self.placed.take() == Some(mv.cell),
                utility: self.utility(),
                search,
            }),
            Err(reason) => GameEvent::Refused(Refusal::Illegal(reason)),
        }
    }

    fn utility(&self) -> Option<i32> {
        let position = self.game.position();
        let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
        position.outcome().is_none().then(|| sign * self.evaluator.value(&position))
    }

    fn undo(&mut self) -> GameEvent {
        if self.placed.take().is_some() {
            return GameEvent::PlacementUndone;
        }
        if self.resigned.take().is_some() {
            return GameEvent::Undone { moves_left: self.game.moves().len() };
        }
        let sides = self.game.turns().map(|(position, _)| position.side_to_move());
        let by_person = sides.enumerate().filter(|&(_, side)| self.setup.is_person(side));
        let Some((moves_left, _)) = by_person.last() else {
            return GameEvent::Refused(Refusal::NothingToUndo);
        };
        self.game.truncate(moves_left);
        GameEvent::Undone { moves_left }
    }
}
