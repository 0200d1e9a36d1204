//! `Readme.txt`, the node-count report that the course assignment asks for.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use pentago_core::search::Unit;
use pentago_core::words::counted;

use crate::measure::theory::full_tree;
use crate::measure::{Group, LogSize, by_engine, positions_text, read_groups};
use crate::report::{Table, number, wrap};
use crate::run::{Manifest, note, write_result};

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
const PROGRAM_SPACE: &str = "Space: O(b*d) if the search keeps a list of moves at each level, and O(d) if it makes one \
    move at a time. It is depth-first, so it holds only the line that it is on.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    Minimax,
    AlphaBeta,
}

impl Search {
    fn name(self) -> &'static str {
        if self == Search::Minimax { "minimax" } else { "alpha-beta" }
    }

    /// Another program is taken at its name, as in `option.Search=minimax`, or else by its counts.
    fn of(groups: &[Group]) -> Option<Search> {
        if !is_program(groups) {
            return match groups[0].first().algorithm.as_str() {
                "minimax" => Some(Search::Minimax),
                "alphabeta" | "pvs" | "mtdf" => Some(Search::AlphaBeta),
                _ => None,
            };
        }
        let name = groups[0].engine.to_lowercase().replace(['-', '_', ' '], "");
        match name.rfind("minimax").cmp(&name.rfind("alphabeta")) {
            Ordering::Greater => Some(Search::Minimax),
            Ordering::Less => Some(Search::AlphaBeta),
            Ordering::Equal => Search::by_counts(groups),
        }
    }

    /// Whether the deepest count that can tell is the full tree's.
    fn by_counts(groups: &[Group]) -> Option<Search> {
        groups.iter().rev().find_map(|group| {
            let (full, inner) = (full_size(group, 0)?, full_size(group, 1)?);
            // Some programs give their expanded nodes as `nodes`.
            let visited = group.nodes().filter(|nodes| (nodes - inner).abs() > 1.0);
            // Both searches visit all of the first ply, and so expand all of it too.
            let share = match (group.depth_limit?, visited) {
                (2.., Some(nodes)) => nodes / full,
                (3.., None) => group.expanded().or(group.nodes())? / inner,
                _ => return None,
            };
            Some(if share > 0.9 { Search::Minimax } else { Search::AlphaBeta })
        })
    }
}

fn is_program(groups: &[Group]) -> bool {
    groups[0].is_program()
}

/// The nodes of the full tree without its last levels, if it is too early for a game to end in it.
fn full_size(group: &Group, levels_less: u8) -> Option<f64> {
    let depth = group.depth_limit?.checked_sub(levels_less)?;
    let is_early = group.trials.iter().all(|trial| trial.row.stones.saturating_add(depth) <= 9);
    is_early.then(|| group.mean(|trial| full_tree(trial.row.stones, depth, Unit::Ply)))
}

/// Whether its counts stay the same where the tree is known to grow.
fn ignores_depth(groups: &[Group]) -> bool {
    let counts = |group: &Group| full_size(group, 0).and(group.nodes().or(group.expanded()));
    let first = counts(&groups[0]);
    groups.len() > 1 && first.is_some() && groups.iter().all(|group| counts(group) == first)
}

/// What keeps one program's table from being the one that the assignment asks for.
fn gaps_in(groups: &[Group]) -> Vec<String> {
    let (engine, mut gaps) = (&groups[0].engine, Vec::new());
    if groups.iter().any(|group| group.is_finished() && group.expanded().is_none()) {
        gaps.push(format!(
            "{engine} does not report its expanded nodes. Have it print \"info expanded N\" before its move."
        ));
    }
    if ignores_depth(groups) {
        gaps.push(format!(
            "{engine} has the same counts at every depth, so it does not follow the depth that it is given."
        ));
        return gaps;
    }
    let has_too_many = |group: &Group| {
        group.expanded().zip(full_size(group, 1)).is_some_and(|(own, all)| own > all)
    };
    if groups.iter().any(has_too_many) {
        gaps.push(format!(
            "{engine} reports more expanded nodes than the full tree has. It may count the leaves too, or not \
             reset its counter; `pentago check --count N --depth D` explains a count."
        ));
    }
    match (Search::of(groups), Search::by_counts(groups)) {
        (Some(Search::AlphaBeta), Some(Search::Minimax)) => {
            gaps.push(format!("{engine} has the counts of the full tree, so it prunes nothing at these depths."))
        }
        (Some(Search::Minimax), Some(Search::AlphaBeta)) => gaps.push(format!(
            "{engine} has fewer nodes than the full tree. It may still prune, merge equal boards, or look less \
             far than it is asked to; `pentago check --count N --depth D` explains a count."
        )),
        _ => {}
    }
    if let Some(group) = groups.iter().find(|group| !group.is_finished()) {
        let mut gap = format!("{engine} did not finish depth {} in time.", group.depth_text());
        if let (Some(Search::Minimax), Some(inner), Some(full)) =
            (Search::of(groups), full_size(group, 1), full_size(group, 0))
        {
            let [inner, full] = [inner, full].map(number::count);
            gap += &format!(
                " By the rules alone, plain minimax expands {inner} nodes there and visits {full}."
            );
        }
        gaps.push(gap + " Leave that depth out, or raise both --time-cap and timeout=.");
    }
    gaps
}

