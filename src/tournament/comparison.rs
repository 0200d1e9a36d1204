//! What changed between two tournaments of the same engines, and whether it is more than luck.

use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::ratings::ELO_PER_LOGIT;
use super::statistics::{Sample, with_margin};
use super::with_standings;
use crate::report::number::Z_95;
use crate::report::{Report, Section, Table};
use crate::run::Manifest;

/// How the first of two engines fared against the second.
struct Match {
    names: [String; 2],
    pairs: Sample,
}

impl Match {
    fn all_in(folder: &Path, manifest: &Manifest) -> Result<Vec<Match>> {
        with_standings(folder, manifest, |standings| {
            let played = standings.pairings.iter().filter_map(|pairing| {
                let names = <[usize; 2]>::from(pairing.engines)
                    .map(|engine| standings.schedule.names[engine].clone());
                Some(Match { names, pairs: Sample::of(&pairing.distinct)? })
            });
            Ok(played.collect())
        })
    }

    /// Its results as `names[0]` sees them, if it is between these two.
    fn between(&self, names: &[String; 2]) -> Option<Sample> {
        let [own, [first, second]] =
            [&self.names, names].map(|pair| pair.each_ref().map(|name| name_key(name)));
        match own {
            [a, b] if a == first && b == second => Some(self.pairs),
            [a, b] if a == second && b == first => Some(self.pairs.mirrored()),
            _ => None,
        }
    }
}

/// A match of B beside the same one in A.
struct Rematch {
    after: Match,
    before: Sample,
}

impl Rematch {
    /// The change in the logarithm of the odds, and its 95% margin.
    fn log_ratio(&self) -> (f64, f64) {
        let ((a, error_a), (b, error_b)) = (self.before.log_odds(), self.after.pairs.log_odds());
        (b - a, Z_95 * error_a.hypot(error_b))
    }

    fn verdict(&self) -> &'static str {
        match self.log_ratio() {
            (change, margin) if change > margin => "more",
            (change, margin) if change < -margin => "less",
            _ => "within noise",
        }
    }
}

pub(crate) struct TournamentComparison {
    changes: Vec<Rematch>,
    caveats: Vec<String>,
}

impl TournamentComparison {
    pub fn of(a: &Path, b: &Path) -> Result<TournamentComparison> {
        let (first, second) = (Manifest::read(a)?, Manifest::read(b)?);
        let earlier = Match::all_in(a, &first)?;
        let beside_earlier = |after: Match| {
            let before = earlier.iter().find_map(|before| before.between(&after.names))?;
            Some(Rematch { after, before })
        };
        let changes =
            Vec::from_iter(Match::all_in(b, &second)?.into_iter().filter_map(beside_earlier));
        ensure!(
            !changes.is_empty(),
            "{} and {} have no match in common: compare needs a pair of games between the same two names in both",
            a.display(),
            b.display()
        );
        Ok(TournamentComparison { changes, caveats: first.contrasts_with(&second) })
    }

    fn verdict(&self) -> String {
        let changed =
            self.changes.iter().filter(|change| change.verdict() != "within noise").count();
        let all = counted(self.changes.len(), "pairing");
        match changed {
            0 => format!("Against A, B shows no proven change in the score of {all}."),
            _ => format!("Against A, B shows another score in {changed} of {all}."),
        }
    }

    pub fn to_json(&self) -> Value {
        let row = |change: &Rematch| {
            let (Match { names: [engine, opponent], pairs }, (log, margin)) =
                (&change.after, change.log_ratio());
            json!({
                "engine": engine, "opponent": opponent, "depth": null, "metric": "odds",
                "ratio": log.exp(), "low": (log - margin).exp(), "high": (log + margin).exp(),
                "a": change.before.mean, "b": pairs.mean, "verdict": change.verdict(),
            })
        };
        let rows = Value::from_iter(self.changes.iter().map(row));
        json!({ "verdict": self.verdict(), "rows": rows, "caveats": self.caveats })
    }

    pub fn to_text(&self) -> String {
        let mut table = Table::new(
            "Elo against the opponent",
            &["Engine", "Opponent", "A", "B", "Change", "Verdict"],
        )
        .with_note("The intervals are 95%, and take the two runs to be independent.");
        for change in &self.changes {
            let (log, margin) = change.log_ratio();
            let figures = [
                change.before.elo().to_string(),
                change.after.pairs.elo().to_string(),
                with_margin(log * ELO_PER_LOGIT, margin * ELO_PER_LOGIT),
                change.verdict().to_owned(),
            ];
            table.push(change.after.names.clone().into_iter().chain(figures));
        }
        let caveats = Section::List("Caveats".into(), self.caveats.clone());
        let sections = vec![Section::Text(self.verdict()), Section::Table(table), caveats];
        Report { title: String::new(), sections, provenance: Vec::new() }.to_text()
    }
}
