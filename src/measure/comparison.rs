//! What changed between two runs, and whether it is more than noise.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::groups::{Group, Trial, by_engine, noise_warning};
use super::paired::{Paired, Ratio};
use super::read_groups;
use super::row::SearchResult;
use crate::report::{Report, Section, Table, list, number};
use crate::run::{Entrant, Manifest, RunFolder, Suite, THREADS};

/// Pairing cannot take out a machine that was busier in one run, so a smaller change is not trusted.
const DRIFT: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
enum Metric {
    Nodes,
    Seconds,
}

/// One figure of an engine at one depth, with B over A.
struct Change<'a> {
    group: &'a Group,
    metric: Metric,
    positions: usize,
    /// The means of A and B over those positions.
    means: [f64; 2],
    ratio: Ratio,
    verdict: &'static str,
}

impl<'a> Change<'a> {
    fn of(
        group: &'a Group,
        paired: &Paired,
        metric: Metric,
        is_repeatable: bool,
    ) -> Option<Change<'a>> {
        let (mut ratio, cost): (_, fn(&Trial) -> Option<f64>) = match metric {
            Metric::Nodes => (paired.ratio(Trial::nodes)?, Trial::nodes),
            Metric::Seconds => (paired.time_ratio()?, |trial| Some(trial.median_seconds())),
        };
        // The count of a lone position has no error, as long as a search always gives it.
        if metric == Metric::Nodes && is_repeatable {
            ratio.interval.get_or_insert((ratio.estimate, ratio.estimate));
        }
        let is_drift = metric == Metric::Seconds && (1.0 / DRIFT..DRIFT).contains(&ratio.estimate);
        let verdict = match ratio.is_above_one() {
            _ if paired.0.iter().all(|[b, a]| cost(a) == cost(b)) => "same",
            _ if ratio.interval.is_none() => "no interval",
            Some(true) if !is_drift => "more",
            Some(false) if !is_drift => "less",
            _ => "within noise",
        };
        let positions = paired.0.len();
        let mean = |side: usize| {
            paired.0.iter().filter_map(|pair| cost(pair[side])).sum::<f64>() / positions as f64
        };
        Some(Change { group, metric, positions, means: [mean(1), mean(0)], ratio, verdict })
    }

    fn to_json(&self) -> Value {
        let (low, high) = self.ratio.interval.unzip();
        let metric = ["nodes_visited", "seconds"][self.metric as usize];
        json!({
            "engine": self.group.engine, "depth": self.group.depth_limit, "metric": metric,
            "ratio": self.ratio.estimate, "low": low, "high": high,
            "a": self.means[0], "b": self.means[1], "positions": self.positions, "verdict": self.verdict,
        })
    }

    fn cells(&self) -> [String; 7] {
        let [a, b] = self.means.map([number::count, number::time][self.metric as usize]);
        let metric = ["nodes", "time"][self.metric as usize].to_owned();
        let Change { group, ratio, verdict, .. } = self;
        [
            group.engine.clone(),
            group.depth_text(),
            metric,
            a,
            b,
            ratio.to_string(),
            verdict.to_string(),
        ]
    }
}

/// The positions for which B has another value, and those for which it has another move.
fn other_answers(paired: &Paired) -> [usize; 2] {
    let results =
        || paired.0.iter().filter_map(|[b, a]| b.row.result.as_ref().zip(a.row.result.as_ref()));
    let count =
        |differs: fn(&(&SearchResult, &SearchResult)) -> bool| results().filter(differs).count();
    [count(|(b, a)| a.value != b.value), count(|(b, a)| a.best_move != b.best_move)]
}

/// A run's groups, with each position known by its board, as ids mean nothing to another run.
fn read_run(folder: &Path) -> Result<(Manifest, Vec<Group>)> {
    let manifest = Manifest::read(folder)?;
    let (mut groups, suite) =
        (read_groups(folder)?, Suite::read(&folder.join(RunFolder::POSITIONS), None)?);
    let boards = HashMap::<_, _>::from_iter(
        suite.0.iter().map(|entry| (name_key(&entry.id), entry.position)),
    );
    for Trial { row, .. } in groups.iter_mut().flat_map(|group| &mut group.trials) {
        if let Some(position) = boards.get(&name_key(&row.position_id)) {
            row.position_id = position.to_string();
        }
    }
    Ok((manifest, groups))
}

pub(crate) struct RunComparison {
    manifests: [Manifest; 2],
    runs: [Vec<Group>; 2],
}

impl RunComparison {
    pub fn of(a: &Path, b: &Path) -> Result<RunComparison> {
        let ((first, before), (second, after)) = (read_run(a)?, read_run(b)?);
        let comparison = RunComparison { manifests: [first, second], runs: [before, after] };
        ensure!(
            comparison.pairs().next().is_some(),
            "{} and {} have no finished search in common: compare needs the same engine name, depth and position in both",
            a.display(),
            b.display()
        );
        Ok(comparison)
    }

    /// Engines are matched by name, but two runs of one engine each whatever those are called.
    fn are_alike(&self, one: &Group, other: &Group) -> bool {
        (one.depth_limit, one.unit()) == (other.depth_limit, other.unit())
            && (name_key(&one.engine) == name_key(&other.engine)
                || self.runs.iter().all(|groups| by_engine(groups).count() == 1))
    }

    /// Each group of B, with its searches beside those of A.
    fn pairs(&self) -> impl Iterator<Item = (&Group, Paired<'_>)> {
        self.runs[1].iter().filter_map(|after| {
            let before = self.runs[0].iter().find(|before| self.are_alike(before, after))?;
            Some((after, Paired::of(after, before))).filter(|(_, paired)| !paired.0.is_empty())
        })
    }

