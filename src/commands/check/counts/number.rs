//! For someone who has only a number: the conventions that give it.

use anyhow::Result;
use pentago_coach::check::full_tree::{EVERY_MOVE, OTHER_MOVES, TreeSize, WRONG_MOVES, walk};
use pentago_core::game::{Cell, Color, Move, Position};
use pentago_core::limits::Stop;
use pentago_core::search::Unit;
use pentago_core::words::counted;
use serde_json::json;

use super::convention::{Counting, Textbook};
use crate::commands::check::output::paragraph;
use crate::report::number::count;

const MAX_SHOWN: usize = 6;
/// After this many moves, four more still cannot make five.
const FIRST_MOVES: usize = 4;

/// One way to get a tree from the depth that was given.
struct CountedTree {
    search: String,
    /// Our engine that makes it.
    spec_text: Option<String>,
    is_right: bool,
    size: TreeSize,
}

impl CountedTree {
    fn gives(&self, nodes: u64) -> bool {
        Counting::ALL.iter().any(|way| way.of(self.size) == nodes)
    }
}

/// How "depth" may have been meant, or mistaken.
struct Horizon {
    unit: Unit,
    depth: u8,
    words: String,
    is_right: bool,
}

fn horizons(depth: u8) -> Vec<Horizon> {
    let plies = |plies| counted(plies, "ply");
    let horizon = |unit, depth, words, is_right| Horizon { unit, depth, words, is_right };
    let steps = format!("{} (a placement or a twist is one)", counted(depth, "step"));
    let too_few = format!("{}, which is one too few", plies(depth - 1));
    let too_many = format!("{}, which is one too many", plies(depth + 1));
    let mut horizons = vec![
        horizon(Unit::Ply, depth, plies(depth), true),
        horizon(Unit::Step, 2 * depth, plies(depth), true),
        horizon(Unit::Step, depth, steps, true),
        horizon(Unit::Ply, depth - 1, too_few, false),
        horizon(Unit::Ply, depth + 1, too_many, false),
    ];
    horizons.retain(|horizon| horizon.depth > 0);
    horizons
}

impl Horizon {
    fn plies(&self) -> u8 {
        self.depth.div_ceil(self.unit.depth_of(1))
    }

    fn tree(
        &self,
        search: &str,
        spec_text: Option<String>,
        is_right: bool,
        size: TreeSize,
    ) -> CountedTree {
        let with_depth = |spec_text: String| {
            let separator = if spec_text.contains(':') { ',' } else { ':' };
            format!("{spec_text}{separator}depth={}", self.depth)
        };
        CountedTree {
            search: format!("{search}, to {}", self.words),
            spec_text: spec_text.map(with_depth),
            is_right: is_right && self.is_right,
            size,
        }
    }

    fn full_trees(&self, position: &Position) -> Result<Vec<CountedTree>> {
        let minimax = Textbook::minimax(self.unit);
        let (name, mut counter) = (minimax.describe(), minimax.start()?);
        let board = position.board();
        let stones = board.mover.count().max(board.opponent.count()) + self.plies().div_ceil(2);
        let right = match stones < 5 {
            true => EVERY_MOVE.size(position, self.depth, self.unit),
            false => counter.size(position, self.depth)?,
        };
        let mut trees =
            Vec::from_iter(right.map(|size| self.tree(&name, counter.spec_text(), true, size)));
        let mut add = |difference: &str, is_right, size: Option<TreeSize>| {
            if let Some(size) = size.filter(|&size| trees.iter().all(|tree| tree.size != size)) {
                trees.push(self.tree(&format!("{name}, that {difference}"), None, is_right, size));
            }
        };
        for (difference, children) in OTHER_MOVES.into_iter().filter(|_| self.unit == Unit::Ply) {
            add(difference, true, walk(position, self.depth, children));
        }
        // Two faults at once would explain almost any number.
        let faulty = right.map(|_| EVERY_MOVE).into_iter().chain(WRONG_MOVES);
        for branching in faulty.filter(|_| self.is_right) {
            add(branching.fault, false, branching.size(position, self.depth, self.unit));
        }
        Ok(trees)
    }

    /// The deeper the search, the fewer ways there is time to try.
    fn pruned_trees(
        &self,
        position: &Position,
        heuristic: &str,
        is_likeliest: bool,
        stop: &Stop,
    ) -> Result<Vec<CountedTree>> {
        let tried = match (self.plies(), is_likeliest, self.is_right) {
            (..=2, ..) => usize::MAX,
            (3, true, true) => 24,
            (3, true, _) | (4, true, true) => 3,
            _ => 0,
        };
        let mut trees = Vec::new();
        for search in Textbook::alphabetas(self.unit, heuristic).into_iter().take(tried) {
            stop.check()?;
            let mut counter = search.start()?;
            let name = format!("{}, with the heuristic {heuristic}", search.describe());
            let size = counter.size(position, self.depth)?;
            trees.extend(size.map(|size| self.tree(&name, counter.spec_text(), true, size)));
        }
        Ok(trees)
    }
}

