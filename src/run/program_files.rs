//! The files that make up other people's programs.
//!
//! The search begins at each command, and takes in every file nearby whose name comes up in the
//! command or in a file that it has taken. That finds modules, classes and data in any language,
//! and leaves out what merely lies in the same folder.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use pentago_core::engine::EngineSpec;
use pentago_core::memory::MIB;

use super::mentions::Mentions;
use crate::program::is_code;
use crate::shell::Shell;

/// How much of a file is searched for names, and how many entries of a folder's tree are looked at.
const MOST_BYTES: u64 = 16 * MIB as u64;
const MOST_ENTRIES: usize = 10_000;
/// Where interpreters look for modules.
const MODULE_PATHS: [&str; 3] = ["PYTHONPATH", "CLASSPATH", "NODE_PATH"];
/// Where a command such as `cargo run` or `npm start` finds its program.
const PROJECT_FILES: &str = "src main index package.json Makefile";
/// A folder with one of these holds a run, installed packages or a build.
const FOREIGN_MARKS: [&str; 3] = ["run.json", "pyvenv.cfg", "CACHEDIR.TAG"];
/// What lies below these belongs to the system, even if a program mentions it.
const SYSTEM_FOLDERS: [&str; 8] =
    ["/bin", "/dev", "/etc", "/lib", "/proc", "/sbin", "/sys", "/usr"];
/// How scripts and the executables of Linux and macOS begin.
const EXECUTABLE_STARTS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Code,
    /// A program may read it, or write it.
    Data,
}

pub(super) fn program_files(engines: &[EngineSpec]) -> BTreeMap<PathBuf, Role> {
    let programs =
        Vec::from_iter(engines.iter().filter(|engine| engine.is_program()).map(|engine| {
            (engine, Shell::HERE.split(engine.key("cmd").unwrap_or_default()).unwrap_or_default())
        }));
    let named = programs.iter().flat_map(|(_, command)| command).map(String::as_str).chain(["."]);
    let named = named.filter_map(|word| fs::canonicalize(word).ok());
    let mut shared = BTreeSet::from_iter(env::current_dir().and_then(fs::canonicalize));
    named.for_each(|path| shared.extend(path.ancestors().skip(1).map(Path::to_owned)));

    let (mut files, mut read) = Default::default();
    for (engine, command) in &programs {
        let (found, seen, unread) = Default::default();
        let mut search = Search { shared: &shared, roots: roots(command), found, seen, unread };
        search.roots.extend(engine.key("dir").map(PathBuf::from));
        search.begin_at(engine, command);
        search.read_on(&mut read);
        BTreeMap::extend(&mut files, search.found);
    }
    files
}

/// The current folder, and those in which the command or the environment has modules looked for.
fn roots(command: &[String]) -> Vec<PathBuf> {
    let values = command.iter().filter_map(|word| word.rsplit('=').next()).map(Into::into);
    let lists = Vec::from_iter(values.chain(MODULE_PATHS.iter().filter_map(env::var_os)));
    let folders = lists.iter().flat_map(env::split_paths).filter(|path| path.is_dir());
    [PathBuf::new()].into_iter().chain(folders).collect()
}

/// The search for one program's files.
struct Search<'a> {
    /// The folders that hold more than this program, and so are never taken whole.
    shared: &'a BTreeSet<PathBuf>,
    roots: Vec<PathBuf>,
    found: BTreeMap<PathBuf, Role>,
    /// The real paths of the files that were found, and of the folders that were taken.
    seen: BTreeSet<(PathBuf, bool)>,
    unread: Vec<PathBuf>,
}

/// The files that a program's command names, as in `bot.py` or `--book=book.txt`.
pub(super) fn named_files(engine: &EngineSpec) -> Vec<PathBuf> {
    let names = engine
        .command()
        .iter()
        .flat_map(|word| [Some(&word[..]), word.split_once('=').map(|pair| pair.1)]);
    // Windows runs `bin\bot.exe` for `bin\bot`.
    let program =
        engine.command().first().filter(|_| cfg!(windows)).map(|name| format!("{name}.exe"));
    let paths = names.flatten().map(PathBuf::from).chain(program.map(PathBuf::from));
    paths.filter(|path| path.is_file()).collect()
}

