//! Sorting a few numbers only as far as they are asked for.

/// Returns the largest entry, and leaves the others in all but the last place. It does not branch.
#[inline(always)]
pub(crate) fn take_largest(entries: &mut [u32]) -> Option<u32> {
    let (&mut mut largest, others) = entries.split_last_mut()?;
    for entry in others {
        (largest, *entry) = (largest.max(*entry), largest.min(*entry));
    }
    Some(largest)
}
