//! A forfeit as its author needs it: the whole error, and the commands that show it again.

use std::path::Path;

use serde_json::{Value, json};

use super::standings::Standings;
use super::totals::Forfeits;
use crate::report::Section;
use crate::run::Entrant;
use crate::shell::{Shell, quoted};

/// With more engines that forfeit, their errors would push the standings off a terminal's screen.
const MAX_SHOWN: usize = 2;

pub(super) struct ForfeitReport<'a> {
    pub standings: &'a Standings,
    pub folder: &'a Path,
}

impl ForfeitReport<'_> {
    /// The error of the first such game, and the commands that show it again.
    fn explain(&self, engine: usize, forfeits: &Forfeits) -> Vec<Section> {
        let (schedule, game) = (&self.standings.schedule, forfeits.first_game);
        let (name, mut sections) = (&schedule.names[engine], Vec::new());
        if !forfeits.error.is_empty() {
            sections.push(Section::Text(format!("In game {game}, {name} wrote this error:")));
            sections.push(Section::Code(forfeits.error.clone()));
        }
        let entrant = schedule.engines.get(engine).and_then(|spec| Entrant::parse(spec));
        let spec_text = entrant.map(|entrant| entrant.spec_text.to_string()).unwrap_or_default();
        let [spec_text, position] =
            [&spec_text, &forfeits.position].map(|it| Shell::HERE.quote(it));
        sections.extend([
            Section::Text(format!(
                "To replay game {game}, and to give {name} its last position again:"
            )),
            Section::Code(format!(
                "pentago replay {} --game {game}\n\
                 pentago analyze --engine {spec_text} --position {position}",
                quoted(self.folder)
            )),
        ]);
        sections
    }

    /// Each reason for which an engine forfeited, with the first such game.
    pub fn of_engine(&self, engine: usize) -> Vec<Section> {
        let mut sections = Vec::new();
        for forfeits in self.standings.engines[engine].forfeit_reasons() {
            let Forfeits { reason, games, first_game, .. } = forfeits;
            let more = if *games > 1 { &format!(" and {} more", games - 1) } else { "" };
            sections.extend(sections.is_empty().then(|| Section::Heading("Forfeits".into())));
            sections.push(Section::Text(format!("Game {first_game}{more}: {reason}")));
            sections.extend(self.explain(engine, forfeits));
        }
        sections
    }

    /// For a terminal too: each engine's commonest forfeit, or else where to find them.
    pub fn overview(&self) -> Vec<Section> {
        let engines = self.standings.engines.iter().enumerate();
        let commonest = engines.filter_map(|(at, all)| Some((at, *all.forfeit_reasons().first()?)));
        let commonest = Vec::from_iter(commonest);
        if commonest.len() > MAX_SHOWN {
            let text = "On the page, each entrant's part has its forfeits, with the whole error \
                        and the commands that replay it.";
            return vec![Section::Text(text.into())];
        }
        commonest.into_iter().flat_map(|(at, forfeits)| self.explain(at, forfeits)).collect()
    }

    pub fn to_json(&self) -> Value {
        let mut all = Vec::new();
        for (engine, totals) in self.standings.engines.iter().enumerate() {
            all.extend(totals.forfeit_reasons().into_iter().map(|forfeits| {
                json!({
                    "engine": self.standings.schedule.names[engine], "game": forfeits.first_game,
                    "reason": forfeits.reason, "error": forfeits.error, "position": forfeits.position,
                })
            }));
        }
        all.into()
    }
}
