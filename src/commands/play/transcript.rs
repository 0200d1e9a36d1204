//! The file that a game is written to as it is played, `Output.txt` unless another is named.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::lab::run::write_result;
use crate::support::files::cannot_write;

enum Sink {
    /// Until the game is set up, an earlier transcript stays where it is.
    Held(String),
    Open(File),
}

pub(super) struct Transcript {
    path: PathBuf,
    sink: Sink,
}

impl Transcript {
    pub fn new(path: &Path) -> Transcript {
        Transcript { path: path.to_owned(), sink: Sink::Held(String::new()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_open(&self) -> bool {
        matches!(self.sink, Sink::Open(_))
    }

    /// Puts the transcript so far in its place in one step, and keeps any earlier one.
    pub fn open(&mut self) -> Result<()> {
        if let Sink::Held(text) = &self.sink {
            // Its successor would be read-only too.
            let is_read_only = self.path.metadata().is_ok_and(|file| file.permissions().readonly());
            ensure!(!is_read_only, "{} is read-only: choose another --output", self.path.display());
            write_result(&self.path, text.as_bytes())?;
            let file = File::options().append(true).open(&self.path);
            self.sink = Sink::Open(file.with_context(cannot_write(&self.path))?);
        }
        Ok(())
    }

    pub fn record(&mut self, text: &str) -> Result<()> {
        match &mut self.sink {
            Sink::Held(held) => held.push_str(text),
            Sink::Open(file) => {
                file.write_all(text.as_bytes()).with_context(cannot_write(&self.path))?
            }
        }
        Ok(())
    }
}
