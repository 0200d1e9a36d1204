//! A file or a folder that a student hands in, and how to start the program in it.

mod copy;
mod source;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pentago_core::engine::{EngineSpec, Fault};
use pentago_core::error::require;
use pentago_core::limits::{Stop, format_time};
use pentago_core::spec_text::SpecText;
use pentago_core::text::printable;

use super::forfeit::diagnose;
use super::result::Counterexample;
use crate::engines;
use crate::program::run_to_end;
use crate::report::list;
use crate::run::distinct_names;
use crate::shell::{PYTHON, Shell};
use copy::{copy_folder, is_clutter};
use source::{Language, Source};

const PYTHON_2: &[&str] = if cfg!(windows) { &["py", "-2"] } else { &["python2"] };
/// Where a folder has several programs, the one that has the first of these names is started.
const ENTRY_NAMES: [&str; 3] = ["adapter", "player", "main"];
const CLASSES: &str = ".classes";

pub(super) struct Submission {
    pub name: String,
    path: PathBuf,
}

/// What each submission may take.
pub(super) struct Allowance {
    pub memory_mib: usize,
    pub timeout: Duration,
}

/// Each is named after its file or folder, or after the folders where the files have one name.
pub(super) fn submissions(arguments: &[PathBuf]) -> Result<Vec<Submission>> {
    let mut given = Vec::new();
    for path in arguments {
        match path.parent().filter(|_| path.ends_with("*") && !path.exists()) {
            // The shells of Windows leave a `*` to the program.
            Some(folder) => given.extend(copy::entries(&Path::new(".").join(folder))?),
            None => given.push(path.clone()),
        }
    }
    given.retain(|path| arguments == [path.clone()] || !is_clutter(path));
    require!(!given.is_empty(), "there is no submission in {}", arguments[0].display());
    let find = |path: &PathBuf| {
        fs::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))
    };
    let paths = given.iter().map(find).collect::<Result<Vec<_>>>()?;
    let have_one_name =
        given.len() > 1 && given.iter().all(|path| path.file_name() == given[0].file_name());
    let name = |(given, real): (&PathBuf, &PathBuf)| {
        let name = match have_one_name {
            true => given.parent().and_then(Path::file_name),
            false if real.is_dir() => given.file_name(),
            false => given.file_stem(),
        };
        printable(&name.or(real.file_name()).unwrap_or_default().to_string_lossy())
    };
    let names = Vec::from_iter(given.iter().zip(&paths).map(name));
    let names = distinct_names(names.iter().map(String::as_str));
    Ok(names.into_iter().zip(paths).map(|(name, path)| Submission { name, path }).collect())
}

impl Submission {
    /// Copies it into `scratch`, and compiles it there if it needs that. What is wrong with the
    /// submission itself is a [`Counterexample`].
    pub fn prepare(
        &self,
        scratch: &Path,
        allowance: &Allowance,
        stop: &Stop,
    ) -> Result<EngineSpec> {
        self.spec(scratch, allowance, stop).map_err(|error| diagnose(error, None))
    }

    fn spec(&self, scratch: &Path, allowance: &Allowance, stop: &Stop) -> Result<EngineSpec> {
        let file = self.path.file_name().filter(|_| !self.path.is_dir()).map(Path::new);
        if file.is_some_and(|file| Language::of(file).is_none()) {
            bail!(Fault(format!(
                "{} is not a .py, .java or .jar file, nor a folder. Unpack an archive first; a \
                 program in another language is checked with --engine",
                file.unwrap_or(&self.path).display()
            )));
        }
        let folder = self.path.parent().filter(|_| file.is_some()).unwrap_or(&self.path);
        let files = copy_folder(folder, file, scratch)?;
        let sources = Vec::from_iter(files.iter().filter_map(|file| Source::read(scratch, file)));
        let entry = match file {
            Some(file) => sources.iter().find(|source| source.path == file),
            None => Some(entry_of(&sources)?),
        };
        let entry = entry.ok_or_else(|| Fault("its file cannot be read".to_owned()))?;
        let parts = entry.with_imports(&sources);

        let (mut command, mut folder) = (Vec::new(), scratch.to_owned());
        let file_name = format!("./{}", entry.path.file_name().unwrap_or_default().display());
        match entry.language {
            Language::Python => {
                let python =
                    if parts.iter().any(|part| part.is_python_2()) { PYTHON_2 } else { &[PYTHON] };
                // With -u, an answer never waits in a buffer.
                command
                    .extend(python.iter().chain(&["-u", &file_name]).map(|&word| word.to_owned()));
                folder.extend(entry.path.parent());
            }
            Language::Java => {
                // One file is compiled with what it uses, as its neighbours may be other students'.
                let beside = |source: &&Source| file.is_none() && source.is_beside(entry);
                compile(scratch, entry, sources.iter().filter(beside), stop)?;
                command.extend(["java".into(), "-cp".into(), CLASSES.into(), entry.main_class()]);
            }
            Language::Jar => {
                command.extend(["java".into(), "-jar".into(), file_name]);
                folder.extend(entry.path.parent());
            }
        }
        let is_oneshot = !parts.iter().any(|part| part.speaks_ugi()) && entry.takes_a_position();
        if is_oneshot {
            command.extend(["{position}", "{depth}"].map(str::to_owned));
        }
        let keys = [
            ("cmd", Shell::HERE.unsplit(&command)),
            ("dir", folder.display().to_string()),
            ("memory", allowance.memory_mib.to_string()),
            ("timeout", format_time(allowance.timeout)),
        ];
        let keys = keys.map(|(key, value)| (key.to_owned(), value));
        engines::parse_with_keys(if is_oneshot { "oneshot" } else { "ugi" }, &keys, None)
    }
}

