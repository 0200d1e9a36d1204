//! What a program says about its search in `info` lines. The figures are its own claims.

use std::time::Duration;

use pentago_core::engine::{Analysis, Fault, Reported};
use pentago_core::game::{Move, Position, Value};
use pentago_core::search::Counters;

#[derive(Default)]
pub(super) struct SearchInfo {
    value: Option<Value>,
    depth: Option<u8>,
    pub nodes: Option<u64>,
    expanded: Option<u64>,
    line: Vec<Move>,
}

impl SearchInfo {
    /// Takes what it can from a line, and tells whether it is an `info` line at all.
    pub fn read(&mut self, line: &str) -> bool {
        let words = Vec::from_iter(line.split_whitespace().take_while(|&word| word != "string"));
        if words.first() != Some(&"info") {
            return false;
        }
        let after = |label| words.iter().skip_while(move |&&word| word != label).skip(1);
        let number = |label| after(label).next()?.parse::<i64>().ok();
        let small = |number: i64| number.unsigned_abs().min(u8::MAX.into()) as u8;
        let count = |label| number(label).map(|nodes| nodes.clamp(0, 1 << 48) as u64);
        self.nodes = count("nodes").or(self.nodes);
        self.expanded = count("expanded").or(self.expanded);
        // Other lines are about moves that the program did not choose.
        if number("multipv").is_none_or(|rank| rank == 1) {
            let points = |points: i64| Value::Estimate(points.clamp(-1_000_000, 1_000_000) as i32);
            let end = |plies| if plies > 0 { Value::WinIn } else { Value::LossIn }(small(plies));
            self.value = number("mate").map(end).or(number("cp").map(points)).or(self.value);
            self.depth = number("depth").map(small).or(self.depth);
            if words.contains(&"pv") {
                self.line = after("pv").map_while(|word| word.parse().ok()).collect();
            }
        }
        true
    }

    /// The program's answer, if `text` is a legal move.
    pub fn with_move(
        self,
        text: &str,
        position: &Position,
        time: Duration,
    ) -> Result<Analysis, Fault> {
        let mv = text.parse::<Move>().map_err(|reason| Fault::illegal_move(text, reason))?;
        let SearchInfo { value, depth, nodes, expanded, line } = self;
        let mut counters = Counters::default();
        counters.nodes_visited = nodes.unwrap_or(0);
        // A search expands its root at least, so 0 can stand for a count that was not given.
        counters.nodes_expanded = expanded.unwrap_or(0);
        let known =
            Reported { value: value.is_some(), depth: depth.is_some(), nodes: nodes.is_some() };
        let mut found =
            Analysis::new(mv, value.unwrap_or(Value::Estimate(0)), depth.unwrap_or(0), counters);
        (found.time, found.line, found.known) = (time, line, known);
        found.checked_in(position, text)
    }
}
