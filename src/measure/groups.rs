//! Measurements gathered by engine and depth.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::search::{Counters, Unit};
use pentago_core::spec_text::SpecText;
use pentago_core::text::name_key;
use pentago_core::words::counted;

use super::limits::LogSize;
use super::row::{Measurement, SearchResult};
use super::theory;
use crate::report::list;
use crate::report::number::{or_dash, ratio};
use crate::run::{Entrant, LogRow, MAX_ENGINES, read_rows};

const NOISY_SHARE: f64 = 0.1;
/// Every clock is this noisy, in seconds, so the shortest searches get no warning.
const MIN_NOISE: f64 = 1e-5;

/// One position's searches by one engine at one depth.
pub(crate) struct Trial {
    /// The first repeat, or one that was not finished.
    pub row: Measurement,
    /// The number and the time of each repeat.
    times: Vec<(u32, f64)>,
}

impl Trial {
    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.times.iter().map(|&(_, seconds)| seconds)
    }

    pub fn median_seconds(&self) -> f64 {
        let mut times = Vec::from_iter(self.times());
        times.sort_by(f64::total_cmp);
        (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2.0
    }

    /// How far a repeat's time lies from the median, on average.
    fn mean_deviation(&self) -> f64 {
        let median = self.median_seconds();
        self.times().map(|time| (time - median).abs()).sum::<f64>() / self.times.len() as f64
    }

    pub fn nodes(&self) -> Option<f64> {
        Some(self.row.result.as_ref()?.nodes? as f64)
    }

    /// The nodes of Knuth and Moore's best case, at a fixed number of plies.
    pub fn best_case(&self) -> Option<f64> {
        let plies = self.row.depth_limit.filter(|_| self.row.unit == Unit::Ply)?;
        Some(theory::minimal_tree(self.row.stones, plies))
    }

    /// Nodes and the children scored for ordering: what a technique should be judged by.
    pub fn work(&self) -> Option<f64> {
        let counters = self.row.result.as_ref()?.counters.as_ref();
        Some(self.nodes()? + counters.map_or(0, |counters| counters.ordering_evals) as f64)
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

    pub fn is_finished(&self) -> bool {
        self.trials.iter().all(|trial| trial.row.result.is_some())
    }

    pub fn mean(&self, of: impl Fn(&Trial) -> f64) -> f64 {
        self.trials.iter().map(of).sum::<f64>() / self.trials.len() as f64
    }

    /// The mean of a figure over the positions, if every search was finished and gave it.
    fn mean_given(&self, of: impl Fn(&Trial) -> Option<f64>) -> Option<f64> {
        Some(self.trials.iter().map(of).sum::<Option<f64>>()? / self.trials.len() as f64)
    }

    pub fn count(&self, of: impl Fn(&Counters) -> u64) -> Option<f64> {
        self.mean_given(|trial| Some(of(trial.row.result.as_ref()?.counters.as_ref()?) as f64))
    }

    pub fn nodes(&self) -> Option<f64> {
        self.mean_given(Trial::nodes)
    }

    pub fn expanded(&self) -> Option<f64> {
        self.mean_given(|trial| Some(trial.row.result.as_ref()?.expanded? as f64))
    }

    pub fn work(&self) -> Option<f64> {
        self.mean_given(Trial::work)
    }

    pub fn best_case(&self) -> Option<f64> {
        self.mean_given(Trial::best_case)
    }

    pub fn hit_rate(&self) -> Option<f64> {
        let hits = self.count(|counters| counters.table_hits)?;
        ratio(hits, self.count(|counters| counters.table_probes)?)
    }

    pub fn depth(&self) -> Option<f64> {
        self.mean_given(|trial| trial.row.depth.map(f64::from))
    }

    pub fn depth_text(&self) -> String {
        let reached = || or_dash(self.depth(), |depth| format!("{depth:.1}"));
        let depth = self.depth_limit.map_or_else(reached, |depth| depth.to_string());
        if self.unit() == Unit::Step { counted(depth, "step") } else { depth }
    }

    /// As in `4 plies`.
    pub fn depth_with_unit(&self) -> String {
        if self.unit() == Unit::Ply { counted(self.depth_text(), "ply") } else { self.depth_text() }
    }

    pub fn is_program(&self) -> bool {
        ["ugi", "oneshot"].contains(&self.first().algorithm.as_str())
    }

    pub fn is_named(&self, name: &str) -> bool {
        name_key(name) == name_key(&self.engine)
    }

    pub fn spec_in<'a>(&self, entrants: &'a [Entrant]) -> Option<&'a SpecText> {
        let own = entrants.iter().find(|entrant| self.is_named(&entrant.name));
        own.map(|entrant| &entrant.spec_text)
    }

    /// The engine, and the depth if one was asked for.
    pub fn label(&self) -> String {
        match self.depth_limit {
            Some(_) => format!("{} at depth {}", self.engine, self.depth_text()),
            None => self.engine.clone(),
        }
    }

    /// The cells that name its row in a table, followed by `cells`.
    pub fn row(&self, cells: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
        [self.engine.clone(), self.depth_text()].into_iter().chain(cells)
    }

    /// The median time over the repeats, as a mean over the positions.
    pub fn seconds(&self) -> f64 {
        self.mean(Trial::median_seconds)
    }

    /// The same for the least and the greatest time.
    pub fn seconds_range(&self) -> (f64, f64) {
        let least = self.mean(|trial| trial.times().fold(f64::INFINITY, f64::min));
        (least, self.mean(|trial| trial.times().fold(0.0, f64::max)))
    }

    pub fn is_repeated(&self) -> bool {
        self.trials.iter().any(|trial| trial.times.len() > 1)
    }
}

