//! A colour and a marker for each name, which it keeps in all the charts of a report.

use std::collections::HashMap;

use super::Chart;
use super::canvas::{Color, Pixel};

/// Okabe and Ito's seven and then five of Paul Tol's, which colour-blind readers can tell apart.
const COLORS: [Color; 12] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933,
    0x332288, 0x117733, 0xaa4499,
];
/// Steps of this share of the colour wheel never come back to the same hue.
const GOLDEN_SECTION: f64 = 0.618_034;
/// The corners of each marker, in pixels from its middle.
const MARKERS: [&[(i8, i8)]; 4] = [
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (6, 4), (-6, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
];

#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub color: Color,
    shape: usize,
}

impl Marker {
    pub fn numbered(number: usize) -> Marker {
        // Red, green and blue peak a third of the wheel apart.
        let channel = |color: Color, third: u8| {
            let turns = number as f64 * GOLDEN_SECTION + f64::from(third) / 3.0;
            let level = [150.0, 115.0, 80.0][number % 3];
            color << 8 | (level + 80.0 * (turns * std::f64::consts::TAU).cos()) as Color
        };
        let color = COLORS.get(number).copied().unwrap_or_else(|| (0..3).fold(0, channel));
        Marker { color, shape: number % MARKERS.len() }
    }

    pub fn plain(color: Color) -> Marker {
        Marker { color, shape: 0 }
    }

    pub fn corners(self, (x, y): Pixel, size: f32) -> Vec<Pixel> {
        let corner = |&(dx, dy): &(i8, i8)| (x + size * f32::from(dx), y + size * f32::from(dy));
        MARKERS[self.shape].iter().map(corner).collect()
    }
}

pub(super) struct Palette(pub HashMap<String, Marker>);

impl Palette {
    /// Names get their markers in the order in which they first appear.
    pub fn of<'a>(charts: impl IntoIterator<Item = &'a Chart>) -> Palette {
        let mut markers = HashMap::new();
        for name in charts.into_iter().flat_map(Chart::names) {
            let next = Marker::numbered(markers.len());
            markers.entry(name.to_owned()).or_insert(next);
        }
        Palette(markers)
    }
}
