//! The screen and the transcript, which get the same text.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use pentago_core::limits::Stop;
use pentago_core::text::printable;

use crate::commands::play::transcript::Transcript;
use crate::terminal::keyboard::Keyboard;
use crate::terminal::view::BoardStyle;

pub(super) struct Console<'a> {
    pub look: BoardStyle,
    pub stop: &'a Stop,
    pub transcript: Transcript,
    keyboard: Keyboard,
}

impl<'a> Console<'a> {
    pub fn new(path: &Path, stop: &'a Stop) -> Result<Console<'a>> {
        let look = BoardStyle::of_stdout();
        Ok(Console {
            look,
            stop,
            transcript: Transcript::new(path),
            keyboard: Keyboard::new(look)?,
        })
    }

    /// Shows whole lines, drawn for the screen and again plain for the transcript.
    pub fn show(&mut self, draw: impl Fn(BoardStyle) -> String) -> Result<()> {
        self.transcript.record(&draw(BoardStyle::Plain))?;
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
        let answer = self.keyboard.ask(&prompt, self.stop);
        let typed =
            answer.as_ref().ok().and_then(Option::as_deref).map(printable).unwrap_or_default();
        self.transcript.record(&format!("{prompt}{typed}\n"))?;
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
