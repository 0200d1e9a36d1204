//! The search of `fastest`: minimax's value for small line weights, by yes-or-no questions alone.
//!
//! [`threshold`] answers whether the mover can reach a given score. This file closes in on the value
//! with such questions, two plies deeper each time, and then follows the line that keeps it.
//!
//! It has no hooks, so it cannot be watched and no technique can be switched off. For that, and for
//! any other heuristic, `fastest` is `pvs` with the techniques of its row in [`super::algorithm`].

mod last_plies;
mod threshold;

use self::threshold::ThresholdSearch;
use super::action::Action;
use super::busy::BusyNodes;
use super::counters::Meter;
use super::table::TranspositionTable;
use super::task::{SearchResult, SearchTask};
use super::visit::Depth;
use crate::game::Score;
use crate::heuristic::ByteLines;
use crate::simd::{Cpu, Node};

pub(super) fn search(
    cpu: impl Cpu,
    lines: ByteLines,
    table: &TranspositionTable,
    busy: Option<&BusyNodes>,
    task: &SearchTask,
) -> SearchResult {
    let root = Node::new(cpu, task.position.board());
    let goal = root.board.empty().count().min(task.depth.unwrap_or(Depth::MAX));
    let meter = Meter::new(task.budget.share(1.0, 0).0);
    let mut search = ThresholdSearch::new(cpu, lines, table, busy, meter, root.stones);
    // Scores swing with the side that moves last, so only every other depth prepares the goal.
    let depths =
        (1..=goal).filter(|&depth| depth == 1 || task.depth.is_none() || depth % 2 == goal % 2);
    let (mut guesses, mut deepest) = ([Score::TIE; 2], None);
    for depth in depths {
        search.meter.begin_depth(depth);
        let guess = &mut guesses[usize::from(depth % 2)];
        let scale = Scale { unit: lines.unit, stones: root.stones, depth };
        let Some((score, line)) = value_and_line(&mut search, &root, scale, *guess) else { break };
        (*guess, deepest) = (score, Some((score, line, depth)));
        if score.is_decisive() {
            break;
        }
    }
    let (score, line, depth) = deepest.expect("the first ply is always searched");
    let finished = !search.meter.is_stopped();
    SearchResult {
        line: line.into_iter().filter_map(Action::to_move).collect(),
        score,
        depth: task.depth.filter(|_| finished).unwrap_or(depth),
        is_partial: false,
        finished,
        counters: search.finish(),
    }
}

/// `None` if the budget ran out.
fn value_and_line(
    search: &mut ThresholdSearch<impl Cpu>,
    root: &Node,
    scale: Scale,
    guess: Score,
) -> Option<(Score, Vec<Action>)> {
    let (mut lower, mut upper) = (-scale.highest(), scale.highest());
    let (mut asked, mut pass) = (guess.points() / scale.unit, 0);
    while lower < upper {
        let is_reached = search.move_that_reaches(root, scale.depth, scale.score(asked)).is_some();
        if search.meter.is_stopped() {
            return None;
        }
        (lower, upper) = if is_reached { (asked, upper) } else { (lower, asked - 1) };
        // The guess is mostly close, so the first steps are the smallest.
        let step = (1 << (pass * pass / 8).min(12)).min((upper - lower + 1) / 2);
        asked = if is_reached { lower + step } else { upper + 1 - step };
        pass += 1;
    }

    let value = scale.score(lower);
    let (mut node, mut score, mut line) = (*root, value, Vec::new());
    for depth in (1..=scale.depth).rev() {
        if node.final_score(search.cpu).is_some() {
            break;
        }
        let action = search.move_that_reaches(&node, depth, score);
        let action = action.filter(|_| !search.meter.is_stopped())?;
        (node, score) = (action.apply(search.cpu, &node), -score);
        line.push(action);
    }
    Some((value, line))
}

/// Numbers the scores that a search can give without gaps, so that no question is wasted on one
/// that cannot occur: the heuristic's in their units, and beyond them the wins, the soonest last.
#[derive(Clone, Copy)]
struct Scale {
    unit: i32,
    stones: u8,
    depth: Depth,
}

impl Scale {
    fn highest_estimate(self) -> i32 {
        ByteLines::LIMIT / self.unit
    }

    fn highest(self) -> i32 {
        self.highest_estimate() + i32::from(self.depth)
    }

    fn score(self, rank: i32) -> Score {
        if rank.abs() <= self.highest_estimate() {
            return Score::new(rank * self.unit);
        }
        let win = Score::win_at(self.stones + 1 + (self.highest() - rank.abs()) as u8);
        if rank > 0 { win } else { -win }
    }
}
