//! The protocol's lines, read and written.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pentago_core::engine::Analysis;
use pentago_core::game::{Color, Move, Outcome, Position, Value, Verdict};
use pentago_core::limits::{Limits, Stop};
use pentago_core::search::{MAX_DEPTH, divide};

pub(super) const NO_POSITION: &str = "the last position could not be read";

/// A runner waits for `bestmove` whatever happens.
pub(super) fn no_move(cause: &anyhow::Error) -> [String; 2] {
    [error(cause), "bestmove none".to_owned()]
}

pub(super) fn answer(position: &Position, found: &Analysis) -> Vec<String> {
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
    let expanded = found.counters.nodes_expanded;
    let speed = (nodes as f64 / found.time.as_secs_f64().max(1e-6)) as u64;
    let line = Vec::from_iter(position.legal_line(found.line.clone()).into_iter().map(Move::token));
    let facts = [
        found.known.depth.then(|| format!("depth {}", found.depth)),
        found.known.nodes.then(|| format!("nodes {nodes}")),
        Some(format!("time {millis}")),
        found.known.nodes.then(|| format!("nps {speed}")),
        (expanded > 0).then(|| format!("expanded {expanded}")),
        found.known.value.then(|| format!("score {score}")),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" ");
    vec![
        format!("info {facts} pv {}", line.join(" ")),
        format!("bestmove {}", found.best_move.token()),
    ]
}

/// The depth of a `go perft`.
pub(super) fn read_perft(words: &[&str]) -> Result<Option<u8>> {
    let Some(at) = words.iter().position(|&word| word == "perft") else { return Ok(None) };
    let depth = words.get(at + 1).and_then(|word| word.parse().ok());
    let depth = depth.filter(|depth| (1..=36).contains(depth));
    depth.context("perft needs a depth from 1 to 36").map(Some)
}

/// Each move with its leaves, and then their sum, as chess engines give them.
pub(super) fn perft_lines(position: &Position, depth: u8, stop: &Stop) -> Vec<String> {
    let Ok(moves) = divide(position, depth, stop) else { return vec![error("perft was stopped")] };
    let leaves = moves.iter().map(|&(_, leaves)| leaves).sum::<u64>().max(1);
    let lines = moves.iter().map(|(mv, leaves)| format!("{}: {leaves}", mv.token()));
    lines.chain([format!("Nodes searched: {leaves}")]).collect()
}

pub(super) fn read_position(words: &[&str]) -> Result<Position> {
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

pub(super) fn read_limits(words: &[&str], position: &Position) -> Result<Limits> {
    let number = |name: &str| {
        let Some(at) = words.iter().position(|&word| word == name) else { return Ok(None) };
        let number = words.get(at + 1).unwrap_or(&"").parse::<i64>();
        // A runner may send a clock that has gone below zero.
        anyhow::Ok(Some(
            number.with_context(|| format!("{name} needs a whole number"))?.max(0) as u64
        ))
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

/// The words of a `go` that mean nothing here, so that none is passed over in silence.
pub(super) fn unknown_words<'a>(words: &[&'a str]) -> Vec<&'a str> {
    const KNOWN: [&str; 9] =
        ["depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "infinite", "perft"];
    let is_known = |word: &str| KNOWN.contains(&word) || word.parse::<i64>().is_ok();
    words.iter().copied().filter(|word| !is_known(word)).collect()
}

/// A runner waits for a `response` whatever happens. Without a position the game is said to be
/// over with no result, which lets the runner go on.
pub(super) fn respond(question: &[&str], position: Option<&Position>) -> Vec<String> {
    let outcome = position.and_then(Position::outcome);
    let answer = match (question, outcome) {
        (["p1turn"], _) => {
            position.is_some_and(|position| position.side_to_move() == Color::White).to_string()
        }
        (["gameover"], _) => (position.is_none() || outcome.is_some()).to_string(),
        (["result"], Some(Outcome::Win(color))) => format!("p{}win", 1 + color.index()),
        (["result"], Some(Outcome::Tie)) => "draw".to_owned(),
        (["result"], None) => "none".to_owned(),
        _ => {
            let complaint = error("the queries are p1turn, gameover and result");
            return vec![complaint, "response none".to_owned()];
        }
    };
    let complaint = position.is_none().then(|| error(NO_POSITION));
    complaint.into_iter().chain([format!("response {answer}")]).collect()
}

pub(super) fn error(cause: impl Display) -> String {
    format!("info string error: {cause:#}")
}
