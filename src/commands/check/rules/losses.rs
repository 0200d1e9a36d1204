//! Problems in which one twist loses at once.
//!
//! A program whose scores have the wrong sign passes over every win, so wins show nothing of it.
//! But it looks for losses, and those show its lines and its twists just as well.

use anyhow::Result;
use pentago_coach::check::generator::{Generator, LARGE_PENALTY, Problems};
use pentago_coach::check::model::{Effect, Model};
use pentago_core::game::lines::{LINE_CELLS, LINES};
use pentago_core::game::{Direction, Ending, Position, Twist};

use crate::commands::check::tested_program::TestedProgram;

/// With two empty cells the board does not fill.
const EMPTY: u8 = 2;
/// A guess finds one loss in eight. A program that misses half, and more than these, seeks none.
const FEW_MISSES: usize = 8;

/// How many of the losses it found and how many there were, if it seeks them.
pub(super) fn losses_found(tested: &mut TestedProgram) -> Result<Option<(usize, usize)>> {
    let (mut found, mut asked) = (0, 0);
    for (line, [first, .., last]) in LINE_CELLS.into_iter().enumerate() {
        let ways = [Direction::Left, Direction::Right];
        let twists = [first, last].map(|end| ways.map(|way| Twist::new(end.block(), way)));
        // Three stones across a block's centre lie the same after either twist.
        let tells_apart =
            |twist: &Twist| LINES[line].twisted(*twist) != LINES[line].twisted(twist.inverse());
        for twist in twists.concat().into_iter().filter(tells_apart) {
            if let Some(problem) = by_twist(tested, line, twist).first() {
                found += usize::from(tested.ask(&problem.position, 1)?.mv.twist == Some(twist));
            }
            asked += 1;
            if asked - found > FEW_MISSES.max(asked / 2) {
                return Ok(None);
            }
        }
    }
    Ok(Some((found, asked)))
}

/// Whether it finds a loss on each line, and by each twist.
pub(super) fn finds_every_loss(tested: &mut TestedProgram) -> Result<bool> {
    Ok(losses_found(tested)?.is_some_and(|(found, asked)| found == asked))
}

/// The only five that any move makes is the other side's on `line`, by this twist.
fn by_twist(tested: &TestedProgram, line: usize, twist: Twist) -> Problems {
    let flaws = |position: &Position| {
        let twisted = position.board().opponent.twisted(twist);
        match (LINES[line] & !twisted).count() {
            0 => {
                let effects = Model::default().effects(position);
                let count = |effect| effects.iter().filter(|&&other| other == effect).count();
                let losses = count(Effect::Ends(Ending::LosingTwist));
                let others = effects.len() - losses - count(Effect::GoesOn);
                losses.abs_diff(EMPTY.into()) + others + usize::from(twisted.fives() != LINES[line])
            }
            missing => LARGE_PENALTY * usize::from(missing),
        }
    };
    let recipe = |generator: Generator| generator.problems(EMPTY, 1, flaws).take(1).collect();
    tested.problems_in(Model::default(), ("losses", 8 * line + twist.index()), &recipe)
}
