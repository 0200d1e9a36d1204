//! The report as one page that needs no other file.

use anyhow::Result;

use super::{Report, Section};
use crate::support::input::printable;

const STYLE: &str = "
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1e21; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1, p, li { overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
figure { margin: 2rem 0 }
svg { max-width: 100%; height: auto }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #e2e4e8 }
td { white-space: nowrap }
th { border-bottom: 2px solid #888; vertical-align: bottom }
tr:hover td { background: #f3f5f8 }
.text { text-align: left }
.note, footer { color: #555; font-size: .9rem }
";

pub(super) fn render(report: &Report) -> Result<String> {
    let mut body = String::new();
    for section in &report.sections {
        body += &match section {
            Section::Text(text) => format!("<p>{}</p>\n", escape(text)),
            Section::Table(table) | Section::Detail(table) => table.to_html(),
            Section::Chart(_, chart) => format!("<figure>{}</figure>\n", chart.to_svg()?),
            Section::Data(..) => continue,
        };
    }
    let title = escape(&report.title);
    let provenance: String =
        report.provenance.iter().map(|line| format!("<li>{}</li>\n", escape(line))).collect();
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}\
         <footer><h2>How this was made</h2>\n<ul>\n{provenance}</ul></footer>\n</body>\n</html>\n"
    ))
}

pub(super) fn escape(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
