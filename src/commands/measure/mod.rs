//! Measures searches: nodes, time and accuracy for each engine, depth and position.

mod course;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use pentago_core::engine::{Analysis, Engine, Request};
use pentago_core::game::Position;
use pentago_core::limits::{Limits, Stop, parse_time};

use super::batch::{RunFlags, run_in_folder};
use super::flags::{self, Numbers};
use crate::files::check_writable;
use crate::measure::{
    Experiment, ExperimentFile, LogSize, MAX_NEW_SEARCHES, MAX_STORED_SEARCHES, Measurement,
    SearchId, report,
};
use crate::run::{
    FileWatch, Grid, Manifest, Progress, RowLog, RunFolder, RunKind, SuiteEntry, preflight,
    require_all,
};

/// Enough to fill the caches and wake the processor.
const WARM_UP: Duration = Duration::from_millis(20);

/// Measure nodes, time and accuracy over a range of depths
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago measure
  pentago measure --engine pvs --engine pvs:killers=off --depths 4 --positions middle-40
  pentago measure course --readme Readme.txt

Shipped experiments: course, ladder, techniques, exact, inexact, undo, null-windows,
history, threads, table-sizes, accuracy, middle-game.
Shipped suites: opening, middle and late (5 positions each), opening-40, middle-40, hard, sharp.")]
pub(crate) struct MeasureArgs {
    #[command(flatten)]
    run: RunFlags,
    /// The depths, as 3, 1-4 or 2,4,6 [default: an engine's own limit, or else 1-4]
    #[arg(long, value_name = "RANGE", value_parser = flags::depths)]
    depths: Option<Numbers>,
    /// The position to search [default: the empty board]
    #[arg(long, value_name = "P", conflicts_with = "positions", allow_hyphen_values = true, value_parser = flags::position)]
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

pub(crate) fn run(args: MeasureArgs, stop: &Stop) -> Result<()> {
    let destination = args.run.destination(args.positions.as_ref());
    if let Some(readme) = &args.readme
        && !readme.parent().is_some_and(|parent| destination.creates(parent))
    {
        check_writable(readme)?;
    }
    let flags = ExperimentFile {
        engines: args.run.engines,
        grid: Grid(args.run.grid),
        depths: args.depths.map(|depths| depths.0),
        position: args.position,
        positions: args.positions,
        repeats: args.repeats,
        time_cap: args.time_cap,
        seed: args.run.seed,
        baseline: args.run.baseline,
        ..Default::default()
    };
    let experiment = &Experiment::new(args.run.experiment.as_deref(), flags, args.run.shard)?;
    let is_continued = destination.earlier_run()?.is_some();
    experiment.check_size(if is_continued { MAX_STORED_SEARCHES } else { MAX_NEW_SEARCHES })?;

    // Nothing is written until every engine has been seen to start.
    let Experiment { title, engines, baseline, .. } = experiment;
    let watch = FileWatch::new(engines);
    require_all(&preflight(engines, 1, stop)?, "")?;
    let manifest = Manifest::new(RunKind::Measure, title, &experiment.identity()?, engines)?;
    let folder = RunFolder::claim(&destination, manifest.with_baseline(baseline.as_deref())?)?;
    let path = folder.path().to_owned();
    run_in_folder(folder, watch, engines, |folder, watch| {
        measure(experiment, folder, watch, stop)?;
        report(folder.path(), folder.manifest())
    })?;
    args.readme.map_or(Ok(()), |readme| course::write_readme(&path, &readme))
}

/// Makes the searches that the folder lacks, one at a time.
fn measure(
    experiment: &Experiment,
    folder: &mut RunFolder,
    watch: &mut FileWatch,
    stop: &Stop,
) -> Result<()> {
    let (mut done, mut size) = (HashMap::new(), LogSize::default());
    let log = folder.open_log(|row: Measurement| {
        done.insert(row.id(), row.result.is_some());
        size.add(&row)
    })?;
    folder.record(&experiment.recorded(), &experiment.engines, Some(&experiment.suite))?;
    let searches = experiment.searches(|engine| experiment.positions_for(engine).len());
    let progress = Progress::without_estimate(searches, "searches");
    let mut runner = Runner { experiment, folder, watch, log, done, progress, stop };
    for (index, spec) in experiment.engines.iter().enumerate() {
        let mut engine = Engine::start(spec, stop)?;
        // A position that runs into the cap at one depth would at every greater one.
        let positions = experiment.positions_for(index);
        let mut in_reach = Vec::from_iter(positions.into_iter().map(|entry| (entry, true)));
        for depth in experiment.depths_for(spec) {
            let at_depth = depth.map(|depth| format!(" at depth {depth}")).unwrap_or_default();
            runner.progress.describe(&format!("{}{at_depth}", spec.name()));
            let limits = spec.limits_with(Limits { depth, ..Limits::default() });
            runner.measure_suite(&mut engine, limits, &mut in_reach)?;
        }
    }
    Ok(())
}

struct Runner<'a> {
    experiment: &'a Experiment,
    folder: &'a mut RunFolder,
    watch: &'a mut FileWatch,
    log: RowLog<Measurement>,
    /// The searches that the folder already held, and whether each was finished.
    done: HashMap<SearchId, bool>,
    progress: Progress,
    stop: &'a Stop,
}

impl Runner<'_> {
    fn measure_suite(
        &mut self,
        engine: &mut Engine,
        limits: Limits,
        positions: &mut [(&SuiteEntry, bool)],
    ) -> Result<()> {
        // Stopping another program would end it, so it gets no warm-up.
        let mut needs_warm_up = !engine.spec().is_program();
        // An engine's own time limit takes the place of the cap.
        let cap = limits.time.is_none().then_some(self.experiment.time_cap);
        for (entry, in_reach) in positions {
            for repeat in 1..=self.experiment.repeats {
                let id = SearchId::new(engine.spec().name(), limits.depth, &entry.id, repeat);
                if let Some(&finished) = self.done.get(&id) {
                    *in_reach &= finished;
                } else if *in_reach || repeat == 1 {
                    if *in_reach && std::mem::take(&mut needs_warm_up) {
                        self.search(engine, &entry.position, limits, Some(WARM_UP))?;
                    }
                    let (time, found) = match in_reach {
                        true => self.search(engine, &entry.position, limits, cap)?,
                        false => (Duration::ZERO, None),
                    };
                    let row = Measurement::new(engine, entry, limits.depth, repeat, time, found);
                    self.watch.check(self.folder)?;
                    self.log.append(std::slice::from_ref(&row))?;
                    *in_reach = row.result.is_some();
                }
                self.progress.advance(1);
            }
        }
        Ok(())
    }

    /// One search on empty tables, whose clearing is not timed: its time, and its result if it finished.
    fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        limits: Limits,
        cap: Option<Duration>,
    ) -> Result<(Duration, Option<Analysis>)> {
        engine.new_game(self.experiment.seed);
        let stop = cap.map_or_else(|| self.stop.clone(), |cap| self.stop.after(cap));
        let found = engine.run(Request { position, limits, stop: &stop, excluded: &[] });
        self.stop.check()?;
        if stop.is_requested() {
            return Ok((cap.unwrap_or_default(), None));
        }
        let found = found.with_context(|| engine.spec().name().to_owned())?;
        Ok((found.time, found.reached_depth.then_some(found)))
    }
}
