//! Compares guided proofs with the sweep.

use std::sync::Arc;

use super::*;
use crate::game::{Board, Verdict};
use crate::heuristic::network::{PHASE_COUNT, Phase, VECTOR_COUNT};
use crate::limits::{Limits, Stop};
use crate::memory::MIB;
use crate::random::Random;
use crate::simd::CodePath;
use crate::simd::network::Filters;
use crate::solve::{Solver, SolverConfig};

/// Positions with no win for either side within the reach of the forward search at the root.
fn quiet_positions(seed: u64, stones: std::ops::Range<u8>) -> impl Iterator<Item = Position> {
    let (mut random, mut prover) =
        (Random::new(seed, 0), Prover::new(CodePath::chosen(), 1, MIB).unwrap());
    let candidates = stones.cycle().map(move |stones| random.position(stones));
    candidates.filter(move |position| {
        let mut can = |goal| {
            prover.find(position, &position.legal_moves(), goal, &Budget::unlimited()) != Ok(None)
        };
        !can(Goal::WinWithin(SHORT_WIN)) && can(Goal::Survive(SHORT_WIN + 1))
    })
}

/// Returns how many positions the prover decides, and how many are not ties. Each decision must
/// agree with the sweep.
fn decided_rightly(
    network: Arc<Network>,
    threads: usize,
    bytes: usize,
    count: usize,
) -> [usize; 2] {
    let guided = GuidedProver::new(network, bytes).unwrap();
    let mut prover = Prover::new(CodePath::chosen(), threads, MIB).unwrap();
    let mut sweep = Solver::new(SolverConfig::on_threads(1)).unwrap();
    let (mut decided, mut decisive) = (0, 0);
    for position in quiet_positions(threads as u64, 22..27).take(count) {
        let truth = sweep.solve(&position, true, &Stop::default(), &|_| ()).unwrap();
        let budget =
            Budget::new(&Limits { nodes: Some(1_000_000), ..Limits::default() }, &Stop::default());
        let decision = guided
            .decide(&mut prover, &position, Attackers { mover: true, opponent: true }, &budget)
            .ok()
            .flatten();
        match decision {
            Some(Decision::WinsBy(mv)) => {
                assert!(truth.moves.contains(&(mv, Some(Verdict::Win))), "{position} {mv}")
            }
            Some(Decision::Loses) => assert_eq!(truth.verdict, Some(Verdict::Loss), "{position}"),
            None => {}
        }
        decided += usize::from(decision.is_some());
        decisive += usize::from(truth.verdict != Some(Verdict::Tie));
    }
    [decided, decisive]
}

#[test]
#[ignore = "slow"]
fn it_proves_most_late_wins_and_nothing_false_on_any_threads_and_tables() {
    let [decided, decisive] = decided_rightly(Network::shipped().unwrap(), 1, 8 * MIB, 60);
    assert!(decisive >= 8 && 2 * decided > decisive, "{decided} of {decisive}");
    // How much threads prove in tables that overflow varies from run to run.
    assert!(decided_rightly(Network::shipped().unwrap(), 3, 1 << 16, 60)[0] > 0);
}

#[test]
#[ignore = "slow"]
fn a_network_that_believes_in_every_attack_proves_nothing_false() {
    // Whoever has made the stones even seems to have won, so half of the roots look certain.
    let phase = |stones: usize| {
        let tempo = if stones.is_multiple_of(2) { -900 } else { 900 };
        Phase::new(Filters([0; _]), Filters([0; _]), tempo)
    };
    let network =
        Network::new(vec![[0; _]; VECTOR_COUNT], (0..PHASE_COUNT).map(phase).collect()).unwrap();
    let [decided, decisive] = decided_rightly(Arc::new(network), 1, MIB, 40);
    assert!(0 < decided && decided <= decisive, "{decided} of {decisive}");
}

#[test]
fn every_rotation_of_a_board_has_one_canonical_form() {
    let mut random = Random::new(20, 0);
    let all = Vec::from_iter(Rotation::each_of(crate::simd::rotations::Wide([u64::MAX; 4])));
    for stones in 0..30 {
        let board: Board = random.position(stones).board();
        let (key, _) = Rotation::to_canonical(board);
        for &rotation in &all {
            let (turned_key, back) = Rotation::to_canonical(rotation.board(board));
            assert_eq!((turned_key, back.board(rotation.board(board)).key()), (key, key));
            assert_eq!(rotation.inverse().board(rotation.board(board)), board);
        }
    }
}
