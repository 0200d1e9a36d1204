//! What a tournament showed, for people: tables, charts and a part for each entrant.

use anyhow::Result;

use super::ratings::Ratings;
use super::standings::{Pairing, Standings};
use super::statistics::{Sample, with_margin};
use super::summary::{score, to_json};
use super::totals::Forfeits;
use super::verdict::{caveats, sprt_text, verdict};
use crate::lab::report::number::{self, or_dash};
use crate::lab::report::{
    Axis, Bar, Chart, Plot, Point, Report, Scale, Section, Series, Stroke, Table, counted,
};
use crate::lab::run::{GameEnd, Manifest, RunFolder};

/// The most engines whose cross table a terminal shows, and whose matches are listed in one table.
const MOST_ACROSS: usize = 16;
const MOST_LISTED: usize = 5;
/// The most engines that a chart can tell apart.
const MOST_MARKERS: usize = 28;
const RATING_NOTE: &str = "Elo from the mean of all engines, with 95% intervals";

pub(crate) fn report_of(standings: &Standings, manifest: &Manifest) -> Result<Report> {
    let (ratings, absent) = (standings.ratings(), &manifest.left_out);
    let json = serde_json::to_string_pretty(&to_json(standings, &ratings, absent))? + "\n";
    let showing = Showing { standings, ranking: ratings.ranking(), ratings };
    let engines = standings.engines.len();
    let matches = showing.match_table("Matches", standings.pairings.iter().copied());
    let caveats = Section::List("Caveats".into(), caveats(standings, absent));

    let mut sections =
        vec![Section::Data(RunFolder::SUMMARY, json), Section::Text(verdict(standings, absent))];
    sections.extend(sprt_text(standings).map(Section::Text));
    sections.extend(if engines == 2 {
        vec![Section::Table(matches), Section::Table(showing.engine_table()), caveats]
    } else {
        vec![
            Section::Table(showing.engine_table()),
            caveats,
            if engines > MOST_ACROSS { Section::Detail } else { Section::Table }(
                showing.cross_table(),
            ),
            if engines > MOST_LISTED { Section::Appendix } else { Section::Table }(matches),
        ]
    });
    sections.extend([Section::Text(endings_text(standings)), Section::Heading("Entrants".into())]);
    sections.extend((0..engines).map(|rank| showing.entrant_part(rank)));
    sections.push(Section::Chart("ratings".into(), showing.ratings_chart()));
    sections.push(Section::Chart("strength-time".into(), showing.time_chart()));

    let schedule = standings.schedule;
    let openings = schedule.opening_plies.map_or("openings from a suite".to_owned(), |plies| {
        format!("random openings of {plies} plies")
    });
    let setup = format!("Seed {}, {openings}, each played from both sides", schedule.seed);
    let provenance = [setup].into_iter().chain(manifest.machines.clone()).collect();
    Ok(Report { title: manifest.title.clone(), sections, provenance })
}

fn score_text(games: &[u64; 3]) -> String {
    or_dash(score(games).map(number::percent))
}

fn endings_text(standings: &Standings) -> String {
    let counts = GameEnd::ALL.iter().zip(standings.endings).filter(|&(_, count)| count > 0);
    let endings: Vec<String> = counts.map(|((_, name), count)| format!("{name} {count}")).collect();
    match score(&standings.first_mover) {
        Some(score) => format!(
            "The first mover scored {}. Endings: {}.",
            number::percent(score),
            endings.join(", ")
        ),
        None => "No games yet.".to_owned(),
    }
}

struct Showing<'a> {
    standings: &'a Standings<'a>,
    ratings: Ratings,
    /// The engines from the strongest down.
    ranking: Vec<usize>,
}

