//! What each engine saves against a baseline, at one depth.

use pentago_core::text::name_key;

use super::charts::{SameUnit, by_unit, positions_text};
use super::groups::{Group, Trial};
use super::paired::{Paired, Ratio, ratio_text};
use crate::report::{Axis, Bar, Chart, Plot, Scale, Section, Table, number};

const WORK: &str = "Work is the nodes visited plus the children scored to order them.";

/// One engine against the baseline: how many times less work it does, and less time it takes.
struct Saving<'a> {
    group: &'a Group,
    work: Option<Ratio>,
    time: Option<Ratio>,
}

/// The engines at the greatest depth that the most of them finished.
struct Savings<'a> {
    /// As in `4 plies`.
    depth: String,
    baseline: &'a Group,
    rows: Vec<Saving<'a>>,
}

pub(super) fn sections(groups: &[Group], baseline: Option<&str>) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in by_unit(groups) {
        let Some(savings) = Savings::of(&part, baseline) else { continue };
        let work = savings.chart("work", WORK, |row| row.work);
        let time = savings.chart("time", "", |row| row.time);
        sections.extend([
            Section::Text(savings.finding()),
            Section::Chart(format!("savings{}", part.suffix), work),
            Section::Table(savings.table()),
            Section::Chart(format!("savings-time{}", part.suffix), time),
        ]);
    }
    sections
}

impl<'a> Savings<'a> {
    /// Returns nothing unless two engines can be compared.
    fn of(part: &SameUnit<'a>, baseline: Option<&str>) -> Option<Savings<'a>> {
        let groups = || part.engines.iter().copied().flatten();
        let finished_at = |depth: u8| {
            let at_depth = groups().filter(|group| group.depth_limit == Some(depth));
            Vec::from_iter(at_depth.filter(|group| group.work().is_some()))
        };
        let depths = groups().filter_map(|group| group.depth_limit);
        let depth = depths.max_by_key(|&depth| (finished_at(depth).len(), depth))?;
        let finished = finished_at(depth);
        let [first, _, ..] = finished[..] else { return None };
        let is_baseline = |group: &&Group| baseline.map(name_key) == Some(name_key(&group.engine));
        let baseline = finished.iter().copied().find(is_baseline).unwrap_or(first);
        let saving = |group: &'a Group| {
            let paired = Paired::of(baseline, group);
            Saving { group, work: paired.ratio(Trial::work), time: paired.time_ratio() }
        };
        let depth = format!("{depth} {}", part.units[usize::from(depth != 1)]);
        Some(Savings { depth, baseline, rows: finished.into_iter().map(saving).collect() })
    }

    fn finding(&self) -> String {
        let baseline = &self.baseline.engine;
        let least = |cost: &str, verb: &str, ratio: fn(&Saving) -> Option<Ratio>| {
            let ratios = self.rows.iter().filter_map(|row| Some((&row.group.engine, ratio(row)?)));
            let others = ratios.filter(|(name, _)| *name != baseline);
            let best = others.rev().max_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
            let is_clear = |ratio: &Ratio| {
                ratio.is_above_one().unwrap_or(ratio.interval.is_none() && ratio.estimate > 1.0)
            };
            match best.filter(|(_, ratio)| is_clear(ratio)) {
                Some((name, ratio)) => format!(
                    "the engine \"{name}\" {verb} the least {cost}, {ratio} less than \"{baseline}\""
                ),
                _ => format!("no engine {verb} clearly less {cost} than \"{baseline}\""),
            }
        };
        let (work, time) =
            (least("work", "does", |row| row.work), least("time", "takes", |row| row.time));
        format!("At {}, {work}; {time}.", self.depth)
    }

    fn chart(&self, cost: &str, note: &str, ratio: fn(&Saving) -> Option<Ratio>) -> Chart {
        let bar = |row: &Saving| {
            let ratio = ratio(row)?;
            let (name, text) = (row.group.engine.clone(), ratio.to_string());
            Some(Bar { name, value: ratio.estimate, interval: ratio.interval, text })
        };
        let bars = Vec::from_iter(self.rows.iter().filter_map(bar));
        let intervals =
            if bars.iter().any(|bar| bar.interval.is_some()) { ", with 95% intervals" } else { "" };
        let (positions, baseline) = (positions_text(self.baseline), &self.baseline.engine);
        Chart {
            title: format!("The {cost} that each engine saves at {}", self.depth),
            subtitle: format!("{positions}, against {baseline}{intervals}. {note}"),
            plot: Plot::Bars { axis: Axis::new(&format!("Times less {cost}"), Scale::Log), bars },
        }
    }

    fn table(&self) -> Table {
        let has_steps = self.rows.len() > 2;
        let mut columns = vec!["Engine", "Work"];
        columns.extend(has_steps.then_some("Less than the row above"));
        columns.extend(["Less than the baseline", "Time", "Faster than the baseline"]);
        let intervals = match self.baseline.trials.len() {
            1 => "One position gives counts no interval, and times a 95% one if they are repeated.",
            _ => "In brackets are 95% intervals, paired by position.",
        };
        let note = format!("{WORK} The baseline is {}. {intervals}", self.baseline.engine);
        let mut table = Table::new(&format!("What each engine saves at {}", self.depth), &columns)
            .with_note(&note);
        let mut above = None;
        for &Saving { group, work, time } in &self.rows {
            let step =
                above.replace(group).and_then(|above| Paired::of(above, group).ratio(Trial::work));
            let mut cells =
                vec![group.engine.clone(), number::or_dash(group.work(), number::count)];
            cells.extend(has_steps.then(|| ratio_text(step)));
            cells.extend([ratio_text(work), number::time(group.seconds()), ratio_text(time)]);
            table.push(cells);
        }
        table
    }
}
