//! `starter`: a file to begin from, for those who have the program and not its repository.

use std::path::Path;

use anyhow::Result;
use pentago_core::error::UsageError;
use pentago_core::text::printable;

use crate::files;
use crate::report::Table;
use crate::run::write_result;
use crate::shell::quoted;

struct StarterFile {
    name: &'static str,
    contents: &'static [u8],
    about: &'static str,
    /// The arguments to try it with.
    usage: &'static str,
}

static STARTERS: [StarterFile; 11] = [
    StarterFile {
        name: "player.py",
        contents: include_bytes!("../../examples/player.py"),
        about: "a player in Python",
        usage: "check player.py",
    },
    StarterFile {
        name: "Player.java",
        contents: include_bytes!("../../examples/Player.java"),
        about: "a player in Java",
        usage: "check Player.java",
    },
    StarterFile {
        name: "adapter.py",
        contents: include_bytes!("../../examples/adapter.py"),
        about: "connects a Python program that you have",
        usage: "check adapter.py",
    },
    StarterFile {
        name: "Adapter.java",
        contents: include_bytes!("../../examples/Adapter.java"),
        about: "connects a Java program that you have",
        usage: "check Adapter.java",
    },
    StarterFile {
        name: "rubric.toml",
        contents: include_bytes!("../../examples/rubric.toml"),
        about: "the points for each check",
        usage: "check class/* --rubric rubric.toml --out marks",
    },
    StarterFile {
        name: "setup.sh",
        contents: include_bytes!("../../examples/gradescope/setup.sh"),
        about: "for Gradescope: builds the image",
        usage: "",
    },
    StarterFile {
        name: "run_autograder",
        contents: include_bytes!("../../examples/gradescope/run_autograder"),
        about: "for Gradescope: marks one submission",
        usage: "",
    },
    StarterFile {
        name: "weights.toml",
        contents: include_bytes!("../../examples/weights.toml"),
        about: "a heuristic of weighted terms",
        usage: "selfplay --engine pvs:depth=2 --grid heuristic=weights.toml,lines",
    },
    StarterFile {
        name: "patterns.toml",
        contents: include_bytes!("../../examples/patterns.toml"),
        about: "a heuristic of drawn patterns",
        usage: "selfplay --engine pvs:depth=2 --grid heuristic=patterns.toml,lines",
    },
    StarterFile {
        name: "experiment.toml",
        contents: include_bytes!("../../examples/experiment.toml"),
        about: "an experiment, with each key explained",
        usage: "measure experiment.toml",
    },
    StarterFile {
        name: "shard.sh",
        contents: include_bytes!("../../scripts/shard.sh"),
        about: "a script that runs one shard under Slurm or GNU parallel",
        usage: "",
    },
];

/// Writes the file of this name into the current folder, and says what to do next. Without a name,
/// lists the files.
pub(crate) fn starter(name: Option<&str>) -> Result<String> {
    let Some(name) = name else { return Ok(list()) };
    let is_meant = |starter: &&StarterFile| {
        starter.name.eq_ignore_ascii_case(name) || starter.name == format!("{name}.toml")
    };
    if let Some(starter) = STARTERS.iter().find(is_meant) {
        return write(starter.name, starter.contents, starter.usage);
    }
    let stem = name.strip_suffix(".toml").unwrap_or(name);
    let experiment = files::locate("", stem).filter(|_| files::shipped("").contains(&stem));
    let unknown =
        format!("there is no starter called {:?}; `pentago starter` lists them", printable(name));
    let experiment = experiment.ok_or(UsageError(unknown))?;
    write(&format!("{stem}.toml"), &files::read_bytes(&experiment)?, "")
}

fn write(name: &str, contents: &[u8], usage: &str) -> Result<String> {
    write_result(Path::new(name), contents)?;
    let advice = match usage {
        "" => String::new(),
        _ if String::from_utf8_lossy(contents).contains("FILL IN") => {
            format!(" Fill in the three places marked FILL IN, and then run:\npentago {usage}")
        }
        _ => format!(" Try it with:\npentago {usage}"),
    };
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
