//! Writes the page's game to a transcript, in the terminal's words.

use std::path::Path;

use anyhow::Result;
use pentago_coach::answers::live_game::GameLog;
use pentago_coach::hint::Hint;
use pentago_coach::play::session::{GameEvent, Session};
use pentago_coach::play::setup::Setup;
use pentago_core::game::Game;

use crate::commands::play::text;
use crate::commands::play::transcript::Transcript;
use crate::run::note;
use crate::terminal::view::BoardStyle;

pub(super) struct TranscriptLog {
    transcript: Transcript,
    is_over: bool,
}

impl TranscriptLog {
    pub fn new(path: &Path) -> TranscriptLog {
        TranscriptLog { transcript: Transcript::new(path), is_over: false }
    }

    /// Says how to continue a game that is unfinished.
    pub fn close(&mut self) -> Result<()> {
        if self.transcript.is_open() && !self.is_over {
            let advice = text::how_to_resume(self.transcript.locate()?.as_deref());
            note(&advice);
            self.transcript.record(&(advice + "\n"))?;
        }
        Ok(())
    }
}

impl GameLog for TranscriptLog {
    fn for_next_game(&self) -> TranscriptLog {
        TranscriptLog::new(self.transcript.path())
    }

    fn start(&mut self, setup: &Setup) -> Result<()> {
        self.transcript.record(&text::opening(setup, BoardStyle::Plain))
    }

    fn event(&mut self, event: &GameEvent, session: &Session, setup: &Setup) -> Result<()> {
        self.transcript.record(&text::event(event, session, setup, BoardStyle::Plain))
    }

    fn hint(&mut self, hint: &Hint, game: &Game) -> Result<()> {
        self.transcript.record(&text::hint(hint, game, BoardStyle::Plain))
    }

    fn result(&mut self, result: &str) -> Result<()> {
        self.is_over = true;
        self.transcript.record(&format!("Result: {result}\n"))
    }

    fn save(&mut self) -> Result<()> {
        self.transcript.open()
    }
}
