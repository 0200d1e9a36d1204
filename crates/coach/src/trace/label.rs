//! The words and numbers that every picture of a trace shares.

use pentago_core::game::{Move, Score, Value};
use pentago_core::search::Reason;

use super::recording::{Trace, TraceNode};
use crate::prose::with_commas;

/// Whose side values are shown from.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// The first player's, as textbooks do: MAX raises them and MIN lowers them
    Max,
    /// Each node's side to move, as the code does (negamax)
    Mover,
}

/// What the size of a score says.
enum Meaning {
    Estimate,
    /// The game is won or lost at this ply.
    EndsAt(i32),
    /// Beyond any win, where only the end of a window can lie.
    Infinity {
        less: i32,
    },
}

impl Trace {
    fn meaning(&self, score: Score) -> Meaning {
        let ply = score.last_stone() - i32::from(self.position.stone_count());
        match ply {
            _ if !score.is_decisive() => Meaning::Estimate,
            1.. => Meaning::EndsAt(ply),
            _ => Meaning::Infinity { less: Score::INFINITY.points() - score.points().abs() },
        }
    }

    /// A number, or a win or a loss in so many plies from the root.
    pub(super) fn score_label(&self, score: Score) -> String {
        match (self.meaning(score), score > Score::TIE) {
            (Meaning::Estimate, _) => score.points().to_string(),
            (Meaning::EndsAt(ply), true) => format!("W{ply}"),
            (Meaning::EndsAt(ply), false) => format!("L{ply}"),
            (Meaning::Infinity { less: ..=0 }, true) => "∞".to_owned(),
            (Meaning::Infinity { less: ..=0 }, false) => "-∞".to_owned(),
            (Meaning::Infinity { less }, true) => format!("∞-{less}"),
            (Meaning::Infinity { less }, false) => format!("-∞+{less}"),
        }
    }

    /// What a score stands for, unless it is a heuristic's number.
    pub(super) fn score_words(&self, score: Score) -> Option<String> {
        match (self.meaning(score), score > Score::TIE) {
            (Meaning::Estimate, _) => None,
            (Meaning::EndsAt(ply), true) => Some(format!("win at ply {ply}")),
            (Meaning::EndsAt(ply), false) => Some(format!("loss at ply {ply}")),
            (Meaning::Infinity { .. }, _) => Some(self.score_label(score).replace('∞', "infinity")),
        }
    }

    /// A search that is not exact gives even a win as a number, since it has proved nothing.
    pub(super) fn unproved_result(&self) -> Option<String> {
        let Value::Estimate(points) = self.found.value else { return None };
        Some(format!("{} among the moves searched", self.score_words(Score::new(points))?))
    }

    fn is_flipped(&self, node: &TraceNode, view: View) -> bool {
        view == View::Max && !self.is_max(node)
    }

    /// 1 if the true value may be higher than the node's, and -1 if it may be lower.
    pub(super) fn bound(&self, node: &TraceNode) -> i8 {
        let saw_everything = node.is_leaf()
            || (node.reason == Reason::AllMovesSearched
                && node.children.iter().all(|&child| self.nodes[child].is_leaf()));
        match node.score {
            _ if saw_everything => 0,
            score if score >= node.window.beta => 1,
            score if score <= node.window.alpha => -1,
            _ => 0,
        }
    }

    /// `5`, `≥5` or `≤5`.
    pub(super) fn value_label(&self, node: &TraceNode, view: View) -> String {
        let (score, bound) = match self.is_flipped(node, view) {
            _ if !node.has_value() => return "?".to_owned(),
            true => (-node.score, -self.bound(node)),
            false => (node.score, self.bound(node)),
        };
        ["≤", "", "≥"][(bound + 1) as usize].to_owned() + &self.score_label(score)
    }

    /// `[α, β]` on arrival. A leaf has no use for one.
    pub(super) fn window_label(&self, node: &TraceNode, view: View) -> Option<String> {
        let window = if self.is_flipped(node, view) { -node.window } else { node.window };
        let [alpha, beta] = [window.alpha, window.beta].map(|score| self.score_label(score));
        (self.has_windows && !node.is_leaf()).then(|| format!("[{alpha}, {beta}]"))
    }

    pub(super) fn level_label(&self, node: &TraceNode) -> &'static str {
        if self.is_max(node) { "MAX" } else { "MIN" }
    }

    /// MAX or MIN. A leaf needs it only to tell whose its value is.
    pub(super) fn level_label_in(&self, node: &TraceNode, view: View) -> Option<&'static str> {
        (view == View::Mover || !node.is_leaf()).then(|| self.level_label(node))
    }

    /// What is unusual about a visit, in a word or two.
    pub(super) fn remark(node: &TraceNode) -> Option<String> {
        match node.reason {
            Reason::Horizon | Reason::AllMovesSearched | Reason::Cutoff => None,
            reason => Some(reason.name().replace('_', " ")),
        }
    }

    pub(super) fn summary(&self) -> String {
        let skipped = self.nodes.iter().map(|node| node.skipped.len()).sum();
        let only_here = self.nodes.iter().filter(|node| node.is_only_here).count();
        let counts = [
            ("Nodes visited", self.nodes.len()),
            ("Moves cut off", skipped),
            ("Nodes that the other search never came to", only_here),
        ];
        let line = Move::join_for_text(&self.found.line);
        let value = self.unproved_result().unwrap_or_else(|| self.found.value.to_string());
        let mut text = format!("Value {value}, line {line}.");
        for (what, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            text += &format!(" {what}: {}.", with_commas(count));
        }
        if self.is_of_fastest {
            text +=
                " A trace runs fastest as pvs with its techniques; analyze may count other nodes.";
        }
        text
    }

    /// How to read the numbers.
    pub(super) fn key(&self, view: View) -> String {
        let side = self.position.side_to_move().name();
        let mut text = match view {
            View::Max => format!("Values are for MAX, who is {side}."),
            View::Mover => format!("MAX is {side}. Values are for each node's side to move."),
        };
        if self.has_windows {
            text += " [α, β] is the window on arrival.";
        }
        let mut scores =
            self.nodes.iter().flat_map(|node| [node.score, node.window.alpha, node.window.beta]);
        if scores.any(|score| matches!(self.meaning(score), Meaning::EndsAt(_))) {
            text += " W3 and L3 are a win and a loss at ply 3.";
        }
        if self
            .nodes
            .iter()
            .any(|node| ["undo_refuted", "not_refuted"].contains(&node.reason.name()))
        {
            text += " A stone with no twist is a test of all its eight twists at once: the reply \
                      below it turns the block back, whichever it was.";
        }
        text
    }

    /// Explains `mark`, if any node bears it because the other search never came there.
    pub(super) fn comparison_key(&self, mark: &str) -> String {
        match self.nodes.iter().any(|node| node.is_only_here) {
            true => format!(" {mark} marks the nodes that the other search never came to."),
            false => String::new(),
        }
    }

    /// Names a pass, if there are several.
    pub(super) fn pass_label(&self, number: usize) -> Option<String> {
        let (depth, count) = (self.nodes[self.roots[number]].depth, self.roots.len());
        (count > 1).then(|| format!("Pass {} of {count}, depth {depth}", number + 1))
    }
}
