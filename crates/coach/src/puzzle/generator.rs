//! Finds puzzles, in random games from a seed and in games that were played.

use anyhow::Result;
use pentago_core::game::{Color, Game, Move, Outcome, Position, Verdict};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::random::Random;
use pentago_core::solve::{Goal, Undecided};

use super::task::{Grade, InGame, Puzzle, Theme};
use crate::bounded_solver::BoundedSolver;
use crate::tactics::TacticsSolver;

/// With more first moves that win, a guess is too likely to be right.
const MAX_WINNING_BOARDS: usize = 3;
/// With this many stones or more, the solver finds the exact value in a moment.
const SOLVED_STONES: u8 = 21;
/// A defence must last this many plies longer than the other moves, and must not be proved to lose.
const HOLDING_PLIES: u8 = 4;
/// A random game is given up this many stones after it could first have made a puzzle, as a fuller
/// board is hard to read and leaves little choice.
const EXTRA_STONES: u8 = 5;
/// Until a random game is long enough for a puzzle, its moves only avoid losing this soon.
const OPENING_SAFETY: u8 = 4;
/// The limit for each proof in a played game, whose positions may be far more open than seeded ones.
const GAME_NODES: u64 = 500_000;
/// The same proofs need more when they start from an empty table.
const CONFIRMING_NODES: u64 = 20 * GAME_NODES;

impl Puzzle {
    /// Every question on the way is answered exactly, so the seed alone decides the puzzle.
    pub fn from_seed(theme: Theme, grade: Grade, seed: u64, stop: &Stop) -> Result<Puzzle> {
        let mut generator = Generator::new(None, stop)?;
        let plies = grade.plies(theme);
        let mut random = Random::new(seed, plies.into());
        loop {
            let found = generator.in_random_game(theme, plies, &mut random);
            if let Some(position) = found.map_err(|Undecided| Interrupted)? {
                return Ok(Puzzle { position, theme, plies, in_game: None });
            }
        }
    }

    /// Whether a puzzle from elsewhere has the win or the only defence that it states, as far as a
    /// proof of bounded size can tell.
    pub(crate) fn is_confirmed(&self, stop: &Stop) -> Result<bool> {
        let Puzzle { position, theme, plies, .. } = self;
        let mut generator = Generator::new(Some(CONFIRMING_NODES), stop)?;
        let found = match theme {
            Theme::Win => generator.tactics.shortest_win(position, *plies),
            Theme::Defence => generator.only_defence(position, *plies),
        };
        stop.check()?;
        Ok(matches!(found, Ok(Some((length, _))) if length == *plies))
    }

    /// The wins and only defences that either side had, found or missed. A win that was being
    /// carried out is one puzzle.
    pub fn from_game(game: &Game, stop: &Stop, on_move_tried: &dyn Fn()) -> Result<Vec<Puzzle>> {
        let mut generator = Generator::new(Some(GAME_NODES), stop)?;
        let (mut puzzles, mut is_winning) = (Vec::new(), [false; 2]);
        for (move_number, (position, played)) in (1..).zip(game.turns()) {
            let found = generator.in_played_game(position, move_number, played).unwrap_or(None);
            stop.check()?;
            let was_missed = found.and_then(|puzzle| puzzle.in_game).is_some_and(|x| x.was_missed);
            let plays_a_win = found.is_some_and(|puzzle| puzzle.theme == Theme::Win) && !was_missed;
            let was_winning =
                std::mem::replace(&mut is_winning[position.side_to_move().index()], plays_a_win);
            puzzles.extend(found.filter(|_| !(was_winning && plays_a_win)));
            on_move_tried();
        }
        Ok(puzzles)
    }
}

struct Generator<'a> {
    tactics: TacticsSolver,
    bounded_solver: BoundedSolver,
    stop: &'a Stop,
}

