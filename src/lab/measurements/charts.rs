//! The measurements as charts: growth with depth, the saving from each engine, and table sizes.

use std::collections::BTreeSet;

use super::groups::{Group, by_engine};
use super::theory;
use crate::lab::report::{
    Axis, Bar, Chart, Plot, Point, Scale, Section, Series, Stroke, Table, number,
};
use crate::search::Unit;

/// The engines that count depth in each unit, with the unit's plural and the end of its file names.
fn by_unit(groups: &[Group]) -> impl Iterator<Item = (Vec<&[Group]>, &'static str, &'static str)> {
    let parts = [(Unit::Ply, "plies", ""), (Unit::Step, "steps", "-steps")].into_iter();
    let engines =
        |unit| by_engine(groups).filter(|groups| groups[0].unit() == unit).collect::<Vec<_>>();
    let present = parts
        .map(move |(unit, plural, suffix)| (engines(unit), plural, suffix))
        .filter(|part| !part.0.is_empty());
    // The first unit takes the plain names, so that every report has nodes.svg and time.svg.
    present.enumerate().map(|(index, (engines, plural, suffix))| {
        (engines, plural, if index == 0 { "" } else { suffix })
    })
}

pub(crate) fn positions_text(group: &Group) -> String {
    match (group.trials.len(), group.first().stones) {
        (1, 0) => "From the empty board".to_owned(),
        (1, stones) => format!("From one position with {stones} stones"),
        (count, _) => format!("Mean of {count} positions"),
    }
}

pub(super) fn by_depth(groups: &[Group]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (engines, plural, suffix) in by_unit(groups) {
        let lines = |point: &dyn Fn(&Group) -> Option<Point>| -> Vec<Series> {
            let line = |groups: &&[Group]| Series {
                name: groups[0].engine.clone(),
                stroke: Stroke::Line,
                points: groups.iter().filter_map(point).collect(),
            };
            engines.iter().map(line).collect()
        };
        let has_unfinished = engines.iter().copied().flatten().any(|group| group.unfinished() > 0);
        let chart = |title: &str, on_unfinished: &str, y: Axis, series| Chart {
            title: title.to_owned(),
            subtitle: format!(
                "{}{}",
                positions_text(&engines[0][0]),
                if has_unfinished { on_unfinished } else { "" }
            ),
            plot: Plot::Lines {
                x: Axis::new(&format!("Depth in {plural}"), Scale::Whole),
                y,
                series,
            },
        };
        let mut nodes = lines(&|group| Some(Point::new(group.depth()?, group.nodes()?)));
        nodes.extend(references(&engines));
        let y = Axis::new("Nodes visited (log scale)", Scale::Log);
        sections.push(Section::Chart(
            format!("nodes{suffix}"),
            chart("Nodes against depth", ". Unfinished searches are left out", y, nodes),
        ));

        let times = lines(&|group| {
            let ([least, median, most], is_unfinished) = (group.seconds(), group.unfinished() > 0);
            let interval = (group.is_repeated() && !is_unfinished).then_some((least, most));
            let depth = group.depth()?;
            (median > 0.0 || !is_unfinished).then(|| Point {
                interval,
                is_unfinished,
                ..Point::new(depth, median)
            })
        });
        let y = Axis::new("Time (log scale)", Scale::LogSeconds);
        sections.push(Section::Chart(
            format!("time{suffix}"),
            chart(
                "Time against depth",
                ". A hollow marker is a search that was stopped unfinished",
                y,
                times,
            ),
        ));
    }
    sections
}

/// The full tree and the best case, at the depths that were asked for.
fn references(engines: &[&[Group]]) -> Vec<Series> {
    let depths: BTreeSet<u8> =
        engines.iter().copied().flatten().filter_map(|group| group.depth_limit).collect();
    let (sample, unit) = (&engines[0][0], engines[0][0].unit());
    let curve = |name: &str, size: &dyn Fn(u8, u8) -> f64| Series {
        name: name.to_owned(),
        stroke: Stroke::Reference,
        points: depths
            .iter()
            .map(|&depth| Point::new(depth.into(), sample.mean(|row| size(row.stones, depth))))
            .collect(),
    };
    let mut curves =
        vec![curve("full tree", &|stones, depth| theory::full_tree(stones, depth, unit))];
    curves
        .extend((unit == Unit::Ply).then(|| curve("Knuth–Moore best case", &theory::minimal_tree)));
    curves.retain(|curve| !curve.points.is_empty());
    curves
}

