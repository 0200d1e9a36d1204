//! The `save` command.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentago_coach::play::session::Session;
use pentago_coach::record::saved_game;
use pentago_core::engine::EngineSpec;

use crate::files::{write_atomically, write_keeping_earlier};
use crate::shell::{Shell, quoted};

/// What this game last wrote to each file. Only a file that still holds that may be replaced.
#[derive(Default)]
pub(super) struct Saves(HashMap<PathBuf, String>);

impl Saves {
    /// Says how it went: a save that fails is no reason to lose the game.
    pub fn save(&mut self, path: &Path, session: &Session, transcript: &Path) -> String {
        // The course's programs read this file, so the opponent goes in the command instead.
        let text = saved_game::write(session.game(), &session.setup.names, &[None, None], None);
        let kept = match self.write(path, &text, transcript) {
            Ok(Some(copy)) => format!(" The earlier file is kept as {}.", copy.display()),
            Ok(None) => String::new(),
            Err(error) => return format!("Not saved: {error:#}."),
        };
        let option =
            |engine: &EngineSpec| format!(" --engine {}", Shell::HERE.quote(&engine.to_string()));
        let opponent: String = session.setup.engines.iter().flatten().map(option).collect();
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
        let holds = |saved: &String| fs::read_to_string(path).is_ok_and(|now| now == *saved);
        let copy = match path.is_file() && self.0.get(path).is_some_and(holds) {
            true => write_atomically(path, text).map(|()| None)?,
            false => write_keeping_earlier(path, text.as_bytes())?,
        };
        self.0.insert(path.to_owned(), text.to_owned());
        Ok(copy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_save_replaces_the_earlier_one_but_keeps_the_users_edit() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut saves) = (folder.path().join("game.txt"), Saves::default());
        let mut save = |text: &str| saves.write(&path, text, Path::new("Output.txt")).unwrap();
        assert_eq!([save("one"), save("two")], [None, None]);
        fs::write(&path, "two, with notes").unwrap();
        let copy = save("three").unwrap();
        assert_eq!(fs::read_to_string(copy).unwrap(), "two, with notes");
        assert_eq!(fs::read_to_string(&path).unwrap(), "three");
    }
}
