//! The moves, values and counts of released specs. People have published them.

use pentago::{Analysis, Counters, Engine, Position};
use pentago_core::threads;

use crate::common::Sandbox;
use crate::{assert_parts_still_true, assert_still_true};

/// Empty, symmetric, early, with a forced win, in the middle, and late.
const POSITIONS: [&str; 6] = [
    "....../....../....../....../....../...... w",
    "....../.w..b./....../....../.b..w./...... w",
    "....../...b../.w..../....../w...../...... b",
    ".w..../.w..../....../...wb./..w.../b..bb. b",
    "b..w../.wb.b./w..b.w/.b.w../.w..b./..b..w w",
    "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b",
];

const SWITCHES: [&str; 7] =
    ["killers", "history", "deepen", "merge", "symmetry", "win_bounds", "batch"];

fn spec_texts() -> Vec<String> {
    let mut spec_texts = Vec::new();
    for (algorithm, depth, flipped) in
        [("minimax", 2, "on"), ("alphabeta", 3, "on"), ("pvs", 3, "off"), ("mtdf", 3, "off")]
    {
        let others = [
            "name=plain",
            "hash=1",
            "hash=0",
            "hash=1,replace=always,table_move=on,deepen=on",
            "hash=1,replace=depth,table_move=off,symmetry=on",
            "order=natural,history=on",
            "order=random",
            "order=heuristic,merge=on",
            "ties=random,killers=on",
            "killers=on,batch=on,history=on",
            "history=off,batch=off,killers=on",
            "heuristic=none",
            "heuristic=cells",
        ];
        let switches = SWITCHES.map(|key| format!("{key}={flipped}"));
        for keys in switches.iter().map(String::as_str).chain(others) {
            spec_texts.push(format!("{algorithm}:depth={depth},{keys}"));
            spec_texts.push(format!("{algorithm}:depth={},unit=step,{keys}", depth + 2));
        }
        for keys in [
            "depth=1",
            "depth=1,unit=step",
            "depth=2,heuristic=runs",
            "depth=2,heuristic=twists",
            "depth=2,heuristic=learned",
            "nodes=1",
            "nodes=7000",
            "nodes=60000",
            "nodes=250000",
            "nodes=60000,hash=1,batch=off",
            "nodes=60000,unit=step",
            "nodes=60000,depth=5",
            "nodes=60000,depth=5,deepen=off,killers=on",
        ] {
            spec_texts.push(format!("{algorithm}:{keys}"));
        }
    }
    let deeper = [
        "alphabeta:depth=4,hash=1",
        "alphabeta:depth=4,killers=on,ties=random",
        "pvs:depth=5,hash=1",
        "pvs:depth=4,batch=off,hash=1",
        "pvs:depth=7,unit=step,hash=1",
        "mtdf:depth=5,hash=1",
        "random",
        "mcts:nodes=1",
        "mcts:nodes=2000",
        "mcts:nodes=2000,exploration=0.2",
    ];
    spec_texts.extend(deeper.map(str::to_owned));
    spec_texts
}

fn describe(found: &Analysis) -> String {
    let Counters { nodes_visited, nodes_expanded, leaves, ordering_evals, nodes_by_depth, .. } =
        &found.counters;
    let counts = [nodes_visited, nodes_expanded, leaves, ordering_evals];
    format!("{}, {}, {} {counts:?} {nodes_by_depth:?}", found.best_move, found.value, found.depth)
}

/// The release wrote nine counters. The manual promises the first four, which count nodes, and not
/// those of cutoffs and of the table.
fn with_node_counts_alone(fact: &str) -> String {
    let (search, rest) = fact.split_once('[').unwrap();
    let (counters, by_depth) = rest.split_once(']').unwrap();
    format!("{search}[{}]{by_depth}", Vec::from_iter(counters.split(", ").take(4)).join(", "))
}

#[test]
fn every_engine_keeps_its_move_value_and_counts() {
    let spec_texts = spec_texts();
    let facts = threads::each(&mut Vec::from_iter(spec_texts.chunks(32)), |spec_texts| {
        let mut facts = Vec::new();
        for spec_text in *spec_texts {
            let mut engine = Engine::new(&spec_text.parse().unwrap()).unwrap();
            for (number, position) in (1..).zip(POSITIONS) {
                engine.new_game(number);
                let found = engine.search(&position.parse::<Position>().unwrap()).unwrap();
                facts.push(format!("{spec_text} on {number} => {}", describe(&found)));
            }
        }
        facts
    });
    assert_parts_still_true("counts.txt", with_node_counts_alone, facts.concat());
}

/// Tables are kept from move to move here, and seeds come from the schedule.
#[test]
fn a_seed_keeps_its_games() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "e.toml",
        "games = 2\nseed = 7\nengines = ['pvs:depth=4,hash=1', 'mtdf:nodes=30000,hash=1', \
         'alphabeta:depth=4,unit=step,hash=1,ties=random', 'mcts:nodes=300', 'random']",
    );
    sandbox.run("selfplay e.toml --out run").succeeds();
    let columns = [
        "white",
        "black",
        "start",
        "moves",
        "result",
        "white_nodes",
        "black_nodes",
        "white_depth_sum",
        "black_depth_sum",
        "ending",
    ];
    let fact = |row: &crate::common::Row| {
        format!("game {} => {}", row["game"], columns.map(|column| &*row[column]).join(" | "))
    };
    assert_still_true("games.txt", sandbox.csv("run/games.csv").iter().map(fact));
}
