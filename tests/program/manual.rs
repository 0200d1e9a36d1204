//! The manual's commands work and print what it shows, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::common::repository;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let paths = docs.chain(["README.md", "CHANGELOG.md"].map(repository));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// Whether a heading of the page has this anchor, as GitHub makes them.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = prose(&std::fs::read_to_string(page).unwrap()).to_lowercase();
    text.lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        words.trim().replace(' ', "-") == anchor
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut count, mut broken) = (0, Vec::new());
    for (page, text) in pages() {
        for rest in prose(&text).split("](").skip(1).filter(|rest| !rest.starts_with("https:")) {
            let link = rest.split_once(')').unwrap().0;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_anchor(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "of {count} links: {broken:#?}");
}

#[cfg(unix)]
mod examples {
    use std::path::Path;
    use std::process::{Command, Stdio};

    use crate::common::{BINARY, Finished, Sandbox, repository};

    /// Where no output is shown, long work is cut short: these flags are replaced, or else added.
    const SHORTER: [(&str, &[(&str, &str)]); 3] = [
        ("selfplay", &[("--games", "2")]),
        ("measure", &[("--depths", "1"), ("--repeats", "1")]),
        ("tune", &[("--practice", "60")]),
    ];
    /// These wait for a browser, or need a cluster's shards or a second build.
    const LEFT_OUT: [&str; 3] = ["play --browser", "/shard-*", "target/release"];
    /// It begins late, so that its review is quick.
    const GAME: &str = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b
        3/7 2R; 1/4 4L; 4/6 4L; 4/6 3L; 4/1 3R; 2/2 4L; 3/9 1L; 2/8 1R; 2/3 3R; 1/5 3R";

    struct Example {
        command: String,
        /// The lines of output below a command that has a `$` before it.
        shown: Vec<String>,
    }

    fn examples(block: &str) -> Vec<Example> {
        let block = block.replace("\\\n", " ");
        if block.starts_with("console\n") {
            let example = |text: &str| {
                let mut lines = text.lines().map(str::to_owned);
                Example { command: lines.next().unwrap(), shown: lines.collect() }
            };
            return block.split("\n$ ").skip(1).map(example).collect();
        }
        let commands = block.lines().filter(|line| line.starts_with("pentago "));
        let commands = commands.map(|line| line.split("  #").next().unwrap());
        let commands = commands.filter(|line| !LEFT_OUT.iter().any(|words| line.contains(words)));
        commands.map(|line| Example { command: shortened(line), shown: Vec::new() }).collect()
    }

    fn shortened(command: &str) -> String {
        let mut words = Vec::from_iter(command.split_whitespace());
        let found = SHORTER.iter().find(|(name, _)| *name == words[1]);
        for &(flag, value) in found.map_or(&[][..], |found| found.1) {
            match words.iter().position(|&word| word == flag) {
                Some(place) => words[place + 1] = value,
                None if command.contains("depth=") && flag == "--depths" => {}
                None => words.extend([flag, value]),
            }
        }
        words.join(" ")
    }

    /// A line's words up to its first time. That time depends on the clock, and so do the rest of
    /// the line and the width of a table's rule.
    fn steady_words(line: &str) -> Vec<&str> {
        let mut words = Vec::from_iter(line.split_whitespace());
        let is_unit = |word: &&str| ["ns", "µs", "ms", "s"].contains(&word.trim_end_matches(')'));
        if let Some(unit) = words.iter().position(is_unit) {
            words.splice(unit.saturating_sub(1).., ["TIME"]);
        }
        if line.starts_with("---") { vec!["---"] } else { words }
    }

    /// Whether the output begins as it is shown. A line `…` stands for any number of lines.
    fn begins_with(printed: &[&str], shown: &[String]) -> bool {
        let Some((first, rest)) = shown.split_first() else { return true };
        if first == "…" {
            return (0..=printed.len()).any(|skipped| begins_with(&printed[skipped..], rest));
        }
        printed.first().is_some_and(|line| steady_words(line) == steady_words(first))
            && begins_with(&printed[1..], rest)
    }

    /// A folder with the files that the pages take for granted.
    fn readers_folder() -> Sandbox {
        let sandbox = Sandbox::new();
        let copy = |source: &Path, name: &Path| {
            let target = sandbox.path("").join(name);
            std::fs::create_dir_all(target.parent().unwrap()).unwrap();
            std::fs::copy(source, target).unwrap();
        };
        for (source, name) in [
            ("examples/player.py", "class/ann.py"),
            ("examples/player.py", "class/ben.py"),
            ("examples/player.py", "class/cy/player.py"),
            ("Output.txt", "class/cy/Output.txt"),
        ] {
            copy(&repository(source), name.as_ref());
        }
        let ladder = "results/reference/ladder";
        for file in repository(ladder).read_dir().unwrap().map(Result::unwrap) {
            copy(&file.path(), &Path::new(ladder).join(file.file_name()));
        }
        sandbox.write(
            "mistyped.py",
            sandbox.read("class/ann.py").replace("0 <= column", "0 < column"),
        );
        sandbox.write("Output.txt", GAME);
        sandbox
    }

    /// What is wrong with an example, if anything.
    fn fault(Example { command, shown }: &Example, sandbox: &Sandbox) -> Option<String> {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(sandbox.path("")).stdin(Stdio::null());
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        let Finished { code, stdout, stderr } = shell.output().unwrap().into();
        let status = i32::from(shown.iter().any(|line| line.starts_with("FAILED")));
        let is_right = code == Some(status) && begins_with(&Vec::from_iter(stdout.lines()), shown);
        (!is_right).then(|| format!("$ {command}\n{stdout}{stderr}"))
    }

    #[test]
    fn only_times_and_marked_gaps_may_differ_from_what_is_shown() {
        let shown = ["…", "6,297 nodes (61.2 µs)", "done"].map(str::to_owned);
        assert!(begins_with(&["a board", "6,297  nodes (1.5 ms)", "done", "more"], &shown));
        assert!(!begins_with(&["6,298 nodes (61.2 µs)", "done"], &shown));
        assert!(!begins_with(&["6,297 nodes (61.2 µs)", "more", "done"], &shown));
        assert!(!begins_with(&["6,297 nodes (61.2 µs)"], &shown));
    }

    #[test]
    #[ignore = "slow"]
    fn every_command_works_and_prints_what_is_shown() {
        let (mut count, mut faults) = (0, Vec::new());
        for (page, text) in super::pages() {
            let sandbox = readers_folder();
            for block in text.split("```").skip(1).step_by(2) {
                // A TOML example whose first comment names a file is that file.
                if let Some((name, contents)) =
                    block.strip_prefix("toml\n# ").and_then(|rest| rest.split_once('\n'))
                {
                    sandbox.write(name, contents);
                }
                for example in examples(block) {
                    let found = fault(&example, &sandbox);
                    faults.extend(found.map(|fault| format!("{}: {fault}", page.display())));
                    count += 1;
                }
            }
        }
        assert!(count > 50 && faults.is_empty(), "of {count} commands:\n{}", faults.join("\n"));
    }
}
