//! `ugi`: a program that speaks the Universal Game Interface.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pentago_core::engine::kind::{Kind, Plan, Source, TIME};
use pentago_core::engine::{Analysis, Fault, Player, Request};
use pentago_core::error::Error;
use pentago_core::limits::{Limits, Stop};
use pentago_core::spec_text::Key;

use super::descendants::Descendants;
use super::info::SearchInfo;
use super::launch::{self, Launch};
use super::process::{Process, has_stalled};

pub(crate) fn kind() -> Kind {
    Kind {
        name: "ugi",
        help: "another program, through the Universal Game Interface",
        keys: launch::keys(
            Key::new("cmd", "COMMAND", "", "the program and its arguments"),
            TIME.with_default("1s"),
            Key::new("option.NAME", "VALUE", "", "set one of the program's options"),
        ),
        plan: Arc::new(plan),
    }
}

fn plan(source: &Source) -> Result<Plan> {
    let launch = Launch::new(source.spec_text)?;
    let options = source.spec_text.family("option.");
    let options = Vec::from_iter(options.map(|(name, value)| (name.to_owned(), value.to_owned())));
    Ok(Plan {
        default_limits: Limits { time: Some(Duration::from_secs(1)), ..Limits::default() },
        command: Some(launch.command.clone()),
        ..Plan::new(move |stop| {
            let (launch, options) = (launch.clone(), options.clone());
            let mut player = UgiPlayer { launch, options, running: None, starts_a_game: true };
            player.running = Some(player.start(stop)?);
            Ok(player)
        })
    })
}

struct UgiPlayer {
    launch: Launch,
    options: Vec<(String, String)>,
    /// `None` after a fault, until the program is next needed.
    running: Option<(Process, Descendants)>,
    starts_a_game: bool,
}

impl Player for UgiPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        self.ask(request).map_err(Error)
    }

    fn new_game(&mut self, _seed: u64) {
        self.starts_a_game = true;
    }
}

fn wait_until_ready(process: &mut Process, timeout: Duration, stop: &Stop) -> Result<()> {
    process.send("isready");
    process.expect("readyok", timeout, stop, |_| ()).map(drop)
}

pub(crate) const ADAPTER_HINT: &str = "A game for a person at the console needs an adapter, which \
    `pentago starter adapter.py` or `pentago starter Adapter.java` writes";

/// A program that answers `ugi` with a prompt or a board, or waits in silence, is most likely a game
/// for a person.
fn with_console_hint(mut error: anyhow::Error, process: &Process) -> anyhow::Error {
    let is_protocol =
        |line: &str| ["id ", "option ", "info ", "ugiok"].iter().any(|word| line.starts_with(word));
    if let Some(Fault(reason)) = error.downcast_mut() {
        let printed = match process.first_line() {
            Some(line) if !is_protocol(line) => {
                format!("{:?}", String::from_iter(line.chars().take(60)))
            }
            None if has_stalled(reason) => "nothing".to_owned(),
            _ => return error,
        };
        let hint = format!(". It printed {printed}. {ADAPTER_HINT}");
        reason.insert_str(reason.find('\n').unwrap_or(reason.len()), &hint);
    }
    error
}

impl UgiPlayer {
    fn start(&self, stop: &Stop) -> Result<(Process, Descendants)> {
        let descendants = Descendants::new();
        let greet = || {
            let mut process = Process::spawn(&self.launch, &self.launch.command, &descendants)?;
            let mut offered = Vec::new();
            process.send("ugi");
            let greeting = process.expect("ugiok", self.launch.startup, stop, |line| {
                let option = line.strip_prefix("option name ");
                offered
                    .extend(option.and_then(|rest| rest.split(" type ").next()).map(str::to_owned));
            });
            greeting.map_err(|error| with_console_hint(error, &process))?;
            for (name, value) in &self.options {
                ensure!(
                    offered.is_empty()
                        || offered.iter().any(|known| known.eq_ignore_ascii_case(name)),
                    Fault(format!("it has no option {name}, only {}", offered.join(", ")))
                );
                process.send(&format!("setoption name {name} value {value}"));
            }
            // Many programs do their heavy start-up only now.
            wait_until_ready(&mut process, self.launch.startup, stop)?;
            Ok(process)
        };
        Ok((self.launch.started(greet(), stop)?, descendants))
    }

    /// After a fault the program is ended, and it is started again for the next move.
    fn ask(&mut self, request: &Request) -> Result<Analysis> {
        let Request { position, limits, stop, .. } = *request;
        self.starts_a_game |= self.running.is_none();
        let mut running = self.running.take().map_or_else(|| self.start(stop), Ok)?;
        let (process, timeout) = (&mut running.0, self.launch.timeout(&limits));
        let time_to_prepare = self.launch.startup.max(timeout);
        if std::mem::take(&mut self.starts_a_game) {
            process.send("uginewgame");
            wait_until_ready(process, time_to_prepare, stop)?;
        }
        process.send(&format!("position fen {position}"));
        wait_until_ready(process, time_to_prepare, stop)?;

        // A `go` carries one limit, and the others are kept with `stop`.
        let (go, mut others) = match limits {
            Limits { depth: Some(depth), .. } => {
                (format!("go depth {depth}"), Limits { depth: None, ..limits })
            }
            Limits { nodes: Some(nodes), .. } => {
                (format!("go nodes {nodes}"), Limits { nodes: None, ..limits })
            }
            _ => {
                let millis = limits.time.unwrap_or(timeout / 2).as_millis().max(1);
                (format!("go movetime {millis}"), Limits::default())
            }
        };
        let (mut info, started, mut was_stopped) = (SearchInfo::default(), Instant::now(), false);
        process.send(&go);
        let answer = process.expect_while("bestmove", timeout, stop, |process, line| {
            info.read(line.unwrap_or_default());
            if others.time.is_some_and(|time| started.elapsed() >= time)
                || others.nodes.is_some_and(|most| info.nodes >= Some(most))
            {
                process.send("stop");
                (others, was_stopped) = (Limits::default(), true);
            }
        })?;
        let time = started.elapsed();
        self.launch.check_in_time(time, &limits)?;
        let mut found =
            info.with_move(answer.split(" ponder").next().unwrap_or(""), position, time)?;
        self.running = Some(running);
        found.reached_depth = !was_stopped || limits.depth.is_none_or(|depth| found.depth >= depth);
        Ok(found)
    }
}
