//! What a tournament showed: the report, and `summary.json`.

use anyhow::Result;
use serde_json::{Value, json};

use super::ratings::Ratings;
use super::sprt::{Hypothesis, Sprt};
use super::standings::{EngineTotals, Pairing, Standings};
use super::statistics::{Elo, Sample, with_margin};
use crate::lab::report::{
    Axis, Bar, Chart, Plot, Point, Report, Scale, Section, Series, Stroke, Table, number,
};
use crate::lab::run::{GameEnd, Manifest};

pub(crate) fn report(standings: &Standings, manifest: &Manifest) -> Result<Report> {
    let ratings = standings.ratings();
    let json = serde_json::to_string_pretty(&to_json(standings, &ratings))? + "\n";
    let mut sections =
        vec![Section::Data("summary.json", json), Section::Text(standings.verdict())];
    sections.extend(sprt_text(standings).map(Section::Text));
    if standings.engines.len() > 2 {
        sections.extend(
            [engine_table(standings, &ratings), cross_table(standings, &ratings)]
                .map(Section::Table),
        );
        sections.push(
            if standings.pairings.len() > 10 { Section::Detail } else { Section::Table }(
                pairing_table(standings),
            ),
        );
    } else {
        sections.extend(
            [pairing_table(standings), engine_table(standings, &ratings)].map(Section::Table),
        );
    }
    sections.push(Section::Text(endings_text(standings)));
    sections.push(Section::Chart("ratings".into(), ratings_chart(standings, &ratings)));
    sections.push(Section::Chart("strength-time".into(), time_chart(standings, &ratings)));

    let schedule = standings.schedule;
    let openings = schedule.opening_plies.map_or("openings from a suite".to_owned(), |plies| {
        format!("random openings of {plies} plies")
    });
    let shard = schedule.shard.map_or_else(String::new, |shard| format!(", shard {shard}"));
    let setup = format!("Seed {}, {openings}, each played from both sides{shard}", schedule.seed);
    let provenance = [setup]
        .into_iter()
        .chain(schedule.engines.iter().map(|engine| format!("Engine {engine}")))
        .chain(manifest.machines.clone());
    Ok(Report { title: manifest.title.clone(), sections, provenance: provenance.collect() })
}

fn score(games: &[u64; 3]) -> Option<f64> {
    Sample::of(games).map(|sample| sample.mean)
}

fn score_text(games: &[u64; 3]) -> String {
    score(games).map_or_else(|| "-".to_owned(), number::percent)
}

fn per_move(totals: &EngineTotals) -> [f64; 3] {
    [totals.effort.nodes as f64, totals.effort.depth_sum as f64, totals.effort.seconds]
        .map(|sum| sum / totals.moves.max(1) as f64)
}

fn pairing_table(standings: &Standings) -> Table {
    let mut table = Table::new("Matches", &["Engine", "Opponent", "Wins", "Ties", "Losses", "Score", "Elo", "LOS"])
        .with_text_columns(2)
        .with_note("Elo is given with its 95% interval, computed on pairs of games. LOS is the likelihood that the engine is the stronger.");
    for Pairing { engines: (first, second), games, pairs } in &standings.pairings {
        let names = [first, second].map(|&engine| standings.schedule.names[engine].clone());
        let statistics = Sample::of(pairs).map(|sample| {
            let superiority = match sample.superiority() {
                _ if sample.is_small() => "-".to_owned(),
                0.999.. => ">99.9%".to_owned(),
                ..0.001 => "<0.1%".to_owned(),
                chance => number::percent(chance),
            };
            [sample.elo().to_string(), superiority]
        });
        table.push(
            names
                .into_iter()
                .chain(games.iter().rev().map(u64::to_string))
                .chain([score_text(games)])
                .chain(statistics.unwrap_or_default()),
        );
    }
    table
}

fn engine_table(standings: &Standings, ratings: &Ratings) -> Table {
    let is_joint = standings.engines.len() > 2;
    let columns =
        ["Engine", "Elo", "Games", "Score", "Nodes/move", "Depth", "Time/move", "Forfeits"];
    let is_shown = |column: &usize| is_joint || !(1..4).contains(column);
    let shown = |cells: [String; 8]| {
        (0..8).filter(is_shown).map(|column| cells[column].clone()).collect::<Vec<_>>()
    };
    let mut table =
        Table::new(if is_joint { "Ratings" } else { "Effort" }, &shown(columns.map(str::to_owned)));
    for (rank, engine) in ratings.ranking().into_iter().enumerate() {
        let (totals, name) = (&standings.engines[engine], &standings.schedule.names[engine]);
        let [nodes, depth, seconds] = per_move(totals);
        table.push(shown([
            if is_joint { format!("{}. {name}", rank + 1) } else { name.clone() },
            with_margin(ratings.elo[engine], ratings.margin(engine)),
            totals.games.iter().sum::<u64>().to_string(),
            score_text(&totals.games),
            number::count(nodes),
            format!("{depth:.1}"),
            number::time(seconds),
            totals.forfeits.to_string(),
        ]));
    }
    table.with_note(if is_joint {
        "Ratings are fitted to all games at once and average zero; each has its 95% interval."
    } else {
        ""
    })
}

