//! The ratings of a tournament as people read them, and their charts.

use anyhow::{Context, Result};
use pentago_core::words::counted;

use super::ratings::Ratings;
use super::standings::Standings;
use super::statistics::with_margin;
use super::verdict::{Caveats, caveats};
use crate::report::{Axis, Bar, Chart, Plot, Point, Scale, Section, Series, Stroke};
use crate::run::{Entrant, KeyFamily, KeyGrid, Manifest};

/// The most engines that a chart can tell apart.
const MAX_MARKERS: usize = 28;

pub(crate) struct RatedEngine {
    pub entrant: Entrant,
    elo: f64,
    /// Half the 95% interval. The baseline has none.
    margin: Option<f64>,
    seconds_per_move: Option<f64>,
}

impl RatedEngine {
    pub fn text(&self) -> String {
        self.margin.map_or("0 (baseline)".to_owned(), |margin| with_margin(self.elo, margin))
    }

    fn interval(&self) -> Option<(f64, f64)> {
        self.margin.map(|margin| (self.elo - margin, self.elo + margin))
    }

    pub fn point(&self, x: f64) -> Point {
        Point { interval: self.interval(), ..Point::new(x, self.elo) }
    }
}

pub(crate) struct RatingList {
    /// From the strongest down.
    pub engines: Vec<RatedEngine>,
    /// What the ratings are counted from.
    pub note: String,
    pub(super) ratings: Ratings,
    pub caveats: Vec<String>,
    pub provenance: Vec<String>,
}

impl RatingList {
    pub fn of(standings: &Standings, manifest: &Manifest) -> Result<RatingList> {
        let (schedule, ratings) =
            (&standings.schedule, standings.ratings(manifest.baseline.as_deref()));
        let rated = |engine: usize| {
            let entrant = Entrant::parse(schedule.engines.get(engine)?)?;
            Some(RatedEngine {
                entrant: Entrant { name: schedule.names[engine].clone(), ..entrant },
                elo: ratings.elo[engine],
                margin: (ratings.baseline != Some(engine)).then_some(ratings.margins[engine]),
                seconds_per_move: standings.engines[engine].seconds.mean(),
            })
        };
        let engines = ratings.ranking().into_iter().map(rated).collect::<Option<_>>();
        let zero =
            ratings.baseline.map_or("the mean of all engines", |engine| &schedule.names[engine]);
        let openings = schedule.opening_plies.map_or("openings from a suite".to_owned(), |plies| {
            format!("random openings of {}", counted(plies, "ply"))
        });
        let setup = format!("Seed {}, {openings}, each played from both sides", schedule.seed);
        Ok(RatingList {
            engines: engines.context("run.json is damaged: an engine has no settings")?,
            note: format!("Elo from {zero}, with 95% intervals"),
            caveats: caveats(standings, &Caveats::of(manifest)),
            provenance: [setup].into_iter().chain(manifest.provenance()).collect(),
            ratings,
        })
    }

    /// The most useful comes first: the curves of a numeric grid, or else the ratings.
    pub(super) fn charts(&self, entrants: &[Entrant]) -> Vec<Section> {
        let grids = KeyGrid::all(entrants);
        let by_key = |grid: &KeyGrid| Section::Chart(grid.chart_name("elo"), self.key_chart(grid));
        let mut charts = Vec::from_iter(grids.iter().map(by_key));
        let place = usize::from(grids.first().is_some_and(KeyGrid::has_many_values));
        charts.insert(place, Section::Chart("ratings".into(), self.ratings_chart()));
        charts.push(Section::Chart("strength-time".into(), self.time_chart(grids.first())));
        charts
    }

    fn ratings_chart(&self) -> Chart {
        let bar = |rated: &RatedEngine| Bar {
            name: rated.entrant.name.clone(),
            value: rated.elo,
            interval: rated.interval(),
            text: rated.text(),
        };
        let bars = self.engines.iter().map(bar).collect();
        let plot = Plot::Bars { axis: Axis::new("Elo", Scale::Linear), bars };
        Chart { title: "Ratings".into(), subtitle: self.note.clone(), plot }
    }

    fn against(&self, what: &str, x: Axis, series: Vec<Series>) -> Chart {
        let axes = [x, Axis::new("Elo", Scale::Linear)];
        Chart::lines(&format!("Strength against {what}"), &self.note, axes, series)
    }

    fn key_chart(&self, grid: &KeyGrid) -> Chart {
        let point = |(x, name): &(f64, String)| {
            Some(self.engines.iter().find(|rated| rated.entrant.name == *name)?.point(*x))
        };
        let line = |family: &KeyFamily| {
            // This is the family's name in the chart against time too, so it keeps its colour.
            let name = format!("{} by {}", family.name, grid.key);
            Series::line(&name, family.members.iter().filter_map(point))
        };
        self.against(&grid.key, grid.axis(), grid.families.iter().map(line).collect())
    }

    fn time_chart(&self, grid: Option<&KeyGrid>) -> Chart {
        let markers = |name: &str, engines: &[RatedEngine]| {
            let points =
                engines.iter().filter_map(|rated| Some(rated.point(rated.seconds_per_move?)));
            Series { stroke: Stroke::MarkersOnly, ..Series::line(name, points) }
        };
        let each = self.engines.chunks(1).map(|one| markers(&one[0].entrant.name, one)).collect();
        let mut series = KeyGrid::join_points(grid, each);
        if series.len() > MAX_MARKERS {
            series = vec![markers("an entrant", &self.engines)];
        }
        self.against("time", Axis::new("Time a move", Scale::LogSeconds), series)
    }
}
