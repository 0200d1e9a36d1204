//! A search recorded node by node, and the ways to show it.

mod dot;
pub mod exercise;
mod json;
mod label;
mod layout;
pub(crate) mod page;
mod parts;
mod recording;
mod svg;
mod text;

use anyhow::Result;

pub use label::View;
pub use recording::Trace;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Dot,
    Svg,
    Page,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Format> {
        Some(match &*extension.to_lowercase() {
            "txt" => Format::Text,
            "json" => Format::Json,
            "dot" | "gv" => Format::Dot,
            "svg" => Format::Svg,
            "html" | "htm" => Format::Page,
            _ => return None,
        })
    }
}

pub fn render(traces: &[Trace], format: Format, view: View) -> Result<String> {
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
