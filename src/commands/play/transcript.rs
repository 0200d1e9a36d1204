//! The file that a game is written to as it is played, `Output.txt` unless another is named.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::cannot_write;
use crate::run::write_result;
use crate::shell::quoted;

pub(super) struct Transcript {
    path: PathBuf,
    text: String,
    /// Until this is opened, an earlier transcript stays where it is.
    file: Option<File>,
}

impl Transcript {
    pub fn new(path: &Path) -> Transcript {
        Transcript { path: path.to_owned(), text: String::new(), file: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    /// Puts the transcript so far in its place in one step, and keeps any earlier one.
    pub fn open(&mut self) -> Result<()> {
        if self.file.is_none() {
            // Its successor would be read-only too.
            let is_read_only = self.path.metadata().is_ok_and(|file| file.permissions().readonly());
            ensure!(!is_read_only, "{} is read-only: choose another --output", self.path.display());
            write_result(&self.path, self.text.as_bytes())?;
            let file = File::options().append(true).open(&self.path);
            self.file = Some(file.with_context(cannot_write(&self.path))?);
        }
        Ok(())
    }

    pub fn record(&mut self, text: &str) -> Result<()> {
        self.text.push_str(text);
        let Some(file) = &mut self.file else { return Ok(()) };
        file.write_all(text.as_bytes()).with_context(cannot_write(&self.path))
    }

    pub fn how_to_resume(&mut self) -> Result<String> {
        Ok(match self.locate()? {
            Some(path) => {
                format!("Stopped. Continue with: pentago play --resume {}", quoted(&path))
            }
            None => "Stopped.".to_owned(),
        })
    }

    /// The file that holds this game now, unless it went to a device or a pipe. A later game in the
    /// same folder gives the file another name. If it is gone, it is written again.
    pub fn locate(&mut self) -> Result<Option<PathBuf>> {
        if self.path.exists() && !self.path.is_file() {
            return Ok(None);
        }
        let holds_game = |path: &PathBuf| {
            path.metadata().is_ok_and(|file| file.len() == self.text.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == self.text.as_bytes())
        };
        let entries = self.path.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let siblings = entries.map(|entry| self.path.with_file_name(entry.file_name()));
        if let Some(found) = [self.path.clone()].into_iter().chain(siblings).find(holds_game) {
            return Ok(Some(found));
        }
        self.file = None;
        self.open().map(|()| Some(self.path.clone()))
    }
}
