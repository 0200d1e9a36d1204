//! The files of the page that `play --browser` serves.

pub const HTML: &str = "text/html; charset=utf-8";

macro_rules! built_in {
    ($($path:literal),+ $(,)?) => { [$(($path, include_str!(concat!("../../web/", $path)))),+] };
}

const FILES: &[(&str, &str)] = &built_in![
    "dom.js",
    "play/analysis.js",
    "play/api.js",
    "play/board.css",
    "play/board.js",
    "play/editor.js",
    "play/game.js",
    "play/graph.js",
    "play/icon.svg",
    "play/main.js",
    "play/move-input.js",
    "play/new-game.js",
    "play/open.js",
    "play/page.css",
    "play/page.js",
    "play/panels.css",
    "play/puzzles.js",
    "play/review.js",
    "play/study.js",
    "play/words.js",
];

/// The media type and the contents. The empty path is the page itself.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let kind = match path.rsplit('.').next()? {
        "" if path.is_empty() => return Some((HTML, include_str!("../../web/play/index.html"))),
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, contents)| (kind, contents))
}
