//! Another program, spoken to in lines. Nothing that it does can block the caller.

use std::cell::{Cell, OnceCell};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use pentago_core::engine::Fault;
use pentago_core::limits::{Limits, Stop, format_time};
use pentago_core::memory::MIB;
use pentago_core::spec_text::SpecText;
use pentago_core::text::printable;
use pentago_core::threads::lock;

use super::descendants::Descendants;
use super::launch::Launch;
use super::log::Log;
use super::process_group::ProcessGroup;
use super::read_line;
use super::resources::{Usage, is_bad_command};
use crate::shell::Shell;

/// The most that a program may write in answer to one command.
const ANSWER_LIMIT: usize = 16 * MIB;
const POLL: Duration = Duration::from_millis(10);
/// A longer gap between two looks was ours, as after Ctrl-Z, and is not held against the program.
const LONGEST_GAP: Duration = Duration::from_millis(100);
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
const ERROR_TAIL_BYTES: usize = 8 * 1024;
const ADVICE: &str = "Try fewer --jobs";
const STALLED: &str = "stalled";

/// Whether the reason of a [`Fault`] is that the program gave no answer in time.
pub(crate) fn has_stalled(reason: &str) -> bool {
    reason.starts_with(STALLED)
}

/// Runs the command of a spec, such as a compiler, within the spec's limits. It must end well.
pub(crate) fn run_to_end(spec_text: &SpecText, stop: &Stop) -> Result<()> {
    let (launch, descendants) = (Launch::new(spec_text)?, Descendants::new());
    let mut process = Process::spawn(&launch, &launch.command, &descendants)?;
    process.close_input();
    process.read_to_end(launch.timeout(&Limits::default()), stop, |_| ())?;
    let (succeeded, crash) = process.ending()?;
    ensure!(succeeded, crash);
    Ok(())
}

pub(super) struct Process {
    child: Child,
    /// `None` once the program has been ended.
    group: Option<ProcessGroup>,
    /// `None` closes the program's input.
    input: Sender<Option<String>>,
    output: Receiver<io::Result<String>>,
    /// The end of what it wrote to standard error, which usually says why it crashed.
    error_tail: Arc<Mutex<Vec<u8>>>,
    first_line: OnceCell<String>,
    log: Option<Log>,
    /// A failure to write the log, which the next wait for the program reports.
    log_error: Cell<Option<anyhow::Error>>,
    usage: Usage,
}

/// Why listening to a program came to an end.
enum Heard<T> {
    Answer(T),
    EndOfOutput,
    Nothing,
}

