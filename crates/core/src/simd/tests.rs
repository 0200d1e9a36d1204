//! Compares each vector kernel with the portable one, on random inputs.

use std::array::from_fn;

use bytemuck::Pod;

use super::lines::{ByteWeights, LineKernel};
use super::network::{Embedding, Filters, NetworkKernel, OUTPUT_LIMIT, Siblings, UnitPairs};
use super::rotations::{RotationKernel, Wide};
use super::sparse::SparseKernel;
use super::{CodePath, Node, Portable, with_cpu};
use crate::game::{Board, Cell, Stones};
use crate::random::Random;

/// Asserts that a call gives the same on the fastest path as on the portable one.
macro_rules! assert_same_as_portable {
    ($path:expr, |$cpu:ident| $call:expr) => {
        let [fast, portable] =
            [$path, CodePath::Portable].map(|path| with_cpu!(path, |$cpu| $call));
        assert_eq!(fast, portable, "{}", stringify!($call));
    };
}

/// Each bit is set once in `rarity` times.
fn random_bits<T: Pod>(random: &mut Random, rarity: usize) -> T {
    let mut bits = T::zeroed();
    for byte in bytemuck::bytes_of_mut(&mut bits) {
        *byte = (0..8).map(|bit| u8::from(random.below(rarity) == 0) << bit).sum();
    }
    bits
}

#[test]
fn lines() {
    let (mut random, path) = (Random::new(1, 0), CodePath::available()[0]);
    for round in 0..3000 {
        let mut board = Board { mover: Stones::NONE, opponent: Stones::NONE };
        for cell in Cell::all() {
            match random.below(3 + round % 5) {
                0 => board.mover = board.mover.with(cell),
                1 => board.opponent = board.opponent.with(cell),
                _ => {}
            }
        }
        let node = Node::new(Portable, board);
        let (counts, empty) = (node.counts, board.empty());
        let any_weights = ByteWeights::new(from_fn(|_| (random.below(255) as i32 - 127) as i8));
        assert_same_as_portable!(path, |cpu| Node::new(cpu, board).counts);
        assert_same_as_portable!(path, |cpu| (
            cpu.has_five(counts.mover),
            cpu.either_has_five(counts)
        ));
        assert_same_as_portable!(path, |cpu| (cpu.has_open_four(counts), node.wins_in_one(cpu)));
        assert_same_as_portable!(path, |cpu| cpu.score_lines(counts, &any_weights));
        if !node.mover_has_four(Portable) && empty != Stones::NONE {
            let mut rising = from_fn(|_| random.below(37) as i8);
            rising.sort_unstable();
            let (weights, least) = (ByteWeights::new(rising), random.below(60) as u8);
            assert_same_as_portable!(path, |cpu| cpu.best_gain(counts, &weights, empty));
            assert_same_as_portable!(path, |cpu| cpu.cells_gaining(counts, &weights, least));
        }
    }
}

#[test]
fn rotations() {
    let (mut random, path) = (Random::new(2, 0), CodePath::available()[0]);
    for round in 0..2000 {
        let mut ways @ [a, b, _]: [Wide; 3] = random_bits(&mut random, 2 << (round % 9));
        assert_same_as_portable!(path, |cpu| [cpu.and(a, b), cpu.or(a, b), cpu.without(a, b)]);
        assert_same_as_portable!(path, |cpu| (
            cpu.is_zero(a),
            cpu.count(ways),
            cpu.join(a.half(), b.half())
        ));
        assert_same_as_portable!(path, |cpu| [cpu.neighbours(a), cpu.neighbours_of_halves(a)]);
        ways[1].0[2..].iter_mut().for_each(|two_lines| *two_lines &= 0xffff_ffff);
        assert_same_as_portable!(path, |cpu| cpu.rotations_of(ways));
    }
}

#[test]
fn network() {
    let (mut random, path) = (Random::new(3, 0), CodePath::available()[0]);
    for round in 0..300 {
        let embedding = random_bits(&mut random, 2);
        let mut within = |limit: i16| random.below(2 * limit as usize + 1) as i16 - limit;
        let hidden = from_fn(|_| UnitPairs(from_fn(|_| [within(100), within(700)])));
        let output = Filters(from_fn(|_| within(OUTPUT_LIMIT)));
        assert_same_as_portable!(path, |cpu| cpu.accumulate(hidden, &embedding, round % 4));
        assert_same_as_portable!(path, |cpu| cpu.activate(hidden, &output));
        let blocks: [Embedding; 12] = random_bits(&mut random, 2);
        let [a, b, c, firsts @ ..] = blocks.each_ref();
        let boards =
            Siblings { bias: &hidden[0], firsts: &firsts[..round % 10], others: [a, b, c] };
        assert_same_as_portable!(path, |cpu| {
            let mut sums = [7; 9];
            cpu.activate_each(&boards, &output, &mut sums);
            sums
        });
    }
    let (largest, output) = ([UnitPairs([[i16::MAX; 2]; 32]); 4], Filters([OUTPUT_LIMIT; 32]));
    assert_eq!(with_cpu!(path, |cpu| cpu.activate(largest, &output)), 256 * 96 * 96 * 341);
}

#[test]
fn sparse() {
    let (mut random, path) = (Random::new(4, 0), CodePath::available()[0]);
    for round in 0..1000 {
        let (bytes, mut output, mut back) =
            (random_bits(&mut random, 2 + round % 40), [7; 16], [7; 16]);
        assert_same_as_portable!(path, |cpu| {
            let present = cpu.compress(&bytes, &mut output);
            cpu.expand(present, &output, &mut back);
            assert_eq!(back, bytes);
            (present, output[..present.count_ones() as usize].to_vec())
        });
    }
}
