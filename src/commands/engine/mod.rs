//! One of our engines behind the protocol.
//!
//! Three threads meet in one queue of events: the reader of commands, the search, and this loop,
//! which alone writes. So `isready` and `stop` are answered during a search.

mod options;
mod protocol;

use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind, Write, stdin, stdout};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pentago_core::engine::{Engine, EngineSpec, Request};
use pentago_core::game::{Color, Position};
use pentago_core::limits::{Limits, Stop};
use pentago_core::search::Unit;
use pentago_core::text::printable;

use super::print;
use crate::program::read_line;
use protocol::{
    NO_POSITION, answer, error, no_move, perft_lines, read_limits, read_perft, read_position,
    respond, unknown_words,
};

enum Event {
    Command(String),
    Unreadable(String),
    EndOfInput,
    Searched(Box<(Engine, Result<Vec<String>>)>),
}

struct Search {
    stop: Stop,
    /// `go infinite` holds its move back until `stop`.
    is_infinite: bool,
    /// The lines to answer with.
    result: Option<Result<Vec<String>>>,
}

struct Server<'a> {
    events: Sender<Event>,
    stop: &'a Stop,
    /// With the search thread while it runs.
    engine: Option<Engine>,
    search: Option<Search>,
    /// `None` after a `position` that could not be read, so that no move is given for a wrong one.
    position: Option<Position>,
    seed: u64,
}

/// Speaks the protocol until `quit` or the end of the input.
pub(crate) fn serve(spec: &EngineSpec, seed: u64, stop: &Stop) -> Result<()> {
    spec.check_can_play()?;
    let mut engine = Engine::start(spec, stop)?;
    engine.new_game(seed);
    let (events, queue) = mpsc::channel();
    let position = Some(Position::start(Color::White));
    let reader = events.clone();
    thread::Builder::new().spawn(move || read_commands(stdin().lock(), &reader))?;
    let mut server = Server { events, stop, engine: Some(engine), search: None, position, seed };
    // Commands that came during a search and need it to be over.
    let mut waiting = VecDeque::new();
    loop {
        stop.check()?;
        match queue.recv_timeout(Duration::from_millis(50)) {
            Ok(Event::Command(line)) if line == "isready" && server.search.is_some() => {
                say("readyok")?
            }
            Ok(Event::Command(line)) => waiting.push_back(line),
            Ok(Event::Unreadable(reason)) => say(&error(reason))?,
            Ok(Event::EndOfInput) => waiting.push_back(END_OF_INPUT.to_owned()),
            Ok(Event::Searched(done)) => {
                let (engine, result) = *done;
                server.engine = Some(engine);
                if let Some(search) = &mut server.search {
                    search.result = Some(result);
                }
            }
            // The wait is short, so that a signal is noticed.
            Err(_) => {}
        }
        while server.finish_search(&waiting)?
            && let Some(line) = waiting.pop_front()
        {
            if line == "quit" || line == END_OF_INPUT {
                return Ok(());
            }
            match server.execute(&line) {
                Ok(answers) => answers.iter().try_for_each(|answer| say(answer))?,
                Err(cause) => say(&error(cause))?,
            }
        }
    }
}

/// Stands in the queue for the end of the input. No trimmed line is equal to it.
const END_OF_INPUT: &str = "\n";

fn read_commands(mut input: impl BufRead, events: &Sender<Event>) {
    loop {
        let event = match read_line(&mut input) {
            Ok(Some(line)) => Event::Command(line),
            Err(error)
                if error.kind() == ErrorKind::InvalidData && input.skip_until(b'\n').is_ok() =>
            {
                Event::Unreadable(error.to_string())
            }
            Ok(None) | Err(_) => break,
        };
        if events.send(event).is_err() {
            return;
        }
    }
    let _ = events.send(Event::EndOfInput);
}

fn say(line: &str) -> Result<()> {
    print(printable(line) + "\n")?;
    Ok(stdout().flush()?)
}

