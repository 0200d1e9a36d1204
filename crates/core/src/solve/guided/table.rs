//! A hash table that threads share. A new key always replaces the entry in its slot.

use std::sync::Mutex;

use bytemuck::Zeroable;

use crate::memory::{Buffer, OutOfMemory, bucket_of};
use crate::threads::lock;

/// Each shard has its own lock, so that threads seldom wait.
const SHARDS: usize = 64;

/// A key is stored with its bits flipped, so that zeroed memory matches none.
pub(super) struct SharedTable<T>(Vec<Mutex<Buffer<(u64, T)>>>);

impl<T: Copy + Zeroable> SharedTable<T> {
    pub fn new(bytes: usize) -> Result<SharedTable<T>, OutOfMemory> {
        let length = (bytes / SHARDS / size_of::<(u64, T)>()).max(1);
        let shards = (0..SHARDS).map(|_| Buffer::zeroed(length).map(Mutex::new));
        shards.collect::<Result<_, _>>().map(SharedTable)
    }

    #[inline(always)]
    fn with_slot<R>(&self, key: u64, work: impl FnOnce(&mut (u64, T)) -> R) -> R {
        let mut shard = lock(&self.0[bucket_of(key.rotate_left(23), SHARDS)]);
        let index = bucket_of(key, shard.len());
        work(&mut shard[index])
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<T> {
        self.with_slot(key, |&mut (resident, value)| (resident == !key).then_some(value))
    }

    /// Applies `change` to the key's value, or to `fallback` if it has none. The result is stored
    /// both in the table and in `fallback`.
    #[inline(always)]
    pub fn update<R>(&self, key: u64, fallback: &mut T, change: impl FnOnce(&mut T) -> R) -> R {
        self.with_slot(key, |slot| {
            if slot.0 == !key {
                *fallback = slot.1;
            }
            let result = change(fallback);
            *slot = (!key, *fallback);
            result
        })
    }
}
