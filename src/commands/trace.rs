//! `trace`: a real search, node by node, or an exercise made of one.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentago_coach::trace::exercise::{Exercise, TreeSize};
use pentago_coach::trace::{Trace, View, dot, json, page, svg, text};
use pentago_core::engine::EngineSpec;
use pentago_core::error::{UsageError, require};
use pentago_core::game::{Color, Position};
use pentago_core::limits::Stop;

use crate::engines;
use crate::files::check_writable;
use crate::run::{note, write_result};

pub(crate) struct TraceOptions {
    pub position: Option<Position>,
    pub engines: Vec<EngineSpec>,
    /// MAX's, unless another is asked for.
    pub view: Option<View>,
    pub seed: u64,
    pub max_nodes: usize,
    pub is_exercise: bool,
    /// Of an exercise, and of the search that is shown when no engine is given.
    pub size: TreeSize,
    pub out: Option<PathBuf>,
    pub json: bool,
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Json,
    Dot,
    Svg,
    Page,
}

impl Format {
    fn of(path: &Path) -> Result<Format> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match &*extension {
            "txt" => Some(Format::Text),
            "json" => Some(Format::Json),
            "dot" | "gv" => Some(Format::Dot),
            "svg" => Some(Format::Svg),
            "html" | "htm" => Some(Format::Page),
            _ => None,
        };
        let message = "--out needs a name that ends in .txt, .json, .dot, .svg or .html";
        format.context(UsageError(message.to_owned()))
    }
}

pub(crate) fn trace(options: &TraceOptions, output: &mut impl Write, stop: &Stop) -> Result<()> {
    let file =
        options.out.as_deref().map(|path| anyhow::Ok((path, Format::of(path)?))).transpose()?;
    let is_all_json = file.map_or(options.json, |(_, format)| matches!(format, Format::Json));
    require!(
        !(is_all_json && options.view == Some(View::Max)),
        "--values max does not apply to JSON, whose values are always for the side to move"
    );
    file.map_or(Ok(()), |(path, _)| check_writable(path))?;
    if options.is_exercise {
        let exercise = Exercise::new(options.seed, options.position, options.size, stop)?;
        return write_exercise(&exercise, file, output);
    }
    let (traces, view) = (record(options, stop)?, options.view.unwrap_or(View::Max));
    if let Some((path, format)) = file {
        save(path, &render(&traces, format, view)?)?;
    }
    if options.json || file.is_none() {
        let format = if options.json { Format::Json } else { Format::Text };
        output.write_all(render(&traces, format, view)?.as_bytes())?;
    }
    Ok(())
}

fn record(options: &TraceOptions, stop: &Stop) -> Result<Vec<Trace>> {
    let (engines, position) = match (&options.engines[..], options.position) {
        ([], None) => {
            let example = Exercise::new(options.seed, None, options.size, stop)?;
            let (engine, position) = example.into_search();
            (vec![engine], position)
        }
        ([], Some(position)) => {
            let TreeSize { depth, width } = options.size;
            let engine = format!("alphabeta:depth={depth},width={width},merge=on,order=heuristic");
            (vec![engines::parse(&engine).map_err(UsageError::from_error)?], position)
        }
        (engines, position) => {
            (engines.to_vec(), position.unwrap_or(Position::start(Color::White)))
        }
    };
    require!(engines.len() <= 2, "a trace shows one engine, or two side by side");
    let record = |spec| Trace::record(spec, &position, options.seed, options.max_nodes, stop);
    let mut traces = engines.iter().map(record).collect::<Result<Vec<_>>>()?;
    if let [first, second] = &mut traces[..] {
        Trace::compare([first, second]);
    }
    Ok(traces)
}

fn render(traces: &[Trace], format: Format, view: View) -> Result<String> {
    Ok(match format {
        Format::Text => {
            Vec::from_iter(traces.iter().map(|trace| text::render(trace, view))).join("\n")
        }
        Format::Json => traces.iter().map(json::render).collect::<Result<_, _>>()?,
        Format::Dot => traces.iter().map(|trace| dot::render(trace, view)).collect(),
        Format::Svg => svg::render(traces, view)?,
        Format::Page => page::render(traces, view),
    })
}

/// A sheet that is printed has its answers in a file of their own.
fn write_exercise(
    exercise: &Exercise,
    file: Option<(&Path, Format)>,
    output: &mut impl Write,
) -> Result<()> {
    let (path, [sheet, answers]) = match file {
        None => return Ok(output.write_all(exercise.to_text().join("\n").as_bytes())?),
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