fn cross_table(standings: &Standings, ratings: &Ratings) -> Table {
    let ranking = ratings.ranking();
    let columns = ["Score against".to_owned()]
        .into_iter()
        .chain((1..=ranking.len()).map(|rank| format!("{rank}.")));
    let mut table = Table::new("Cross table", &columns.collect::<Vec<_>>());
    let mut scores = vec![vec!["-".to_owned(); ranking.len()]; ranking.len()];
    for &Pairing { engines: (first, second), games: [losses, ties, wins], .. } in
        &standings.pairings
    {
        scores[first][second] = score_text(&[losses, ties, wins]);
        scores[second][first] = score_text(&[wins, ties, losses]);
    }
    for (rank, &engine) in ranking.iter().enumerate() {
        let name = format!("{}. {}", rank + 1, standings.schedule.names[engine]);
        table.push(
            [name].into_iter().chain(ranking.iter().map(|&other| scores[engine][other].clone())),
        );
    }
    table
}

fn endings_text(standings: &Standings) -> String {
    let counts = GameEnd::ALL.iter().zip(standings.endings).filter(|&(_, count)| count > 0);
    let endings: Vec<String> = counts.map(|((_, name), count)| format!("{name} {count}")).collect();
    match score(&standings.first_mover) {
        Some(score) => format!(
            "The first mover scored {}. Endings: {}.",
            number::percent(score),
            endings.join(", ")
        ),
        None => "No games yet.".to_owned(),
    }
}

fn sprt_text(standings: &Standings) -> Option<String> {
    let sprt @ Sprt { elo0, elo1 } = standings.schedule.sprt?;
    let conclusion = match standings.sprt_decision() {
        Some(Hypothesis::H1) => {
            format!("H1 is accepted: the lead is {elo1} Elo rather than {elo0}")
        }
        Some(Hypothesis::H0) => {
            format!("H0 is accepted: the lead is {elo0} Elo rather than {elo1}")
        }
        None => "no decision yet, so more games are needed".to_owned(),
    };
    let llr = sprt.llr(&standings.pairings[0].pairs);
    Some(format!(
        "SPRT for {}: {conclusion} (LLR {llr:.2}, bounds ±{:.2}).",
        standings.schedule.names[0],
        Sprt::bound()
    ))
}

fn interval(ratings: &Ratings, engine: usize) -> Option<(f64, f64)> {
    Some((
        ratings.elo[engine] - ratings.margin(engine),
        ratings.elo[engine] + ratings.margin(engine),
    ))
}

const RATING_NOTE: &str = "Elo from the mean of all engines, with 95% intervals";

fn ratings_chart(standings: &Standings, ratings: &Ratings) -> Chart {
    let bar = |engine: usize| Bar {
        name: standings.schedule.names[engine].clone(),
        value: ratings.elo[engine],
        interval: interval(ratings, engine),
        text: with_margin(ratings.elo[engine], ratings.margin(engine)),
    };
    let plot = Plot::Bars {
        axis: Axis::new("Elo", Scale::Linear),
        bars: ratings.ranking().into_iter().map(bar).collect(),
    };
    Chart { title: "Ratings".into(), subtitle: RATING_NOTE.into(), plot }
}

fn time_chart(standings: &Standings, ratings: &Ratings) -> Chart {
    let series = |engine: usize| Series {
        name: standings.schedule.names[engine].clone(),
        stroke: Stroke::MarkersOnly,
        points: vec![Point {
            interval: interval(ratings, engine),
            ..Point::new(per_move(&standings.engines[engine])[2], ratings.elo[engine])
        }],
    };
    let (x, y) =
        (Axis::new("Time a move (log scale)", Scale::LogSeconds), Axis::new("Elo", Scale::Linear));
    let plot = Plot::Lines { x, y, series: ratings.ranking().into_iter().map(series).collect() };
    Chart { title: "Strength against time".into(), subtitle: RATING_NOTE.into(), plot }
}

fn to_json(standings: &Standings, ratings: &Ratings) -> Value {
    let names = &standings.schedule.names;
    let pairing = |&Pairing { engines: (first, second), games, pairs }: &Pairing| {
        let sample = Sample::of(&pairs);
        let [elo, elo95, elo_low, elo_high] = match sample.map(Sample::elo) {
            Some(Elo::Between { elo, margin, low, high }) => [elo, margin, low, high].map(Some),
            Some(Elo::AtLeast(low)) => [None, None, Some(low), None],
            Some(Elo::AtMost(high)) => [None, None, None, Some(high)],
            None => [None; 4],
        };
        json!({
            "engine": names[first], "opponent": names[second],
            "wins": games[2], "ties": games[1], "losses": games[0], "score": score(&games), "pairs": pairs,
            "elo": elo, "elo95": elo95, "elo_low": elo_low, "elo_high": elo_high, "los": sample.map(Sample::superiority),
        })
    };
    let engine = |(index, totals): (usize, &EngineTotals)| {
        let [nodes, depth, seconds] = per_move(totals);
        json!({
            "name": names[index], "elo": ratings.elo[index], "elo95": ratings.margin(index),
            "wins": totals.games[2], "ties": totals.games[1], "losses": totals.games[0], "forfeits": totals.forfeits,
            "nodes_per_move": nodes, "depth_per_move": depth, "seconds_per_move": seconds,
        })
    };
    let sprt = standings.schedule.sprt.map(|sprt| {
        json!({
            "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.llr(&standings.pairings[0].pairs),
            "bound": Sprt::bound(), "accepted": standings.sprt_decision(),
        })
    });
    json!({
        "version": 1,
        "verdict": standings.verdict(),
        "games": standings.game_count(),
        "first_mover_score": score(&standings.first_mover),
        "endings": Value::from_iter(GameEnd::ALL.iter().map(|&(_, name)| name).zip(standings.endings)),
        "engines": Value::from_iter(standings.engines.iter().enumerate().map(engine)),
        "pairings": Value::from_iter(standings.pairings.iter().map(pairing)),
        "sprt": sprt,
    })
}
