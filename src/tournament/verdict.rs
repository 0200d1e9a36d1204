//! What a tournament showed, in words: the first line, and the caveats that go with it.

use pentago_core::words::counted;

use super::ratings::outscores;
use super::schedule::Format;
use super::sprt::{Hypothesis, Sprt};
use super::standings::{Pairing, Standings};
use super::statistics::Sample;
use super::totals::{EngineTotals, Forfeits};
use crate::report::{list, number};
use crate::run::{Manifest, StartFailure};

/// With fewer, a large field has many games that all turn on the same luck.
const FEW_OPENINGS: u64 = 5;

/// The caveats that come from the run, and not from its games.
#[derive(Default)]
pub(super) struct Caveats<'a> {
    pub left_out: &'a [StartFailure],
    /// A clause for each engine that changed during the run.
    revised: Vec<String>,
}

impl Caveats<'_> {
    pub fn of(manifest: &Manifest) -> Caveats<'_> {
        Caveats { left_out: &manifest.left_out, revised: manifest.revised().collect() }
    }
}

/// Who is stronger, or that it is too close to call, and then whatever went wrong.
pub(super) fn verdict(standings: &Standings, run: &Caveats) -> String {
    let first_match = standings.pairings.iter().find_map(|pairing| Sample::of(&pairing.distinct));
    let finding = match first_match {
        None => "No pair of games is complete yet.".to_owned(),
        Some(sample) if standings.engines.len() == 2 => of_match(standings, sample),
        Some(_) if standings.schedule.format == Format::Gauntlet => of_gauntlet(standings),
        Some(_) => of_field(standings),
    };
    let problems = problems(standings, run);
    if problems.is_empty() { finding } else { format!("{finding} Note: {}.", problems.join("; ")) }
}

/// The games that count as evidence.
fn games_text(standings: &Standings) -> String {
    match standings.repeated_games() {
        0 => counted(standings.game_count(), "game"),
        repeats => counted(standings.game_count() - repeats, "distinct game"),
    }
}

fn figures(standings: &Standings, sample: Sample, whose: &str) -> String {
    let (elo, games) = (sample.elo(), games_text(standings));
    let score = number::percent(sample.mean);
    match elo.is_informative() {
        true => format!("{elo} Elo{whose} after {games}"),
        false => format!("a score of {score}{whose}, but {games} are too few to tell"),
    }
}

fn of_match(standings: &Standings, sample: Sample) -> String {
    let names = &standings.schedule.names;
    let (first, second) = (&names[0], &names[1]);
    if standings.engines.iter().any(EngineTotals::forfeited_all) {
        let games = standings.game_count();
        return format!("No game of {games} between {first} and {second} was played to its end.");
    }
    // A test stops when the games look most decisive, so only its own answer keeps its error rate.
    if let Some(sprt) = standings.schedule.sprt {
        let decision = standings.sprt_decision();
        let shows_a_lead = decision == Some(Hypothesis::H1) && sprt.elo0 >= 0.0;
        if !(shows_a_lead && matches!(sample.leader(), Some((0, _)))) {
            let fares = match decision {
                Some(Hypothesis::H1) => "passes",
                Some(Hypothesis::H0) => "fails",
                None => "has neither passed nor failed",
            };
            let figures = figures(standings, sample, "");
            return format!("{first} {fares} the SPRT against {second}: {figures}.");
        }
    }
    let Some((side, lead)) = sample.leader() else {
        let figures = figures(standings, sample, " for the first");
        return format!("Too close to call between {first} and {second}: {figures}.");
    };
    let is_earned = leader(&standings.pairings[0].played_out) == Some(side);
    let beats =
        if is_earned { "is stronger than" } else { "leads, with forfeits counted, against" };
    format!("{} {beats} {}: {}.", names[side], names[1 - side], figures(standings, lead, ""))
}

/// The side, 0 or 1, that these pairs of games show to be the stronger.
fn leader(pairs: &[u64; 5]) -> Option<usize> {
    Some(Sample::of(pairs)?.leader()?.0)
}

