//! Whether a program prunes, which only its node counts can show.
//!
//! Turning the whole board gives the same tree with its moves in another order. Minimax counts as
//! many nodes there, however it counts and even if it merges equal boards; alpha-beta does not.
//! Where the order has no say, as when all leaves are worth the same, alpha-beta visits fewer nodes
//! than any minimax can. No five is in reach, so that to stop at a win does not pass for pruning.

use std::collections::HashSet;

use anyhow::Result;
use pentago_coach::check::model::Model;
use pentago_core::game::{Position, Symmetry};

use super::minimax::{Showing, first_wrong_node, showing};
use super::sets::quiet;
use crate::commands::check::counts::has_the_counts_of_alphabeta;
use crate::commands::check::result::{CheckResult, not_shown, not_tested, passed};
use crate::commands::check::tested_program::{DepthReading, TestedProgram};

const ORIENTATIONS: usize = 3;

pub(crate) fn pruning(tested: &mut TestedProgram) -> Result<CheckResult> {
    let showing = showing(tested)?;
    if matches!(showing, Showing::Sees(1)) && tested.reading == DepthReading::Ignored {
        return not_shown("it does not look ahead, so it has nothing to prune");
    }
    match shows_pruning(tested, &showing)? {
        None => {
            return not_tested("it gives no node counts: print \"info nodes N\" before the move");
        }
        Some(false) => {
            return not_shown("its node counts are those of a search that does not prune");
        }
        Some(true) => tested.observations.prunes = true,
    }
    match (showing, tested.unavoided_fault) {
        (Showing::Sees(plies @ 2..), _) => {
            passed(format!("prunes, and loses no win or defence by it within {plies} plies"))
        }
        (Showing::Misses(problem), None) => first_wrong_node(tested, &problem),
        _ => passed("prunes, though its other faults hide whether it loses moves by that"),
    }
}

/// `None` if the program gives no counts.
pub(super) fn shows_pruning(tested: &mut TestedProgram, showing: &Showing) -> Result<Option<bool>> {
    let model = tested.model.without_doubts();
    let drawn = tested.problems_in(model, ("drawn", 4), &|generator| generator.drawn(4, 1));
    let quiet = Vec::from_iter(quiet(tested).iter().take(2).cloned());
    let own_depth = tested.reading == DepthReading::Ignored;
    // The third ply is for a program that hands its root's alpha to no child.
    let trials = match *showing {
        Showing::Sees(2) if own_depth => vec![(&quiet[..], 2)],
        Showing::Sees(plies) if own_depth => vec![(&drawn[..], plies)],
        _ if own_depth => vec![(&drawn[..], 2)],
        _ => vec![(&quiet[..], 2), (&drawn[..], 3)],
    };
    for (problem, plies) in
        trials.iter().flat_map(|&(set, plies)| set.iter().map(move |one| (one, plies)))
    {
        let (mut position, mut counts) = (problem.position, Vec::new());
        for _ in 0..ORIENTATIONS {
            let Some(nodes) = tested.ask(&position, plies)?.nodes else { return Ok(None) };
            let is_far_from = |&other: &u64| 10 * nodes.abs_diff(other) > nodes.max(other);
            if counts.iter().any(is_far_from)
                || (counts.is_empty() && is_below_minimax(tested, position, plies, nodes)?)
            {
                return Ok(Some(true));
            }
            counts.push(nodes);
            position = Position::new(
                Symmetry::QUARTER_TURN.board(position.board()),
                position.side_to_move(),
            );
        }
    }
    // A cutoff on > alone never comes where all leaves are worth the same.
    has_the_counts_of_alphabeta(tested).map(Some)
}

/// Whether no minimax can count so few nodes, even with a table.
fn is_below_minimax(
    tested: &mut TestedProgram,
    position: Position,
    plies: u8,
    nodes: u64,
) -> Result<bool> {
    let levels = levels(&tested.model, position, plies);
    let [.., parents, leaves] = levels[..] else { return Ok(false) };
    let with_a_table = parents.boards * (leaves.nodes / parents.nodes);
    match tested.reading {
        // In these cases the tree that it searches is not known.
        _ if tested.unavoided_fault.is_some() => return Ok(false),
        DepthReading::Plies | DepthReading::Steps if !tested.observations.searches => {
            return Ok(false);
        }
        DepthReading::Long => return Ok(false),
        // Nor is it known here how it counts, so there is a margin.
        DepthReading::Ignored => {
            let expanded = 1 + levels.iter().map(|level| level.nodes).sum::<u64>() - leaves.nodes;
            return Ok(nodes.abs_diff(expanded) > 1 && 2 * nodes < with_a_table);
        }
        _ => {}
    }
    let mut count_at = |plies| tested.ask(&position, plies).map(|reply| reply.nodes.unwrap_or(0));
    let fewest = match count_at(1)? < levels[0].boards {
        // It counts no leaves.
        true => parents.boards,
        // It counts a board again when it comes by another way.
        false if plies > 2 && count_at(plies - 1)? >= parents.nodes => with_a_table,
        false => leaves.boards,
    };
    Ok(nodes < fewest)
}

/// The full tree at one distance from its root.
#[derive(Clone, Copy)]
struct Level {
    nodes: u64,
    /// How many of them differ.
    boards: u64,
}

/// For a tree in which no game ends early, from the root's children down.
fn levels(model: &Model, root: Position, plies: u8) -> Vec<Level> {
    let (mut boards, mut nodes) = (vec![root], 1);
    let next = |_| {
        nodes *= model.moves(&boards[0]).len() as u64;
        let mut seen = HashSet::new();
        let children =
            |&node: &Position| model.moves(&node).into_iter().map(move |mv| model.after(&node, mv));
        boards = boards
            .iter()
            .flat_map(children)
            .filter(|child| seen.insert(child.board().key()))
            .collect();
        Level { nodes, boards: boards.len() as u64 }
    };
    (0..plies).map(next).collect()
}
