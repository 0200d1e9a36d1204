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

use std::ops::ControlFlow;

use anyhow::Result;
use pentago_core::engine::EngineSpec;
use pentago_core::error::UsageError;
use pentago_core::limits::Stop;

use crate::run::{Progress, jobs_within_file_limit, run_in_order};
pub(crate) use counts::explain_count;
use reference::Reference;
use result::{CheckReport, CheckResult, Observations};
use tested_program::{ProgramFailure, TestedProgram};

/// Our heuristics that someone else might have written too.
const HEURISTICS: [&str; 5] = ["lines", "none", "runs", "cells", "twists"];

/// With the heuristics that the program's own is held against.
type CheckStep = fn(&mut TestedProgram, &[String]) -> Result<CheckResult>;

const CHECKS: [(&str, CheckStep); 18] = [
    ("answers", |program, _| rules::answers(program)),
    ("sides", |program, _| rules::sides(program)),
    ("lines", |program, _| rules::lines(program)),
    ("twists", |program, _| rules::twists(program)),
    ("last stone", |program, _| rules::last_stone(program)),
    ("own twist", |program, _| rules::own_twist(program)),
    ("double five", |program, _| rules::double_five(program)),
    ("placement", |program, _| rules::placement(program)),
    ("game over", |program, _| rules::game_over(program)),
    ("full board", |program, _| rules::full_board(program)),
    ("lost position", |program, _| rules::lost_position(program)),
    ("too shallow", |program, _| search::far_enough(program)),
    ("minimising", |program, _| search::minimising(program)),
    ("pruning", |program, _| search::pruning(program)),
    ("too deep", |program, _| search::no_further(program)),
    ("values", search::values),
    ("sooner win", |program, _| search::sooner_win(program)),
    ("counts", counts::counts),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckFormat {
    Text,
    Json,
    Csv,
}

/// The user's own heuristic, if there is one, and then ours.
pub(crate) fn heuristics(own: Option<String>) -> Result<Vec<String>> {
    if let Some(own) = &own {
        Reference::new("alphabeta", &[("heuristic", own)]).map_err(UsageError::from_error)?;
    }
    Ok(own.into_iter().chain(HEURISTICS.map(str::to_owned)).collect())
}

/// Returns what to print, and the names of the programs that have a fault.
pub(crate) fn check_programs(
    programs: &[EngineSpec],
    heuristics: &[String],
    format: CheckFormat,
    jobs: usize,
    stop: &Stop,
) -> Result<(Vec<u8>, Vec<String>)> {
    let jobs = jobs_within_file_limit(programs, 1, jobs.min(programs.len()));
    let progress = Progress::without_estimate((programs.len() * CHECKS.len()) as u64, "checks");
    let mut reports = Vec::new();
    run_in_order(
        &mut vec![(); jobs],
        programs.iter(),
        stop,
        |_, program, stop| check_program(program, heuristics, &progress, stop),
        |report| {
            reports.push(report);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let output = match (format, &reports[..]) {
        (CheckFormat::Text, [one]) => output::to_text(one).into(),
        (CheckFormat::Text, all) => output::to_table(all).into(),
        (CheckFormat::Csv, all) => output::to_csv(all)?,
        (CheckFormat::Json, all) => {
            String::from_iter(all.iter().map(|one| format!("{}\n", output::to_json(one)))).into()
        }
    };
    let faulty = reports.into_iter().filter(|report| report.failure().is_some());
    Ok((output, faulty.map(|report| report.name).collect()))
}

fn check_program(
    program: &EngineSpec,
    heuristics: &[String],
    progress: &Progress,
    stop: &Stop,
) -> Result<CheckReport> {
    let as_failure = |error: anyhow::Error| {
        error.downcast().map(|ProgramFailure(example)| CheckResult::Failed(Box::new(example)))
    };
    let (mut checks, mut observations) = (Vec::new(), Observations::default());
    match TestedProgram::start(program, stop) {
        Err(error) => checks.push((CHECKS[0].0, as_failure(error)?)),
        Ok(mut tested) => {
            for (name, check) in CHECKS {
                checks.push((name, check(&mut tested, heuristics).or_else(as_failure)?));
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
    checks.extend(
        left.iter().map(|&(name, _)| (name, CheckResult::not_tested(output::AFTER_A_FAULT))),
    );
    Ok(CheckReport { name: program.name().to_owned(), checks, observations })
}