impl Showing<'_> {
    fn name(&self, engine: usize) -> String {
        self.standings.schedule.names[engine].clone()
    }

    fn ranked_name(&self, rank: usize) -> String {
        format!("{}. {}", rank + 1, self.name(self.ranking[rank]))
    }

    fn rating(&self, engine: usize) -> String {
        with_margin(self.ratings.elo[engine], self.ratings.margins[engine])
    }

    /// The match of one engine against another, if they have one.
    fn between(&self, engine: usize, opponent: usize) -> Option<Pairing> {
        let (pairings, engines) =
            (&self.standings.pairings, (engine.min(opponent), engine.max(opponent)));
        let index = pairings.binary_search_by_key(&engines, |pairing| pairing.engines).ok()?;
        Some(if engine < opponent { pairings[index] } else { pairings[index].mirrored() })
    }

    fn match_table(&self, title: &str, pairings: impl Iterator<Item = Pairing>) -> Table {
        let columns = ["Engine", "Opponent", "Wins", "Ties", "Losses", "Score", "Elo", "LOS"];
        let mut table = Table::new(title, &columns).with_text_columns(2).with_note(
            "Elo is given with its 95% interval, computed on pairs of games. LOS is the likelihood \
             that the engine is the stronger.",
        );
        for Pairing { engines: (first, second), games, distinct, .. } in pairings {
            let statistics = Sample::of(&distinct).map(Sample::elo).map(|elo| {
                let superiority = match elo.superiority {
                    _ if !elo.is_telling() => "-".to_owned(),
                    0.999.. => ">99.9%".to_owned(),
                    ..0.001 => "<0.1%".to_owned(),
                    chance => number::percent(chance),
                };
                [elo.to_string(), superiority]
            });
            table.push(
                [self.name(first), self.name(second)]
                    .into_iter()
                    .chain(games.iter().rev().map(u64::to_string))
                    .chain([score_text(&games)])
                    .chain(statistics.unwrap_or_default()),
            );
        }
        table
    }

    /// For two engines only their effort, as the table of their match has the rest.
    fn engine_table(&self) -> Table {
        let is_field = self.ranking.len() > 2;
        let mut columns = vec!["Engine"];
        columns.extend(["Elo", "Games", "Score"].iter().filter(|_| is_field));
        columns.extend(["Nodes/move", "Depth", "Time/move", "Forfeits", "Overruns"]);
        let mut table = match is_field {
            true => Table::new("Standings", &columns).with_note(
                "Ratings are fitted to all games at once and average zero; each has its 95% interval.",
            ),
            false => Table::new("Effort", &columns),
        };
        for (rank, &engine) in self.ranking.iter().enumerate() {
            let totals = &self.standings.engines[engine];
            let mut cells = vec![self.name(engine)];
            if is_field {
                let (games, score) = (totals.game_count().to_string(), score_text(&totals.games));
                cells = vec![self.ranked_name(rank), self.rating(engine), games, score];
            }
            cells.extend([
                or_dash(totals.nodes.mean().map(number::count)),
                or_dash(totals.depth.mean().map(|depth| format!("{depth:.1}"))),
                or_dash(totals.seconds.mean().map(number::time)),
                totals.forfeits().to_string(),
                or_dash(totals.overruns.map(|moves| moves.to_string())),
            ]);
            table.push_linked(engine, cells);
        }
        table
    }

    fn cross_table(&self) -> Table {
        let ranks = (1..=self.ranking.len()).map(|rank| format!("{rank}."));
        let columns = Vec::from_iter(["Score against".to_owned()].into_iter().chain(ranks));
        let mut table = Table::new("Cross table", &columns);
        for (rank, &engine) in self.ranking.iter().enumerate() {
            let against = |&opponent: &usize| {
                score_text(&self.between(engine, opponent).unwrap_or_default().games)
            };
            let scores = self.ranking.iter().map(against);
            table.push_linked(engine, [self.ranked_name(rank)].into_iter().chain(scores));
        }
        table
    }

    fn entrant_part(&self, rank: usize) -> Section {
        let engine = self.ranking[rank];
        let totals = &self.standings.engines[engine];
        let [losses, ties, wins] = totals.games;
        let mut title =
            format!("{}: won {wins}, tied {ties}, lost {losses}", self.ranked_name(rank));
        for (count, what) in
            [(totals.forfeits(), "forfeit"), (totals.overruns.unwrap_or(0), "overrun")]
        {
            title.extend((count > 0).then(|| format!("; {}", counted(count, what))));
        }
        let forfeit = |Forfeits { reason, games, first_game }: &Forfeits| match games {
            1 => format!("Game {first_game}: {reason}"),
            _ => format!("Game {first_game} and {} more: {reason}", games - 1),
        };
        let spelling = self.standings.schedule.engines.get(engine);
        let matches = self.ranking.iter().filter_map(|&opponent| self.between(engine, opponent));
        let sections = vec![
            Section::Text(format!("Entered as {}", spelling.unwrap_or(&self.name(engine)))),
            Section::List(
                "Forfeits".into(),
                totals.forfeit_reasons().into_iter().map(forfeit).collect(),
            ),
            Section::Detail(self.match_table("Matches", matches)),
        ];
        Section::Part { id: engine, title, sections }
    }

    fn interval(&self, engine: usize) -> Option<(f64, f64)> {
        let (elo, margin) = (self.ratings.elo[engine], self.ratings.margins[engine]);
        Some((elo - margin, elo + margin))
    }

    fn ratings_chart(&self) -> Chart {
        let bar = |&engine: &usize| Bar {
            name: self.name(engine),
            value: self.ratings.elo[engine],
            interval: self.interval(engine),
            text: self.rating(engine),
        };
        let bars = self.ranking.iter().map(bar).collect();
        let plot = Plot::Bars { axis: Axis::new("Elo", Scale::Linear), bars };
        Chart { title: "Ratings".into(), subtitle: RATING_NOTE.into(), plot }
    }

    fn time_chart(&self) -> Chart {
        let point = |&engine: &usize| {
            let seconds = self.standings.engines[engine].seconds.mean()?;
            let point = Point::new(seconds, self.ratings.elo[engine]);
            Some(Point { interval: self.interval(engine), ..point })
        };
        let series_of = |name: String, engines: &[usize]| Series {
            name,
            stroke: Stroke::MarkersOnly,
            points: engines.iter().filter_map(point).collect(),
        };
        let series = match self.ranking.len() {
            ..=MOST_MARKERS => {
                self.ranking.iter().map(|&engine| series_of(self.name(engine), &[engine])).collect()
            }
            _ => vec![series_of("an entrant".to_owned(), &self.ranking)],
        };
        let x = Axis::new("Time a move (log scale)", Scale::LogSeconds);
        let plot = Plot::Lines { x, y: Axis::new("Elo", Scale::Linear), series };
        Chart { title: "Strength against time".into(), subtitle: RATING_NOTE.into(), plot }
    }
}
