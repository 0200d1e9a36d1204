//! `oneshot`: a program that is run once for each move.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use pentago_core::engine::kind::{Kind, Plan, Source, TIME};
use pentago_core::engine::{Analysis, Fault, Player, Request};
use pentago_core::error::Error;
use pentago_core::game::{Color, Position};
use pentago_core::limits::{Limits, Stop};
use pentago_core::spec_text::Key;

use super::descendants::Descendants;
use super::info::SearchInfo;
use super::launch::{self, Launch};
use super::process::{Process, has_stalled};

/// For a command that asks for a limit which the spec does not give.
const DEFAULT_DEPTH: u8 = 2;
const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(crate) fn kind() -> Kind {
    let command = "the program; {position}, {file}, {depth}, {nodes} and {millis} are filled in";
    Kind {
        name: "oneshot",
        help: "another program, run once for each move",
        keys: launch::keys(
            Key::new("cmd", "COMMAND", "", command),
            TIME,
            Key::new("input", "position|saved", "position", "what it reads on standard input"),
        ),
        plan: Arc::new(plan),
    }
}

fn plan(source: &Source) -> Result<Plan> {
    let launch = Launch::new(source.spec_text)?;
    let reads_a_save =
        source.spec_text.choice("input", &[("position", false), ("saved", true)])? == Some(true);
    Ok(Plan {
        default_limits: Limits {
            depth: asks_for(&launch, "{depth}").then_some(DEFAULT_DEPTH),
            nodes: asks_for(&launch, "{nodes}").then_some(DEFAULT_NODES),
            time: asks_for(&launch, "{millis}").then_some(DEFAULT_TIME),
        },
        command: Some(launch.command.clone()),
        ..Plan::new(move |stop| {
            let player = OneshotPlayer {
                launch: launch.clone(),
                reads_a_save,
                descendants: Descendants::new(),
            };
            // Only a move shows that it can run, so it is asked for the cheapest.
            let limits = Limits { depth: Some(1), nodes: Some(1), time: Some(DEFAULT_TIME / 100) };
            let trial = player.run(&Position::start(Color::White), &limits, launch.startup, stop);
            // One that is still thinking has started, and only `timeout=` judges its moves.
            let is_thinking = |error: &anyhow::Error| {
                error.downcast_ref().is_some_and(|Fault(reason)| has_stalled(reason))
            };
            if !trial.as_ref().is_err_and(is_thinking) {
                launch.started(trial, stop)?;
            }
            Ok(player)
        })
    })
}

fn asks_for(launch: &Launch, placeholder: &str) -> bool {
    launch.command.iter().any(|word| word.contains(placeholder))
}

struct OneshotPlayer {
    launch: Launch,
    reads_a_save: bool,
    descendants: Descendants,
}

impl Player for OneshotPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let Request { position, limits, stop, .. } = *request;
        let ask = || {
            let started = Instant::now();
            let (text, info) = self.run(position, &limits, self.launch.timeout(&limits), stop)?;
            let time = started.elapsed();
            self.launch.check_in_time(time, &limits)?;
            Ok(info.with_move(&text, position, time)?)
        };
        ask().map_err(Error)
    }
}

impl OneshotPlayer {
    /// The text of its move, and what else it said.
    fn run(
        &self,
        position: &Position,
        limits: &Limits,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<(String, SearchInfo)> {
        let file = asks_for(&self.launch, "{file}").then(|| {
            let mut file = tempfile::Builder::new().suffix(".txt").tempfile()?;
            writeln!(file, "{}", saved_game(position)).map(|()| file.into_temp_path())
        });
        let file = file.transpose().context("cannot write a saved game for the program")?;
        let values = [
            ("{position}", position.to_string()),
            ("{file}", file.as_ref().map(|path| path.display().to_string()).unwrap_or_default()),
            ("{depth}", limits.depth.unwrap_or(DEFAULT_DEPTH).to_string()),
            ("{nodes}", limits.nodes.unwrap_or(DEFAULT_NODES).to_string()),
            ("{millis}", limits.time.unwrap_or(DEFAULT_TIME).as_millis().max(1).to_string()),
        ];
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value))
        };
        let command = Vec::from_iter(self.launch.command.iter().map(fill));
        let mut process = Process::spawn(&self.launch, &command, &self.descendants)?;
        process.send(&if self.reads_a_save { saved_game(position) } else { position.to_string() });
        process.close_input();

        let (mut info, mut named, mut last) = (SearchInfo::default(), None, None);
        process.read_to_end(timeout, stop, |line| match line.strip_prefix("bestmove") {
            Some(text) => named = Some(text.trim().to_owned()),
            None if info.read(line) => {}
            None => last = last_move_in(line).or(last.take()),
        })?;
        let Some(text) = named.or(last) else {
            let (succeeded, crash) = process.ending()?;
            bail!(if succeeded {
                Fault("printed no move such as 3/8 1R".to_owned())
            } else {
                crash
            });
        };
        Ok((text, info))
    }
}

/// The course's format, with the program as player 1 and next to move.
fn saved_game(position: &Position) -> String {
    let [own, other] = [position.side_to_move(), !position.side_to_move()]
        .map(|color| color.token().to_ascii_uppercase());
    format!("AI\nOpponent\n{own}\n{other}\n1\n{}", position.rows().replace('/', "\n"))
}

/// The last `3/8` that stands alone, with the twist after it if there is one.
fn last_move_in(line: &str) -> Option<String> {
    let bytes = line.as_bytes();
    let continues =
        |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_digit() || *byte == b'/');
    let is_cell = |&at: &usize| {
        matches!(bytes[at..], [b'0'..=b'9', b'/', b'0'..=b'9', ..])
            && !continues(bytes[..at].last())
            && !continues(bytes.get(at + 3))
    };
    let (cell, rest) = line[(0..bytes.len()).rfind(is_cell)?..].split_at(3);
    let mut twist = rest.trim_start_matches([' ', '\t', ',', '-']).chars().filter(|c| *c != ' ');
    Some(match (twist.next(), twist.next()) {
        (Some(block @ '0'..='9'), Some(direction)) if direction.is_alphabetic() => {
            format!("{cell} {block}{direction}")
        }
        _ => cell.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::last_move_in;

    #[test]
    fn a_move_is_found_among_words() {
        for (line, expected) in [
            ("3/8 1R", Some("3/8 1R")),
            ("After 1/1 1L, the AI plays 3/8, 1r.", Some("3/8 1r")),
            ("é 2/5-4L (utility 7)", Some("2/5 4L")),
            ("I win with 4/9!", Some("4/9")),
            ("I win with 4/9, 120 nodes", Some("4/9")),
            ("5/0 9X", Some("5/0 9X")),
            ("on 12/25 or 1/2/2026", None),
        ] {
            assert_eq!(last_move_in(line).as_deref(), expected, "{line}");
        }
    }
}
