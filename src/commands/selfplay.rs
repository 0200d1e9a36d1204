//! Seeded matches between engines.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use pentago_core::limits::{Interrupted, Stop};

use crate::report::{Report, list};
use crate::run::{
    Destination, FileWatch, GameRow, LogRow, Manifest, MoveRow, Progress, RowLog, RunFolder,
    RunKind, StartFailure, jobs_within_file_limit, note, preflight, read_rows, require_all,
    run_in_order,
};
use crate::tournament::{
    GameNumbering, PlayedGame, Referee, Schedule, Standings, Tournament, jobs_within_memory,
    report_of,
};

/// How to run a tournament. None of this changes a game.
#[derive(Clone, Copy)]
pub(crate) struct RunOptions {
    pub jobs: usize,
    pub skips_broken: bool,
    pub logs_moves: bool,
}

/// A tournament with its folder claimed.
pub(crate) struct TournamentRun {
    tournament: Tournament,
    folder: RunFolder,
    watch: FileWatch,
    options: RunOptions,
}

fn manifest_of(tournament: &Tournament, left_out: &[StartFailure]) -> Result<Manifest> {
    let Tournament { title, schedule, engines, .. } = tournament;
    let mut manifest = Manifest::new(RunKind::Selfplay, title, schedule, engines)?;
    manifest.left_out = left_out.to_vec();
    manifest.baseline = tournament.baseline.clone();
    Ok(manifest)
}

/// Claims the folder for the engines that its run has, and then enters any others.
fn claim(
    tournament: &mut Tournament,
    mut left_out: Vec<StartFailure>,
    destination: &Destination,
) -> Result<RunFolder> {
    // The baseline may be a late entry, so it is looked for among all the engines.
    Manifest::new(RunKind::Selfplay, "", &tournament.schedule, &[])?
        .with_baseline(tournament.baseline.as_deref())?;
    let mut late = Vec::new();
    if let Some(earlier) = destination.earlier_run()?
        && let Ok(schedule) = Schedule::of(&earlier)
    {
        late = tournament.follow(&schedule);
        let is_known = |name: &str| {
            tournament.engines.iter().chain(&late).any(|engine| engine.name() == name)
                || left_out.iter().any(|failure| failure.name == name)
        };
        let still_left_out =
            earlier.left_out.into_iter().filter(|failure| !is_known(&failure.name));
        left_out.extend(Vec::from_iter(still_left_out));
    }
    let manifest = manifest_of(tournament, &left_out)?.without_files_of(&late, &tournament.engines);
    let mut folder = RunFolder::claim(destination, manifest)?;
    if !late.is_empty() {
        let mut standings = Standings::new(&tournament.schedule);
        folder.open_log(|row: GameRow| standings.add(&row))?;
        let names = list(&Vec::from_iter(late.iter().map(|engine| engine.name())));
        tournament.admit(late, standings.games_per_pairing())?;
        folder.amend(manifest_of(tournament, &left_out)?)?;
        note(&format!("{names} added; the games that were played stand"));
    }
    Ok(folder)
}

impl TournamentRun {
    /// Checks that the engines start before anything is written.
    pub fn prepare(
        mut tournament: Tournament,
        destination: &Destination,
        options: RunOptions,
        stop: &Stop,
    ) -> Result<TournamentRun> {
        tournament.engines.iter().try_for_each(|spec| spec.check_can_play())?;
        let jobs = jobs_within_memory(&tournament.engines, options.jobs)?;
        let jobs = jobs_within_file_limit(&tournament.engines, 2, jobs);
        let watch = FileWatch::new(&tournament.engines);
        let left_out = preflight(&tournament.engines, jobs, stop)?;
        if !options.skips_broken {
            require_all(&left_out, ". Add --skip-broken to play the others")?;
        }
        tournament.leave_out(&left_out)?;
        let folder = claim(&mut tournament, left_out, destination)?;
        Ok(TournamentRun { tournament, folder, watch, options: RunOptions { jobs, ..options } })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().to_owned()
    }

