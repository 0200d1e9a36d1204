//! The one game that every tab shows, and the search that it waits for.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pentago_core::engine::EngineSpec;
use pentago_core::game::{Color, Outcome, Position};
use pentago_core::limits::Stop;
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::play::session::{Awaiting, Command, GameEvent, SearchRequest, Session};
use crate::play::setup::Setup;
use crate::record::saved_game;

/// Keeps a record of one game, such as a transcript on a disk.
pub trait GameLog {
    fn for_next_game(&self) -> Self;
    fn start(&mut self, setup: &Setup) -> Result<()>;
    fn event(&mut self, event: &GameEvent, session: &Session) -> Result<()>;
    /// Called once the player has done something that is worth keeping, and after each change from
    /// then on. So a visit for puzzles alone leaves the record of an earlier game in place.
    fn save(&mut self) -> Result<()>;
}

pub struct LiveGame<L> {
    /// Counts the games, from 1.
    number: u64,
    /// Counts the changes, so that a tab which has missed one cannot act on what it shows.
    revision: u64,
    pub session: Session,
    pub log: L,
    /// The search for a hint that is still to be made.
    hint_request: Option<SearchRequest>,
    hint: Option<Json>,
    is_paused: bool,
    /// Why the game cannot go on by itself.
    error: Option<String>,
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
        log.start(&setup)?;
        let (session, earlier_moves) = Session::start(setup)?;
        earlier_moves.iter().try_for_each(|event| log.event(event, &session))?;
        Ok(LiveGame {
            number: 1,
            revision: 1,
            session,
            log,
            hint_request: None,
            hint: None,
            is_paused: false,
            error: None,
            search_stop: Stop::default(),
        })
    }

    pub(super) fn replace(&mut self, setup: Setup) -> Result<()> {
        let mut next = LiveGame::start(setup, self.log.for_next_game())?;
        if next.session.game().position().stone_count() > 0 {
            next.log.save()?;
        }
        self.search_stop.request();
        *self = LiveGame { number: self.number + 1, revision: self.revision + 1, ..next };
        Ok(())
    }

    /// Does what a tab asks, if that tab has `seen` the latest revision.
    pub(super) fn handle(&mut self, command: Command, seen: u64) -> Result<()> {
        ensure!(seen == self.revision, "the game has moved on, so that was not done");
        if let Command::Play(mv) = command {
            // The page keeps a stone that waits for its twist to itself.
            self.session.game().position().legalize(mv)?;
        }
        self.send(command)
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.session.setup.is_watched();
        self.search_stop.request();
    }

    fn send(&mut self, command: Command) -> Result<()> {
        match self.session.handle(command) {
            None => {}
            Some(GameEvent::Refused(reason)) => bail!(reason),
            Some(GameEvent::HintRequested(request)) => self.hint_request = Some(request),
            Some(ref event @ GameEvent::Hinted(ref hint)) => {
                self.log.event(event, &self.session)?;
                let position = self.session.game().position();
                self.hint = Some(json!({
                    "words": format!("{} {}", hint.outlook, hint.reason),
                    "line": frames::after_each(&position, &hint.line),
                }));
                self.hint_request = None;
            }
            Some(change) => {
                self.revision += 1;
                self.search_stop.request();
                (self.hint_request, self.hint, self.error) = (None, None, None);
                self.log.event(&change, &self.session)?;
                self.log.save()?;
            }
        }
        Ok(())
    }

    fn pending_search(&self) -> Option<SearchRequest> {
        match self.session.awaiting() {
            _ if self.is_paused || self.error.is_some() => None,
            Awaiting::Engine(request) => Some(request),
            _ => self.hint_request,
        }
    }

    pub fn next_search(&mut self, stop: &Stop) -> Option<SearchJob> {
        let request = self.pending_search()?;
        self.search_stop = stop.child();
        let (setup, stop) = (Arc::clone(&self.session.setup), self.search_stop.clone());
        Some(SearchJob { game_number: self.number, setup, request, stop })
    }

    /// Takes the result of a search, unless it is no longer wanted. The page shows an error too.
    pub fn finish(&mut self, job: &SearchJob, found: Result<Command>) -> Result<()> {
        if job.stop.is_requested() {
            return Ok(());
        }
        let sent = found.context("the engine has failed").and_then(|found| self.send(found));
        sent.inspect_err(|error| self.error = Some(format!("{error:#}")))
    }

    /// The engine that moved last, the position that it moved in, and its seed.
    pub fn last_search(&self) -> Option<(EngineSpec, Position, u64)> {
        let by_engine = |(position, _): (Position, _)| {
            let engine = self.session.setup.engines[position.side_to_move().index()].clone()?;
            Some((engine, position, self.session.setup.seed))
        };
        self.session.game().turns().filter_map(by_engine).last()
    }

    pub(super) fn saved(&self) -> String {
        let Setup { names, engines, .. } = &*self.session.setup;
        saved_game::write(self.session.game(), names, engines, self.session.resigned())
    }

    pub(super) fn to_json(&self, opponents: &Opponents) -> Json {
        let player = |color: Color| {
            let engine = self.session.setup.engines[color.index()].as_ref();
            let index = engine.and_then(|engine| opponents.index_of(&engine.to_string()));
            json!({ "name": self.session.setup.names.0[color.index()], "opponent": index })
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
            "trouble": self.error,
        })
    }
}
