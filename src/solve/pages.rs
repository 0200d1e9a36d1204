//! The memory of a sweep, in pages. A tile grows and shrinks from level to level by taking and
//! returning pages, so one level's worth of memory is enough.

use std::sync::Mutex;

use crate::simd::turns::Wide;
use crate::support::threads::lock;

/// Shorter pages break up the streams that the processor prefetches; longer ones waste memory.
pub(super) const PAGE_LENGTH: usize = 128;

pub(super) type Page = [Wide; PAGE_LENGTH];

/// The values of one tile, in order.
pub(super) type Pages<'a> = Vec<&'a mut Page>;

/// The pages that no tile holds.
pub(super) struct Pool<'a>(Mutex<Stock<'a>>);

struct Stock<'a> {
    /// Used first: they may still be in the cache, and the system need not supply them.
    returned: Pages<'a>,
    untouched: &'a mut [Page],
}

impl<'a> Pool<'a> {
    pub fn new(workspace: &'a mut [Page]) -> Pool<'a> {
        Pool(Mutex::new(Stock { returned: Vec::new(), untouched: workspace }))
    }

    /// Makes `pages` just long enough for this many values.
    pub fn resize(&self, pages: &mut Pages<'a>, values: usize) {
        let wanted = values.div_ceil(PAGE_LENGTH);
        if wanted == pages.len() {
            return;
        }
        let mut stock = lock(&self.0);
        stock.returned.extend(pages.drain(wanted.min(pages.len())..));
        pages.resize_with(wanted, || {
            let page = stock.returned.pop().or_else(|| stock.untouched.split_off_first_mut());
            page.expect("the workspace is sized for the most pages in use at once")
        });
    }
}
