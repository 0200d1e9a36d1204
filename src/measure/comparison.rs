//! What changed between two runs, and whether it is more than noise.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::groups::{Group, Trial, by_engine, noise_warning};
use super::paired::{Discordance, Paired, Ratio};
use super::row::SearchResult;
use super::{LogSize, read_groups};
use crate::report::{Section, Table, list, number};
use crate::run::{Entrant, Manifest, RunFolder, Suite, THREADS};

/// The machine may have been busier during one run, so a smaller change in time is not trusted.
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

    fn cells(&self) -> impl Iterator<Item = String> {
        let [a, b] = self.means.map([number::count, number::time][self.metric as usize]);
        let metric = ["nodes", "time"][self.metric as usize].to_owned();
        self.group.row([metric, a, b, self.ratio.to_string(), self.verdict.to_owned()])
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
fn read_run(folder: &Path, size: &mut LogSize) -> Result<Vec<Group>> {
    let mut groups = read_groups(folder, size)?;
    let suite = Suite::read(&folder.join(RunFolder::POSITIONS), None)?;
    let boards = suite.iter().map(|entry| (name_key(&entry.id), entry.position));
    let boards = HashMap::<_, _>::from_iter(boards);
    for Trial { row, .. } in groups.iter_mut().flat_map(|group| &mut group.trials) {
        if let Some(position) = boards.get(&name_key(&row.position_id)) {
            row.position_id = position.to_string();
        }
    }
    Ok(groups)
}

/// The changes from the first run, A, to the second, B: as JSON, and as a report.
pub(crate) fn compare(
    [a, b]: [&Path; 2],
    manifests: [Manifest; 2],
) -> Result<(Value, Vec<Section>)> {
    let size = &mut LogSize::default();
    let comparison = Comparison { manifests, runs: [read_run(a, size)?, read_run(b, size)?] };
    let pairs = Vec::from_iter(comparison.pairs());
    ensure!(
        !pairs.is_empty(),
        "{} and {} have no finished search in common: compare needs the same engine name, depth and position in both",
        a.display(),
        b.display()
    );
    let (changes, caveats) = (comparison.changes(), comparison.caveats());
    let nodes = summary(&changes, Metric::Nodes, ["fewer nodes", "more nodes", "nodes"]);
    let time = summary(&changes, Metric::Seconds, ["less time", "more time", "time"]);
    let verdict = format!("Against A, B shows {nodes}, and {time}.");
    let json = json!({
        "verdict": verdict,
        "rows": Value::from_iter(changes.iter().map(Change::to_json)),
        "answers": Value::from_iter(pairs.iter().map(answers_json)),
        "caveats": caveats,
    });
    let columns = ["Engine", "Depth", "Cost", "A", "B", "B over A", "Verdict"];
    let mut costs = Table::new("Costs", &columns).with_note(
        "In brackets are 95% intervals, paired by position. A change in time of under a tenth \
         counts as noise.",
    );
    changes.iter().for_each(|change| costs.push(change.cells()));
    let caveats = Section::List("Caveats".into(), caveats);
    Ok((
        json,
        vec![Section::Text(verdict), Section::Table(costs), changed_answers(&pairs), caveats],
    ))
}

/// How a metric changed in all rows, in the words given for less of it, more of it, and itself.
fn summary(changes: &[Change], metric: Metric, [less, more, noun]: [&str; 3]) -> String {
    let rows = Vec::from_iter(changes.iter().filter(|change| change.metric == metric));
    let count = |verdict: &str| rows.iter().filter(|change| change.verdict == verdict).count();
    let all = counted(rows.len(), "row");
    match (count("less"), count("more")) {
        (0, 0) if !rows.is_empty() && count("same") == rows.len() => format!("the same {noun}"),
        (0, 0) => format!("no proven change in {noun}"),
        (down, 0) => format!("{less} in {down} of {all}"),
        (0, up) => format!("{more} in {up} of {all}"),
        (down, up) => format!("{less} in {down} of {all} and {more} in {up} of {all}"),
    }
}

fn answers_json((group, paired): &(&Group, Paired)) -> Value {
    let ([values, moves], accuracy) = (other_answers(paired), paired.discordance());
    json!({
        "engine": group.engine, "depth": group.depth_limit, "positions": paired.0.len(),
        "other_values": values, "other_moves": moves,
        "gained": accuracy.map(|test| test.gained), "lost": accuracy.map(|test| test.lost),
        "p": accuracy.map(Discordance::p_value),
    })
}

fn changed_answers(pairs: &[(&Group, Paired)]) -> Section {
    if pairs.iter().all(|(_, paired)| other_answers(paired) == [0, 0]) {
        return Section::Text("No value and no move changed.".into());
    }
    let columns = ["Engine", "Depth", "Positions", "Values", "Moves", "Gained", "Lost", "p"];
    let mut table = Table::new("Answers that changed", &columns).with_note(
        "Gained and lost are the positions in which only B, or only A, keeps the exact value; p \
         is McNemar's.",
    );
    for (group, paired) in pairs {
        let [values, moves] = other_answers(paired);
        if values + moves > 0 {
            let counts = [paired.0.len(), values, moves].map(|count| count.to_string());
            table.push(group.row(counts).chain(Discordance::cells(paired.discordance())));
        }
    }
    Section::Table(table)
}

struct Comparison {
    manifests: [Manifest; 2],
    runs: [Vec<Group>; 2],
}

impl Comparison {
    /// Engines are matched by name, unless each run has only one.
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

    fn caveats(&self) -> Vec<String> {
        let mut caveats = self.manifests[0].contrasts_with(&self.manifests[1]);
        for (side, name) in ["A", "B"].into_iter().enumerate() {
            let is_alone = |group: &&Group| {
                !self.runs[1 - side].iter().any(|other| self.are_alike(group, other))
            };
            let alone = Vec::from_iter(self.runs[side].iter().filter(is_alone).map(Group::label));
            if !alone.is_empty() {
                caveats.push(format!("Only {name} has {}.", list(&alone)));
            }
            caveats.extend(noise_warning(&self.runs[side]).map(|text| format!("{name}: {text}")));
        }
        if !self.runs.iter().all(|groups| groups.iter().any(Group::is_repeated)) {
            let caveat = "A search that is timed once may have been disturbed; --repeats 5 steadies the times.";
            caveats.push(caveat.to_owned());
        }
        let partial = self.pairs().filter(|(group, paired)| paired.0.len() < group.trials.len());
        let partial = list(&Vec::from_iter(partial.map(|(group, _)| group.label())));
        if !partial.is_empty() {
            caveats
                .push(format!("Only the positions that both runs finished count for {partial}."));
        }
        caveats
    }
}