impl Server<'_> {
    /// Reports the search if it is over, and tells whether none is running any more.
    fn finish_search(&mut self, waiting: &VecDeque<String>) -> Result<bool> {
        let Some(search) = &mut self.search else { return Ok(true) };
        let mut before_next_search = waiting.iter().take_while(|line| !line.starts_with("go"));
        // Nothing more can stop an infinite search once another is asked for or the input has ended.
        let is_abandoned = search.is_infinite
            && waiting.iter().any(|line| line.starts_with("go") || line == END_OF_INPUT);
        if is_abandoned || before_next_search.any(|line| line == "stop" || line == "quit") {
            search.stop.request();
        }
        let may_answer = !search.is_infinite || search.stop.is_requested();
        let Some(result) = search.result.take_if(|_| may_answer) else { return Ok(false) };
        self.search = None;
        let lines = result.unwrap_or_else(|cause| no_move(&cause).to_vec());
        lines.iter().try_for_each(|line| say(line))?;
        Ok(true)
    }

    /// Carries out a command while no search runs, and returns the lines to answer with.
    fn execute(&mut self, line: &str) -> Result<Vec<String>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let engine = self.engine.as_mut().context("the engine was lost")?;
        match words[..] {
            [] | ["stop"] => {}
            ["ugi"] => {
                let (version, name) = (env!("CARGO_PKG_VERSION"), engine.spec().name());
                let mut lines = vec![format!("id name pentago {version} {name}")];
                lines.push("id author The pentago authors".to_owned());
                lines.extend(options::offered(engine.spec())?);
                lines.push("ugiok".to_owned());
                return Ok(lines);
            }
            ["isready"] => return Ok(vec!["readyok".to_owned()]),
            ["uginewgame"] => engine.new_game(self.seed),
            ["setoption", "name", name, "value", ref value @ ..] => {
                let spec = options::set(engine.spec(), name, &value.join(" "))?;
                spec.check_can_play()?;
                *engine = Engine::start(&spec, self.stop)?;
                engine.new_game(self.seed);
            }
            ["setoption", ..] => bail!("expected setoption name NAME value VALUE"),
            ["position", ref rest @ ..] => {
                self.position = None;
                self.position = Some(read_position(rest)?);
            }
            ["go", ref rest @ ..] => {
                let unknown = unknown_words(rest).join(" ");
                let remark =
                    (!unknown.is_empty()).then(|| format!("info string ignored: {unknown}"));
                let refusal = self.go(rest).err().into_iter().flat_map(|cause| no_move(&cause));
                return Ok(remark.into_iter().chain(refusal).collect());
            }
            ["query", ref question @ ..] => return Ok(respond(question, self.position.as_ref())),
            _ => bail!("unknown command {line:?}"),
        }
        Ok(Vec::new())
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let position = self.position.context(NO_POSITION)?;
        let is_infinite = words.contains(&"infinite");
        let perft_depth = read_perft(words)?;
        let asked = read_limits(words, &position)?;
        let mut engine = self.engine.take().context("the engine was lost")?;
        let mut limits = if is_infinite { asked } else { engine.spec().limits_with(asked) };
        if engine.spec().unit() == Unit::Step {
            limits.depth = limits.depth.map(|steps| steps.max(2));
        }
        if !engine.spec().takes_depth() && !is_infinite {
            limits = engine.spec().limits_with(Limits { depth: None, ..asked });
        }
        let (stop, events) = (self.stop.child(), self.events.clone());
        let search = Search { stop: stop.clone(), is_infinite, result: None };
        thread::Builder::new().spawn(move || {
            let result = match perft_depth {
                Some(depth) => Ok(perft_lines(&position, depth, &stop)),
                None => engine
                    .run(Request { position: &position, limits, stop: &stop, excluded: &[] })
                    .map(|found| answer(&position, &found)),
            };
            let _ = events.send(Event::Searched(Box::new((engine, result))));
        })?;
        self.search = Some(search);
        Ok(())
    }
}
