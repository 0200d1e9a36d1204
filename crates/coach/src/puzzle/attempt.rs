//! A person's way through one puzzle, against the longest defence.

use anyhow::Result;
use pentago_core::game::{Game, IllegalMove, Move, Outcome, Position};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::solve::{Goal, Undecided};

use super::task::{Puzzle, Theme};
use crate::tactics::TacticsSolver;

/// What a move did for the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveResult {
    /// The reply has been played too.
    Right {
        reply: Move,
    },
    Solved,
    /// The move has not been played. The refutation is what would follow it.
    Wrong {
        reason: String,
        refutation: Vec<Move>,
    },
}

#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        Attempt { puzzle, game: Game::new(puzzle.position) }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The right moves so far, and the replies to them.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_solved(&self) -> bool {
        match self.puzzle.theme {
            Theme::Win => self.game.position().outcome().is_some(),
            Theme::Defence => self.game.last_move().is_some(),
        }
    }

    /// Any move that reaches the goal is right.
    pub fn play(&mut self, mv: Move, stop: &Stop) -> Result<MoveResult> {
        if self.is_solved() {
            return Err(IllegalMove::GameOver.into());
        }
        let mv = self.game.position().legalize(mv)?;
        let result = self
            .judge(mv, &mut TacticsSolver::new(None, stop)?)
            .map_err(|Undecided| Interrupted)?;
        match result {
            MoveResult::Wrong { .. } => return Ok(result),
            MoveResult::Solved => self.game.play(mv)?,
            MoveResult::Right { reply } => {
                self.game.play(mv).and_then(|_| self.game.play(reply))?
            }
        };
        // A defender with only losing twists left ends the game itself.
        Ok(if self.is_solved() { MoveResult::Solved } else { result })
    }

    /// The rest of the solution, from the position that has been reached.
    pub fn solution(&self, stop: &Stop) -> Result<Vec<Move>> {
        if self.is_solved() {
            return Ok(Vec::new());
        }
        let (position, mut tactics) = (self.game.position(), TacticsSolver::new(None, stop)?);
        let line = match self.goal() {
            Goal::WinWithin(plies) => tactics.winning_line(&position, plies),
            goal => tactics.find(&position, &position.legal_moves(), goal).map(Vec::from_iter),
        };
        Ok(line.map_err(|Undecided| Interrupted)?)
    }

    fn goal(&self) -> Goal {
        self.puzzle.goal(self.game.moves().len())
    }

    fn judge(&self, mv: Move, tactics: &mut TacticsSolver) -> Result<MoveResult, Undecided> {
        let (position, goal) = (self.game.position(), self.goal());
        let after = position.after(mv);
        Ok(match (tactics.reaches(&position, mv, goal)?, goal) {
            (false, _) => refute(&after, goal, tactics)?,
            (true, Goal::WinWithin(plies)) if after.outcome().is_none() => {
                MoveResult::Right { reply: tactics.longest_defence(&after, plies - 1)? }
            }
            (true, _) => MoveResult::Solved,
        })
    }
}

/// Why the move that led to `after` misses the goal.
fn refute(
    after: &Position,
    goal: Goal,
    tactics: &mut TacticsSolver,
) -> Result<MoveResult, Undecided> {
    let (Goal::WinWithin(plies) | Goal::Survive(plies)) = goal;
    let other = after.side_to_move().name();
    let wrong = |reason, refutation| Ok(MoveResult::Wrong { reason, refutation });
    match after.outcome() {
        Some(Outcome::Tie) => return wrong("That ends the game in a tie.".to_owned(), Vec::new()),
        Some(_) => return wrong(format!("That twist gives {other} five in a row."), Vec::new()),
        None if plies == 1 => return wrong("That makes no five in a row.".to_owned(), Vec::new()),
        None => {}
    }
    let punishment = tactics.winning_line(after, plies - 1)?;
    if !punishment.is_empty() {
        return wrong(format!("Then {other} wins in {}.", punishment.len()), punishment);
    }
    let escape = tactics.find(after, &after.legal_moves(), Goal::Survive(plies - 1))?;
    wrong(format!("Then {other} has a defence: that is no win in {plies}."), Vec::from_iter(escape))
}
