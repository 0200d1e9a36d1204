//! The network's rating of each move of a node, in each rotation that the move may lead to.

use crate::game::{Board, Cell, Twist};
use crate::heuristic::Network;
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::solve::rotation::Rotation;

/// In the network's points, for the side that moves.
pub(super) type Rating = i16;
const RULED_OUT: Rating = Rating::MIN;

pub(super) struct MoveRatings(Box<[[Rating; Cell::COUNT]; 256]>);

impl MoveRatings {
    /// Rates a stone on each empty cell in each of `rotations`. All else is ruled out.
    #[inline(always)]
    pub fn of(cpu: impl Cpu, network: &Network, board: Board, rotations: Wide) -> MoveRatings {
        let mut ratings = MoveRatings(Box::new([[RULED_OUT; Cell::COUNT]; 256]));
        for rotation in Rotation::each_of(rotations) {
            let back = rotation.inverse();
            network.score_placements(
                cpu,
                rotation.board(board),
                #[inline(always)]
                |landing, score| {
                    let rating = score.points().clamp(-5000, 5000) as Rating;
                    ratings.0[rotation.index()][back.cell(landing).index()] = rating;
                },
            );
        }
        ratings
    }

    pub fn at(&self, cell: Cell, rotation: Rotation) -> Option<Rating> {
        Some(self.0[rotation.index()][cell.index()]).filter(|&rating| rating != RULED_OUT)
    }

    pub fn rule_out(&mut self, cell: Cell, rotations: Wide) {
        Rotation::each_of(rotations)
            .for_each(|rotation| self.0[rotation.index()][cell.index()] = RULED_OUT);
    }

    /// The rating of the best move from this rotation.
    #[inline(always)]
    pub fn best_from(&self, rotation: Rotation) -> Rating {
        let mut best = RULED_OUT;
        for twist in Twist::ALL {
            best = self.0[rotation.twisted(twist).index()]
                .iter()
                .fold(best, |best, &rating| best.max(rating));
        }
        best
    }

    /// The best rotation to twist to from this one, after a stone on `cell`.
    pub fn best_twist(&self, cell: Cell, rotation: Rotation) -> Option<(Rating, Rotation)> {
        let rated =
            |twist| Some((self.at(cell, rotation.twisted(twist))?, rotation.twisted(twist)));
        Twist::ALL.into_iter().filter_map(rated).max_by_key(|&(rating, _)| rating)
    }
}
