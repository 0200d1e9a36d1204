//! `summary.json`: what a tournament showed, for programs.

use serde_json::{Value, json};

use super::ratings::Ratings;
use super::sprt::Sprt;
use super::standings::{Pairing, Standings};
use super::statistics::{Elo, Sample};
use super::totals::EngineTotals;
use super::verdict::{Caveats, caveats, verdict};
use crate::run::GameEnd;

pub(super) fn score(games: &[u64; 3]) -> Option<f64> {
    Sample::of(games).map(|sample| sample.mean)
}

pub(super) fn to_json(standings: &Standings, ratings: &Ratings, run: &Caveats) -> Value {
    let names = &standings.schedule.names;
    let pairing = |&Pairing { engines: (first, second), games, pairs, distinct, .. }: &Pairing| {
        let elo = Sample::of(&distinct).map(Sample::elo);
        json!({
            "engine": names[first], "opponent": names[second],
            "wins": games[2], "ties": games[1], "losses": games[0], "score": score(&games),
            "pairs": pairs, "distinct_pairs": distinct,
            "elo": elo.and_then(|elo| elo.estimate), "elo95": elo.and_then(Elo::margin),
            "elo_low": elo.and_then(|elo| elo.low), "elo_high": elo.and_then(|elo| elo.high),
            "los": elo.map(|elo| elo.superiority),
        })
    };
    let engine = |(index, totals): (usize, &EngineTotals)| {
        json!({
            "name": names[index], "elo": ratings.elo[index], "elo95": ratings.margins[index],
            "wins": totals.games[2], "ties": totals.games[1], "losses": totals.games[0],
            "forfeits": totals.forfeits(), "forfeit_reasons": totals.forfeit_reasons(),
            "overruns": totals.overruns, "nodes_per_move": totals.nodes.mean(),
            "depth_per_move": totals.depth.mean(), "seconds_per_move": totals.seconds.mean(),
        })
    };
    let sprt = standings.schedule.sprt.map(|sprt| {
        json!({
            "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.llr(&standings.pairings[0].distinct),
            "bound": Sprt::bound(), "accepted": standings.sprt_decision(),
        })
    });
    json!({
        "version": 1,
        "verdict": verdict(standings, run),
        "caveats": caveats(standings, run),
        "games": standings.game_count(),
        "repeated_games": standings.repeated_games(),
        "first_mover_score": score(&standings.first_mover),
        "endings": Value::from_iter(GameEnd::ALL.iter().map(|&(_, name)| name).zip(standings.endings)),
        "engines": Value::from_iter(standings.engines.iter().enumerate().map(engine)),
        "left_out": run.left_out,
        "pairings": Value::from_iter(standings.pairings.iter().map(pairing)),
        "sprt": sprt,
        "baseline": ratings.baseline.map(|engine| &names[engine]),
    })
}
