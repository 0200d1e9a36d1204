//! What a puzzle asks for, and how hard it is.

use pentago_core::game::{Move, Position};
use pentago_core::solve::Goal;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// Force five in a row.
    Win,
    /// Find the only move that does not lose.
    Defence,
}

/// How many of its own moves the winning side has to see ahead, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade(u8);

impl Grade {
    pub const ALL: [Grade; 5] = [Grade(1), Grade(2), Grade(3), Grade(4), Grade(5)];
    pub(super) const HARDEST: Grade = Grade(5);

    pub fn new(number: u8) -> Option<Grade> {
        Grade::ALL.into_iter().find(|grade| grade.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub(super) fn plies(self, theme: Theme) -> u8 {
        2 * self.0 - u8::from(theme == Theme::Win)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    pub theme: Theme,
    /// The length of the shortest win, or of the slowest loss after a wrong defence.
    pub plies: u8,
    pub in_game: Option<InGame>,
}

/// What happened in the game that a puzzle comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InGame {
    /// From 1.
    pub move_number: usize,
    pub played: Move,
    pub was_missed: bool,
}

impl Puzzle {
    pub fn grade(&self) -> Grade {
        Grade(self.plies.div_ceil(2))
    }

    pub fn task(&self) -> String {
        let (side, plies) = (self.position.side_to_move().title(), self.plies);
        match self.theme {
            Theme::Win => format!("{side} to move and win in {plies}."),
            Theme::Defence => {
                format!("{side} to move. Find the only defence: all else loses within {plies}.")
            }
        }
    }

    /// What a right move achieves, once some plies of the puzzle have been played.
    pub(super) fn goal(&self, plies_played: usize) -> Goal {
        let left = self.plies - plies_played as u8;
        match self.theme {
            Theme::Win => Goal::WinWithin(left),
            Theme::Defence => Goal::Survive(left),
        }
    }
}
