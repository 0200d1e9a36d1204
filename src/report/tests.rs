use super::canvas::{Anchor, Canvas, Shape};
use super::letters::TextStyle;
use super::*;

const HOSTILE: &str = "<script>a&b</script> |x| \\input{y}_%\u{1b}[31m";

fn chart(series: Vec<Vec<Point>>, scale: Scale) -> Chart {
    let series = series
        .into_iter()
        .map(|points| Series { name: HOSTILE.into(), stroke: Stroke::Line, points })
        .collect();
    let plot = Plot::Lines { x: Axis::new("x", Scale::Whole), y: Axis::new("y", scale), series };
    Chart { title: HOSTILE.into(), subtitle: String::new(), plot }
}

fn svg(chart: &Chart) -> String {
    chart.draw(&Palette::of([chart]), chart::WIDE).to_svg(1.0, "").unwrap()
}

#[test]
fn names_stay_text_in_every_format() {
    let mut table = Table::new(HOSTILE, &["name", "n"]);
    table.push([HOSTILE.to_owned(), "1".to_owned()]);
    assert!(table.to_markdown().contains(r"\<script\>a\&b\</script\> \|x\| \\input"));
    assert!(table.to_latex().contains(r"\textbackslash{}input\{y\}\_\%"));
    let chart = chart(vec![vec![Point::new(1.0, 1.0)]], Scale::Log);
    let sections = vec![
        Section::Text(HOSTILE.into()),
        Section::Table(table),
        Section::Chart("nodes".into(), chart),
    ];
    let report = Report { title: HOSTILE.into(), sections, provenance: vec![HOSTILE.into()] };
    let page = page::render(&report).unwrap();
    assert!(page.contains("&lt;script&gt;a&amp;b") && !page.contains("<script"));
    assert!(!page.contains('\u{1b}') && !to_text(&report.sections).contains('\u{1b}'));
}

#[test]
fn awkward_data_draws_on_every_scale() {
    let heights: [&[f64]; 5] =
        [&[], &[0.0], &[5.0, 5.0], &[0.0, 1e-9, 1e30], &[f64::INFINITY, f64::NAN, -1.0]];
    for scale in
        [Scale::Linear, Scale::Whole, Scale::Percent, Scale::Log, Scale::LogSeconds, Scale::Ratio]
    {
        for heights in heights {
            let svg =
                svg(&chart(vec![heights.iter().map(|&y| Point::new(3.0, y)).collect()], scale));
            assert!(svg.contains("</svg>") && !svg.contains("NaN"), "{scale:?} {heights:?}");
        }
    }
}

#[test]
fn names_lose_what_they_all_share() {
    let shorten = |names: &[&str]| {
        let mut names = Vec::from_iter(names.iter().map(|name| name.to_string()));
        format!("{} {}", names::remove_shared(&mut names).unwrap_or_default(), names.join("|"))
    };
    assert_eq!(shorten(&["pvs:a=1,b=1,c=1", "pvs:a=1,b=2,c=1"]), "pvs:a=1,…,c=1 b=1|b=2");
    assert_eq!(shorten(&["minimax", "minimax:hash=1"]), " minimax|minimax:hash=1");
    assert_eq!(shorten(&["pvs:hash=1,a=1"]), " pvs:hash=1,a=1");
    assert_eq!(shorten(&["", "a b"]), " |a b");
}

#[test]
fn no_two_series_share_a_colour() {
    let colors = (0..256).map(|number| palette::Marker::numbered(number).color);
    assert_eq!(std::collections::HashSet::<_>::from_iter(colors).len(), 256);
}

#[test]
fn the_ticks_of_a_log_axis_are_written_alike() {
    let svg = |high: f64| {
        svg(&chart(vec![vec![Point::new(1.0, 90.0), Point::new(2.0, high)]], Scale::Log))
    };
    assert!(svg(2e5).contains("100,000") && !svg(2e5).contains("10⁵"));
    assert!(svg(2e7).contains("10⁴") && !svg(2e7).contains("10,000"));
}

#[test]
fn a_large_table_is_split_for_latex_and_loses_no_cell() {
    let columns = Vec::from_iter((0..12).map(|column| format!("Column {column}")));
    let mut table = Table::new("Large", &columns);
    (0..60).for_each(|row| table.push((0..12).map(|column| format!("r{row}c{column}x"))));
    let latex = table.to_latex();
    assert_eq!(latex.matches("\\begin{table}").count(), 4);
    for (row, column) in (0..60).flat_map(|row| (0..12).map(move |column| (row, column))) {
        assert_eq!(
            latex.matches(&format!("r{row}c{column}x")).count(),
            if column == 0 { 2 } else { 1 }
        );
    }
}

