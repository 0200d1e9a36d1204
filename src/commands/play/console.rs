//! The screen and the transcript, which get the same text.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use pentago_core::limits::Stop;
use pentago_core::text::printable;

use super::transcript::Transcript;
use crate::terminal::keyboard::Keyboard;
use crate::terminal::view::BoardStyle;

/// The input ended at a question before the game.
#[derive(Debug, thiserror::Error)]
#[error("the input ended")]
pub(super) struct InputEnded;

pub(super) struct Console<'a> {
    pub style: BoardStyle,
    pub stop: &'a Stop,
    pub transcript: Transcript,
    keyboard: Keyboard,
}

impl<'a> Console<'a> {
    pub fn new(path: &Path, stop: &'a Stop) -> Result<Console<'a>> {
        let style = BoardStyle::of_stdout();
        let (transcript, keyboard) = (Transcript::new(path), Keyboard::new(style)?);
        Ok(Console { style, stop, transcript, keyboard })
    }

    /// Shows whole lines, drawn for the screen and again plain for the transcript.
    pub fn show(&mut self, draw: impl Fn(BoardStyle) -> String) -> Result<()> {
        self.transcript.record(&draw(BoardStyle::Plain))?;
        let mut screen = stdout().lock();
        screen.write_all(draw(self.style).as_bytes())?;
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

    /// Asks until the answer is one of two, by its first letter or in full. `None` means random.
    pub fn choose<T: Copy>(
        &mut self,
        question: &str,
        answers: [(&str, T); 2],
    ) -> Result<Option<T>> {
        let [one, other] = answers.map(|(word, _)| word);
        loop {
            let answer = self.ask(question)?.ok_or(InputEnded)?.trim().to_lowercase();
            let answer = if answer == "me" { "human" } else { &answer };
            match answers.iter().find(|(word, _)| word.starts_with(answer)) {
                _ if "random".starts_with(answer) => return Ok(None),
                Some(&(_, value)) => return Ok(Some(value)),
                None if answer == "quit" => return Err(InputEnded.into()),
                None => self.say(&format!("Please answer {one} or {other}, or press Enter."))?,
            }
        }
    }

    /// Runs slow work with a spinner on a terminal.
    pub fn while_thinking<R>(&self, who: &str, work: impl FnOnce() -> R) -> R {
        if !self.style.is_terminal() {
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
