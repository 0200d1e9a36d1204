//! Questions that have a right answer under any heuristic, as the rules alone decide them.

use std::cell::RefCell;

use pentago_core::engine::{Engine, Request};
use pentago_core::game::{Ending, Move, Position, Verdict};
use pentago_core::limits::{Limits, Stop};

/// With this few empty cells, every move is followed to the end of the game.
const SOLVABLE: u8 = 5;

pub(super) fn empty_cells(position: &Position) -> u8 {
    position.board().empty().count()
}

/// The result that can be forced within `plies`. An open game counts as a tie.
pub(super) fn forced_result(position: &Position, plies: u8) -> Verdict {
    thread_local! {
        static ORACLE: RefCell<Engine> = RefCell::new(
            "alphabeta:heuristic=none".parse().and_then(|spec| Engine::new(&spec)).expect("it is built in"),
        );
    }
    match position.outcome() {
        Some(outcome) => outcome.verdict_for(position.side_to_move()),
        None if plies > 0 => {
            let limits = Limits { depth: Some(plies), ..Limits::default() };
            let request = Request { position, limits, stop: &Stop::default(), excluded: &[] };
            let found = ORACLE.with_borrow_mut(|oracle| oracle.run(request));
            found.expect("the game is open").value.verdict().unwrap_or(Verdict::Tie)
        }
        _ => Verdict::Tie,
    }
}

/// The same after a move, which is the first of the `plies`, for the side that makes it.
pub(super) fn forced_result_of(position: &Position, mv: Move, plies: u8) -> Verdict {
    -forced_result(&position.after(mv), plies - 1)
}

/// How each legal move ends the game, if it does.
pub(super) fn endings(position: &Position) -> Vec<Option<Ending>> {
    position.legal_moves().into_iter().map(|mv| position.after(mv).ending(mv)).collect()
}

/// An unfinished position, and the moves that a right search of `plies` or more may play in it.
#[derive(Clone)]
pub(crate) struct Problem {
    pub position: Position,
    pub plies: u8,
    pub best: Move,
    pub right: Vec<Move>,
}

impl Problem {
    /// A move is wrong only if it is worse both at the horizon and at the end of the game, so that
    /// a program which sees further than it was asked to is never blamed.
    pub fn new(position: Position, plies: u8) -> Problem {
        let to_the_end = Some(empty_cells(&position)).filter(|&cells| cells <= SOLVABLE);
        let judge =
            |mv| [plies, to_the_end.unwrap_or(plies)].map(|n| forced_result_of(&position, mv, n));
        let judged = Vec::from_iter(position.legal_moves().into_iter().map(|mv| (mv, judge(mv))));
        let (best, [soon, finally]) =
            judged.iter().fold(judged[0], |best, &next| if next.1 > best.1 { next } else { best });
        let right =
            judged.iter().filter(|(_, results)| results[0] >= soon || results[1] >= finally);
        Problem { position, plies, best, right: right.map(|&(mv, _)| mv).collect() }
    }

    pub fn accepts(&self, mv: Move) -> bool {
        self.right.contains(&mv)
    }

    /// How many right moves there are beyond one in four, which makes a guess too likely right.
    pub fn excess_answers(&self) -> usize {
        self.right.len().saturating_sub(self.position.legal_moves().len() / 4)
    }

    /// `3/8 1R, which wins by the twist`
    pub fn describe(&self, mv: Move) -> String {
        let (position, plies) = (&self.position, self.plies);
        let decided =
            |n| Some((n, forced_result_of(position, mv, n))).filter(|x| x.1 != Verdict::Tie);
        let result = match (position.after(mv).ending(mv), (2..=plies).find_map(decided)) {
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
