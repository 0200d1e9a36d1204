//! Root parallelism: each thread grows a tree of its own, and their games are pooled at the root.
//!
//! The threads share nothing while they work. So none waits for another, and a search that is
//! limited by nodes gives the same answer every time.

use super::rave;
use super::round::{MctsConfig, Rounds};
use super::tree::{GameResults, GrowingTree, NodeIndex, ROOT, TreeNode};
use crate::game::{Move, Position, Value, Verdict};
use crate::limits::Budget;
use crate::random::Random;
use crate::search::counters::Counters;
use crate::simd::{CodePath, Cpu, with_cpu};
use crate::threads;

const MOST_NODES_IN_A_TREE: usize = 1 << 22;
const MOST_NODES_IN_ALL: usize = 1 << 24;
/// The games of all threads together must fit the counts of a node.
pub(super) const MOST_ROUNDS: u64 = 1 << 30;
/// Sets the threads' seeds far apart from those of neighbouring games.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) struct Playouts {
    /// The most visited move at each level, from the move to play on.
    pub line: Vec<Move>,
    /// Unless it is proved, the move's mean result: from −1000 for always losing to 1000.
    pub value: Value,
    pub depth: u8,
    pub counters: Counters,
    /// The rounds that began with each move that was tried.
    pub visits: Vec<(Move, u32)>,
}

impl Playouts {
    /// For a move that wins at once, which the solver takes without a search.
    pub(super) fn of_winning_move(mv: Move) -> Playouts {
        let counters = Counters { nodes_visited: 1, leaves: 1, ..Counters::default() };
        let (line, visits) = (vec![mv], vec![(mv, 1)]);
        Playouts { line, value: Value::Proved(Verdict::Win), depth: 1, counters, visits }
    }
}

fn room_in_each_tree(config: &MctsConfig) -> usize {
    MOST_NODES_IN_A_TREE.min(MOST_NODES_IN_ALL / config.threads)
}

pub(crate) fn most_bytes(config: &MctsConfig) -> usize {
    let tables = config.rave_equivalence.map_or(0, |_| rave::MOST_BYTES);
    config.threads * (room_in_each_tree(config) * size_of::<TreeNode>() + tables)
}

/// Searches an unfinished position. A budget's nodes are rounds, which the threads share.
pub(crate) fn mcts(
    config: &MctsConfig,
    position: &Position,
    budget: &Budget,
    seed: u64,
) -> Playouts {
    if let Some(mv) = config.solves.then(|| position.winning_move()).flatten() {
        return Playouts::of_winning_move(mv);
    }
    let searches = grow_trees(config, position, budget, seed);
    let trees = Vec::from_iter(searches.iter().map(|search| &search.tree));
    let mut counters = Counters::default();
    searches.iter().for_each(|search| counters.add(&search.counters));
    let moves = pool(&trees);
    let (line, value) = conclude(position, &trees, &moves);
    Playouts {
        line,
        value,
        depth: searches.iter().fold(0, |most, one| one.depth.max(most)),
        counters,
        visits: moves.iter().map(|pooled| (pooled.node().mv, pooled.results.games)).collect(),
    }
}

fn grow_trees<'a>(
    config: &'a MctsConfig,
    position: &'a Position,
    budget: &Budget,
    seed: u64,
) -> Vec<Rounds<'a>> {
    let counts_rounds = budget.nodes_left(0).is_some();
    let rounds = budget.nodes_left(0).unwrap_or(MOST_ROUNDS).clamp(1, MOST_ROUNDS);
    let tree_count = rounds.min(config.threads as u64);
    let (budget, proved) = budget.share(1.0, 0);
    let grow = |index: u64| {
        let random =
            Random::for_position(seed.wrapping_add(index.wrapping_mul(SEED_STEP)), position);
        let mut search = Rounds::new(config, position, room_in_each_tree(config), random);
        let own_part = budget.capped((rounds + index) / tree_count);
        with_cpu!(CodePath::chosen(), |cpu| cpu.enter_with(
            &mut search,
            #[inline(always)]
            |search| search.run(cpu, own_part),
        ));
        // Stopping the others would make the counts of such a search depend on timing.
        if !counts_rounds && search.tree[ROOT].proof().is_some() {
            proved.request();
        }
        search
    };
    let mut trees = Vec::from_iter((0..tree_count).map(|index| (index, None)));
    threads::each(&mut trees, |(index, tree)| *tree = Some(grow(*index)));
    // Where the system refused a thread, this one plays its games.
    trees.into_iter().map(|(index, tree)| tree.unwrap_or_else(|| grow(index))).collect()
}

/// A move of the root, as all the trees together know it.
struct PooledMove<'a> {
    results: GameResults,
    /// Its node in the tree that knows it best.
    source: (&'a GrowingTree, NodeIndex),
}

impl PooledMove<'_> {
    fn node(&self) -> &TreeNode {
        &self.source.0[self.source.1]
    }
}

/// Orders moves: a proved win is best and a proved loss worst, and then the more games the better.
fn sort_key(node: &TreeNode, results: GameResults) -> (Verdict, GameResults) {
    (node.proof().unwrap_or(Verdict::Tie), results)
}

fn pool<'a>(trees: &[&'a GrowingTree]) -> Vec<PooledMove<'a>> {
    let knowledge = |node: &TreeNode| (node.proof().is_some(), node.results.games);
    let mut moves: Vec<PooledMove> = Vec::new();
    for &tree in trees {
        for child in tree.children(ROOT) {
            let node = &tree[child];
            let Some(pooled) = moves.iter_mut().find(|pooled| pooled.node().mv == node.mv) else {
                moves.push(PooledMove { results: node.results, source: (tree, child) });
                continue;
            };
            pooled.results.games += node.results.games;
            pooled.results.half_points += node.results.half_points;
            if knowledge(node) > knowledge(pooled.node()) {
                pooled.source = (tree, child);
            }
        }
    }
    moves
}

/// The line to expect, and its value.
fn conclude(
    position: &Position,
    trees: &[&GrowingTree],
    moves: &[PooledMove],
) -> (Vec<Move>, Value) {
    let best = moves.iter().max_by_key(|pooled| sort_key(pooled.node(), pooled.results));
    let best = best.expect("the first round adds a move");
    let proof = trees.iter().find_map(|tree| tree[ROOT].proof());
    let GameResults { games, half_points } = best.results;
    let mean = (1000 * i64::from(half_points) / i64::from(games) - 1000) as i32;
    let value = proof.map_or(Value::Estimate(mean), |proof| Value::Proved(-proof));

    // Every move that was tried loses, so any other is better.
    if proof.is_none() && best.node().proof() == Some(Verdict::Loss) {
        let tried = Vec::from_iter(moves.iter().map(|pooled| position.after(pooled.node().mv)));
        let is_untried = |&mv: &Move| !tried.contains(&position.after(mv));
        if let Some(untried) = position.legal_moves().into_iter().find(is_untried) {
            return (vec![untried], value);
        }
    }
    let (tree, first) = best.source;
    let best_child = |&parent: &NodeIndex| {
        tree.children(parent).max_by_key(|&child| sort_key(&tree[child], tree[child].results))
    };
    let principal = std::iter::successors(Some(first), best_child);
    (position.legal_line(principal.map(|node| tree[node].mv)), value)
}
