//! Seeded matches between engines.

use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pentago_coach::play::referee::{PlayedGame, Referee};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::threads::all_cores;

use super::batch::{RunFlags, run_in_folder};
use super::flags;
use crate::report::list;
use crate::run::{
    Destination, FileWatch, GameRow, Grid, LogRow, Manifest, MoveRow, Progress, RowLog, RunFolder,
    RunKind, StartFailure, jobs_within_file_limit, jobs_within_memory, note, preflight, read_rows,
    require_all, run_in_order,
};
use crate::tournament::{
    self, Format, GameNumbering, Schedule, Sprt, Standings, Tournament, TournamentFile,
};

/// Play engines against each other and say which is stronger
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago selfplay --engine pvs:depth=3,heuristic=mine.toml --engine pvs:depth=3 --games 1000
  pentago selfplay --engine pvs --grid heuristic=lines,cells,runs --grid depth=1,2,3
  pentago selfplay --engine pvs:depth=4 --engine pvs:depth=3 --sprt 0,20
  pentago selfplay --engine \"ugi:cmd=python3 player.py,time=100ms\" --engine random
  pentago selfplay --engine \"ugi:cmd=python3 class/{name}.py,time=100ms\" --games 10 --out marks

Shipped experiments: levels, ten-levels, heuristics-depth, heuristics-time, strength, plies, mcts.")]
pub(crate) struct SelfplayArgs {
    #[command(flatten)]
    run: RunFlags,
    /// Games for each pairing, an even number; a larger one extends a run [default: 100; 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Games to play at once [default: all cores, or 1 if an engine calls Python]
    #[arg(long, value_name = "N", value_parser = flags::threads())]
    jobs: Option<usize>,
    /// The first engine plays each of the others, and they do not play each other
    #[arg(long)]
    gauntlet: bool,
    /// The length of the random openings [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    opening_plies: Option<u8>,
    /// Take the openings from a suite of positions, such as the shipped one called balanced
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Stop once the first engine's lead is known to be nearer ELO1 or ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Go on without the programs that cannot start; they can enter later
    #[arg(long)]
    skip_broken: bool,
    /// Also write each move's value, depth, nodes and time to moves.csv
    #[arg(long)]
    log_moves: bool,
}

pub(crate) fn run(args: SelfplayArgs, stop: &Stop) -> Result<()> {
    let destination = args.run.destination(args.openings.as_ref());
    let flags = TournamentFile {
        engines: args.run.engines,
        grid: Grid(args.run.grid),
        schedule: args.gauntlet.then_some(Format::Gauntlet),
        games: args.games,
        seed: args.run.seed,
        openings: args.openings,
        opening_plies: args.opening_plies,
        sprt: args.sprt,
        baseline: args.run.baseline,
        ..Default::default()
    };
    let mut tournament = Tournament::new(args.run.experiment.as_deref(), flags, args.run.shard)?;

    // Nothing is written until the engines have been seen to start.
    tournament.engines.iter().try_for_each(|spec| spec.check_can_play())?;
    // Python runs one call at a time, so more jobs would only wait for each other.
    let cores =
        if tournament.engines.iter().any(|spec| spec.calls_python()) { 1 } else { all_cores() };
    let jobs = jobs_within_memory(&tournament.engines, args.jobs.unwrap_or(cores))?;
    let jobs = jobs_within_file_limit(&tournament.engines, 2, jobs);
    let watch = FileWatch::new(&tournament.engines);
    let left_out = preflight(&tournament.engines, jobs, stop)?;
    if !args.skip_broken {
        require_all(&left_out, ". Add --skip-broken to play the others")?;
    }
    tournament.leave_out(&left_out)?;
    let folder = claim(&mut tournament, left_out, &destination)?;

    run_in_folder(folder, watch, &tournament.engines, |folder, watch| {
        let mut standings = Standings::new(&tournament.schedule);
        let mut games = folder.open_log(|row: GameRow| standings.add(&row))?;
        let logs_moves = args.log_moves || folder.has_log::<MoveRow>();
        let mut moves = logs_moves.then(|| open_move_log(folder, &standings)).transpose()?;
        let recorded = tournament.recorded(tournament.games.max(standings.games_per_pairing()));
        folder.record(&recorded, &tournament.engines, tournament.suite.as_ref())?;
        let played = play(&tournament, &mut standings, jobs, logs_moves, stop, |game| {
            watch.check(folder)?;
            // Moves come first, so that a game which is in its log has all of them.
            if let Some(log) = &mut moves {
                log.append(&Vec::from_iter(MoveRow::all_of(&game.row, &game.searches)))?;
            }
            games.append(std::slice::from_ref(&game.row))
        });
        if played.as_ref().is_err_and(|error| !error.is::<Interrupted>()) {
            let path = folder.path().display();
            note(&format!("the finished games are kept; --out {path} continues the run"));
        }
        played.and_then(|()| tournament::report(&standings, folder.manifest(), folder.path()))
    })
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
        late = tournament.take_late_entries(&schedule);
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
        tournament.add_late_entries(late, standings.games_per_pairing())?;
        folder.amend(manifest_of(tournament, &left_out)?)?;
        note(&format!("{names} added; the games that were played stand"));
    }
    Ok(folder)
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
    logs_moves: bool,
    stop: &Stop,
    mut store: impl FnMut(&PlayedGame) -> Result<()> + Send,
) -> Result<()> {
    if standings.sprt_decision().is_some() {
        return Ok(());
    }
    let Tournament { schedule, engines, games, .. } = tournament;
    let (numbering, starts) = (GameNumbering::new(schedule), tournament.starts());
    if let Some(warning) = tournament.repetition_warning(starts.len()) {
        note(&warning);
    }
    let played = standings.played().clone();
    let progress = match schedule.sprt {
        Some(_) => Progress::without_estimate(standings.unplayed(*games), "games"),
        None => Progress::new(standings.unplayed(*games), "games"),
    };
    // Where a job changes its engines between pairings, it plays both games of a pair.
    let mut numbers =
        numbering.numbers(*games).filter(|&number| !played.contains(number)).peekable();
    let tasks = std::iter::from_fn(|| {
        let first = numbers.next()?;
        let partner = numbers.next_if(|&next| engines.len() > 2 && next == first + first % 2);
        Some([first].into_iter().chain(partner).collect())
    });
    let mut referees: Vec<Referee> = (0..jobs).map(|_| Referee::new(engines, logs_moves)).collect();
    let play_task = |referee: &mut Referee, numbers: Vec<u64>, stop: &Stop| {
        let play = |number| referee.play(numbering.game(number, &starts), stop);
        numbers.into_iter().map(play).collect::<Result<Vec<_>>>()
    };
    run_in_order(&mut referees, tasks, stop, play_task, |games| {
        for game in games {
            store(&game)?;
            standings.add(&game.row)?;
            if let Some(notice) = standings.forfeit_notice(&game.row) {
                progress.suspend(|| note(&notice));
            }
            progress.advance(1);
        }
        Ok(if standings.sprt_decision().is_some() { Break(()) } else { Continue(()) })
    })
}
