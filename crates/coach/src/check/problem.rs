//! Questions that have a right answer under any heuristic, as the rules alone decide them.

use pentago_core::game::{Ending, Move, Outcome, Position, Verdict};

use super::model::{Doubts, Model};

/// With this few empty cells, every move is followed to the end of the game.
const SOLVABLE: u8 = 4;

pub fn empty_cells(position: &Position) -> u8 {
    position.board().empty().count()
}

/// An unfinished position, and the moves that a right search of `plies` or more may play in it.
#[derive(Clone)]
pub struct Problem {
    pub model: Model,
    pub position: Position,
    pub plies: u8,
    pub best: Move,
    pub right: Vec<Move>,
}

impl Problem {
    /// A move is wrong only if it is worse whatever becomes of the model's doubts, so that no fault
    /// is blamed twice. It must be so both at the horizon and at the end of the game, so that a
    /// program which sees further than it was asked to is never blamed.
    pub fn new(model: Model, position: Position, plies: u8) -> Problem {
        let (moves, empty) = (model.moves(&position), empty_cells(&position));
        let judge = |model: Model, plies| {
            Vec::from_iter(moves.iter().map(|&mv| model.results_of(&position, mv, plies)))
        };
        let soon = judge(model, plies);
        let finally = if (plies + 1..=SOLVABLE).contains(&empty) {
            // These two are avoided only for a program that keeps to the horizon.
            let doubts = Doubts { last_stone: false, game_over: false, ..model.doubts };
            judge(Model { doubts, ..model }, empty)
        } else {
            soon.clone()
        };
        let best = (0..moves.len()).rev().max_by_key(|&at| (soon[at][0], finally[at][0]));
        let best = best.expect("the game is open");
        let is_right =
            |&at: &usize| soon[at][1] >= soon[best][0] || finally[at][1] >= finally[best][0];
        let right = (0..moves.len()).filter(is_right).map(|at| moves[at]).collect();
        Problem { model, position, plies, best: moves[best], right }
    }

    pub fn accepts(&self, mv: Move) -> bool {
        self.right.contains(&mv)
    }

    /// How many right moves there are beyond one in four, which makes a guess too likely right.
    pub fn excess_answers(&self) -> usize {
        self.right.len().saturating_sub(self.model.moves(&self.position).len() / 4)
    }

    /// Whether a known fault has a say in what the move is worth.
    pub fn is_doubtful(&self, mv: Move) -> bool {
        let [worst, best] = self.model.results_of(&self.position, mv, self.plies);
        worst != best
    }

    pub fn result(&self) -> Option<Verdict> {
        self.model.result(&self.position, self.plies)
    }

    pub fn after(&self, mv: Move) -> Position {
        self.model.after(&self.position, mv)
    }

    /// The other side's win after this move, if that is within the problem's plies.
    pub fn winning_reply(&self, mv: Move) -> Option<Move> {
        let after = self.after(mv);
        let won = Some(Outcome::Win(after.side_to_move()));
        let wins = |&reply: &Move| self.model.after(&after, reply).outcome() == won;
        self.model.moves(&after).into_iter().find(wins).filter(|_| self.plies > 1)
    }

    /// `3/8 1R, which wins by the twist`
    pub fn describe(&self, mv: Move) -> String {
        let (model, plies) = (self.model.without_doubts(), self.plies);
        let decided = |plies| {
            let [result, _] = model.results_of(&self.position, mv, plies);
            (result != Verdict::Tie).then_some((plies, result))
        };
        let result = match (self.after(mv).ending(mv), (2..=plies).find_map(decided)) {
            (Some(Ending::Placement), _) => "wins by the placement".to_owned(),
            (Some(Ending::Twist), _) => "wins by the twist".to_owned(),
            (Some(Ending::LosingTwist), _) => "loses by making the other side's five".to_owned(),
            (Some(Ending::DoubleFive), _) => "ties by making five for both".to_owned(),
            (Some(Ending::FullBoard), _) => "ties by filling the board".to_owned(),
            (None, Some((n, Verdict::Win))) => format!("wins in {n} plies"),
            (None, Some((n, _))) => format!("loses in {n} plies"),
            (None, None) if plies == 1 => "makes no five".to_owned(),
            (None, None) => format!("neither wins nor loses in {plies} plies"),
        };
        format!("{mv}, which {result}")
    }
}
