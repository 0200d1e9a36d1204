//! Lays out a chart at any width, from a phone's to a page's.

use pentago_core::text::printable;

use super::axis::FittedAxis;
use super::canvas::{Anchor, Canvas, Color, Pen, Pixel, Shape};
use super::letters::TextStyle;
use super::palette::{Marker, Palette};
use super::{Axis, Bar, Chart, Plot, Point, Scale, Series, Stroke, names};

const INK: Color = 0x1c1e21;
const GREY: Color = 0x666a72;
const TITLE: TextStyle = TextStyle { size: 18.0, color: INK };
const SUBTITLE: TextStyle = TextStyle { size: 13.0, color: GREY };
pub(super) const LABEL: TextStyle = TextStyle { size: 14.0, color: INK };
const AXIS: Pen = Pen::solid(GREY, 1.0);
const GRID: Pen = Pen::solid(0xe4e6ea, 1.0);

const MARGIN: f32 = 8.0;
/// The height of a line of labels.
const LINE: f32 = 19.0;
/// The room for a series' stroke before its name in the legend.
const KEY: f32 = 38.0;
const MIN_PLOT: f32 = 120.0;
/// The most characters of a name, and of any other text.
const MAX_NAME: usize = 110;
const MAX_TEXT: usize = 500;

/// Long text keeps both ends, since specs often differ only in the last key.
fn shortened(text: &str, limit: usize) -> String {
    let characters: Vec<char> =
        printable(text).chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    if characters.len() <= limit {
        return characters.into_iter().collect();
    }
    let (head, tail) = (&characters[..limit / 2], &characters[characters.len() + 1 - limit / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

fn wrapped(text: &str, style: TextStyle, room: f32) -> Vec<String> {
    let lines = names::split_into_lines(&shortened(text, MAX_TEXT), room, |c| style.char_width(c));
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f32 {
    texts.into_iter().map(|text| LABEL.width(text)).fold(0.0, f32::max)
}

fn height_of(lines: &[String]) -> f32 {
    LINE * lines.len() as f32
}

/// The middle of a pixel, where a thin line is sharp.
fn snapped(place: f32) -> f32 {
    place.floor() + 0.5
}

/// The canvas has the `height` that is asked for, unless the chart needs more.
pub(super) fn draw(chart: &Chart, palette: &Palette, width: f32, height: Option<f32>) -> Canvas {
    let mut names = Vec::from_iter(chart.names().map(str::to_owned));
    let markers = Vec::from_iter(names.iter().map(|name| palette.0[name]));
    // Only a subtitle can explain names that are cut short.
    let shared = (!chart.subtitle.is_empty()).then(|| names::remove_shared(&mut names)).flatten();
    let shared = shared.map(|shared| format!("The names are short for {shared}"));
    let entries = names.iter().map(|name| shortened(name, MAX_NAME)).zip(markers).collect();

    let canvas = Canvas { width, height: MARGIN, shapes: Vec::new() };
    let mut drawing = Drawing { canvas, height };
    drawing.paragraph(&chart.title, TITLE);
    drawing.paragraph(&chart.subtitle, SUBTITLE);
    drawing.paragraph(&shared.unwrap_or_default(), SUBTITLE);
    if !chart.title.is_empty() {
        drawing.canvas.height += 12.0;
    }
    match &chart.plot {
        Plot::Lines { x, y, series } => drawing.lines([x, y], series, entries),
        Plot::Bars { axis, bars } => drawing.bars(axis, bars, entries),
    }
    drawing.canvas.height += MARGIN;
    drawing.canvas
}

/// Each part is drawn below the last, and adds to the height of the canvas.
struct Drawing {
    canvas: Canvas,
    height: Option<f32>,
}

impl Drawing {
    fn inner_width(&self) -> f32 {
        self.canvas.width - 2.0 * MARGIN
    }

    /// The height that is left for the plot, if the whole has a fixed one.
    fn room_above(&self, below: f32) -> Option<f32> {
        Some(self.height? - self.canvas.height - below - MARGIN)
    }

    fn paragraph(&mut self, text: &str, style: TextStyle) {
        for line in wrapped(text, style, self.inner_width()) {
            let middle = self.canvas.height + 0.7 * style.size;
            self.canvas.text(&line, (MARGIN, middle), Anchor::Start, style);
            self.canvas.height += (1.4 * style.size).round();
        }
    }

    fn labels(&mut self, lines: &[String], (x, top): Pixel, anchor: Anchor) {
        for (row, line) in lines.iter().enumerate() {
            self.canvas.text(line, (x, top + LINE * (row as f32 + 0.5)), anchor, LABEL);
        }
    }

    fn marker(&mut self, at: Pixel, marker: Marker, is_hollow: bool) {
        self.canvas.shapes.push(Shape::Polygon(marker.corners(at, 1.1), marker.color));
        let hole = is_hollow.then(|| Shape::Polygon(marker.corners(at, 0.7), 0xffffff));
        self.canvas.shapes.extend(hole);
    }

    fn error_bar(&mut self, ends: [Pixel; 2], (dx, dy): Pixel, color: Color) {
        let pen = Pen::solid(color, 1.2);
        self.canvas.line(ends, pen);
        for (x, y) in ends {
            self.canvas.line([(x - dx, y - dy), (x + dx, y + dy)], pen);
        }
    }

    fn flag(&mut self, (x, y): Pixel, flag: &str) {
        let angles = (0..=24_u8).map(|step| (15.0 * f32::from(step)).to_radians());
        let ring = angles.map(|angle| (x + 10.0 * angle.cos(), y + 10.0 * angle.sin()));
        self.canvas.line(ring, Pen::solid(INK, 1.0));
        self.canvas.text(flag, (x, y - 20.0), Anchor::Middle, LABEL);
    }

    /// The axis along the bottom of a plot, with a line up from each tick through each of `bands`.
    fn x_axis(&mut self, axis: &FittedAxis, label: &[String], bands: &[(f32, f32)]) {
        let ((left, right), bottom) = (axis.ends, self.canvas.height);
        for (value, text) in &axis.ticks {
            let x = snapped(axis.place(*value));
            let pen = if axis.scale == Scale::Ratio && *value == 1.0 { AXIS } else { GRID };
            bands.iter().for_each(|&(from, to)| self.canvas.line([(x, from), (x, to)], pen));
            self.canvas.line([(x, bottom), (x, bottom + 4.0)], AXIS);
            self.canvas.text(text, (x, bottom + 15.0), Anchor::Middle, LABEL);
        }
        self.canvas.line([(left, snapped(bottom)), (right, snapped(bottom))], AXIS);
        self.labels(label, ((left + right) / 2.0, bottom + 27.0), Anchor::Middle);
        self.canvas.height += x_axis_height(label);
    }

    fn lines(&mut self, [x, y]: [&Axis; 2], series: &[Series], entries: Vec<(String, Marker)>) {
        let looks = Look::all(series, entries, self.inner_width() - KEY);
        let (legend, legend_height) = legend_places(&looks, self.inner_width());
        let x_label = wrapped(&x.title(), LABEL, self.inner_width());
        let below = x_axis_height(&x_label) + legend_height;
        let usual = (0.4 * self.canvas.width).max(260.0).round();
        let height = self.room_above(below).unwrap_or(usual).max(MIN_PLOT);
        let (top, bottom) = (self.canvas.height, self.canvas.height + height);

        let points = || series.iter().flat_map(|series| &series.points);
        let ends = |point: &Point| point.interval.map_or([point.y; 2], <[f64; 2]>::from);
        let y_label = wrapped(&y.title(), LABEL, height);
        let y = y.fit(points().flat_map(ends), (bottom, top), |_| 1.5 * LINE);
        let left = MARGIN + height_of(&y_label) + widest(y.ticks.iter().map(|tick| &tick.1)) + 14.0;
        let (left, right) = (snapped(left), self.canvas.width - MARGIN);
        let x = x.fit(points().map(|point| point.x), (left, right), tick_width);
        for (value, text) in &y.ticks {
            let level = snapped(y.place(*value));
            self.canvas.line([(left, level), (right, level)], GRID);
            self.canvas.line([(left - 4.0, level), (left, level)], AXIS);
            self.canvas.text(text, (left - 8.0, level), Anchor::End, LABEL);
        }
        for (row, line) in y_label.iter().enumerate() {
            let at = (MARGIN + LINE * (row as f32 + 0.5), (top + bottom) / 2.0);
            self.canvas.text(line, at, Anchor::Upwards, LABEL);
        }
        self.canvas.line([(left, top), (left, bottom)], AXIS);
        self.canvas.height = bottom;
        self.x_axis(&x, &x_label, &[(top, bottom)]);

        series.iter().zip(&looks).for_each(|(series, look)| self.series(series, look, [&x, &y]));
        for (look, (x, y)) in looks.iter().zip(legend) {
            self.legend_entry(look, (MARGIN + x, self.canvas.height + y));
        }
        self.canvas.height += legend_height;
    }

    fn series(&mut self, series: &Series, look: &Look, [x, y]: [&FittedAxis; 2]) {
        let pixel = |point: &Point| (x.place(point.x), y.place(point.y));
        if let Some(pen) = look.pen {
            let finished = series.points.iter().filter(|point| !point.is_unfinished);
            self.canvas.line(finished.map(pixel), pen);
        }
        let Some(marker) = look.marker else { return };
        for point in &series.points {
            if let Some((low, high)) = point.interval {
                let ends = [low, high].map(|end| (x.place(point.x), y.place(end)));
                self.error_bar(ends, (3.0, 0.0), marker.color);
            }
            self.marker(pixel(point), marker, point.is_unfinished);
            point.flag.inspect(|flag| self.flag(pixel(point), flag));
        }
    }

    fn legend_entry(&mut self, look: &Look, (left, top): Pixel) {
        let middle = (top + LINE / 2.0).round();
        look.pen.inspect(|&pen| self.canvas.line([(left, middle), (left + 30.0, middle)], pen));
        look.marker.inspect(|&marker| self.marker((left + 15.0, middle), marker, false));
        self.labels(&look.name, (left + KEY, top), Anchor::Start);
    }

    /// A row has its name, its point and its figure side by side. Where that would leave the points
    /// too little room, the name and the figure are above the point.
    fn bars(&mut self, axis: &Axis, bars: &[Bar], entries: Vec<(String, Marker)>) {
        let (inner, edge) = (self.inner_width(), self.canvas.width - MARGIN);
        let figures = widest(bars.iter().map(|bar| &bar.text)) + 12.0;
        let names = widest(entries.iter().map(|entry| &entry.0)).min(0.35 * inner) + 12.0;
        let is_stacked = inner - names - figures < 2.0 * MIN_PLOT;
        let (room, ends, plot_line) = match is_stacked {
            true => ((inner - figures).max(0.2 * inner), (MARGIN, edge), 14.0),
            false => (names - 11.0, (MARGIN + names, edge - figures), 0.0),
        };
        let names = Vec::from_iter(entries.iter().map(|entry| wrapped(&entry.0, LABEL, room)));
        let label = wrapped(&axis.title(), LABEL, inner);
        let needed: f32 = names.iter().map(|name| height_of(name) + plot_line).sum();
        let spare = self.room_above(needed + x_axis_height(&label));
        let gap = spare.map_or(10.0, |spare| (spare / bars.len() as f32).max(0.0));

        let (top, mut rows) = (self.canvas.height, Vec::new());
        for name in &names {
            let (text_top, text) = (self.canvas.height + gap / 2.0, height_of(name));
            let level = text_top + if is_stacked { text + plot_line / 2.0 } else { text / 2.0 };
            rows.push((text_top, snapped(level)));
            self.canvas.height += text + plot_line + gap;
        }
        let bands = match is_stacked {
            true => rows.iter().map(|(_, level)| (level - 7.0, level + 7.0)).collect(),
            false => vec![(top, self.canvas.height)],
        };
        let values = |bar: &Bar| bar.interval.map_or([bar.value; 2], <[f64; 2]>::from);
        let axis = axis.fit(bars.iter().flat_map(values), ends, tick_width);
        self.x_axis(&axis, &label, &bands);

        for (index, bar) in bars.iter().enumerate() {
            let ((top, level), name, marker) = (rows[index], &names[index], entries[index].1);
            self.canvas.line([(ends.0, level), (ends.1, level)], GRID);
            if let Some((low, high)) = bar.interval {
                let ends = [low, high].map(|end| (axis.place(end), level));
                self.error_bar(ends, (0.0, 5.0), marker.color);
            }
            self.marker((axis.place(bar.value), level), marker, false);
            if is_stacked {
                self.labels(name, (MARGIN, top), Anchor::Start);
                self.canvas.text(&bar.text, (edge, level - 16.5), Anchor::End, LABEL);
            } else {
                self.labels(name, (ends.0 - 12.0, top), Anchor::End);
                self.canvas.text(&bar.text, (ends.1 + 12.0, level), Anchor::Start, LABEL);
            }
        }
    }
}

/// The corner of each entry of a legend, and the height of all. They stand in columns if two fit,
/// and otherwise follow each other as words do.
fn legend_places(looks: &[Look], room: f32) -> (Vec<Pixel>, f32) {
    const GAP: f32 = 20.0;
    let width = |look: &Look| KEY + widest(&look.name);
    let column = looks.iter().map(width).fold(0.0, f32::max);
    let (mut places, mut x, mut y, mut bottom) = (Vec::new(), 0.0, 0.0, 0.0_f32);
    for look in looks {
        let width = if 2.0 * column + GAP <= room { column } else { width(look) };
        if x + width > room {
            (x, y) = (0.0, bottom);
        }
        places.push((x, y));
        (x, bottom) = (x + width + GAP, bottom.max(y + height_of(&look.name).max(LINE)));
    }
    (places, bottom)
}

fn x_axis_height(label: &[String]) -> f32 {
    33.0 + height_of(label)
}

fn tick_width(text: &str) -> f32 {
    LABEL.width(text) + 16.0
}

/// How a series is drawn, and the lines of its name in the legend.
struct Look {
    name: Vec<String>,
    pen: Option<Pen>,
    marker: Option<Marker>,
}

impl Look {
    /// `entries` has the name and the marker of each series that is not a reference.
    fn all(series: &[Series], entries: Vec<(String, Marker)>, room: f32) -> Vec<Look> {
        let (mut entries, mut dashes) = (entries.into_iter(), [12.0, 3.0].into_iter().cycle());
        let look = |series: &Series| {
            if series.stroke == Stroke::Reference {
                let pen = Pen { dash: dashes.next(), ..Pen::solid(GREY, 1.5) };
                let marker = (series.points.len() == 1).then(|| Marker::plain(GREY));
                return Some(Look {
                    name: wrapped(&series.name, LABEL, room),
                    pen: Some(pen),
                    marker,
                });
            }
            let (name, marker) = entries.next()?;
            let pen = (series.stroke == Stroke::Line).then_some(Pen::solid(marker.color, 2.0));
            Some(Look { name: wrapped(&name, LABEL, room), pen, marker: Some(marker) })
        };
        series.iter().filter_map(look).collect()
    }
}