impl Search<'_> {
    fn begin_at(&mut self, engine: &EngineSpec, command: &[String]) {
        for path in named_files(engine) {
            // The program and its script are code, whatever they are called.
            let is_program = command.iter().take(2).any(|word| path == Path::new(word));
            self.take(path, is_program);
        }
        let (paths, words): (Vec<_>, Vec<_>) =
            command.iter().map(String::as_str).partition(|word| Path::new(word).exists());
        paths.into_iter().for_each(|path| self.take_folder(Path::new(path), true));
        self.follow(&Mentions::in_source(&words.join(" ")), Path::new(""));
        if !self.found.values().any(|&role| role == Role::Code) {
            let name = command[0].trim_end_matches(".exe").to_owned() + env::consts::EXE_SUFFIX;
            let folders = env::var_os("PATH").unwrap_or_default();
            let mut installed = env::split_paths(&folders).map(|folder| folder.join(&name));
            installed
                .find(|path| path.is_file())
                .into_iter()
                .for_each(|path| self.take(path, true));
            self.follow(&Mentions::in_source(PROJECT_FILES), Path::new(""));
        }
    }

    /// Follows what the files mention. `read` spares reading one that programs share once for each.
    fn read_on(&mut self, read: &mut BTreeMap<PathBuf, Option<(Role, Mentions)>>) {
        while let Some(path) = self.unread.pop() {
            let contents =
                read.entry(path.clone()).or_insert_with(|| read_file(&path, self.found[&path]));
            // What we may not read, the program cannot read either.
            let Some((role, mentions)) = contents else {
                self.found.remove(&path);
                continue;
            };
            self.found.insert(path.clone(), *role);
            let real = if path.is_symlink() { fs::canonicalize(&path).ok() } else { None };
            self.follow(mentions, real.as_ref().unwrap_or(&path).parent().unwrap_or(Path::new("")));
        }
    }

    /// Takes what is mentioned by a file that lies in `home`.
    fn follow(&mut self, mentions: &Mentions, home: &Path) {
        let mut folders = BTreeSet::from_iter(self.roots.iter().cloned().chain([home.to_owned()]));
        for path in mentions.paths.iter().flat_map(|path| [home.join(path), path.into()]) {
            if SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder)) {
                continue;
            } else if path.is_dir() {
                folders.insert(path);
            } else if path.is_file() && !is_output(&path) {
                self.take(path, false);
            }
        }
        for (path, name) in folders.iter().flat_map(|folder| entries(folder)) {
            if mentions.has_file(&name) && path.is_file() {
                self.take(path, false);
            } else if mentions.has_module(&name) {
                self.take_folder(&path, mentions.has_quoted(&name));
            }
        }
    }

    fn take(&mut self, path: PathBuf, is_program: bool) {
        if fs::canonicalize(&path).is_ok_and(|real| self.seen.insert((real, false))) {
            let role = if is_program || is_code(&path) { Role::Code } else { Role::Data };
            self.found.insert(path.clone(), role);
            self.unread.push(path);
        }
    }

    /// Takes a package's code, or `with_data` all that is in a folder.
    fn take_folder(&mut self, top: &Path, with_data: bool) {
        let (mut folders, mut looked_at) = (vec![top.to_owned()], 0);
        while let Some(folder) = folders.pop().filter(|_| looked_at < MOST_ENTRIES) {
            let is_new = |real: PathBuf| {
                real.is_dir() && !self.shared.contains(&real) && self.seen.insert((real, with_data))
            };
            if !fs::canonicalize(&folder).is_ok_and(is_new)
                || FOREIGN_MARKS.iter().any(|mark| folder.join(mark).exists())
            {
                continue;
            }
            for (path, _) in entries(&folder) {
                looked_at += 1;
                if path.is_dir() {
                    folders.push(path);
                } else if path.is_file() && (with_data || is_code(&path)) {
                    self.take(path, false);
                }
            }
        }
    }
}

/// A file's role, now that its contents are known, and what it mentions.
fn read_file(path: &Path, role: Role) -> Option<(Role, Mentions)> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    let is_executable = EXECUTABLE_STARTS.iter().any(|start| bytes.starts_with(start));
    let role = if is_executable { Role::Code } else { role };
    let is_source = (role == Role::Code && !bytes.contains(&0))
        || path.extension().is_some_and(|extension| extension == "class");
    Some(match is_source {
        true => (role, Mentions::in_source(&String::from_utf8_lossy(&bytes))),
        false => (role, Mentions::in_data(&bytes)),
    })
}

/// What is in a folder and could be part of a program, in order, each with its name.
fn entries(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let names = names.filter(|name| !name.starts_with('.') && name != "node_modules");
    names.map(|name| (folder.join(&name), name)).filter(|(path, _)| !is_output(path)).collect()
}

/// Logs, Python's cache, and the transcript that the assignment has every program write.
fn is_output(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "log")
        || ["__pycache__", "Output.txt"].iter().any(|name| path.ends_with(name))
}
