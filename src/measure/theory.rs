//! Sizes of the game tree, to compare measurements with. They assume that no game ends early.

use pentago_core::game::Cell;
use pentago_core::search::Unit;

/// The number of moves at each level below a position.
fn branching(stones: u8, unit: Unit) -> impl Iterator<Item = f64> {
    let empty_cells = (1..=Cell::COUNT - usize::from(stones)).rev().map(|cells| cells as f64);
    empty_cells.flat_map(
        move |cells| if unit == Unit::Step { vec![cells, 8.0] } else { vec![8.0 * cells] },
    )
}

/// The nodes that minimax visits.
pub(crate) fn full_tree(stones: u8, depth: u8, unit: Unit) -> f64 {
    let (mut level, mut total) = (1.0, 1.0);
    for moves in branching(stones, unit).take(depth.into()) {
        level *= moves;
        total += level;
    }
    total
}

/// The nodes that alpha-beta visits when the best move always comes first (Knuth and Moore, 1975):
/// one side's every move against one reply, and the other way round.
pub(super) fn minimal_tree(stones: u8, plies: u8) -> f64 {
    let (mut by_side, mut total) = ([1.0; 2], 1.0);
    for (ply, moves) in branching(stones, Unit::Ply).take(plies.into()).enumerate() {
        by_side[ply % 2] *= moves;
        total += by_side[0] + by_side[1] - 1.0;
    }
    total
}

/// The effective branching factor: the `b` for which `bᵈ` is the number of nodes.
pub(super) fn branching_factor(nodes: f64, depth: u8) -> Option<f64> {
    (depth > 0 && nodes > 0.0).then(|| nodes.powf(1.0 / f64::from(depth)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tree_sizes_from_the_empty_board() {
        assert_eq!(
            [full_tree(0, 3, Unit::Ply), full_tree(0, 3, Unit::Step)],
            [22_015_009.0, 10_405.0]
        );
        assert_eq!(minimal_tree(0, 2), 1.0 + 288.0 + (288.0 + 280.0 - 1.0));
    }
}
