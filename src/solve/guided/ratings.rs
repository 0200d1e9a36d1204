//! What the network thinks of each move of a node, in each turn that the move may lead to.

use crate::game::{Board, Cell, Twist};
use crate::heuristic::Network;
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::solve::rotation::Turning;

/// In the network's points, for the side that moves.
pub(super) type Rating = i16;
const RULED_OUT: Rating = Rating::MIN;

pub(super) struct MoveRatings(Box<[[Rating; Cell::COUNT]; 256]>);

impl MoveRatings {
    /// Rates a stone on each empty cell in each of `turns`. All else is ruled out.
    #[inline(always)]
    pub fn of(cpu: impl Cpu, network: &Network, board: Board, turns: Wide) -> MoveRatings {
        let mut ratings = MoveRatings(Box::new([[RULED_OUT; Cell::COUNT]; 256]));
        for turn in Turning::each_of(turns) {
            let back = turn.inverse();
            network.score_placements(
                cpu,
                turn.board(board),
                #[inline(always)]
                |landing, score| {
                    let rating = score.points().clamp(-5000, 5000) as Rating;
                    ratings.0[turn.index()][back.cell(landing).index()] = rating;
                },
            );
        }
        ratings
    }

    pub fn at(&self, cell: Cell, turn: Turning) -> Option<Rating> {
        Some(self.0[turn.index()][cell.index()]).filter(|&rating| rating != RULED_OUT)
    }

    pub fn rule_out(&mut self, cell: Cell, turns: Wide) {
        Turning::each_of(turns).for_each(|turn| self.0[turn.index()][cell.index()] = RULED_OUT);
    }

    /// The rating of the best move from this turn.
    #[inline(always)]
    pub fn best_from(&self, turn: Turning) -> Rating {
        let mut best = RULED_OUT;
        for twist in Twist::ALL {
            best = self.0[turn.twisted(twist).index()]
                .iter()
                .fold(best, |best, &rating| best.max(rating));
        }
        best
    }

    /// The best turn to twist to from this one, after a stone on `cell`.
    pub fn best_twist(&self, cell: Cell, turn: Turning) -> Option<(Rating, Turning)> {
        let rated = |twist| Some((self.at(cell, turn.twisted(twist))?, turn.twisted(twist)));
        Twist::ALL.into_iter().filter_map(rated).max_by_key(|&(rating, _)| rating)
    }
}
