//! Figures against the number that a key has: threads, the size of the table, or any other.

use pentago_core::text::name_key;
use pentago_core::words::counted;

use super::accuracy::Accuracy;
use super::charts::positions_text;
use super::groups::{Group, Trial};
use super::paired::{Paired, Ratio, ratio_text};
use crate::report::{Axis, Chart, Point, Scale, Section, Series, Stroke, Table, number};
use crate::run::{KeyFamily, KeyGrid, THREADS};

/// One family's numbers and groups, at the greatest depth that the most of them finished.
struct Curve<'a> {
    /// With the depth.
    name: String,
    /// As the family is called in every chart, so that it keeps its colour.
    series_name: String,
    members: Vec<(f64, &'a Group)>,
}

impl<'a> Curve<'a> {
    fn all(groups: &'a [Group], grid: &KeyGrid) -> Vec<Curve<'a>> {
        grid.families.iter().filter_map(|family| Curve::of(groups, family, &grid.key)).collect()
    }

    fn of(groups: &'a [Group], family: &KeyFamily, key: &str) -> Option<Curve<'a>> {
        let finished = |(number, name): &(f64, String)| {
            let (number, name) = (*number, name_key(name));
            let own = groups.iter().filter(move |group| name_key(&group.engine) == name);
            own.filter(|group| group.is_finished()).map(move |group| (number, group))
        };
        let mut members = Vec::from_iter(family.members.iter().flat_map(finished));
        let depths = Vec::from_iter(members.iter().map(|(_, group)| group.depth_limit));
        let reach =
            |&depth: &Option<u8>| (depths.iter().filter(|&&other| other == depth).count(), depth);
        let depth = depths.iter().copied().max_by_key(reach)?;
        members.retain(|(_, group)| group.depth_limit == depth);
        let at =
            depth.map_or_else(String::new, |_| format!(" at depth {}", members[0].1.depth_text()));
        let [name, series_name] = [at, format!(" by {key}")].map(|end| family.name.clone() + &end);
        (members.len() > 1).then_some(Curve { name, series_name, members })
    }

    fn series(&self, point: impl Fn(f64, &Group) -> Option<Point>) -> Series {
        Series::line(
            &self.series_name,
            self.members.iter().filter_map(|&(x, group)| point(x, group)),
        )
    }

    fn speed_up(&self, group: &Group) -> Option<Ratio> {
        Paired::of(self.members[0].1, group).time_ratio()
    }

    fn overhead(&self, group: &Group) -> Option<Ratio> {
        Paired::of(group, self.members[0].1).ratio(Trial::nodes)
    }
}

/// The end of a subtitle, which says at what depth the curves are.
fn depths_text(curves: &[Curve]) -> String {
    let depth = |curve: &Curve| (curve.members[0].1.depth_limit, curve.members[0].1.unit());
    match curves.first().map(|curve| curve.members[0].1) {
        _ if curves.windows(2).any(|pair| depth(&pair[0]) != depth(&pair[1])) => {
            format!(": {}", Vec::from_iter(curves.iter().map(|curve| &curve.name[..])).join("; "))
        }
        Some(group) if group.depth_limit.is_some() => format!(", at {}", group.depth_with_unit()),
        _ => String::new(),
    }
}

/// Nodes, time, accuracy and table hits against each key but `threads`.
pub(super) fn curves(groups: &[Group], grids: &[KeyGrid]) -> Vec<Section> {
    let mut sections = Vec::new();
    for grid in grids.iter().filter(|grid| grid.key != THREADS) {
        let curves = Curve::all(groups, grid);
        let subtitle = positions_text(&groups[0]) + &depths_text(&curves);
        let mut chart = |name: String, what: &str, y, point: fn(f64, &Group) -> Option<Point>| {
            let series = Vec::from_iter(curves.iter().map(|curve| curve.series(point)));
            if series.iter().any(|series| series.points.len() > 1) {
                let title = format!("{what} against {}", grid.key);
                let chart = Chart::lines(&title, &subtitle, [grid.axis(), y], series);
                sections.push(Section::Chart(name, chart));
            }
        };
        let y = Axis::new("Nodes visited", Scale::Log);
        chart(grid.chart_name("nodes"), "Nodes visited", y, |x, group| {
            Some(Point::new(x, group.nodes()?))
        });
        let y = Axis::new("Time", Scale::LogSeconds);
        chart(grid.chart_name("time"), "Time", y, |x, group| Some(Point::new(x, group.seconds())));
        chart(grid.chart_name("accuracy"), "Accuracy", Accuracy::axis(), |x, group| {
            Some(Accuracy::overall(group)?.point(x))
        });
        if grid.key == "hash" {
            let y = Axis::new("Probes that hit", Scale::Percent);
            chart("table-size".into(), "Hit rate", y, |x, group| {
                Some(Point::new(x, group.hit_rate()?))
            });
        }
    }
    sections
}

/// Speed-up and search overhead, where engines differ only in their threads.
pub(super) fn threads(groups: &[Group], grids: &[KeyGrid]) -> Vec<Section> {
    let Some(grid) = grids.iter().find(|grid| grid.key == THREADS) else { return Vec::new() };
    let mut curves = Curve::all(groups, grid);
    // A search that ends by the clock takes as long on any number of threads.
    curves
        .retain(|curve| curve.members[0].1.depth_limit.is_some() || !curve.name.contains("time="));
    let Some(first) = curves.first() else { return Vec::new() };

    let note = "Speed-up is in time, and overhead in nodes visited, each against the fewest threads. \
                The intervals are 95% ones, paired by position.";
    let columns = ["Engine", "Threads", "Time", "Speed-up", "Visited", "Overhead"];
    let mut table = Table::new("Threads", &columns).with_key_columns(2).with_note(note);
    for curve in &curves {
        for &(threads, group) in &curve.members {
            table.push([
                curve.name.clone(),
                threads.to_string(),
                number::time(group.seconds()),
                ratio_text(curve.speed_up(group)),
                number::or_dash(group.nodes(), number::count),
                ratio_text(curve.overhead(group)),
            ]);
        }
    }
    let point =
        |x: f64, ratio: Ratio| Point { interval: ratio.interval, ..Point::new(x, ratio.estimate) };
    let speed_ups =
        curves.iter().map(|curve| curve.series(|x, group| Some(point(x, curve.speed_up(group)?))));
    let overheads =
        curves.iter().map(|curve| curve.series(|x, group| Some(point(x, curve.overhead(group)?))));
    let (fewest, (most, widest)) = (first.members[0].0, first.members[first.members.len() - 1]);
    let mut ideal = first.series(|x, _| Some(Point::new(x, x / fewest)));
    (ideal.name, ideal.stroke) = ("ideal".into(), Stroke::Reference);
    let subtitle = format!("{}{}. {note}", positions_text(widest), depths_text(&curves));
    let chart = |name: &str, title: &str, y: &str, series: Vec<Series>| {
        let axes = [grid.axis(), Axis::new(y, Scale::Linear)];
        Section::Chart(name.into(), Chart::lines(title, &subtitle, axes, series))
    };
    vec![
        Section::Text(format!(
            "On {most} threads, {} is {} as fast as on {}, and visits {} the nodes.",
            first.name,
            ratio_text(first.speed_up(widest)),
            counted(fewest, "thread"),
            ratio_text(first.overhead(widest))
        )),
        chart("speed-up", "Speed-up", "Times as fast", speed_ups.chain([ideal]).collect()),
        Section::Table(table),
        chart("overhead", "Search overhead", "Times the nodes visited", overheads.collect()),
    ]
}
