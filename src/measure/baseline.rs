//! Each engine's cost as a multiple of the baseline's, at one depth.

use super::change::{Contrast, Cost, Verdict};
use super::charts::{SameUnit, by_unit, positions_text};
use super::groups::Group;
use super::paired::ratio_text;
use super::settings;
use crate::report::{Axis, Bar, Chart, Plot, Scale, Section, Table, number};
use crate::run::Entrant;

/// The most engines that the finding names. The table has the rest.
const MAX_NAMED: usize = 3;

/// The engines at the greatest depth that the most of them finished.
struct Field<'a> {
    baseline: &'a Group,
    /// Each engine against the baseline.
    rows: Vec<Contrast<'a>>,
    /// In a ladder, each but the first against the one before it.
    steps: Vec<Contrast<'a>>,
    /// The count by which they are judged.
    count: Cost,
}

pub(super) fn sections(
    groups: &[Group],
    baseline: Option<&str>,
    entrants: &[Entrant],
) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in by_unit(groups) {
        let Some(field) = Field::of(&part, baseline, entrants) else { continue };
        sections.extend([
            Section::Text(field.finding()),
            Section::Chart(format!("savings{}", part.suffix), field.chart(field.count)),
            Section::Table(field.table()),
            Section::Chart(format!("savings-time{}", part.suffix), field.chart(Cost::Time)),
        ]);
    }
    sections
}

impl<'a> Field<'a> {
    /// Returns nothing unless two engines can be compared.
    fn of(part: &SameUnit<'a>, baseline: Option<&str>, entrants: &[Entrant]) -> Option<Field<'a>> {
        let groups = part.deepest_with(Group::nodes);
        let [first, _, ..] = groups[..] else { return None };
        let named = groups.iter().find(|group| baseline.is_some_and(|name| group.is_named(name)));
        let baseline = *named.unwrap_or(&first);
        let specs = groups.iter().map(|group| group.spec_in(entrants)).collect::<Option<Vec<_>>>();
        let is_ladder = specs.is_some_and(|specs| settings::is_ladder(&specs));
        let contrast = |pair: [&'a Group; 2]| Contrast::of(pair, [entrants; 2]);
        let steps = groups.windows(2).filter(|_| is_ladder);
        Some(Field {
            baseline,
            rows: groups.iter().map(|group| contrast([baseline, group])).collect(),
            steps: steps.map(|pair| contrast([pair[0], pair[1]])).collect(),
            count: Cost::count_for(groups),
        })
    }

    fn finding(&self) -> String {
        let (baseline, depth) = (&self.baseline.engine, self.baseline.depth_with_unit());
        let mut named =
            Vec::from_iter(self.rows.iter().filter(|row| row.group.engine != *baseline));
        let (mut lead, mut remarks) = (format!("Against {baseline} at {depth}"), String::new());
        if !self.steps.is_empty() {
            lead = format!("Each against the engine before it, at {depth}");
            named = self.steps.iter().collect();
        }
        let costs = if named.len() == 1 { &[self.count, Cost::Time][..] } else { &[self.count] };
        if named.len() > MAX_NAMED {
            remarks += &format!(" These are the largest of {} differences.", named.len());
            let size = |row: &Contrast| {
                let change = row.change(self.count).filter(|it| it.verdict != Verdict::Noise);
                change.map_or(0.0, |change| change.ratio.estimate.ln().abs())
            };
            named.sort_by(|a, b| size(b).total_cmp(&size(a)));
            named.truncate(MAX_NAMED);
        }
        if named.len() > 1 && self.steps.is_empty() {
            remarks.extend(self.quickest());
        }
        let clause = |row: &&Contrast| row.clause(costs, &format!("with {}", row.group.engine));
        format!("{lead}: {}.{remarks}", Vec::from_iter(named.iter().map(clause)).join("; "))
    }

    /// A sentence on the engine that takes the least time, if it is quicker than the baseline.
    fn quickest(&self) -> Option<String> {
        let times = self.rows.iter().filter_map(|row| Some((row.group, row.change(Cost::Time)?)));
        let (group, time) =
            times.min_by(|a, b| a.1.ratio.estimate.total_cmp(&b.1.ratio.estimate))?;
        matches!(time.verdict, Verdict::Less | Verdict::NoInterval)
            .then(|| format!(" The quickest is {}, with {}.", group.engine, time.phrase()))
    }

    fn chart(&self, cost: Cost) -> Chart {
        let bar = |row: &Contrast| {
            let ratio = row.change(cost)?.ratio;
            let (name, text) = (row.group.engine.clone(), ratio.to_string());
            let interval = ratio.interval.filter(|(low, high)| low < high);
            Some(Bar { name, value: ratio.estimate, interval, text })
        };
        let bars = Vec::from_iter(self.rows.iter().filter_map(bar));
        let intervals =
            if bars.iter().any(|bar| bar.interval.is_some()) { ", with 95% intervals" } else { "" };
        let (heading, baseline) = (cost.heading(), self.baseline);
        let label = format!("{heading} as a multiple of that of {}", baseline.engine);
        Chart {
            title: format!("{heading} at {}, against the baseline", baseline.depth_with_unit()),
            subtitle: format!("{}{intervals}. {}", positions_text(baseline), cost.meaning()),
            plot: Plot::Bars { axis: Axis::new(&label, Scale::Ratio), bars },
        }
    }

    fn table(&self) -> Table {
        let count = if self.count == Cost::Work { "Work" } else { "Visited" };
        let [step, whole] = ["row above", "baseline"].map(|other| format!("{count} / {other}"));
        let (mut columns, is_ladder) = (vec!["Engine", count], !self.steps.is_empty());
        columns.extend(is_ladder.then_some(&step[..]));
        columns.extend([&whole, "Time", "Time / baseline"]);
        let intervals = match self.baseline.trials.len() {
            1 => "",
            _ => " In brackets are 95% intervals, paired by position.",
        };
        let note = format!(
            "{} The baseline is {}, and a ratio below 1 is a saving.{intervals}",
            self.count.meaning(),
            self.baseline.engine
        );
        let title = format!("Against the baseline at {}", self.baseline.depth_with_unit());
        let mut table = Table::new(&title, &columns).with_note(&note);
        let ratio = |contrast: Option<&Contrast>, cost: Cost| {
            ratio_text(contrast.and_then(|contrast| Some(contrast.change(cost)?.ratio)))
        };
        for (index, row) in self.rows.iter().enumerate() {
            let (group, step) = (row.group, index.checked_sub(1).and_then(|at| self.steps.get(at)));
            let mut cells =
                vec![group.engine.clone(), number::or_dash(group.work(), number::count)];
            cells.extend(is_ladder.then(|| ratio(step, self.count)));
            cells.push(ratio(Some(row), self.count));
            cells.extend([number::time(group.seconds()), ratio(Some(row), Cost::Time)]);
            table.push(cells);
        }
        table
    }
}
