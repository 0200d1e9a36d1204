//! The game as far as a program is known to play it, so that later questions avoid its faults.
//!
//! A twist that is known to be wrong is followed: the model turns the block as the program does.
//! An ending that the program gets wrong is *doubtful*, and may count as anything. A search then
//! gives two results, with every doubt going against the mover and with every doubt in its favour.

use pentago_core::game::lines::LINES;
use pentago_core::game::{Board, Ending, Move, Position, Stones, Twist, Verdict};

use super::turn::Turn;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Model {
    pub twists: [TwistModel; 8],
    pub doubts: Doubts,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum TwistModel {
    #[default]
    Right,
    Wrong(Turn),
    Untried,
}

/// The endings that a program cannot be trusted with. Each is named after the check that tells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Doubts {
    /// A bit for each line.
    pub lines: u32,
    pub last_stone: bool,
    pub own_twist: bool,
    pub double_five: bool,
    pub placement: bool,
    pub game_over: bool,
    pub full_board: bool,
}

/// What a move does to the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    GoesOn,
    Ends(Ending),
    Doubtful,
}

impl Model {
    pub fn with_twist(mut self, twist: Twist, how: TwistModel) -> Model {
        self.twists[twist.index()] = how;
        self
    }

    pub fn without_doubts(self) -> Model {
        Model { doubts: Doubts::default(), ..self }
    }

    /// `None` for a twist that the program does not try.
    pub fn turn(&self, twist: Twist) -> Option<Turn> {
        match self.twists[twist.index()] {
            TwistModel::Right => Some(Turn::quarter(twist.direction())),
            TwistModel::Wrong(turn) => Some(turn),
            TwistModel::Untried => None,
        }
    }

    pub fn has_wrong_turns(&self) -> bool {
        self.twists.iter().any(|twist| matches!(twist, TwistModel::Wrong(_)))
    }

