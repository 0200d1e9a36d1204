//! The source keeps the shape that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// From the ground up. Folders on one floor do not import each other.
const FLOORS: [&[&str]; 10] = [
    &["support"],
    &["game"],
    &["simd"],
    &["heuristic"],
    &["solve"],
    &["search"],
    &["engine"],
    &["lab"],
    &["commands"],
    &["cli"],
];

type Module = Vec<String>;

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Each module's code, without comments and tests.
fn modules() -> BTreeMap<Module, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for path in files_below(&source) {
        let stem = path.strip_prefix(&source).unwrap().with_extension("");
        let mut name: Module = stem.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        name.pop_if(|last| last == "mod");
        if path.extension().is_some_and(|end| end == "rs") && !name.contains(&"tests".to_owned()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            modules.insert(name, code.collect::<Vec<_>>().join("\n"));
        }
    }
    modules
}

/// The paths from `crate::` and `super::` that a module names.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let resolve = |word: &str| {
        let (base, rest) = match word.split_once("::")? {
            ("crate", rest) => (&module[..0], rest),
            ("super", rest) => (&module[..module.len() - 1], rest),
            _ => return None,
        };
        Some(base.iter().cloned().chain(rest.split("::").map(str::to_owned)).collect())
    };
    code.split(|c| !is_in_path(c)).filter_map(resolve).collect()
}

#[test]
fn imports_run_downwards_and_no_command_imports_another() {
    let floor = |folder: &str| FLOORS.iter().position(|floor| floor.contains(&folder));
    for (module, code) in modules() {
        let Some(own_floor) = floor(&module[0]) else {
            assert!(module == ["lib"] || module == ["main"], "{module:?} is on no floor");
            continue;
        };
        for import in imports(&module, &code) {
            let is_own = import[0] == module[0]
                && (module[0] != "commands" || import.get(1) == module.get(1));
            let is_below = floor(&import[0]).is_some_and(|floor| floor < own_floor);
            assert!(is_own || is_below, "{module:?} imports {import:?}");
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let modules = modules();
    // An import is an edge between the two modules in one folder that hold its ends.
    let mut edges = BTreeSet::new();
    for (module, code) in &modules {
        for import in imports(module, code) {
            let shared = module.iter().zip(&import).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), import.get(..=shared))
                && modules.contains_key(to)
            {
                edges.insert((from.join("::"), to.join("::")));
            }
        }
    }
    assert!(edges.len() > 100);
    loop {
        let importers: BTreeSet<String> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == before {
            return assert!(edges.is_empty(), "there is a circle among {edges:#?}");
        }
    }
}
