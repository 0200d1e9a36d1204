//! The shipped experiments and suites, built in so that an installed program has them too.

use std::path::{Path, PathBuf};

macro_rules! bundle {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../experiments/", $path)))),*]
    };
}

/// Each file by its path below `experiments/`.
pub(super) static FILES: &[(&str, &[u8])] = bundle![
    "accuracy.toml",
    "course.toml",
    "exact.toml",
    "heuristics-depth.toml",
    "heuristics-time.toml",
    "history.toml",
    "inexact.toml",
    "ladder.toml",
    "levels.toml",
    "mcts.toml",
    "middle-game.toml",
    "null-windows.toml",
    "plies.toml",
    "strength.toml",
    "table-sizes.toml",
    "techniques.toml",
    "ten-levels.toml",
    "threads.toml",
    "undo.toml",
    "suites/balanced.csv",
    "suites/hard.csv",
    "suites/late.csv",
    "suites/middle-40.csv",
    "suites/middle.csv",
    "suites/opening-40.csv",
    "suites/opening.csv",
    "suites/sharp.csv",
];

/// Marks a path as one of the built-in files, whatever is on the disk.
const BUILT_IN: &str = "<built in>";

pub(super) fn contents(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(BUILT_IN).ok()?;
    FILES.iter().find(|(bundled, _)| Path::new(bundled) == name).map(|&(_, bytes)| bytes)
}

/// The built-in file with this name and any extension, in a folder below `experiments/`.
pub(crate) fn locate(folder: &str, name: &str) -> Option<PathBuf> {
    let mut paths = FILES.iter().map(|(path, _)| Path::new(path));
    let found = paths.find(|path| path.with_extension("") == Path::new(folder).join(name))?;
    Some(Path::new(BUILT_IN).join(found))
}

/// The names that [`locate`] finds in a folder.
pub(crate) fn shipped(folder: &str) -> Vec<&'static str> {
    let paths = FILES.iter().map(|(path, _)| Path::new(path));
    let in_folder = paths.filter(|path| path.parent() == Some(Path::new(folder)));
    in_folder.filter_map(|path| path.file_stem()?.to_str()).collect()
}

/// The file that a user means by `path`, relative to `base`: the one on the disk if there is one,
/// or else a built-in one, by its name in `folder` or its path in the repository.
pub(crate) fn resolve(path: &Path, base: Option<&Path>, folder: &str) -> PathBuf {
    let written = base.map_or_else(|| path.to_owned(), |base| base.join(path));
    if (written.exists() && !written.is_dir()) || contents(&written).is_some() {
        return written;
    }
    let by_path = path.strip_prefix("experiments").ok().map(|rest| Path::new(BUILT_IN).join(rest));
    let by_name = || locate(folder, &path.to_str()?.to_lowercase());
    by_path.filter(|path| contents(path).is_some()).or_else(by_name).unwrap_or(written)
}
