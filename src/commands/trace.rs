//! `trace`: a real search, node by node, or an exercise made of one.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::EngineSpec;
use crate::game::{Color, Position};
use crate::lab::run::{note, write_result};
use crate::lab::trace::exercise::{Exercise, TreeSize};
use crate::lab::trace::{Trace, View, dot, json, page, svg, text};
use crate::support::error::{WrongCall, require};
use crate::support::files::check_writable;
use crate::support::limits::Stop;

/// For a position that is given without an engine.
const SMALL_SEARCH: &str = "alphabeta:depth=3,width=3,merge=on,order=heuristic";

pub(crate) struct TraceOptions {
    pub position: Option<Position>,
    pub engines: Vec<EngineSpec>,
    pub view: View,
    pub seed: u64,
    pub max_nodes: usize,
    pub is_exercise: bool,
    /// Of an exercise, and of the example that is shown when nothing is asked for.
    pub size: TreeSize,
    pub out: Option<PathBuf>,
    pub json: bool,
}

#[derive(Clone, Copy)]
enum Medium {
    Text,
    Json,
    Dot,
    Svg,
    Page,
}

impl Medium {
    fn of(path: &Path) -> Result<Medium> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let medium = match &*extension {
            "txt" => Some(Medium::Text),
            "json" => Some(Medium::Json),
            "dot" | "gv" => Some(Medium::Dot),
            "svg" => Some(Medium::Svg),
            "html" | "htm" => Some(Medium::Page),
            _ => None,
        };
        let complaint = "--out needs a name that ends in .txt, .json, .dot, .svg or .html";
        medium.context(WrongCall(complaint.to_owned()))
    }
}

pub(crate) fn trace(options: &TraceOptions, output: &mut impl Write, stop: &Stop) -> Result<()> {
    let file =
        options.out.as_deref().map(|path| anyhow::Ok((path, Medium::of(path)?))).transpose()?;
    file.map_or(Ok(()), |(path, _)| check_writable(path))?;
    if options.is_exercise {
        let exercise = Exercise::new(options.seed, options.position, options.size, stop)?;
        return hand_out(&exercise, file, output);
    }
    let traces = record(options, stop)?;
    if let Some((path, medium)) = file {
        save(path, &render(&traces, medium, options.view)?)?;
    }
    if options.json || file.is_none() {
        let medium = if options.json { Medium::Json } else { Medium::Text };
        output.write_all(render(&traces, medium, options.view)?.as_bytes())?;
    }
    Ok(())
}

fn record(options: &TraceOptions, stop: &Stop) -> Result<Vec<Trace>> {
    let engines = match (&options.engines[..], options.position) {
        ([], None) => {
            return Ok(vec![Exercise::new(options.seed, None, options.size, stop)?.answer]);
        }
        ([], Some(_)) => &[EngineSpec::parse(SMALL_SEARCH, None)?][..],
        (engines, _) => engines,
    };
    require!(engines.len() <= 2, "a trace shows one engine, or two side by side");
    let position = options.position.unwrap_or(Position::start(Color::White));
    let record = |spec| Trace::record(spec, &position, options.seed, options.max_nodes, stop);
    let mut traces = engines.iter().map(record).collect::<Result<Vec<_>>>()?;
    if let [first, second] = &mut traces[..] {
        Trace::compare([first, second]);
    }
    Ok(traces)
}

fn render(traces: &[Trace], medium: Medium, view: View) -> Result<String> {
    Ok(match medium {
        Medium::Text => {
            Vec::from_iter(traces.iter().map(|trace| text::render(trace, view))).join("\n")
        }
        Medium::Json => traces.iter().map(json::render).collect::<Result<_, _>>()?,
        Medium::Dot => traces.iter().map(|trace| dot::render(trace, view)).collect(),
        Medium::Svg => svg::render(traces, view)?,
        Medium::Page => page::render(traces, view),
    })
}

/// A sheet that is printed has its answers in a file of their own.
fn hand_out(
    exercise: &Exercise,
    file: Option<(&Path, Medium)>,
    output: &mut impl Write,
) -> Result<()> {
    let (path, [sheet, answers]) = match file {
        None => return Ok(output.write_all(exercise.to_text().join("\n").as_bytes())?),
        Some((path, Medium::Page)) => return save(path, &exercise.to_page()),
        Some((path, Medium::Text)) => (path, exercise.to_text()),
        Some((path, Medium::Svg)) => (path, exercise.to_svg()),
        Some(_) => return Err(WrongCall("an exercise is .txt, .svg or .html".to_owned()).into()),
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
