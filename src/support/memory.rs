//! Large zeroed tables. Unlike a `Vec`, they report a lack of memory instead of aborting, and ask
//! for huge pages, which makes first use and random access much faster.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

use super::machine;

pub(crate) const MIB: usize = 1 << 20;
const PAGE: usize = 4096;

#[derive(Debug, thiserror::Error)]
#[error("not enough memory for a table of {} MiB", .0.div_ceil(MIB))]
pub(crate) struct OutOfMemory(pub usize);

pub(crate) struct Buffer<T> {
    pages: MmapMut,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Buffer<T> {
    /// The system supplies each page when it is first used.
    pub fn zeroed(length: usize) -> Result<Buffer<T>, OutOfMemory> {
        const { assert!(align_of::<T>() <= PAGE && !std::mem::needs_drop::<T>()) };
        let bytes = length.checked_mul(size_of::<T>()).ok_or(OutOfMemory(usize::MAX))?;
        let pages = MmapMut::map_anon(bytes.max(1)).map_err(|_| OutOfMemory(bytes))?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Buffer { pages, length, items: PhantomData })
    }

    /// Takes every page now, so that no timed search pays for it.
    pub fn resident(length: usize) -> Result<Buffer<T>, OutOfMemory> {
        let mut buffer = Buffer::zeroed(length)?;
        // The system would grant the mapping, and kill the process as it fills it.
        if machine::memory_limit().is_some_and(|limit| buffer.pages.len() > limit) {
            return Err(OutOfMemory(buffer.pages.len()));
        }
        buffer.pages.iter_mut().step_by(PAGE).for_each(|byte| *byte = std::hint::black_box(0));
        Ok(buffer)
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is writable, page-aligned and holds `length` items. It began as
        // zeros, which are a valid `T`, and has only been written through `T` since.
        unsafe { std::slice::from_raw_parts(self.pages.as_ptr().cast(), self.length) }
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.pages.as_mut_ptr().cast(), self.length) }
    }
}

/// Spreads keys evenly over a table of any length.
#[inline(always)]
pub(crate) fn bucket_of(key: u64, buckets: usize) -> usize {
    const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = (key ^ key >> 29).wrapping_mul(ODD_MIXER);
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}