    fn changes(&self) -> Vec<Change<'_>> {
        let varies = |entrant: Entrant| {
            [THREADS, "time"].iter().any(|key| entrant.spec_text.get(key).is_some())
        };
        let is_steady = !self.manifests.iter().flat_map(Manifest::entrants).any(varies);
        let both = |(group, paired): (_, Paired)| {
            let is_repeatable = is_steady && matches!(group, &Group { depth_limit: Some(_), .. });
            [Metric::Nodes, Metric::Seconds]
                .map(|metric| Change::of(group, &paired, metric, is_repeatable))
        };
        self.pairs().flat_map(both).flatten().collect()
    }

    fn verdict(&self) -> String {
        let changes = self.changes();
        let clause = |metric: Metric, [less, more, same]: [&str; 3]| {
            let verdicts = Vec::from_iter(
                changes
                    .iter()
                    .filter(|change| change.metric == metric)
                    .map(|change| change.verdict),
            );
            let count = |verdict: &str| verdicts.iter().filter(|&&other| other == verdict).count();
            let shown = [(less, count("less")), (more, count("more"))]
                .into_iter()
                .filter(|part| part.1 > 0);
            let parts = Vec::from_iter(shown.map(|(words, count)| {
                format!("{words} in {count} of {}", counted(verdicts.len(), "row"))
            }));
            match &parts[..] {
                [] if !verdicts.is_empty() && count("same") == verdicts.len() => {
                    format!("the same {same}")
                }
                [] => format!("no proven change in {same}"),
                parts => parts.join(" and "),
            }
        };
        let nodes = clause(Metric::Nodes, ["fewer nodes", "more nodes", "nodes"]);
        format!(
            "Against A, B shows {nodes}, and {}.",
            clause(Metric::Seconds, ["less time", "more time", "time"])
        )
    }

    fn caveats(&self) -> Vec<String> {
        let mut caveats = self.manifests[0].contrasts_with(&self.manifests[1]);
        for (side, name) in ["A", "B"].into_iter().enumerate() {
            let is_alone = |group: &&Group| {
                !self.runs[1 - side].iter().any(|other| self.are_alike(group, other))
            };
            let alone = Vec::from_iter(self.runs[side].iter().filter(is_alone).map(Group::label));
            caveats
                .extend((!alone.is_empty()).then(|| format!("Only {name} has {}.", list(&alone))));
            caveats.extend(
                noise_warning(&self.runs[side]).map(|warning| format!("{name}: {warning}")),
            );
        }
        caveats.extend((!self.runs.iter().all(|groups| groups.iter().any(Group::is_repeated))).then(|| {
            "A search that is timed once may have been disturbed; --repeats 5 steadies the times.".to_owned()
        }));
        let partial = self.pairs().filter(|(group, paired)| paired.0.len() < group.trials.len());
        let partial = Vec::from_iter(partial.map(|(group, _)| group.label()));
        caveats.extend((!partial.is_empty()).then(|| {
            format!("Only the positions that both runs finished count for {}.", list(&partial))
        }));
        caveats
    }

    pub fn to_json(&self) -> Value {
        let answers = |(group, paired): (&Group, Paired)| {
            let ([values, moves], accuracy) = (other_answers(&paired), paired.discordance());
            json!({
                "engine": group.engine, "depth": group.depth_limit, "positions": paired.0.len(),
                "other_values": values, "other_moves": moves,
                "gained": accuracy.map(|split| split.gained), "lost": accuracy.map(|split| split.lost),
                "p": accuracy.map(|split| split.p_value()),
            })
        };
        json!({
            "verdict": self.verdict(),
            "rows": Value::from_iter(self.changes().iter().map(Change::to_json)),
            "answers": Value::from_iter(self.pairs().map(answers)),
            "caveats": self.caveats(),
        })
    }

    pub fn to_text(&self) -> String {
        let mut costs = Table::new("Costs", &["Engine", "Depth", "Cost", "A", "B", "B over A", "Verdict"]).with_note(
            "In brackets are 95% intervals, paired by position. A change in time of under a tenth counts as noise.",
        );
        self.changes().iter().for_each(|change| costs.push(change.cells()));
        let changed =
            Vec::from_iter(self.pairs().filter(|(_, paired)| other_answers(paired) != [0, 0]));
        let mut answers = Table::new("Answers that changed", &["Engine", "Depth", "Positions", "Values", "Moves", "Gained", "Lost", "p"])
            .with_note("Gained and lost are the positions in which only B, or only A, keeps the exact value; p is McNemar's.");
        for (group, paired) in &changed {
            let counts = [paired.0.len()]
                .into_iter()
                .chain(other_answers(paired))
                .map(|count| count.to_string());
            let accuracy =
                paired.discordance().map_or(["-"; 3].map(String::from), |split| split.cells());
            answers.push(
                [group.engine.clone(), group.depth_text()]
                    .into_iter()
                    .chain(counts)
                    .chain(accuracy),
            );
        }
        let sections = vec![
            Section::Text(self.verdict()),
            Section::Table(costs),
            match changed.is_empty() {
                true => Section::Text("No value and no move changed.".into()),
                false => Section::Table(answers),
            },
            Section::List("Caveats".into(), self.caveats()),
        ];
        Report { title: String::new(), sections, provenance: Vec::new() }.to_text()
    }
}
