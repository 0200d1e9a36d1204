//! Checks of the rules. Their positions have at most four empty cells, so that a program which
//! searches deeper than it is asked to still answers at once.

mod answers;
mod endings;
mod lines;
mod losses;
mod shrink;
mod twists;
mod winning_move;
mod wins;

pub(super) use answers::{answers, sides};
pub(super) use endings::{
    double_five, full_board, game_over, last_stone, lost_position, own_twist, placement,
};
pub(super) use lines::lines;
pub(super) use twists::twists;
pub(super) use winning_move::winning_move;
pub(super) use wins::twist_wins;
