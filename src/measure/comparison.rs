//! What changed between two runs, and whether it is more than noise.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::change::{Change, Contrast, Cost, Verdict};
use super::groups::{Group, Trial, by_engine, noise_warning};
use super::paired::{Discordance, Paired};
use super::row::SearchResult;
use super::{LogSize, read_groups};
use crate::report::{Section, Table, list};
use crate::run::{Manifest, RunFolder, Suite};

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
    let rows = comparison.rows();
    ensure!(
        !rows.is_empty(),
        "{} and {} have no finished search in common: compare needs the same engine name, depth and position in both",
        a.display(),
        b.display()
    );
    let count = Cost::count_for(comparison.runs.iter().flatten());
    let (verdict, caveats) = (verdict(&rows, count), comparison.caveats(&rows));
    let json = json!({
        "verdict": verdict,
        "rows": Value::from_iter(changes(&rows, &[Cost::Visited, Cost::Time]).map(change_json)),
        "work": Value::from_iter(changes(&rows, &[Cost::Work]).map(change_json)),
        "answers": Value::from_iter(rows.iter().map(answers_json)),
        "caveats": caveats,
    });
    let (costs, caveats) = (cost_table(&rows, count), Section::List("Caveats".into(), caveats));
    Ok((json, vec![Section::Text(verdict), Section::Table(costs), changed_answers(&rows), caveats]))
}

fn changes<'a>(
    rows: &'a [Contrast],
    costs: &'a [Cost],
) -> impl Iterator<Item = (&'a Contrast<'a>, Change)> {
    rows.iter()
        .flat_map(move |row| costs.iter().filter_map(move |&cost| Some((row, row.change(cost)?))))
}

/// The figures of a lone engine whose counts changed, or else how many rows went which way.
fn verdict(rows: &[Contrast], count: Cost) -> String {
    if let Some(deepest @ Contrast { group, .. }) = rows.last()
        && group.engine == rows[0].group.engine
        && deepest.change(count).is_some_and(|change| change.verdict != Verdict::Same)
    {
        let depth = group.depth_limit.map(|_| format!(" at {}", group.depth_with_unit()));
        let clause = deepest.clause(&[count, Cost::Time], "in B");
        return format!("Against A{}: {clause}.", depth.unwrap_or_default());
    }
    format!("Against A, B shows {}, and {}.", tally(rows, count), tally(rows, Cost::Time))
}

fn tally(rows: &[Contrast], cost: Cost) -> String {
    let verdicts = Vec::from_iter(changes(rows, &[cost]).map(|(_, change)| change.verdict));
    let count = |wanted: Verdict| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let (less, noun) =
        if cost == Cost::Visited { ("fewer", "nodes") } else { ("less", cost.noun()) };
    let all = counted(verdicts.len(), "row");
    match (count(Verdict::Less), count(Verdict::More)) {
        _ if count(Verdict::Same) == verdicts.len().max(1) => format!("the same {noun}"),
        (0, 0) => format!("no proven change in {noun}"),
        (down, 0) => format!("{less} {noun} in {down} of {all}"),
        (0, up) => format!("more {noun} in {up} of {all}"),
        (down, up) => format!("{less} {noun} in {down} of {all} and more in {up}"),
    }
}

fn cost_table(rows: &[Contrast], count: Cost) -> Table {
    let columns = ["Engine", "Depth", "Cost", "A", "B", "B / A", "Verdict"];
    let mut table = Table::new("Costs", &columns).with_note(&format!(
        "{} In brackets are 95% intervals, paired by position. A change in time of under a tenth \
         counts as noise.",
        count.meaning()
    ));
    let mut costs = vec![Cost::Visited, count, Cost::Time];
    costs.dedup();
    for (row, Change { cost, means, ratio, verdict }) in changes(rows, &costs) {
        let [a, b] = means.map(|mean| cost.text(mean));
        let cells = [cost.noun().into(), a, b, ratio.to_string(), verdict.name().into()];
        table.push(row.group.row(cells));
    }
    table
}

fn change_json((Contrast { group, paired, .. }, change): (&Contrast, Change)) -> Value {
    let Change { cost, means: [a, b], ratio, verdict } = change;
    let (low, high) = ratio.interval.unzip();
    let metric = ["nodes_visited", "work", "seconds"][cost as usize];
    json!({
        "engine": group.engine, "depth": group.depth_limit, "metric": metric,
        "ratio": ratio.estimate, "low": low, "high": high,
        "a": a, "b": b, "positions": paired.0.len(), "verdict": verdict.name(),
    })
}

fn answers_json(Contrast { group, paired, .. }: &Contrast) -> Value {
    let ([values, moves], accuracy) = (other_answers(paired), paired.discordance());
    json!({
        "engine": group.engine, "depth": group.depth_limit, "positions": paired.0.len(),
        "other_values": values, "other_moves": moves,
        "gained": accuracy.map(|test| test.gained), "lost": accuracy.map(|test| test.lost),
        "p": accuracy.map(Discordance::p_value),
    })
}

fn changed_answers(rows: &[Contrast]) -> Section {
    if rows.iter().all(|row| other_answers(&row.paired) == [0, 0]) {
        return Section::Text("No value and no move changed.".into());
    }
    let columns = ["Engine", "Depth", "Positions", "Values", "Moves", "Gained", "Lost", "p"];
    let mut table = Table::new("Answers that changed", &columns).with_note(
        "Gained and lost are the positions in which only B, or only A, keeps the exact value; p \
         is McNemar's.",
    );
    for Contrast { group, paired, .. } in rows {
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
            && (one.is_named(&other.engine)
                || self.runs.iter().all(|groups| by_engine(groups).count() == 1))
    }

    /// B against A, for each engine and depth at which both finished a search of some position.
    fn rows(&self) -> Vec<Contrast<'_>> {
        let [old, new] = self.manifests.each_ref().map(Manifest::entrants);
        let rows = self.runs[1].iter().filter_map(|after| {
            let before = self.runs[0].iter().find(|before| self.are_alike(before, after))?;
            Some(Contrast::of([before, after], [&old, &new]))
        });
        rows.filter(|row| !row.paired.0.is_empty()).collect()
    }

    fn caveats(&self, rows: &[Contrast]) -> Vec<String> {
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
        let partial = rows.iter().filter(|row| row.paired.0.len() < row.group.trials.len());
        let partial = list(&Vec::from_iter(partial.map(|row| row.group.label())));
        if !partial.is_empty() {
            caveats
                .push(format!("Only the positions that both runs finished count for {partial}."));
        }
        caveats
    }
}
