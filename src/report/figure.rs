//! One chart of a report as a figure for a paper.

use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use pentago_core::error::{UsageError, require};
use pentago_core::text::name_key;

use super::chart::has_extension;
use super::drawing::{self, LABEL};
use super::palette::Palette;
use super::{Chart, Plot, Report, Series, Stroke};

const MM_PER_INCH: f32 = 25.4;
/// At this many pixels to a millimetre, labels are 8 points high.
const PIXELS_PER_MM: f32 = LABEL.size / 8.0 * 72.0 / MM_PER_INCH;
const DPI: f32 = 300.0;

/// A size on paper, in millimetres.
#[derive(Clone, Copy)]
pub(crate) struct PaperSize {
    width: f32,
    height: Option<f32>,
}

/// `8.5x6cm`, or a width alone as in `3.5in`.
impl FromStr for PaperSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PaperSize, &'static str> {
        const EXPECTED: &str = "expected a width and a height in cm, mm or in, as in 8.5x6cm, or a \
                                width alone, as in 3.5in";
        let text = text.trim().to_lowercase();
        let mut units = [("cm", 10.0), ("mm", 1.0), ("in", MM_PER_INCH)].into_iter();
        let (unit, size) = units.find(|(unit, _)| text.ends_with(unit)).ok_or(EXPECTED)?;
        let length = |side: &str| side.trim().trim_end_matches(unit).trim().parse::<f32>().ok();
        let sides = text.split(['x', '×']).map(|side| Some(size * length(side)?));
        let (width, height) = match sides.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[width]) => (width, None),
            Some(&[width, height]) => (width, Some(height)),
            _ => return Err(EXPECTED),
        };
        let fits = (50.0..=500.0).contains(&width)
            && height.is_none_or(|height| (10.0..=500.0).contains(&height));
        fits.then_some(PaperSize { width, height })
            .ok_or("a figure is 5 to 50 cm wide, and 1 to 50 cm high")
    }
}

pub(crate) struct Figure<'a> {
    /// Its ending chooses the format.
    pub path: &'a Path,
    /// The name of the chart, or else the report's first is drawn.
    pub chart: Option<&'a str>,
    /// The series or bars to draw, in order. None means all.
    pub names: &'a [String],
    /// What to call each of them instead, if anything.
    pub labels: &'a [String],
    pub size: PaperSize,
}

impl Figure<'_> {
    /// The file, and a caption made of the title and the subtitle that it leaves out.
    pub fn draw(&self, report: &Report) -> Result<(Vec<u8>, String)> {
        let is_png = has_extension(self.path, "png");
        require!(is_png || has_extension(self.path, "svg"), "a figure's name ends in .svg or .png");
        let (name, chart) = self.find_chart(report)?;
        let mut palette = report.palette();
        let bare = self.cut_down(name, chart, &mut palette)?;

        let PaperSize { width, height } = self.size;
        let wanted = height.map(|height| height * PIXELS_PER_MM);
        let canvas = drawing::draw(&bare, &palette, width * PIXELS_PER_MM, wanted);
        require!(
            wanted.is_none_or(|wanted| canvas.height < wanted + 0.5),
            "at this width the figure needs a height of {:.1} cm; enlarge it, or choose fewer engines",
            (canvas.height / PIXELS_PER_MM).ceil() / 10.0
        );
        let bytes = match is_png {
            true => canvas.to_png(DPI / MM_PER_INCH / PIXELS_PER_MM, DPI)?,
            false => canvas.to_svg(1.0 / PIXELS_PER_MM, "mm")?.into(),
        };
        Ok((bytes, format!("{}. {}.", chart.title, chart.subtitle.trim_end_matches(['.', ' ']))))
    }

    fn find_chart<'a>(&self, report: &'a Report) -> Result<(&'a str, &'a Chart)> {
        let is_meant = |name: &str| self.chart.is_none_or(|meant| meant.eq_ignore_ascii_case(name));
        report.charts().find(|(name, _)| is_meant(name)).ok_or_else(|| {
            let all = Vec::from_iter(report.charts().map(|(name, _)| name)).join(", ");
            let meant = self.chart.unwrap_or_default();
            UsageError(format!("there is no chart {meant}; this report has {all}")).into()
        })
    }

    /// The chart without its headings, and with only the chosen names. They keep their colours.
    fn cut_down(&self, chart_name: &str, chart: &Chart, palette: &mut Palette) -> Result<Chart> {
        require!(
            self.labels.is_empty() || self.labels.len() == self.names.len(),
            "give a --label for each --engine, or for none"
        );
        let mut chosen = Vec::new();
        for (index, meant) in self.names.iter().enumerate() {
            let Some(name) = chart.names().find(|name| name_key(name) == name_key(meant)) else {
                let all = Vec::from_iter(chart.names()).join("; ");
                return Err(UsageError(format!("{chart_name} has no {meant}; it has {all}")).into());
            };
            chosen.push((name, self.labels.get(index).map_or(name, String::as_str)));
        }
        let markers = chosen.iter().map(|&(name, label)| (label.to_owned(), palette.0[name]));
        palette.0.extend(Vec::from_iter(markers));

        let mut plot = chart.plot.clone();
        match &mut plot {
            _ if chosen.is_empty() => {}
            Plot::Bars { axis, bars } => {
                *bars = pick(bars, &chosen, |bar| &mut bar.name);
                // The axis of a ratio ends with the name of the baseline.
                let label = chosen.iter().find_map(|(name, label)| {
                    Some(format!("{} of {label}", axis.label.strip_suffix(&format!(" of {name}"))?))
                });
                label.inspect(|label| axis.label.clone_from(label));
            }
            Plot::Lines { series, .. } => {
                let is_reference = |series: &mut Series| series.stroke == Stroke::Reference;
                let references = Vec::from_iter(series.extract_if(.., is_reference));
                *series = [pick(series, &chosen, |series| &mut series.name), references].concat();
            }
        }
        Ok(Chart { title: String::new(), subtitle: String::new(), plot })
    }
}

/// The items that have the chosen names, each under its label.
fn pick<T: Clone>(all: &[T], chosen: &[(&str, &str)], name: fn(&mut T) -> &mut String) -> Vec<T> {
    let labelled = |&(meant, label): &(&str, &str)| {
        all.iter().cloned().find_map(|mut item| {
            (std::mem::replace(name(&mut item), label.to_owned()) == meant).then_some(item)
        })
    };
    chosen.iter().filter_map(labelled).collect()
}
