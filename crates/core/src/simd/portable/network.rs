use super::Portable;
use crate::simd::network::{Embedding, FILTERS, Filters, Hidden, NetworkKernel, ONE};

impl NetworkKernel for Portable {
    #[inline(always)]
    fn accumulate(self, mut hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden {
        for (symmetry, pairs) in hidden.iter_mut().enumerate() {
            let inputs = embedding.0[symmetry ^ block].as_flattened();
            for (unit, &input) in pairs.0.as_flattened_mut().iter_mut().zip(inputs) {
                *unit = unit.wrapping_add(input.into());
            }
        }
        hidden
    }

    #[inline(always)]
    fn activate(self, hidden: Hidden, output: &Filters) -> i32 {
        let mut squares = [[0_u16; 2]; FILTERS];
        for pairs in &hidden {
            for (sum, unit) in squares.as_flattened_mut().iter_mut().zip(pairs.0.as_flattened()) {
                let unit = (*unit).clamp(0, ONE) as u16;
                *sum = sum.wrapping_add(unit.wrapping_mul(unit));
            }
        }
        let mut total = 0_i32;
        for ([first, second], weight) in squares.into_iter().zip(output.0) {
            let both = i32::from(first) + i32::from(second);
            total = total.wrapping_add(both.wrapping_mul(weight.into()));
        }
        total
    }
}
