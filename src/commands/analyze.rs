//! `analyze`: an engine's best moves, with their values and the lines that it expects.

use std::cmp::Reverse;

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_coach::play::narration::effort;
use pentago_core::engine::{Analysis, Engine, EngineSpec, Request};
use pentago_core::error::require;
use pentago_core::game::{Move, Position};
use pentago_core::heuristic::Contribution;
use pentago_core::limits::Stop;
use pentago_core::search::Unit;
use pentago_core::words::counted;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::findings::{finished_game, heading, json_line};
use super::flags::{self, GivenPositions};
use super::print;
use crate::report::Table;
use crate::run::{Progress, Suite, SuiteEntry};

/// Search positions with an engine
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago analyze --position \".w..../.w.b../.w..../.b..../bwb.../...... w\"
  pentago analyze --positions middle --engine alphabeta:depth=3 --json
  pentago analyze --positions late --engine pvs:heuristic=twists --explain")]
pub(crate) struct AnalyzeArgs {
    #[command(flatten)]
    source: GivenPositions,
    /// The engine
    #[arg(long, value_name = "E", default_value = "best")]
    engine: String,
    /// Rank this many moves, with their expected lines [default: 3 for --position without --json]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=288))]
    top: Option<u16>,
    /// Show what each term of the heuristic adds
    #[arg(long)]
    explain: bool,
    /// The seed of an engine that uses chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &AnalyzeArgs, stop: &Stop) -> Result<()> {
    let (spec, suite) = (&flags::engine(&args.engine)?, args.source.read()?);
    let ranks_by_default = args.source.position.is_some() && !args.json && spec.ranks_moves();
    let top = args.top.map(usize::from).or(ranks_by_default.then_some(3));
    check_question(spec, top, args.explain)?;
    let mut engine = Engine::start(spec, stop)?;
    let progress = Progress::new(suite.len() as u64, "positions");
    for entry @ SuiteEntry { position, .. } in suite.iter() {
        let text = if let Some(text) = finished_game(entry, args.json.then_some(no_search)) {
            text
        } else {
            engine.new_game(args.seed);
            let answer = answer(&mut engine, position, top, args.explain, stop)?;
            match args.json {
                true => json_line(entry, to_json(&answer)),
                false => heading(entry, suite.len() == 1) + &to_text(&answer),
            }
        };
        progress.suspend(|| print(text))?;
        progress.advance(1);
    }
    Ok(())
}

/// Searches one position, and returns the line that `--json` prints for it as well.
pub fn search_as_json(
    engine: &mut Engine,
    position: Position,
    top: Option<usize>,
    explain: bool,
    stop: &Stop,
) -> Result<(String, Analysis)> {
    check_question(engine.spec(), top, explain)?;
    let answer = answer(engine, &position, top, explain, stop)?;
    Ok((json_line(&Suite::single(position)[0], to_json(&answer)), answer.found))
}

fn check_question(spec: &EngineSpec, top: Option<usize>, explain: bool) -> Result<()> {
    require!(
        top.is_none_or(|top| top == 1) || spec.ranks_moves(),
        "{} gives one move only, so --top does not apply",
        spec.name()
    );
    require!(spec.evaluator().is_some() || !explain, "{} has no heuristic to explain", spec.name());
    Ok(())
}

fn answer<'a>(
    engine: &'a mut Engine,
    position: &Position,
    top: Option<usize>,
    explain: bool,
    stop: &Stop,
) -> Result<Answer<'a>> {
    let found = engine.think(position, stop)?;
    let ranking = top.map(|top| rank(engine, position, &found, top, stop)).transpose()?;
    let spec = engine.spec();
    let terms = spec.evaluator().filter(|_| explain).map(|evaluator| evaluator.explain(position));
    Ok(Answer { spec, found, ranking, terms })
}

/// What the engine found in one position.
struct Answer<'a> {
    spec: &'a EngineSpec,
    found: Analysis,
    ranking: Option<Vec<Analysis>>,
    terms: Option<Vec<Contribution>>,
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

