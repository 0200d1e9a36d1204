//! The screen and the transcript, which get the same text.

use std::fs::File;
use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::keyboard::Keyboard;
use crate::lab::run::write_result;
use crate::lab::view::Look;
use crate::support::files::cannot_write;
use crate::support::input::printable;
use crate::support::limits::Stop;

enum Transcript {
    /// Until the game is set up, an earlier transcript stays where it is.
    Held(String),
    Open(File),
}

pub(super) struct Console<'a> {
    pub look: Look,
    pub stop: &'a Stop,
    path: PathBuf,
    transcript: Transcript,
    keyboard: Keyboard,
    edits: bool,
}

impl<'a> Console<'a> {
    pub fn new(path: &Path, stop: &'a Stop) -> Result<Console<'a>> {
        let look = Look::of_stdout();
        let edits = look.is_terminal() && stdin().is_terminal();
        Ok(Console {
            look,
            stop,
            path: path.to_owned(),
            transcript: Transcript::Held(String::new()),
            keyboard: Keyboard::new(edits)?,
            edits,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the transcript so far in its place in one step, and keeps any earlier one.
    pub fn open_transcript(&mut self) -> Result<()> {
        if let Transcript::Held(text) = &self.transcript {
            write_result(&self.path, text.as_bytes())?;
            self.transcript = Transcript::Open(
                File::options()
                    .append(true)
                    .open(&self.path)
                    .with_context(cannot_write(&self.path))?,
            );
        }
        Ok(())
    }

    fn record(&mut self, text: &str) -> Result<()> {
        match &mut self.transcript {
            Transcript::Held(held) => held.push_str(text),
            Transcript::Open(file) => {
                file.write_all(text.as_bytes()).with_context(cannot_write(&self.path))?
            }
        }
        Ok(())
    }

    /// Shows whole lines, drawn for the screen and again plain for the transcript.
    pub fn show(&mut self, draw: impl Fn(Look) -> String) -> Result<()> {
        self.record(&draw(Look::Plain))?;
        let mut screen = stdout().lock();
        screen.write_all(draw(self.look).as_bytes())?;
        Ok(screen.flush()?)
    }

    pub fn say(&mut self, line: &str) -> Result<()> {
        self.show(|_| printable(line) + "\n")
    }

    /// The answer to a prompt, or `None` at the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let prompt = printable(prompt) + "> ";
        if !self.edits {
            write!(stdout(), "{prompt}").and_then(|()| stdout().flush())?;
        }
        let answer = self.keyboard.read(&prompt, self.stop);
        let typed =
            answer.as_ref().ok().and_then(Option::as_deref).map(printable).unwrap_or_default();
        self.record(&format!("{prompt}{typed}\n"))?;
        let is_echoed = self.edits
            || (stdin().is_terminal() && stdout().is_terminal() && matches!(answer, Ok(Some(_))));
        if !is_echoed {
            writeln!(stdout(), "{typed}")?;
        }
        answer
    }

    /// Runs slow work with a sign of life on a terminal.
    pub fn while_thinking<R>(&self, who: &str, work: impl FnOnce() -> R) -> R {
        if !self.look.is_terminal() {
            return work();
        }
        let spinner =
            ProgressBar::new_spinner().with_message(format!("{} is thinking", printable(who)));
        spinner.enable_steady_tick(Duration::from_millis(100));
        let result = work();
        spinner.finish_and_clear();
        result
    }
}
