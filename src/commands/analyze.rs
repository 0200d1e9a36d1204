//! `analyze`: an engine's best moves, with their values and the lines that it expects.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Context, Result};
use pentago_core::engine::{Analysis, Engine, EngineSpec, Request};
use pentago_core::error::{UsageError, require};
use pentago_core::game::{Move, Position};
use pentago_core::heuristic::Contribution;
use pentago_core::limits::Stop;
use pentago_core::words::counted;
use serde_json::{Value as Json, json};

use crate::commands::findings::{effort, heading, json_line, report_if_finished};
use crate::report::Table;
use crate::run::{Progress, Suite};

pub(crate) struct AnalyzeOptions {
    pub engine: EngineSpec,
    /// How many moves to rank. Without this there is one search for each position, and no more.
    pub top: Option<usize>,
    pub explain: bool,
    pub seed: u64,
    pub json: bool,
}

pub(crate) fn analyze(
    suite: &Suite,
    options: &AnalyzeOptions,
    output: &mut impl Write,
    stop: &Stop,
) -> Result<()> {
    let spec = &options.engine;
    require!(
        options.top.is_none_or(|top| top == 1) || spec.ranks_moves(),
        "{} gives one move only, so --top does not apply",
        spec.name()
    );
    let no_heuristic = || UsageError(format!("{} has no heuristic to explain", spec.name()));
    let evaluator =
        options.explain.then(|| spec.evaluator().with_context(no_heuristic)).transpose()?;
    let mut engine = Engine::start(spec, stop)?;
    let progress = Progress::new(suite.0.len() as u64, "positions");
    for entry in &suite.0 {
        if !progress.suspend(|| report_if_finished(entry, options.json.then(no_search), output))? {
            engine.new_game(options.seed);
            let found = engine.think(&entry.position, stop)?;
            let ranking = options
                .top
                .map(|top| rank(&mut engine, &entry.position, &found, top, stop))
                .transpose()?;
            let terms = evaluator.map(|evaluator| evaluator.explain(&entry.position));
            let text = match options.json {
                true => format!(
                    "{}\n",
                    json_line(entry, to_json(spec, &found, ranking.as_deref(), terms.as_deref()))
                ),
                false => {
                    heading(entry, suite.0.len() == 1)
                        + &to_text(spec, &found, ranking.as_deref(), terms.as_deref())
                }
            };
            progress.suspend(|| output.write_all(text.as_bytes()))?;
        }
        progress.advance(1);
    }
    Ok(())
}

fn no_search() -> Json {
    json!({ "proved": true, "depth": 0, "nodes_visited": 0, "nodes_expanded": 0, "leaves": 0, "line": [] })
}

/// The best moves that lead to different boards, best first. Each is found by searching without
/// those before it.
fn rank(
    engine: &mut Engine,
    position: &Position,
    first: &Analysis,
    top: usize,
    stop: &Stop,
) -> Result<Vec<Analysis>> {
    let mut limits = engine.spec().limits();
    if engine.spec().is_exact() {
        // Values can only be compared at one depth.
        limits.depth = Some(first.depth.max(1));
    }
    let (mut ranking, mut excluded, mut found) = (Vec::new(), Vec::new(), first.clone());
    loop {
        ranking.push(found.clone());
        // Images of a board are as good as it is, unless the heuristic tells them apart.
        let is_symmetric =
            engine.spec().evaluator().is_some_and(|evaluator| evaluator.is_symmetric());
        let chosen = position.after(found.best_move).board();
        let children = position.legal_moves().into_iter().map(|mv| position.after(mv).board());
        let (same, others): (Vec<_>, Vec<_>) = children.partition(|&child| {
            child == chosen || (is_symmetric && child.canonical_key().0 == chosen.canonical_key().0)
        });
        excluded.extend(same);
        if ranking.len() == top || others.iter().all(|child| excluded.contains(child)) {
            // A selective search may find more in a later move than it did in an earlier one.
            ranking.sort_by_key(|found| Reverse(found.value.sort_key()));
            return Ok(ranking);
        }
        found = engine.run(Request { position, limits, stop, excluded: &excluded })?;
        stop.check()?;
    }
}

fn line_of(found: &Analysis) -> Json {
    found.line.iter().map(Move::to_string).collect()
}

