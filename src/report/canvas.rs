//! A chart that has been laid out, which plotters draws as SVG or PNG.

use std::fmt::Display;

use anyhow::{Result, anyhow};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    BitMapBackend, DrawingArea, DrawingBackend, FontTransform, IntoDrawingArea, IntoFont,
    PathElement, Polygon, RGBColor, SVGBackend, ShapeStyle, WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::letters::{Bitmap, TextStyle};

/// Across from the left, and down from the top.
pub(super) type Pixel = (f32, f32);
/// As in `0xrrggbb`.
pub(super) type Color = u32;

/// Plotters has only whole coordinates, so an SVG has this many to a pixel.
const SVG_UNITS: f32 = 10.0;
/// Plotters takes the size of a font as the height of its lines.
const LINE_PER_EM: f32 = 1.24;
const DASH_GAP: f32 = 4.0;
const INCHES_PER_METRE: f32 = 39.37;

/// The part of a text that is set at its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a text that reads upwards.
    Upwards,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub color: Color,
    pub width: f32,
    pub dash: Option<f32>,
}

impl Pen {
    pub const fn solid(color: Color, width: f32) -> Pen {
        Pen { color, width, dash: None }
    }
}

pub(super) enum Shape {
    Line(Vec<Pixel>, Pen),
    Polygon(Vec<Pixel>, Color),
    Text(String, Pixel, Anchor, TextStyle),
}

/// Its shapes lie on white, the later above the earlier.
pub(super) struct Canvas {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Canvas {
    pub fn line(&mut self, points: impl IntoIterator<Item = Pixel>, pen: Pen) {
        self.shapes.push(Shape::Line(points.into_iter().collect(), pen));
    }

    /// A centred text is moved aside if it would cross the edge.
    pub fn text(&mut self, text: &str, (mut x, y): Pixel, anchor: Anchor, style: TextStyle) {
        if anchor == Anchor::Middle {
            let half = style.width(text) / 2.0;
            x = x.min(self.width - half).max(half);
        }
        self.shapes.push(Shape::Text(text.to_owned(), (x, y), anchor, style));
    }

    /// One pixel of the canvas is `scale` of the `unit`, such as `mm`.
    pub fn to_svg(&self, scale: f32, unit: &str) -> Result<String> {
        let (mut svg, (width, height)) = (String::new(), self.size(SVG_UNITS));
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        area.fill(&WHITE).map_err(cannot_draw)?;
        self.paint(area, SVG_UNITS, true)?;
        let size = format!(
            r#"width="{:.1}{unit}" height="{:.1}{unit}""#,
            self.width * scale,
            self.height * scale
        );
        Ok(svg.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1))
    }

    /// One pixel of the canvas is `scale` of the image's, and `dpi` of those make an inch.
    pub fn to_png(&self, scale: f32, dpi: f32) -> Result<Vec<u8>> {
        let (width, height) = self.size(scale);
        let mut rgb = vec![u8::MAX; 3 * width as usize * height as usize];
        let area = BitMapBackend::with_buffer(&mut rgb, (width, height)).into_drawing_area();
        self.paint(area, scale, false)?;
        let mut bitmap = Bitmap { width: width as usize, rgb };
        for shape in &self.shapes {
            if let Shape::Text(text, (x, y), anchor, style) = shape {
                let style = TextStyle { size: style.size * scale, ..*style };
                bitmap.write(text, (x * scale, y * scale), *anchor, style);
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        let (density, unit) = ((dpi * INCHES_PER_METRE).round() as u32, png::Unit::Meter);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours compress well as they are.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.write_header()?.write_image_data(&bitmap.rgb)?;
        Ok(bytes)
    }

    fn size(&self, scale: f32) -> (u32, u32) {
        ((self.width * scale).round() as u32, (self.height * scale).round() as u32)
    }

    fn paint<B: DrawingBackend>(
        &self,
        area: DrawingArea<B, Shift>,
        scale: f32,
        with_text: bool,
    ) -> Result<()> {
        let at = |&(x, y): &Pixel| ((x * scale) as i32, (y * scale) as i32);
        let all = |points: &[Pixel]| Vec::from_iter(points.iter().map(at));
        let length = |length: f32| (length * scale).round() as u32;
        let rgb = |color: &Color| RGBColor((color >> 16) as u8, (color >> 8) as u8, *color as u8);
        let draw = |shape: &Shape| match shape {
            Shape::Line(points, Pen { color, width, dash }) => {
                let pen = ShapeStyle::from(rgb(color)).stroke_width(length(*width));
                match dash.map(length) {
                    None => area.draw(&PathElement::new(all(points), pen)),
                    Some(dash) => {
                        area.draw(&DashedPathElement::new(all(points), dash, length(DASH_GAP), pen))
                    }
                }
            }
            Shape::Polygon(corners, color) => area.draw(&Polygon::new(all(corners), rgb(color))),
            Shape::Text(..) if !with_text => Ok(()),
            Shape::Text(text, place, anchor, TextStyle { size, color }) => {
                let side = [HPos::Left, HPos::Center, HPos::Right, HPos::Center][*anchor as usize];
                let turn = match anchor {
                    Anchor::Upwards => FontTransform::Rotate270,
                    _ => FontTransform::None,
                };
                let font = ("sans-serif", length(size * LINE_PER_EM)).into_font().transform(turn);
                area.draw_text(
                    text,
                    &font.color(&rgb(color)).pos(Pos::new(side, VPos::Center)),
                    at(place),
                )
            }
        };
        self.shapes.iter().try_for_each(draw).and_then(|()| area.present()).map_err(cannot_draw)
    }
}

fn cannot_draw(error: impl Display) -> anyhow::Error {
    anyhow!("cannot draw a chart: {error}")
}
