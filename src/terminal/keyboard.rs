//! Lines from a person: edited on a terminal, plain from a pipe.
//!
//! They are read on another thread, so that a signal ends the wait at once.

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::text::{Lines, printable};
#[cfg(unix)]
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::view::BoardStyle;

const STOP_POLL: Duration = Duration::from_millis(50);

/// `None` is the end of the input.
type Answer = Result<Option<String>>;

pub(crate) struct Keyboard {
    prompts: Sender<String>,
    answers: Receiver<Answer>,
    /// The editor shows the prompts, and lines can be edited and recalled.
    has_editor: bool,
    /// The terminal's modes before the editor changed them.
    #[cfg(unix)]
    modes: Option<Termios>,
}

impl Keyboard {
    pub fn new(style: BoardStyle) -> Result<Keyboard> {
        let has_editor = style.is_terminal() && stdin().is_terminal();
        let (prompts, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        let mut editor = has_editor
            .then(|| DefaultEditor::with_config(Config::builder().auto_add_history(true).build()))
            .transpose()?;
        thread::Builder::new().spawn(move || {
            let mut piped = None;
            for prompt in asked {
                let answer = match &mut editor {
                    Some(editor) => edited_line(editor, &prompt),
                    None => piped_line(&mut piped),
                };
                let _ = answered.send(answer);
            }
        })?;
        Ok(Keyboard {
            prompts,
            answers,
            has_editor,
            #[cfg(unix)]
            modes: tcgetattr(stdin()).ok().filter(|_| has_editor),
        })
    }

    /// The screen ends up with the prompt and the answer on one line, wherever the answer came from.
    pub fn ask(&self, prompt: &str, stop: &Stop) -> Answer {
        if self.has_editor {
            return self.read(prompt, stop);
        }
        write!(stdout(), "{prompt}").and_then(|()| stdout().flush())?;
        let answer = self.read(prompt, stop);
        let typed = answer.as_ref().ok().and_then(Option::as_deref);
        if !(typed.is_some() && stdin().is_terminal() && stdout().is_terminal()) {
            writeln!(stdout(), "{}", printable(typed.unwrap_or_default()))?;
        }
        answer
    }

    fn read(&self, prompt: &str, stop: &Stop) -> Answer {
        self.prompts.send(prompt.to_owned())?;
        loop {
            stop.check()?;
            match self.answers.recv_timeout(STOP_POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer.context("cannot read the keyboard")?,
            }
        }
    }
}

fn edited_line(editor: &mut DefaultEditor, prompt: &str) -> Answer {
    match editor.readline(prompt) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => Err(Interrupted.into()),
        // Bytes that are not text are a typing slip like any other.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some("\u{fffd}".to_owned()))
        }
        Err(error) => Err(error).context("cannot read the keyboard"),
    }
}

fn piped_line(lines: &mut Option<Lines>) -> Answer {
    let opened = lines.take().map_or_else(|| Lines::new("the input", stdin()), Ok)?;
    lines.insert(opened).next().transpose()
}

/// A signal can end the game while the line editor has the terminal in raw mode.
#[cfg(unix)]
impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(modes) = &self.modes {
            let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
        }
    }
}