/// Nodes and the children scored for ordering: the work that a technique should be judged by.
fn work(group: &Group) -> Option<f64> {
    Some(group.nodes()? + group.count(|counters| counters.ordering_evals).unwrap_or(0.0))
}

/// Compares the engines at the greatest depth that the most of them finished.
pub(super) fn savings(groups: &[Group]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (engines, plural, suffix) in by_unit(groups) {
        let finished_at = |depth: u8| -> Vec<(&Group, f64)> {
            let at_depth =
                engines.iter().copied().flatten().filter(|group| group.depth_limit == Some(depth));
            at_depth.filter_map(|group| Some((group, work(group)?))).collect()
        };
        let depths = engines.iter().copied().flatten().filter_map(|group| group.depth_limit);
        let Some(depth) = depths.max_by_key(|&depth| (finished_at(depth).len(), depth)) else {
            continue;
        };
        let rungs = finished_at(depth);
        let [(first, first_work), _, ..] = rungs[..] else { continue };
        let factor = |before: f64, after: f64| {
            number::ratio(before, after)
                .map_or("-".to_owned(), |factor| format!("{}×", number::rounded(factor)))
        };

        let title = format!("What each engine saves at {depth} {plural}");
        let columns = [
            "Engine",
            "Work",
            "Less than the row above",
            "Less than the first",
            "Time",
            "Faster than the first",
        ];
        let mut table = Table::new(&title, &columns)
            .with_note("Work is the nodes visited plus the children scored to order them.");
        let mut bars = Vec::new();
        for (index, &(group, work)) in rungs.iter().enumerate() {
            let (seconds, saving) = (group.seconds()[1], factor(first_work, work));
            let (step, speedup) = (
                factor(rungs[index.saturating_sub(1)].1, work),
                factor(first.seconds()[1], seconds),
            );
            table.push([
                group.engine.clone(),
                number::count(work),
                step,
                saving.clone(),
                number::time(seconds),
                speedup,
            ]);
            let text = if index == 0 {
                number::time(seconds)
            } else if work > first_work {
                format!("{} more, {}", factor(work, first_work), number::time(seconds))
            } else {
                format!("{saving} less, {}", number::time(seconds))
            };
            bars.push(Bar { name: group.engine.clone(), value: work, interval: None, text });
        }
        let plot = Plot::Bars {
            axis: Axis::new("Nodes and ordering evaluations (log scale)", Scale::Log),
            bars,
        };
        let subtitle = format!("{}. Savings are against the first engine", positions_text(first));
        sections.extend([
            Section::Chart(format!("savings{suffix}"), Chart { title, subtitle, plot }),
            Section::Detail(table),
        ]);
    }
    sections
}

/// An engine's name without its table size, so that the sizes of one engine form one line.
fn family(group: &Group) -> String {
    let size = format!("hash={}", group.first().table_mib);
    let name = group.engine.replace(&format!("{size},"), "").replace(&size, "");
    format!("{} at depth {}", name.trim_end_matches([',', ':', ' ']), group.depth_text())
}

/// Hit rate against table size, at each engine's greatest depth, where sizes differ.
pub(super) fn table_sizes(groups: &[Group]) -> Option<Section> {
    let mut series: Vec<Series> = Vec::new();
    let mut sizes = BTreeSet::new();
    for (group, rate) in by_engine(groups)
        .filter_map(|groups| groups.iter().rev().find_map(|group| Some((group, group.hit_rate()?))))
    {
        let (name, point) = (family(group), Point::new(group.first().table_mib as f64, rate));
        sizes.insert(group.first().table_mib);
        match series.iter_mut().find(|series| series.name == name) {
            Some(series) => series.points.push(point),
            None => series.push(Series { name, stroke: Stroke::Line, points: vec![point] }),
        }
    }
    series.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
    let (x, y) = (
        Axis::new("Table size in MiB (log scale)", Scale::Log),
        Axis::new("Probes that hit", Scale::Percent),
    );
    let chart = Chart {
        title: "Hit rate against table size".into(),
        subtitle: positions_text(&groups[0]),
        plot: Plot::Lines { x, y, series },
    };
    (sizes.len() > 1).then(|| Section::Chart("table-size".into(), chart))
}
