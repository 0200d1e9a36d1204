//! Accuracy against perfect play: how often a move keeps the value of a won or tied position.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pentago_core::words::counted;

use super::groups::{Group, by_engine};
use super::paired::{Discordance, Paired};
use super::row::SearchResult;
use crate::report::{Axis, Chart, Point, Scale, Section, Series, Table, number};
use crate::run::KeyGrid;

const MAX_BANDS: usize = 8;
const MEANING: &str = "The share of won or tied positions in which the move keeps the exact value.";

#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    kept: f64,
    judged: f64,
}

impl Accuracy {
    /// Over the positions with these numbers of stones, if any was judged.
    fn of(group: &Group, stones: &RangeInclusive<u8>) -> Option<Accuracy> {
        let results = group.results().filter(|(row, _)| stones.contains(&row.stones));
        let verdicts = Vec::from_iter(results.filter_map(|(_, result)| result.keeps_value));
        let (kept, judged) = (verdicts.iter().filter(|&&kept| kept).count(), verdicts.len());
        let accuracy = Accuracy { kept: kept as f64, judged: judged as f64 };
        // Leaving out the searches that hit the cap would leave out the hard positions.
        (judged > 0 && group.is_finished()).then_some(accuracy)
    }

    pub fn overall(group: &Group) -> Option<Accuracy> {
        Accuracy::of(group, &(0..=u8::MAX))
    }

    pub fn axis() -> Axis {
        Axis::new("Moves that keep the value", Scale::Percent)
    }

    pub fn share(self) -> f64 {
        self.kept / self.judged
    }

    /// Wilson's 95% interval.
    pub fn interval(self) -> (f64, f64) {
        let z_squared = number::Z_95.powi(2);
        let reach = (z_squared * (self.kept * (1.0 - self.share()) + z_squared / 4.0)).sqrt();
        let end = |reach: f64| {
            ((self.kept + z_squared / 2.0 + reach) / (self.judged + z_squared)).clamp(0.0, 1.0)
        };
        (end(-reach), end(reach))
    }

    pub fn point(self, x: f64) -> Point {
        Point { interval: Some(self.interval()), ..Point::new(x, self.share()) }
    }

    pub fn cells(self) -> [String; 3] {
        let (low, high) = self.interval();
        [
            format!("{}/{}", self.kept, self.judged),
            number::percent(self.share()),
            format!("{} to {}", number::percent(low), number::percent(high)),
        ]
    }
}

/// The stone counts in the suite, joined into a few ranges if there are many.
fn bands(groups: &[Group]) -> Vec<RangeInclusive<u8>> {
    let judged =
        groups.iter().flat_map(Group::results).filter(|(_, result)| result.keeps_value.is_some());
    let counts = Vec::from_iter(judged.map(|(row, _)| row.stones).collect::<BTreeSet<_>>());
    let bands = counts.chunks(counts.len().div_ceil(MAX_BANDS).max(1));
    bands.map(|band| band[0]..=band[band.len() - 1]).collect()
}

fn band_text(band: &RangeInclusive<u8>) -> String {
    let (first, last) = (band.start(), band.end());
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// Sentences about what the table does not count.
fn left_out(groups: &[Group]) -> String {
    let positions = |is_wanted: fn(&SearchResult) -> bool| {
        let results =
            groups.iter().flat_map(Group::results).filter(|(_, result)| is_wanted(result));
        results.map(|(row, _)| &row.position_id).collect::<BTreeSet<_>>().len()
    };
    let (judged, all) = (positions(|result| result.keeps_value.is_some()), positions(|_| true));
    let mut text = String::new();
    if judged < all {
        text += &format!(
            " Left out: {} of the {all} positions, which are lost or lack an exact value or best moves.",
            all - judged
        );
    }
    if groups.iter().any(|group| !group.is_finished()) {
        text += " An engine is left out at any depth where a search was not finished.";
    }
    text
}

/// The baseline's group at the depth of another, or else its deepest.
fn counterpart<'a>(baseline: &'a [Group], group: &Group) -> Option<&'a Group> {
    let finished = || baseline.iter().filter(|own| own.is_finished());
    finished().find(|own| own.depth_limit == group.depth_limit).or(finished().next_back())
}

