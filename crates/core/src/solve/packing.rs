//! Packs one question's answers for a tile into about a third of their space.
//!
//! Only the rotations in which the last mover succeeds with no five on the board are stored. They
//! are few, and most sets of them have occurred earlier in the tile. So each position takes a flag
//! and a 16-bit token, which is either the index of an equal set, or says which of a new set's
//! sixteen bytes are not zero. Those bytes follow the flags and tokens of the whole tile.

use bytemuck::{cast, cast_mut, cast_ref, cast_slice, cast_slice_mut};

use super::pages::{OutOfPages, PAGE_BYTES, Pages, Pool};
use super::shape::{BUNDLE, LARGEST_SHAPE};
use crate::bits::members;
use crate::simd::Cpu;
use crate::simd::rotations::{Half, Wide};

/// The most that a position takes: a flag, a token and every byte.
const MOST_PACKED_BITS: usize = 1 + 16 + 128;

/// The positions whose flags share a word.
const RUN: usize = 64;
const HASH_BITS: u32 = 13;

/// A tile's answers in one piece. Any 16-bit index is in bounds, which saves the checks.
pub(super) type Halves = [Half; 1 << 16];

pub(super) fn new_halves() -> Box<Halves> {
    const { assert!(LARGEST_SHAPE + BUNDLE < 1 << 16) };
    vec![Half::default(); 1 << 16].try_into().expect("the lengths are equal")
}

/// One thread's buffers for packing and unpacking a tile.
pub(super) struct Packer {
    /// By hash, the place where a set was last seen.
    seen: Box<[u16; 1 << HASH_BITS]>,
    /// The packed tile in one piece, with a page to spare: bytes are moved sixteen at a time.
    packed: Vec<u8>,
}

impl Packer {
    pub fn new() -> Packer {
        let packed = vec![0; LARGEST_SHAPE * MOST_PACKED_BITS / 8 + 2 * PAGE_BYTES];
        Packer { seen: Box::new([0; _]), packed }
    }

    /// Makes `pages` hold the first `size` of the `halves`.
    #[inline(always)]
    pub fn pack<'w>(
        &mut self,
        cpu: impl Cpu,
        halves: &Halves,
        size: usize,
        pages: &mut Pages<'w>,
        pool: &Pool<'w>,
    ) -> Result<(), OutOfPages> {
        let length = self.encode(cpu, halves, size);
        pool.resize(pages, length.div_ceil(size_of::<Wide>()))?;
        for (page, bytes) in pages.iter_mut().zip(self.packed[..length].chunks(PAGE_BYTES)) {
            cast_slice_mut(*page)[..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }

    /// Undoes [`Self::pack`].
    #[inline(always)]
    pub fn unpack(&mut self, cpu: impl Cpu, pages: &Pages, size: usize, halves: &mut Halves) {
        for (page, bytes) in pages.iter().zip(self.packed.chunks_exact_mut(PAGE_BYTES)) {
            bytes.copy_from_slice(cast_slice(*page));
        }
        let (flags, rest) = self.packed.split_at(size.div_ceil(RUN) * RUN / 8);
        let (tokens, mut bytes) = rest.split_at(2 * size);
        let runs = tokens.as_chunks().0.chunks(RUN).zip(flags.as_chunks().0);
        for (first, (tokens, &new)) in (0..).step_by(RUN).zip(runs) {
            let (new, token) =
                (u64::from_le_bytes(new), |offset| u16::from_le_bytes(tokens[offset]));
            for offset in members(new) {
                let compressed = bytes.first_chunk().expect("there is a page to spare");
                cpu.expand(token(offset), compressed, cast_mut(&mut halves[first + offset]));
                bytes = &bytes[token(offset).count_ones() as usize..];
            }
            for offset in members(!new & u64::MAX >> (RUN - tokens.len())) {
                halves[first + offset] = halves[usize::from(token(offset))];
            }
        }
    }

    /// Returns the number of bytes.
    #[inline(always)]
    fn encode(&mut self, cpu: impl Cpu, halves: &Halves, size: usize) -> usize {
        let (flags, rest) = self.packed.split_at_mut(size.div_ceil(RUN) * RUN / 8);
        let (tokens, bytes) = rest.split_at_mut(2 * size);
        let mut written = 0;
        self.seen.fill(0);
        let runs = tokens.as_chunks_mut().0.chunks_mut(RUN).zip(flags.as_chunks_mut().0);
        for (first, (tokens, flags)) in (0..).step_by(RUN).zip(runs) {
            // These loops have no branches, because whether a set is new cannot be predicted.
            let run = &halves[first..][..tokens.len()];
            let mut hashes = [0; RUN];
            hashes.iter_mut().zip(run).for_each(|(slot, half)| *slot = hash(half));
            for ((token, hash), place) in tokens.iter_mut().zip(hashes).zip(first as u16..) {
                let seen = &mut self.seen[usize::from(hash) % (1 << HASH_BITS)];
                *token = std::mem::replace(seen, place).to_le_bytes();
            }
            let is_new = |(&token, &half): (&[u8; 2], &Half)| {
                cast::<_, u128>(halves[usize::from(u16::from_le_bytes(token))]) != cast(half)
            };
            let new = tokens.iter().zip(run).rfold(0, |new, set| 2 * new + u64::from(is_new(set)));
            // The very first set has been compared with itself.
            let new = new | u64::from(first == 0);
            *flags = new.to_le_bytes();
            for offset in members(new) {
                let output = bytes[written..].first_chunk_mut().expect("there is a page to spare");
                let present = cpu.compress(cast_ref(&run[offset]), output);
                tokens[offset] = present.to_le_bytes();
                written += present.count_ones() as usize;
            }
        }
        flags.len() + tokens.len() + written
    }
}

#[inline(always)]
fn hash(&[low, high]: &Half) -> u16 {
    let product =
        u128::from(low ^ 0x9e37_79b9_7f4a_7c15) * u128::from(high ^ 0xc2b2_ae3d_27d4_eb4f);
    (product >> 64) as u16 ^ (product >> 48) as u16
}
