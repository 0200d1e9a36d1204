//! Accuracy against perfect play: how often a move keeps the value of a won or tied position.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::groups::{Group, by_engine};
use super::row::SearchResult;
use crate::lab::report::{Axis, Chart, Plot, Point, Scale, Section, Series, Stroke, Table, number};

const MOST_BANDS: usize = 8;

#[derive(Clone, Copy)]
struct Accuracy {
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

    fn overall(group: &Group) -> Option<Accuracy> {
        Accuracy::of(group, &(0..=u8::MAX))
    }

    fn share(self) -> f64 {
        self.kept / self.judged
    }

    /// Wilson's 95% interval.
    fn interval(self) -> (f64, f64) {
        let z_squared = 1.96_f64.powi(2);
        let reach = (z_squared * (self.kept * (1.0 - self.share()) + z_squared / 4.0)).sqrt();
        let end = |reach: f64| {
            ((self.kept + z_squared / 2.0 + reach) / (self.judged + z_squared)).clamp(0.0, 1.0)
        };
        (end(-reach), end(reach))
    }

    fn point(self, x: f64) -> Point {
        Point { interval: Some(self.interval()), ..Point::new(x, self.share()) }
    }

    fn cells(self) -> [String; 3] {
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

/// Nothing, unless the suite has exact values.
pub(super) fn sections(groups: &[Group]) -> Vec<Section> {
    let bands = bands(groups);
    if bands.is_empty() {
        return Vec::new();
    }
    let note = "The share of won or tied positions in which the move keeps the exact value.";
    let mut overall = Table::new(
        "Accuracy against perfect play",
        &["Engine", "Depth", "Kept", "Accuracy", "95% interval"],
    )
    .with_note(&(note.to_owned() + &left_out(groups)));
    let mut by_stones = Table::new(
        "Accuracy by stone count",
        &["Engine", "Depth", "Stones", "Kept", "Accuracy", "95% interval"],
    );
    for group in groups {
        let name = [group.engine.clone(), group.depth_text()];
        if let Some(accuracy) = Accuracy::overall(group) {
            overall.push(name.clone().into_iter().chain(accuracy.cells()));
        }
        for (band, accuracy) in
            bands.iter().filter_map(|band| Some((band, Accuracy::of(group, band)?)))
        {
            by_stones
                .push(name.clone().into_iter().chain([band_text(band)]).chain(accuracy.cells()));
        }
    }
    let chart = |name: &str, title: &str, x: Axis, points: &dyn Fn(&[Group]) -> Vec<Point>| {
        let series = by_engine(groups).map(|groups| Series {
            name: groups[0].engine.clone(),
            stroke: Stroke::Line,
            points: points(groups),
        });
        let plot = Plot::Lines {
            x,
            y: Axis::new("Moves that keep the value", Scale::Percent),
            series: series.collect(),
        };
        Section::Chart(
            format!("accuracy-{name}"),
            Chart { title: title.to_owned(), subtitle: note.to_owned(), plot },
        )
    };
    let against = |cost: fn(&Group) -> f64| {
        move |groups: &[Group]| {
            groups
                .iter()
                .filter_map(|group| Some(Accuracy::overall(group)?.point(cost(group))))
                .collect()
        }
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
    vec![
        Section::Table(overall),
        chart(
            "nodes",
            "Accuracy against nodes",
            Axis::new("Nodes a move (log scale)", Scale::Log),
            &against(|group| group.nodes().unwrap_or(0.0)),
        ),
        chart(
            "time",
            "Accuracy against time",
            Axis::new("Time a move (log scale)", Scale::LogSeconds),
            &against(|group| group.seconds()[1]),
        ),
        chart(
            "stones",
            "Accuracy by stone count, at each engine's greatest depth",
            Axis::new("Stones on the board", Scale::Whole),
            &by_band,
        ),
        Section::Detail(by_stones),
    ]
}
