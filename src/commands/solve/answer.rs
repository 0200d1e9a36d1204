//! What `solve` found out about one position, as text, JSON or a label.

use pentago_core::game::{Move, Position, Verdict};
use pentago_core::memory::MIB;
use pentago_core::solve::{Solution, SweepCost, Undecided};
use pentago_core::words::counted;
use serde_json::{Value as Json, json};

use super::SolveArgs;
use crate::report::{number, wrap};
use crate::run::Label;

pub(super) struct Answer {
    /// Left out when only a forced win was asked for.
    pub solution: Option<Solution>,
    pub forced_win: Option<Result<Option<(u8, Move)>, Undecided>>,
    pub seconds: f64,
}

impl Answer {
    fn win(&self) -> Option<(u8, Move)> {
        self.forced_win?.ok()?
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.win().map(|_| Verdict::Win).or_else(|| self.solution.as_ref()?.verdict)
    }

    fn bound(&self) -> Option<&'static str> {
        self.solution.as_ref()?.bound().filter(|_| self.win().is_none())
    }

    pub fn label(&self) -> Option<Label> {
        let solution = self.solution.as_ref()?;
        // A list of best moves that may be incomplete would mark good moves wrong.
        let is_complete = solution.moves.iter().all(|(_, verdict)| verdict.is_some());
        let optimal_moves = if is_complete { solution.optimal_moves() } else { Vec::new() };
        Some(Label { verdict: solution.verdict?, optimal_moves })
    }

    fn best_move(&self) -> Option<Move> {
        self.win().map(|(_, mv)| mv).or_else(|| self.solution.as_ref()?.best_move)
    }
}

pub(super) fn no_moves() -> Json {
    json!({ "bound": null, "win_in_plies": null, "move_values": {}, "optimal_moves": [] })
}

fn verdict_text(verdict: Option<Verdict>) -> String {
    verdict.map_or_else(|| "unknown".to_owned(), |verdict| verdict.to_string())
}

pub(super) fn to_json(answer: &Answer, all_moves: bool) -> Json {
    let mut fields = json!({
        "value": verdict_text(answer.verdict()),
        "bound": answer.bound(),
        "best_move": answer.best_move().map(|mv| mv.to_string()),
        "seconds": answer.seconds,
    });
    if let Some(forced_win) = answer.forced_win {
        fields["win_in_plies"] = json!(answer.win().map(|(plies, _)| plies));
        fields["timed_out"] = json!(forced_win.is_err());
    }
    if let Some(solution) = answer.solution.as_ref().filter(|_| all_moves) {
        let value = |&(mv, verdict): &(Move, _)| (mv.to_string(), verdict_text(verdict));
        fields["move_values"] = solution.moves.iter().map(value).collect();
        fields["optimal_moves"] = solution.optimal_moves().iter().map(Move::to_string).collect();
    }
    fields
}

pub(super) fn to_text(
    answer: &Answer,
    position: &Position,
    args: &SolveArgs,
    threads: usize,
) -> String {
    let side = position.side_to_move().name();
    let finding = match (answer.forced_win.zip(args.within), answer.verdict()) {
        (Some((Ok(Some((plies, _))), _)), _) => {
            format!("A win for {side} in {}", counted(plies, "ply"))
        }
        (_, Some(verdict)) => format!("A {verdict} for {side}"),
        (Some((Ok(None), plies)), None) => {
            format!("No forced win for {side} within {}", counted(plies, "ply"))
        }
        (_, None) => match answer.bound() {
            Some(bound) => format!("Unknown, but {bound} for {side}"),
            None => "Unknown: nothing was proved in the time".to_owned(),
        },
    };
    let best = answer.best_move().map_or_else(String::new, |mv| format!(", best move {mv}"));
    let mut text = format!("{finding}{best} ({})\n", number::time(answer.seconds));
    let Some(solution) = &answer.solution else { return text };
    if let Some(bytes) = SweepCost::least_bytes(position.stone_count(), threads)
        .filter(|_| solution.verdict.is_none())
    {
        text += &format!(
            "A sweep would settle it, given about {} MiB of --memory and no short --time.\n",
            bytes.div_ceil(MIB) + 50
        );
    }
    if !args.all_moves {
        return text;
    }
    for verdict in [Some(Verdict::Win), Some(Verdict::Tie), Some(Verdict::Loss), None] {
        let moves = solution.moves.iter().filter(|entry| entry.1 == verdict);
        let moves = Vec::from_iter(moves.map(|entry| entry.0.token()));
        if !moves.is_empty() {
            text += &format!("{} ({}):\n", verdict_text(verdict), counted(moves.len(), "move"));
            for line in wrap(&moves.join(", "), 76) {
                text += &format!("  {}\n", line.replace('-', " "));
            }
        }
    }
    text
}