impl Process {
    pub fn spawn(launch: &Launch, words: &[String], descendants: &Descendants) -> Result<Process> {
        let (log, mut command) = (launch.open_log()?, launch.prepare(words)?);
        let memory = launch.memory_mib.map(|mib| mib * MIB as u64);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        descendants.mark(&mut command);
        let name = &words[0];
        let cannot_run = |error: io::Error| match is_bad_command(&error) {
            true => Fault(format!("cannot run {name:?}: {error}")).into(),
            false => anyhow::anyhow!("the system cannot start {name:?} now: {error}. {ADVICE}"),
        };
        // On macOS a new pipe can be inherited for a moment, so programs start one at a time.
        static STARTING: Mutex<()> = Mutex::new(());
        let turn = lock(&STARTING);
        let usage = Usage::begin(memory.is_some());
        let (mut child, group) = ProcessGroup::spawn(&mut command, memory).map_err(cannot_run)?;
        drop(turn);
        let mut stdin = child.stdin.take();
        let (mut stdout, mut stderr) =
            child.stdout.take().map(BufReader::new).zip(child.stderr.take()).context("no pipes")?;
        let ((input, to_write), (heard, output)) = (mpsc::channel(), mpsc::sync_channel(64));
        let (error_tail, first_line, log_error) = Default::default();
        let process = Process {
            child,
            group: Some(group),
            input,
            output,
            error_tail,
            first_line,
            log,
            log_error,
            usage,
        };
        in_background(move || {
            for line in to_write {
                match (line, &mut stdin) {
                    // A program that has gone is noticed by the reader.
                    (Some(line), Some(stdin)) => drop(stdin.write_all(line.as_bytes())),
                    _ => stdin = None,
                }
            }
        })?;
        process.record('$', &Shell::HERE.join(words));
        in_background(move || {
            while read_line(&mut stdout).transpose().is_some_and(|line| heard.send(line).is_ok()) {}
        })?;
        let tail = Arc::clone(&process.error_tail);
        in_background(move || {
            let mut chunk = [0; ERROR_TAIL_BYTES];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                let mut tail = lock(&tail);
                tail.extend_from_slice(&chunk[..length]);
                let excess = tail.len().saturating_sub(ERROR_TAIL_BYTES);
                tail.drain(..excess);
            }
        })?;
        Ok(process)
    }

    fn record(&self, mark: char, text: &str) {
        if let Some(Err(error)) =
            self.log.as_ref().map(|log| log.record(self.child.id(), mark, text))
        {
            self.log_error.set(Some(error));
        }
    }

    fn check_log(&self) -> Result<()> {
        self.log_error.take().map_or(Ok(()), Err)
    }

    pub fn send(&self, line: &str) {
        self.record('>', line);
        let _ = self.input.send(Some(format!("{line}\n")));
    }

    /// The first line with any words that it has been heard to print.
    pub fn first_line(&self) -> Option<&str> {
        self.first_line.get().map(String::as_str)
    }

    pub fn close_input(&self) {
        let _ = self.input.send(None);
    }

    /// Shows `hear` each line, and `None` now and then in a silence, until it has an answer.
    fn listen<T>(
        &self,
        timeout: Duration,
        stop: &Stop,
        mut hear: impl FnMut(Option<&str>) -> Option<T>,
    ) -> Result<Heard<T>> {
        let (mut waited, mut last_look, mut bytes) = (Duration::ZERO, Instant::now(), 0);
        while waited < timeout {
            waited += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(LONGEST_GAP);
            stop.check()?;
            let line = match self.output.recv_timeout(POLL) {
                Ok(Ok(line)) => Some(line),
                Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
                    bail!(Fault(format!("flooded its output: {error}")))
                }
                Ok(Err(error)) => bail!("cannot read a program's output: {error}"),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::EndOfOutput),
            };
            if let Some(line) = &line {
                self.record('<', line);
                bytes += line.len() + 16;
                if line.contains(char::is_alphabetic) {
                    self.first_line.get_or_init(|| line.clone());
                }
            }
            self.check_log()?;
            if let Some(answer) = hear(line.as_deref()) {
                return Ok(Heard::Answer(answer));
            }
            if bytes > ANSWER_LIMIT {
                return Err(Fault("flooded its output while an answer was due".to_owned()).into());
            }
        }
        Ok(Heard::Nothing)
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
        self.expect_while(word, timeout, stop, |_, line| line.into_iter().for_each(&mut other))
    }

    /// As [`Process::expect`], for a caller that may speak in the meantime, also in a silence.
    pub fn expect_while(
        &mut self,
        word: &str,
        timeout: Duration,
        stop: &Stop,
        mut meanwhile: impl FnMut(&Process, Option<&str>),
    ) -> Result<String> {
        let answer_in = |line: Option<&str>| {
            let (first, rest) = line?.split_once(char::is_whitespace).unwrap_or((line?, ""));
            (first == word).then(|| rest.trim().to_owned())
        };
        let hear = |line: Option<&str>| {
            answer_in(line).or_else(|| {
                meanwhile(self, line);
                None
            })
        };
        match self.listen(timeout, stop, hear)? {
            Heard::Answer(rest) => return Ok(rest),
            Heard::EndOfOutput => return Err(self.ending()?.1.into()),
            Heard::Nothing => {}
        }
        // An answer that waits in a buffer comes out when the program ends.
        self.send("quit");
        self.close_input();
        let hint = match self.listen(TIME_TO_QUIT, stop, answer_in) {
            Ok(Heard::Answer(_)) => {
                ". It came when the program was told to quit, so unless it was still busy it does \
                 not flush its output after each line, as print(…, flush=True) does in Python"
            }
            _ => "",
        };
        Err(Fault(format!("{STALLED}: no {word} within {}{hint}", format_time(timeout))).into())
    }

    /// Shows `hear` all that a program prints before it ends.
    pub fn read_to_end(
        &self,
        timeout: Duration,
        stop: &Stop,
        mut hear: impl FnMut(&str),
    ) -> Result<()> {
        let hear = |line: Option<&str>| {
            line.into_iter().for_each(&mut hear);
            None::<()>
        };
        match self.listen(timeout, stop, hear)? {
            Heard::EndOfOutput => Ok(()),
            _ => {
                Err(Fault(format!("{STALLED}: it did not end within {}", format_time(timeout)))
                    .into())
            }
        }
    }

    /// For a program whose output has ended: whether it ended well, and how to put it as a crash.
    /// The reason is the first line of that, and the program's standard error follows.
    pub fn ending(&mut self) -> Result<(bool, Fault)> {
        // Its last words may still be in the pipe.
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Arc::strong_count(&self.error_tail) > 1 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.end();
        let tail = String::from_utf8_lossy(&lock(&self.error_tail)).into_owned();
        self.record('!', &tail);
        self.check_log()?;
        // A stack trace is indented, and the line that names the error is not.
        let lines = || tail.lines().filter(|line| !line.trim().is_empty());
        let last_words =
            lines().rfind(|line| !line.starts_with([' ', '\t'])).or(lines().next_back());
        let crash = format!(
            "crashed{}{}",
            status.map_or_else(String::new, |status| format!(" ({status})")),
            last_words.map_or_else(String::new, |line| format!(": {}", printable(line.trim())))
        );
        ensure!(
            !self.usage.was_crowded_out(status, &tail),
            "the system ran short of memory or processes, and a program {crash}. {ADVICE}; with \
             --jobs 1 such a crash is the program's own"
        );
        let errors = lines().filter(|_| lines().count() > 1).map(printable);
        let crash = Vec::from_iter([crash].into_iter().chain(errors)).join("\n");
        Ok((status.is_some_and(|status| status.success()), Fault(crash)))
    }

    fn end(&mut self) -> Option<ExitStatus> {
        self.group = None;
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

fn in_background(work: impl FnOnce() + Send + 'static) -> Result<()> {
    match thread::Builder::new().spawn(work) {
        Ok(_) => Ok(()),
        Err(error) => bail!("the system cannot start a thread now: {error}. {ADVICE}"),
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.input.send(Some("quit\n".to_owned()));
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Instant::now() < deadline && self.output.recv_timeout(TIME_TO_QUIT).is_ok() {}
        self.end();
    }
}
