//! `analyze`: an engine's best moves, with their values and the lines that it expects.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use crate::engine::{Analysis, Engine, EngineSpec, Request};
use crate::game::{Move, Position, Value};
use crate::heuristic::Contribution;
use crate::lab::findings::{heading, json_line, report_if_finished};
use crate::lab::report::{Table, number};
use crate::lab::run::{Progress, Suite};
use crate::support::error::{WrongCall, require};
use crate::support::limits::{Limits, Stop};

const LONGEST_LINE: usize = 6;

pub(crate) struct AnalyzeOptions {
    pub engine: EngineSpec,
    /// How many moves to rank. Without this there is one search for each position, and no more.
    pub top: Option<usize>,
    pub explain: bool,
    pub seed: u64,
    pub json: bool,
}

struct Candidate {
    value: Value,
    /// The move, and then what the engine expects to follow.
    line: Vec<Move>,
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
    let no_heuristic = || WrongCall(format!("{} has no heuristic to explain", spec.name()));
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
    json!({ "proved": true, "depth": 0, "nodes_visited": 0, "nodes_expanded": 0, "leaves": 0 })
}

/// The best moves that lead to different boards, each found by searching without those before it.
fn rank(
    engine: &mut Engine,
    position: &Position,
    first: &Analysis,
    top: usize,
    stop: &Stop,
) -> Result<Vec<Candidate>> {
    let mut limits = engine.spec().limits();
    if engine.spec().is_exact() {
        // Values can only be compared at one depth.
        limits.depth = Some(first.depth.max(1));
    }
    let (mut ranking, mut excluded, mut found) = (Vec::new(), Vec::new(), first.clone());
    loop {
        ranking.push(Candidate {
            value: found.value,
            line: expected_line(engine, position, &found, stop)?,
        });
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
            return Ok(ranking);
        }
        found = engine.run(Request { position, limits, stop, excluded: &excluded })?;
        stop.check()?;
    }
}

/// Follows the best move with ever shallower searches.
fn expected_line(
    engine: &mut Engine,
    position: &Position,
    found: &Analysis,
    stop: &Stop,
) -> Result<Vec<Move>> {
    let (own, ply) = (engine.spec().limits(), engine.spec().unit().depth_of(1));
    let (mut line, mut position, mut depth) =
        (vec![found.best_move], position.after(found.best_move), found.depth);
    while depth >= 2 * ply
        && line.len() < LONGEST_LINE
        && position.outcome().is_none()
        && engine.spec().ranks_moves()
    {
        depth -= ply;
        let limits = Limits {
            depth: Some(depth),
            nodes: own.nodes.map(|nodes| nodes / 8),
            time: own.time.map(|time| time / 8),
        };

        let reply =
            engine.run(Request { position: &position, limits, stop, excluded: &[] })?.best_move;
        stop.check()?;
        line.push(reply);
        position = position.after(reply);
    }
    Ok(line)
}

fn to_json(
    spec: &EngineSpec,
    found: &Analysis,
    ranking: Option<&[Candidate]>,
    terms: Option<&[Contribution]>,
) -> Json {
    let counters = &found.counters;
    let mut fields = json!({
        "best_move": found.best_move.to_string(),
        "value": found.value.to_json(),
        "proved": found.value.verdict().is_some(),
        "depth": found.depth,
        "depth_unit": spec.unit(),
        "nodes_visited": counters.nodes_visited,
        "nodes_expanded": counters.nodes_expanded,
        "leaves": counters.leaves,
        "seconds": found.time.as_secs_f64(),
        "ordering_evals": counters.ordering_evals,
        "cutoffs": counters.cutoffs,
        "table_mib": spec.table_mib(),
        "table_probes": counters.table_probes,
        "table_hits": counters.table_hits,
        "engine": spec.name(),
    });
    if let Some(ranking) = ranking {
        let entry = |Candidate { value, line }: &Candidate| json!({ "move": line[0].to_string(), "value": value.to_json(), "proved": value.verdict().is_some(), "line": Vec::from_iter(line.iter().map(Move::to_string)) });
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
    ranking: Option<&[Candidate]>,
    terms: Option<&[Contribution]>,
) -> String {
    let kind = |value: Value| if value.verdict().is_some() { "proved" } else { "estimate" };
    let [visited, expanded, leaves] =
        [found.counters.nodes_visited, found.counters.nodes_expanded, found.counters.leaves]
            .map(|count| number::count(count as f64));
    let mut text = format!(
        "Best move {}, value {} ({}) for the side to move\n",
        found.best_move,
        found.value,
        kind(found.value)
    );
    let time = number::time(found.time.as_secs_f64());
    text += &format!(
        "{}: depth {}, {visited} nodes visited, {expanded} expanded, {leaves} leaves, {time}\n",
        spec.name(),
        found.depth
    );
    if found.counters.table_probes > 0 {
        text += &format!(
            "Table of {} MiB: {} probes, {} hits\n",
            spec.table_mib(),
            found.counters.table_probes,
            found.counters.table_hits
        );
    }
    if let Some(ranking) = ranking {
        let mut table =
            Table::new("", &["Move", "Value", "", "Expected line"]).with_text_columns(4);
        for Candidate { value, line } in ranking {
            table.push([
                line[0].to_string(),
                value.to_string(),
                kind(*value).to_owned(),
                Move::join(&line[1..]).replace(';', "; "),
            ]);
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
