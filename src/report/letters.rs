//! The letters of charts: their widths, and their pixels in a PNG. Plotters would set each letter
//! on a whole pixel and without its side bearing, which spaces them unevenly.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, point};

use super::canvas::{Anchor, Color, Pixel};

/// The font is built in, so that charts need none from the system. Few sans-serif fonts are wider,
/// so text that is laid out with it also fits in whichever one shows an SVG.
static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is sound"));
/// The font's own units to an em.
const EM: f32 = 2048.0;
/// How far below the middle of a line its letters stand, in ems.
const BASELINE: f32 = 0.35;

fn advance(c: char) -> f32 {
    let glyph = FONT.glyph_id(c);
    // A letter that the font lacks is likely to be a wide one.
    if glyph.0 == 0 { EM } else { FONT.h_advance_unscaled(glyph) }
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub size: f32,
    pub color: Color,
}

impl TextStyle {
    pub fn char_width(self, c: char) -> f32 {
        static ASCII: LazyLock<Vec<f32>> = LazyLock::new(|| ('\0'..='~').map(advance).collect());
        self.size * ASCII.get(c as usize).copied().unwrap_or_else(|| advance(c)) / EM
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| self.char_width(c)).sum()
    }
}

pub(super) struct Bitmap {
    pub width: usize,
    /// Row by row, from the top.
    pub rgb: Vec<u8>,
}

impl Bitmap {
    pub fn write(&mut self, text: &str, (x, y): Pixel, anchor: Anchor, style: TextStyle) {
        let unit = style.size / EM;
        let (mut glyphs, mut length) = (Vec::new(), 0.0);
        for glyph in text.chars().map(|c| FONT.glyph_id(c)) {
            length +=
                glyphs.last().map_or(0.0, |&(last, _)| unit * FONT.kern_unscaled(last, glyph));
            glyphs.push((glyph, length));
            length += unit * FONT.h_advance_unscaled(glyph);
        }
        let (along, across) = if anchor == Anchor::Upwards { (-y, x) } else { (x, y) };
        let start = along - length * [0.0, 0.5, 1.0, 0.5][anchor as usize];
        let baseline = (across + BASELINE * style.size).round();
        for (glyph, offset) in glyphs {
            let place = point(start + offset, baseline);
            let glyph = glyph.with_scale_and_position(unit * FONT.height_unscaled(), place);
            let Some(outline) = FONT.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, coverage| {
                let (u, v) = (corner.x as i32 + right as i32, corner.y as i32 + down as i32);
                let (x, y) = if anchor == Anchor::Upwards { (v, -u) } else { (u, v) };
                self.blend(x, y, style.color, coverage.min(1.0));
            });
        }
    }

    fn blend(&mut self, x: i32, y: i32, color: Color, coverage: f32) {
        if x < 0 || y < 0 || x as usize >= self.width {
            return;
        }
        let at = 3 * (y as usize * self.width + x as usize);
        for (old, &new) in self.rgb.iter_mut().skip(at).zip(&color.to_be_bytes()[1..]) {
            *old = (f32::from(*old) * (1.0 - coverage) + f32::from(new) * coverage + 0.5) as u8;
        }
    }
}
