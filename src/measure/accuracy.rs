//! Accuracy against perfect play: how often a move keeps the value of a won or tied position.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pentago_core::text::name_key;
use pentago_core::words::counted;

use super::groups::{Group, by_engine};
use super::paired::{Discordance, Paired};
use super::row::SearchResult;
use crate::report::{Axis, Chart, Point, Scale, Section, Series, Table, number};
use crate::run::KeyGrid;

const MOST_BANDS: usize = 8;
const MEANING: &str = "The share of won or tied positions in which the move keeps the exact value.";

#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    kept: f64,
    judged: f64,
}

impl Accuracy {
    /// Over the positions with these numbers of stones, if any was judged.
    fn of(group: &Group, stones: &RangeInclusive<u8>) -> Option<Accuracy> {
        let verdicts = || {
            group
                .results()
                .filter(|(row, _)| stones.contains(&row.stones))
                .filter_map(|(_, result)| result.keeps_value)
        };
        let accuracy = Accuracy {
            kept: verdicts().filter(|&kept| kept).count() as f64,
            judged: verdicts().count() as f64,
        };
        // Leaving out the searches that hit the cap would leave out the hard positions.
        (accuracy.judged > 0.0 && group.unfinished() == 0).then_some(accuracy)
    }

    pub fn overall(group: &Group) -> Option<Accuracy> {
        Accuracy::of(group, &(0..=u8::MAX))
    }

    pub fn axis() -> Axis {
        Axis::new("Moves that keep the value", Scale::Percent)
    }

    fn share(self) -> f64 {
        self.kept / self.judged
    }

    /// Wilson's 95% interval.
    fn interval(self) -> (f64, f64) {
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
    counts
        .chunks(counts.len().div_ceil(MOST_BANDS).max(1))
        .map(|band| band[0]..=band[band.len() - 1])
        .collect()
}

fn band_text(band: &RangeInclusive<u8>) -> String {
    if band.start() == band.end() {
        band.start().to_string()
    } else {
        format!("{}-{}", band.start(), band.end())
    }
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
    if groups.iter().any(|group| group.unfinished() > 0) {
        text += " An engine is left out at any depth where a search was not finished.";
    }
    text
}

/// The baseline's group at the depth of another, or else its deepest.
fn counterpart<'a>(baseline: &'a [Group], group: &Group) -> Option<&'a Group> {
    let finished = || baseline.iter().filter(|own| own.unfinished() == 0);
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
        Section::Chart(
            format!("accuracy-{name}"),
            Chart::lines(title, MEANING, [x, Accuracy::axis()], series),
        )
    };
    let lines = |points: &dyn Fn(&[Group]) -> Vec<Point>| {
        Vec::from_iter(
            by_engine(groups).map(|groups| Series::line(&groups[0].engine, points(groups))),
        )
    };
    let against = |cost: fn(&Group) -> Option<f64>| {
        let point = |group: &Group| Some(Accuracy::overall(group)?.point(cost(group)?));
        KeyGrid::join_points(grid, lines(&|groups| groups.iter().filter_map(point).collect()))
    };
    let by_band = |groups: &[Group]| {
        let deepest = groups.iter().rfind(|group| group.unfinished() == 0);
        let point = |band: &RangeInclusive<u8>| {
            Some(Point::new(
                f64::from(band.start() + band.end()) / 2.0,
                Accuracy::of(deepest?, band)?.share(),
            ))
        };
        bands.iter().filter_map(point).collect()
    };
    let (time, nodes) = (
        Axis::new("Time a move (log scale)", Scale::LogSeconds),
        Axis::new("Nodes a move (log scale)", Scale::Log),
    );
    let stones = Axis::new("Stones on the board", Scale::Whole);
    let mut sections = Vec::from_iter(finding(groups).map(Section::Text));
    sections.extend([
        chart("time", "Accuracy against time", time, against(|group| Some(group.seconds()[1]))),
        Section::Table(overall_table(groups, baseline)),
        chart("nodes", "Accuracy against nodes", nodes, against(Group::nodes)),
        chart(
            "stones",
            "Accuracy by stone count, at each engine's greatest depth",
            stones,
            lines(&by_band),
        ),
        Section::Detail(table_by_stones(groups, &bands)),
    ]);
    sections
}

/// The most accurate search, and whether it is significantly ahead of the next engine.
fn finding(groups: &[Group]) -> Option<String> {
    let mut ranked =
        Vec::from_iter(groups.iter().filter_map(|group| Some((group, Accuracy::overall(group)?))));
    ranked.sort_by(|a, b| b.1.share().total_cmp(&a.1.share()));
    let &(best, accuracy) = ranked.first()?;
    let [_, share, interval] = accuracy.cells();
    let rival =
        ranked.iter().find(|(group, _)| group.engine != best.engine).and_then(|&(rival, _)| {
            let is_clear = Paired::of(best, rival).discordance()?.is_significant();
            let extent = if is_clear {
                "statistically significant"
            } else {
                "not statistically significant"
            };
            Some(format!(" Its lead over {} is {extent}.", rival.label()))
        });
    let (best, judged) = (best.label(), counted(accuracy.judged, "position"));
    Some(format!(
        "The most accurate search is {best}, which plays a best move in {share} ({interval}) of {judged}.{}",
        rival.unwrap_or_default()
    ))
}

fn overall_table(groups: &[Group], baseline: Option<&str>) -> Table {
    let engines = Vec::from_iter(by_engine(groups));
    let is_baseline =
        |groups: &&[Group]| baseline.map(name_key) == Some(name_key(&groups[0].engine));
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
    for (group, accuracy) in
        groups.iter().filter_map(|group| Some((group, Accuracy::overall(group)?)))
    {
        let other = counterpart(baseline, group).filter(|other| other.engine != group.engine);
        let test = other.and_then(|other| Paired::of(group, other).discordance());
        let test = test.map_or(["-"; 3].map(String::from), Discordance::cells);
        table.push(
            [group.engine.clone(), group.depth_text()]
                .into_iter()
                .chain(accuracy.cells())
                .chain(test),
        );
    }
    table
}

fn table_by_stones(groups: &[Group], bands: &[RangeInclusive<u8>]) -> Table {
    let columns = ["Engine", "Depth", "Stones", "Kept", "Accuracy", "95% interval"];
    let mut table = Table::new("Accuracy by stone count", &columns).with_key_columns(3);
    for group in groups {
        for (band, accuracy) in
            bands.iter().filter_map(|band| Some((band, Accuracy::of(group, band)?)))
        {
            let name = [group.engine.clone(), group.depth_text(), band_text(band)];
            table.push(name.into_iter().chain(accuracy.cells()));
        }
    }
    table
}