    /// Plays the games that the folder lacks, and writes the report.
    pub fn finish(mut self, stop: &Stop) -> Result<Report> {
        let report = self.play_and_report(stop);
        let recorded = self.watch.finish(&self.tournament.engines, &mut self.folder);
        report.and_then(|report| recorded.map(|()| report))
    }

    fn play_and_report(&mut self, stop: &Stop) -> Result<Report> {
        let TournamentRun { tournament, folder, watch, options } = self;
        watch.check(folder)?;
        let mut standings = Standings::new(&tournament.schedule);
        let mut games = folder.open_log(|row: GameRow| standings.add(&row))?;
        let logs_moves = options.logs_moves || folder.has_log::<MoveRow>();
        let mut moves = logs_moves.then(|| open_move_log(folder, &standings)).transpose()?;
        let recorded = tournament.recorded(tournament.games.max(standings.games_per_pairing()));
        folder.record(&recorded, &tournament.engines, tournament.suite.as_ref())?;
        if standings.sprt_decision().is_none() {
            let played = play(tournament, &mut standings, options.jobs, stop, |game| {
                watch.check(folder)?;
                // Moves come first, so that a game which is in its log has all of them.
                if let Some(log) = &mut moves {
                    MoveRow::all_of(&game.row, &game.searches)
                        .try_for_each(|row| log.append(&row))?;
                }
                games.append(&game.row)
            });
            if played.as_ref().is_err_and(|error| !error.is::<Interrupted>()) {
                let path = folder.path().display();
                note(&format!("the finished games are kept; --out {path} continues the run"));
            }
            played?;
        }
        folder.publish(report_of(&standings, folder.manifest())?)
    }
}

/// Drops the moves of a game that a kill kept out of the log of games, as it will be played again.
fn open_move_log(folder: &mut RunFolder, standings: &Standings) -> Result<RowLog<MoveRow>> {
    let (is_played, mut has_strays) =
        (|row: &MoveRow| standings.played().contains(row.game), false);
    let log = folder.open_log(|row: MoveRow| {
        has_strays |= !is_played(&row);
        Ok(())
    })?;
    if !has_strays {
        return Ok(log);
    }
    drop(log);
    let path = folder.path().join(MoveRow::FILE);
    RowLog::write_whole(&path, |write| {
        read_rows(&path, |row: MoveRow| if is_played(&row) { write(&row) } else { Ok(()) })
    })?;
    folder.open_log(|_| Ok(()))
}

/// Plays the games that `standings` lacks, and hands each to `store` in order.
fn play(
    tournament: &Tournament,
    standings: &mut Standings,
    jobs: usize,
    stop: &Stop,
    mut store: impl FnMut(&PlayedGame) -> Result<()> + Send,
) -> Result<()> {
    let Tournament { schedule, engines, games, .. } = tournament;
    let (numbering, starts) = (GameNumbering::new(schedule), tournament.starts());
    if let Some(warning) = tournament.repetition_warning(starts.len()) {
        note(&warning);
    }
    let played = standings.played().clone();
    let to_play = || numbering.numbers(*games).filter(|&number| !played.contains(number));
    let progress = match schedule.sprt {
        Some(_) => Progress::without_estimate(to_play().count() as u64, "games"),
        None => Progress::new(to_play().count() as u64, "games"),
    };
    // Where a job changes its engines between pairings, it plays both games of a pair.
    let mut numbers = to_play().peekable();
    let tasks = std::iter::from_fn(|| {
        let first = numbers.next()?;
        let partner = numbers.next_if(|&next| engines.len() > 2 && next == first + first % 2);
        Some([first].into_iter().chain(partner))
    });
    let mut referees: Vec<Referee> = (0..jobs).map(|_| Referee::new(engines)).collect();
    run_in_order(
        &mut referees,
        tasks,
        stop,
        |referee, numbers, stop| {
            let play = |number| referee.play(numbering.game(number, &starts), stop);
            numbers.map(play).collect::<Result<Vec<_>>>()
        },
        |games| {
            for game in games {
                store(&game)?;
                standings.add(&game.row)?;
                if let Some(remark) = standings.remark_on(&game.row) {
                    progress.suspend(|| note(&remark));
                }
                progress.advance(1);
            }
            Ok(standings
                .sprt_decision()
                .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        },
    )
}
