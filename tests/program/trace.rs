//! `trace` and `perft`.

use crate::common::{self, Sandbox};
use serde_json::Value as Json;

fn list<'a>(node: &'a Json, field: &str) -> &'a [Json] {
    node[field].as_array().unwrap()
}

/// Counts the nodes, and checks that each value follows from the children's.
fn audit(node: &Json) -> u64 {
    let number = |node: &Json, field: &str| node[field].as_i64().unwrap();
    let for_parent = |child: &Json| {
        if child["side"] == node["side"] { number(child, "value") } else { -number(child, "value") }
    };
    let best = list(node, "children").iter().map(for_parent).max();
    match node["reason"].as_str().unwrap() {
        "all_moves" | "cutoff" | "placement_wins" => assert!(best >= node["value"].as_i64()),
        "rest_refuted" => assert!(best.max(node["alpha"].as_i64()) >= node["value"].as_i64()),
        "undo_refuted" => assert!(best >= node["value"].as_i64()),
        "stopped" | "not_refuted" => {}
        _ => assert_eq!(best, None),
    }
    assert!(node["reason"] == "cutoff" || list(node, "skipped").is_empty());
    1 + list(node, "children").iter().map(audit).sum::<u64>()
}

#[test]
#[ignore = "slow"]
fn the_nodes_of_a_trace_add_up_to_those_that_analyze_counts() {
    let sandbox = Sandbox::new();
    let suite = sandbox.run("suite --stones 24-30 --count 7 --seed 3").succeeds();
    let mut positions = suite.lines().skip(1).map(|line| line.split(',').nth(1).unwrap()).cycle();
    let algorithms = sandbox.run("keys").succeeds();
    let algorithms = algorithms.lines().skip(2).filter_map(|line| line.split(' ').next());
    let is_tree = |name: &&str| sandbox.run(&format!("keys {name}")).stdout.contains("  unit=");
    let mut reasons = String::new();
    for algorithm in algorithms.filter(is_tree) {
        for keys in [
            "depth=2",
            "depth=4,unit=step,hash=1",
            "depth=3,hash=1,batch=on,killers=on,win_bounds=on,merge=on,width=0",
            "depth=5,width=4,order=random,deepen=on,cutoff=strict",
            "nodes=3000,order=rows,history=on",
            "depth=3,undo=on,undo_replies=2,merge=on",
        ] {
            // With no technique changed, `fastest` runs a search that cannot be watched.
            let keys = keys.to_owned() + if algorithm == "fastest" { ",etc_depth=3" } else { "" };
            let call =
                format!("--position '{}' --engine {algorithm}:{keys}", positions.next().unwrap());
            let trace = &sandbox.json(&format!("trace {call} --max-nodes 1000000"))[0];
            let found = &sandbox.json(&format!("analyze {call}"))[0];
            assert_eq!(
                list(trace, "passes").iter().map(audit).sum::<u64>(),
                found["nodes_visited"],
                "{call}"
            );
            for field in ["nodes_visited", "value", "line", "engine", "position"] {
                assert_eq!(trace[field], found[field], "{call}");
            }
            reasons += &trace.to_string();
        }
    }
    for reason in [
        "horizon",
        "game_over",
        "all_moves",
        "cutoff",
        "table",
        "rest_refuted",
        "undo_refuted",
        "stopped",
    ] {
        assert!(reasons.contains(&format!("\"{reason}\"")), "{reason}");
    }
}

#[test]
fn a_cutoff_skips_just_the_moves_that_minimax_goes_on_to() {
    let traces = Sandbox::new().json("trace --engine minimax:depth=2 --engine alphabeta:depth=2");
    let [whole, pruned] = [0, 1].map(|engine| list(&traces[engine]["passes"][0], "children"));
    for (whole, pruned) in whole.iter().zip(pruned) {
        let moves = |node| list(node, "children").iter().map(|child| &child["move"]);
        assert!(moves(whole).eq(moves(pruned).chain(list(pruned, "skipped"))));
    }
    assert_eq!((whole.len(), &traces[1]["nodes_visited"]), (288, &6297.into()));
}

#[test]
fn the_manual_shows_the_real_example() {
    let sandbox = Sandbox::new();
    sandbox.run("trace --out tree.svg").succeeds();
    let read = |path| std::fs::read_to_string(common::repository(path)).unwrap().replace('\r', "");
    assert_eq!(sandbox.read("tree.svg"), read("docs/tree.svg"));
    let text = sandbox.run("trace").succeeds();
    let tree = text.split("\n\n").find(|part| part.starts_with("MAX")).unwrap();
    assert!(read("docs/tracing.md").contains(&tree[..tree.match_indices('\n').nth(11).unwrap().0]));
    assert!(sandbox.run("trace --values mover").succeeds().contains("side to move"));
}

