//! A match for another crate, with no folder and no report.

use pentago_coach::play::referee::Referee;
use pentago_core::error::Error;
use pentago_core::limits::Stop;

use super::numbering::GameNumbering;
use super::schedule::Schedule;
use super::standings::Standings;
use super::verdict::{Caveats, verdict};
use super::{experiment, openings};
use crate::library::EngineSpec;
use crate::run::distinct_names;

/// The result of [`play_match`], from the first engine's side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Games won.
    pub wins: u64,
    /// Games tied.
    pub ties: u64,
    /// Games lost.
    pub losses: u64,
    /// One sentence that says who is stronger, or that it is too close to call.
    pub verdict: String,
}

/// Plays an even number of games on this thread, in pairs from random openings with the sides
/// swapped. They are the games that `pentago selfplay` plays with the same seed.
///
/// ```
/// let result = pentago::play_match(&"alphabeta:depth=2".parse()?, &"random".parse()?, 20, 1)?;
/// assert!(result.wins > result.losses, "{}", result.verdict);
/// # Ok::<(), pentago::Error>(())
/// ```
pub fn play_match(
    first: &EngineSpec,
    second: &EngineSpec,
    games: u64,
    seed: u64,
) -> Result<MatchResult, Error> {
    let play = || {
        let plies = experiment::DEFAULT_OPENING_PLIES;
        experiment::check_size(games, 1, plies)?;
        let names = distinct_names([first.name(), second.name()].into_iter());
        let specs =
            [first.0.clone().renamed(names[0].clone()), second.0.clone().renamed(names[1].clone())];
        let schedule = Schedule { names, seed, ..Schedule::default() };
        let numbering = GameNumbering::new(&schedule);
        let (starts, stop) = (openings::pool(seed, plies, games / 2), Stop::default());
        let (mut referee, mut standings) = (Referee::new(&specs, false), Standings::new(&schedule));
        for (index, spec) in specs.iter().enumerate() {
            spec.check_can_play()?;
            referee.engine(index, &stop)?;
        }
        for number in numbering.numbers(games) {
            standings.add(&referee.play(numbering.game(number, &starts), &stop)?.row)?;
        }
        let [losses, ties, wins] = standings.pairings[0].games;
        Ok(MatchResult { wins, ties, losses, verdict: verdict(&standings, &Caveats::default()) })
    };
    play().map_err(Error)
}
