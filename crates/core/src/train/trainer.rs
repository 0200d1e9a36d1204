//! The network in floating point, and its gradient steps.
//!
//! Only IEEE arithmetic in a fixed order is used, so a seed gives the same weights on any machine.

use super::example::{Example, mean_loss};
use crate::game::{Block, Board, Symmetry};
use crate::heuristic::network::{
    Network, OUTPUT_ONE, PHASE_COUNT, POINTS_PER_LOGIT, Phase, VECTOR_COUNT, expected_score,
    sigmoid, vector_index,
};
use crate::memory::OutOfMemory;
use crate::random::Random;
use crate::simd::network::{FILTERS, Filters, ONE, OUTPUT_LIMIT};
use crate::simd::{CodePath, Cpu, Portable, with_cpu};

pub fn loss(network: &Network, examples: &[Example]) -> f64 {
    mean_loss(examples, |board| {
        expected_score(network.quiet_score(Portable, board, board.stone_count()))
    })
}

type Vector = [f32; FILTERS];

const VECTOR_LIMIT: f32 = i8::MAX as f32 / ONE as f32;
const HEAD_LIMIT: f32 = OUTPUT_LIMIT as f32 / OUTPUT_ONE as f32;
/// Every example moves the weights of its phase, but few move any one vector.
const HEAD_RATE: f32 = 0.01;
/// After this many uses a vector's steps begin to shrink.
const USES_TO_SETTLE: f32 = 3000.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Vector);

#[derive(Clone, Copy)]
struct Head {
    bias: Vector,
    output: Vector,
    tempo: f32,
}

pub struct Trainer {
    vectors: Vec<Aligned>,
    /// How often each vector has been used: the rarer a state, the larger its steps.
    uses: Vec<f32>,
    heads: [Head; PHASE_COUNT],
}

impl Trainer {
    /// Starts each vector as a sum of random ones for its stones, so that like states start alike.
    pub fn new(random: &mut Random) -> Trainer {
        let mut noise = |size: f32| -> Vector {
            std::array::from_fn(|_| size * (2.0 * random.fraction() - 1.0))
        };
        let by_stone: Vec<[Vector; 3]> =
            (0..36).map(|_| [[0.0; FILTERS], noise(0.12), noise(0.12)]).collect();
        let vector = |index: usize| {
            let (block, state) = (index / Board::BLOCK_STATES, index % Board::BLOCK_STATES);
            let mut sum = [0.0; FILTERS];
            for (offset, by_owner) in (0..).zip(&by_stone[9 * block..][..9]) {
                let stone = &by_owner[state / 3_usize.pow(offset) % 3];
                sum.iter_mut().zip(stone).for_each(|(sum, weight)| *sum += weight);
            }
            Aligned(sum)
        };
        let output = std::array::from_fn(|filter| if filter % 2 == 0 { 0.5 } else { -0.5 });
        Trainer {
            vectors: (0..VECTOR_COUNT).map(vector).collect(),
            uses: vec![0.0; VECTOR_COUNT],
            heads: [Head { bias: [0.25; FILTERS], output, tempo: 0.0 }; PHASE_COUNT],
        }
    }

    /// Goes on from a trained network.
    pub fn resume(network: &Network) -> Trainer {
        let real = |weight: i16, one: i32| f32::from(weight) / one as f32;
        let vector = |vector: &[i8; FILTERS]| Aligned(vector.map(|w| real(w.into(), ONE.into())));
        let head = |phase: Phase| Head {
            bias: phase.bias.0.map(|[bias, _]| real(bias, ONE.into())),
            output: phase.output.0.map(|weight| real(weight, OUTPUT_ONE)),
            tempo: real(phase.tempo, POINTS_PER_LOGIT),
        };
        Trainer {
            vectors: network.vectors.iter().map(vector).collect(),
            uses: vec![0.0; VECTOR_COUNT],
            heads: std::array::from_fn(|stones| head(network.phases[stones])),
        }
    }

    /// One pass over the examples, in order.
    pub fn train(&mut self, examples: &[Example], rate: f32) {
        with_cpu!(CodePath::chosen(), |cpu| cpu.enter(
            #[inline(always)]
            || {
                for example in examples {
                    self.step(example, rate);
                }
            }
        ));
    }

    #[inline(always)]
    fn step(&mut self, example: &Example, rate: f32) {
        let head = &mut self.heads[usize::from(example.board.stone_count())];
        let mut inputs = [[0; 4]; 8];
        let mut hidden = [head.bias; 8];
        let mut squares = [0.0; FILTERS];
        for (image, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for block in Block::ALL {
                let index = vector_index(example.board, block, symmetry);
                inputs[image][block.index()] = index;
                hidden[image] = zip(hidden[image], self.vectors[index].0, |sum, input| sum + input);
            }
            squares = zip(squares, hidden[image], |sum, unit| {
                sum + clamp(unit, 0.0, 1.0) * clamp(unit, 0.0, 1.0)
            });
        }
        let logit = head.tempo
            + zip(squares, head.output, |square, weight| square * weight).iter().sum::<f32>();
        let change = rate * (example.target - sigmoid(logit));

        let mut bias_change = [0.0; FILTERS];
        for (units, indices) in hidden.into_iter().zip(inputs) {
            let slope = |unit: f32, weight: f32| {
                if unit > 0.0 && unit < 1.0 { 2.0 * unit * weight * change } else { 0.0 }
            };
            let changes = zip(units, head.output, slope);
            bias_change = zip(bias_change, changes, |sum, change| sum + change);
            for index in indices {
                let vector = &mut self.vectors[index].0;
                let uses = &mut self.uses[index];
                *uses += 1.0;
                let pace = 1.0 / (1.0 + *uses / USES_TO_SETTLE).sqrt().sqrt();
                *vector = zip(*vector, changes, |weight, change| {
                    clamp(weight + pace * change, -VECTOR_LIMIT, VECTOR_LIMIT)
                });
            }
        }
        head.bias = zip(head.bias, bias_change, |bias, change| {
            clamp(bias + HEAD_RATE * change, -HEAD_LIMIT, HEAD_LIMIT)
        });
        head.output = zip(head.output, squares, |weight, square| {
            clamp(weight + HEAD_RATE * change * square, -HEAD_LIMIT, HEAD_LIMIT)
        });
        head.tempo += HEAD_RATE * change;
    }

    /// The weights rounded to the fixed point that searches use.
    pub fn network(&self) -> Result<Network, OutOfMemory> {
        let fixed =
            |vector: Vector, one: f32| Filters(vector.map(|weight| (weight * one).round() as i16));
        let phase = |head: &Head| {
            let tempo = (head.tempo * POINTS_PER_LOGIT as f32).round() as i16;
            Phase::new(fixed(head.bias, ONE.into()), fixed(head.output, OUTPUT_ONE as f32), tempo)
        };
        let vectors = self
            .vectors
            .iter()
            .map(|vector| fixed(vector.0, ONE.into()).0.map(|weight| weight as i8));
        Network::new(vectors.collect(), self.heads.iter().map(phase).collect())
    }
}

#[inline(always)]
fn zip(mut a: Vector, b: Vector, combine: impl Fn(f32, f32) -> f32) -> Vector {
    for filter in 0..FILTERS {
        a[filter] = combine(a[filter], b[filter]);
    }
    a
}

/// Unlike `f32::clamp`, this compiles to two instructions.
#[inline(always)]
fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}
