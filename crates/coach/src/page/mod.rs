//! Pages that work from a file, offline. Their parts are in this crate's `web/`.
//! The page in `web/play/` needs the program behind it, and is [`served`] file by file.

pub mod served;

use serde::Serialize;

pub(crate) struct Page {
    pub body: &'static str,
    /// JavaScript modules, each after those that it imports.
    scripts: &'static [&'static str],
    /// The function of theirs that brings the body to life.
    start: &'static str,
}

/// For the pages that report on a run.
pub const REPORT_STYLE: &str = include_str!("../../web/report.css");
const STYLE: &str = include_str!("../../web/style.css");
const DOM: &str = include_str!("../../web/dom.js");
const BOARD: &str = include_str!("../../web/board.js");

pub(crate) const TRACE: Page = Page {
    body: include_str!("../../web/trace.html"),
    scripts: &[
        DOM,
        BOARD,
        include_str!("../../web/trace-model.js"),
        include_str!("../../web/trace-pair.js"),
        include_str!("../../web/trace-words.js"),
        include_str!("../../web/trace-outline.js"),
        include_str!("../../web/trace-panel.js"),
        include_str!("../../web/trace.js"),
    ],
    start: "showTrace",
};

pub(crate) const EXERCISE: Page = Page {
    body: include_str!("../../web/exercise.html"),
    scripts: &[DOM, BOARD, include_str!("../../web/exercise.js")],
    start: "showExercise",
};

impl Page {
    pub fn render(&self, title: &str, data: &impl Serialize) -> String {
        // A page in a file cannot import, so the modules become one. Each import is a single line.
        let lines = self.scripts.iter().flat_map(|script| script.lines());
        let lines = lines.filter(|line| !line.starts_with("import "));
        let script =
            Vec::from_iter(lines.map(|line| line.trim_start_matches("export "))).join("\n");
        // Nothing in the data may close its element.
        let data =
            serde_json::to_string(data).expect("a page's data is plain").replace('<', "\\u003c");
        let (title, Page { body, start, .. }) = (html_escape::encode_text(title), self);
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
{body}<script type="application/json" id="data">{data}</script>
<script type="module">
{script}
{start}(document, pageData());
</script>
</body>
</html>
"#
        )
    }
}
