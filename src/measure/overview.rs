//! A `measure` run beside a tournament of the same engines: cost, accuracy and Elo together.

use std::path::Path;

use anyhow::{Result, ensure};

use super::accuracy::Accuracy;
use super::groups::{Group, noise_warning};
use super::{LogSize, read_groups};
use crate::report::number::{self, or_dash};
use crate::report::{Axis, Chart, Point, Report, Scale, Section, Series, Stroke, Table, list};
use crate::run::{Entrant, Manifest};
use crate::tournament::{RatedEngine, RatingList};

/// An engine at one depth that both runs have.
struct SharedEngine<'a> {
    group: &'a Group,
    rated: &'a RatedEngine,
}

/// Whether the searches of a group are those of a player: the same spec, at the same depth.
fn is_search_of(player: &Entrant, group: &Group, measured: &[Entrant]) -> bool {
    group.spec_in(measured).cloned().is_some_and(|mut spec_text| {
        group.depth_limit.inspect(|depth| spec_text.set("depth", &depth.to_string()));
        spec_text.sort();
        spec_text == player.spec_text
    })
}

pub(crate) fn overview(folder: &Path, manifest: &Manifest, ratings: &RatingList) -> Result<Report> {
    let (groups, measured) = (read_groups(folder, &mut LogSize::default())?, manifest.entrants());
    let (mut engines, mut unmatched) = (Vec::new(), Vec::new());
    for rated in &ratings.engines {
        let mut finished = groups.iter().filter(|group| group.is_finished());
        match finished.find(|group| is_search_of(&rated.entrant, group, &measured)) {
            Some(group) => engines.push(SharedEngine { group, rated }),
            None => unmatched.push(&rated.entrant.name),
        }
    }
    ensure!(
        !engines.is_empty(),
        "the runs have no engine in common. One must have the same keys in both, and in the tournament a depth= that was measured"
    );
    engines.sort_by(|a, b| a.group.seconds().total_cmp(&b.group.seconds()));

    let by_accuracy =
        Frontier::of(&engines, |engine, x| Some(Accuracy::overall(engine.group)?.point(x)));
    let by_elo = Frontier::of(&engines, |engine, x| Some(engine.rated.point(x)));
    let elo_chart = by_elo.chart("Strength against time", Axis::new("Elo", Scale::Linear));
    let mut charts = vec![Section::Chart("frontier-elo".into(), elo_chart)];
    let (frontier, quality) = if by_accuracy.points.is_empty() {
        (&by_elo, "strength")
    } else {
        let chart = by_accuracy.chart("Accuracy against time", Accuracy::axis());
        charts.insert(0, Section::Chart("frontier".into(), chart));
        (&by_accuracy, "accuracy")
    };
    let names = Vec::from_iter(frontier.best.iter().map(|&(name, _)| name));
    let mut caveats = Vec::from_iter(noise_warning(engines.iter().map(|engine| engine.group)));
    if !unmatched.is_empty() {
        caveats.push(format!("No finished measurement matches {}.", list(&unmatched)));
    }
    caveats.extend(ratings.caveats.iter().cloned());

    let finding = format!(
        "These engines have more {quality} than every quicker one, starting with the quickest: {}.",
        names.join("; ")
    );
    let mut sections = vec![
        Section::Text(finding),
        charts.remove(0),
        Section::Table(table(&engines, &names, &ratings.note)),
    ];
    sections.push(Section::List("Caveats".into(), caveats));
    sections.extend(charts);
    let searches = format!("Searches: {}, by {}", manifest.title, manifest.machines.join("; "));
    let provenance = [searches].into_iter().chain(ratings.provenance.iter().cloned()).collect();
    Ok(Report { title: "Cost, accuracy and strength".into(), sections, provenance })
}

fn table(engines: &[SharedEngine], frontier: &[&str], rating_note: &str) -> Table {
    let columns = ["Engine", "Visited", "Time", "Accuracy", "95% interval", "Elo", "Frontier"];
    let mut table = Table::new("Cost, accuracy and strength", &columns).with_note(&format!(
        "Nodes and time are means over the measured positions. {rating_note}."
    ));
    for SharedEngine { group, rated } in engines {
        let name = &rated.entrant.name;
        let accuracy = Accuracy::overall(group);
        let [_, share, interval] = accuracy.map_or(["-"; 3].map(String::from), Accuracy::cells);
        let (nodes, time) = (or_dash(group.nodes(), number::count), number::time(group.seconds()));
        let is_best = if frontier.contains(&name.as_str()) { "yes" } else { "no" };
        table.push([name.clone(), nodes, time, share, interval, rated.text(), is_best.to_owned()]);
    }
    table
}

/// Each engine's quality against its time, from the quickest up.
struct Frontier<'a> {
    points: Vec<(&'a str, Point)>,
    /// Those that are better than every quicker one.
    best: Vec<(&'a str, Point)>,
}

impl<'a> Frontier<'a> {
    fn of(
        engines: &[SharedEngine<'a>],
        point: fn(&SharedEngine, f64) -> Option<Point>,
    ) -> Frontier<'a> {
        let named = |engine: &SharedEngine<'a>| {
            Some((engine.rated.entrant.name.as_str(), point(engine, engine.group.seconds())?))
        };
        let (points, mut best) = (Vec::from_iter(engines.iter().filter_map(named)), Vec::new());
        for &(name, point) in &points {
            if best.last().is_none_or(|(_, last): &(&str, Point)| point.y > last.y) {
                best.push((name, point));
            }
        }
        Frontier { points, best }
    }

    fn chart(&self, title: &str, y: Axis) -> Chart {
        let marker = |&(name, point): &(&str, Point)| Series {
            stroke: Stroke::MarkersOnly,
            ..Series::line(name, [point])
        };
        let best = self.best.iter().map(|(_, point)| Point::new(point.x, point.y));
        let line = Series::line("frontier", best);
        let line = (self.best.len() > 1).then_some(Series { stroke: Stroke::Reference, ..line });
        let subtitle =
            "With 95% intervals. An engine is on the frontier if no quicker one did as well";
        let x = Axis::new("Time a move", Scale::LogSeconds);
        Chart::lines(title, subtitle, [x, y], self.points.iter().map(marker).chain(line).collect())
    }
}
