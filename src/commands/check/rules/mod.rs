//! Checks of the rules. Their positions have at most four empty cells, so that a program which
//! searches deeper than it is asked to still answers at once.

mod endings;
mod shrink;
mod wins;

pub(super) use endings::{double_five, full_board, game_over, lost_position, own_twist, placement};
pub(super) use wins::{answers, last_stone, last_stone_wins, lines, sides, twists};
