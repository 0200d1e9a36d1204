//! Draws a chart with plotters.

use pentago_core::text::printable;
use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Bar, Chart, Plot, Point, Scale, Series, Stroke, names, palette, wrap};

pub(super) const FONT: &str = "sans-serif";
const WIDTH: u32 = 960;
const TITLE_HEIGHT: u32 = 44;
const TEXT_ROW: u32 = 19;
const LINES_HEIGHT: u32 = 440;
const LEGEND_ROW: u32 = 22;
/// The characters that fit a line of the subtitle, of the legend, and of a name beside a bar.
const SUBTITLE_WIDTH: usize = 125;
const LEGEND_WIDTH: usize = 110;
const BAR_NAME_WIDTH: usize = 40;
const INK: RGBColor = RGBColor(0x1c, 0x1e, 0x21);
const GREY: RGBColor = RGBColor(0x70, 0x74, 0x7c);
const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xea);

type Area<B> = DrawingArea<B, Shift>;
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Pixel = (i32, i32);

/// A long name keeps both ends, since specs often differ only in the last key.
fn shortened(name: &str, limit: usize) -> String {
    let characters: Vec<char> =
        printable(name).chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    if characters.len() <= limit {
        return characters.into_iter().collect();
    }
    let (head, tail) = (&characters[..limit / 2], &characters[characters.len() + 1 - limit / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

/// The text of a chart, shortened and wrapped to fit.
struct Labels {
    subtitle: Vec<String>,
    /// The name of each series or bar, without the parts that all of them share.
    names: Vec<String>,
}

impl Labels {
    fn of(chart: &Chart) -> Labels {
        let (mut data, mut references) = (Vec::new(), Vec::new());
        match &chart.plot {
            Plot::Bars { bars, .. } => data.extend(bars.iter().map(|bar| bar.name.clone())),
            Plot::Lines { series, .. } => {
                for (place, Series { name, stroke, .. }) in series.iter().enumerate() {
                    match stroke {
                        Stroke::Reference => references.push((place, name.clone())),
                        _ => data.push(name.clone()),
                    }
                }
            }
        }
        let shared = names::remove_shared(&mut data)
            .map(|shared| format!("The names are short for {shared}"));
        references.into_iter().for_each(|(place, name)| data.insert(place, name));
        let lines =
            wrap(&chart.subtitle, SUBTITLE_WIDTH).into_iter().filter(|line| !line.is_empty());
        let lines = lines.chain(shared.map(Into::into));
        Labels {
            subtitle: lines.map(|line| shortened(&line, SUBTITLE_WIDTH)).collect(),
            names: data.iter().map(|name| shortened(name, LEGEND_WIDTH)).collect(),
        }
    }

    fn heading_height(&self) -> u32 {
        TITLE_HEIGHT + TEXT_ROW * self.subtitle.len() as u32
    }

    fn legend_columns(&self) -> usize {
        let longest = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        (880 / (8 * longest + 50)).clamp(1, 5)
    }

    /// The lines of each bar's name, and the height of a row.
    fn bar_rows(&self) -> (Vec<Vec<String>>, u32) {
        let split = |name: &String| names::split_into_lines(name, BAR_NAME_WIDTH);
        let rows = Vec::from_iter(self.names.iter().map(split));
        let lines = rows.iter().map(Vec::len).max().unwrap_or(1);
        (rows, 11 + TEXT_ROW * lines as u32)
    }
}

pub(super) fn size(chart: &Chart) -> (u32, u32) {
    let labels = Labels::of(chart);
    let count = labels.names.len();
    let body = match &chart.plot {
        Plot::Lines { .. } => {
            LINES_HEIGHT + LEGEND_ROW * count.div_ceil(labels.legend_columns()) as u32 + 16
        }
        Plot::Bars { .. } => labels.bar_rows().1 * count.max(1) as u32 + 70,
    };
    (WIDTH, labels.heading_height() + body)
}

fn style(size: u32, color: RGBColor, side: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&color).pos(Pos::new(side, VPos::Center))
}

pub(super) fn draw<B: DrawingBackend>(chart: &Chart, area: Area<B>) -> Drawn<B> {
    area.fill(&WHITE)?;
    area.draw_text(&shortened(&chart.title, 75), &style(23, INK, HPos::Left), (20, 24))?;
    let labels = Labels::of(chart);
    for (line, middle) in labels.subtitle.iter().zip((49..).step_by(TEXT_ROW as usize)) {
        area.draw_text(line, &style(15, GREY, HPos::Left), (20, middle))?;
    }
    match &chart.plot {
        Plot::Lines { x, y, series } => draw_lines(&area, &labels, [x, y], series)?,
        Plot::Bars { axis, bars } => draw_bars(&area, &labels, axis, bars)?,
    }
    area.present()
}

fn draw_lines<B: DrawingBackend>(
    area: &Area<B>,
    labels: &Labels,
    [x, y]: [&Axis; 2],
    series: &[Series],
) -> Drawn<B> {
    let points = || series.iter().flat_map(|series| &series.points);
    let heights = points().flat_map(|point| point.interval.map_or([point.y; 2], <[f64; 2]>::from));
    let top = labels.heading_height();
    let frame = area.clone().shrink((0, top), (WIDTH, LINES_HEIGHT));
    let mut builder = ChartBuilder::on(&frame);
    builder.margin(8).margin_right(30).x_label_area_size(48).y_label_area_size(84);
    let mut context =
        builder.build_cartesian_2d(x.fit(points().map(|point| point.x)), y.fit(heights))?;
    let mut mesh = context.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(GREY).label_style((FONT, 16, &INK));
    mesh.x_desc(&x.label).y_desc(&y.label).draw()?;

    let columns = labels.legend_columns();
    let mut references = 0;
    for (index, Series { stroke, points, .. }) in series.iter().enumerate() {
        let color = if *stroke == Stroke::Reference { GREY } else { palette::color(index) };
        references += i32::from(*stroke == Stroke::Reference);
        let pen = color.stroke_width(2);
        let line = |pixels: Vec<Pixel>| match stroke {
            Stroke::Line => area.draw(&PathElement::new(pixels, pen)),
            Stroke::Reference => {
                area.draw(&DashedPathElement::new(pixels, 12 / references.pow(2), 4, pen))
            }
            Stroke::MarkersOnly => Ok(()),
        };
        let pixel = |point: &Point| context.backend_coord(&(point.x, point.y));
        line(points.iter().filter(|point| !point.is_unfinished).map(pixel).collect())?;
        for point in points.iter().filter(|_| *stroke != Stroke::Reference || points.len() == 1) {
            if let Some((low, high)) = point.interval {
                let ends = [low, high].map(|y| context.backend_coord(&(point.x, y)));
                draw_error_bar(area, ends, color)?;
            }
            draw_marker(area, pixel(point), index, color, point.is_unfinished)?;
            point.flag.map_or(Ok(()), |flag| draw_flag(area, pixel(point), flag))?;
        }
        let left = 40 + (index % columns * 880 / columns) as i32;
        let middle = (top + LINES_HEIGHT + LEGEND_ROW * (index / columns) as u32) as i32 + 14;
        line(vec![(left, middle), (left + 32, middle)])?;
        if *stroke != Stroke::Reference || points.len() == 1 {
            draw_marker(area, (left + 16, middle), index, color, false)?;
        }
        area.draw_text(&labels.names[index], &style(16, INK, HPos::Left), (left + 40, middle))?;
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
        palette::marker(series).iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    area.draw(&Polygon::new(corners.clone(), if is_hollow { WHITE } else { color }))?;
    corners.push(corners[0]);
    area.draw(&PathElement::new(corners, color))
}

fn draw_flag<B: DrawingBackend>(area: &Area<B>, (x, y): Pixel, flag: &str) -> Drawn<B> {
    area.draw(&Circle::new((x, y), 10, INK))?;
    area.draw_text(flag, &style(18, INK, HPos::Center), (x, y - 20))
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

fn draw_bars<B: DrawingBackend>(
    area: &Area<B>,
    labels: &Labels,
    axis: &Axis,
    bars: &[Bar],
) -> Drawn<B> {
    let (top, (names, row_height)) = (labels.heading_height(), labels.bar_rows());
    let room = |text: &String| 8 * text.chars().count() as u32 + 30;
    let left = names.iter().flatten().map(room).max().unwrap_or(0);
    let right = bars.iter().map(|bar| room(&bar.text)).max().unwrap_or(0).min(WIDTH / 2);
    let scale =
        axis.fit(bars.iter().flat_map(|bar| bar.interval.map_or([bar.value; 2], <[f64; 2]>::from)));
    let rows = Axis::new("", Scale::Whole).fit([0.0].into_iter());
    let frame = area.margin(top + 4, 10, left, right);
    let (start, end) = (scale.range().start, scale.range().end);
    let mut context =
        ChartBuilder::on(&frame).x_label_area_size(48).build_cartesian_2d(scale, rows)?;
    let mut mesh = context.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(GREY).label_style((FONT, 16, &INK));
    mesh.disable_y_mesh().x_desc(&axis.label).draw()?;
    for (index, (bar, name)) in bars.iter().zip(names).enumerate() {
        let middle = (top + 8 + row_height * index as u32 + row_height / 2) as i32;
        let at = |value: f64| (context.backend_coord(&(value, 0.0)).0, middle);
        area.draw(&PathElement::new([at(start), at(end)], GRID))?;
        if let Some((low, high)) = bar.interval {
            draw_error_bar(area, [at(low), at(high)], palette::color(0))?;
        }
        draw_marker(area, at(bar.value), 0, palette::color(0), false)?;
        let first = middle - (TEXT_ROW * (name.len() as u32 - 1) / 2) as i32;
        for (line, middle) in name.iter().zip((first..).step_by(TEXT_ROW as usize)) {
            area.draw_text(line, &style(16, INK, HPos::Right), (at(start).0 - 10, middle))?;
        }
        area.draw_text(&bar.text, &style(16, INK, HPos::Left), (at(end).0 + 10, middle))?;
    }
    Ok(())
}
