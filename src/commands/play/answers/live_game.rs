//! The one game that every tab shows: its session, its transcript, and the search that it waits for.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::commands::play::options::Setup;
use crate::commands::play::session::{Awaiting, Command, GameEvent, Session, Thought};
use crate::commands::play::text;
use crate::commands::play::transcript::Transcript;
use crate::engine::EngineSpec;
use crate::game::{Color, Outcome, Position};
use crate::lab::hint::Hint;
use crate::lab::record::{saved_game, transcript};
use crate::lab::run::note;
use crate::lab::view::Look;
use crate::support::limits::Stop;

pub(crate) struct LiveGame {
    /// From 1.
    number: u64,
    /// Counts the changes, so that a tab which has missed one cannot act on what it shows.
    revision: u64,
    setup: Arc<Setup>,
    session: Session,
    transcript: Transcript,
    /// The search for a hint that is still to be made.
    wondering: Option<Thought>,
    hint: Option<Json>,
    is_paused: bool,
    /// Why the game cannot go on by itself.
    trouble: Option<String>,
    /// Ends the search that is being made.
    errand_stop: Stop,
}

/// A search to make while the game is not locked.
pub(crate) struct Errand {
    pub game_number: u64,
    pub setup: Arc<Setup>,
    pub thought: Thought,
    /// Requested once the result is of no use.
    pub stop: Stop,
}

impl LiveGame {
    pub fn start(setup: Setup, mut transcript: Transcript) -> Result<LiveGame> {
        let (session, earlier_moves) = Session::start(&setup)?;
        let (start, engines) = (setup.game.start(), setup.engines.each_ref().map(Option::as_ref));
        transcript.record(&transcript::header(&setup.names, engines, setup.seed, &start))?;
        transcript.record(&Look::Plain.board(&start, None))?;
        for event in &earlier_moves {
            transcript.record(&narrate(event, &session, &setup))?;
        }
        Ok(LiveGame {
            number: 1,
            revision: 1,
            setup: Arc::new(setup),
            session,
            transcript,
            wondering: None,
            hint: None,
            is_paused: false,
            trouble: None,
            errand_stop: Stop::default(),
        })
    }

    pub fn replace(&mut self, setup: Setup) -> Result<()> {
        let mut next = LiveGame::start(setup, Transcript::new(self.transcript.path()))?;
        if next.session.game().position().stone_count() > 0 {
            next.transcript.open()?;
        }
        self.errand_stop.request();
        *self = LiveGame { number: self.number + 1, revision: self.revision + 1, ..next };
        Ok(())
    }

    /// Does what a tab asks, if that tab has `seen` the latest revision.
    pub fn obey(&mut self, command: Command, seen: u64) -> Result<()> {
        ensure!(seen == self.revision, "the game has moved on, so that was not done");
        if let Command::Play(mv) = command {
            // The page keeps a stone that waits for its twist to itself.
            self.session.game().position().legalize(mv)?;
        }
        self.send(command)
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.setup.is_watched();
        self.errand_stop.request();
    }

    fn send(&mut self, command: Command) -> Result<()> {
        match self.session.handle(command) {
            None => {}
            Some(GameEvent::Refused(reason)) => bail!(reason),
            Some(GameEvent::Wondering(thought)) => self.wondering = Some(thought),
            Some(GameEvent::Hinted(found)) => {
                let (game, position) = (self.session.game(), self.session.game().position());
                let hint = Hint::new(&position, &found)?;
                self.transcript.record(&text::hint(&hint, game, Look::Plain))?;
                self.hint = Some(json!({
                    "words": format!("{} {}", hint.outlook, hint.reason),
                    "line": frames::after_each(&position, &hint.line),
                }));
                self.wondering = None;
            }
            Some(change) => {
                self.revision += 1;
                self.errand_stop.request();
                (self.wondering, self.hint, self.trouble) = (None, None, None);
                let mut words = narrate(&change, &self.session, &self.setup);
                words.extend(self.session.result().map(|result| format!("Result: {result}\n")));
                // Only now, so that a visit for puzzles alone leaves the last game's file in place.
                self.transcript.record(&words)?;
                self.transcript.open()?;
            }
        }
        Ok(())
    }

    fn thought(&self) -> Option<Thought> {
        match self.session.awaiting() {
            _ if self.is_paused || self.trouble.is_some() => None,
            Awaiting::Engine(thought) => Some(thought),
            _ => self.wondering,
        }
    }

    pub fn errand(&mut self, stop: &Stop) -> Option<Errand> {
        let thought = self.thought()?;
        self.errand_stop = stop.child();
        let (setup, stop) = (Arc::clone(&self.setup), self.errand_stop.clone());
        Some(Errand { game_number: self.number, setup, thought, stop })
    }

    pub fn finish(&mut self, errand: &Errand, found: Result<Command>) {
        if !errand.stop.is_requested()
            && let Err(error) =
                found.context("the engine has failed").and_then(|found| self.send(found))
        {
            note(&format!("error: {error:#}"));
            self.trouble = Some(format!("{error:#}"));
        }
    }

    /// Takes no more commands, so that the program cannot end in the middle of a write.
    pub fn close(&mut self) -> Result<()> {
        self.revision += 1;
        if self.transcript.is_open() && self.session.awaiting() != Awaiting::Nothing {
            let advice = text::how_to_resume(self.transcript.locate()?.as_deref());
            note(&advice);
            self.transcript.record(&(advice + "\n"))?;
        }
        Ok(())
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
        let (session, engines) = (&self.session, self.setup.engines.each_ref().map(Option::as_ref));
        saved_game::write(session.game(), session.names(), engines, session.resigned())
    }

    pub fn to_json(&self, opponents: &Opponents) -> Json {
        let player = |color: Color| {
            let engine = self.setup.engines[color.index()].as_ref();
            let place = engine.and_then(|engine| opponents.place_of(&engine.to_string()));
            json!({ "name": self.setup.names.0[color.index()], "opponent": place })
        };
        let (position, result) = (self.session.game().position(), self.session.result());
        let resignation = self.session.resigned().map(|loser| Outcome::Win(!loser));
        json!({
            "revision": self.revision,
            "players": { "w": player(Color::White), "b": player(Color::Black) },
            "frames": frames::of_game(self.session.game()),
            "outcome": position.outcome().or(resignation).map(|outcome| outcome.to_string()),
            "result": result,
            "isThinking": self.thought().is_some(),
            "isPaused": self.is_paused,
            "hint": self.hint,
            "trouble": self.trouble,
        })
    }
}

/// An event as the transcript tells it.
fn narrate(event: &GameEvent, session: &Session, setup: &Setup) -> String {
    match event {
        GameEvent::Moved(played) => text::turn(played, setup, Look::Plain),
        GameEvent::Undone { moves_left } => {
            let board = Look::Plain.board(&session.game().position(), None);
            format!("{}\n{board}", transcript::undo_line(*moves_left))
        }
        GameEvent::Resigned(side) => transcript::resignation_line(*side) + "\n",
        _ => String::new(),
    }
}
