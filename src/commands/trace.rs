//! `trace`: a real search, node by node, or an exercise made of one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use pentago_coach::trace::exercise::{Exercise, TreeSize};
use pentago_coach::trace::{Format, Trace, View, render};
use pentago_core::error::{UsageError, require};
use pentago_core::game::{Color, Position};
use pentago_core::limits::Stop;

use super::{flags, print};
use crate::files::check_writable;
use crate::run::{note, write_result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    /// The first player's, as textbooks do: MAX raises them and MIN lowers them
    Max,
    /// Each node's side to move, as the code does (negamax)
    Mover,
}

/// Show a search node by node: as text, a picture, a page to step through, or an exercise
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago trace
  pentago trace --out search.html
  pentago trace --position \"1/5 1L; 2/5 1L\" --engine pvs:depth=3,width=3 --out tree.svg
  pentago trace --engine minimax:depth=2 --engine alphabeta:depth=2 --out both.html
  pentago trace --exercise --seed 7 --out homework.svg")]
pub(crate) struct TraceArgs {
    /// The position [default: the empty board; with no engine either, a small example]
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = flags::position)]
    position: Option<Position>,
    /// A tree search; width=3,merge=on makes it small enough to draw. Give a second to compare them
    #[arg(long = "engine", value_name = "E")]
    engines: Vec<String>,
    /// Whose side values are shown from; JSON always has the side to move's [default: max]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    values: Option<Side>,
    /// Write to a file that ends in .txt, .json, .dot, .svg or .html
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each engine
    #[arg(long)]
    json: bool,
    /// Make a tree to work through by hand, with its answers
    #[arg(long, conflicts_with_all = ["engines", "json", "values", "max_nodes"])]
    exercise: bool,
    /// The plies of an exercise, or of the search that is shown without --engine [default: 3]
    #[arg(long, value_name = "D")]
    depth: Option<u8>,
    /// The moves at each node of that tree [default: 3]
    #[arg(long, value_name = "N")]
    width: Option<u8>,
    /// Picks the exercise or the example, and seeds an engine that uses chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Refuse a search of more nodes than this
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=2_000_000))]
    max_nodes: u32,
}

impl TraceArgs {
    /// Of an exercise, and of the search that is shown when no engine is given.
    fn size(&self) -> TreeSize {
        TreeSize { depth: self.depth.unwrap_or(3), width: self.width.unwrap_or(3) }
    }
}

fn format_of(path: &Path) -> Result<Format> {
    let format = Format::of_extension(&path.extension().unwrap_or_default().to_string_lossy());
    let message = "--out needs a name that ends in .txt, .json, .dot, .svg or .html";
    format.context(UsageError(message.to_owned()))
}

pub(crate) fn run(args: &TraceArgs, stop: &Stop) -> Result<()> {
    for (key, size) in [("depth", args.depth), ("width", args.width)] {
        require!(
            size.is_none() || args.engines.is_empty(),
            "--{key} does not apply to an engine: give it the key, as in --engine pvs:{key}=3"
        );
    }
    let file = args.out.as_deref().map(|path| anyhow::Ok((path, format_of(path)?))).transpose()?;
    let is_all_json = file.map_or(args.json, |(_, format)| matches!(format, Format::Json));
    require!(
        !(is_all_json && args.values == Some(Side::Max)),
        "--values max does not apply to JSON, whose values are always for the side to move"
    );
    file.map_or(Ok(()), |(path, _)| check_writable(path))?;
    if args.exercise {
        let exercise = Exercise::new(args.seed, args.position, args.size(), stop)?;
        return write_exercise(&exercise, file);
    }
    let traces = record(args, stop)?;
    let view = if args.values == Some(Side::Mover) { View::Mover } else { View::Max };
    if let Some((path, format)) = file {
        save(path, &render(&traces, format, view)?)?;
    }
    if args.json || file.is_none() {
        let format = if args.json { Format::Json } else { Format::Text };
        print(render(&traces, format, view)?)?;
    }
    Ok(())
}

fn record(args: &TraceArgs, stop: &Stop) -> Result<Vec<Trace>> {
    let (engines, position) = match (&args.engines[..], args.position) {
        ([], None) => {
            let example = Exercise::new(args.seed, None, args.size(), stop)?;
            let (engine, position) = example.into_search();
            (vec![engine], position)
        }
        ([], Some(position)) => {
            let TreeSize { depth, width } = args.size();
            let engine = format!("alphabeta:depth={depth},width={width},merge=on,order=heuristic");
            (vec![flags::engine(&engine)?], position)
        }
        (engines, position) => {
            let engines = engines.iter().map(|text| flags::engine(text)).collect::<Result<_>>()?;
            (engines, position.unwrap_or(Position::start(Color::White)))
        }
    };
    require!(engines.len() <= 2, "a trace shows one engine, or two side by side");
    let record = |spec| Trace::record(spec, &position, args.seed, args.max_nodes as usize, stop);
    let mut traces = engines.iter().map(record).collect::<Result<Vec<_>>>()?;
    Trace::compare(&mut traces);
    Ok(traces)
}

/// A sheet that is printed has its answers in a file of their own.
fn write_exercise(exercise: &Exercise, file: Option<(&Path, Format)>) -> Result<()> {
    let (path, [sheet, answers]) = match file {
        None => return print(exercise.to_text().join("\n")),
        Some((path, Format::Page)) => return save(path, &exercise.to_page()),
        Some((path, Format::Text)) => (path, exercise.to_text()),
        Some((path, Format::Svg)) => (path, exercise.to_svg()),
        Some(_) => return Err(UsageError("an exercise is .txt, .svg or .html".to_owned()).into()),
    };
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.extend(["-answers.".as_ref(), path.extension().unwrap_or_default()]);
    save(path, &sheet)?;
    save(&path.with_file_name(name), &answers)
}

fn save(path: &Path, text: &str) -> Result<()> {
    write_result(path, text.as_bytes())?;
    note(&format!("Wrote {}", path.display()));
    Ok(())
}
