//! The `save` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentago_coach::play::session::Session;
use pentago_coach::play::setup::Setup;
use pentago_coach::record::saved_game;
use pentago_core::engine::EngineSpec;

use crate::files::{write_atomically, write_keeping_earlier};
use crate::shell::{Shell, quoted};

/// The files that this game has been saved to, and so may replace.
#[derive(Default)]
pub(super) struct Saves(Vec<PathBuf>);

impl Saves {
    /// Says how it went: a save that fails is no reason to lose the game.
    pub fn save(
        &mut self,
        path: &Path,
        session: &Session,
        setup: &Setup,
        transcript: &Path,
    ) -> String {
        // The course's programs read this file, so the opponent goes in the command instead.
        let text = saved_game::write(session.game(), session.names(), [None, None], None);
        let kept = match self.write(path, &text, transcript) {
            Ok(Some(copy)) => format!(" The earlier file is kept as {}.", copy.display()),
            Ok(None) => String::new(),
            Err(error) => return format!("Not saved: {error:#}."),
        };
        let option =
            |engine: &EngineSpec| format!(" --engine {}", Shell::HERE.quote(&engine.to_string()));
        let opponent: String = setup.engines.iter().flatten().map(option).collect();
        format!(
            "Saved after move {}.{kept} Continue with:\npentago play --resume {}{opponent}",
            session.game().moves().len(),
            quoted(path)
        )
    }

    /// Returns where any other file that was in the way is kept.
    fn write(&mut self, path: &Path, text: &str, transcript: &Path) -> Result<Option<PathBuf>> {
        let is_transcript =
            path.canonicalize().is_ok_and(|path| transcript.canonicalize().ok() == Some(path));
        ensure!(!is_transcript, "that is the transcript; choose another name");
        if self.0.iter().any(|saved| saved == path) {
            return write_atomically(path, text).map(|()| None);
        }
        let copy = write_keeping_earlier(path, text.as_bytes())?;
        self.0.push(path.to_owned());
        Ok(copy)
    }
}