    /// Whether its moves lead to the right boards, though left and right may be exchanged.
    pub fn has_the_right_tree(&self) -> bool {
        Twist::ALL.into_iter().all(|twist| {
            let right = Some(Turn::quarter(twist.direction()));
            self.turn(twist) == right || self.turn(twist.inverse()) == right
        })
    }

    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        if self.twists.contains(&TwistModel::Untried) {
            moves.retain(|mv| mv.twist.is_none_or(|twist| self.turn(twist).is_some()));
        }
        moves
    }

    pub fn after(&self, position: &Position, mv: Move) -> Position {
        if let Some(twist) = mv.twist
            && let TwistModel::Wrong(turn) = self.twists[twist.index()]
        {
            let Board { mover, opponent } = position.board().placed(mv.cell).passed();
            let [mover, opponent] = [mover, opponent].map(|own| turn.apply(own, twist.block()));
            return Position::new(Board { mover, opponent }, !position.side_to_move());
        }
        position.after(mv)
    }

    /// For a move that is the first of `plies`.
    fn effect(&self, position: &Position, mv: Move, plies: u8) -> Effect {
        let after = self.after(position, mv);
        let Some(ending) = after.ending(mv) else { return Effect::GoesOn };
        let (board, doubts) = (after.board(), self.doubts);
        let keeps_five = |twist| {
            let mv = Move::new(mv.cell, twist);
            self.turn(twist).is_some()
                && self.effect(position, mv, 1) == Effect::Ends(Ending::Twist)
        };
        let is_unseen = |stones: Stones| {
            let is_seen =
                |line: usize| doubts.lines >> line & 1 == 0 && stones.contains_all(LINES[line]);
            stones.fives() != Stones::NONE && !(0..LINES.len()).any(is_seen)
        };
        let by_kind = match ending {
            Ending::LosingTwist => doubts.own_twist,
            Ending::DoubleFive => doubts.double_five,
            Ending::Placement => doubts.placement && !Twist::ALL.into_iter().any(keeps_five),
            Ending::Twist | Ending::FullBoard => false,
        };
        let by_moment = match board.empty() == Stones::NONE {
            true => doubts.last_stone || (doubts.full_board && plies > 1),
            false => doubts.game_over && plies > 1,
        };
        let by_line = doubts.lines != 0 && (is_unseen(board.mover) || is_unseen(board.opponent));
        if by_kind || by_moment || by_line { Effect::Doubtful } else { Effect::Ends(ending) }
    }

    /// Of each of its moves, in a search of one ply.
    pub fn effects(&self, position: &Position) -> Vec<Effect> {
        self.moves(position).into_iter().map(|mv| self.effect(position, mv, 1)).collect()
    }

    pub fn is_quiet(&self, position: &Position) -> bool {
        !self.can_end(position, 1, &|_| true)
    }

    /// Whether a search of `plies` meets a doubtful ending, or one of those that are asked about.
    pub fn can_end(
        &self,
        position: &Position,
        plies: u8,
        is_asked: &dyn Fn(Ending) -> bool,
    ) -> bool {
        let mut open = Vec::new();
        for mv in self.moves(position) {
            match self.effect(position, mv, plies) {
                Effect::GoesOn if plies > 1 => open.push(mv),
                Effect::Ends(ending) if is_asked(ending) => return true,
                Effect::Doubtful => return true,
                _ => {}
            }
        }
        open.into_iter().any(|mv| self.can_end(&self.after(position, mv), plies - 1, is_asked))
    }

    /// 0 if nobody can make five within `plies`, and the more the sooner somebody can.
    pub fn nearness_of_five(&self, position: &Position, plies: u8) -> usize {
        let first = (1..=plies).find(|&plies| self.can_end(position, plies, &is_five));
        first.map_or(0, |first| usize::from(plies + 1 - first))
    }

    /// The result that can be forced within `plies`, if no doubt has a say in it. An open game
    /// counts as a tie.
    pub fn result(&self, position: &Position, plies: u8) -> Option<Verdict> {
        let [worst, best] =
            self.both_ways(|doubt| self.search(position, plies, doubt, FULL_WINDOW));
        (worst == best).then_some(worst)
    }

    /// The worst and the best result of a move that is the first of `plies`.
    pub fn results_of(&self, position: &Position, mv: Move, plies: u8) -> [Verdict; 2] {
        self.both_ways(|doubt| self.search_move(position, mv, plies, doubt, FULL_WINDOW))
    }

    fn both_ways(&self, search: impl Fn(Verdict) -> Verdict) -> [Verdict; 2] {
        let worst = search(Verdict::Loss);
        [worst, if self.doubts == Doubts::default() { worst } else { search(Verdict::Win) }]
    }

    /// Alpha-beta, with `doubt` as what a doubtful ending is worth to the side to move.
    fn search(&self, position: &Position, plies: u8, doubt: Verdict, window: Window) -> Verdict {
        let (mut alpha, beta) = window;
        for mv in self.moves(position) {
            alpha = alpha.max(self.search_move(position, mv, plies, doubt, (alpha, beta)));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    fn search_move(
        &self,
        position: &Position,
        mv: Move,
        plies: u8,
        doubt: Verdict,
        (alpha, beta): Window,
    ) -> Verdict {
        match self.effect(position, mv, plies) {
            Effect::Doubtful => doubt,
            Effect::Ends(Ending::Placement | Ending::Twist) => Verdict::Win,
            Effect::Ends(Ending::LosingTwist) => Verdict::Loss,
            Effect::GoesOn if plies > 1 => {
                -self.search(&self.after(position, mv), plies - 1, -doubt, (-beta, -alpha))
            }
            _ => Verdict::Tie,
        }
    }
}

type Window = (Verdict, Verdict);
const FULL_WINDOW: Window = (Verdict::Loss, Verdict::Win);

pub fn is_five(ending: Ending) -> bool {
    ending != Ending::FullBoard
}