/// A count, unless the engine is another program that did not give it.
fn given(count: u64, is_known: bool) -> Option<u64> {
    is_known.then_some(count)
}

fn to_json(
    spec: &EngineSpec,
    found: &Analysis,
    ranking: Option<&[Analysis]>,
    terms: Option<&[Contribution]>,
) -> Json {
    let (counters, known) = (&found.counters, found.known);
    let own_count = |count| given(count, !spec.is_program());
    let mut fields = json!({
        "best_move": found.best_move.to_string(),
        "value": known.value.then(|| found.value.to_json()),
        "proved": found.is_proved(),
        "depth": given(found.depth.into(), known.depth),
        "depth_unit": spec.unit(),
        "partial_depth": found.is_partial.then(|| found.depth + 1),
        "nodes_visited": given(counters.nodes_visited, known.nodes),
        "nodes_expanded": own_count(counters.nodes_expanded),
        "leaves": own_count(counters.leaves),
        "seconds": found.time.as_secs_f64(),
        "ordering_evals": own_count(counters.ordering_evals),
        "cutoffs": own_count(counters.cutoffs),
        "table_mib": own_count(spec.table_mib() as u64),
        "table_probes": own_count(counters.table_probes),
        "table_hits": own_count(counters.table_hits),
        "engine": spec.name(),
        "line": line_of(found),
        "technique_counts": Json::from_iter(counters.technique_counts.iter().cloned()),
    });
    if let Some(ranking) = ranking {
        let entry = |found: &Analysis| {
            json!({
                "move": found.best_move.to_string(),
                "value": found.known.value.then(|| found.value.to_json()),
                "proved": found.is_proved(),
                "line": line_of(found),
            })
        };
        fields["moves"] = ranking.iter().map(entry).collect();
    }
    if let Some(terms) = terms {
        let entry = |term: &Contribution| {
            let (count, weight) = term.count_and_weight.unzip();
            json!({ "term": term.name, "count": count, "weight": weight, "points": term.points })
        };
        fields["terms"] = terms.iter().map(entry).collect();
    }
    fields
}

fn to_text(
    spec: &EngineSpec,
    found: &Analysis,
    ranking: Option<&[Analysis]>,
    terms: Option<&[Contribution]>,
) -> String {
    let kind = |found: &Analysis| match found.value.verdict() {
        Some(_) if found.is_proved() => "proved",
        Some(_) => "claimed",
        None => "estimate",
    };
    let sequel = |found: &Analysis| Move::join_for_text(&found.line[1..]);
    let mut text = format!("Best move {}", found.best_move);
    if found.known.value {
        text += &format!(", value {} ({}) for the side to move", found.value, kind(found));
    }
    text += &format!("\n{}: {}\n", spec.name(), effort(found, spec, Some(found.counters.leaves)));
    if ranking.is_none() && found.line.len() > 1 {
        text += &format!("Then: {}\n", sequel(found));
    }
    if found.counters.table_probes > 0 {
        text += &format!(
            "Table of {} MiB: {}, {}\n",
            spec.table_mib(),
            counted(found.counters.table_probes, "probe"),
            counted(found.counters.table_hits, "hit")
        );
    }
    if let Some(ranking) = ranking {
        let mut table =
            Table::new("", &["Move", "Value", "", "Expected line"]).with_text_columns(4);
        for found in ranking {
            let value = if found.known.value { found.value.to_string() } else { "-".to_owned() };
            table.push([found.best_move.to_string(), value, kind(found).to_owned(), sequel(found)]);
        }
        if ranking[0].best_move != found.best_move {
            table = table.with_note(
                "Each move has had a search of its own, so these may disagree with the first.",
            );
        }
        text += &format!("\n{}", table.to_text());
    }
    if let Some(terms) = terms {
        let mut table =
            Table::new("The heuristic on this position", &["Term", "Count", "Weight", "Points"])
                .with_note("A count is the mover's less the opponent's.");
        for term in terms {
            let (count, weight) = term
                .count_and_weight
                .map(|(count, weight)| (count.to_string(), weight.to_string()))
                .unwrap_or_default();
            table.push([term.name.clone(), count, weight, term.points.to_string()]);
        }
        table.push([
            "total".to_owned(),
            String::new(),
            String::new(),
            terms.iter().map(|term| term.points).sum::<i32>().to_string(),
        ]);
        text += &format!("\n{}", table.to_text());
    }
    text
}
