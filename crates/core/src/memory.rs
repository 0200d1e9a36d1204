//! Large zeroed tables. Unlike a `Vec`, they report a lack of memory instead of aborting. Where the
//! system maps memory, they ask for huge pages, which makes first use and random access much faster.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use bytemuck::Zeroable;

pub const MIB: usize = 1 << 20;
const PAGE: usize = 4096;

static LIMIT: OnceLock<usize> = OnceLock::new();

/// Says how many bytes this process can hold. A system may grant more, and then kill it.
pub fn set_limit(bytes: usize) {
    LIMIT.get_or_init(|| bytes);
}

pub(crate) fn limit() -> Option<usize> {
    LIMIT.get().copied()
}

#[derive(Debug, thiserror::Error)]
#[error("not enough memory for a table of {} MiB", .0.div_ceil(MIB))]
pub struct OutOfMemory(pub usize);

#[cfg(not(target_family = "wasm"))]
mod pages {
    pub type Pages = memmap2::MmapMut;

    pub fn zeroed(bytes: usize) -> Option<Pages> {
        let pages = Pages::map_anon(bytes.max(1)).ok()?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(pages)
    }
}

#[cfg(target_family = "wasm")]
mod pages {
    #[derive(Clone, Copy, bytemuck::Zeroable)]
    #[repr(C, align(4096))]
    pub struct Page([u8; super::PAGE]);

    pub type Pages = Box<[Page]>;

    pub fn zeroed(bytes: usize) -> Option<Pages> {
        bytemuck::allocation::try_zeroed_slice_box(bytes.div_ceil(super::PAGE)).ok()
    }
}

pub(crate) struct Buffer<T> {
    pages: pages::Pages,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Buffer<T> {
    /// The system supplies each page when it is first used.
    pub fn zeroed(length: usize) -> Result<Buffer<T>, OutOfMemory> {
        const { assert!(align_of::<T>() <= PAGE && !std::mem::needs_drop::<T>()) };
        let bytes = length.checked_mul(size_of::<T>()).ok_or(OutOfMemory(usize::MAX))?;
        let pages = pages::zeroed(bytes).ok_or(OutOfMemory(bytes))?;
        Ok(Buffer { pages, length, items: PhantomData })
    }

    /// Takes every page now, so that no timed search pays for it.
    pub fn resident(length: usize) -> Result<Buffer<T>, OutOfMemory> {
        let mut buffer = Buffer::zeroed(length)?;
        let bytes = length * size_of::<T>();
        if limit().is_some_and(|limit| bytes > limit) {
            return Err(OutOfMemory(bytes));
        }
        for item in buffer.iter_mut().step_by((PAGE / size_of::<T>()).max(1)) {
            *item = std::hint::black_box(T::zeroed());
        }
        Ok(buffer)
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the pages are writable, aligned and hold `length` items. They began as
        // zeros, which are a valid `T`, and have only been written through `T` since.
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
