use super::Portable;
use crate::simd::network::{Embedding, FILTERS, Filters, NetworkKernel, ONE};

impl NetworkKernel for Portable {
    #[inline(always)]
    fn accumulate(self, mut hidden: Embedding, embedding: &Embedding, block: usize) -> Embedding {
        for (symmetry, units) in hidden.iter_mut().enumerate() {
            for (unit, input) in units.0.iter_mut().zip(embedding[symmetry ^ block].0) {
                *unit = unit.wrapping_add(input);
            }
        }
        hidden
    }

    #[inline(always)]
    fn activate(self, hidden: Embedding, output: &Filters) -> i32 {
        let mut sums = [0_i32; FILTERS];
        for units in hidden {
            for (filter, sum) in sums.iter_mut().enumerate() {
                let unit = units.0[filter].clamp(0, ONE);
                *sum = sum
                    .wrapping_add(i32::from(unit.wrapping_mul(output.0[filter])) * i32::from(unit));
            }
        }
        sums.iter().sum()
    }
}
