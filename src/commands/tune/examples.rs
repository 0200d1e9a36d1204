//! Positions with known results, from games and from solved suites.

use std::path::Path;

use anyhow::{Result, ensure};
use pentago_core::game::{Color, Position};
use pentago_core::limits::Stop;
use pentago_core::random::Random;
use pentago_core::train::example::Example;

use crate::run::{GameEnd, GameRow, Suite, games_file, read_rows};

/// One game in this many is held out.
const HELD_OUT_ONE_IN: usize = 10;
/// All examples from files stay in memory. This is over a million games.
const MAX_EXAMPLES: usize = 30_000_000;

/// Whole games are held out, as the positions of one game give each other away.
#[derive(Default)]
pub(super) struct Examples {
    pub training: Vec<Example>,
    pub held_out: Vec<Example>,
}

impl Examples {
    /// Adds a game's examples. A position that the mover wins at once says nothing about a heuristic.
    pub fn add_game(&mut self, game: impl IntoIterator<Item = Example>, random: &mut Random) {
        let is_held_out = random.below(HELD_OUT_ONE_IN) == 0;
        let part = if is_held_out { &mut self.held_out } else { &mut self.training };
        let is_open =
            |example: &Example| !Position::new(example.board, Color::White).can_win_at_once();
        part.extend(game.into_iter().filter(is_open));
    }

    /// Adds the games of a `selfplay` folder or its `games.csv`.
    pub fn read_games(&mut self, path: &Path, random: &mut Random, stop: &Stop) -> Result<()> {
        read_rows(&games_file(path), |row: GameRow| {
            let example = |position: Position| {
                let target = row.outcome().verdict_for(position.side_to_move()).share();
                Example { board: position.board(), target }
            };
            if GameEnd::of(&row.game) != GameEnd::Forfeit {
                self.add_game(row.game.turns().map(|(position, _)| example(position)), random);
            }
            stop.check()?;
            self.check_size()
        })
    }

    /// Adds the positions of a suite that have exact values.
    pub fn read_labels(&mut self, path: &Path, random: &mut Random) -> Result<()> {
        let suite = Suite::read(path, None)?;
        ensure!(
            suite.iter().any(|entry| entry.label.is_some()),
            "{} has no exact values: add them with pentago solve --label",
            path.display()
        );
        for entry in suite.0.into_iter().filter(|entry| entry.position.outcome().is_none()) {
            let board = entry.position.board();
            let example = entry.label.map(|label| Example { board, target: label.verdict.share() });
            self.add_game(example, random);
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        ensure!(
            self.training.len() + self.held_out.len() <= MAX_EXAMPLES,
            "tune is limited to {MAX_EXAMPLES} positions from files: give fewer games or labels"
        );
        Ok(())
    }
}
