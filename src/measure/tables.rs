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
    let (is_repeated, is_hashed) = (
        groups.iter().any(Group::is_repeated),
        groups.iter().any(|group| group.hit_rate().is_some()),
    );
    let mut columns = vec!["Engine", "Depth", "Visited", "Expanded", "Time"];
    columns.extend(is_repeated.then_some("Spread"));
    columns.extend(is_hashed.then_some("Table hits"));
    let mut table = Table::new("Nodes and time", &columns).with_key_columns(2);
    for group in groups {
        let [least, median, most] = group.seconds();
        let partial = if group.trials.len() < positions {
            format!(" (only {})", counted(group.trials.len(), "position"))
        } else {
            String::new()
        };
        let mut cells = vec![format!("{}{partial}", group.engine), group.depth_text()];
        if group.unfinished() == 0 {
            let counts = [group.nodes(), group.count(|counters| counters.nodes_expanded)];
            cells.extend(counts.map(|count| or_dash(count.map(number::count))));
            cells.push(number::time(median));
            cells.extend(
                is_repeated
                    .then(|| or_dash(number::ratio(most - least, median).map(number::percent))),
            );
            cells.push(or_dash(group.hit_rate().map(number::percent)));
        } else {
            let share =
                if positions > 1 { format!("{} ", group.unfinished()) } else { String::new() };
            cells.extend([
                format!("{share}unfinished"),
                "-".to_owned(),
                if median > 0.0 {
                    format!("> {}", number::time(median))
                } else {
                    "not run".to_owned()
                },
            ]);
        }
        table.push(cells);
    }
    let notes = [
        (positions > 1, format!("Means over {positions} positions.")),
        (is_repeated, "Time is the median of the repeats, and spread their range as a share of it.".to_owned()),
        (groups.iter().any(|group| group.unfinished() > 0), "An unfinished search was stopped by a limit before its depth; --time-cap allows more time.".to_owned()),
    ];
    table.with_note(
        &notes
            .into_iter()
            .filter_map(|(applies, note)| applies.then_some(note))
            .collect::<Vec<_>>()
            .join(" "),
    )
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
    let mut columns = vec![
        "Engine",
        "Depth",
        "Leaves",
        "Ordering evals",
        "Cutoffs",
        "By first move",
        "Branching",
        "Against best case",
        "Nodes/s",
        "Memory",
    ];
    columns.extend(
        groups
            .iter()
            .any(|group| !technique_counts(group).is_empty())
            .then_some("Technique counts"),
    );
    let mut table = Table::new("Inside the search", &columns).with_key_columns(2).with_note(
        "Branching is the b for which b to the power of the depth gives the nodes visited. The best case is Knuth and \
         Moore's for alpha-beta on a tree; merging, a table and games that end early can all get below it.",
    );
    for (group, nodes) in groups.iter().filter_map(|group| Some((group, group.nodes()?))) {
        let [leaves, ordering, cutoffs, first] = [
            group.count(|counters| counters.leaves),
            group.count(|counters| counters.ordering_evals),
            group.count(|counters| counters.cutoffs),
            group.count(|counters| counters.first_move_cutoffs),
        ];
        table.push([
            group.engine.clone(),
            group.depth_text(),
            or_dash(leaves.map(number::count)),
            or_dash(ordering.map(number::count)),
            or_dash(cutoffs.map(number::count)),
            or_dash(
                first
                    .zip(cutoffs)
                    .and_then(|(first, all)| number::ratio(first, all))
                    .map(number::percent),
            ),
            or_dash(
                group
                    .depth_limit
                    .and_then(|depth| theory::branching_factor(nodes, depth))
                    .map(number::rounded),
            ),
            ratio_text(over_best_case(group)),
            or_dash(number::ratio(nodes, group.seconds()[1]).map(number::count)),
            or_dash(
                group
                    .trials
                    .iter()
                    .filter_map(|trial| trial.row.memory_bytes)
                    .max()
                    .map(number::bytes),
            ),
            technique_counts(group),
        ]);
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
    for group in groups.iter().filter(|group| group.unfinished() == 0 && levels(group) > 0) {
        let at = |level: usize| {
            group
                .count(|counters| counters.nodes_by_depth.get(level).copied().unwrap_or(0))
                .map(number::count)
        };
        table.push(
            [group.engine.clone(), group.depth_text()]
                .into_iter()
                .chain((0..levels(group)).filter_map(at)),
        );
    }
    table
}
