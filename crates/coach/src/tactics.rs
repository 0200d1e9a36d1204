//! Short forced wins and defences, proved by the forward solver. Lengths count both sides' moves.

use anyhow::Result;
use pentago_core::game::{Move, Position, Value, Verdict};
use pentago_core::limits::{Budget, Limits, Stop};
use pentago_core::memory::MIB;
use pentago_core::random::Random;
use pentago_core::simd::CodePath;
use pentago_core::solve::{Goal, Prover, Undecided};

const TABLE_BYTES: usize = 16 * MIB;
/// A win of up to this many plies is found in a moment.
pub(super) const SHORT_WIN: u8 = 7;

/// What a proved value comes to for the other side, after a move that keeps it.
pub(super) fn value_after(value: Value) -> Value {
    match value {
        Value::WinIn(plies) => Value::LossIn(plies.saturating_sub(1)),
        Value::LossIn(plies) => Value::WinIn(plies.saturating_sub(1)),
        Value::Proved(verdict) => Value::Proved(-verdict),
        Value::Estimate(points) => Value::Estimate(-points),
    }
}

/// It runs on one thread, so that its answers are the same on any machine.
pub struct TacticsSolver {
    prover: Prover,
    /// For each question.
    budget: Budget,
}

impl TacticsSolver {
    /// A question that takes more than `nodes` is left [`Undecided`], as is any after a stop.
    pub fn new(nodes: Option<u64>, stop: &Stop) -> Result<TacticsSolver> {
        Ok(TacticsSolver {
            prover: Prover::new(CodePath::chosen(), 1, TABLE_BYTES)?,
            budget: Budget::new(&Limits { nodes, ..Limits::default() }, stop),
        })
    }

    /// One of the legal `moves` that reaches the goal.
    pub fn find(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
    ) -> Result<Option<Move>, Undecided> {
        self.prover.take_nodes();
        self.prover.find(position, moves, goal, &self.budget)
    }

    /// All of the legal `moves` that reach the goal.
    pub fn filter(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
    ) -> Result<Vec<Move>, Undecided> {
        self.prover.take_nodes();
        self.prover.filter(position, moves, goal, &self.budget)
    }

    pub(crate) fn reaches(
        &mut self,
        position: &Position,
        mv: Move,
        goal: Goal,
    ) -> Result<bool, Undecided> {
        Ok(self.find(position, &[mv], goal)?.is_some())
    }

    /// The unfinished position after a random move that does not lose within `plies`.
    pub fn safe_successor(
        &mut self,
        position: &Position,
        plies: u8,
        random: &mut Random,
    ) -> Result<Option<Position>, Undecided> {
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        for mv in moves.into_iter().filter(|&mv| position.after(mv).outcome().is_none()) {
            if self.reaches(position, mv, Goal::Survive(plies))? {
                return Ok(Some(position.after(mv)));
            }
        }
        Ok(None)
    }

    /// The length and first move of the shortest forced win within `plies`.
    pub(crate) fn shortest_win(
        &mut self,
        position: &Position,
        plies: u8,
    ) -> Result<Option<(u8, Move)>, Undecided> {
        self.prover.take_nodes();
        self.prover.shortest_win(position, &position.legal_moves(), plies, &self.budget)
    }

    /// The shortest win within `plies` that the other side would have, if the mover could pass.
    pub(crate) fn threat(
        &mut self,
        position: &Position,
        plies: u8,
    ) -> Result<Option<(u8, Move)>, Undecided> {
        // What the table knows of these stones is for the other side to move.
        self.prover.clear();
        let passed = Position::new(position.board().passed(), !position.side_to_move());
        let threat = self.shortest_win(&passed, plies);
        self.prover.clear();
        threat
    }

    /// For a mover who loses within `plies`: of the moves that hold out longest, the one that
    /// leaves the fewest ways to win so soon.
    pub(crate) fn longest_defence(
        &mut self,
        position: &Position,
        plies: u8,
    ) -> Result<Move, Undecided> {
        let (mut moves, mut survived) = (position.legal_moves(), 0);
        for longer in 1..plies {
            match self.filter(position, &moves, Goal::Survive(longer))? {
                survivors if survivors.is_empty() => break,
                survivors => (moves, survived) = (survivors, longer),
            }
        }
        let mut hardest = (usize::MAX, moves[0]);
        for mv in moves.into_iter().filter(|_| survived > 0) {
            let after = position.after(mv);
            let wins = self.filter(&after, &after.legal_moves(), Goal::WinWithin(survived))?;
            hardest = hardest.min((wins.len(), mv));
        }
        Ok(hardest.1)
    }

    /// Where a proved win is short: the move that wins soonest, or the longest defence against it.
    pub(crate) fn short_win_move(&mut self, position: &Position, value: Value) -> Option<Move> {
        let plies = plies_of(position, value).min(SHORT_WIN);
        match value.verdict()? {
            Verdict::Win => self.shortest_win(position, plies).ok()?.map(|(_, mv)| mv),
            Verdict::Loss => {
                let survivor = self.find(position, &position.legal_moves(), Goal::Survive(plies));
                (survivor == Ok(None)).then(|| self.longest_defence(position, plies).ok())?
            }
            Verdict::Tie => None,
        }
    }

    /// A move that is proved to keep a proved value, if one is found. The `likely` one is tried first.
    pub(crate) fn keeping_move(
        &mut self,
        position: &Position,
        value: Value,
        likely: Option<Move>,
    ) -> Option<Move> {
        let plies = plies_of(position, value);
        let goal = match value.verdict()? {
            Verdict::Win => Goal::WinWithin(plies),
            Verdict::Tie => Goal::Survive(plies),
            Verdict::Loss => return likely.or_else(|| self.longest_defence(position, plies).ok()),
        };
        let proved = likely.filter(|&mv| self.reaches(position, mv, goal) == Ok(true));
        proved.or_else(|| self.find(position, &position.legal_moves(), goal).ok()?)
    }

    /// The shortest win within `plies`, played out against the longest defence. Empty if there is none.
    pub(crate) fn winning_line(
        &mut self,
        position: &Position,
        plies: u8,
    ) -> Result<Vec<Move>, Undecided> {
        let (mut line, mut position, mut left) = (Vec::new(), *position, plies);
        while position.outcome().is_none()
            && let Some((plies, attack)) = self.shortest_win(&position, left)?
        {
            line.push(attack);
            position = position.after(attack);
            if position.outcome().is_none() {
                let defence = self.longest_defence(&position, plies - 1)?;
                line.push(defence);
                (position, left) = (position.after(defence), plies - 2);
            }
        }
        Ok(line)
    }
}

/// The most plies that the game can last with this value.
fn plies_of(position: &Position, value: Value) -> u8 {
    match value {
        Value::WinIn(plies) | Value::LossIn(plies) => plies,
        _ => position.board().empty().count(),
    }
}
