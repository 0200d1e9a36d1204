//! `Readme.txt`, the node-count report that the course assignment asks for.

use std::path::Path;

use anyhow::Result;
use pentago_core::search::Unit;
use pentago_core::words::counted;

use crate::measure::{Group, LogSize, by_engine, positions_text, read_groups};
use crate::report::{Table, number, wrap};
use crate::run::{Manifest, write_result};

const WIDTH: usize = 78;

const COUNTING: &str = "A ply is one whole move: a stone placed and a block twisted. A node is visited each time that the \
    search reaches it, the root included. It is expanded if its moves are generated, and it is a leaf if it is scored. \
    Below, b is the number of moves in a position (8 for each empty cell, so 288 at first) and d is the look-ahead depth.";

const MINIMAX: &str = "Time: O(b^d). Every move of an expanded node is tried, so each level has up to b times the nodes of \
    the one above.";
const ALPHA_BETA: &str = "Time: O(b^(d/2)) at best and O(b^d) at worst. With the best move first, one reply is enough to \
    refute each other move, so only every second level branches in full; with the worst order nothing is cut off.";
const PLAIN_SPACE: &str = "Space: O(d). The search is depth-first and makes one move at a time, so it holds only the line \
    that it is on. (Keeping a list of moves at each level would make this O(b*d).)";
const HASHED_SPACE: &str = "Space: O(b*d) for a list of moves at each level, plus a table of fixed size (hash= gives \
    it in MiB). The table answers positions that are reached again by another order of moves; it changes no value.";

fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n\n"
}

fn section(groups: &[Group]) -> String {
    let (first, engine) = (groups[0].first(), &groups[0].engine);
    let mut table =
        Table::new("", &["Look-ahead depth", "Nodes expanded", "Nodes visited", "Leaves", "Time"])
            .with_text_columns(0);
    for group in groups {
        let counts = [
            group.count(|counters| counters.nodes_expanded),
            group.nodes(),
            group.count(|counters| counters.leaves),
        ];
        let missing = if !group.is_finished() { "unfinished" } else { "-" };
        let counts = counts.map(|count| count.map_or_else(|| missing.to_owned(), number::count));
        let time = (group.is_finished()).then(|| number::time(group.seconds()));
        let depth = match group.unit() {
            Unit::Step => group.depth_text(),
            Unit::Ply => counted(group.depth_text(), "ply"),
        };
        table.push([depth].into_iter().chain(counts).chain(time));
    }
    let space = if first.table_mib > 0 { HASHED_SPACE } else { PLAIN_SPACE };
    let complexity = match first.algorithm.as_str() {
        "minimax" => paragraph(MINIMAX) + &paragraph(space),
        "alphabeta" | "pvs" | "mtdf" => paragraph(ALPHA_BETA) + &paragraph(space),
        _ => String::new(),
    };
    format!("{engine}\n{}\n\n{}\n{complexity}", "=".repeat(engine.chars().count()), table.to_text())
}

/// Writes the report on the run in a folder.
pub(super) fn write_readme(folder: &Path, path: &Path) -> Result<()> {
    let groups = read_groups(folder, &mut LogSize::default())?;
    let text = [
        "PENTAGO: NODES EXPANDED BY EACH SEARCH\n\n".to_owned(),
        paragraph(&format!("{}. {COUNTING}", positions_text(&groups[0]))),
        by_engine(&groups).map(section).collect(),
        paragraph(&format!(
            "Measured by {}. Instruction.txt says how to make this file again.",
            Manifest::read(folder)?.machines.join("; ")
        )),
    ];
    write_result(path, (text.concat().trim_end().to_owned() + "\n").as_bytes())
}
