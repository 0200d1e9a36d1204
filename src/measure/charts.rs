//! How nodes and time grow with depth.

use std::collections::BTreeSet;

use pentago_core::search::Unit;
use pentago_core::words::counted;

use super::groups::{Group, by_engine};
use super::theory;
use crate::report::{Axis, Chart, Point, Scale, Section, Series, Stroke};

/// The full tree is drawn up to this many times the most nodes measured, so that the rest stays readable.
const HEADROOM: f64 = 5.0;

/// The engines that count depth in one unit.
pub(super) struct SameUnit<'a> {
    pub engines: Vec<&'a [Group]>,
    /// The unit's singular and plural.
    pub units: [&'static str; 2],
    /// The end of its charts' names.
    pub suffix: &'static str,
}

pub(super) fn by_unit(groups: &[Group]) -> Vec<SameUnit<'_>> {
    let mut parts = Vec::new();
    for (unit, units) in [(Unit::Ply, ["ply", "plies"]), (Unit::Step, ["step", "steps"])] {
        let engines = Vec::from_iter(by_engine(groups).filter(|groups| groups[0].unit() == unit));
        // The first unit takes the plain names, so that every report has nodes.svg and time.svg.
        let suffix = if parts.is_empty() { "" } else { "-steps" };
        parts.extend((!engines.is_empty()).then_some(SameUnit { engines, units, suffix }));
    }
    parts
}

pub(crate) fn positions_text(group: &Group) -> String {
    match (group.trials.len(), group.first().stones) {
        (1, 0) => "From the empty board".to_owned(),
        (1, stones) => format!("From one position with {}", counted(stones, "stone")),
        (count, _) => format!("Mean of {count} positions"),
    }
}

pub(super) fn by_depth(groups: &[Group]) -> Vec<Section> {
    let both = |part: &SameUnit| {
        [("nodes", part.nodes_chart()), ("time", part.time_chart())]
            .map(|(name, chart)| Section::Chart(format!("{name}{}", part.suffix), chart))
    };
    by_unit(groups).iter().flat_map(both).collect()
}

impl<'a> SameUnit<'a> {
    fn groups(&self) -> impl Iterator<Item = &'a Group> {
        self.engines.iter().copied().flatten()
    }

    /// The depths that were asked for.
    pub fn depths(&self) -> BTreeSet<u8> {
        self.groups().filter_map(|group| group.depth_limit).collect()
    }

    /// The groups that have a figure, at the greatest depth at which the most of them have it.
    pub fn deepest_with(&self, figure: fn(&Group) -> Option<f64>) -> Vec<&'a Group> {
        let at = |depth: u8| {
            let at_depth = self.groups().filter(|group| group.depth_limit == Some(depth));
            Vec::from_iter(at_depth.filter(|group| figure(group).is_some()))
        };
        self.depths().into_iter().map(at).max_by_key(Vec::len).unwrap_or_default()
    }

    fn lines(&self, point: fn(&Group) -> Option<Point>) -> Vec<Series> {
        let line =
            |groups: &&[Group]| Series::line(&groups[0].engine, groups.iter().filter_map(point));
        self.engines.iter().map(line).collect()
    }

    /// `remarks` go below the title where they apply.
    fn chart(&self, title: &str, y: Axis, series: Vec<Series>, remarks: &[(bool, &str)]) -> Chart {
        let remarks =
            remarks.iter().filter(|remark| remark.0).map(|remark| format!(". {}", remark.1));
        let subtitle = positions_text(&self.engines[0][0]) + &String::from_iter(remarks);
        let x = Axis::new(&format!("Depth in {}", self.units[1]), Scale::Whole);
        Chart::lines(title, &subtitle, [x, y], series)
    }

    pub fn has_unfinished(&self) -> bool {
        self.groups().any(|group| !group.is_finished())
    }

    pub fn expanded_chart(&self) -> Chart {
        let series = self.lines(|group| Some(Point::new(group.depth()?, group.expanded()?)));
        let remarks = [
            (true, "A node is expanded when its moves are generated"),
            (self.has_unfinished(), "Unfinished searches are left out"),
        ];
        let y = Axis::new("Nodes expanded", Scale::Log);
        self.chart("Nodes expanded by depth", y, series, &remarks)
    }

    fn nodes_chart(&self) -> Chart {
        let unit = self.engines[0][0].unit();
        let mut series = self.lines(|group| Some(Point::new(group.depth()?, group.nodes()?)));
        let mut full_tree =
            self.reference("full tree", |stones, depth| theory::full_tree(stones, depth, unit));
        let (most, depths) =
            (self.groups().filter_map(Group::nodes).fold(0.0, f64::max), full_tree.points.len());
        full_tree.points.retain(|point| point.y <= HEADROOM * most);
        series.extend((full_tree.points.len() >= depths.min(2)).then_some(full_tree));
        if unit == Unit::Ply {
            series.push(self.reference("Knuth–Moore best case", theory::minimal_tree));
        }
        let beats_best_case = |group: &Group| {
            group.nodes().zip(group.best_case()).is_some_and(|(nodes, best)| nodes < best)
        };
        let remarks = [
            (self.has_unfinished(), "Unfinished searches are left out"),
            (
                self.groups().any(beats_best_case),
                "The best case is for plain alpha-beta, which searches a board again each time that it is \
                 reached. A table, merged moves, pruning and early wins can all get below it",
            ),
        ];
        self.chart(
            "Nodes visited by depth",
            Axis::new("Nodes visited", Scale::Log),
            series,
            &remarks,
        )
    }

    fn time_chart(&self) -> Chart {
        let series = self.lines(|group| {
            let (median, is_unfinished) = (group.seconds(), !group.is_finished());
            let interval = (group.is_repeated() && !is_unfinished).then(|| group.seconds_range());
            let point = Point { interval, is_unfinished, ..Point::new(group.depth()?, median) };
            (median > 0.0 || !is_unfinished).then_some(point)
        });
        let remarks = [
            (self.groups().any(Group::is_repeated), "Bars span the repeats"),
            (self.has_unfinished(), "A hollow marker is a search that was stopped unfinished"),
        ];
        self.chart("Time by depth", Axis::new("Time", Scale::LogSeconds), series, &remarks)
    }

    /// The size of a tree by stones and depth, at the depths that were asked for.
    fn reference(&self, name: &str, size: impl Fn(u8, u8) -> f64) -> Series {
        let point = |depth: u8| {
            Point::new(depth.into(), self.engines[0][0].mean(|trial| size(trial.row.stones, depth)))
        };
        Series {
            stroke: Stroke::Reference,
            ..Series::line(name, self.depths().into_iter().map(point))
        }
    }
}
