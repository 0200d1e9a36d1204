//! Seeded matches between engines.

mod experiment;
mod merge;
mod openings;
mod ratings;
mod referee;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) use experiment::{Experiment, Format, Tournament};
pub(crate) use merge::merge;
pub use referee::{MatchResult, play_match};
pub(crate) use schedule::Shard;
pub(crate) use sprt::Sprt;

use crate::engine::Engine;
use crate::report::Report;
use crate::run::{
    Destination, GameRow, LogRow, Manifest, Progress, RowLog, RunFolder, RunKind, note, read_rows,
    run_in_order,
};
use crate::support::limits::Stop;
use referee::Referee;
use schedule::Schedule;
use standings::Standings;

/// A tournament with its folder claimed.
pub(crate) struct Run {
    tournament: Tournament,
    folder: RunFolder,
}

impl Run {
    /// Checks that every engine starts before anything is written.
    pub fn prepare(tournament: Tournament, destination: &Destination, stop: &Stop) -> Result<Run> {
        for spec in &tournament.engines {
            spec.check_can_play()?;
            Engine::start(spec, stop)?;
        }
        let manifest = Manifest::new(RunKind::Selfplay, &tournament.title, &tournament.schedule)?;
        Ok(Run { folder: RunFolder::claim(destination, manifest)?, tournament })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().to_owned()
    }

    /// Plays the games that the folder lacks, and writes the report.
    pub fn finish(self, jobs: usize, stop: &Stop) -> Result<Report> {
        let Run { tournament, folder } = self;
        let Tournament { schedule, engines, games, .. } = &tournament;
        let mut standings = Standings::new(schedule);
        let mut log = RowLog::open(folder.path(), |row: GameRow| standings.add(&row))?;
        folder.record(
            &tournament.recorded((*games).max(standings.games_per_pairing())),
            engines,
            tournament.suite.as_ref(),
        )?;
        let starts = tournament.starts();
        if let Some(warning) = tournament.repetition_warning(starts.len()) {
            note(&warning);
        }

        let played = standings.played().clone();
        let to_play = || schedule.numbers(*games).filter(|&number| !played.contains(number));
        let progress = Progress::new(to_play().count() as u64, "games");
        let mut referees: Vec<Referee> = (0..jobs).map(|_| Referee::new(engines)).collect();
        let play = |referee: &mut Referee, number, stop: &Stop| {
            referee.play(schedule.fixture(number, &starts), stop)
        };
        if standings.sprt_decision().is_none() {
            run_in_order(&mut referees, to_play(), stop, play, |row| {
                log.append(&row)?;
                standings.add(&row)?;
                if !row.forfeit_reason.is_empty() {
                    let loser = &row.names[row.game.position().side_to_move().index()];
                    progress.suspend(|| {
                        note(&format!(
                            "game {}: {loser} forfeits: {}",
                            row.number, row.forfeit_reason
                        ))
                    });
                }
                progress.advance(1);
                Ok(if standings.sprt_decision().is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
        }
        drop((progress, referees));
        summary::write(&standings, &folder.manifest, folder.path())
    }
}

/// Makes the summary and the report of a folder again from its games.
pub(crate) fn report(folder: &Path, manifest: &Manifest) -> Result<Report> {
    let schedule = Schedule::of(manifest).with_context(|| folder.display().to_string())?;
    let mut standings = Standings::new(&schedule);
    read_rows(&folder.join(GameRow::FILE), |row| standings.add(&row))?;
    summary::write(&standings, manifest, folder)
}
