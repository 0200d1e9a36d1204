//! Compares sweeps in little memory with sweeps in one pass.

use std::sync::atomic::{AtomicU64, Ordering};

use super::packing::{Packer, new_halves};
use super::pages::{PAGE_LENGTH, Pages, Pool};
use super::sweep_cost::{Passes, last_resort_pages, unpacked_pages};
use super::{SweepCost, Sweeper};
use crate::game::{Move, Position, Verdict};
use crate::limits::Budget;
use crate::memory::MIB;
use crate::random::Random;
use crate::simd::rotations::{Half, Wide};
use crate::simd::{CodePath, with_cpu};

/// A random position in which the mover cannot win at once.
pub(super) fn quiet_position(random: &mut Random, stones: u8) -> Position {
    let is_quiet = |position: &Position| position.winning_move().is_none();
    std::iter::repeat_with(|| random.position(stones)).find(is_quiet).unwrap()
}

fn sweep(path: CodePath, position: &Position, cost: SweepCost) -> Vec<(Move, Verdict)> {
    Sweeper::new(path).sweep(position, cost, &Budget::unlimited(), &|_| ()).unwrap().unwrap()
}

pub(super) fn one_pass(position: &Position) -> Vec<(Move, Verdict)> {
    let cost = SweepCost::of(position.stone_count(), 1, usize::MAX).unwrap();
    sweep(CodePath::chosen(), position, cost)
}

#[test]
fn several_passes_give_the_values_of_one() {
    let (mut random, mut verdicts) = (Random::new(20, 0), Vec::new());
    let paths = CodePath::available();
    for (round, stones) in (24..36).cycle().take(36).enumerate() {
        let position = quiet_position(&mut random, stones);
        let expected = one_pass(&position);
        for passes in [Passes::ByQuestion, Passes::ByFirstStone] {
            let mut cost = SweepCost::of(stones, 1 + round % 3, usize::MAX).unwrap();
            (cost.passes, cost.pages) = (passes, 2000);
            let path = paths[round / 12 % paths.len()];
            assert_eq!(sweep(path, &position, cost), expected, "{position} {passes:?}");
        }
        verdicts.extend(expected.iter().map(|entry| entry.1));
    }
    assert!([Verdict::Win, Verdict::Tie, Verdict::Loss].iter().all(|v| verdicts.contains(v)));
}

#[test]
fn the_least_memory_is_enough_and_no_less_is_accepted() {
    let mut random = Random::new(21, 0);
    for stones in 23..36 {
        let (position, least) =
            (quiet_position(&mut random, stones), SweepCost::least_bytes(stones, 2).unwrap());
        let cost = SweepCost::of(stones, 2, least).unwrap();
        assert!(cost.bytes <= least && SweepCost::of(stones, 2, least - 1).is_none());
        assert_eq!(sweep(CodePath::chosen(), &position, cost), one_pass(&position), "{position}");
    }
}

/// Compares a pass for each question, in this many pages, with one pass. Returns the share of the
/// positions that it reports, which is 1 unless it has to start again.
fn check_in_pages(path: CodePath, position: &Position, threads: usize, pages: usize) -> f64 {
    let mut cost = SweepCost::of(position.stone_count(), threads, usize::MAX).unwrap();
    (cost.passes, cost.pages) = (Passes::ByQuestion, pages);
    let reported = AtomicU64::new(0);
    let count = |positions| _ = reported.fetch_add(positions, Ordering::Relaxed);
    let values = Sweeper::new(path).sweep(position, cost, &Budget::unlimited(), &count);
    assert_eq!(values.unwrap().unwrap(), one_pass(position), "{position}");
    reported.into_inner() as f64 / cost.positions as f64
}

#[test]
fn packed_levels_give_the_values_of_one_pass() {
    let mut random = Random::new(24, 0);
    for (threads, path) in (1..).zip(CodePath::available()) {
        let (position, pages) = (quiet_position(&mut random, 22), unpacked_pages(14, 9, 1) * 3 / 4);
        assert!((check_in_pages(path, &position, threads, pages) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_sweep_that_outgrows_its_pages_goes_on_one_first_stone_at_a_time() {
    // Fewer pages than thirteen cells have tiles, so no packing is good enough.
    let (position, pages) = (quiet_position(&mut Random::new(22, 0), 23), last_resort_pages(13, 1));
    assert!(check_in_pages(CodePath::chosen(), &position, 2, pages) < 0.9);
}

#[test]
fn sixteen_stones_fit_1000_mib_and_fifteen_3000_on_any_number_of_threads() {
    for threads in [1, 2, 8, 1024] {
        for (stones, mib) in [(16, 1000 - 32), (15, 3000 - 32)] {
            let cost = SweepCost::of(stones, threads, mib * MIB).unwrap();
            assert!(cost.bytes <= mib * MIB && cost.threads(cost.passes) >= threads.min(4));
        }
        assert_eq!(SweepCost::of(17, threads, (2000 - 32) * MIB).unwrap().passes, Passes::One);
    }
}

#[test]
fn packing_keeps_every_bit() {
    let (mut random, mut packer) = (Random::new(23, 0), Packer::new());
    let mut workspace = vec![[Wide::default(); PAGE_LENGTH]; 60];
    let (pool, mut pages, paths) = (Pool::new(&mut workspace), Pages::new(), CodePath::available());
    // From a few sparse sets that repeat to noise that cannot be packed.
    for (size, kinds, thinning) in [(1, 1, 9), (64, 3, 3), (777, 200, 4), (11_550, 1 << 18, 0)] {
        let mut word = || (0..=thinning).fold(u64::MAX, |word, _| word & random.seed());
        let kinds: Vec<Half> = (0..kinds).map(|_| [word(), word()]).collect();
        let mut halves = new_halves();
        halves.fill_with(|| *random.pick(&kinds).unwrap());
        for (&packing, &unpacking) in paths.iter().zip(paths.iter().rev()) {
            with_cpu!(packing, |cpu| packer.pack(cpu, &halves, size, &mut pages, &pool)).unwrap();
            let mut unpacked = new_halves();
            with_cpu!(unpacking, |cpu| Packer::new().unpack(cpu, &pages, size, &mut unpacked));
            assert_eq!(unpacked[..size], halves[..size]);
        }
    }
}
