//! A person's way through one puzzle, against the longest defence.

use anyhow::Result;
use pentago_core::game::{Game, IllegalMove, Move, Outcome, Position};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::solve::{Goal, Undecided};

use super::task::{Puzzle, Theme};
use crate::tactics::Tactician;

/// What a move did for the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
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
    pub fn play(&mut self, mv: Move, stop: &Stop) -> Result<Ruling> {
        if self.is_solved() {
            return Err(IllegalMove::GameOver.into());
        }
        let mv = self.game.position().legalize(mv)?;
        let ruling =
            self.rule(mv, &mut Tactician::new(None, stop)?).map_err(|Undecided| Interrupted)?;
        match ruling {
            Ruling::Wrong { .. } => return Ok(ruling),
            Ruling::Solved => self.game.play(mv)?,
            Ruling::Right { reply } => self.game.play(mv).and_then(|_| self.game.play(reply))?,
        };
        // A defender with only losing twists left ends the game itself.
        Ok(if self.is_solved() { Ruling::Solved } else { ruling })
    }

    /// The rest of the solution, from the position that has been reached.
    pub fn solution(&self, stop: &Stop) -> Result<Vec<Move>> {
        if self.is_solved() {
            return Ok(Vec::new());
        }
        let (position, mut tactician) = (self.game.position(), Tactician::new(None, stop)?);
        let line = match self.goal() {
            Goal::WinWithin(plies) => tactician.winning_line(&position, plies),
            goal => tactician.find(&position, &position.legal_moves(), goal).map(Vec::from_iter),
        };
        Ok(line.map_err(|Undecided| Interrupted)?)
    }

    fn goal(&self) -> Goal {
        self.puzzle.goal(self.game.moves().len())
    }

    fn rule(&self, mv: Move, tactician: &mut Tactician) -> Result<Ruling, Undecided> {
        let (position, goal) = (self.game.position(), self.goal());
        let after = position.after(mv);
        Ok(match (tactician.reaches(&position, mv, goal)?, goal) {
            (false, _) => refute(&after, goal, tactician)?,
            (true, Goal::WinWithin(plies)) if after.outcome().is_none() => {
                Ruling::Right { reply: tactician.longest_defence(&after, plies - 1)? }
            }
            (true, _) => Ruling::Solved,
        })
    }
}

/// Why the move that led to `after` misses the goal.
fn refute(after: &Position, goal: Goal, tactician: &mut Tactician) -> Result<Ruling, Undecided> {
    let (Goal::WinWithin(plies) | Goal::Survive(plies)) = goal;
    let other = after.side_to_move().name();
    let wrong = |reason, refutation| Ok(Ruling::Wrong { reason, refutation });
    match after.outcome() {
        Some(Outcome::Tie) => return wrong("That ends the game in a tie.".to_owned(), Vec::new()),
        Some(_) => return wrong(format!("That twist gives {other} five in a row."), Vec::new()),
        None if plies == 1 => return wrong("That makes no five in a row.".to_owned(), Vec::new()),
        None => {}
    }
    let punishment = tactician.winning_line(after, plies - 1)?;
    if !punishment.is_empty() {
        return wrong(format!("Then {other} wins in {}.", punishment.len()), punishment);
    }
    let escape = tactician.find(after, &after.legal_moves(), Goal::Survive(plies - 1))?;
    wrong(format!("Then {other} has a defence: that is no win in {plies}."), Vec::from_iter(escape))
}
