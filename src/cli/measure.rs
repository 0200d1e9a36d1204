use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use pentago_core::game::Position;
use pentago_core::limits::{Stop, parse_time};

use super::batch::{Common, conclude};
use super::values::{self, Numbers};
use crate::commands::measure;
use crate::files::check_writable;
use crate::measure::{Experiment, ExperimentFile};
use crate::run::Grid;

/// Measure nodes, time and accuracy over a range of depths
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago measure
  pentago measure --engine alphabeta --engine alphabeta:order=heuristic --depths 1-4 --positions middle
  pentago measure course --readme Readme.txt

Shipped experiments: course, ladder, techniques, exact, inexact, null-windows, history,
threads, table-sizes, accuracy, middle-game.
Shipped suites: opening, middle and late (5 positions each), opening-40, middle-40, hard, sharp.")]
pub(super) struct Measure {
    #[command(flatten)]
    common: Common,
    /// The depths, as 3, 1-4 or 2,4,6 [default: an engine's own limit, or else 1-4]
    #[arg(long, value_name = "RANGE", value_parser = values::depths)]
    depths: Option<Numbers>,
    /// The position to search [default: the empty board]
    #[arg(long, value_name = "P", conflicts_with = "positions", allow_hyphen_values = true, value_parser = values::position)]
    position: Option<Position>,
    /// A suite of positions; with exact values in it, accuracy is measured too
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// How often to time each search [default: 1]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Stop any search after this long and mark it unfinished [default: 30s; 2s if neither engines nor depths are given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time_cap: Option<Duration>,
    /// Also write the course's node-count report to this file
    #[arg(long, value_name = "FILE")]
    readme: Option<PathBuf>,
}

impl Measure {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let destination = self.common.destination(self.positions.as_ref());
        let Measure {
            common: Common { experiment, engines, grid, seed, baseline, shard, .. },
            depths,
            position,
            positions,
            repeats,
            time_cap,
            readme,
        } = self;
        if let Some(readme) = &readme
            && !readme.parent().is_some_and(|parent| destination.creates(parent))
        {
            check_writable(readme)?;
        }
        let depths = depths.map(|depths| depths.0);
        let flags = ExperimentFile {
            engines,
            grid: Grid(grid),
            depths,
            position,
            positions,
            repeats,
            time_cap,
            seed,
            baseline,
            ..Default::default()
        };
        let experiment = Experiment::new(experiment.as_deref(), flags, shard)?;
        let run = measure::ExperimentRun::prepare(experiment, &destination, stop)?;
        let folder = run.path();
        conclude(run.finish(stop), &folder)?;
        readme.map_or(Ok(()), |path| measure::write_readme(&folder, &path))
    }
}