/// Names the groups whose repeats disagree too much for their times to be trusted.
pub(super) fn noise_warning<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<String> {
    let is_noisy = |group: &&Group| {
        group.is_finished()
            && group.mean(Trial::mean_deviation) > MIN_NOISE.max(NOISY_SHARE * group.seconds())
    };
    let noisy = Vec::from_iter(groups.into_iter().filter(is_noisy).map(Group::label));
    (!noisy.is_empty()).then(|| {
        format!(
            "The times of {} are noisy: repeats lie over {:.0}% from their median. Use a quieter machine, or more --repeats.",
            list(&noisy),
            100.0 * NOISY_SHARE
        )
    })
}

/// The groups of the run in a folder: by engine in the order of their first rows, and then by depth.
pub(crate) fn read_groups(folder: &Path, size: &mut LogSize) -> Result<Vec<Group>> {
    let (path, mut groups) = (folder.join(Measurement::FILE), Vec::<Group>::new());
    let (mut engines, mut group_places, mut trial_places) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    read_rows(&path, |row: Measurement| {
        size.add(&row)?;
        let engine_count = engines.len();
        let (engine, name) =
            engines.entry(name_key(&row.engine)).or_insert((engine_count, row.engine.clone()));
        ensure!(*engine < MAX_ENGINES, "a run is limited to {MAX_ENGINES} engines");
        let depth_limit = row.depth_limit;
        let group = *group_places.entry((*engine, depth_limit)).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Group { engine: name.clone(), depth_limit, trials: Vec::new() });
        }
        let (trials, time) = (&mut groups[group].trials, (row.repeat, row.seconds));
        let place =
            *trial_places.entry((group, name_key(&row.position_id))).or_insert(trials.len());
        let Some(trial) = trials.get_mut(place) else {
            trials.push(Trial { row, times: vec![time] });
            return Ok(());
        };
        let is_new = trial.times.iter().all(|&(repeat, _)| repeat != row.repeat);
        ensure!(is_new, "this search is there twice");
        trial.times.push(time);
        if row.result.is_none() {
            trial.row = row;
        }
        Ok(())
    })?;
    ensure!(!groups.is_empty(), "{} has no measurements yet", path.display());
    groups.sort_by_cached_key(|group| (engines[&name_key(&group.engine)].0, group.depth_limit));
    Ok(groups)
}

pub(crate) fn by_engine(groups: &[Group]) -> impl Iterator<Item = &[Group]> {
    groups.chunk_by(|a, b| a.engine == b.engine)
}