/// Returns nothing unless the suite has exact values.
pub(super) fn sections(
    groups: &[Group],
    baseline: Option<&str>,
    grid: Option<&KeyGrid>,
) -> Vec<Section> {
    let bands = bands(groups);
    if bands.is_empty() {
        return Vec::new();
    }
    let chart = |name: &str, title: &str, x: Axis, series: Vec<Series>| {
        let chart = Chart::lines(title, MEANING, [x, Accuracy::axis()], series);
        Section::Chart(format!("accuracy-{name}"), chart)
    };
    let lines = |points: &dyn Fn(&[Group]) -> Vec<Point>| {
        let line = |groups: &[Group]| Series::line(&groups[0].engine, points(groups));
        Vec::from_iter(by_engine(groups).map(line))
    };
    let against = |cost: fn(&Group) -> Option<f64>| {
        let point = |group: &Group| Some(Accuracy::overall(group)?.point(cost(group)?));
        KeyGrid::join_points(grid, lines(&|groups| groups.iter().filter_map(point).collect()))
    };
    let by_band = |groups: &[Group]| {
        let deepest = groups.iter().rfind(|group| group.is_finished());
        let point = |band: &RangeInclusive<u8>| {
            let middle = f64::from(band.start() + band.end()) / 2.0;
            Some(Point::new(middle, Accuracy::of(deepest?, band)?.share()))
        };
        bands.iter().filter_map(point).collect()
    };
    let time = Axis::new("Time a move", Scale::LogSeconds);
    let nodes = Axis::new("Nodes a move", Scale::Log);
    let stones_title = "Accuracy by stone count, at each engine's greatest depth";
    let stones = Axis::new("Stones on the board", Scale::Whole);
    let mut sections = Vec::from_iter(finding(groups).map(Section::Text));
    sections.extend([
        chart("time", "Accuracy against time", time, against(|group| Some(group.seconds()))),
        Section::Table(overall_table(groups, baseline)),
        chart("nodes", "Accuracy against nodes", nodes, against(Group::nodes)),
        chart("stones", stones_title, stones, lines(&by_band)),
        Section::Detail(table_by_stones(groups, &bands)),
    ]);
    sections
}

fn judged_groups(groups: &[Group]) -> impl Iterator<Item = (&Group, Accuracy)> {
    groups.iter().filter_map(|group| Some((group, Accuracy::overall(group)?)))
}

/// The most accurate search, and whether it is significantly ahead of the next engine.
fn finding(groups: &[Group]) -> Option<String> {
    let mut ranked = Vec::from_iter(judged_groups(groups));
    ranked.sort_by(|a, b| b.1.share().total_cmp(&a.1.share()));
    let &(best, accuracy) = ranked.first()?;
    let [_, share, interval] = accuracy.cells();
    let (name, judged) = (best.label(), counted(accuracy.judged, "position"));
    let mut text = format!(
        "The most accurate search is {name}, which plays a best move in {share} ({interval}) of {judged}."
    );
    if let Some((rival, _)) = ranked.iter().find(|(group, _)| group.engine != best.engine)
        && let Some(test) = Paired::of(best, rival).discordance()
    {
        let is = if test.is_significant() { "is" } else { "is not" };
        text += &format!(" Its lead over {} {is} statistically significant.", rival.label());
    }
    Some(text)
}

fn overall_table(groups: &[Group], baseline: Option<&str>) -> Table {
    let engines = Vec::from_iter(by_engine(groups));
    let is_baseline = |groups: &&[Group]| baseline.is_some_and(|name| groups[0].is_named(name));
    let baseline = engines.iter().copied().find(is_baseline).unwrap_or(engines[0]);
    let (mut columns, mut note) =
        (vec!["Engine", "Depth", "Kept", "Accuracy", "95% interval"], MEANING.to_owned());
    if engines.len() > 1 {
        columns.extend(["Gained", "Lost", "p"]);
        note += &format!(
            " Gained and lost are the positions in which only this engine keeps it, or only {}, at the same \
             depth or else its greatest; p is from McNemar's exact test.",
            baseline[0].engine
        );
    }
    let mut table = Table::new("Accuracy against perfect play", &columns)
        .with_key_columns(2)
        .with_note(&(note + &left_out(groups)));
    for (group, accuracy) in judged_groups(groups) {
        let other = counterpart(baseline, group).filter(|other| other.engine != group.engine);
        let test = other.and_then(|other| Paired::of(group, other).discordance());
        table.push(group.row(accuracy.cells()).chain(Discordance::cells(test)));
    }
    table
}

fn table_by_stones(groups: &[Group], bands: &[RangeInclusive<u8>]) -> Table {
    let columns = ["Engine", "Depth", "Stones", "Kept", "Accuracy", "95% interval"];
    let mut table = Table::new("Accuracy by stone count", &columns).with_key_columns(3);
    for group in groups {
        for band in bands {
            if let Some(accuracy) = Accuracy::of(group, band) {
                table.push(group.row([band_text(band)]).chain(accuracy.cells()));
            }
        }
    }
    table
}