impl<'a> Generator<'a> {
    fn new(nodes: Option<u64>, stop: &'a Stop) -> Result<Generator<'a>> {
        Ok(Generator {
            tactics: TacticsSolver::new(nodes, stop)?,
            bounded_solver: BoundedSolver::new()?,
            stop,
        })
    }

    fn in_played_game(
        &mut self,
        position: Position,
        move_number: usize,
        played: Move,
    ) -> Result<Option<Puzzle>, Undecided> {
        let win = self.tactics.shortest_win(&position, Grade::HARDEST.plies(Theme::Win));
        let (theme, plies) = match win {
            Ok(Some((plies, _))) => (Theme::Win, plies),
            _ => match self.only_defence(&position, Grade::HARDEST.plies(Theme::Defence))? {
                Some((plies, defence)) if self.holds(&position, defence, plies)? => {
                    (Theme::Defence, plies)
                }
                _ => return Ok(None),
            },
        };
        let puzzle = Puzzle { position, theme, plies, in_game: None };
        let was_missed = !self.tactics.reaches(&position, played, puzzle.goal(0))?;
        Ok(Some(Puzzle { in_game: Some(InGame { move_number, played, was_missed }), ..puzzle }))
    }

    /// Plays random moves that allow no quicker win than the puzzle's, until a position fits.
    fn in_random_game(
        &mut self,
        theme: Theme,
        plies: u8,
        random: &mut Random,
    ) -> Result<Option<Position>, Undecided> {
        // Long proofs are quick only on a board that is well filled.
        let min_stones = match theme {
            Theme::Win => 9 + plies + random.below(3) as u8,
            Theme::Defence => SOLVED_STONES,
        };
        let mut position = Position::start(Color::BOTH[random.below(2)]);
        while position.stone_count() < min_stones + EXTRA_STONES {
            let is_late = position.stone_count() + 1 >= min_stones;
            let safety = if is_late { plies } else { OPENING_SAFETY };
            let Some(next) = self.tactics.safe_successor(&position, safety, random)? else {
                break;
            };
            position = next;
            if is_late && self.fits(&position, theme, plies)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// For a position with no win in fewer than `plies`.
    fn fits(&mut self, position: &Position, theme: Theme, plies: u8) -> Result<bool, Undecided> {
        if theme == Theme::Defence {
            return match self.only_defence(position, plies)? {
                Some((found, defence)) if found == plies => self.holds(position, defence, plies),
                _ => Ok(false),
            };
        }
        let wins =
            self.tactics.filter(position, &position.legal_moves(), Goal::WinWithin(plies))?;
        // Four in a row with a gap is no puzzle.
        Ok(wins.iter().all(|mv| mv.twist.is_some())
            && (1..=MAX_WINNING_BOARDS).contains(&position.group_equivalent_moves(&wins).len()))
    }

    /// The fewest plies, up to `most`, in which every move but one loses, and that move.
    fn only_defence(
        &mut self,
        position: &Position,
        most: u8,
    ) -> Result<Option<(u8, Move)>, Undecided> {
        let mut moves = position.legal_moves();
        if position.group_equivalent_moves(&moves).len() == 1 {
            return Ok(None);
        }
        for plies in (2..=most).step_by(2) {
            moves = self.tactics.filter(position, &moves, Goal::Survive(plies))?;
            if position.group_equivalent_moves(&moves).len() <= 1 {
                return Ok(moves.first().map(|&defence| (plies, defence)));
            }
        }
        Ok(None)
    }

    /// Whether the move that outlasts the others is a defence: no quick win, and no slower loss.
    fn holds(&mut self, position: &Position, defence: Move, plies: u8) -> Result<bool, Undecided> {
        let after = position.after(defence);
        if let Some(outcome) = after.outcome() {
            return Ok(outcome == Outcome::Tie);
        }
        let outlasts = !self.tactics.reaches(position, defence, Goal::WinWithin(plies + 1))?
            && self.tactics.reaches(position, defence, Goal::Survive(plies + HOLDING_PLIES))?;
        if !outlasts {
            return Ok(false);
        }
        if position.stone_count() < SOLVED_STONES {
            let solution = self.bounded_solver.prove(&after, self.stop).map_err(|_| Undecided)?;
            return Ok(solution.verdict != Some(Verdict::Win));
        }
        let solution = self.bounded_solver.solve(&after, self.stop);
        Ok(solution.ok().and_then(|solution| solution.verdict).ok_or(Undecided)? != Verdict::Win)
    }
}
