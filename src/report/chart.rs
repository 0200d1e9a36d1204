//! What a chart shows, and its files.

use std::path::Path;
use std::sync::Once;

use anyhow::{Result, anyhow};
use plotters::prelude::{BitMapBackend, FontStyle, IntoDrawingArea, SVGBackend};
use plotters::style::register_font;

use super::{Axis, drawing};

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

pub(crate) struct Series {
    pub name: String,
    pub stroke: Stroke,
    pub points: Vec<Point>,
}

/// A row of a chart: a name, and a point with its error bar.
pub(crate) struct Bar {
    pub name: String,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// Written beside it.
    pub text: String,
}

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

/// The font is built in, so that charts need none from the system.
fn load_font() {
    static LOADED: Once = Once::new();
    // If this fails, drawing reports that the font is missing.
    LOADED
        .call_once(|| _ = register_font(drawing::FONT, FontStyle::Normal, dejavu::sans::regular()));
}

impl Chart {
    /// Series without points are left out.
    pub fn lines(title: &str, subtitle: &str, [x, y]: [Axis; 2], mut series: Vec<Series>) -> Chart {
        series.retain(|series| !series.points.is_empty());
        Chart { title: title.into(), subtitle: subtitle.into(), plot: Plot::Lines { x, y, series } }
    }

    pub(super) fn to_svg(&self) -> Result<String> {
        load_font();
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, drawing::size(self)).into_drawing_area();
        drawing::draw(self, area).map_err(|error| anyhow!("cannot draw a chart: {error}"))?;
        Ok(svg)
    }

    /// A PNG if the name ends that way, and an SVG otherwise.
    pub fn to_bytes(&self, name: &Path) -> Result<Vec<u8>> {
        let is_png = name.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
        if is_png { self.to_png() } else { Ok(self.to_svg()?.into()) }
    }

    pub(super) fn to_png(&self) -> Result<Vec<u8>> {
        load_font();
        let (width, height) = drawing::size(self);
        let mut pixels = vec![0; 3 * width as usize * height as usize];
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        drawing::draw(self, area).map_err(|error| anyhow!("cannot draw a chart: {error}"))?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(bytes)
    }
}