/// How the first engine fared against each opponent, by the intervals in the table of matches.
fn of_gauntlet(standings: &Standings) -> String {
    const FINDINGS: [&str; 5] = [
        "is stronger than",
        "is weaker than",
        "leads, with forfeits counted, against",
        "trails, with forfeits counted, against",
        "is too close to call against",
    ];
    let finding = |pairing: &Pairing| match leader(&pairing.distinct) {
        Some(side) if leader(&pairing.played_out) == Some(side) => FINDINGS[side],
        Some(side) => FINDINGS[2 + side],
        None => FINDINGS[4],
    };
    let names = &standings.schedule.names;
    let clause = |words: &str| {
        let pairings = standings.pairings.iter().filter(|pairing| finding(pairing) == words);
        let opponents = Vec::from_iter(pairings.map(|pairing| &names[pairing.engines.1]));
        (!opponents.is_empty()).then(|| format!("{words} {}", list(&opponents)))
    };
    let clauses = Vec::from_iter(FINDINGS.into_iter().filter_map(clause)).join("; it ");
    format!("{} {clauses}, after {}.", names[0], games_text(standings))
}

/// Who is the strongest of a round robin. A match that points the other way is named too.
fn of_field(standings: &Standings) -> String {
    let (names, ratings) = (&standings.schedule.names, standings.ratings(None));
    let (ranking, games) = (ratings.ranking(), games_text(standings));
    let (first, second, others) = (ranking[0], ranking[1], &ranking[1..]);
    let named = |engines: &[usize]| list(&Vec::from_iter(engines.iter().map(|&at| &names[at])));
    let not_outscored = |pairs: fn(&Pairing) -> [u64; 5]| {
        let results = standings.results(pairs);
        Vec::from_iter(others.iter().copied().filter(|&other| !outscores(&results, first, other)))
    };
    let rivals = not_outscored(|pairing| pairing.distinct);
    let finding = if !rivals.is_empty() {
        let contenders = named(&[&[first], &rivals[..]].concat());
        format!("Too close to call between {contenders} after {games}.")
    } else if standings.games_per_pairing() < 2 * FEW_OPENINGS {
        format!(
            "Too close to call: {} is ahead of {} after {games}, but on too few openings.",
            names[first], names[second]
        )
    } else {
        let on_the_board = not_outscored(|pairing| pairing.played_out);
        let is_earned = on_the_board.iter().all(|&other| standings.engines[other].forfeited_all())
            && !standings.engines[second].forfeited_all();
        format!(
            "{} {} of {}, {:.0} Elo ahead of {} after {games}.",
            names[first],
            if is_earned { "is the strongest" } else { "is, with forfeits counted, the first" },
            names.len(),
            ratings.elo[first] - ratings.elo[second],
            names[second]
        )
    };
    let exception = |(side, verb, among): (usize, &str, &[usize])| {
        let is_decided = |&other: &usize| {
            standings.between(first, other).is_some_and(|own| leader(&own.distinct) == Some(side))
        };
        let opponents = Vec::from_iter(among.iter().copied().filter(is_decided));
        (!opponents.is_empty()).then(|| format!("{verb} {}", named(&opponents)))
    };
    let exceptions = [(0, "beat", &rivals[..]), (1, "lost to", others)].map(exception);
    match Vec::from_iter(exceptions.into_iter().flatten()).join(", and ") {
        none if none.is_empty() => finding,
        some => {
            format!("{finding} That counts all opponents; head to head, {} {some}.", names[first])
        }
    }
}