/// What a report on other programs lacks. Our own engines beside them are only a reference.
fn gaps(groups: &[Group]) -> Vec<String> {
    let programs = Vec::from_iter(by_engine(groups).filter(|groups| is_program(groups)));
    let mut gaps = Vec::from_iter(programs.iter().flat_map(|groups| gaps_in(groups)));
    for search in [Search::Minimax, Search::AlphaBeta] {
        if !programs.is_empty() && programs.iter().all(|groups| Search::of(groups) != Some(search))
        {
            gaps.push(format!(
                "No program here is known to be {}. Add --grid option.Search=minimax,alphabeta, or enter the \
                 program twice, with name=minimax and name=alphabeta.",
                search.name()
            ));
        }
    }
    gaps
}

fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n\n"
}

/// `label` goes before the name of an engine of ours.
fn section(groups: &[Group], label: &str) -> String {
    let (search, is_ours) = (Search::of(groups), !is_program(groups));
    let mut columns = vec!["Look-ahead depth", "Nodes expanded", "Nodes visited"];
    columns.extend(is_ours.then_some("Leaves").into_iter().chain(["Time"]));
    let mut table = Table::new("", &columns).with_text_columns(0);
    for group in groups {
        let leaves = is_ours.then(|| group.count(|counters| counters.leaves));
        let counts = [group.expanded(), group.nodes()].into_iter().chain(leaves);
        let missing = if group.is_finished() { "not given" } else { "unfinished" };
        let counts = counts.map(|count| count.map_or_else(|| missing.to_owned(), number::count));
        let time = (group.is_finished()).then(|| number::time(group.seconds()));
        let depth = match group.unit() {
            Unit::Step => group.depth_text(),
            Unit::Ply => counted(group.depth_text(), "ply"),
        };
        table.push([depth].into_iter().chain(counts).chain(time));
    }
    let space = match groups[0].first().table_mib {
        _ if !is_ours => PROGRAM_SPACE,
        0 => PLAIN_SPACE,
        _ => HASHED_SPACE,
    };
    let time = search.map(|search| if search == Search::Minimax { MINIMAX } else { ALPHA_BETA });
    let complexity = time.map(|time| paragraph(time) + &paragraph(space)).unwrap_or_default();
    let engine = &groups[0].engine;
    let top = match search.filter(|_| !is_ours) {
        Some(search) => {
            heading(search.name()) + &paragraph(&format!("As counted by the program {engine}."))
        }
        None => heading(&format!("{label}{engine}")),
    };
    format!("{top}{}\n{complexity}", table.to_text())
}

fn heading(title: &str) -> String {
    format!("{title}\n{}\n\n", "=".repeat(title.chars().count()))
}

/// Writes the report on the run in a folder.
pub(super) fn write_readme(folder: &Path, path: &Path) -> Result<()> {
    let groups = read_groups(folder, &mut LogSize::default())?;
    let (gaps, has_programs) = (gaps(&groups), by_engine(&groups).any(is_program));
    let reference = |groups: &[Group]| match has_programs && !is_program(groups) {
        true => "For reference, pentago's own ",
        false => "",
    };
    let mut text = "PENTAGO: NODES EXPANDED BY EACH SEARCH\n\n".to_owned();
    text += &paragraph(&format!("{}. {COUNTING}", positions_text(&groups[0])));
    text.extend(by_engine(&groups).map(|groups| section(groups, reference(groups))));
    if !gaps.is_empty() {
        text += &heading("What is missing");
        text.extend(gaps.iter().map(|gap| paragraph(gap)));
    }
    let again =
        if has_programs { "" } else { " Instruction.txt says how to make this file again." };
    text +=
        &paragraph(&format!("Measured by {}.{again}", Manifest::read(folder)?.machines.join("; ")));
    write_result(path, (text.trim_end().to_owned() + "\n").as_bytes())?;
    gaps.iter().for_each(|gap| note(&format!("warning: {}: {gap}", path.display())));
    Ok(())
}