/// What `--json` gives. A figure that another program did not give is null.
#[derive(Serialize)]
struct Fields<'a> {
    best_move: String,
    value: Option<Json>,
    proved: bool,
    depth: Option<u8>,
    depth_unit: Unit,
    partial_depth: Option<u8>,
    nodes_visited: Option<u64>,
    nodes_expanded: Option<u64>,
    leaves: Option<u64>,
    seconds: f64,
    ordering_evals: Option<u64>,
    cutoffs: Option<u64>,
    table_mib: Option<u64>,
    table_probes: Option<u64>,
    table_hits: Option<u64>,
    engine: &'a str,
    line: Json,
    technique_counts: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Json>,
}

fn to_json<'a>(Answer { spec, found, ranking, terms }: &'a Answer) -> Fields<'a> {
    let (counters, known) = (&found.counters, found.known);
    let own_count = |count: u64| spec.has_own_counts().then_some(count);
    let ranked = |found: &Analysis| {
        json!({
            "move": found.best_move.to_string(),
            "value": found.known.value.then(|| found.value.to_json()),
            "proved": found.is_proved(),
            "line": line_of(found),
        })
    };
    let term = |term: &Contribution| {
        let (count, weight) = term.count_and_weight.unzip();
        json!({ "term": term.name, "count": count, "weight": weight, "points": term.points })
    };
    Fields {
        best_move: found.best_move.to_string(),
        value: known.value.then(|| found.value.to_json()),
        proved: found.is_proved(),
        depth: known.depth.then_some(found.depth),
        depth_unit: spec.unit(),
        partial_depth: found.is_partial.then(|| found.depth + 1),
        nodes_visited: known.nodes.then_some(counters.nodes_visited),
        nodes_expanded: found.nodes_expanded(spec),
        leaves: own_count(counters.leaves),
        seconds: found.time.as_secs_f64(),
        ordering_evals: own_count(counters.ordering_evals),
        cutoffs: own_count(counters.cutoffs),
        table_mib: own_count(spec.table_mib() as u64),
        table_probes: own_count(counters.table_probes),
        table_hits: own_count(counters.table_hits),
        engine: spec.name(),
        line: line_of(found),
        technique_counts: Json::from_iter(counters.technique_counts.iter().cloned()),
        moves: ranking.as_ref().map(|ranking| ranking.iter().map(ranked).collect()),
        terms: terms.as_ref().map(|terms| terms.iter().map(term).collect()),
    }
}

fn to_text(Answer { spec, found, ranking, terms }: &Answer) -> String {
    let kind = |found: &Analysis| match found.value.verdict() {
        Some(_) if found.is_proved() => "proved",
        Some(_) => "claimed",
        None => "estimate",
    };
    let reply_line = |found: &Analysis| Move::join_for_text(&found.line[1..]);
    let mut text = format!("Best move {}", found.best_move);
    if found.known.value {
        text += &format!(", value {} ({}) for the side to move", found.value, kind(found));
    }
    text += &format!("\n{}: {}\n", spec.name(), effort(found, spec, Some(found.counters.leaves)));
    if ranking.is_none() && found.line.len() > 1 {
        text += &format!("Then: {}\n", reply_line(found));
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
            table.push([
                found.best_move.to_string(),
                value,
                kind(found).to_owned(),
                reply_line(found),
            ]);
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
            let (count, weight) = term.count_and_weight.unzip();
            let count = count.map(|count| count.to_string()).unwrap_or_default();
            let weight = weight.map(|weight| weight.to_string()).unwrap_or_default();
            table.push([term.name.clone(), count, weight, term.points.to_string()]);
        }
        let total: i32 = terms.iter().map(|term| term.points).sum();
        table.push(["total", "", "", &total.to_string()].map(str::to_owned));
        text += &format!("\n{}", table.to_text());
    }
    text
}
