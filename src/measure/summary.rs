//! `summary.json`: the means of a `measure` run, for programs.

use serde_json::{Value, json};

use super::accuracy::Accuracy;
use super::groups::Group;

pub(super) fn rows(groups: &[Group]) -> Value {
    let row = |group: &Group| {
        let accuracy = Accuracy::overall(group);
        let (low, high) = accuracy.map(Accuracy::interval).unzip();
        json!({
            "engine": group.engine, "depth": group.depth_limit, "depth_unit": group.unit().to_string(),
            "finished": group.is_finished(), "positions": group.trials.len(),
            "nodes_visited": group.nodes(), "nodes_expanded": group.expanded(),
            "leaves": group.count(|counters| counters.leaves), "work": group.work(),
            "seconds": group.is_finished().then(|| group.seconds()),
            "accuracy": accuracy.map(Accuracy::share), "accuracy_low": low, "accuracy_high": high,
        })
    };
    groups.iter().map(row).collect()
}
