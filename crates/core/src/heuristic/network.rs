//! The learned heuristic: a network with one hidden layer, fed by whole blocks.
//!
//! Each of the 3⁹ states of each block has a learned vector. The four vectors of a board are added,
//! clamped and squared, and weighted by the number of stones. This is done for all eight images of
//! the board with the same weights, so the sum is exactly symmetric.

use std::array::from_fn;

use anyhow::{Context, Result, ensure};

use super::{Contribution, Evaluate};
use crate::bits::members;
use crate::game::{Block, Board, Cell, Pattern, Score, Symmetry};
use crate::memory::{Buffer, OutOfMemory};
use crate::simd::network::{Embedding, FILTERS, Filters, ONE, OUTPUT_LIMIT, Siblings, UnitPairs};
use crate::simd::{Cpu, Node, Portable};

/// What 1.0 is in the output weights.
pub(crate) const OUTPUT_ONE: i32 = 128;
/// A value of this many points means odds of e to 1.
pub(crate) const POINTS_PER_LOGIT: i32 = 100;
const SUM_PER_POINT: i32 = ONE as i32 * ONE as i32 * OUTPUT_ONE / POINTS_PER_LOGIT;
/// The network is not trained on positions that the mover wins at once; they get this instead.
const WINS_AT_ONCE: i32 = 100_000;

pub(crate) const VECTOR_COUNT: usize = 4 * Board::BLOCK_STATES;
pub(crate) const PHASE_COUNT: usize = Cell::COUNT + 1;
const MAGIC: &[u8] = b"pentago network 1\n";

/// The weights that depend on the number of stones.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    /// The same for both units of a pair.
    pub bias: UnitPairs,
    pub output: Filters,
    pub tempo: i16,
}

impl Phase {
    pub fn new(bias: Filters, output: Filters, tempo: i16) -> Phase {
        Phase { bias: UnitPairs(bias.0.map(|bias| [bias; 2])), output, tempo }
    }

    /// The biases and the output weights.
    fn weights(&self) -> impl Iterator<Item = i16> {
        self.bias.0.map(|[bias, _]| bias).into_iter().chain(self.output.0)
    }

    #[inline(always)]
    fn score(&self, activation: i32) -> Score {
        Score::new(activation / SUM_PER_POINT + i32::from(self.tempo))
    }
}

pub struct Network {
    /// By block, then by its state.
    pub vectors: Vec<[i8; FILTERS]>,
    pub phases: Vec<Phase>,
    /// The vectors again, with the eight images of each state side by side.
    embeddings: Buffer<Embedding>,
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// The expected result, from 0 for a loss to 1 for a win, that a score of the network's stands for.
pub fn expected_score(score: Score) -> f32 {
    sigmoid(score.points() as f32 / POINTS_PER_LOGIT as f32)
}

/// The vector for one block of a board, in the board's image under a symmetry.
#[inline(always)]
pub(crate) fn vector_index(board: Board, block: Block, symmetry: Symmetry) -> usize {
    let state = symmetry.block_state(board.mover.pattern(block), board.opponent.pattern(block));
    symmetry.block(block).index() * Board::BLOCK_STATES + state
}

impl Network {
    pub fn new(vectors: Vec<[i8; FILTERS]>, phases: Vec<Phase>) -> Result<Network, OutOfMemory> {
        let mut embeddings = Buffer::<Embedding>::zeroed(Board::BLOCK_STATES)?;
        let pairs = (0..Pattern::COUNT).flat_map(|a| (0..Pattern::COUNT).map(move |b| (a, b)));
        for (mover, opponent) in pairs.filter(|(a, b)| a & b == 0) {
            let state = |symmetry: Symmetry| {
                symmetry.block_state(Pattern::from_index(mover), Pattern::from_index(opponent))
            };
            let images = Symmetry::ALL.map(|symmetry| {
                let block = symmetry.block(Block::ALL[0]);
                vectors[block.index() * Board::BLOCK_STATES + state(symmetry)]
            });
            embeddings[state(Symmetry::IDENTITY)] = Embedding(from_fn(|image| {
                from_fn(|filter| [images[image][filter], images[image + 4][filter]])
            }));
        }
        Ok(Network { vectors, phases, embeddings })
    }

    /// The value of a position that the mover cannot win at once.
    #[inline(always)]
    pub fn quiet_score(&self, cpu: impl Cpu, board: Board, stones: u8) -> Score {
        let phase = &self.phases[usize::from(stones)];
        let mut hidden = [phase.bias; 4];
        for block in Block::ALL {
            hidden = cpu.accumulate(hidden, self.embedding(board, block), block.index());
        }
        phase.score(cpu.activate(hidden, &phase.output))
    }

