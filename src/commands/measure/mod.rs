//! Measures searches: nodes, time and accuracy for each engine, depth and position.

mod course;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use pentago_core::engine::{Analysis, Engine, Request};
use pentago_core::game::Position;
use pentago_core::limits::{Limits, Stop};

pub(crate) use course::write_readme;

use crate::measure::{Experiment, LogSize, Measurement, SearchId, report};
use crate::report::Report;
use crate::run::{
    Destination, FileWatch, Manifest, Progress, RowLog, RunFolder, RunKind, SuiteEntry, preflight,
    require_all,
};

/// Enough to fill the caches and wake the processor.
const WARM_UP: Duration = Duration::from_millis(20);

/// An experiment with its folder claimed.
pub(crate) struct ExperimentRun {
    experiment: Experiment,
    folder: RunFolder,
    watch: FileWatch,
}

impl ExperimentRun {
    /// Checks that every engine starts before anything is written.
    pub fn prepare(
        experiment: Experiment,
        destination: &Destination,
        stop: &Stop,
    ) -> Result<ExperimentRun> {
        let watch = FileWatch::new(&experiment.engines);
        require_all(&preflight(&experiment.engines, 1, stop)?, "")?;
        let manifest = Manifest::new(
            RunKind::Measure,
            &experiment.title,
            &experiment.identity()?,
            &experiment.engines,
        )?
        .with_baseline(experiment.baseline.as_deref())?;
        Ok(ExperimentRun { folder: RunFolder::claim(destination, manifest)?, experiment, watch })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().to_owned()
    }

    /// Makes the searches that the folder lacks, one at a time, and writes the report.
    pub fn finish(mut self, stop: &Stop) -> Result<Report> {
        let report = self.measure_and_report(stop);
        let recorded = self.watch.finish(&self.experiment.engines, &mut self.folder);
        report.and_then(|report| recorded.map(|()| report))
    }

    fn measure_and_report(&mut self, stop: &Stop) -> Result<Report> {
        let ExperimentRun { experiment, folder, watch } = self;
        let experiment = &*experiment;
        watch.check(folder)?;
        let (mut done, mut size) = (HashMap::new(), LogSize::default());
        let log = folder.open_log(|row: Measurement| {
            done.insert(row.id(), row.result.is_some());
            size.add(&row)
        })?;
        folder.record(&experiment.recorded(), &experiment.engines, Some(&experiment.suite))?;
        let searches = |(index, spec)| {
            experiment.depths_for(spec).len() * experiment.positions_for(index).len()
        };
        let searches: usize = experiment.engines.iter().enumerate().map(searches).sum();
        let progress =
            Progress::without_estimate(searches as u64 * u64::from(experiment.repeats), "searches");
        let mut bench = Bench { experiment, folder, watch, log, done, progress, stop };
        for (index, spec) in experiment.engines.iter().enumerate() {
            let mut engine = Engine::start(spec, stop)?;
            // A position that runs into the cap at one depth would at every greater one.
            let mut in_reach = Vec::from_iter(
                experiment.positions_for(index).into_iter().map(|entry| (entry, true)),
            );
            for depth in experiment.depths_for(spec) {
                let depth_text =
                    depth.map_or_else(String::new, |depth| format!(" at depth {depth}"));
                bench.progress.describe(&format!("{}{depth_text}", spec.name()));
                bench.measure_suite(
                    &mut engine,
                    spec.limits_with(Limits { depth, ..Limits::default() }),
                    &mut in_reach,
                )?;
            }
        }
        drop(bench);
        folder.publish(report(folder.path(), folder.manifest())?)
    }
}

struct Bench<'a> {
    experiment: &'a Experiment,
    folder: &'a mut RunFolder,
    watch: &'a mut FileWatch,
    log: RowLog<Measurement>,
    /// The searches that the folder already held, and whether each was finished.
    done: HashMap<SearchId, bool>,
    progress: Progress,
    stop: &'a Stop,
}

impl Bench<'_> {
    fn measure_suite(
        &mut self,
        engine: &mut Engine,
        limits: Limits,
        positions: &mut [(&SuiteEntry, bool)],
    ) -> Result<()> {
        let mut is_warm = false;
        for (entry, in_reach) in positions {
            for repeat in 1..=self.experiment.repeats {
                if let Some(&finished) = self.done.get(&SearchId::new(
                    engine.spec().name(),
                    limits.depth,
                    &entry.id,
                    repeat,
                )) {
                    *in_reach &= finished;
                } else if *in_reach || repeat == 1 {
                    // Stopping another program would end it, so it gets no warm-up.
                    if *in_reach
                        && !std::mem::replace(&mut is_warm, true)
                        && !engine.spec().is_program()
                    {
                        self.search(engine, &entry.position, limits, Some(WARM_UP))?;
                    }
                    // An engine's own time limit takes the place of the cap.
                    let cap = limits.time.is_none().then_some(self.experiment.time_cap);
                    let attempt = in_reach
                        .then(|| self.search(engine, &entry.position, limits, cap))
                        .transpose()?;
                    let (time, found) = attempt.unwrap_or_default();
                    let row = Measurement::new(engine, entry, limits.depth, repeat, time, found);
                    self.watch.check(self.folder)?;
                    self.log.append(&row)?;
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
