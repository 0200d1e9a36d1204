//! A node's moves, taken by priority.

use super::action::Action;
use super::lookahead::MOST_MOVES;
use super::visit::Depth;

/// A node that gets past this many moves will most likely try them all, so picking gives way to
/// one sort, or near the leaves to no order at all.
const PICKED_ONE_BY_ONE: usize = 6;

/// Actions with their priorities. Of equal priorities the earlier in the list comes first.
#[derive(Clone)]
pub(super) struct MoveList {
    actions: [Action; MOST_MOVES],
    /// The priority above nine bits that count down from the first action.
    keys: [i32; MOST_MOVES],
    length: usize,
    taken: usize,
    in_order: bool,
}

impl MoveList {
    pub const EMPTY: MoveList = MoveList {
        actions: [Action::NONE; MOST_MOVES],
        keys: [0; MOST_MOVES],
        length: 0,
        taken: 0,
        in_order: true,
    };

    /// With `in_order`, priorities are ignored.
    #[inline(always)]
    pub fn clear(&mut self, in_order: bool) {
        (self.length, self.taken, self.in_order) = (0, 0, in_order);
    }

    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn push(&mut self, action: Action, priority: i32) {
        self.actions[self.length] = action;
        self.keys[self.length] = priority << 9 | (511 - self.length as i32);
        self.length += 1;
    }

    #[inline(always)]
    pub fn next(&mut self, depth: Depth) -> Option<Action> {
        let rest = &mut self.keys[self.taken..self.length];
        let mut key = *rest.first()?;
        if !self.in_order && self.taken < PICKED_ONE_BY_ONE {
            let (first, best) = (key, rest.iter().fold(key, |best, &key| best.max(key)));
            rest.iter_mut().for_each(|key| *key = if *key == best { first } else { *key });
            key = best;
        } else if !self.in_order {
            self.in_order = true;
            if depth > 2 {
                rest.sort_unstable_by(|a, b| b.cmp(a));
                key = rest[0];
            }
        }
        self.taken += 1;
        Some(self.actions[511 - (key & 511) as usize])
    }
}
