//! Another program as one of our engines.

use std::time::Duration;

use anyhow::Result;

use super::process::{Fault, Process};
use crate::engine::{Analysis, Request};
use crate::game::{Move, Value};
use crate::search::Counters;
use crate::support::limits::{Limits, Stop};

const TIME_TO_START: Duration = Duration::from_secs(10);
/// How long past `time=` a move may take, and how long one may take where there is no `time=`.
const GRACE: Duration = Duration::from_secs(2);
const UNTIMED_MOVE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(in crate::engine) struct ProgramConfig {
    /// The program, then its arguments.
    pub command: Vec<String>,
    /// The wait for a move, after which the program has stalled.
    pub timeout: Option<Duration>,
}

pub(in crate::engine) struct Program {
    config: ProgramConfig,
    /// `None` after a fault, until the program is next needed.
    process: Option<Process>,
    starts_a_game: bool,
}

impl Program {
    pub fn start(config: ProgramConfig, stop: &Stop) -> Result<Program> {
        let process = launch(&config, stop);
        stop.check()?;
        let process = process.map_err(|error| {
            Fault(format!(
                "the engine `{}` did not start: {error:#}",
                shell_words::join(&config.command)
            ))
        })?;
        Ok(Program { config, process: Some(process), starts_a_game: true })
    }

    pub fn new_game(&mut self) {
        self.starts_a_game = true;
    }

    /// After a [`Fault`] the program is ended, and it is started again for the next move.
    pub fn choose(&mut self, request: Request) -> Result<Analysis> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                self.starts_a_game = true;
                let process = launch(&self.config, request.stop);
                request.stop.check()?;
                process.map_err(|error| Fault(format!("did not start again: {error:#}")))?
            }
        };
        if std::mem::take(&mut self.starts_a_game) {
            process.send("uginewgame");
            process.send("isready");
            process.expect(
                "readyok",
                self.config.timeout.unwrap_or(TIME_TO_START).max(GRACE),
                request.stop,
                |_| (),
            )?;
        }
        process.send(&format!("position fen {}", request.position));
        process.send(&go_command(&request.limits));
        let timeout = self
            .config
            .timeout
            .unwrap_or(request.limits.time.map_or(UNTIMED_MOVE, |time| time + GRACE));
        let (mut value, mut depth, mut counters) = (Value::Estimate(0), 0, Counters::default());
        let answer = process.expect("bestmove", timeout, request.stop, |line| {
            read_info(line, &mut value, &mut depth, &mut counters.nodes_visited);
        })?;
        let text = answer.split(" ponder").next().unwrap_or_default();
        let illegal = |reason: String| {
            Fault(format!(
                "played the illegal move {:?}: {reason}",
                text.chars().take(40).collect::<String>()
            ))
        };
        let mv = text.parse::<Move>().map_err(|error| illegal(error.to_string()))?;
        let mv = request.position.legalize(mv).map_err(|error| illegal(error.to_string()))?;
        self.process = Some(process);
        Ok(Analysis::new(mv, value, depth, counters))
    }
}

fn launch(config: &ProgramConfig, stop: &Stop) -> Result<Process> {
    let mut process = Process::spawn(&config.command)?;
    process.send("ugi");
    process.expect("ugiok", TIME_TO_START, stop, |_| ())?;
    Ok(process)
}

fn go_command(limits: &Limits) -> String {
    let parts = [
        limits.depth.map(|depth| format!(" depth {depth}")),
        limits.nodes.map(|nodes| format!(" nodes {nodes}")),
        limits.time.map(|time| format!(" movetime {}", time.as_millis().max(1))),
    ];
    parts.into_iter().flatten().fold("go".to_owned(), |command, part| command + &part)
}

/// Takes what it can from an `info` line. The figures are the program's own claims.
fn read_info(line: &str, value: &mut Value, depth: &mut u8, nodes: &mut u64) {
    let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "string").collect();
    if words.first() != Some(&"info") {
        return;
    }
    for pair in words.windows(2) {
        let Ok(number) = pair[1].parse::<i64>() else { continue };
        let small = number.unsigned_abs().min(u8::MAX.into()) as u8;
        match pair[0] {
            "depth" => *depth = small,
            "nodes" => *nodes = number.clamp(0, 1 << 48) as u64,
            "cp" => *value = Value::Estimate(number.clamp(-1_000_000, 1_000_000) as i32),
            "mate" => *value = if number > 0 { Value::WinIn(small) } else { Value::LossIn(small) },
            _ => {}
        }
    }
}
