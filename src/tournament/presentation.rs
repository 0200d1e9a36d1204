//! What a tournament showed, for people: tables and a part for each entrant.

use std::path::Path;

use anyhow::Result;
use pentago_core::words::counted;

use super::forfeits::ForfeitReport;
use super::rating_list::RatingList;
use super::schedule::Format;
use super::standings::{Pairing, Standings};
use super::statistics::Sample;
use super::summary::{score, to_json};
use super::verdict::{Caveats, sprt_text, verdict};
use crate::report::number::{self, or_dash};
use crate::report::{Report, Section, Table};
use crate::run::{GameEnd, Manifest, RunFolder};

/// The most engines whose cross table a terminal shows, and whose matches are listed in one table.
const MAX_IN_CROSS_TABLE: usize = 16;
const MAX_LISTED: usize = 5;

pub(crate) fn report(standings: &Standings, manifest: &Manifest, folder: &Path) -> Result<Report> {
    let (list, run) = (RatingList::of(standings, manifest)?, &Caveats::of(manifest));
    let (forfeits, mut json) =
        (ForfeitReport { standings, folder }, to_json(standings, &list.ratings, run));
    json["forfeits"] = forfeits.to_json();
    let json = serde_json::to_string_pretty(&json)? + "\n";
    let tables = Tables { standings, ranking: list.ratings.ranking(), list: &list };
    let engines = standings.engines.len();
    let matches = tables.match_table("Matches", standings.pairings.iter().copied());
    let caveats = Section::List("Caveats".into(), list.caveats.clone());

    let mut sections =
        vec![Section::Data(RunFolder::SUMMARY, json), Section::Text(verdict(standings, run))];
    sections.extend(sprt_text(standings).map(Section::Text));
    // The chart of a large field would push its standings off the screen.
    let mut charts = list.charts(&manifest.entrants()).into_iter();
    sections.extend(charts.by_ref().take(usize::from(engines <= MAX_IN_CROSS_TABLE)));
    let engine_table = Section::Table(tables.engine_table());
    if engines == 2 || standings.schedule.format == Format::Gauntlet {
        sections.extend([Section::Table(matches), engine_table, caveats]);
        sections.extend((engines > 2).then(|| Section::Detail(tables.cross_table())));
    } else {
        let cross = if engines > MAX_IN_CROSS_TABLE { Section::Detail } else { Section::Table };
        let listed = if engines > MAX_LISTED { Section::Appendix } else { Section::Table };
        sections.extend([engine_table, caveats, cross(tables.cross_table()), listed(matches)]);
    }
    sections.push(Section::Text(endings_text(standings)));
    sections.extend(forfeits.overview());
    sections.push(Section::Heading("Entrants".into()));
    sections.extend((0..engines).map(|rank| tables.entrant_part(rank, &forfeits)));
    sections.extend(charts);
    Ok(Report { title: manifest.title.clone(), sections, provenance: list.provenance })
}

fn score_text(games: &[u64; 3]) -> String {
    or_dash(score(games), number::percent)
}

fn endings_text(standings: &Standings) -> String {
    let counts = GameEnd::ALL.iter().zip(standings.endings).filter(|&(_, count)| count > 0);
    let endings: Vec<String> = counts.map(|((_, name), count)| format!("{name} {count}")).collect();
    let Some(score) = score(&standings.first_mover) else { return "No games yet.".to_owned() };
    format!("The first mover scored {}. Endings: {}.", number::percent(score), endings.join(", "))
}

struct Tables<'a> {
    standings: &'a Standings,
    list: &'a RatingList,
    /// The engines from the strongest down.
    ranking: Vec<usize>,
}

impl Tables<'_> {
    fn name(&self, engine: usize) -> String {
        self.standings.schedule.names[engine].clone()
    }

    fn ranked_name(&self, rank: usize) -> String {
        format!("{}. {}", rank + 1, self.name(self.ranking[rank]))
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
                    _ if !elo.is_informative() => "-".to_owned(),
                    0.999.. => ">99.9%".to_owned(),
                    ..0.001 => "<0.1%".to_owned(),
                    chance => number::percent(chance),
                };
                [elo.to_string(), superiority]
            });
            let [losses, ties, wins] = games.map(|count| count.to_string());
            let [elo, los] = statistics.unwrap_or_default();
            let (engine, opponent) = (self.name(first), self.name(second));
            table.push([engine, opponent, wins, ties, losses, score_text(&games), elo, los]);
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
            true => Table::new("Standings", &columns)
                .with_note(&format!("{}, fitted to all games at once.", self.list.note)),
            false => Table::new("Effort", &columns),
        };
        for (rank, &engine) in self.ranking.iter().enumerate() {
            let totals = &self.standings.engines[engine];
            let mut cells = vec![self.name(engine)];
            if is_field {
                let (games, score) = (totals.game_count().to_string(), score_text(&totals.games));
                cells = vec![self.ranked_name(rank), self.list.engines[rank].text(), games, score];
            }
            cells.extend([
                or_dash(totals.nodes.mean(), number::count),
                or_dash(totals.depth.mean(), |depth| format!("{depth:.1}")),
                or_dash(totals.seconds.mean(), number::time),
                totals.forfeits().to_string(),
                or_dash(totals.overruns, |moves| moves.to_string()),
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
                score_text(&self.standings.between(engine, opponent).unwrap_or_default().games)
            };
            let scores = self.ranking.iter().map(against);
            table.push_linked(engine, [self.ranked_name(rank)].into_iter().chain(scores));
        }
        table
    }

    fn entrant_part(&self, rank: usize, forfeits: &ForfeitReport) -> Section {
        let engine = self.ranking[rank];
        let totals = &self.standings.engines[engine];
        let [losses, ties, wins] = totals.games;
        let mut title =
            format!("{}: won {wins}, tied {ties}, lost {losses}", self.ranked_name(rank));
        let overruns = totals.overruns.unwrap_or(0);
        for (count, what) in [(totals.forfeits(), "forfeit"), (overruns, "overrun")] {
            title.extend((count > 0).then(|| format!("; {}", counted(count, what))));
        }
        let spec_text = self.standings.schedule.engines.get(engine);
        let matches =
            self.ranking.iter().filter_map(|&opponent| self.standings.between(engine, opponent));
        let entered = format!("Entered as {}", spec_text.unwrap_or(&self.name(engine)));
        let mut sections = vec![Section::Text(entered)];
        sections.extend(forfeits.of_engine(engine));
        sections.push(Section::Detail(self.match_table("Matches", matches)));
        Section::Part { id: engine, title, sections }
    }
}
