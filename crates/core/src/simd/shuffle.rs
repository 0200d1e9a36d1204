//! The sparse kernel for any processor that can shuffle sixteen bytes.

use bytemuck::cast;

use super::sparse::SparseKernel;

/// A shuffle index that gives a zero, and still does when up to 8 is added.
const ZERO: u8 = 0x80;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// For each subset of eight bytes, the shuffle that compresses it and the one that expands it.
static SHUFFLES: [[u64; 256]; 2] = {
    let mut tables = [[0; 256]; 2];
    const_for!(present in 0..256 => {
        let (mut compressing, mut expanding, mut count) = ([ZERO; 8], [ZERO; 8], 0);
        const_for!(index in 0..8 => {
            if present >> index & 1 == 1 {
                (compressing[count], expanding[index]) = (index as u8, count as u8);
                count += 1;
            }
        });
        tables[0][present] = u64::from_le_bytes(compressing);
        tables[1][present] = u64::from_le_bytes(expanding);
    });
    tables
};

pub(crate) trait ByteShuffle: Copy {
    /// A bit for each byte that is not zero.
    fn present(self, bytes: &[u8; 16]) -> u16;

    /// The byte at each index, or zero for an index with its top bit set.
    fn shuffle(self, bytes: &[u8; 16], indices: [u64; 2]) -> [u8; 16];
}

impl<C: ByteShuffle> SparseKernel for C {
    #[inline(always)]
    fn compress(self, bytes: &[u8; 16], output: &mut [u8; 16]) -> u16 {
        let present = self.present(bytes);
        let [low, high] = [usize::from(present % 256), usize::from(present / 256)];
        *output = self.shuffle(bytes, [SHUFFLES[0][low], SHUFFLES[0][high] + 8 * EACH_BYTE]);
        let [_, upper]: [[u8; 8]; 2] = cast(*output);
        output[(low as u8).count_ones() as usize..][..8].copy_from_slice(&upper);
        present
    }

    #[inline(always)]
    fn expand(self, present: u16, compressed: &[u8; 16], bytes: &mut [u8; 16]) {
        let [low, high] = [usize::from(present % 256), usize::from(present / 256)];
        let skipped = u64::from(low.count_ones()) * EACH_BYTE;
        *bytes = self.shuffle(compressed, [SHUFFLES[1][low], SHUFFLES[1][high] + skipped]);
    }
}
