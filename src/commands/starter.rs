//! `starter`: a file to begin from, for those who have the program and not its repository.

use std::path::Path;

use anyhow::Result;
use pentago_core::error::UsageError;
use pentago_core::text::printable;

use crate::files;
use crate::report::Table;
use crate::run::write_result;
use crate::shell::{PYTHON, quoted};

struct StarterFile {
    name: &'static str,
    contents: &'static [u8],
    about: &'static str,
    /// The arguments to try it with.
    usage: &'static str,
}

macro_rules! starter {
    ($folder:literal, $name:literal, $about:literal, $usage:literal) => {{
        let contents = include_bytes!(concat!("../../", $folder, "/", $name));
        StarterFile { name: $name, contents, about: $about, usage: $usage }
    }};
}

static STARTERS: [StarterFile; 6] = [
    starter!(
        "examples",
        "player.py",
        "a player in Python",
        "check --engine \"ugi:cmd=python3 player.py\""
    ),
    starter!(
        "examples",
        "Player.java",
        "a player in Java",
        "check --engine \"ugi:cmd=java Player.java\""
    ),
    starter!(
        "examples",
        "weights.toml",
        "a heuristic of weighted terms",
        "selfplay --engine pvs:depth=2 --grid heuristic=weights.toml,lines"
    ),
    starter!(
        "examples",
        "patterns.toml",
        "a heuristic of drawn patterns",
        "selfplay --engine pvs:depth=2 --grid heuristic=patterns.toml,lines"
    ),
    starter!(
        "examples",
        "experiment.toml",
        "an experiment, with each key explained",
        "measure experiment.toml"
    ),
    starter!("scripts", "shard.sh", "a script that runs one shard under Slurm or GNU parallel", ""),
];

/// Writes the file of this name into the current folder, and says what to do next. Without a name,
/// lists the files.
pub(crate) fn starter(name: Option<&str>) -> Result<String> {
    let Some(name) = name else { return Ok(list()) };
    let is_meant = |starter: &&StarterFile| {
        starter.name.eq_ignore_ascii_case(name) || starter.name == format!("{name}.toml")
    };
    if let Some(starter) = STARTERS.iter().find(is_meant) {
        return write(starter.name, starter.contents, &starter.usage.replace("python3", PYTHON));
    }
    let stem = name.strip_suffix(".toml").unwrap_or(name);
    let experiment = files::locate("", stem)
        .filter(|_| files::shipped("").contains(&stem))
        .ok_or_else(|| {
            UsageError(format!(
                "there is no starter called {:?}; `pentago starter` lists them",
                printable(name)
            ))
        })?;
    write(&format!("{stem}.toml"), &files::read_bytes(&experiment)?, "")
}

fn write(name: &str, contents: &[u8], usage: &str) -> Result<String> {
    write_result(Path::new(name), contents)?;
    let advice =
        if usage.is_empty() { String::new() } else { format!(" Try it with:\npentago {usage}") };
    Ok(format!("Wrote {}.{advice}\n", quoted(Path::new(name))))
}

fn list() -> String {
    let note = format!("Or any shipped experiment: {}.", files::shipped("").join(", "));
    let mut table = Table::new("", &["Name", "What it is"]).with_text_columns(2).with_note(&note);
    for starter in &STARTERS {
        table.push([starter.name, starter.about].map(str::to_owned));
    }
    table.to_text()
}
