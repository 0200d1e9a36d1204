//! The few moves of a board that the network rates highest, each with an estimate of what it costs
//! to prove.

use bytemuck::Zeroable;

use super::Role;
use crate::game::{Board, Cell, Move, Twist};
use crate::heuristic::Network;
use crate::simd::{Cpu, Node};

/// An estimate of the size of a proof, in no particular unit.
pub(super) type Cost = f32;

pub(super) const INFINITE_COST: Cost = 1e20;
pub(super) const LENGTH: usize = 12;
/// A proof is taken to be *e* times smaller for every this many points in the attacker's favour.
const POINTS_PER_E_FOLD: f32 = 60.0;

/// The cost of a position that the network values at this many points for the attacker.
pub(super) fn cost_of(points: i32) -> Cost {
    libm::expf(-(points.clamp(-500, 1500) as f32) / POINTS_PER_E_FOLD)
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Shortlist {
    pub costs: [Cost; LENGTH],
    /// Each move is its cell's index, followed by three bits for its twist.
    codes: [u16; LENGTH],
    length: u8,
    /// A bit for each move that some thread is searching.
    pub busy: u16,
    /// What all defences cost, as a multiple of those on the list.
    pub cost_factor: f32,
}

impl Shortlist {
    /// The board must be unfinished, and an attacker to move must not be able to win at once.
    #[inline(always)]
    pub fn of(cpu: impl Cpu, network: &Network, board: Board, mover: Role) -> Shortlist {
        let (node, mut list) =
            (Node::new(cpu, board), Shortlist { cost_factor: 1.0, ..Shortlist::zeroed() });
        let (mut keys, mut count, mut rated) = ([0; 8 * Cell::COUNT], 0, [None; 8]);
        for twist in Twist::ALL {
            // Twisting first and placing where the stone would land gives the same children.
            let turned = node.turned(cpu, twist);
            let ends_the_attack = mover == Role::Defender && turned.mover_has_four(cpu);
            if ends_the_attack || usize::from(node.stones) + 1 == Cell::COUNT {
                return Shortlist { costs: [INFINITE_COST; LENGTH], length: 1, ..list };
            }
            if turned.opponent_has_five(cpu) || rated.contains(&Some(turned.board)) {
                continue;
            }
            rated[twist.index()] = Some(turned.board);
            let is_threatened = turned.passed().wins_in_one(cpu);
            network.score_placements(
                cpu,
                turned.board,
                #[inline(always)]
                |landing, score| {
                    if !(is_threatened && turned.placed(cpu, landing).passed().wins_in_one(cpu)) {
                        let cell = twist.inverse().carry(landing);
                        keys[count] =
                            score.points() << 9 | (cell.index() << 3 | twist.index()) as i32;
                        count += 1;
                    }
                },
            );
        }
        list.keep_best(&mut keys[..count], mover);
        list
    }

    /// Each key is the mover's points, followed by nine bits for the move.
    #[inline(always)]
    fn keep_best(&mut self, keys: &mut [i32], mover: Role) {
        if keys.len() > LENGTH {
            keys.select_nth_unstable_by(LENGTH, |a, b| b.cmp(a));
        }
        let (kept, rest) = keys.split_at(keys.len().min(LENGTH));
        self.length = kept.len() as u8;
        for (place, &key) in kept.iter().enumerate() {
            self.codes[place] = key as u16 & 511;
            self.costs[place] =
                cost_of(if mover == Role::Attacker { key >> 9 } else { -(key >> 9) });
        }
        if let (Role::Defender, Some(top)) = (mover, kept.iter().max()) {
            // This approximates the exponential, and is much faster.
            let share = |key: &i32| {
                let root =
                    (1.0 + ((key >> 9) - (top >> 9)) as f32 / (8.0 * POINTS_PER_E_FOLD)).max(0.0);
                let fourth = root * root * (root * root);
                fourth * fourth
            };
            self.cost_factor +=
                rest.iter().map(share).sum::<f32>() / kept.iter().map(share).sum::<f32>();
        }
    }

    pub fn places(&self) -> std::ops::Range<usize> {
        0..self.length.into()
    }

    pub fn mv(&self, place: usize) -> Move {
        let code = usize::from(self.codes[place]);
        Move::new(Cell::from_index(code >> 3), Twist::ALL[code & 7])
    }
}
