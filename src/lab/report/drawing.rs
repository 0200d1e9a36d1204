//! Draws a chart with plotters.

use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Bar, Chart, Plot, Point, Scale, Series, Stroke};
use crate::support::input::printable;

pub(super) const FONT: &str = "sans-serif";
const WIDTH: u32 = 960;
const HEADING: u32 = 64;
const LINES_HEIGHT: u32 = 440;
const LEGEND_ROW: u32 = 22;
const BAR_ROW: u32 = 30;
const NAME_LIMIT: usize = 50;
const INK: RGBColor = RGBColor(0x1c, 0x1e, 0x21);
const GREY: RGBColor = RGBColor(0x70, 0x74, 0x7c);
const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xea);
/// Okabe and Ito's colours, which colour-blind readers can tell apart. With the four marker shapes
/// they give 28 different series.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
];
const MARKERS: [&[(i32, i32)]; 4] = [
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (6, 4), (-6, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
];

type Area<B> = DrawingArea<B, Shift>;
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Pixel = (i32, i32);

/// A long name keeps both ends, since spellings often differ only in the last key.
fn shortened(name: &str, limit: usize) -> String {
    let characters: Vec<char> =
        printable(name).chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    if characters.len() <= limit {
        return characters.into_iter().collect();
    }
    characters[..limit / 2]
        .iter()
        .chain(&['…'])
        .chain(&characters[characters.len() + 1 - limit / 2..])
        .collect()
}

fn legend_columns(series: &[Series]) -> usize {
    let longest =
        series.iter().map(|series| series.name.chars().count().min(NAME_LIMIT)).max().unwrap_or(0);
    (880 / (8 * longest + 50)).clamp(2, 5)
}

pub(super) fn size(chart: &Chart) -> (u32, u32) {
    let body = match &chart.plot {
        Plot::Lines { series, .. } => {
            LINES_HEIGHT + LEGEND_ROW * series.len().div_ceil(legend_columns(series)) as u32 + 16
        }
        Plot::Bars { bars, .. } => BAR_ROW * bars.len().max(1) as u32 + 70,
    };
    (WIDTH, HEADING + body)
}

fn style(size: u32, color: RGBColor, side: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&color).pos(Pos::new(side, VPos::Center))
}

pub(super) fn draw<B: DrawingBackend>(chart: &Chart, area: Area<B>) -> Drawn<B> {
    area.fill(&WHITE)?;
    area.draw_text(&shortened(&chart.title, 75), &style(23, INK, HPos::Left), (20, 24))?;
    area.draw_text(&shortened(&chart.subtitle, 130), &style(15, GREY, HPos::Left), (20, 49))?;
    match &chart.plot {
        Plot::Lines { x, y, series } => draw_lines(&area, x, y, series)?,
        Plot::Bars { axis, bars } => draw_bars(&area, axis, bars)?,
    }
    area.present()
}

fn draw_lines<B: DrawingBackend>(
    area: &Area<B>,
    x: &Axis,
    y: &Axis,
    series: &[Series],
) -> Drawn<B> {
    let points = || series.iter().flat_map(|series| &series.points);
    let heights = points().flat_map(|point| point.interval.map_or([point.y; 2], <[f64; 2]>::from));
    let frame = area.clone().shrink((0, HEADING), (WIDTH, LINES_HEIGHT));
    let mut builder = ChartBuilder::on(&frame);
    builder.margin(8).margin_right(30).x_label_area_size(48).y_label_area_size(84);
    let mut context =
        builder.build_cartesian_2d(x.fit(points().map(|point| point.x)), y.fit(heights))?;
    let mut mesh = context.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(GREY).label_style((FONT, 16, &INK));
    mesh.x_desc(&x.label).y_desc(&y.label).draw()?;

    let columns = legend_columns(series);
    let mut references = 0;
    for (index, Series { name, stroke, points }) in series.iter().enumerate() {
        let color =
            if *stroke == Stroke::Reference { GREY } else { PALETTE[index % PALETTE.len()] };
        references += i32::from(*stroke == Stroke::Reference);
        let line = |pixels: Vec<Pixel>| match stroke {
            Stroke::Line => area.draw(&PathElement::new(pixels, color.stroke_width(2))),
            Stroke::Reference => area.draw(&DashedPathElement::new(
                pixels,
                12 / references.pow(2),
                4,
                color.stroke_width(2),
            )),
            Stroke::MarkersOnly => Ok(()),
        };
        let pixel = |point: &Point| context.backend_coord(&(point.x, point.y));
        line(points.iter().filter(|point| !point.is_unfinished).map(pixel).collect())?;
        for point in points.iter().filter(|_| *stroke != Stroke::Reference || points.len() == 1) {
            if let Some((low, high)) = point.interval {
                draw_error_bar(
                    area,
                    [low, high].map(|y| context.backend_coord(&(point.x, y))),
                    color,
                )?;
            }
            draw_marker(area, pixel(point), index, color, point.is_unfinished)?;
        }
        let left = 40 + (index % columns * 880 / columns) as i32;
        let middle = (HEADING + LINES_HEIGHT + LEGEND_ROW * (index / columns) as u32) as i32 + 14;
        line(vec![(left, middle), (left + 32, middle)])?;
        if *stroke != Stroke::Reference || points.len() == 1 {
            draw_marker(area, (left + 16, middle), index, color, false)?;
        }
        area.draw_text(
            &shortened(name, NAME_LIMIT),
            &style(16, INK, HPos::Left),
            (left + 40, middle),
        )?;
    }
    Ok(())
}

