//! One of our engines behind the protocol.
//!
//! Three threads meet in one queue of events: the reader of commands, the search, and this loop,
//! which alone writes. So `isready` and `stop` are answered during a search.

use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::engine::program::read_line;
use crate::engine::{Analysis, Engine, EngineSpec, Request};
use crate::game::{Color, Move, Outcome, Position, Value, Verdict};
use crate::search::{MAX_DEPTH, Unit};
use crate::support::input::printable;
use crate::support::limits::{Limits, Stop};

enum Event {
    Command(String),
    Unreadable(String),
    EndOfInput,
    Searched(Box<(Engine, Result<Analysis>)>),
}

struct Search {
    stop: Stop,
    /// `go infinite` holds its move back until `stop`.
    is_infinite: bool,
    result: Option<Result<Analysis>>,
}

struct Server<'a, W> {
    output: W,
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
pub(crate) fn serve(
    spec: &EngineSpec,
    seed: u64,
    input: impl BufRead + Send + 'static,
    output: impl Write,
    stop: &Stop,
) -> Result<()> {
    spec.check_can_play()?;
    let mut engine = Engine::start(spec, stop)?;
    engine.new_game(seed);
    let (events, queue) = mpsc::channel();
    let position = Some(Position::start(Color::White));
    let mut server = Server {
        output,
        events: events.clone(),
        stop,
        engine: Some(engine),
        search: None,
        position,
        seed,
    };
    thread::Builder::new().spawn(move || read_commands(input, &events))?;
    // Commands that came during a search and need it to be over.
    let mut waiting = VecDeque::new();
    loop {
        stop.check()?;
        match queue.recv_timeout(Duration::from_millis(50)) {
            Ok(Event::Command(line)) if line == "isready" && server.search.is_some() => {
                server.say("readyok")?
            }
            Ok(Event::Command(line)) => waiting.push_back(line),
            Ok(Event::Unreadable(reason)) => server.say(&format!("info string error: {reason}"))?,
            Ok(Event::EndOfInput) => waiting.push_back(END_OF_INPUT.to_owned()),
            Ok(Event::Searched(done)) => {
                let (engine, result) = *done;
                server.engine = Some(engine);
                if let Some(search) = &mut server.search {
                    search.result = Some(result);
                }
            }
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
        }
        while server.finish_search(&waiting)?
            && let Some(line) = waiting.pop_front()
        {
            if line == "quit" || line == END_OF_INPUT {
                return Ok(());
            }
            match server.obey(&line) {
                Ok(answers) => answers.iter().try_for_each(|answer| server.say(answer))?,
                Err(error) => server.say(&format!("info string error: {error:#}"))?,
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

impl<W: Write> Server<'_, W> {
    fn say(&mut self, line: &str) -> Result<()> {
        writeln!(self.output, "{}", printable(line))?;
        Ok(self.output.flush()?)
    }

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
        match result {
            Ok(found) => [info(&found), format!("bestmove {}", found.best_move.token())],
            Err(error) => no_move(&error),
        }
        .iter()
        .try_for_each(|line| self.say(line))?;
        Ok(true)
    }

    /// Carries out a command while no search runs, and returns the lines to answer with.
    fn obey(&mut self, line: &str) -> Result<Vec<String>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let engine = self.engine.as_mut().context("the engine was lost")?;
        let answer = |text: &str| Ok(vec![text.to_owned()]);
        match words[..] {
            [] | ["stop"] => {}
            ["ugi"] => {
                return Ok(vec![
                    format!(
                        "id name pentago {} {}",
                        env!("CARGO_PKG_VERSION"),
                        engine.spec().name()
                    ),
                    "id author The pentago authors".to_owned(),
                    format!("option name Engine type string default {}", engine.spec()),
                    "ugiok".to_owned(),
                ]);
            }
            ["isready"] => return answer("readyok"),
            ["uginewgame"] => engine.new_game(self.seed),
            ["setoption", "name", name, "value", ref value @ ..]
                if name.eq_ignore_ascii_case("engine") =>
            {
                let spec = EngineSpec::parse(&value.join(" "), None)?;
                spec.check_can_play()?;
                *engine = Engine::start(&spec, self.stop)?;
                engine.new_game(self.seed);
            }
            ["setoption", ..] => bail!("the only option is Engine"),
            ["position", ref rest @ ..] => {
                self.position = None;
                self.position = Some(read_position(rest)?);
            }
            ["go", ref rest @ ..] => {
                return Ok(self
                    .go(rest)
                    .err()
                    .map_or_else(Vec::new, |error| no_move(&error).to_vec()));
            }
            ["query", question] => {
                return answer(&format!(
                    "response {}",
                    query(question, &self.position.context(NO_POSITION)?)?
                ));
            }
            _ => bail!("unknown command {line:?}"),
        }
        Ok(Vec::new())
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let position = self.position.context(NO_POSITION)?;
        let is_infinite = words.contains(&"infinite");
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
            let result =
                engine.run(Request { position: &position, limits, stop: &stop, excluded: &[] });
            let _ = events.send(Event::Searched(Box::new((engine, result))));
        })?;
        self.search = Some(search);
        Ok(())
    }
}

