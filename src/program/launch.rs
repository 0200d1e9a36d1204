//! What both ways of entering a program share: its command, its folder and its limits.

use std::ops::RangeInclusive;
use std::path::{self, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentago_core::engine::Fault;
use pentago_core::engine::kind::{DEPTH, NAME, NODES};
use pentago_core::limits::{Limits, Stop, format_time, parse_time};
use pentago_core::spec_text::{Key, SpecText};

use super::log::Log;
use crate::shell::Shell;

const DEFAULT_STARTUP: Duration = Duration::from_secs(10);
/// How long past `time=` a move may take, and how long one may take where there is no `time=`.
const EXTRA_TIME: Duration = Duration::from_secs(2);
const UNTIMED_MOVE: Duration = Duration::from_secs(60);
pub(crate) const MEMORY_MIB: RangeInclusive<u64> = 16..=1 << 30;

pub(super) fn keys(command: Key, time: Key, own: Key) -> Vec<Key> {
    vec![
        command,
        DEPTH,
        NODES,
        time,
        Key::new("grace", "T", "", "a move that is later than time= by more than this forfeits"),
        Key::new("timeout", "T", "", "the wait for a move: time= and 2s, or else 60s"),
        Key::new("startup", "T", "10s", "the wait for the program to start"),
        Key::new("memory", "MiB", "", "the most memory that it may take"),
        Key::new("dir", "FOLDER", "", "its working folder, from which the paths in cmd= start"),
        Key::new("log", "FILE", "", "add all that is said, both ways, to this file"),
        own,
        NAME,
    ]
}

#[derive(Clone)]
pub(super) struct Launch {
    /// The program, then its arguments.
    pub command: Vec<String>,
    pub startup: Duration,
    pub memory_mib: Option<u64>,
    folder: Option<PathBuf>,
    log: Option<PathBuf>,
    grace: Option<Duration>,
    timeout: Option<Duration>,
}

impl Launch {
    pub fn new(spec_text: &SpecText) -> Result<Launch> {
        let command = spec_text.parse_with("cmd", |text| Shell::HERE.split(text))?;
        let command = command.filter(|words| !words.is_empty()).with_context(|| {
            format!("{0} needs a command, as in {0}:cmd=\"python3 player.py\"", spec_text.algorithm)
        })?;
        let grace = |text: &str| match text.trim_end_matches(['m', 's']) {
            "0" => Ok(Duration::ZERO),
            _ => parse_time(text),
        };
        Ok(Launch {
            command,
            startup: spec_text.parse_with("startup", parse_time)?.unwrap_or(DEFAULT_STARTUP),
            memory_mib: spec_text.number("memory", MEMORY_MIB)?,
            folder: spec_text.get("dir").map(PathBuf::from),
            log: spec_text.get("log").map(PathBuf::from),
            grace: spec_text.parse_with("grace", grace)?,
            timeout: spec_text.parse_with("timeout", parse_time)?,
        })
    }

    /// What to run for these words, which are those of `cmd=` with any blanks filled in.
    pub fn prepare(&self, words: &[String]) -> Result<Command> {
        let mut program = PathBuf::from(&words[0]);
        if let Some(folder) = &self.folder {
            ensure!(folder.is_dir(), Fault(format!("dir={} is not a folder", folder.display())));
            // Systems differ on which folder a program's own path starts from.
            if program.components().count() > 1 {
                program = path::absolute(folder)?.join(program);
            }
        }
        let mut command = Command::new(&program);
        // Java sizes its heap by the whole machine, and needs room beside it.
        if let Some(mib) = self.memory_mib.filter(|_| program.file_stem() == Some("java".as_ref()))
        {
            command.arg(format!("-Xmx{}m", mib / 2));
        }
        command.args(&words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    pub fn open_log(&self) -> Result<Option<Log>> {
        self.log.as_deref().map(Log::open).transpose()
    }

    /// The wait for a move, after which the program has stalled.
    pub fn timeout(&self, limits: &Limits) -> Duration {
        let allowed = |time| time + self.grace.unwrap_or_default().max(EXTRA_TIME);
        self.timeout.unwrap_or(limits.time.map_or(UNTIMED_MOVE, allowed))
    }

    pub fn check_in_time(&self, taken: Duration, limits: &Limits) -> Result<(), Fault> {
        match limits.time.zip(self.grace) {
            Some((time, grace)) if taken > time + grace => Err(Fault(format!(
                "overran its time: took {} ms, where time={} and grace={}",
                taken.as_millis(),
                format_time(time),
                format_time(grace)
            ))),
            _ => Ok(()),
        }
    }

    /// Words a fault as a start that failed. Any other error is ours, and passes unchanged.
    pub fn started<T>(&self, result: Result<T>, stop: &Stop) -> Result<T> {
        stop.check()?;
        let command = Shell::HERE.join(&self.command);
        result.map_err(|error| match error.downcast() {
            Ok(Fault(reason)) => Fault(format!("`{command}` did not start: {reason}")).into(),
            Err(ours) => ours,
        })
    }
}
