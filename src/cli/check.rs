use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args, value_parser};
use pentago_core::error::require;
use pentago_core::game::{Color, Position};
use pentago_core::limits::Stop;
use pentago_core::threads::all_cores;

use super::values;
use crate::commands::check::{CheckFormat, check_programs, explain_count, heuristics};
use crate::report::list;
use crate::run::{Grid, lineup};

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
pub(super) struct Check {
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
    #[arg(long, value_name = "P", conflicts_with = "engines", allow_hyphen_values = true, value_parser = values::position)]
    position: Option<Position>,
    /// The program's heuristic, as a weights file, so that values and counts can be compared
    #[arg(long, value_name = "H")]
    heuristic: Option<String>,
    /// Programs to test at once [default: all cores]
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = values::threads())]
    jobs: Option<usize>,
    /// Print a line of JSON for each program
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each program
    #[arg(long, conflicts_with_all = ["json", "count"])]
    csv: bool,
}

impl Check {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let heuristics = heuristics(self.heuristic)?;
        if let Some((nodes, depth)) = self.count.zip(self.depth) {
            let position = self.position.unwrap_or(Position::start(Color::White));
            require!(position.outcome().is_none(), "the game is over in {position}");
            let (text, is_right) =
                explain_count(nodes, (position, depth), &heuristics, self.json, stop)?;
            stdout().write_all(text.as_bytes())?;
            ensure!(is_right, "no right search that was tried gives this count");
            return Ok(());
        }
        let no_grid = Grid::default();
        let programs = lineup((&self.engines, &no_grid), (&[], &no_grid), None)?;
        let format = match (self.json, self.csv) {
            (true, _) => CheckFormat::Json,
            (_, true) => CheckFormat::Csv,
            _ => CheckFormat::Text,
        };
        let jobs = self.jobs.unwrap_or_else(all_cores);
        let (output, faulty) = check_programs(&programs, &heuristics, format, jobs, stop)?;
        stdout().write_all(&output)?;
        ensure!(faulty.is_empty(), "{} did not pass", list(&faulty));
        Ok(())
    }
}

/// A count as it is printed in a report, with or without commas.
fn node_count(text: &str) -> Result<u64, &'static str> {
    text.trim().replace([',', '_'], "").parse().or(Err("expected a whole number, as in 80,928"))
}
