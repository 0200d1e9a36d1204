//! Random openings that differ from each other even when the board is turned or mirrored.

use std::collections::HashSet;

use pentago_core::game::Position;
use pentago_core::random::Random;

/// Bounds the memory of a run of any length.
const MAX_OPENINGS: u64 = 40_000;
/// This many draws in a row with nothing new mean that the openings have run out.
const MAX_MISSES: u32 = 5_000;

/// Up to `wanted` openings in which nobody can win at once. A longer list begins with the shorter.
pub(super) fn pool(seed: u64, plies: u8, wanted: u64) -> Vec<Position> {
    let mut random = Random::new(seed, 0);
    let (mut openings, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    while (openings.len() as u64) < wanted.min(MAX_OPENINGS)
        && (misses < MAX_MISSES || openings.is_empty())
    {
        let position = random.position(plies);
        misses += 1;
        if !position.can_win_at_once() && seen.insert(position.board().canonical_key().0) {
            openings.push(position);
            misses = 0;
        }
    }
    openings
}
