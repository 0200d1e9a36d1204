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
    assert!(!page.contains('\u{1b}') && !report.to_text().contains('\u{1b}'));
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
