//! The question that a course asks: how many nodes each search expands at each depth.

use pentago_core::search::Unit;
use pentago_core::words::counted;

use super::charts::{SameUnit, by_unit, positions_text};
use super::groups::{Group, by_engine};
use crate::report::number::{self, or_dash};
use crate::report::{Section, Table, list};

/// Whether the run is about this question, and not about what a technique changes: it has one
/// engine, or its baseline is minimax or somebody's own program.
pub(super) fn is_the_question(groups: &[Group], baseline: Option<&str>) -> bool {
    let is_baseline = |group: &&Group| baseline.is_some_and(|name| group.is_named(name));
    let baseline = groups.iter().find(is_baseline).unwrap_or(&groups[0]);
    by_engine(groups).count() == 1
        || baseline.first().algorithm == "minimax"
        || baseline.is_program()
}

/// Returns nothing for a single depth. Unless they lead the report, these are for the page only.
pub(super) fn sections(groups: &[Group], leads: bool) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in by_unit(groups).iter().filter(|part| part.depths().len() > 1) {
        let Some(finding) = finding(part) else { continue };
        sections.extend(leads.then_some(Section::Text(finding)));
        sections.push(Section::Chart(format!("expanded{}", part.suffix), part.expanded_chart()));
        sections.push(if leads { Section::Table } else { Section::Detail }(table(part)));
    }
    if leads && !sections.is_empty() {
        sections.push(Section::List("What the words mean".into(), glossary(groups)));
    }
    sections
}

fn finding(part: &SameUnit) -> Option<String> {
    let rows = part.deepest_with(Group::expanded);
    let (first, others) = rows.split_first()?;
    let count = |group: &Group| or_dash(group.expanded(), number::count);
    let (depth, nodes) = (first.depth_with_unit(), counted(count(first), "node"));
    let mean = if first.trials.len() > 1 { " on average" } else { "" };
    let mut text = format!("Looking {depth} ahead, {} expands {nodes}{mean}", first.engine);
    if !others.is_empty() {
        let others = others.iter().map(|group| format!("{} for {}", count(group), group.engine));
        text += &format!(", against {}", list(&Vec::from_iter(others)));
    }
    // At two plies alpha-beta expands what minimax does, which would read as no saving at all.
    if let [other] = others
        && other.expanded() == first.expanded()
        && let Some((own, others)) = first.nodes().zip(other.nodes()).filter(|(a, b)| a != b)
    {
        let [own, others] = [own, others].map(number::count);
        text += &format!(". They differ in the nodes that they visit: {own} against {others}");
    }
    Some(text + ".")
}

fn table(part: &SameUnit) -> Table {
    let depths = part.depths();
    let headings = depths.iter().map(|depth| counted(depth, part.units[0]));
    let columns = Vec::from_iter(["Engine".to_owned()].into_iter().chain(headings));
    let mut note = positions_text(&part.engines[0][0]) + ".";
    if part.has_unfinished() {
        note += " An unfinished search was stopped; see --time-cap.";
    }
    let mut table = Table::new("Nodes expanded by depth", &columns).with_note(&note);
    for groups in part.engines.iter().filter(|groups| groups[0].depth_limit.is_some()) {
        let cell = |&depth: &u8| match groups.iter().find(|own| own.depth_limit == Some(depth)) {
            Some(group) if !group.is_finished() => "unfinished".to_owned(),
            group => or_dash(group.and_then(Group::expanded), number::count),
        };
        table.push([groups[0].engine.clone()].into_iter().chain(depths.iter().map(cell)));
    }
    table
}

fn glossary(groups: &[Group]) -> Vec<String> {
    let has = |algorithm: &str| groups.iter().any(|group| group.first().algorithm == algorithm);
    let has_steps = groups.iter().any(|group| group.unit() == Unit::Step);
    let has_table = groups.iter().any(|group| group.first().table_mib > 0);
    let entries = [
        (true, "A ply is one move: a stone is placed and a block is twisted."),
        (has_steps, "A step is half of that: a placement, or a twist."),
        (true, "The depth is how far a search looks ahead."),
        (true, "A node is a position. A search expands it by generating its moves."),
        (has("minimax"), "minimax tries every move in every position."),
        (has("alphabeta"), "alphabeta skips the moves that cannot change its choice."),
        (has_table, "hash= is the size in MiB of a table that spares searching a position twice."),
    ];
    entries.iter().filter(|entry| entry.0).map(|entry| entry.1.to_owned()).collect()
}
