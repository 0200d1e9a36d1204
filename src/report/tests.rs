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
    for scale in [Scale::Linear, Scale::Whole, Scale::Percent, Scale::Log, Scale::LogSeconds] {
        for heights in heights {
            let svg = chart(vec![heights.iter().map(|&y| Point::new(3.0, y)).collect()], scale)
                .to_svg()
                .unwrap();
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
    let colors = (0..256).map(palette::color).map(|color| (color.0, color.1, color.2));
    assert_eq!(std::collections::HashSet::<_>::from_iter(colors).len(), 256);
}

#[test]
fn the_ticks_of_a_log_axis_are_written_alike() {
    let svg = |high: f64| {
        chart(vec![vec![Point::new(1.0, 90.0), Point::new(2.0, high)]], Scale::Log)
            .to_svg()
            .unwrap()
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
