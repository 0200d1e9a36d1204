//! Another program, spoken to in lines. Nothing that it does can block the caller or outlive it.

use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::read_line;
use crate::support::input::printable;
use crate::support::limits::{Stop, format_time};
use crate::support::memory::MIB;

/// The most that a program may write in answer to one command.
const ANSWER_LIMIT: usize = 16 * MIB;
const STOP_POLL: Duration = Duration::from_millis(20);
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
const ERROR_TAIL_BYTES: usize = 1024;

/// What another program did wrong.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Fault(pub String);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<std::io::Result<String>>,
    /// The end of what it wrote to standard error, which usually says why it crashed.
    error_tail: Arc<Mutex<Vec<u8>>>,
    has_ended: bool,
}

impl Process {
    pub fn spawn(words: &[String]) -> Result<Process> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        family::isolate(&mut command);
        let (input, to_write) = mpsc::channel::<String>();
        let (spawned, started) = mpsc::channel();
        // Linux ends the child with the thread that spawned it, so that is the one that lasts: the writer.
        thread::Builder::new().spawn(move || {
            let mut child = command.spawn();
            let mut stdin = child.as_mut().ok().and_then(|child| child.stdin.take());
            let _ = spawned.send(child);
            for line in to_write {
                // A program that has gone is noticed by the reader.
                let _ = stdin.as_mut().map(|stdin| stdin.write_all(line.as_bytes()));
            }
        })?;
        let mut child = started.recv()?.with_context(|| format!("cannot run {:?}", words[0]))?;
        let (mut stdout, mut stderr) =
            child.stdout.take().map(BufReader::new).zip(child.stderr.take()).context("no pipes")?;
        let (heard, output) = mpsc::sync_channel(64);
        let process =
            Process { child, input, output, error_tail: Arc::default(), has_ended: false };
        thread::Builder::new().spawn(move || {
            while read_line(&mut stdout).transpose().is_some_and(|line| heard.send(line).is_ok()) {}
        })?;
        let tail = Arc::clone(&process.error_tail);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; ERROR_TAIL_BYTES];
            while let (Ok(length @ 1..), Ok(mut tail)) = (stderr.read(&mut chunk), tail.lock()) {
                tail.extend_from_slice(&chunk[..length]);
                let excess = tail.len().saturating_sub(ERROR_TAIL_BYTES);
                tail.drain(..excess);
            }
        })?;
        Ok(process)
    }

    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Reads up to the line that begins with `word`, and returns the rest of it. `other` sees the
    /// lines before it.
    pub fn expect(
        &mut self,
        word: &str,
        timeout: Duration,
        stop: &Stop,
        mut other: impl FnMut(&str),
    ) -> Result<String> {
        let (started, mut bytes) = (Instant::now(), 0);
        while started.elapsed() < timeout {
            stop.check()?;
            let line = match self.output.recv_timeout(STOP_POLL) {
                Ok(line) => line.map_err(|error| Fault(format!("flooded its output: {error}")))?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash().into()),
            };
            match line.split_once(char::is_whitespace).unwrap_or((&line, "")) {
                (first, rest) if first == word => return Ok(rest.trim().to_owned()),
                _ => other(&line),
            }
            bytes += line.len() + 16;
            if bytes > ANSWER_LIMIT {
                return Err(Fault(format!("flooded its output while {word} was due")).into());
            }
        }
        Err(Fault(format!("stalled: no {word} within {}", format_time(timeout))).into())
    }

    fn crash(&mut self) -> Fault {
        // Its last words may still be in the pipe.
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Arc::strong_count(&self.error_tail) > 1 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.end().map_or_else(String::new, |status| format!(" ({status})"));
        let tail = self
            .error_tail
            .lock()
            .map(|tail| String::from_utf8_lossy(&tail).into_owned())
            .unwrap_or_default();
        let last_words = tail.lines().rfind(|line| !line.trim().is_empty());
        Fault(format!(
            "crashed{status}{}",
            last_words.map_or_else(String::new, |line| format!(": {}", printable(line.trim())))
        ))
    }

    /// Ends the program and any that it started.
    fn end(&mut self) -> Option<std::process::ExitStatus> {
        if !std::mem::replace(&mut self.has_ended, true) {
            family::kill(&mut self.child);
        }
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Instant::now() < deadline && self.output.recv_timeout(TIME_TO_QUIT).is_ok() {}
        self.end();
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Gives the program a process group of its own, so that Ctrl-C at the terminal is not taken
    /// for its crash and all that it starts can be ended together.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        // SAFETY: this is one plain system call, which is safe between `fork` and `exec`.
        #[cfg(target_os = "linux")]
        unsafe {
            command.pre_exec(|| {
                Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
            });
        }
    }

    /// The child must not have been waited for, or its id might be another's by now.
    pub fn kill(child: &mut Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
    }
}

#[cfg(not(unix))]
mod family {
    pub fn isolate(_: &mut std::process::Command) {}

    pub fn kill(child: &mut std::process::Child) {
        let _ = child.kill();
    }
}
