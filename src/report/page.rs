//! The report as one page that needs no other file.

use anyhow::Result;
use pentago_coach::page::REPORT_STYLE;
use pentago_core::text::printable;

use super::chart::{NARROW, WIDE};
use super::palette::Palette;
use super::{Report, Section};

fn render_sections(sections: &[Section], palette: &Palette) -> Result<String> {
    let render = |section: &Section| {
        Ok(match section {
            Section::Text(text) => format!("<p>{}</p>\n", escape(text)),
            Section::Code(text) => {
                format!("<pre>{}</pre>\n", Vec::from_iter(text.lines().map(escape)).join("\n"))
            }
            Section::Table(table) | Section::Detail(table) => table.to_html(),
            Section::List(title, items) if !items.is_empty() => titled_list(title, items),
            Section::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
            // A browser unfolds a part when a link leads inside it.
            Section::Part { id, title, sections } => format!(
                "<details><summary>{}</summary>\n<div id=\"part-{id}\">{}</div></details>\n",
                escape(title),
                render_sections(sections, palette)?
            ),
            Section::Chart(_, chart) => {
                let [wide, narrow] =
                    [WIDE, NARROW].map(|width| chart.draw(palette, width).to_svg(1.0, ""));
                format!(
                    "<figure>{}</figure>\n<figure class=\"narrow\">{}</figure>\n",
                    wide?, narrow?
                )
            }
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
    let body = render_sections(&report.sections, &report.palette())?;
    let title = escape(&report.title);
    let provenance = titled_list("How this was made", &report.provenance);
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{REPORT_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}\
         <footer>{provenance}</footer>\n</body>\n</html>\n"
    ))
}

pub(crate) fn escape(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
