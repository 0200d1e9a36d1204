//! The measurements as tables.

use std::collections::BTreeMap;

use pentago_core::words::counted;

use super::groups::Group;
use super::paired::{Ratio, ratio_text};
use super::theory;
use crate::report::Table;
use crate::report::number::{self, or_dash};

pub(super) fn nodes_and_time(groups: &[Group]) -> Table {
    let positions = groups.iter().map(|group| group.trials.len()).max().unwrap_or(0);
    let is_repeated = groups.iter().any(Group::is_repeated);
    let is_hashed = groups.iter().any(|group| group.hit_rate().is_some());
    let mut columns = vec!["Engine", "Depth", "Visited", "Expanded", "Time"];
    columns.extend(is_repeated.then_some("Spread"));
    columns.extend(is_hashed.then_some("Table hits"));
    let mut table = Table::new("Nodes and time", &columns).with_key_columns(2);
    for group in groups {
        let (median, (least, most)) = (group.seconds(), group.seconds_range());
        let mut cells = vec![group.engine.clone(), group.depth_text()];
        if group.trials.len() < positions {
            cells[0] += &format!(" (only {})", counted(group.trials.len(), "position"));
        }
        if group.is_finished() {
            let counts = [group.nodes(), group.expanded()];
            cells.extend(counts.map(|count| or_dash(count, number::count)));
            cells.push(number::time(median));
            let spread = number::ratio(most - least, median);
            cells.extend(is_repeated.then(|| or_dash(spread, number::percent)));
            cells.push(or_dash(group.hit_rate(), number::percent));
        } else {
            let count = if positions > 1 { &format!("{} ", group.unfinished()) } else { "" };
            let time =
                if median > 0.0 { &format!("> {}", number::time(median)) } else { "not run" };
            cells.extend([format!("{count}unfinished"), "-".to_owned(), time.to_owned()]);
        }
        table.push(cells);
    }
    let means = format!("Means over {positions} positions.");
    let repeats = "Time is the median of the repeats, and spread their range as a share of it.";
    let cap = "An unfinished search was stopped by a limit before its depth; --time-cap allows more time.";
    let has_unfinished = !groups.iter().all(Group::is_finished);
    let notes = [
        (
            true,
            "Visited counts the positions that a search reaches, and expanded those whose moves it generates.",
        ),
        (is_hashed, "Table hits are the look-ups that found their position."),
        (positions > 1, &means[..]),
        (is_repeated, repeats),
        (has_unfinished, cap),
    ];
    let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
    table.with_note(&Vec::from_iter(notes).join(" "))
}

fn over_best_case(group: &Group) -> Option<Ratio> {
    let pairs = group.trials.iter().map(|trial| Some([trial.nodes()?, trial.best_case()?]));
    Ratio::of(&pairs.collect::<Option<Vec<_>>>()?)
}

/// The mean of each count that a technique keeps of its own work, as `name=count`.
fn technique_counts(group: &Group) -> String {
    let mut sums = BTreeMap::new();
    let counters = group.results().filter_map(|(_, result)| result.counters.as_ref());
    for (name, count) in counters.flat_map(|counters| &counters.technique_counts) {
        *sums.entry(name).or_insert(0.0) += *count as f64;
    }
    let mean =
        |(name, sum): (&String, f64)| format!("{name}={:.0}", sum / group.trials.len() as f64);
    Vec::from_iter(sums.into_iter().map(mean)).join(" ")
}

pub(super) fn details(groups: &[Group]) -> Table {
    let mut columns =
        vec!["Engine", "Depth", "Leaves", "Ordering evals", "Cutoffs", "By first move"];
    columns.extend(["Branching", "Against best case", "Nodes/s", "Memory"]);
    if groups.iter().any(|group| !technique_counts(group).is_empty()) {
        columns.push("Technique counts");
    }
    let mut table = Table::new("Inside the search", &columns).with_key_columns(2).with_note(
        "Branching is the b for which b to the power of the depth gives the nodes visited. The best case is Knuth and \
         Moore's for alpha-beta on a tree; merging, a table and games that end early can all get below it.",
    );
    for (group, nodes) in groups.iter().filter_map(|group| Some((group, group.nodes()?))) {
        let cutoffs = group.count(|counters| counters.cutoffs);
        let by_first_move = || number::ratio(group.count(|all| all.first_move_cutoffs)?, cutoffs?);
        let branching = group.depth_limit.and_then(|depth| theory::branching_factor(nodes, depth));
        let memory = group.trials.iter().filter_map(|trial| trial.row.memory_bytes).max();
        table.push(group.row([
            or_dash(group.count(|counters| counters.leaves), number::count),
            or_dash(group.count(|counters| counters.ordering_evals), number::count),
            or_dash(cutoffs, number::count),
            or_dash(by_first_move(), number::percent),
            or_dash(branching, number::rounded),
            ratio_text(over_best_case(group)),
            or_dash(number::ratio(nodes, group.seconds()), number::count),
            or_dash(memory, number::bytes),
            technique_counts(group),
        ]));
    }
    table
}

pub(super) fn nodes_by_level(groups: &[Group]) -> Table {
    let levels = |group: &Group| {
        let counters = group.results().filter_map(|(_, result)| result.counters.as_ref());
        counters.map(|counters| counters.nodes_by_depth.len()).max().unwrap_or(0)
    };
    let numbers = (0..groups.iter().map(levels).max().unwrap_or(0)).map(|level| level.to_string());
    let columns: Vec<String> =
        ["Engine".to_owned(), "Depth".to_owned()].into_iter().chain(numbers).collect();
    let mut table =
        Table::new("Nodes at each distance from the root", &columns).with_key_columns(2);
    for group in groups.iter().filter(|group| group.is_finished() && levels(group) > 0) {
        let at =
            |level: usize| group.count(|all| all.nodes_by_depth.get(level).copied().unwrap_or(0));
        table.push(group.row((0..levels(group)).filter_map(at).map(number::count)));
    }
    table
}