/// The trees that give `nodes`, or else all that were tried. The simplest explanations come first,
/// and the search ends with the first kind that has any.
fn trees(
    nodes: u64,
    position: &Position,
    depth: u8,
    heuristics: &[&str],
    stop: &Stop,
) -> Result<Vec<CountedTree>> {
    let (horizons, mut trees) = (horizons(depth), Vec::new());
    for horizon in &horizons {
        stop.check()?;
        trees.extend(horizon.full_trees(position)?);
    }
    for horizon in &horizons {
        for heuristic in heuristics {
            if trees.iter().any(|tree| tree.gives(nodes) && (tree.is_right || !horizon.is_right)) {
                return Ok(trees);
            }
            let is_likeliest = *heuristic == heuristics[0];
            trees.extend(horizon.pruned_trees(position, heuristic, is_likeliest, stop)?);
        }
    }
    Ok(trees)
}

/// The full trees that give `nodes` a few moves into a game, where a report's counts are often
/// made. Their sizes depend on the number of stones alone.
fn trees_after_first_moves(nodes: u64, depth: u8) -> Vec<CountedTree> {
    let (mut position, mut trees) = (Position::start(Color::White), Vec::new());
    let horizon = &horizons(depth)[0];
    for (stones, cell) in (1..=FIRST_MOVES).zip(Cell::all()).filter(|_| depth <= 4) {
        position = position.after(Move::placement(cell));
        let minimax = Textbook::minimax(Unit::Ply);
        let search =
            format!("{}, from a board with {}", minimax.describe(), counted(stones, "stone"));
        let size = EVERY_MOVE.size(&position, depth, Unit::Ply);
        trees.extend(size.map(|size| horizon.tree(&search, None, true, size)));
    }
    trees.retain(|tree| tree.gives(nodes));
    trees
}

/// Returns the text to print, and whether a right program can have this count.
pub(crate) fn explain_count(
    nodes: u64,
    given: Option<Position>,
    depth: u8,
    heuristics: &[&str],
    as_json: bool,
    stop: &Stop,
) -> Result<(String, bool)> {
    let position = given.unwrap_or(Position::start(Color::White));
    let mut trees = trees(nodes, &position, depth, heuristics, stop)?;
    if given.is_none() && !trees.iter().any(|tree| tree.gives(nodes)) {
        trees.extend(trees_after_first_moves(nodes, depth));
    }
    let ways = || trees.iter().flat_map(|tree| Counting::ALL.map(|counting| (tree, counting)));
    let mut matches =
        Vec::from_iter(ways().filter(|(tree, counting)| counting.of(tree.size) == nodes));
    matches.sort_by_key(|(tree, _)| !tree.is_right);
    let passed = matches.first().is_some_and(|(tree, _)| tree.is_right);
    matches.retain(|(tree, _)| tree.is_right == passed);
    let number = count(nodes as f64);
    let verdict = match (passed, matches.is_empty()) {
        (true, _) => format!("{number} at depth {depth} can be right. It is the count of:"),
        (false, false) => {
            format!("{number} at depth {depth} points to a fault. It is the count of:")
        }
        (false, true) => format!(
            "No convention that was tried gives {number} at depth {depth}. Without pruning, that \
             means a fault. The count of alpha-beta also depends on the heuristic, which \
             --heuristic takes, and on the order of moves; only the usual ones were tried, \
             and none beyond 4 plies. `pentago check FILE` tests the program itself."
        ),
    };
    let describe = |&(tree, counting): &(&CountedTree, Counting)| {
        format!("{}, counting {}", tree.search, counting.describe().0)
    };
    if as_json {
        let as_field = |way @ &(tree, counting): &(&CountedTree, Counting)| {
            json!({
                "description": describe(way),
                "spelling": tree.spec_text,
                "counter": counting.describe().1,
            })
        };
        let explanation = [verdict].into_iter().chain(matches.first().map(describe));
        let check = json!({
            "name": "count", "passed": passed, "position": position.to_string(), "depth": depth,
            "expected": "a count that a right search gives", "got": nodes.to_string(),
            "explanation": Vec::from_iter(explanation).join(" "),
        });
        let matches = Vec::from_iter(matches.iter().map(as_field));
        let fields = json!({ "passed": passed, "checks": [check], "matches": matches });
        return Ok((format!("{fields}\n"), passed));
    }
    let item = |way @ &(tree, counting): &(&CountedTree, Counting)| {
        let ours = |spec: &String| format!("  Ours: {} of {spec}\n", counting.describe().1);
        paragraph("- ", &describe(way)) + &tree.spec_text.as_ref().map(ours).unwrap_or_default()
    };
    let mut text = paragraph("", &verdict);
    text.extend(matches.iter().take(MAX_SHOWN).map(item));
    if matches.len() > MAX_SHOWN {
        text += &format!("- {} more, which --json lists\n", matches.len() - MAX_SHOWN);
    }
    if matches.first().is_some_and(|(_, way)| way.counts_leaves_twice()) {
        let once = count(Counting::Visited.of(matches[0].0.size) as f64);
        text += &paragraph(
            "",
            &format!(
                "The counter goes up once as a leaf is reached, and again as it is scored. With each \
             node counted once, the root included, the count is {once}."
            ),
        );
    }
    let right_ways = ways().filter(|(tree, _)| tree.is_right && matches.is_empty());
    if let Some(nearest) = right_ways.min_by_key(|(tree, way)| way.of(tree.size).abs_diff(nodes)) {
        let nodes = count(nearest.1.of(nearest.0.size) as f64);
        text += &format!("\nThe nearest is {nodes}, of:\n{}", item(&nearest));
    }
    Ok((text, passed))
}
