//! The one game that every tab shows, and the search that it waits for.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pentago_core::engine::EngineSpec;
use pentago_core::game::{Color, Game, Outcome, Position};
use pentago_core::limits::Stop;
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::hint::Hint;
use crate::play::session::{Awaiting, Command, GameEvent, SearchRequest, Session};
use crate::play::setup::Setup;
use crate::record::saved_game;

/// Keeps a record of one game, such as a transcript on a disk.
pub trait GameLog {
    fn for_next_game(&self) -> Self;
    fn start(&mut self, setup: &Setup) -> Result<()>;
    fn event(&mut self, event: &GameEvent, session: &Session, setup: &Setup) -> Result<()>;
    fn hint(&mut self, hint: &Hint, game: &Game) -> Result<()>;
    fn result(&mut self, result: &str) -> Result<()>;
    /// Called once the player has done something that is worth keeping, and after each change from
    /// then on. So a visit for puzzles alone leaves the record of an earlier game in place.
    fn save(&mut self) -> Result<()>;
}

pub struct LiveGame<L> {
    /// From 1.
    number: u64,
    /// Counts the changes, so that a tab which has missed one cannot act on what it shows.
    revision: u64,
    setup: Arc<Setup>,
    session: Session,
    pub log: L,
    /// The search for a hint that is still to be made.
    hint_request: Option<SearchRequest>,
    hint: Option<Json>,
    is_paused: bool,
    /// Why the game cannot go on by itself.
    trouble: Option<String>,
    /// Ends the search that is being made.
    search_stop: Stop,
}

/// A search to make while the game is not locked.
pub struct SearchJob {
    pub game_number: u64,
    pub setup: Arc<Setup>,
    pub request: SearchRequest,
    /// Requested once the result is of no use.
    pub stop: Stop,
}

impl<L: GameLog> LiveGame<L> {
    pub fn start(setup: Setup, mut log: L) -> Result<LiveGame<L>> {
        let (session, earlier_moves) = Session::start(&setup)?;
        log.start(&setup)?;
        earlier_moves.iter().try_for_each(|event| log.event(event, &session, &setup))?;
        Ok(LiveGame {
            number: 1,
            revision: 1,
            setup: Arc::new(setup),
            session,
            log,
            hint_request: None,
            hint: None,
            is_paused: false,
            trouble: None,
            search_stop: Stop::default(),
        })
    }

    pub fn replace(&mut self, setup: Setup) -> Result<()> {
        let mut next = LiveGame::start(setup, self.log.for_next_game())?;
        if next.session.game().position().stone_count() > 0 {
            next.log.save()?;
        }
        self.search_stop.request();
        *self = LiveGame { number: self.number + 1, revision: self.revision + 1, ..next };
        Ok(())
    }

    /// Does what a tab asks, if that tab has `seen` the latest revision.
    pub fn handle(&mut self, command: Command, seen: u64) -> Result<()> {
        ensure!(seen == self.revision, "the game has moved on, so that was not done");
        if let Command::Play(mv) = command {
            // The page keeps a stone that waits for its twist to itself.
            self.session.game().position().legalize(mv)?;
        }
        self.send(command)
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.setup.is_watched();
        self.search_stop.request();
    }

    fn send(&mut self, command: Command) -> Result<()> {
        match self.session.handle(command) {
            None => {}
            Some(GameEvent::Refused(reason)) => bail!(reason),
            Some(GameEvent::HintRequested(request)) => self.hint_request = Some(request),
            Some(GameEvent::Hinted(found)) => {
                let (game, position) = (self.session.game(), self.session.game().position());
                let hint = Hint::new(&position, &found)?;
                self.log.hint(&hint, game)?;
                self.hint = Some(json!({
                    "words": format!("{} {}", hint.outlook, hint.reason),
                    "line": frames::after_each(&position, &hint.line),
                }));
                self.hint_request = None;
            }
            Some(change) => {
                self.revision += 1;
                self.search_stop.request();
                (self.hint_request, self.hint, self.trouble) = (None, None, None);
                self.log.event(&change, &self.session, &self.setup)?;
                self.session.result().map_or(Ok(()), |result| self.log.result(&result))?;
                self.log.save()?;
            }
        }
        Ok(())
    }

    fn pending_search(&self) -> Option<SearchRequest> {
        match self.session.awaiting() {
            _ if self.is_paused || self.trouble.is_some() => None,
            Awaiting::Engine(request) => Some(request),
            _ => self.hint_request,
        }
    }

    pub fn next_search(&mut self, stop: &Stop) -> Option<SearchJob> {
        let request = self.pending_search()?;
        self.search_stop = stop.child();
        let (setup, stop) = (Arc::clone(&self.setup), self.search_stop.clone());
        Some(SearchJob { game_number: self.number, setup, request, stop })
    }

    /// Takes the result of a search, unless it is no longer wanted. The page shows an error too.
    pub fn finish(&mut self, job: &SearchJob, found: Result<Command>) -> Result<()> {
        if job.stop.is_requested() {
            return Ok(());
        }
        let sent = found.context("the engine has failed").and_then(|found| self.send(found));
        sent.inspect_err(|error| self.trouble = Some(format!("{error:#}")))
    }

    /// The engine that moved last, the position that it moved in, and its seed.
    pub fn last_search(&self) -> Option<(EngineSpec, Position, u64)> {
        let by_engine = |(position, _): (Position, _)| {
            let engine = self.setup.engines[position.side_to_move().index()].clone()?;
            Some((engine, position, self.setup.seed))
        };
        self.session.game().turns().filter_map(by_engine).last()
    }

    pub fn saved(&self) -> String {
        let (session, engines) = (&self.session, self.setup.engine_specs());
        saved_game::write(session.game(), session.names(), engines, session.resigned())
    }

    pub fn to_json(&self, opponents: &Opponents) -> Json {
        let player = |color: Color| {
            let engine = self.setup.engines[color.index()].as_ref();
            let index = engine.and_then(|engine| opponents.index_of(&engine.to_string()));
            json!({ "name": self.setup.names.0[color.index()], "opponent": index })
        };
        let (position, result) = (self.session.game().position(), self.session.result());
        let resignation = self.session.resigned().map(|loser| Outcome::Win(!loser));
        json!({
            "revision": self.revision,
            "players": { "w": player(Color::White), "b": player(Color::Black) },
            "frames": frames::of_game(self.session.game()),
            "outcome": position.outcome().or(resignation).map(|outcome| outcome.to_string()),
            "result": result,
            "isThinking": self.pending_search().is_some(),
            "isPaused": self.is_paused,
            "hint": self.hint,
            "trouble": self.trouble,
        })
    }
}
