//! Each engine's cost as a multiple of the baseline's, at one depth.

use pentago_core::text::name_key;

use super::change::{Change, Cost, Verdict, have_steady_counts};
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
    rows: Vec<&'a Group>,
    baseline: &'a Group,
    entrants: &'a [Entrant],
    /// The count by which they are judged.
    count: Cost,
    is_ladder: bool,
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
    fn of(part: &SameUnit<'a>, baseline: Option<&str>, entrants: &'a [Entrant]) -> Option<Self> {
        let rows = part.deepest_with(Group::nodes);
        let [first, _, ..] = rows[..] else { return None };
        let is_baseline = |group: &&Group| baseline.map(name_key) == Some(name_key(&group.engine));
        let baseline = rows.iter().copied().find(is_baseline).unwrap_or(first);
        let specs = rows.iter().map(|group| group.spec_in(entrants)).collect::<Option<Vec<_>>>();
        let is_ladder = specs.is_some_and(|specs| settings::is_ladder(&specs));
        let count = Cost::count_for(rows.iter().copied());
        Some(Field { rows, baseline, entrants, count, is_ladder })
    }

    fn change(&self, pair: [&Group; 2], cost: Cost) -> Option<Change> {
        Change::of(pair, cost, have_steady_counts(self.entrants))
    }

    /// As in `without killers, 1.70 times the work`.
    fn clause(&self, pair: [&Group; 2], costs: &[Cost]) -> String {
        let [before, after] = pair.map(|group| group.spec_in(self.entrants));
        let difference = before.zip(after).and_then(|(old, new)| settings::difference(old, new));
        let phrases = costs.iter().filter_map(|&cost| Some(self.change(pair, cost)?.phrase()));
        format!(
            "{}, {}",
            difference.unwrap_or_else(|| format!("with {}", pair[1].engine)),
            Vec::from_iter(phrases).join(" and ")
        )
    }

    fn finding(&self) -> String {
        let (baseline, depth) = (self.baseline, self.baseline.depth_with_unit());
        let others = || self.rows.iter().copied().filter(|group| group.engine != baseline.engine);
        let (lead, mut pairs): (_, Vec<[&Group; 2]>) = match self.is_ladder {
            true => (
                format!("Each against the engine before it, at {depth}"),
                self.rows.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
            ),
            false => (
                format!("Against {} at {depth}", baseline.engine),
                others().map(|group| [baseline, group]).collect(),
            ),
        };
        if let [pair] = pairs[..] {
            return format!("{lead}: {}.", self.clause(pair, &[self.count, Cost::Time]));
        }
        let mut remarks = String::new();
        if pairs.len() > MAX_NAMED {
            remarks += &format!(" These are the largest of {} differences.", pairs.len());
            pairs.sort_by_cached_key(|&pair| {
                let change =
                    self.change(pair, self.count).filter(|it| it.verdict != Verdict::Noise);
                change.map_or(0, |change| (-1e6 * change.ratio.estimate.ln().abs()) as i64)
            });
            pairs.truncate(MAX_NAMED);
        }
        if !self.is_ladder
            && let Some(quickest) = others().min_by(|a, b| a.seconds().total_cmp(&b.seconds()))
            && let Some(time) = self.change([baseline, quickest], Cost::Time)
            && time.ratio.estimate < 1.0
            && time.verdict != Verdict::Noise
        {
            remarks += &format!(" The quickest is {}, with {}.", quickest.engine, time.phrase());
        }
        let clauses = Vec::from_iter(pairs.iter().map(|&pair| self.clause(pair, &[self.count])));
        format!("{lead}: {}.{remarks}", clauses.join("; "))
    }

    fn chart(&self, cost: Cost) -> Chart {
        let bar = |&group: &&Group| {
            let ratio = self.change([self.baseline, group], cost)?.ratio;
            let (name, text) = (group.engine.clone(), ratio.to_string());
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
        let mut columns = vec!["Engine", count];
        columns.extend(self.is_ladder.then_some(&step[..]));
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
        let (mut table, mut above) = (Table::new(&title, &columns).with_note(&note), None);
        for &group in &self.rows {
            let ratio = |other: Option<&Group>, cost: Cost| {
                ratio_text(other.and_then(|other| Some(self.change([other, group], cost)?.ratio)))
            };
            let mut cells =
                vec![group.engine.clone(), number::or_dash(group.work(), number::count)];
            cells.extend(self.is_ladder.then(|| ratio(above.replace(group), self.count)));
            cells.push(ratio(Some(self.baseline), self.count));
            cells.extend([number::time(group.seconds()), ratio(Some(self.baseline), Cost::Time)]);
            table.push(cells);
        }
        table
    }
}
