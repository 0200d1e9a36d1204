//! What changed between two runs, and whether it is more than noise.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::change::{Change, Cost, Verdict, have_steady_counts};
use super::groups::{Group, Trial, by_engine, noise_warning};
use super::paired::{Discordance, Paired};
use super::row::SearchResult;
use super::{LogSize, read_groups, settings};
use crate::report::{Section, Table, list};
use crate::run::{Entrant, Manifest, RunFolder, Suite};

/// An engine at one depth, in A and in B.
type Pair<'a> = [&'a Group; 2];

fn change_json((group, change): &(&Group, Change)) -> Value {
    let Change { cost, positions, means: [a, b], ratio, verdict } = *change;
    let (low, high) = ratio.interval.unzip();
    let metric = ["nodes_visited", "work", "seconds"][cost as usize];
    json!({
        "engine": group.engine, "depth": group.depth_limit, "metric": metric,
        "ratio": ratio.estimate, "low": low, "high": high,
        "a": a, "b": b, "positions": positions, "verdict": verdict.name(),
    })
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
    let runs = [read_run(a, size)?, read_run(b, size)?];
    let entrants = manifests.each_ref().map(Manifest::entrants);
    let comparison = Comparison { manifests, entrants, runs };
    let pairs = Vec::from_iter(comparison.pairs().map(|[a, b]| (b, Paired::of(b, a))));
    ensure!(
        !pairs.is_empty(),
        "{} and {} have no finished search in common: compare needs the same engine name, depth and position in both",
        a.display(),
        b.display()
    );
    let count = Cost::count_for(comparison.pairs().flatten());
    let (verdict, caveats) = (comparison.verdict(count), comparison.caveats());
    let rows = |costs: &[Cost]| Value::from_iter(comparison.changes(costs).iter().map(change_json));
    let json = json!({
        "verdict": verdict,
        "rows": rows(&[Cost::Visited, Cost::Time]),
        "work": rows(&[Cost::Work]),
        "answers": Value::from_iter(pairs.iter().map(answers_json)),
        "caveats": caveats,
    });
    let columns = ["Engine", "Depth", "Cost", "A", "B", "B over A", "Verdict"];
    let mut table = Table::new("Costs", &columns).with_note(&format!(
        "{} In brackets are 95% intervals, paired by position. A change in time of under a tenth \
         counts as noise.",
        count.meaning()
    ));
    let mut costs = vec![Cost::Visited, count, Cost::Time];
    costs.dedup();
    for (group, Change { cost, means, ratio, verdict, .. }) in comparison.changes(&costs) {
        let [a, b] = means.map(|mean| cost.text(mean));
        table.push(group.row([cost.noun().into(), a, b, ratio.to_string(), verdict.name().into()]));
    }
    let caveats = Section::List("Caveats".into(), caveats);
    Ok((
        json,
        vec![Section::Text(verdict), Section::Table(table), changed_answers(&pairs), caveats],
    ))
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
    entrants: [Vec<Entrant>; 2],
    runs: [Vec<Group>; 2],
}

impl Comparison {
    /// Engines are matched by name, unless each run has only one.
    fn are_alike(&self, one: &Group, other: &Group) -> bool {
        (one.depth_limit, one.unit()) == (other.depth_limit, other.unit())
            && (name_key(&one.engine) == name_key(&other.engine)
                || self.runs.iter().all(|groups| by_engine(groups).count() == 1))
    }

    /// The engines and depths at which both runs finished a search of some position.
    fn pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        self.runs[1].iter().filter_map(|after| {
            let before = self.runs[0].iter().find(|before| self.are_alike(before, after))?;
            (!Paired::of(after, before).0.is_empty()).then_some([before, after])
        })
    }

    fn changes_of(&self, pair: Pair, costs: &[Cost]) -> Vec<Change> {
        let is_steady = self.entrants.iter().all(|entrants| have_steady_counts(entrants));
        costs.iter().filter_map(|&cost| Change::of(pair, cost, is_steady)).collect()
    }

    /// Each with its group of B.
    fn changes(&self, costs: &[Cost]) -> Vec<(&Group, Change)> {
        let mut changes = Vec::new();
        for pair in self.pairs() {
            changes.extend(self.changes_of(pair, costs).into_iter().map(|it| (pair[1], it)));
        }
        changes
    }

    /// The figures of a lone engine whose counts changed, or else how many rows went which way.
    fn verdict(&self, count: Cost) -> String {
        if let Some(pair @ [before, after]) = self.pairs().last()
            && self.pairs().all(|[_, group]| group.engine == after.engine)
            && let [counts, time] = self.changes_of(pair, &[count, Cost::Time])[..]
            && counts.verdict != Verdict::Same
        {
            let specs = before.spec_in(&self.entrants[0]).zip(after.spec_in(&self.entrants[1]));
            let difference = specs.and_then(|(old, new)| settings::difference(old, new));
            let depth = after.depth_limit.map(|_| format!(" at {}", after.depth_with_unit()));
            return format!(
                "Against A{}: {}, {} and {}.",
                depth.unwrap_or_default(),
                difference.as_deref().unwrap_or("in B"),
                counts.phrase(),
                time.phrase()
            );
        }
        format!("Against A, B shows {}, and {}.", self.summary(count), self.summary(Cost::Time))
    }

    /// How a cost changed in all rows.
    fn summary(&self, cost: Cost) -> String {
        let rows = self.changes(&[cost]);
        let count = |verdict| rows.iter().filter(|(_, change)| change.verdict == verdict).count();
        let (less, noun) =
            if cost == Cost::Visited { ("fewer", "nodes") } else { ("less", cost.noun()) };
        let all = counted(rows.len(), "row");
        match (count(Verdict::Less), count(Verdict::More)) {
            _ if !rows.is_empty() && count(Verdict::Same) == rows.len() => {
                format!("the same {noun}")
            }
            (0, 0) => format!("no proven change in {noun}"),
            (down, 0) => format!("{less} {noun} in {down} of {all}"),
            (0, up) => format!("more {noun} in {up} of {all}"),
            (down, up) => format!("{less} {noun} in {down} of {all} and more in {up}"),
        }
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
        let partial = self.pairs().filter(|[a, b]| Paired::of(b, a).0.len() < b.trials.len());
        let partial = list(&Vec::from_iter(partial.map(|[_, group]| group.label())));
        if !partial.is_empty() {
            caveats
                .push(format!("Only the positions that both runs finished count for {partial}."));
        }
        caveats
    }
}
