//! `check`: finding the fault in someone's own program from the outside.
//!
//! The program is given [`problem`]s whose answers follow from the rules alone. Each check takes
//! for granted what those before it have shown, so the first fault ends the checks: a later
//! check would blame the wrong thing.

mod counts;
mod generator;
mod output;
mod problem;
mod reference;
mod result;
mod rules;
mod scores;
mod search;
mod tested_program;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args, value_parser};
use pentago_core::engine::EngineSpec;
use pentago_core::error::{UsageError, require};
use pentago_core::game::{Color, Position};
use pentago_core::limits::Stop;
use pentago_core::threads::all_cores;

use super::{flags, print};
use crate::report::list;
use crate::run::{Grid, Progress, jobs_within_file_limit, lineup, map_in_order};
use counts::explain_count;
use reference::Reference;
use result::{CheckReport, CheckResult, Counterexample, Observations};
use tested_program::TestedProgram;

/// Our heuristics that someone else might have written too.
const HEURISTICS: [&str; 5] = ["lines", "none", "runs", "cells", "twists"];

type CheckStep = fn(&mut TestedProgram) -> Result<CheckResult>;

const CHECKS: [(&str, CheckStep); 18] = [
    ("answers", rules::answers),
    ("sides", rules::sides),
    ("lines", rules::lines),
    ("twists", rules::twists),
    ("last stone", rules::last_stone),
    ("own twist", rules::own_twist),
    ("double five", rules::double_five),
    ("placement", rules::placement),
    ("game over", rules::game_over),
    ("full board", rules::full_board),
    ("lost position", rules::lost_position),
    ("too shallow", search::far_enough),
    ("minimising", search::minimising),
    ("pruning", search::pruning),
    ("too deep", search::no_further),
    ("values", search::values),
    ("sooner win", search::sooner_win),
    ("counts", counts::counts),
];

/// Find the fault in your own program, or the conventions behind a node count
#[derive(Args)]
#[command(
    group = ArgGroup::new("subject").required(true),
    after_help = "\
Examples:
  pentago check --engine \"ugi:cmd=python3 player.py\"
  pentago check --engine \"oneshot:cmd=python3 player.py {position} {depth}\"
  pentago check --engine \"ugi:cmd=python3 class/{name}.py\" --csv > marks.csv
  pentago check --count 80928 --depth 2

The exit status is 0 if all is right, and 1 if not."
)]
pub(crate) struct CheckArgs {
    /// A program to test; several, or {name} in its command, give one table
    #[arg(long = "engine", value_name = "E", group = "subject")]
    engines: Vec<String>,
    /// A node count to explain, in place of a program
    #[arg(long, value_name = "N", group = "subject", requires = "depth", value_parser = node_count)]
    count: Option<u64>,
    /// The depth at which that count was made
    #[arg(long, value_name = "D", conflicts_with = "engines", value_parser = value_parser!(u8).range(1..=12))]
    depth: Option<u8>,
    /// The position in which it was made [default: start]
    #[arg(long, value_name = "P", conflicts_with = "engines", allow_hyphen_values = true, value_parser = flags::position)]
    position: Option<Position>,
    /// The program's heuristic, as a weights file, so that values and counts can be compared
    #[arg(long, value_name = "H")]
    heuristic: Option<String>,
    /// Programs to test at once [default: all cores]
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = flags::threads())]
    jobs: Option<usize>,
    /// Print a line of JSON for each program
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each program
    #[arg(long, conflicts_with_all = ["json", "count"])]
    csv: bool,
}

/// A count as it is printed in a report, with or without commas.
fn node_count(text: &str) -> Result<u64, &'static str> {
    text.trim().replace([',', '_'], "").parse().or(Err("expected a whole number, as in 80,928"))
}

pub(crate) fn run(args: &CheckArgs, stop: &Stop) -> Result<()> {
    if let Some(own) = &args.heuristic {
        Reference::new("alphabeta", &[("heuristic", own)]).map_err(UsageError::from_error)?;
    }
    let heuristics = &Vec::from_iter(args.heuristic.as_deref().into_iter().chain(HEURISTICS));
    if let Some((nodes, depth)) = args.count.zip(args.depth) {
        let position = args.position.unwrap_or(Position::start(Color::White));
        require!(position.outcome().is_none(), "the game is over in {position}");
        let (text, is_right) = explain_count(nodes, position, depth, heuristics, args.json, stop)?;
        print(text)?;
        ensure!(is_right, "no right search that was tried gives this count");
        return Ok(());
    }
    let no_grid = Grid::default();
    let programs = lineup((&args.engines, &no_grid), (&[], &no_grid), None)?;
    let jobs = args.jobs.unwrap_or_else(all_cores).min(programs.len());
    let jobs = jobs_within_file_limit(&programs, 1, jobs);
    let progress = Progress::without_estimate((programs.len() * CHECKS.len()) as u64, "checks");
    let mut reports = Vec::new();
    let check = |program, stop: &Stop| check_program(program, heuristics, &progress, stop);
    map_in_order(jobs, programs.iter(), stop, check, |report| reports.push(report))?;
    drop(progress);
    match &reports[..] {
        all if args.json => print(String::from_iter(all.iter().map(output::to_json_line))),
        all if args.csv => print(output::to_csv(all)?),
        [one] => print(output::to_text(one)),
        all => print(output::to_table(all)),
    }?;
    let faulty = reports.iter().filter(|report| report.failure().is_some());
    let faulty = Vec::from_iter(faulty.map(|report| &report.name));
    ensure!(faulty.is_empty(), "{} did not pass", list(&faulty));
    Ok(())
}

fn check_program(
    program: &EngineSpec,
    heuristics: &[&str],
    progress: &Progress,
    stop: &Stop,
) -> Result<CheckReport> {
    let as_failure = |error: anyhow::Error| {
        error.downcast::<Counterexample>().map(|example| CheckResult::Failed(Box::new(example)))
    };
    let (mut checks, mut observations) = (Vec::new(), Observations::default());
    match TestedProgram::start(program, heuristics, stop) {
        Err(error) => checks.push((CHECKS[0].0, as_failure(error)?)),
        Ok(mut tested) => {
            for (name, check) in CHECKS {
                checks.push((name, check(&mut tested).or_else(as_failure)?));
                progress.advance(1);
                if let Some((_, CheckResult::Failed(_))) = checks.last() {
                    break;
                }
            }
            observations = tested.observations;
        }
    }
    let left = &CHECKS[checks.len()..];
    progress.advance(left.len() as u64);
    let skipped =
        |&(name, _): &(_, _)| (name, CheckResult::NotTested(output::AFTER_A_FAULT.into()));
    checks.extend(left.iter().map(skipped));
    Ok(CheckReport { name: program.name().to_owned(), checks, observations })
}
