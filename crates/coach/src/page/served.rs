//! The files of the page that `play --browser` serves.

use crate::answers::tracing;

const HTML: &str = "text/html; charset=utf-8";

macro_rules! built_in {
    ($($path:literal),+ $(,)?) => { [$(($path, include_str!(concat!("../../web/", $path)))),+] };
}
pub(crate) use built_in;

const FILES: &[(&str, &str)] = &built_in![
    "dom.js",
    "play/address.js",
    "play/analysis.js",
    "play/api.js",
    "play/archive.js",
    "play/board.css",
    "play/board.js",
    "play/earlier-games.js",
    "play/editor.js",
    "play/game-link.js",
    "play/game.js",
    "play/graph.js",
    "play/icon.svg",
    "play/main.js",
    "play/move-input.js",
    "play/new-game.js",
    "play/notices.js",
    "play/open.js",
    "play/own-puzzles.js",
    "play/page.css",
    "play/page.js",
    "play/panels.css",
    "play/play.js",
    "play/players.js",
    "play/puzzles.js",
    "play/review.js",
    "play/store.js",
    "play/study.js",
    "play/transport.js",
    "play/views.js",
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
    let mut files = FILES.iter().chain(tracing::FILES);
    files.find(|(name, _)| *name == path).map(|&(_, contents)| (kind, contents))
}
