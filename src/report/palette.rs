//! A colour of its own and a marker for each series.

use plotters::style::{Color, HSLColor, RGBColor};

/// Okabe and Ito's seven and then five of Paul Tol's, which colour-blind readers can tell apart.
const COLORS: [u32; 12] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933,
    0x332288, 0x117733, 0xaa4499,
];
/// Steps of this share of the colour wheel never come back to the same hue.
const GOLDEN_SECTION: f64 = 0.618_034;
const MARKERS: [&[(i32, i32)]; 4] = [
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (6, 4), (-6, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
];

pub(super) fn color(series: usize) -> RGBColor {
    let (red, green, blue) = match COLORS.get(series).map(|color| color.to_be_bytes()) {
        Some([_, red, green, blue]) => (red, green, blue),
        None => {
            let lightness = [0.62, 0.45, 0.28][series % 3];
            HSLColor((series as f64 * GOLDEN_SECTION).fract(), 0.65, lightness).to_rgba().rgb()
        }
    };
    RGBColor(red, green, blue)
}

/// The corners of a marker, in pixels from its middle.
pub(super) fn marker(series: usize) -> &'static [(i32, i32)] {
    MARKERS[series % MARKERS.len()]
}
