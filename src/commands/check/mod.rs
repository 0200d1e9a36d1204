//! `check`: finding the faults in someone's own program from the outside, and marking it.
//!
//! The program is given problems whose answers follow from the rules alone. [`checklist`] has
//! the checks in their order, and says how one fault is kept from hiding another.

mod checklist;
mod counts;
mod forfeit;
mod output;
mod reference;
mod result;
mod rubric;
mod rules;
mod scores;
mod search;
mod submission;
mod tested_program;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, value_parser};
use pentago_coach::check::generator::ProblemCache;
use pentago_core::error::{UsageError, require};
use pentago_core::game::Position;
use pentago_core::limits::{Stop, parse_time};
use pentago_core::threads::all_cores;

use super::{flags, print};
use crate::program::{MEMORY_MIB, most_at_once};
use crate::report::list;
use crate::run::{Grid, Progress, lineup, map_in_order, note};
use crate::shell::quoted;
use checklist::{CHECKS, Checklist, Requirement};
use counts::explain_count;
use reference::Reference;
use result::CheckReport;
use rubric::Rubric;
use submission::{Allowance, submissions};

/// Our heuristics that someone else might have written too.
const HEURISTICS: [&str; 5] = ["lines", "none", "runs", "cells", "twists"];

/// Find the faults in your own program, mark a class, or explain a node count
#[derive(Args)]
#[command(
    group = ArgGroup::new("subject").required(true),
    after_help = "\
Examples:
  pentago check player.py
  pentago check class/* --require search,pruning --out marks
  pentago check --engine \"ugi:cmd=./player\"
  pentago check --count 80928 --depth 2

A submission runs in a scratch copy of its folder, but this is no sandbox: it can
do all that you can. The exit status is 0 if all is right, and 1 if not."
)]
pub(crate) struct CheckArgs {
    /// A program in Python or Java: its file, or its folder
    #[arg(value_name = "SUBMISSION", group = "subject")]
    submissions: Vec<PathBuf>,
    /// A program by its spec, which is run where it stands; {name} in it stands for a class
    #[arg(long = "engine", value_name = "E", group = "subject")]
    engines: Vec<String>,
    /// A node count to explain, in place of a program
    #[arg(long, value_name = "N", group = "subject", requires = "depth", value_parser = node_count)]
    count: Option<u64>,
    /// The depth at which that count was made
    #[arg(long, value_name = "D", conflicts_with_all = ["engines", "submissions"], value_parser = value_parser!(u8).range(1..=12))]
    depth: Option<u8>,
    /// The position in which it was made [default: start]
    #[arg(long, value_name = "P", conflicts_with_all = ["engines", "submissions"], allow_hyphen_values = true, value_parser = flags::position)]
    position: Option<Position>,
    /// Fail a program that cannot be shown to do these, as in search,pruning
    #[arg(
        long,
        value_name = "WHAT",
        value_delimiter = ',',
        ignore_case = true,
        conflicts_with = "count"
    )]
    require: Vec<Requirement>,
    /// The points for each check [default: those that `pentago starter rubric` writes]
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    rubric: Option<PathBuf>,
    /// Write the table, each student's feedback, and results for Gradescope and JUnit here
    #[arg(long, value_name = "DIR", conflicts_with = "count")]
    out: Option<PathBuf>,
    /// Another seed gives other positions
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "count")]
    seed: u64,
    /// The most memory for each submission, as in 500 (MiB) or 4G
    #[arg(long, value_name = "SIZE", default_value = "2G", conflicts_with_all = ["engines", "count"], value_parser = flags::mebibytes)]
    memory: usize,
    /// The wait for each of a submission's moves
    #[arg(long, value_name = "T", default_value = "60s", conflicts_with_all = ["engines", "count"], value_parser = parse_time)]
    timeout: Duration,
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
        if let Some(position) = args.position {
            require!(position.outcome().is_none(), "the game is over in {position}");
        }
        let (text, is_right) =
            explain_count(nodes, args.position, depth, heuristics, args.json, stop)?;
        print(text)?;
        ensure!(is_right, "no right search that was tried gives this count");
        return Ok(());
    }
    let rubric = &Rubric::read(args.rubric.as_deref())?;
    let reports = check_all(args, heuristics, stop)?;
    if let Some(folder) = &args.out {
        output::write_folder(folder, &reports, rubric, args.seed)?;
    }
    match &reports[..] {
        all if args.json => {
            print(String::from_iter(all.iter().map(|report| output::to_json_line(report, rubric))))
        }
        all if args.csv => print(output::to_csv(all, rubric)?),
        [one] => print(output::to_text(one, rubric)),
        all => print(output::to_table(all, rubric)),
    }?;
    match &args.out {
        Some(folder) => {
            note(&format!("The marks and each one's feedback are in {}.", quoted(folder)))
        }
        None if reports.len() > 1 && !args.json && !args.csv => {
            note("Add --out DIR for each one's feedback, with the boards drawn.")
        }
        None => {}
    }
    let faulty = reports.iter().filter(|report| !report.has_passed());
    let faulty = Vec::from_iter(faulty.map(|report| &report.name));
    ensure!(faulty.is_empty(), "{} did not pass", list(&faulty));
    Ok(())
}

fn check_all(args: &CheckArgs, heuristics: &[&str], stop: &Stop) -> Result<Vec<CheckReport>> {
    let least = *MEMORY_MIB.start();
    require!(args.memory as u64 >= least, "no program starts with --memory below {least} MiB");
    let no_grid = Grid::default();
    let (specs, submissions) = match args.submissions.is_empty() {
        true => (lineup((&args.engines, &no_grid), (&[], &no_grid), None)?, Vec::new()),
        false => (Vec::new(), submissions(&args.submissions)?),
    };
    args.out.as_deref().map(output::prepare_folder).transpose()?;
    let count = specs.len() + submissions.len();
    let checklist = Checklist {
        cache: ProblemCache::new(args.seed),
        heuristics,
        required: &args.require,
        progress: Progress::without_estimate((count * CHECKS.len()) as u64, "checks"),
    };
    let allowance = Allowance { memory_mib: args.memory, timeout: args.timeout };
    let check = |index: usize, stop: &Stop| match submissions.get(index) {
        Some(submission) => {
            let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
            let spec = submission.prepare(scratch.path(), &allowance, stop);
            let mut report = checklist.check(&submission.name, spec, stop)?;
            report.forget_folder(scratch.path());
            Ok(report)
        }
        None => checklist.check(specs[index].name(), Ok(specs[index].clone()), stop),
    };
    let jobs = args.jobs.unwrap_or_else(all_cores).min(most_at_once()).clamp(1, count);
    let mut reports = Vec::new();
    map_in_order(jobs, 0..count, stop, check, |report| reports.push(report))?;
    Ok(reports)
}
