//! Parses the command line, runs the command, and turns its result into an exit status.

mod help;
mod signals;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use pentago_core::engine::script;
use pentago_core::error::UsageError;
use pentago_core::limits::{Interrupted, Stop};

use crate::commands::{
    analyze, check, compare, engine, flags, keys, measure, merge, perft, play, print, puzzle,
    replay, report, selfplay, solve, starter, suite, trace, tune, verify,
};
use crate::run::{Captured, capture, note};

const EXIT_INTERRUPTED: u8 = 130;
const EXIT_USAGE: u8 = 2;
const EXIT_FAILURE: u8 = 1;

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Play Pentago, solve it, and measure game-tree search on it.
#[derive(Parser)]
#[command(
    name = "pentago",
    version,
    arg_required_else_help = true,
    after_help = "\
Examples:
  pentago play
  pentago puzzle
  pentago measure
  pentago selfplay --engine pvs:depth=3 --engine mcts:nodes=5000

An engine is written as ALGORITHM[:key=value,...]. `pentago keys` lists the algorithms,
and `pentago keys pvs` the keys of one."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Play(play::PlayArgs),
    Replay(replay::ReplayArgs),
    Puzzle(puzzle::PuzzleArgs),
    Measure(measure::MeasureArgs),
    Selfplay(selfplay::SelfplayArgs),
    Merge(merge::MergeArgs),
    Report(report::ReportArgs),
    Compare(compare::CompareArgs),
    Analyze(analyze::AnalyzeArgs),
    Trace(trace::TraceArgs),
    Perft(perft::PerftArgs),
    Check(check::CheckArgs),
    Solve(solve::SolveArgs),
    /// Check a proof from solve --proof, by the rules alone
    #[command(after_help = "Example:\n  pentago verify win.txt")]
    Verify {
        /// The proof
        file: PathBuf,
    },
    Suite(suite::SuiteArgs),
    Tune(tune::TuneArgs),
    /// Speak the Universal Game Interface on standard input and output
    #[command(
        after_help = "Examples:\n  pentago engine\n  pentago selfplay --engine \"ugi:cmd=pentago engine,time=50ms\" --engine random"
    )]
    Engine {
        /// The engine behind the protocol
        #[arg(long, value_name = "E", default_value = "best")]
        engine: String,
        /// The seed of an engine that uses chance
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Write out a player, a heuristic or an experiment to edit
    #[command(
        after_help = "Examples:\n  pentago starter\n  pentago starter player.py\n  pentago starter ladder"
    )]
    Starter {
        /// The file to write into this folder; without one, they are listed
        name: Option<String>,
    },
    /// List the algorithms, or the keys of one, or look a key up
    #[command(
        after_help = "Examples:\n  pentago keys\n  pentago keys pvs\n  pentago keys null_move"
    )]
    Keys {
        /// An algorithm, or the name of a key
        algorithm: Option<String>,
    },
    /// Print Instruction.txt, the course hand-in's guide to running the program
    #[command(after_help = "Example:\n  pentago instructions > Instruction.txt")]
    Instructions,
    /// Print a script that completes commands in a shell
    #[command(
        after_help = "Examples:\n  source <(pentago completions bash)\n  pentago completions fish > ~/.config/fish/completions/pentago.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `pentago` program on the arguments of this process, with every player and heuristic
/// that has been registered.
pub fn main() -> ExitCode {
    let result = run_program(std::env::args_os().collect());
    result.map_or_else(|error| report_failure(&error).into(), |()| ExitCode::SUCCESS)
}

/// The command line that the program was started with, its own name included.
pub(crate) fn arguments() -> &'static [OsString] {
    ARGUMENTS.get().map_or(&[], Vec::as_slice)
}

/// Runs the program, which takes over the signals of this process and may end it.
pub fn run_program(words: Vec<OsString>) -> Result<()> {
    crate::engines::set_up();
    ARGUMENTS.get_or_init(|| words.clone());
    let arguments = help::prepared(Cli::command(), &words).get_matches_from(words);
    let command = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit()).command;
    let stop = Stop::default();
    signals::request_on_signal(&stop, EXIT_INTERRUPTED.into());
    run(command, &stop)?;
    Ok(io::stdout().flush()?)
}

/// Runs one command within another program, whose signals and standard output it leaves alone.
pub fn run_captured(words: &[OsString], stop: &Stop) -> (Result<()>, Captured) {
    crate::engines::set_up();
    capture(|| {
        let matches = Cli::command().no_binary_name(true).try_get_matches_from(words);
        let parsed =
            matches.and_then(|matches| Cli::from_arg_matches(&matches)).map_err(|error| {
                // The rest is about the command line's usage.
                let text = error.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                UsageError(cause.trim_start_matches("error: ").to_owned())
            })?;
        script::catch(|| run(parsed.command, stop))
    })
}

/// Tells the user why the program failed, and returns its exit status.
pub fn report_failure(error: &anyhow::Error) -> u8 {
    if error.is::<Interrupted>() {
        note(&error.to_string());
        return EXIT_INTERRUPTED;
    }
    // Every error from a file names it, so a bare one comes from standard output.
    match error.downcast_ref::<io::Error>().filter(|_| error.chain().count() == 1) {
        Some(error) if error.kind() == ErrorKind::BrokenPipe => {
            note("error: the output was closed before all was written")
        }
        Some(error) => note(&format!("error: cannot write the output: {error}")),
        None => note(&format!("error: {error:#}")),
    }
    if error.is::<UsageError>() { EXIT_USAGE } else { EXIT_FAILURE }
}

fn run(command: Command, stop: &Stop) -> Result<()> {
    match command {
        Command::Play(args) => play::run(args, stop),
        Command::Replay(args) => replay::run(args, stop),
        Command::Puzzle(args) => puzzle::run(&args, stop),
        Command::Measure(args) => measure::run(args, stop),
        Command::Selfplay(args) => selfplay::run(args, stop),
        Command::Merge(args) => merge::run(&args, stop),
        Command::Report(args) => report::run(args),
        Command::Compare(args) => compare::run(&args),
        Command::Analyze(args) => analyze::run(&args, stop),
        Command::Trace(args) => trace::run(&args, stop),
        Command::Perft(args) => perft::run(&args, stop),
        Command::Check(args) => check::run(&args, stop),
        Command::Solve(args) => solve::run(&args, stop),
        Command::Verify { file } => print(verify::verify(&file, stop)?),
        Command::Suite(args) => suite::run(&args, stop),
        Command::Tune(args) => tune::run(&args, stop),
        Command::Engine { engine, seed } => engine::serve(&flags::engine(&engine)?, seed, stop),
        Command::Starter { name } => print(starter::starter(name.as_deref())?),
        Command::Keys { algorithm } => print(keys::describe(algorithm.as_deref())?),
        Command::Instructions => print(include_bytes!("../../Instruction.txt")),
        Command::Completions { shell } => {
            // The generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut help::in_full(Cli::command()),
                "pentago",
                &mut script,
            );
            print(script)
        }
    }
}