#[test]
fn a_wide_table_has_every_cell_in_its_parts_for_print() {
    let columns = Vec::from_iter((0..30).map(|column| format!("Column {column}")));
    let mut table = Table::new("Wide", &columns);
    table.push((0..30).map(|column| format!("c{column}x")));
    let html = table.to_html();
    let printed = html.split_once("class=\"printed\"").unwrap().1;
    let parts = printed.matches("<table>").count();
    assert!(parts > 2 && printed.matches(">c0x<").count() == parts);
    assert!((1..30).all(|column| printed.matches(&format!(">c{column}x<")).count() == 1));
    assert!(!Table::new("Narrow", &["a", "b"]).to_html().contains("printed"));
}

#[test]
fn no_text_leaves_a_chart_or_covers_another_at_any_width() {
    let name = |number: u8| format!("{number}:{}", "a_long_key=WWW,".repeat(number.into()));
    let line = |number: u8| {
        Series::line(&name(number), [1e-7, 1e3].map(|x| Point::new(x, x * f64::from(number + 1))))
    };
    let bar = |number: u8| Bar {
        name: name(number),
        value: 20_f64.powi(i32::from(number) - 3),
        interval: None,
        text: "1/166 (1/231 to 1/119)".to_owned(),
    };
    let (long, x) = (&"many words ".repeat(9), Axis::new("Time a move", Scale::LogSeconds));
    let lines =
        Chart::lines(long, long, [x, Axis::new("y", Scale::Log)], (0..6).map(line).collect());
    let plot = Plot::Bars { axis: Axis::new(long, Scale::Ratio), bars: (0..6).map(bar).collect() };
    let bars = Chart { title: long.clone(), subtitle: long.clone(), plot };
    for (chart, width) in
        [250.0, 360.0, 600.0, 960.0].iter().flat_map(|&w| [(&lines, w), (&bars, w)])
    {
        let (canvas, mut boxes) =
            (chart.draw(&Palette::of([chart]), width), Vec::<[f32; 4]>::new());
        for shape in &canvas.shapes {
            let &Shape::Text(ref text, (x, y), anchor, style) = shape else { continue };
            let (length, half) = (style.width(text), style.size / 2.0);
            let [left, top, right, bottom] = match anchor {
                Anchor::Start => [x, y - half, x + length, y + half],
                Anchor::Middle => [x - length / 2.0, y - half, x + length / 2.0, y + half],
                Anchor::End => [x - length, y - half, x, y + half],
                Anchor::Upwards => [x - half, y - length / 2.0, x + half, y + length / 2.0],
            };
            let is_inside =
                left > -0.1 && right < width + 0.1 && top > 0.0 && bottom < canvas.height;
            let is_apart =
                |b: &[f32; 4]| left >= b[2] || right <= b[0] || top >= b[3] || bottom <= b[1];
            assert!(is_inside && boxes.iter().all(is_apart), "{text:?} at width {width}");
            boxes.push([left, top, right, bottom]);
        }
    }
}

#[test]
fn the_letters_of_a_png_are_evenly_spaced() {
    let mut canvas = Canvas { width: 100.0, height: 20.0, shapes: Vec::new() };
    canvas.text(&"l".repeat(20), (2.0, 10.0), Anchor::Start, TextStyle { size: 16.0, color: 0 });
    let png = std::io::Cursor::new(canvas.to_png(1.0, 96.0).unwrap());
    let mut pixels = vec![0; 3 * 100 * 20];
    png::Decoder::new(png).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let ink = Vec::from_iter((0..100).map(|x| (x as f32, f32::from(255 - pixels[3 * (1000 + x)]))));
    let stems = ink.split(|&(_, ink)| ink < 3.0).filter(|stem| !stem.is_empty());
    let middle = |stem: &[(f32, f32)]| {
        stem.iter().map(|(x, ink)| x * ink).sum::<f32>() / stem.iter().map(|at| at.1).sum::<f32>()
    };
    let middles = Vec::from_iter(stems.map(middle));
    assert_eq!(middles.len(), 20);
    assert!(middles.windows(2).all(|pair| (pair[1] - pair[0] - 4.45).abs() < 0.2), "{middles:?}");
}
