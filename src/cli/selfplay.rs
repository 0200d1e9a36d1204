use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pentago_core::limits::Stop;
use pentago_core::threads::all_cores;

use super::batch::{Common, conclude};
use super::values;
use crate::commands::selfplay;
use crate::run::Grid;
use crate::tournament::{self, Format, Sprt, Tournament};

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
pub(super) struct Selfplay {
    #[command(flatten)]
    common: Common,
    /// Games for each pairing, an even number; a larger one extends a run [default: 100; 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads())]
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

impl Selfplay {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let destination = self.common.destination(self.openings.as_ref());
        let Selfplay {
            common: Common { experiment, engines, grid, seed, baseline, shard, .. },
            games,
            jobs,
            gauntlet,
            opening_plies,
            openings,
            sprt,
            skip_broken,
            log_moves,
        } = self;
        let schedule = gauntlet.then_some(Format::Gauntlet);
        let flags = tournament::TournamentFile {
            engines,
            grid: Grid(grid),
            schedule,
            games,
            seed,
            openings,
            opening_plies,
            sprt,
            baseline,
            ..Default::default()
        };
        let tournament = Tournament::new(experiment.as_deref(), flags, shard)?;
        let jobs = jobs.unwrap_or_else(all_cores);
        let options =
            selfplay::RunOptions { jobs, skips_broken: skip_broken, logs_moves: log_moves };
        let run = selfplay::TournamentRun::prepare(tournament, &destination, options, stop)?;
        let folder = run.path();
        conclude(run.finish(stop), &folder)
    }
}
