//! Measurements gathered by engine and depth.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::row::{Measurement, SearchResult};
use crate::lab::report::number::{or_dash, ratio};
use crate::lab::run::read_rows;
use crate::search::{Counters, Unit};
use crate::support::input::name_key;

/// One position's searches by one engine at one depth.
pub(crate) struct Trial {
    /// The first repeat, or one that was not finished.
    pub row: Measurement,
    /// The number and the time of each repeat.
    times: Vec<(u32, f64)>,
}

impl Trial {
    /// The least, the median and the greatest time.
    fn seconds(&self) -> [f64; 3] {
        let mut times: Vec<f64> = self.times.iter().map(|&(_, seconds)| seconds).collect();
        times.sort_by(f64::total_cmp);
        let last = times.len() - 1;
        [times[0], (times[last / 2] + times[last.div_ceil(2)]) / 2.0, times[last]]
    }
}

/// One engine at one depth, over the suite. There is at least one trial.
pub(crate) struct Group {
    pub engine: String,
    pub depth_limit: Option<u8>,
    pub trials: Vec<Trial>,
}

impl Group {
    pub fn first(&self) -> &Measurement {
        &self.trials[0].row
    }

    pub fn unit(&self) -> Unit {
        self.first().unit
    }

    pub fn results(&self) -> impl Iterator<Item = (&Measurement, &SearchResult)> {
        self.trials.iter().filter_map(|trial| Some((&trial.row, trial.row.result.as_ref()?)))
    }

    pub fn unfinished(&self) -> usize {
        self.trials.len() - self.results().count()
    }

    pub fn mean(&self, of: impl Fn(&Measurement) -> f64) -> f64 {
        self.trials.iter().map(|trial| of(&trial.row)).sum::<f64>() / self.trials.len() as f64
    }

    /// The mean of a figure over the positions, if every search was finished and gave it.
    fn mean_result(&self, of: impl Fn(&SearchResult) -> Option<u64>) -> Option<f64> {
        let figures = self.trials.iter().map(|trial| Some(of(trial.row.result.as_ref()?)? as f64));
        Some(figures.sum::<Option<f64>>()? / self.trials.len() as f64)
    }

    pub fn count(&self, of: impl Fn(&Counters) -> u64) -> Option<f64> {
        self.mean_result(|result| result.counters.as_ref().map(&of))
    }

    pub fn nodes(&self) -> Option<f64> {
        self.mean_result(|result| result.nodes)
    }

    pub fn hit_rate(&self) -> Option<f64> {
        ratio(
            self.count(|counters| counters.table_hits)?,
            self.count(|counters| counters.table_probes)?,
        )
    }

    pub fn depth(&self) -> Option<f64> {
        let depths = self.trials.iter().map(|trial| trial.row.depth.map(f64::from));
        Some(depths.sum::<Option<f64>>()? / self.trials.len() as f64)
    }

    pub fn depth_text(&self) -> String {
        let reached = || or_dash(self.depth().map(|depth| format!("{depth:.1}")));
        let depth = self.depth_limit.map_or_else(reached, |depth| depth.to_string());
        if self.unit() == Unit::Step { format!("{depth} steps") } else { depth }
    }

    /// The least, the median and the greatest time over the repeats, each as a mean over the positions.
    pub fn seconds(&self) -> [f64; 3] {
        let add = |sums: [f64; 3], times: [f64; 3]| {
            std::array::from_fn(|index| sums[index] + times[index])
        };
        self.trials
            .iter()
            .map(Trial::seconds)
            .fold([0.0; 3], add)
            .map(|sum| sum / self.trials.len() as f64)
    }

    pub fn is_repeated(&self) -> bool {
        self.trials.iter().any(|trial| trial.times.len() > 1)
    }
}

/// The groups of a log: by engine in the order of their first rows, and then by depth.
pub(crate) fn read(path: &Path) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    let (mut engines, mut group_places, mut trial_places) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    read_rows(path, |row: Measurement| {
        let engine_count = engines.len();
        let (engine, name) =
            engines.entry(name_key(&row.engine)).or_insert((engine_count, row.engine.clone()));
        let group = *group_places.entry((*engine, row.depth_limit)).or_insert_with(|| {
            groups.push(Group {
                engine: name.clone(),
                depth_limit: row.depth_limit,
                trials: Vec::new(),
            });
            groups.len() - 1
        });
        let (trials, time) = (&mut groups[group].trials, (row.repeat, row.seconds));
        let place =
            *trial_places.entry((group, name_key(&row.position_id))).or_insert(trials.len());
        let Some(trial) = trials.get_mut(place) else {
            trials.push(Trial { row, times: vec![time] });
            return Ok(());
        };
        ensure!(
            trial.times.iter().all(|&(repeat, _)| repeat != row.repeat),
            "this search is there twice"
        );
        trial.times.push(time);
        if row.result.is_none() {
            trial.row = row;
        }
        Ok(())
    })?;
    groups.sort_by_cached_key(|group| (engines[&name_key(&group.engine)].0, group.depth_limit));
    Ok(groups)
}

pub(crate) fn by_engine(groups: &[Group]) -> impl Iterator<Item = &[Group]> {
    groups.chunk_by(|a, b| a.engine == b.engine)
}
