//! The memory of a sweep, in pages. A tile grows and shrinks from level to level by taking and
//! returning pages, so one level's worth of memory is enough.

use std::sync::Mutex;

use crate::simd::rotations::Wide;
use crate::threads::lock;

/// Shorter pages break up the streams that the processor prefetches; longer ones waste memory.
pub(super) const PAGE_LENGTH: usize = 128;

pub(super) const PAGE_BYTES: usize = size_of::<Page>();

pub(super) type Page = [Wide; PAGE_LENGTH];

/// The values of one tile, in order.
pub(super) type Pages<'a> = Vec<&'a mut Page>;

/// Packed tiles have outgrown the workspace.
#[derive(Debug)]
pub(super) struct OutOfPages;

/// The pages that no tile holds.
pub(super) struct Pool<'a>(Mutex<FreePages<'a>>);

struct FreePages<'a> {
    /// These are used first: they may still be in the cache, and they cause no page faults.
    returned: Pages<'a>,
    untouched: &'a mut [Page],
}

impl<'a> Pool<'a> {
    pub fn new(workspace: &'a mut [Page]) -> Pool<'a> {
        Pool(Mutex::new(FreePages { returned: Vec::new(), untouched: workspace }))
    }

    /// Makes `pages` just long enough for this many values.
    pub fn resize(&self, pages: &mut Pages<'a>, values: usize) -> Result<(), OutOfPages> {
        let wanted = values.div_ceil(PAGE_LENGTH);
        if wanted == pages.len() {
            return Ok(());
        }
        let mut free = lock(&self.0);
        free.returned.extend(pages.drain(wanted.min(pages.len())..));
        pages.reserve_exact(wanted - pages.len());
        while pages.len() < wanted {
            let page = free.returned.pop().or_else(|| free.untouched.split_off_first_mut());
            pages.push(page.ok_or(OutOfPages)?);
        }
        Ok(())
    }
}
