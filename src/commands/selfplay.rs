//! Seeded matches between engines.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use crate::engine::Engine;
use crate::lab::report::Report;
use crate::lab::run::{
    Destination, GameRow, Manifest, Progress, RunFolder, RunKind, note, run_in_order,
};
use crate::lab::tournament::{Referee, Standings, Tournament, summary};
use crate::support::limits::Stop;

/// A tournament with its folder claimed.
pub(crate) struct TournamentRun {
    tournament: Tournament,
    folder: RunFolder,
}

impl TournamentRun {
    /// Checks that every engine starts before anything is written.
    pub fn prepare(
        tournament: Tournament,
        destination: &Destination,
        stop: &Stop,
    ) -> Result<TournamentRun> {
        for spec in &tournament.engines {
            spec.check_can_play()?;
            Engine::start(spec, stop)?;
        }
        let manifest = Manifest::new(
            RunKind::Selfplay,
            &tournament.title,
            &tournament.schedule,
            &tournament.engines,
        )?;
        Ok(TournamentRun { folder: RunFolder::claim(destination, manifest)?, tournament })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().to_owned()
    }

    /// Plays the games that the folder lacks, and writes the report.
    pub fn finish(self, jobs: usize, stop: &Stop) -> Result<Report> {
        let TournamentRun { tournament, mut folder } = self;
        let Tournament { schedule, engines, games, .. } = &tournament;
        let mut standings = Standings::new(schedule);
        let mut log = folder.open_log(|row: GameRow| standings.add(&row))?;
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
        folder.publish(summary::report(&standings, folder.manifest())?)
    }
}
