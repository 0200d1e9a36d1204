//! Every JSON field with its type, every CSV column with its place, and the protocol's words.

use serde_json::Value as Json;

use crate::assert_still_true;
use crate::common::{Sandbox, repository};

/// A line for each value that is not null: its path and its type.
fn shape(path: &str, value: &Json, facts: &mut Vec<String>) {
    let kind = match value {
        Json::Null => return facts.push(format!("{path} is there")),
        Json::Bool(_) => "a boolean",
        Json::Number(_) => "a number",
        Json::String(_) => "a string",
        Json::Array(items) => {
            items.iter().for_each(|item| shape(&format!("{path}[]"), item, facts));
            "a list"
        }
        Json::Object(fields) => {
            for (name, field) in fields {
                let name = if path.ends_with("move_values") { "MOVE" } else { name };
                shape(&format!("{path}.{name}"), field, facts);
            }
            "an object"
        }
    };
    facts.extend([format!("{path} is there"), format!("{path} is {kind}")]);
}

#[test]
fn every_field_and_column_is_still_written() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1"));
    let late = "'wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b'";
    sandbox.write("over.txt", "wwwww./bbbb../....../....../....../......\n");
    sandbox.write(
        "blunder.txt",
        "Pentago transcript, format 1\nStart: wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b\nMove 1: 1/3 4L\n",
    );
    let mut facts = Vec::new();
    for (name, command) in [
        ("analyze", "analyze --positions late --engine pvs:depth=2 --top 2 --explain".to_owned()),
        ("analyze proved", format!("analyze --position {late} --engine best:nodes=9000000")),
        ("analyze finished", "analyze --positions over.txt".to_owned()),
        ("solve", format!("solve --position {late} --all-moves --within 15")),
        ("solve finished", "solve --positions over.txt".to_owned()),
        ("replay", "replay selfplay/games.csv --game 1".to_owned()),
        ("review", "replay blunder.txt --review".to_owned()),
    ] {
        sandbox.json(&command).iter().for_each(|line| shape(name, line, &mut facts));
    }

    let pair = "--engine alphabeta:depth=1 --engine alphabeta:depth=1,heuristic=runs";
    for command in [
        format!("measure {pair} --out m"),
        format!("selfplay {pair} --games 200 --sprt 0,50 --out s"),
        format!("selfplay {pair} --games 4 --openings late --shard 1/2 --out h"),
        format!("solve --position {late} --label labels.csv"),
        "suite --stones 4 --count 1 --out plain.csv".to_owned(),
    ] {
        sandbox.run(&command).succeeds();
    }
    for file in ["m/run.json", "s/run.json", "h/run.json", "s/summary.json"] {
        shape(file, &serde_json::from_str(&sandbox.read(file)).unwrap(), &mut facts);
    }
    for file in ["m/measurements.csv", "s/games.csv", "labels.csv", "plain.csv"] {
        let text = sandbox.read(file);
        let columns = text.lines().next().unwrap().split(',').zip(1..);
        facts.extend(columns.map(|(name, place)| format!("{file} column {place:02} => {name}")));
    }

    let dialogue = "ugi\nisready\nposition startpos\ngo depth 1\nquery result\n";
    for line in sandbox.run_with("engine --engine pvs", dialogue).succeeds().lines() {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        facts.push(format!("protocol {first}"));
        let labels = rest.split(' ').filter(|word| word.chars().all(char::is_alphabetic));
        facts
            .extend(labels.filter(|_| first == "info").map(|word| format!("protocol info {word}")));
    }
    assert_still_true("fields.txt", facts);
}
