//! Compresses sixteen bytes by dropping their zeros.

pub trait SparseKernel: Copy {
    /// Writes the bytes that are not zero to the start of `output`, and returns a bit for each of
    /// them. The rest of `output` is arbitrary.
    fn compress(self, bytes: &[u8; 16], output: &mut [u8; 16]) -> u16;

    /// Undoes [`SparseKernel::compress`].
    fn expand(self, present: u16, compressed: &[u8; 16], bytes: &mut [u8; 16]);
}
