//! The one game that every tab shows, and the search that it waits for.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pentago_core::game::{Color, Outcome};
use pentago_core::limits::Stop;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::play::narration::{self, Plain};
use crate::play::session::{Awaiting, Command, GameEvent, SearchRequest, Session};
use crate::play::setup::Setup;
use crate::record::saved_game;

/// Keeps a copy of one game's transcript, such as a file.
pub trait GameLog {
    fn for_next_game(&self) -> Self;
    fn record(&mut self, text: &str) -> Result<()>;
    /// Called once the player has done something that is worth keeping, and after each change from
    /// then on. So a visit for puzzles alone leaves the record of an earlier game in place.
    fn save(&mut self) -> Result<()>;
}

/// Where there is no disk.
impl GameLog for () {
    fn for_next_game(&self) {}

    fn record(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        Ok(())
    }
}

pub struct LiveGame<L> {
    pub session: Session,
    pub log: L,
    pub(super) progress: Progress,
    /// Ends the search that is being made.
    search_stop: Stop,
}

/// What a live game knows besides its session.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Progress {
    /// In milliseconds since 1970. It tells one game from another.
    started: u64,
    /// Counts the changes, so that a tab which has missed one cannot act on what it shows.
    revision: u64,
    pub transcript: String,
    wants_hint: bool,
    hint: Option<Json>,
    is_paused: bool,
    /// Why the game cannot go on by itself.
    error: Option<String>,
}

/// A search to make while the game is not locked.
pub struct SearchJob {
    pub game_started: u64,
    pub setup: Arc<Setup>,
    pub request: SearchRequest,
    /// Requested once the result is of no use.
    pub stop: Stop,
}

impl<L: GameLog> LiveGame<L> {
    /// `time` is in milliseconds since 1970.
    pub fn start(setup: Setup, log: L, time: u64) -> Result<LiveGame<L>> {
        let mut text = narration::opening(&setup, Plain);
        let (session, earlier_moves) = Session::start(setup)?;
        text.extend(earlier_moves.iter().map(|event| narration::event(event, &session, Plain)));
        let progress = Progress { started: time, revision: 1, ..Progress::default() };
        let mut game = LiveGame::resume(session, progress, log);
        game.record(text)?;
        Ok(game)
    }

    pub(super) fn resume(session: Session, progress: Progress, log: L) -> LiveGame<L> {
        LiveGame { session, log, progress, search_stop: Stop::default() }
    }

    pub(super) fn replace(&mut self, setup: Setup, time: u64) -> Result<()> {
        let time = time.max(self.progress.started.saturating_add(1));
        let mut next = LiveGame::start(setup, self.log.for_next_game(), time)?;
        if next.session.game().position().stone_count() > 0 {
            next.log.save()?;
        }
        self.search_stop.request();
        next.progress.revision = self.progress.revision + 1;
        *self = next;
        Ok(())
    }

    /// Does what a tab asks, if that tab has `seen` the latest revision.
    pub(super) fn handle(&mut self, command: Command, seen: u64) -> Result<()> {
        ensure!(seen == self.progress.revision, "the game has moved on, so that was not done");
        if let Command::Play(mv) = command {
            // The page keeps a stone that waits for its twist to itself.
            self.session.game().position().legalize(mv)?;
        }
        self.send(command)
    }

    /// Ends the search that is being made. If the game is not paused, an engine tries anew.
    pub(super) fn pause(&mut self, is_paused: bool) {
        self.progress.is_paused = is_paused && self.session.setup.is_watched();
        (self.progress.wants_hint, self.progress.error) = (false, None);
        self.search_stop.request();
    }

    /// Adds to the transcript, which ends with the result if there is one.
    fn record(&mut self, mut text: String) -> Result<()> {
        text.extend(self.session.result().map(|result| format!("Result: {result}\n")));
        self.progress.transcript += &text;
        self.log.record(&text)
    }

    fn send(&mut self, command: Command) -> Result<()> {
        let Some(event) = self.session.handle(command) else { return Ok(()) };
        let (text, progress) = (narration::event(&event, &self.session, Plain), &mut self.progress);
        match event {
            GameEvent::Refused(reason) => bail!(reason),
            GameEvent::HintRequested(_) => (progress.wants_hint, progress.hint) = (true, None),
            GameEvent::Hinted(hint) => {
                progress.wants_hint = false;
                progress.hint = Some(json!({
                    "words": format!("{}. {} {}", hint.mv, hint.outlook, hint.reason),
                    "line": frames::after_each(&self.session.game().position(), &hint.line),
                }));
                self.record(text)?;
            }
            _ => {
                progress.revision += 1;
                (progress.wants_hint, progress.hint, progress.error) = (false, None, None);
                self.search_stop.request();
                self.record(text)?;
                self.log.save()?;
            }
        }
        Ok(())
    }

    fn pending_search(&self) -> Option<SearchRequest> {
        let Progress { is_paused, wants_hint, error, .. } = &self.progress;
        match self.session.awaiting() {
            _ if *is_paused || error.is_some() => None,
            Awaiting::Engine(request) => Some(request),
            Awaiting::Nothing => None,
            _ => wants_hint.then(|| SearchRequest::Hint(self.session.game().position())),
        }
    }

    pub fn next_search(&mut self, stop: &Stop) -> Option<SearchJob> {
        let request = self.pending_search()?;
        self.search_stop = stop.child();
        let (setup, stop) = (Arc::clone(&self.session.setup), self.search_stop.clone());
        Some(SearchJob { game_started: self.progress.started, setup, request, stop })
    }

    /// Takes the result of a search, unless it is no longer wanted. The page shows an error too.
    pub fn finish(&mut self, job: &SearchJob, found: Result<Command>) -> Result<()> {
        if job.stop.is_requested() {
            return Ok(());
        }
        if let (SearchRequest::Hint(_), Err(error)) = (job.request, &found) {
            let words = format!("There is no hint: {}.", error.root_cause());
            self.progress.hint = Some(json!({ "words": words, "line": [] }));
            self.progress.wants_hint = false;
            return Ok(());
        }
        let sent = found.context("the engine has failed").and_then(|found| self.send(found));
        sent.inspect_err(|error| self.progress.error = Some(format!("{error:#}")))
    }

    pub(super) fn saved(&self) -> String {
        let Setup { names, engines, .. } = &*self.session.setup;
        saved_game::write(self.session.game(), names, engines, self.session.resigned())
    }

    pub(super) fn to_json(&self, opponents: &Opponents) -> Json {
        let setup = &self.session.setup;
        let player = |color: Color| {
            let spec = setup.engines[color.index()].as_ref().map(ToString::to_string);
            let index = spec.and_then(|spec| opponents.index_of(&spec));
            json!({ "name": setup.names.0[color.index()], "opponent": index })
        };
        let (position, result) = (self.session.game().position(), self.session.result());
        let resignation = self.session.resigned().map(|loser| Outcome::Win(!loser));
        json!({
            "started": self.progress.started,
            "revision": self.progress.revision,
            // A number of JavaScript's cannot hold every seed.
            "seed": setup.seed.to_string(),
            "players": { "w": player(Color::White), "b": player(Color::Black) },
            "frames": frames::of_game(self.session.game()),
            "outcome": position.outcome().or(resignation).map(|outcome| outcome.to_string()),
            "result": result,
            "isThinking": self.pending_search().is_some(),
            "isPaused": self.progress.is_paused,
            "hint": self.progress.hint,
            "trouble": self.progress.error,
        })
    }
}
