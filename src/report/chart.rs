//! What a chart shows, and its files.

use std::path::Path;

use anyhow::Result;

use super::canvas::Canvas;
use super::palette::Palette;
use super::{Axis, drawing};

/// The widths of a chart on a page or in a file, and on a phone.
pub(super) const WIDE: f32 = 960.0;
pub(super) const NARROW: f32 = 360.0;
pub(super) const SCREEN_DPI: f32 = 96.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    /// The ends of an error bar in y.
    pub interval: Option<(f64, f64)>,
    /// Drawn hollow and left off the line.
    pub is_unfinished: bool,
    /// A sign such as `??`, for which the point is ringed.
    pub flag: Option<&'static str>,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Point {
        Point { x, y, interval: None, is_unfinished: false, flag: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Line,
    MarkersOnly,
    /// Grey and dashed: theory to compare the data with.
    Reference,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub name: String,
    pub stroke: Stroke,
    pub points: Vec<Point>,
}

/// A row of a chart: a name, and a point with its error bar.
#[derive(Clone)]
pub(crate) struct Bar {
    pub name: String,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// Written beside it.
    pub text: String,
}

#[derive(Clone)]
pub(crate) enum Plot {
    Lines { x: Axis, y: Axis, series: Vec<Series> },
    Bars { axis: Axis, bars: Vec<Bar> },
}

pub(crate) struct Chart {
    pub title: String,
    pub subtitle: String,
    pub plot: Plot,
}

impl Series {
    pub fn line(name: &str, points: impl IntoIterator<Item = Point>) -> Series {
        Series { name: name.to_owned(), stroke: Stroke::Line, points: points.into_iter().collect() }
    }
}

impl Chart {
    /// Series without points are left out.
    pub fn lines(title: &str, subtitle: &str, [x, y]: [Axis; 2], mut series: Vec<Series>) -> Chart {
        series.retain(|series| !series.points.is_empty());
        Chart { title: title.into(), subtitle: subtitle.into(), plot: Plot::Lines { x, y, series } }
    }

    /// The names of its bars, or of its series apart from references.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let (bars, series): (&[Bar], &[Series]) = match &self.plot {
            Plot::Bars { bars, .. } => (bars, &[]),
            Plot::Lines { series, .. } => (&[], series),
        };
        let data = series.iter().filter(|series| series.stroke != Stroke::Reference);
        bars.iter().map(|bar| &bar.name[..]).chain(data.map(|series| &series.name[..]))
    }

    pub(super) fn draw(&self, palette: &Palette, width: f32) -> Canvas {
        drawing::draw(self, palette, width, None)
    }

    /// A PNG if the name ends that way, and an SVG otherwise.
    pub fn to_bytes(&self, name: &Path) -> Result<Vec<u8>> {
        let canvas = self.draw(&Palette::of([self]), WIDE);
        match has_extension(name, "png") {
            true => canvas.to_png(1.0, SCREEN_DPI),
            false => Ok(canvas.to_svg(1.0, "")?.into()),
        }
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
