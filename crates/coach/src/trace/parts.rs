//! An exercise's tree, drawn in as many parts as keep its digits large enough on a page.

use super::label::View;
use super::layout::Layout;
use super::recording::Trace;
use super::svg::{Detail, Picture};

const MAX_COLUMNS: usize = 32;

pub(super) struct Parts<'a> {
    trace: &'a Trace,
    detail: Detail,
    layouts: Vec<Layout>,
}

impl Parts<'_> {
    pub fn sheet(trace: &Trace) -> Parts<'_> {
        Parts { detail: Detail::LeavesOnly, ..Parts::answers(trace) }
    }

    pub fn answers(trace: &Trace) -> Parts<'_> {
        let layouts = Layout::in_parts(trace, 0, MAX_COLUMNS);
        Parts { trace, detail: Detail::Everything(View::Max), layouts }
    }

    /// Begins a picture that is wide enough for every part.
    pub fn under_title(&self, title: &str) -> Picture {
        let mut picture = Picture::default();
        self.layouts.iter().for_each(|layout| picture.widen(layout));
        picture.caption(&format!("{title}, on {}", self.trace.position), true);
        picture
    }

    pub fn draw_all(&self, picture: &mut Picture) {
        (0..self.layouts.len()).for_each(|index| self.draw(index, picture));
    }

    /// A picture of each part, so that a printed page can end between two.
    pub fn pictures(&self, description: &str) -> Vec<String> {
        let picture = |index| {
            let mut picture = Picture::default();
            self.draw(index, &mut picture);
            picture.finish(description)
        };
        (0..self.layouts.len()).map(picture).collect()
    }

    fn draw(&self, index: usize, picture: &mut Picture) {
        let (layout, count) = (&self.layouts[index], self.layouts.len());
        picture.widen(layout);
        if count > 1 {
            let label = format!("Part {} of {count} of one tree, from left to right", index + 1);
            picture.caption(&label, true);
        }
        picture.tree(self.trace, layout, self.detail);
    }
}
