//! The commands in the README and the manual work from the program alone, each page's in their order.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{BINARY, Finished, Sandbox, repository};

/// How long work is cut short: a command's flags are replaced, or else added.
const SHORTER: [(&str, &[(&str, &str)]); 3] = [
    ("selfplay", &[("--games", "2")]),
    ("measure", &[("--depths", "1"), ("--repeats", "1")]),
    ("tune", &[("--practice", "60")]),
];
/// These wait for a browser, or need a cluster's shards or a second build.
const LEFT_OUT: [&str; 3] = ["play --browser", "/shard-*", "target/release"];

fn commands_of(page: &str) -> Vec<String> {
    let blocks = page.split("```").skip(1).step_by(2).collect::<String>().replace("\\\n", " ");
    let lines = blocks.lines().map(|line| line.trim_start_matches("$ "));
    let is_command = |line: &&str| line.starts_with("pentago ") && *line != "pentago proof 1";
    let commands = lines.filter(is_command).map(|line| line.split("  #").next().unwrap());
    let commands = commands.filter(|line| !LEFT_OUT.iter().any(|words| line.contains(words)));
    commands.map(shortened).collect()
}

fn shortened(command: &str) -> String {
    let mut words = Vec::from_iter(command.split_whitespace());
    let flags = SHORTER.iter().find(|(name, _)| *name == words[1]).map_or(&[][..], |found| found.1);
    for &(flag, value) in flags {
        match words.iter().position(|&word| word == flag) {
            Some(place) => words[place + 1] = value,
            None if command.contains("depth=") && flag == "--depths" => {}
            None => words.extend([flag, value]),
        }
    }
    words.join(" ")
}

/// A folder with the files that the pages take for granted.
fn readers_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    for (source, name) in [
        ("examples/player.py", "player.py"),
        ("examples/player.py", "class/ann.py"),
        ("examples/player.py", "class/ben.py"),
        ("examples/Player.java", "class/cy/Player.java"),
        ("examples/weights.toml", "mine.toml"),
        ("Output.txt", "class/cy/Output.txt"),
        ("tests/formats/v1/transcript.txt", "Output.txt"),
        ("tests/formats/v1/suite.csv", "FILE"),
    ] {
        std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        std::fs::copy(repository(source), sandbox.path(name)).unwrap();
    }
    let ladder = "results/reference/ladder";
    std::fs::create_dir_all(sandbox.path(ladder)).unwrap();
    for file in repository(ladder).read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), sandbox.path(ladder).join(file.file_name())).unwrap();
    }
    sandbox
}

#[test]
#[ignore = "slow"]
fn every_command_of_every_page_succeeds() {
    let pages = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let folder = Path::new(BINARY).parent().unwrap().display();
    let (path, mut count) = (format!("{folder}:{}", std::env::var("PATH").unwrap()), 0);
    let mut failures = String::new();
    for page in pages.chain([repository("README.md")]) {
        let sandbox = readers_folder();
        for command in commands_of(&std::fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &command]).current_dir(sandbox.path("")).env("PATH", &path);
            let Finished { code, stderr, .. } = shell.stdin(Stdio::null()).output().unwrap().into();
            if code != Some(0) {
                failures += &format!("{}: {command}\n{stderr}", page.display());
            }
            count += 1;
        }
    }
    assert!(count > 50 && failures.is_empty(), "of {count} commands:\n{failures}");
}
