//! The report as one page that needs no other file.

use anyhow::Result;
use pentago_core::text::printable;

use super::{Report, Section};

const STYLE: &str = "
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1e21; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1, p, li, summary { overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
figure { margin: 2rem 0 }
svg { max-width: 100%; height: auto }
.wide { overflow: auto }
.grid { max-height: 80vh }
.grid th { position: sticky; top: 0; background: #fff }
.grid .text { position: sticky; left: 0; background: #fff }
.grid th.text { z-index: 1 }
a { color: #0061a0 }
summary { cursor: pointer; padding: .15rem 0 }
details[open] summary { font-weight: 600 }
details > div { margin: 0 0 1.5rem 1.2rem; scroll-margin-top: 3rem }
details h2 { font-size: 1rem; margin-top: 1rem }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #e2e4e8 }
td { white-space: nowrap }
th { border-bottom: 2px solid #888; vertical-align: bottom }
tr:hover td { background: #f3f5f8 }
.text { text-align: left }
.note, footer { color: #555; font-size: .9rem }
";

fn render_sections(sections: &[Section]) -> Result<String> {
    let render = |section: &Section| {
        Ok(match section {
            Section::Text(text) => format!("<p>{}</p>\n", escape(text)),
            Section::Table(table) | Section::Detail(table) => table.to_html(),
            Section::List(title, items) if !items.is_empty() => titled_list(title, items),
            Section::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
            // A browser unfolds a part when a link leads inside it.
            Section::Part { id, title, sections } => format!(
                "<details><summary>{}</summary>\n<div id=\"part-{id}\">{}</div></details>\n",
                escape(title),
                render_sections(sections)?
            ),
            Section::Chart(_, chart) => format!("<figure>{}</figure>\n", chart.to_svg()?),
            Section::List(..) | Section::Appendix(_) | Section::Data(..) => String::new(),
        })
    };
    sections.iter().map(render).collect()
}

fn titled_list(title: &str, items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).collect();
    format!("<h2>{}</h2>\n<ul>\n{items}</ul>\n", escape(title))
}

pub(super) fn render(report: &Report) -> Result<String> {
    let body = render_sections(&report.sections)?;
    let title = escape(&report.title);
    let provenance = titled_list("How this was made", &report.provenance);
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}\
         <footer>{provenance}</footer>\n</body>\n</html>\n"
    ))
}

pub(super) fn escape(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
