//! What a review says about a game.

use anyhow::{Context, Result};

use super::judge::Judge;
use super::judgement::{Mark, Prospect, Turn};
use crate::game::{Color, Game, Move, Position};
use crate::lab::record::Names;
use crate::support::limits::Stop;

#[derive(Clone)]
pub(crate) struct Review {
    moves: Vec<ReviewedMove>,
    is_over: bool,
}

#[derive(Clone)]
pub(crate) struct ReviewedMove {
    pub before: Position,
    pub played: Move,
    /// After the move.
    pub standing: Prospect,
    pub mistake: Option<Mistake>,
    pub(super) turn: Turn,
}

/// Its lines run to the end of the game where they are a proved win.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub mark: Mark,
    pub is_proved: bool,
    pub better: Move,
    /// Best play after the move that was played.
    pub punishment: Vec<Move>,
    /// The better move, and best play after it.
    pub better_line: Vec<Move>,
}

impl Mistake {
    pub fn sign(&self) -> &'static str {
        if self.is_proved { "??" } else { "?" }
    }
}

/// Another move in place of one that was played.
#[derive(Clone, Debug)]
pub(crate) struct Retry {
    pub is_as_good: bool,
    pub standing: Prospect,
    /// Best play after it.
    pub line: Vec<Move>,
}

impl Review {
    pub fn of(game: &Game, stop: &Stop, on_move_judged: &dyn Fn()) -> Result<Review> {
        let mut judge = Judge::new(stop)?;
        let (mut after, mut turns) = (judge.assess(&game.position())?, Vec::new());
        // From the end, so that what is proved late in the game helps with the moves before.
        for (position, played) in Vec::from_iter(game.turns()).into_iter().rev() {
            let turn = judge.turn(&position, played, after)?;
            after = turn.before;
            turns.push(turn);
            on_move_judged();
        }
        let (mut known, mut moves) = (None, Vec::new());
        for (mut turn, (before, played)) in turns.into_iter().rev().zip(game.turns()) {
            judge.follow_up(&before, &mut turn, known)?;
            known = Some(turn.after.value);
            let mut mistake = None;
            if let Some((mark, better)) = turn.mark() {
                let punishment = judge.line(&before.after(played))?;
                let better_line = [vec![better], judge.line(&before.after(better))?].concat();
                let is_proved = turn.is_proved();
                mistake = Some(Mistake { mark, is_proved, better, punishment, better_line });
            }
            moves.push(ReviewedMove { before, played, standing: turn.prospect(), mistake, turn });
        }
        Ok(Review { moves, is_over: game.position().outcome().is_some() })
    }

    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Judges `mv` in place of the move at `index`.
    pub fn retry(&self, index: usize, mv: Move, stop: &Stop) -> Result<Retry> {
        let ReviewedMove { before, turn: original, .. } =
            self.moves.get(index).context("the game has no such move")?;
        let (mv, mut judge) = (before.legalize(mv)?, Judge::new(stop)?);
        let turn = judge.instead(before, original, mv)?;
        let line = judge.line(&before.after(mv))?;
        Ok(Retry { is_as_good: turn.is_as_good(original), standing: turn.prospect(), line })
    }

    /// The side that is proved lost at the end, and the index of the move from which it is.
    fn loss(&self) -> Option<(Color, usize)> {
        let last = self.moves.last()?;
        let loser = Color::BOTH.into_iter().find(|&side| last.turn.leaves_lost(side))?;
        let last_open = self.moves.iter().rposition(|mv| !mv.turn.leaves_lost(loser));
        Some((loser, last_open.map_or(0, |index| index + 1)))
    }

    /// The index of the move that lost: the one that is proved to, or else the costliest by the estimate.
    pub fn losing_move(&self) -> Option<usize> {
        let (loser, lost_from) = self.loss()?;
        let turn = |index: usize| &self.moves[index].turn;
        let costly = (0..=lost_from).filter(|&i| turn(i).side == loser && turn(i).cost() > 0.0);
        let proved = costly.clone().find(|&index| index == lost_from && turn(index).is_proved());
        proved.or(costly.max_by(|&a, &b| turn(a).cost().total_cmp(&turn(b).cost())))
    }

    pub fn conclusion(&self, names: &Names) -> String {
        let Some((loser, lost_from)) = self.loss() else {
            return match self.is_over {
                true => "Nobody lost this game.".to_owned(),
                false => "On the board, neither side is proved lost.".to_owned(),
            };
        };
        let name = names.of(loser);
        let Some(index) = self.losing_move() else {
            return format!("{name} is proved lost from the start.");
        };
        let ReviewedMove { played, mistake, turn, .. } = &self.moves[index];
        let better = mistake.as_ref().map(|mistake| format!("; better was {}", mistake.better));
        let certainty = match index == lost_from && turn.is_proved() {
            true => "This is proved.".to_owned(),
            false => {
                format!(
                    "Which move lost is an estimate. The loss is proved from move {} on.",
                    lost_from + 1
                )
            }
        };
        let (number, better) = (index + 1, better.unwrap_or_default());
        format!("{name} lost the game with move {number}, {played}{better}.\n{certainty}")
    }
}