/// The file to start in a folder: one that speaks the protocol, or else one that can be run.
fn entry_of(sources: &[Source]) -> Result<&Source, Fault> {
    let rank = |source: &Source| {
        let stem = source.stem().to_lowercase();
        let by_name =
            ENTRY_NAMES.iter().position(|&name| name == stem).unwrap_or(ENTRY_NAMES.len());
        let speaks_ugi = source.with_imports(sources).iter().any(|part| part.speaks_ugi());
        let is_jar = source.language == Language::Jar;
        (!speaks_ugi, is_jar, !source.has_main(), by_name, source.path.components().count())
    };
    let ranks = Vec::from_iter(sources.iter().map(rank));
    let first = ranks.iter().min();
    let best = sources.iter().zip(&ranks).filter(|&(_, rank)| Some(rank) == first);
    match Vec::from_iter(best.map(|(source, _)| source))[..] {
        [] => Err(Fault("its folder has no .py, .java or .jar file".to_owned())),
        [only] => Ok(only),
        ref several => {
            let names = Vec::from_iter(several.iter().map(|source| source.path.to_string_lossy()));
            Err(Fault(format!(
                "any of {} could be the program. Name its file, or for a whole class write FOLDER/*",
                printable(&list(&names))
            )))
        }
    }
}

fn compile<'a>(
    scratch: &Path,
    entry: &'a Source,
    others: impl Iterator<Item = &'a Source>,
    stop: &Stop,
) -> Result<()> {
    // Course platforms rename files, and javac wants each named after its public class.
    let mut files = Vec::new();
    for source in others.filter(|other| other.path != entry.path).chain([entry]) {
        let wanted =
            source.public_class().map(|class| source.path.with_file_name(format!("{class}.java")));
        let wanted = wanted.unwrap_or_else(|| source.path.clone());
        fs::rename(scratch.join(&source.path), scratch.join(&wanted))
            .context("cannot rename a file in the scratch copy")?;
        files.push(Path::new(".").join(wanted).display().to_string());
    }
    let root = Path::new(".").join(entry.package_root()).display().to_string();
    let encoding = if entry.is_utf8 { "UTF-8" } else { "ISO-8859-1" };
    let flags = [
        "javac",
        "-nowarn",
        "-proc:none",
        "-encoding",
        encoding,
        "-d",
        CLASSES,
        "-sourcepath",
        &root,
    ];
    let command = Vec::from_iter(flags.map(str::to_owned).into_iter().chain(files));
    let mut spec_text: SpecText = "oneshot".parse()?;
    spec_text.set("cmd", &Shell::HERE.unsplit(&command));
    spec_text.set("dir", &scratch.display().to_string());
    run_to_end(&spec_text, stop).map_err(|error| match diagnose(error, None).downcast() {
        Ok(example @ Counterexample { .. }) if !example.errors.is_empty() => Counterexample {
            explanation: "It does not compile.".to_owned(),
            got: example.errors[0].clone(),
            ..example
        }
        .into(),
        Ok(example) => example.into(),
        Err(ours) => ours,
    })
}