    /// What each placement is worth to the mover, by [`Self::quiet_score`]. The cells of a block
    /// share the sum of the other three.
    #[inline(always)]
    pub fn score_placements(
        &self,
        cpu: impl Cpu,
        board: Board,
        mut visit: impl FnMut(Cell, Score),
    ) {
        let phase = &self.phases[usize::from(board.stone_count()) + 1];
        let mut blocks = [&self.embeddings[0]; 4];
        for block in Block::ALL {
            blocks[block.index()] = self.embedding(board.passed(), block);
        }
        for block in Block::ALL {
            let empty = board.empty().pattern(block).index() as u64;
            let (mut firsts, mut count, mut sums) = ([blocks[0]; 9], 0, [0; 9]);
            for offset in members(empty) {
                let placed = board.placed(Cell::in_block(block, offset));
                firsts[count] = self.embedding(placed.passed(), block);
                count += 1;
            }
            // The sum is the same for the mirror image in which this block is the first.
            let other = |step: usize| blocks[block.index() ^ step];
            let others = [other(1), other(2), other(3)];
            let boards = Siblings { bias: &phase.bias, firsts: &firsts[..count], others };
            cpu.activate_each(&boards, &phase.output, &mut sums);
            for (index, offset) in members(empty).enumerate() {
                visit(Cell::in_block(block, offset), -phase.score(sums[index]));
            }
        }
    }

    /// Mirrors the block into the top left, so that one table serves all four.
    #[inline(always)]
    fn embedding(&self, board: Board, block: Block) -> &Embedding {
        let state = Symmetry::ALL[block.index()]
            .block_state(board.mover.pattern(block), board.opponent.pattern(block));
        &self.embeddings[state]
    }

    pub(super) fn explain(&self, node: &Node) -> Vec<Contribution> {
        let part =
            |name: &str, points| Contribution { name: name.into(), count_and_weight: None, points };
        if node.wins_in_one(Portable) {
            return vec![part("can win at once", WINS_AT_ONCE)];
        }
        let tempo = i32::from(self.phases[usize::from(node.stones)].tempo);
        let total = self.quiet_score(Portable, node.board, node.stones).points();
        vec![part("has the move", tempo), part("the four blocks together", total - tempo)]
    }

    pub fn is_network_file(bytes: &[u8]) -> bool {
        bytes.starts_with(b"pentago network")
    }

    /// The first line, the vectors, then each phase as little-endian 16-bit numbers.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.phases.iter().flat_map(|phase| phase.weights().chain([phase.tempo]));
        let mut bytes = [MAGIC, bytemuck::cast_slice(&self.vectors)].concat();
        bytes.extend(numbers.flat_map(i16::to_le_bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network> {
        const PHASE_BYTES: usize = 2 * (2 * FILTERS + 1);
        let body = bytes
            .strip_prefix(MAGIC)
            .context("this network file has a version that this program cannot read")?;
        ensure!(
            body.len() == VECTOR_COUNT * FILTERS + PHASE_COUNT * PHASE_BYTES,
            "this network file has the wrong size: it is cut short or damaged"
        );
        let (vectors, phases) = body.split_at(VECTOR_COUNT * FILTERS);
        let phase = |bytes: &[u8]| {
            let number =
                |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
            let filters = |from: usize| Filters(from_fn(|filter| number(from + filter)));
            Phase::new(filters(0), filters(FILTERS), number(2 * FILTERS))
        };
        let phases: Vec<Phase> = phases.chunks(PHASE_BYTES).map(phase).collect();
        let is_small = |weight: i16| weight.unsigned_abs() <= OUTPUT_LIMIT as u16;
        ensure!(
            phases.iter().flat_map(Phase::weights).all(is_small),
            "this network has weights that would overflow: the file is damaged"
        );
        Ok(Network::new(bytemuck::cast_slice(vectors).to_vec(), phases)?)
    }
}

impl Evaluate for &Network {
    #[inline(always)]
    fn evaluate(self, cpu: impl Cpu, node: &Node) -> Score {
        if node.wins_in_one(cpu) {
            Score::new(WINS_AT_ONCE)
        } else {
            self.quiet_score(cpu, node.board, node.stones)
        }
    }

    #[inline(always)]
    fn rate_placements(self, cpu: impl Cpu, node: &Node, visit: impl FnMut(Cell, Score)) {
        self.score_placements(cpu, node.board, visit);
    }
}