/// A clause for each kind of problem, however many engines had it.
fn problems(standings: &Standings, run: &Caveats) -> Vec<String> {
    let those_with = |count: fn(&EngineTotals) -> u64| {
        let engines = standings.schedule.names.iter().zip(&standings.engines);
        let names = Vec::from_iter(engines.filter(|(_, all)| count(all) > 0).map(|(name, _)| name));
        (!names.is_empty())
            .then(|| (list(&names), standings.engines.iter().map(count).sum::<u64>()))
    };
    let left_out = Vec::from_iter(run.left_out.iter().map(|failure| &failure.name));
    let clauses = [
        those_with(|all| all.forfeited_all().into())
            .map(|(who, _)| format!("{who} forfeited every game")),
        those_with(|all| if all.forfeited_all() { 0 } else { all.forfeits() })
            .map(|(who, games)| format!("{who} forfeited {}", counted(games, "game"))),
        those_with(|all| all.overruns.unwrap_or(0)).map(|(who, moves)| {
            format!("{who} overran the time limit on {}", counted(moves, "move"))
        }),
        (!left_out.is_empty()).then(|| format!("{} could not start", list(&left_out))),
    ];
    clauses.into_iter().flatten().chain(run.revised.clone()).collect()
}

/// All that a reader should know before trusting the figures.
pub(super) fn caveats(standings: &Standings, run: &Caveats) -> Vec<String> {
    let mut caveats = Vec::new();
    let (games, repeats) = (standings.game_count(), standings.repeated_games());
    if let Some(shard) = standings.schedule.shard {
        caveats.push(format!("This is only shard {shard} of the run; merge joins the shards."));
    } else if let missing @ 1.. = standings.missing_games() {
        caveats
            .push(format!("The rounds that were begun still lack {}.", counted(missing, "game")));
    }
    if repeats > 0 {
        caveats.push(format!(
            "{repeats} of the {games} games repeat an earlier pair move for move. They add no \
             evidence, so Elo and the verdict leave them out; more openings would help."
        ));
    }
    let rounds = standings.games_per_pairing() / 2;
    if standings.engines.len() > 2 && (1..FEW_OPENINGS).contains(&rounds) {
        caveats.push(format!(
            "All pairings share {}, which may suit some engines; more --games would help.",
            counted(rounds, "opening")
        ));
    }
    for (name, totals) in standings.schedule.names.iter().zip(&standings.engines) {
        if let Some(Forfeits { reason, games, .. }) = totals.forfeit_reasons().first() {
            let (forfeits, all) = (totals.forfeits(), counted(totals.game_count(), "game"));
            let lead_in = if *games < forfeits { ", most often for this reason" } else { "" };
            caveats.push(format!("{name} forfeited {forfeits} of its {all}{lead_in}: {reason}"));
        }
        if let Some(overruns @ 1..) = totals.overruns {
            let moves = counted(totals.moves, "move");
            caveats.push(format!("{name} overran its time limit on {overruns} of its {moves}."));
        }
    }
    if standings.engines.iter().any(|totals| totals.overruns > Some(0)) {
        caveats.push("Late moves stand, unless a program is entered with grace=.".to_owned());
    }
    let left_out =
        |StartFailure { name, reason }: &StartFailure| format!("{name} is left out: {reason}");
    caveats.into_iter().chain(run.left_out.iter().map(left_out)).collect()
}

pub(super) fn sprt_text(standings: &Standings) -> Option<String> {
    let sprt @ Sprt { elo0, elo1 } = standings.schedule.sprt?;
    let (h0, h1) = (format!("{elo0} Elo or less"), format!("{elo1} Elo or more"));
    let conclusion = match standings.sprt_decision() {
        Some(Hypothesis::H1) => format!("H1 is accepted: a lead of {h1} is likelier than {h0}"),
        Some(Hypothesis::H0) => format!("H0 is accepted: a lead of {h0} is likelier than {h1}"),
        None => "no decision yet, so more games are needed".to_owned(),
    };
    let llr = sprt.llr(&standings.pairings[0].distinct);
    let (name, bound) = (&standings.schedule.names[0], Sprt::bound());
    Some(format!("SPRT for {name}: {conclusion} (LLR {llr:.2}, bounds ±{bound:.2})."))
}
