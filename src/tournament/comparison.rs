//! What changed between two tournaments of the same engines, and whether it is more than luck.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::text::name_key;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::ratings::ELO_PER_LOGIT;
use super::standings::{Pairing, Standings};
use super::statistics::{Sample, with_margin};
use crate::report::number::Z_95;
use crate::report::{Section, Table};
use crate::run::Manifest;

/// A match that both runs have, from the side of the first of its two engines.
struct Change<'a> {
    names: [&'a str; 2],
    before: Sample,
    after: Sample,
    /// The change in the logarithm of the odds, and its 95% margin.
    log_ratio: f64,
    margin: f64,
}

impl Change<'_> {
    fn verdict(&self) -> &'static str {
        match self.log_ratio {
            change if change > self.margin => "more",
            change if change < -self.margin => "less",
            _ => "within noise",
        }
    }

    fn to_json(&self) -> Value {
        let Change { names: [engine, opponent], before, after, log_ratio: log, margin } = self;
        json!({
            "engine": engine, "opponent": opponent, "depth": null, "metric": "odds",
            "ratio": log.exp(), "low": (log - margin).exp(), "high": (log + margin).exp(),
            "a": before.mean, "b": after.mean, "verdict": self.verdict(),
        })
    }

    fn cells(&self) -> [String; 6] {
        let [engine, opponent] = self.names.map(str::to_owned);
        let [before, after] = [self.before, self.after].map(|sample| sample.elo().to_string());
        let change = with_margin(self.log_ratio * ELO_PER_LOGIT, self.margin * ELO_PER_LOGIT);
        [engine, opponent, before, after, change, self.verdict().to_owned()]
    }
}

fn changes<'a>(earlier: &Standings, later: &'a Standings) -> Vec<Change<'a>> {
    let places = earlier.schedule.names.iter().map(|name| name_key(name)).zip(0..);
    let places = HashMap::<_, usize>::from_iter(places);
    let change = |pairing: &Pairing| {
        let names = <[usize; 2]>::from(pairing.engines).map(|at| &later.schedule.names[at][..]);
        let [engine, opponent] = names.map(|name| places.get(&name_key(name)).copied());
        let before = Sample::of(&earlier.between(engine?, opponent?)?.distinct)?;
        let after = Sample::of(&pairing.distinct)?;
        let ((a, error_a), (b, error_b)) = (before.log_odds(), after.log_odds());
        Some(Change {
            names,
            before,
            after,
            log_ratio: b - a,
            margin: Z_95 * error_a.hypot(error_b),
        })
    };
    later.pairings.iter().filter_map(change).collect()
}

/// The changes from the first run, A, to the second, B: as JSON, and as a report.
pub(crate) fn compare(
    [a, b]: [&Path; 2],
    [first, second]: [Manifest; 2],
) -> Result<(Value, Vec<Section>)> {
    let (earlier, later) = (Standings::read(a, &first)?, Standings::read(b, &second)?);
    let (changes, caveats) = (changes(&earlier, &later), first.contrasts_with(&second));
    ensure!(
        !changes.is_empty(),
        "{} and {} have no match in common: compare needs a pair of games between the same two names in both",
        a.display(),
        b.display()
    );
    let all = counted(changes.len(), "pairing");
    let verdict = match changes.iter().filter(|change| change.verdict() != "within noise").count() {
        0 => format!("Against A, B shows no proven change in the score of {all}."),
        changed => format!("Against A, B shows another score in {changed} of {all}."),
    };
    let rows = Value::from_iter(changes.iter().map(Change::to_json));
    let json = json!({ "verdict": verdict, "rows": rows, "caveats": caveats });
    let columns = ["Engine", "Opponent", "A", "B", "Change", "Verdict"];
    let mut table = Table::new("Elo against the opponent", &columns)
        .with_note("The intervals are 95%, and take the two runs to be independent.");
    changes.iter().for_each(|change| table.push(change.cells()));
    let caveats = Section::List("Caveats".into(), caveats);
    Ok((json, vec![Section::Text(verdict), Section::Table(table), caveats]))
}
