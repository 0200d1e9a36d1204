use super::Portable;
use crate::simd::sparse::SparseKernel;

impl SparseKernel for Portable {
    #[inline(never)]
    fn compress(self, bytes: &[u8; 16], output: &mut [u8; 16]) -> u16 {
        let (mut count, mut present) = (0, 0);
        for (index, &byte) in bytes.iter().enumerate() {
            output[count % 16] = byte;
            count += usize::from(byte != 0);
            present |= u16::from(byte != 0) << index;
        }
        present
    }

    #[inline(never)]
    fn expand(self, present: u16, compressed: &[u8; 16], bytes: &mut [u8; 16]) {
        let mut count = 0;
        for (index, byte) in bytes.iter_mut().enumerate() {
            let is_present = (present >> index & 1) as u8;
            *byte = compressed[count % 16] * is_present;
            count += usize::from(is_present);
        }
    }
}
