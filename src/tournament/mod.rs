//! Games between engines: who plays whom, the referee, and what the results show.

mod comparison;
mod experiment;
mod library_match;
mod numbering;
mod openings;
mod presentation;
mod rating_list;
mod ratings;
mod referee;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;
mod totals;
mod verdict;

use std::path::Path;

use anyhow::{Context, Result};

pub(crate) use comparison::TournamentComparison;
pub(crate) use experiment::{Tournament, TournamentFile, check_size};
pub use library_match::{MatchResult, play_match};
pub(crate) use numbering::GameNumbering;
pub(crate) use presentation::report_of;
pub(crate) use rating_list::{RatedEngine, RatingList};
pub(crate) use referee::{PlayedGame, Referee, jobs_within_memory};
pub(crate) use schedule::{Format, Schedule};
pub(crate) use sprt::Sprt;
pub(crate) use standings::Standings;

use crate::report::Report;
use crate::run::{GameRow, LogRow, Manifest, read_rows};

/// Makes the summary and the report of a folder again from its games.
pub(crate) fn report(folder: &Path, manifest: &Manifest) -> Result<Report> {
    with_standings(folder, manifest, |standings| report_of(standings, manifest))
}

pub(crate) fn rating_list(folder: &Path, manifest: &Manifest) -> Result<RatingList> {
    with_standings(folder, manifest, |standings| {
        RatingList::of(standings, &standings.ratings(manifest.baseline.as_deref()), manifest)
    })
}

fn with_standings<T>(
    folder: &Path,
    manifest: &Manifest,
    read: impl FnOnce(&Standings) -> Result<T>,
) -> Result<T> {
    let schedule = Schedule::of(manifest).with_context(|| folder.display().to_string())?;
    let mut standings = Standings::new(&schedule);
    read_rows(&folder.join(GameRow::FILE), |row| standings.add(&row))?;
    read(&standings)
}