fn draw_marker<B: DrawingBackend>(
    area: &Area<B>,
    (x, y): Pixel,
    series: usize,
    color: RGBColor,
    is_hollow: bool,
) -> Drawn<B> {
    let mut corners: Vec<Pixel> =
        MARKERS[series % MARKERS.len()].iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    area.draw(&Polygon::new(corners.clone(), if is_hollow { WHITE } else { color }))?;
    corners.push(corners[0]);
    area.draw(&PathElement::new(corners, color))
}

fn draw_error_bar<B: DrawingBackend>(
    area: &Area<B>,
    ends: [Pixel; 2],
    color: RGBColor,
) -> Drawn<B> {
    let (dx, dy) = if ends[0].0 == ends[1].0 { (3, 0) } else { (0, 5) };
    area.draw(&PathElement::new(ends, color))?;
    ends.iter().try_for_each(|&(x, y)| {
        area.draw(&PathElement::new([(x - dx, y - dy), (x + dx, y + dy)], color))
    })
}

fn draw_bars<B: DrawingBackend>(area: &Area<B>, axis: &Axis, bars: &[Bar]) -> Drawn<B> {
    let widest = |text: fn(&Bar) -> &str| {
        8 * bars.iter().map(|bar| text(bar).chars().count().min(NAME_LIMIT)).max().unwrap_or(0)
            as u32
    };
    let scale =
        axis.fit(bars.iter().flat_map(|bar| bar.interval.map_or([bar.value; 2], <[f64; 2]>::from)));
    let rows = Axis::new("", Scale::Whole).fit([0.0].into_iter());
    let frame =
        area.margin(HEADING + 4, 10, widest(|bar| &bar.name) + 30, widest(|bar| &bar.text) + 30);
    let (start, end) = (scale.range().start, scale.range().end);
    let mut context =
        ChartBuilder::on(&frame).x_label_area_size(48).build_cartesian_2d(scale, rows)?;
    let mut mesh = context.configure_mesh();
    mesh.max_light_lines(0)
        .disable_y_mesh()
        .bold_line_style(GRID)
        .axis_style(GREY)
        .label_style((FONT, 16, &INK));
    mesh.x_desc(&axis.label).draw()?;
    for (index, bar) in bars.iter().enumerate() {
        let middle = (HEADING + 8 + BAR_ROW * index as u32 + BAR_ROW / 2) as i32;
        let at = |value: f64, dy: i32| (context.backend_coord(&(value, 0.0)).0, middle + dy);
        match bar.interval {
            Some((low, high)) => {
                draw_error_bar(area, [at(low, 0), at(high, 0)], PALETTE[0])?;
                draw_marker(area, at(bar.value, 0), 0, PALETTE[0], false)?;
            }
            None => {
                area.draw(&Rectangle::new([at(start, -9), at(bar.value, 9)], PALETTE[0].filled()))?
            }
        }
        area.draw_text(
            &shortened(&bar.name, NAME_LIMIT),
            &style(16, INK, HPos::Right),
            (at(start, 0).0 - 10, middle),
        )?;
        area.draw_text(&bar.text, &style(16, INK, HPos::Left), (at(end, 0).0 + 10, middle))?;
    }
    Ok(())
}
