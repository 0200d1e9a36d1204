//! The first page of help, with the commands grouped by what people come to do.

use std::ffi::OsString;
use std::fmt::Write;

use clap::Command;

use crate::report::wrap;
use crate::shell::PYTHON;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play", &["play", "replay", "puzzle"]),
    ("Learn", &["trace", "check", "perft", "starter", "instructions"]),
    ("Measure", &["measure", "suite", "report", "compare", "tune"]),
    ("Compete", &["selfplay", "merge", "engine"]),
    ("Solve", &["analyze", "solve", "verify"]),
    ("Look up", &["keys", "completions", "help"]),
];
const NAME_WIDTH: usize = 14;
const LINE_WIDTH: usize = 80;

/// Setting up every command's flags takes longer than many commands do, so it is done only for help.
pub(super) fn prepared(program: Command, words: &[OsString]) -> Command {
    if !cfg!(windows) && words.get(1).is_some_and(|word| program.find_subcommand(word).is_some()) {
        return program;
    }
    for_this_system(grouped(in_full(program)))
}

/// With every command set up, before `help` takes their descriptions.
pub(super) fn in_full(program: Command) -> Command {
    program.mut_subcommands(|mut command| {
        command.build();
        command
    })
}

fn grouped(program: Command) -> Command {
    let styles = program.get_styles();
    let (header, literal, mut listing) = (styles.get_header(), styles.get_literal(), String::new());
    for (title, names) in GROUPS {
        let _ = writeln!(listing, "{header}{title}:{header:#}");
        for name in names {
            // The parser adds `help` itself, later.
            let about = program.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or("Explain a command".to_owned(), ToString::to_string);
            let lines = wrap(&about, LINE_WIDTH - NAME_WIDTH - 2);
            let about = lines.join(&format!("\n  {:NAME_WIDTH$}", ""));
            let _ = writeln!(listing, "  {literal}{name:NAME_WIDTH$}{literal:#}{about}");
        }
        listing.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

/// Calls Python in the examples by the name that it has here.
fn for_this_system(program: Command) -> Command {
    program.mut_subcommands(|command| {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        command.after_help(examples.replace("python3", PYTHON))
    })
}
