//! A game as a terminal or a pipe shows it.

use pentago_coach::hint::Hint;
use pentago_coach::play::narration::{Layout, Plain};
pub(super) use pentago_coach::play::narration::{board, event, opening};
use pentago_coach::play::session::PlayedMove;
use pentago_core::game::{Cell, Game, Move, Position};

use crate::terminal::view::{BoardStyle, move_list, paragraph};

impl Layout for BoardStyle {
    fn board(self, position: &Position, last: Option<Move>) -> String {
        BoardStyle::board(self, position, last)
    }

    fn placement(self, before: &Position, cell: Cell) -> String {
        BoardStyle::placement(self, before, cell)
    }

    fn turn(self, heading: &str, played: &PlayedMove) -> String {
        if !self.is_terminal() {
            return Plain.turn(heading, played);
        }
        // With no blank line between them, a move, the reply and the prompt fill the 24 lines.
        BoardStyle::turn(self, heading, &played.before, played.mv, played.was_placed)
    }

    fn hint_details(self, hint: &Hint, game: &Game) -> String {
        if !self.is_terminal() {
            return Plain.hint_details(hint, game);
        }
        let line = (hint.line.len() > 1)
            .then(|| move_list(game.moves().len() + 1, &game.position(), &hint.line));
        paragraph(&hint.reason) + &line.unwrap_or_default()
    }
}

pub(super) fn moves(game: &Game) -> String {
    match game.moves() {
        [] => "No moves yet.\n".to_owned(),
        moves => move_list(1, &game.start(), moves),
    }
}
