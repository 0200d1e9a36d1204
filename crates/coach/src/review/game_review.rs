//! What a review says about a game.

use anyhow::{Context, Result};
use pentago_core::game::{Color, Game, Move, Position, Verdict};
use pentago_core::limits::Stop;

use super::judge::{Judge, Line};
use super::judgement::{Mark, Standing, Turn};
use crate::record::Names;
use crate::tactics::value_after;

#[derive(Clone)]
pub struct Review {
    moves: Vec<ReviewedMove>,
    is_over: bool,
}

#[derive(Clone)]
pub struct ReviewedMove {
    pub before: Position,
    pub played: Move,
    /// After the move.
    pub standing: Standing,
    pub mistake: Option<Mistake>,
    pub(crate) turn: Turn,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub mark: Mark,
    pub is_proved: bool,
    pub better: Move,
    /// Best play after the move that was played.
    pub punishment: Line,
    /// The better move, and best play after it.
    pub better_line: Line,
}

impl Mistake {
    pub fn sign(&self) -> &'static str {
        if self.is_proved { "??" } else { "?" }
    }

    /// Whether the game was lost already, so that the other move would only have lost later.
    pub fn only_hastens_loss(&self) -> bool {
        self.mark == Mark::LostAtOnce
    }

    fn of(turn: &Turn, before: &Position, judge: &mut Judge) -> Result<Option<Mistake>> {
        let Some((mark, better)) = turn.mark() else { return Ok(None) };
        let punishment = judge.line(before, turn.played, turn.after.value)?;
        let better_value = match turn.before.is_proved() {
            true => value_after(turn.before.value),
            false => judge.assess(&before.after(better))?.value,
        };
        let mut better_line = judge.line(before, better, better_value)?;
        better_line.moves.insert(0, better);
        Ok(Some(Mistake { mark, is_proved: turn.is_proved(), better, punishment, better_line }))
    }
}

/// Another move in place of one that was played.
#[derive(Clone, Debug)]
pub struct Retry {
    pub is_as_good: bool,
    pub standing: Standing,
    /// Best play after it.
    pub line: Line,
}

impl Retry {
    pub(crate) fn of(before: &Position, original: &Turn, mv: Move, stop: &Stop) -> Result<Retry> {
        let (mv, mut judge) = (before.legalize(mv)?, Judge::new(stop)?);
        let turn = judge.instead(before, original, mv)?;
        let line = judge.line(before, mv, turn.after.value)?;
        let standing = turn.standing(line.is_cut_short);
        Ok(Retry { is_as_good: turn.is_as_good(original), standing, line })
    }
}

impl Review {
    pub fn of(game: &Game, stop: &Stop, on_move_judged: &dyn Fn()) -> Result<Review> {
        let mut judge = Judge::new(stop)?;
        let mut turns = Vec::new();
        // From the end, so that what is proved late in the game helps with the moves before.
        for (position, played) in Vec::from_iter(game.turns()).into_iter().rev() {
            turns.push(judge.turn(&position, played)?);
            on_move_judged();
        }
        let mut moves: Vec<ReviewedMove> = Vec::new();
        for (mut turn, (before, played)) in turns.into_iter().rev().zip(game.turns()) {
            let known = moves.last().map_or(turn.before.value, |last| last.turn.after.value);
            judge.follow_up(&before, &mut turn, known)?;
            let mistake = Mistake::of(&turn, &before, &mut judge)?;
            let is_line_cut_short = mistake.as_ref().is_some_and(|it| it.punishment.is_cut_short);
            let standing = turn.standing(is_line_cut_short);
            moves.push(ReviewedMove { before, played, standing, mistake, turn });
        }
        Ok(Review { moves, is_over: game.position().outcome().is_some() })
    }

    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Judges `mv` in place of the move at `index`.
    pub fn retry(&self, index: usize, mv: Move, stop: &Stop) -> Result<Retry> {
        let original = self.moves.get(index).context("the game has no such move")?;
        Retry::of(&original.before, &original.turn, mv, stop)
    }

    /// The side that is proved lost at the end, and the index of the move from which it is.
    fn loss(&self) -> Option<(Color, usize)> {
        let last = self.moves.last()?;
        let loser = Color::BOTH.into_iter().find(|&side| last.turn.leaves_lost(side))?;
        let last_open = self.moves.iter().rposition(|mv| !mv.turn.leaves_lost(loser));
        Some((loser, last_open.map_or(0, |index| index + 1)))
    }

    /// The index of the move that lost: the one that is proved to, or else the costliest by the
    /// estimate since the loser was last proved safe. Only a move with a better one can be blamed.
    pub fn losing_move(&self) -> Option<usize> {
        let (loser, lost_from) = self.loss()?;
        let turn = |index: usize| &self.moves[index].turn;
        let was_safe = |&index: &usize| {
            let lost = if turn(index).side == loser { Verdict::Loss } else { Verdict::Win };
            turn(index).before.value.verdict().is_some_and(|verdict| verdict != lost)
        };
        let last_safe = (0..=lost_from).rfind(was_safe).unwrap_or(0);
        (last_safe..=lost_from)
            .filter(|&i| turn(i).side == loser && turn(i).cost() > 0.0)
            .filter(|&i| turn(i).alternative.is_some())
            .max_by(|&a, &b| turn(a).cost().total_cmp(&turn(b).cost()))
    }

    pub fn conclusion(&self, names: &Names) -> String {
        let Some((loser, lost_from)) = self.loss() else {
            return match self.is_over {
                true => "Nobody lost this game.".to_owned(),
                false => "On the board, neither side is proved lost.".to_owned(),
            };
        };
        let name = names.of(loser);
        let proved_from = format!("The loss is proved from move {} on.", lost_from + 1);
        let Some(index) = self.losing_move() else {
            return match lost_from == 0 && self.moves[0].turn.cost() <= 0.0 {
                true => format!("{name} is proved lost from the start."),
                false => format!("No move was found that would have saved {name}.\n{proved_from}"),
            };
        };
        let ReviewedMove { played, mistake, turn, .. } = &self.moves[index];
        let better = mistake.as_ref().map(|mistake| format!("; better was {}", mistake.better));
        let blamed = format!("move {}, {played}{}", index + 1, better.unwrap_or_default());
        match index == lost_from && turn.is_proved() {
            true => format!("{name} lost the game with {blamed}.\nThis is proved."),
            false => format!(
                "By the estimate, {name} went most wrong with {blamed}.\n\
                 Which move lost the game is not known. {proved_from}"
            ),
        }
    }
}