const NO_POSITION: &str = "the last position could not be read";

/// A runner waits for `bestmove` whatever happens.
fn no_move(error: &anyhow::Error) -> [String; 2] {
    [format!("info string error: {error:#}"), "bestmove none".to_owned()]
}

fn info(found: &Analysis) -> String {
    let score = match found.value {
        Value::Estimate(points) => format!("cp {points}"),
        Value::Proved(Verdict::Tie) => "cp 0".to_owned(),
        Value::WinIn(plies) => format!("mate {plies}"),
        Value::LossIn(plies) => format!("mate -{plies}"),
        // The solver's depth is the end of the game, and the win comes no later.
        Value::Proved(Verdict::Win) => format!("mate {}", found.depth),
        Value::Proved(Verdict::Loss) => format!("mate -{}", found.depth),
    };
    let (nodes, millis) = (found.counters.nodes_visited, found.time.as_millis());
    let speed = (nodes as f64 / found.time.as_secs_f64().max(1e-6)) as u64;
    format!(
        "info depth {} nodes {nodes} time {millis} nps {speed} score {score} pv {}",
        found.depth,
        found.best_move.token()
    )
}

fn read_position(words: &[&str]) -> Result<Position> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] => Position::start(Color::White),
        ["fen", rest @ ..] => rest.join(" ").parse()?,
        _ => bail!("expected position startpos or position fen POSITION"),
    };
    parts.next().unwrap_or_default().iter().try_fold(start, |position, word| {
        let play = || anyhow::Ok(position.play(word.parse::<Move>()?)?);
        play().with_context(|| format!("move {word}"))
    })
}

fn read_limits(words: &[&str], position: &Position) -> Result<Limits> {
    let number = |name: &str| {
        let text = words
            .iter()
            .position(|&word| word == name)
            .map(|at| words.get(at + 1).copied().unwrap_or_default());
        // A runner may send a clock that has gone below zero.
        text.map(|text| text.parse::<i64>().map(|number| number.max(0) as u64))
            .transpose()
            .with_context(|| format!("{name} needs a whole number"))
    };
    let player = 1 + position.side_to_move().index();
    let increment = number(&format!("p{player}inc"))?.unwrap_or(0);
    // The solver answers the last moves at once, so the clock is spread over the ones before.
    let moves_left = u64::from(26_u8.saturating_sub(position.stone_count()) / 2) + 3;
    let from_clock = number(&format!("p{player}time"))?
        .map(|clock| (clock / moves_left + increment / 2).min(clock / 2));
    Ok(Limits {
        depth: number("depth")?.map(|depth| depth.clamp(1, MAX_DEPTH.into()) as u8),
        nodes: number("nodes")?,
        time: number("movetime")?.into_iter().chain(from_clock).min().map(Duration::from_millis),
    })
}

fn query(question: &str, position: &Position) -> Result<String> {
    Ok(match (question, position.outcome()) {
        ("p1turn", _) => (position.side_to_move() == Color::White).to_string(),
        ("gameover", outcome) => outcome.is_some().to_string(),
        ("result", Some(Outcome::Win(color))) => format!("p{}win", 1 + color.index()),
        ("result", Some(Outcome::Tie)) => "draw".to_owned(),
        ("result", None) => "none".to_owned(),
        _ => bail!("the queries are p1turn, gameover and result"),
    })
}
