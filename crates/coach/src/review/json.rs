//! A review as JSON.

use pentago_core::game::Move;
use serde_json::json;

use super::game_review::{Review, ReviewedMove};
use super::judge::Line;

impl Review {
    pub fn to_json(&self) -> serde_json::Value {
        let line = |line: &Line| Vec::from_iter(line.moves.iter().map(Move::to_string));
        let entry = |(number, mv): (usize, &ReviewedMove)| {
            let mistake = mv.mistake.as_ref();
            json!({
                "ply": number,
                "side": mv.before.side_to_move().to_string(),
                "move": mv.played.to_string(),
                "value_before": mv.turn.before.value.to_json(),
                "white_score_after": (f64::from(mv.standing.white_share) * 1000.0).round() / 1000.0,
                "score_is_proved": mv.standing.is_proved,
                "mark": mistake.map(|mistake| mistake.mark.key()),
                "mark_is_proved": mistake.map(|mistake| mistake.is_proved),
                "better_move": mistake.map(|mistake| mistake.better.to_string()),
                "better_line": mistake.map(|mistake| line(&mistake.better_line)),
                "punishment": mistake.map(|mistake| line(&mistake.punishment)),
                "better_line_is_cut_short": mistake.map(|mistake| mistake.better_line.is_cut_short),
                "punishment_is_cut_short": mistake.map(|mistake| mistake.punishment.is_cut_short),
            })
        };
        (1..).zip(self.moves()).map(entry).collect()
    }
}