#[test]
fn names_stay_text_in_every_picture_and_what_is_too_large_is_refused() {
    let sandbox = Sandbox::new();
    for (file, escaped) in
        [("t.svg", r#"&lt;b&gt;"\"#), ("t.dot", r#"<b>\"\\"#), ("t.html", r#"\u003cb>\"\\"#)]
    {
        sandbox
            .run(&format!(r#"trace --engine 'pvs:depth=2,width=2,name=<b>"\' --out {file}"#))
            .succeeds();
        assert!(sandbox.read(file).contains(escaped), "{file}");
    }
    for (call, message) in [
        ("--engine minimax:depth=30 --out big.html", "more than 100,000 nodes here. Shrink"),
        ("--engine alphabeta:depth=2 --out big.svg", "too wide to draw"),
        ("--engine mcts", "cannot be traced"),
        ("--out tree.png", "ends in .txt"),
        ("--exercise --depth 5", "at most 81 leaves"),
    ] {
        sandbox.run(&format!("trace {call}")).fails(2, message);
    }
    assert!(!sandbox.path("big.html").exists() && !sandbox.path("big.svg").exists());
}

#[test]
fn every_flag_takes_effect_or_is_refused() {
    let sandbox = Sandbox::new();
    for position in ["", "--position '1/5 1L; 2/5 1L'"] {
        let root = &sandbox.json(&format!("trace {position} --depth 2 --width 4"))[0]["passes"][0];
        assert_eq!((&root["depth"], list(root, "children").len()), (&2.into(), 4));
    }
    for (call, flag) in [
        ("--engine pvs:depth=1 --depth 2", "--depth"),
        ("--engine pvs:depth=1 --width 2", "--width"),
        ("--max-nodes 5", "--max-nodes"),
        ("--exercise --max-nodes 5", "--max-nodes"),
        ("--json --values max", "--values"),
        ("--out t.json --values max", "--values"),
    ] {
        sandbox.run(&format!("trace {call}")).fails(2, flag);
    }
}

#[test]
fn an_exercise_follows_from_its_seed_and_keeps_its_answers_apart() {
    let sandbox = Sandbox::new();
    for (size, leaves) in [("", 27), ("--depth 2 --width 2", 4), ("--depth 4 --width 2", 16)] {
        let sheets = [1, 2, 1].map(|seed| {
            sandbox.run(&format!("trace --exercise {size} --seed {seed} --out e.txt")).succeeds();
            assert!(sandbox.read("e-answers.txt").contains("└╌ cut off: "));
            sandbox.read("e.txt")
        });
        assert!(sheets[0] == sheets[2] && sheets[0] != sheets[1] && !sheets[0].contains('╌'));
        assert_eq!(sheets[0].lines().filter(|line| line.contains("  → ")).count(), leaves);
    }
}

#[test]
fn a_wide_exercise_is_drawn_in_parts_that_have_each_leaf_and_each_cutoff_once() {
    let sandbox = Sandbox::new();
    for (size, leaves) in [("--depth 4 --width 3", 81), ("--depth 6 --width 2", 64)] {
        sandbox.run(&format!("trace --exercise {size} --out e.svg")).succeeds();
        sandbox.run(&format!("trace {size} --out whole.svg")).succeeds();
        let [sheet, answers, whole] =
            ["e.svg", "e-answers.svg", "whole.svg"].map(|name| sandbox.read(name));
        assert_eq!(sheet.matches(r#"class="value""#).count(), leaves);
        for mark in [r#"class="value""#, "data-cut"] {
            assert_eq!(answers.matches(mark).count(), whole.matches(mark).count(), "{size}");
        }
        for picture in [sheet, answers] {
            let width = picture.split("width=\"").nth(1).unwrap().split('"').next().unwrap();
            assert!(width.parse::<u32>().unwrap() < 1700, "{size}: {width}");
        }
    }
}

#[test]
fn a_win_is_told_in_words_and_the_json_keeps_its_number() {
    let sandbox = Sandbox::new();
    let trace = "trace --position 'wwww../bbbb../....../....../....../...... w'";
    for file in ["t.txt", "t.svg", "t.dot"] {
        sandbox.run(&format!("{trace} --out {file}")).succeeds();
        let shown = sandbox.read(file);
        assert!(shown.contains("win at ply 1") && !shown.contains("1000091"), "{shown}");
    }
    let json = &sandbox.json(trace)[0];
    let (root, winning) = (&json["passes"][0], &json["passes"][0]["children"][0]);
    assert_eq!([&json["value"], &root["value"]], [1_000_091; 2]);
    assert!(json["value_means"].as_str().unwrap().starts_with("win at ply 1"));
    assert_eq!(
        [&root["alpha_means"], &root["beta_means"], &root["value_means"], &winning["value_means"]],
        ["-infinity", "infinity", "win at ply 1", "loss at ply 1"]
    );
    let quiet = &sandbox.json("trace")[0];
    assert!(quiet.get("value_means").or(quiet["passes"][0].get("value_means")).is_none());
    // The first window of SSS* lies above every win.
    assert!(sandbox.run("trace --engine sss:depth=1,width=2").succeeds().contains("[∞-1, ∞]"));
}

#[test]
fn perft_counts_the_leaves_of_minimax_and_divides_them() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("perft --depth 3").succeeds(), "Leaves at depth 3: 21934080\n");
    let position = "--position 'wwww../bbbb../....../....../....../...... w'";
    let counted = &sandbox.json(&format!("perft {position} --depth 2 --divide"))[0];
    let searched = &sandbox.json(&format!("analyze {position} --engine minimax:depth=2"))[0];
    let moves = counted["moves"].as_object().unwrap();
    assert_eq!(
        (&counted["leaves"], moves.len(), &moves["2/2"]),
        (&searched["leaves"], 217, &1.into())
    );
    let answers = sandbox.run_with("engine --engine random", "go perft 2\n").succeeds();
    assert!(answers.starts_with("1/1-1L: 280\n") && answers.ends_with("Nodes searched: 80640\n"));
}

#[test]
fn a_trace_of_fastest_has_its_value_and_says_what_it_shows() {
    let sandbox = Sandbox::new();
    let call = "--position 'wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b' --engine fastest:depth=3";
    let [traced, found] =
        ["trace", "analyze"].map(|command| sandbox.json(&format!("{command} {call}")));
    assert_eq!(traced[0]["value"], found[0]["value"]);
    let text = sandbox.run(&format!("trace {call}")).succeeds();
    assert!(text.contains("as pvs") && text.contains("(undo refuted)"), "{text}");
}
