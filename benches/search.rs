//! Our searches beside the `minimax` crate's, in one run: `cargo bench -F bench --bench search`.
//!
//! With the argument `ugi`, this program is that crate's player instead, for matches.

mod peer;

use std::error::Error;
use std::time::{Duration, Instant};

use minimax::Strategy;
use pentago::{Engine, Move, Position, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SUITES: [&str; 3] = ["opening", "middle", "late"];
/// Passes over the suites when nodes a second are measured.
const RATE_PASSES: usize = 2;

/// The crate needs minutes for some openings. Its time is cut off here, which flatters it.
const PEER_CAP: Duration = Duration::from_secs(20);

fn suite(name: &str) -> Result<Vec<Position>> {
    let mut reader = csv::Reader::from_path(format!(
        "{}/experiments/suites/{name}.csv",
        env!("CARGO_MANIFEST_DIR")
    ))?;
    reader.records().map(|record| Ok(record?[1].parse()?)).collect()
}

struct Timing {
    nodes: f64,
    seconds: f64,
    value: Value,
}

fn ours(spec_text: &str, position: &Position) -> Result<Timing> {
    let found = Engine::new(&spec_text.parse()?)?.search(position)?;
    Ok(Timing {
        nodes: found.counters.nodes_visited as f64,
        seconds: found.time.as_secs_f64(),
        value: found.value,
    })
}

fn theirs(depth: u8, position: &Position) -> Result<Timing> {
    let (mut search, mut state) = (peer::search(), position.into());
    search.set_depth_or_timeout(depth, PEER_CAP);
    let started = Instant::now();
    search.choose_move(&state);
    let seconds = started.elapsed().as_secs_f64();
    // The crate gives its node count only in a sentence.
    let statistics = search.stats(&mut state);
    let nodes = statistics
        .split("Explored ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next())
        .ok_or("no node count")?;
    Ok(Timing {
        nodes: nodes.parse()?,
        seconds,
        value: Value::Estimate(search.root_value().into()),
    })
}

/// The three take turns on each position, so that noise on the machine hits them alike.
fn node_rates() -> Result<()> {
    let mut totals = [
        ("minimax crate, 4 plies", 0.0, 0.0),
        ("minimax:depth=3", 0.0, 0.0),
        ("alphabeta:depth=4", 0.0, 0.0),
    ];
    for name in SUITES.repeat(RATE_PASSES) {
        for position in &suite(name)? {
            let timings =
                [theirs(4, position)?, ours(totals[1].0, position)?, ours(totals[2].0, position)?];
            assert_eq!(timings[0].value, timings[2].value, "the values of {position} differ");
            for ((_, nodes, seconds), timing) in totals.iter_mut().zip(timings) {
                *nodes += timing.nodes;
                *seconds += timing.seconds;
            }
        }
    }
    println!("Nodes a second");
    let yardstick = totals[0].1 / totals[0].2;
    for (name, nodes, seconds) in totals {
        println!(
            "  {name:<24}{:>8.1} million{:>8.1} times",
            nodes / seconds / 1e6,
            nodes / seconds / yardstick
        );
    }
    Ok(())
}

fn time_to_six_plies() -> Result<()> {
    println!("Time to 6 plies (geometric mean)   minimax crate      pvs:depth=6");
    let (mut all, mut capped) = (Vec::new(), 0);
    let row = |name: &str, times: &[[f64; 2]]| {
        let [theirs, ours] = [0, 1].map(|side| {
            (times.iter().map(|time| time[side].ln()).sum::<f64>() / times.len() as f64).exp()
        });
        println!(
            "  {name:<32}{:>11.1} ms{:>14.2} ms{:>8.1} times",
            1e3 * theirs,
            1e3 * ours,
            theirs / ours
        );
    };
    for name in SUITES {
        let first = all.len();
        for position in suite(name)? {
            let (theirs, ours) = (theirs(6, &position)?, ours("pvs:depth=6", &position)?);
            let is_capped = theirs.seconds >= PEER_CAP.as_secs_f64();
            capped += usize::from(is_capped);
            assert!(is_capped || theirs.value == ours.value, "the values of {position} differ");
            all.push([theirs.seconds, ours.seconds]);
        }
        row(name, &all[first..]);
    }
    row("all", &all);
    println!("  The crate was stopped at {PEER_CAP:?} on {capped} of {} positions.", all.len());
    Ok(())
}

/// As much of the protocol as `pentago selfplay` uses.
fn play_over_ugi() -> Result<()> {
    let (mut search, mut position) = (peer::search(), None);
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => println!("ugiok"),
            ["isready"] => println!("readyok"),
            ["uginewgame"] => search = peer::search(),
            ["position", "fen", rows, side] => {
                position = Some(format!("{rows} {side}").parse::<Position>()?)
            }
            ["go", "movetime", millis] => {
                search.set_timeout(Duration::from_millis(millis.parse()?));
                let ply = search
                    .choose_move(&position.as_ref().ok_or("no position")?.into())
                    .ok_or("no move")?;
                println!("bestmove {}", Move::from(ply).to_string().replace(' ', "-"));
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "ugi") {
        return play_over_ugi();
    }
    node_rates()?;
    time_to_six_plies()
}
